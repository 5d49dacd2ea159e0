//! The public items of a crate, from its source.
//!
//! The `unreachable_pub` lint is denied, so whatever is `pub` is public. A fact does not name a
//! private module, so an item may move between files. Types are compared as they are spelled.

use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, Signature, Token, UseTree, Visibility,
};

pub(super) fn describe(name: &str, source: &Path) -> Vec<String> {
    let mut facts = Vec::new();
    module(name, true, source, &parse(&source.join("lib.rs")), &mut facts);
    // A trait may be implemented for a private type, which nothing else here mentions.
    let all = facts.clone();
    facts.retain(|fact| {
        let Some((_, owner)) =
            fact.split_once(": impl ").and_then(|(_, it)| it.split_once(" for "))
        else {
            return true;
        };
        let owner = format!(" {}", owner.trim_start_matches('&').split('<').next().unwrap());
        let declares = |other: &String| other.split('<').next().unwrap().ends_with(&owner);
        fact.contains(": impl From<")
            || all.iter().any(|it| !it.contains(": impl ") && declares(it))
    });
    facts
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

/// `path` is that of the nearest public module, and `is_public` says whether that is this one.
fn module(path: &str, is_public: bool, folder: &Path, items: &[Item], facts: &mut Vec<String>) {
    for item in items {
        let Item::Mod(inner) = item else {
            let own = describe_item(item, is_public);
            facts.extend(own.iter().map(|fact| format!("rust {path}: {fact}")));
            continue;
        };
        if has(&inner.attrs, "cfg (test)") || has(&inner.attrs, "doc (hidden)") {
            continue;
        }
        let folder = folder.join(inner.ident.to_string());
        let file = [folder.with_extension("rs"), folder.join("mod.rs")];
        let read = || parse(file.iter().find(|file| file.exists()).unwrap());
        let items = inner.content.as_ref().map_or_else(read, |(_, items)| items.clone());
        if is_public && is_pub(&inner.vis) {
            facts.push(format!("rust {path}: mod {}", inner.ident));
            module(&format!("{path}::{}", inner.ident), true, &folder, &items, facts);
        } else {
            module(path, false, &folder, &items, facts);
        }
    }
}

fn describe_item(item: &Item, is_in_public_module: bool) -> Vec<String> {
    match item {
        Item::Use(it) if is_pub(&it.vis) && is_in_public_module => exports(&it.tree),
        Item::Fn(it) if is_pub(&it.vis) => function(&it.sig),
        Item::Const(it) if is_pub(&it.vis) => vec![format!("const {}: {}", it.ident, code(&it.ty))],
        Item::Static(it) if is_pub(&it.vis) => {
            vec![format!("static {}: {}", it.ident, code(&it.ty))]
        }
        Item::Type(it) if is_pub(&it.vis) => vec![format!("type {} = {}", it.ident, code(&it.ty))],
        Item::Trait(it) if is_pub(&it.vis) => vec![format!("trait {}", it.ident)],
        Item::Struct(it) if is_pub(&it.vis) => {
            let name = format!("{}{}", it.ident, code(&it.generics));
            [derived(&name, &it.attrs), fields(&name, &it.attrs, &it.fields, false)].concat()
        }
        Item::Enum(it) if is_pub(&it.vis) => {
            let name = format!("{}{}", it.ident, code(&it.generics));
            let mut facts = derived(&name, &it.attrs);
            for variant in &it.variants {
                let name = format!("{name}::{}", variant.ident);
                facts.extend(fields(&name, &variant.attrs, &variant.fields, true));
            }
            // Callers may match them all, so even one more would break a program.
            if !has(&it.attrs, "non_exhaustive") {
                facts.push(format!("{name} has just {} variants", it.variants.len()));
            }
            facts
        }
        Item::Impl(it) => implementation(it),
        _ => Vec::new(),
    }
}

fn exports(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => exports(&path.tree),
        UseTree::Name(name) => vec![format!("exports {}", name.ident)],
        UseTree::Rename(name) => vec![format!("exports {}", name.rename)],
        UseTree::Group(group) => group.items.iter().flat_map(exports).collect(),
        UseTree::Glob(_) => panic!("a public `use` of `*` hides what it exports"),
    }
}

fn derived(name: &str, attributes: &[Attribute]) -> Vec<String> {
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let parser = Punctuated::<syn::Path, Token![,]>::parse_terminated;
    let traits = lists.flat_map(|list| list.parse_args_with(parser).unwrap());
    traits.map(|it| format!("impl {} for {name}", it.segments.last().unwrap().ident)).collect()
}

fn fields(name: &str, attributes: &[Attribute], all: &Fields, is_variant: bool) -> Vec<String> {
    let public = all.iter().zip(all.members()).filter(|(it, _)| is_variant || is_pub(&it.vis));
    let mut facts = Vec::from_iter(
        public.map(|(it, member)| format!("{name}.{}: {}", code(&member), code(&it.ty))),
    );
    // Callers may write a literal of it, so even one more would break a program.
    if facts.len() == all.len() && !has(attributes, "non_exhaustive") {
        facts.push(format!("{name} has just {} fields", all.len()));
    }
    facts.push(name.to_owned());
    facts
}

fn implementation(block: &ItemImpl) -> Vec<String> {
    let owner = code(&block.self_ty);
    if let Some((_, path, _)) = &block.trait_ {
        return vec![format!("impl {} for {owner}", code(path.segments.last().unwrap()))];
    }
    let members = block.items.iter().flat_map(|item| match item {
        ImplItem::Fn(it) if is_pub(&it.vis) => function(&it.sig),
        ImplItem::Const(it) if is_pub(&it.vis) => {
            vec![format!("const {}: {}", it.ident, code(&it.ty))]
        }
        _ => Vec::new(),
    });
    members.map(|member| format!("{owner} has {member}")).collect()
}

/// Without the names of its parameters, which no caller sees.
fn function(signature: &Signature) -> Vec<String> {
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => code(&receiver.ty),
        FnArg::Typed(parameter) => code(&parameter.ty),
    });
    let Signature { constness, asyncness, ident, generics, output, .. } = signature;
    let (inputs, bounds) = (Vec::from_iter(inputs).join(", "), code(&generics.where_clause));
    let (asyncness, generics, output) = (code(asyncness), code(generics), code(output));
    let whole = format!("{asyncness} fn {ident}{generics}({inputs}) {output} {bounds}");
    let constant = constness.map(|_| format!("const fn {ident}"));
    constant.into_iter().chain([whole.trim().to_owned()]).collect()
}

fn is_pub(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn has(attributes: &[Attribute], wanted: &str) -> bool {
    attributes.iter().any(|attribute| code(&attribute.meta) == wanted)
}

/// Tokens print with a space between each two, and most of those are taken out again.
fn code(tokens: &impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    let marks = [(" :: ", "::"), (" <", "<"), ("< ", "<"), (" >", ">"), ("& ", "&"), (" ,", ",")];
    marks.iter().fold(spaced, |text, (loose, tight)| text.replace(loose, tight))
}
