//! The sample programs, and the fleets that are made of them.

use crate::{FLEET_FILE, File, Fleet};

macro_rules! embed {
    ($ending:literal: $($name:literal)*) => {
        [$(($name, include_str!(concat!("../samples/", $name, $ending)))),*]
    };
}

const PROGRAMS: [(&str, &str); 13] = embed!("":
    "hunt.abs" "juggernt.abs" "berserk.abs" "kamikaze.abs" "autodef.ifs" "defender.ifs" "shoot.ifs"
    "sbomb1.ifs" "sbomb2.ifs" "sbomb3.ifs" "dodge-en.ifs" "dodge-al.ifs" "last.ifs"
);

const FLEETS: [(&str, &str); 11] = embed!(".toml":
    "starter" "example1-green" "example1-red" "example2-green" "example2-red" "example3-green"
    "example3-red" "example4-green" "example4-red" "example5-green" "example5-red"
);

/// The thirteen programs of the 1994 manual, written from its descriptions.
pub fn programs() -> Vec<File> {
    PROGRAMS.map(|(path, text)| File { path: path.to_owned(), text: text.to_owned() }).into()
}

/// `starter`, or a side of an example battle: `example1-green` to `example5-red`.
pub fn fleet(name: &str) -> Option<Fleet> {
    let (_, text) = FLEETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let mut files = programs();
    files.push(File { path: FLEET_FILE.to_owned(), text: (*text).to_owned() });
    Some(Fleet::from_bundle(&files).expect("the samples are valid"))
}
