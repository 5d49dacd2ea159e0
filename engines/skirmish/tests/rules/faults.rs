//! What is refused, and what is forgiven.

use gps_skirmish::{FLEET_FILE, Fleet, Side, limits};

use crate::{after, assemble, files, idle, ship};

fn compile(programs: &[(&str, &str)]) -> Result<Fleet, String> {
    assemble(&["x = 9, y = 9, absolute = 'a'"], programs).map_err(|fault| fault.to_string())
}

#[track_caller]
fn assert_refused(outcome: Result<Fleet, impl ToString>, start: &str) {
    let fault = outcome.expect_err(start).to_string();
    assert!(fault.starts_with(start), "{fault}");
}

#[test]
fn a_wrong_line_is_refused_at_its_line_and_column() {
    for (text, fault) in [
        ("FIRE\n\n  FIER", "a:3:3: expected a statement"),
        ("FIRE 3", "a:1:6: expected the end of the line, but found \"3\""),
        ("SPEED", "a:1:6: expected a speed, but the line ends"),
        ("ANGLE -90", "a:1:7: expected an angle, but found \"-90\""),
        ("ANGLE 1000", "a:1:7: \"1000\" has more than three digits"),
        ("DELAY 0", "a:1:7: a delay is at least 1"),
        ("SEEK FOE 0", "a:1:6: expected an identity"),
        ("IF ENEMY", "a:1:4: expected a condition in brackets"),
        ("IF (ENEMY RANGE 5", "a:1:18: expected RANGE, NUMBER, RATE, BEARING, COLLISION or )"),
        ("IF (ENEMY RANGE 5 RANGE 6)", "a:1:19: the condition has this trait already"),
        ("IF (ENEMY COLLISION RATE 6)", "a:1:21: only RANGE can go with COLLISION"),
        ("IF (ENEMY BEARING 10 361)", "a:1:22: a bearing is from 0 to 360"),
        ("IF (ENEMY RATE 1)\n(ALLY RATE 1)", "a:2:1: all the conditions of an IF go on"),
        ("IF (ENEMY RATE 1)\nFIRE", "a:2:1: expected BEGIN"),
        ("FIRE\nIF (ENEMY RATE 1)\nBEGIN\nFIRE", "a:2:1: this IF has no END"),
        ("BEGIN", "a:1:1: this BEGIN has no IF"),
        ("FIRE\r\nEND", "a:2:1: this END has no BEGIN"),
        ("\u{a0}\u{1b}[2J", "a:1:2: expected a statement"),
        ("*", "a:1:2: expected the name of a file"),
        ("* nowhere.abs", "a:1:3: there is no file \"nowhere.abs\""),
    ] {
        assert_refused(compile(&[("a", text)]), fault);
    }
    assert_refused(compile(&[("a", "* lib/b"), ("lib/b", "FIRE\nHALT")]), "lib/b:2:1: expected");
}

#[test]
fn case_spacing_line_ends_and_dos_paths_are_forgiven() {
    for text in [
        "IF (SELF RATE 000)\nBEGIN\n* lib/go.abs\nEND\n",
        "\u{feff}if(self rate 0)\r\nbegin\r\n*LIB\\GO.ABS\r\nend\r\n\u{1a}junk",
        "  If\t( Self  Rate  00 ) # at rest\r\rBegin\r * C:\\SKIRMISH\\LIB\\GO.ABS \rEnd",
    ] {
        let go = [("a", text), ("Lib/Go.abs", "* on.abs"), ("lib/on.abs", "SPEED 7")];
        let (fleet, idle) = (compile(&go).unwrap(), idle());
        assert_eq!(ship(&after(1, [&fleet, &idle]), Side::Green, 0).speed, 7, "{text}");
    }
}

#[test]
fn an_include_cannot_leave_the_folder() {
    for path in ["../a", "/a", "lib/../../a", "..\\a", "C:\\..\\a"] {
        let fault = format!("a:1:3: \"{path}\" is outside the fleet's folder");
        assert_refused(compile(&[("a", &format!("* {path}"))]), &fault);
    }
    assert_refused(compile(&[("../a", "")]), "fleet.toml:1:1: \"../a\" is outside");
    assert_refused(compile(&[("a", ""), ("A", "")]), "fleet.toml:1:1: two files have the path");
}

#[test]
fn includes_nest_five_deep_and_never_loop() {
    let chain = [("a", "*b"), ("b", "*c"), ("c", "*d"), ("d", "*e"), ("e", "*f"), ("g", "FIRE")];
    let ending = |text| compile(&[&chain[..], &[("f", text)]].concat());
    ending("FIRE").unwrap();
    assert_refused(ending("*g"), "f:1:2: includes nest deeper than the limit of 5");
    assert_refused(ending("*E"), "f:1:2: the includes go round in a loop: e includes f includes e");
}

#[test]
fn includes_that_multiply_stop_at_the_cap() {
    let [a, b, c, d] = ["*b\n", "*c\n", "*d\n", "*e\n"].map(|line| line.repeat(1000));
    let fault = compile(&[("a", &a), ("b", &b), ("c", &c), ("d", &d), ("e", "")]).unwrap_err();
    assert!(fault.ends_with("\"a\" grows past the limit of 32 KiB"), "{fault}");
}

#[test]
fn files_and_conditions_are_taken_up_to_their_limits() {
    let blank = "\n".repeat(limits::FILE_BYTES);
    compile(&[("a", &blank)]).unwrap();
    assert!(compile(&[("a", &(blank + "\n"))]).unwrap_err().contains("limit of 32 KiB"));

    let asking = |count| format!("IF {}\nBEGIN\nEND", "(ENEMY RANGE 1)".repeat(count));
    compile(&[("a", &asking(100))]).unwrap();
    assert_refused(compile(&[("a", &asking(101))]), "a:1:1: there are more than the limit of 100");
    let twice = assemble(&["x = 0, y = 0, contingency = ['a', 'a']"], &[("a", &asking(51))]);
    assert!(twice.unwrap_err().cause.contains("the mothership has more than the limit of 100"));

    let using = |count: usize| {
        let names = Vec::from_iter((0..count).map(|number| number.to_string()));
        let all: String = names.iter().map(|name| format!("*{name}\n")).collect();
        compile(&Vec::from_iter(names.iter().map(|name| (&**name, "")).chain([("a", &*all)])))
    };
    assert_eq!(using(62).unwrap().bundle().len(), limits::FILES);
    assert!(using(63).unwrap_err().contains("limit of 64 files"));
}

#[test]
fn a_wrong_ship_is_refused_at_its_place_in_the_fleet_file() {
    assemble(&["x = 0, y = 0", "x = 213, y = 480"], &[]).unwrap();
    let nine = format!("x = 50, y = 0, contingency = {:?}", ["last.ifs"; 9]);
    for (ship, fault) in [
        (
            "x = 214, y = 0",
            "4:7: ship 1 is outside its third of the field: x must be from 0 to 213",
        ),
        ("x = 50, y = -1", "4:15: ship 1 is outside its third of the field: y must be"),
        ("x = 6, y = 8", "4:7: ship 1 touches the mothership"),
        ("x = 50, y = 0, angle = 361", "4:26: an angle must be from 0 to 360"),
        ("x = 50, y = 0, defualt = 'hunt.abs'", "4:18: unknown field `defualt`"),
        ("x = 50, y = 0, default = 'hunt'", "4:28: there is no file \"hunt\""),
        (&nine, "4:129: a ship has only 8 Contingency slots"),
    ] {
        assert_refused(assemble(&["x = 0, y = 0", ship], &[]), &format!("fleet.toml:{fault}"));
    }
    let row = Vec::from_iter((0..11).map(|ship| format!("x = 0, y = {}", 20 * ship)));
    let row = Vec::from_iter(row.iter().map(String::as_str));
    assert_eq!(assemble(&row[..10], &[]).unwrap().size(), 10);
    assert_refused(assemble(&row, &[]), "fleet.toml:13:7: a fleet is a mothership and at most 9");
    let headless = files(&[(FLEET_FILE, "name = 'a'")]);
    assert_refused(Fleet::from_bundle(&headless), "fleet.toml:1:1: missing field `mothership`");
}

#[test]
fn a_contingency_is_one_if_with_its_result() {
    let load = |text| assemble(&["x = 0, y = 0, contingency = ['a']"], &[("a", text)]);
    load("* shoot.ifs").unwrap();
    assert_refused(load(""), "a:1:1: a Contingency program starts with IF");
    assert_refused(load("\nFIRE"), "a:2:1: a Contingency program starts with IF");
    assert_refused(load("* shoot.ifs\nFIRE"), "a:2:1: a Contingency program ends at the END");
}
