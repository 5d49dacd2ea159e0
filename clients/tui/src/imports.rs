//! Checks that no source files of this crate import each other in a circle.
//!
//! Any path to another file counts, whether in a `use`, in an expression or in a macro. A re-export
//! is a path too, so a circle that passes through one is found.

use std::collections::BTreeMap;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path's segments. A module's path has no `crate` in front.
type Segments = Vec<String>;
/// The source of each file, by its module.
type Sources = BTreeMap<Segments, String>;

fn read_sources(folder: &Path, module: &[String], sources: &mut Sources) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module, std::slice::from_ref(&name)].concat();
        if path.is_dir() {
            read_sources(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let own = if name == "mod" || name == "lib" { module.to_vec() } else { child };
            sources.insert(own, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// Each path in the tokens, with the module that it is written in. `a::{b, c}` gives two.
fn paths(tokens: TokenStream, module: &[String], prefix: &[String]) -> Vec<(Segments, Segments)> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is_colon = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ':');
    let (mut found, mut path) = (Vec::new(), prefix.to_vec());
    for (index, token) in tokens.iter().enumerate() {
        let goes_on =
            tokens.get(index + 1..index + 3).is_some_and(|next| next.iter().all(is_colon));
        match token {
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Group(group) => {
                let inner = match &tokens[..index] {
                    [.., TokenTree::Ident(word), name] if word == "mod" => {
                        [module, &[name.to_string()]].concat()
                    }
                    _ => module.to_vec(),
                };
                let prefix = if group.delimiter() == Delimiter::Brace { &path[..] } else { &[] };
                found.extend(paths(group.stream(), &inner, prefix));
                path.clear();
            }
            _ if is_colon(token) => continue,
            _ => {}
        }
        if !goes_on {
            let whole = std::mem::replace(&mut path, prefix.to_vec());
            found.extend((whole.len() > 1).then(|| (module.to_vec(), whole)));
        }
    }
    found
}

/// The files that one file's paths lead to.
fn imports<'a>(file: &Segments, sources: &'a Sources) -> Vec<&'a Segments> {
    let paths = paths(sources[file].parse().unwrap(), file, &[]);
    // The modules that a path may start with: the file's children, and those that it imports.
    let children =
        sources.keys().filter(|other| other.split_last().is_some_and(|(_, up)| up == file));
    let mut in_scope: BTreeMap<&str, &Segments> =
        children.map(|child| (&*child[file.len()], child)).collect();
    let mut targets = Vec::new();
    for (module, path) in &paths {
        let mut target = match path[0].as_str() {
            "crate" => Vec::new(),
            "self" => module.clone(),
            "super" => module[..module.len() - 1].to_vec(),
            name => match in_scope.get(name) {
                Some(&module) => module.clone(),
                None => continue,
            },
        };
        for segment in &path[1..] {
            match segment.as_str() {
                "self" => {}
                "super" => drop(target.pop()),
                _ => target.push(segment.clone()),
            }
        }
        let mut prefixes = (0..=target.len()).rev().map(|length| &target[..length]);
        let (owner, _) = prefixes.find_map(|prefix| sources.get_key_value(prefix)).unwrap();
        in_scope.extend(owner.last().filter(|_| *owner == target).map(|name| (&**name, owner)));
        targets.push(owner);
    }
    targets
}

/// Each group of modules that can all be reached from each other.
fn circles(sources: &Sources) -> Vec<Vec<String>> {
    let mut graph = DiGraph::<String, ()>::new();
    let nodes: BTreeMap<_, _> =
        sources.keys().map(|file| (file, graph.add_node(file.join("::")))).collect();
    for (file, &node) in &nodes {
        graph.extend_with_edges(imports(file, sources).iter().map(|target| (node, nodes[target])));
    }
    let groups = tarjan_scc(&graph).into_iter().filter(|group| group.len() > 1);
    let names = groups.map(|mut group| {
        group.sort();
        group.into_iter().map(|node| graph[node].clone()).collect()
    });
    names.collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut sources = Sources::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    assert!(sources.contains_key(&["parts", "input"].map(str::to_owned)[..]));
    assert_eq!(circles(&sources), [[""; 0]; 0]);
}

#[test]
fn a_circle_is_found_through_every_kind_of_path() {
    let planted = |last: &str| {
        let files = [
            ("", "mod a; mod b; mod e;"),
            ("a", "use crate::{b::{Thing, Other}, e};"),
            ("b", "mod c; mod d; pub use c::Thing;"),
            ("b c", r#"fn f() { println!("{}", super::d::NAME); }"#),
            ("b d", last),
            ("e", "// crate::a::f\nmod tests { use super::*; }"),
        ];
        let module = |name: &str| name.split_whitespace().map(str::to_owned).collect();
        circles(&files.map(|(name, source)| (module(name), source.to_owned())).into())
    };
    assert_eq!(planted("use crate::e::NAME;"), [[""; 0]; 0]);
    assert_eq!(planted("fn g() -> crate::a::A {}"), [["a", "b", "b::c", "b::d"]]);
}
