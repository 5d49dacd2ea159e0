//! Any text is refused at a place that exists, or makes a fleet that can be stored and can fight.
//!
//! The input is tried as a fleet file, and as programs that may include each other, with a form
//! feed between one and the next. The samples make a good corpus to start from.

#![no_main]

use gps_skirmish::{Battle, FLEET_FILE, File, Fleet, Terms, samples};

const LISTING: &str = r#"
name = "Fuzz"
mothership = { x = 0, y = 0, default = "a" }
ship = [{ x = 213, y = 240, absolute = "a" }, { x = 200, y = 480, contingency = ["lib/b"] }]
"#;

fn file(path: &str, text: &str) -> File {
    File { path: path.to_owned(), text: text.to_owned() }
}

fn try_out(mut files: Vec<File>) {
    files.extend(samples::programs());
    match Fleet::from_bundle(&files) {
        Ok(fleet) => {
            let stored = Fleet::from_bundle(&fleet.bundle()).unwrap();
            assert_eq!(stored.bundle(), fleet.bundle());
            Battle::new([&fleet, &stored], 1, Terms { steps: 40, ..Terms::default() }).finish();
        }
        Err(fault) => {
            let text = &files.iter().find(|file| file.path == fault.file).unwrap().text;
            assert!((1..=text.split(['\n', '\r']).count()).contains(&fault.line), "{fault}");
            assert!(!fault.cause.is_empty() && !fault.to_string().contains(char::is_control));
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    try_out(vec![file(FLEET_FILE, text)]);
    let texts = text.split('\u{c}').chain(std::iter::repeat("IF (ENEMY)\nBEGIN\nEND"));
    let programs =
        ["a", "lib/b", "lib/c"].into_iter().zip(texts).map(|(path, text)| file(path, text));
    try_out(programs.chain([file(FLEET_FILE, LISTING)]).collect());
});
