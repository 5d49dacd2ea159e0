//! The files that the clients save for a player.

use std::fs;

use gps_testing::Terminal;

pub(crate) fn fill(home: &Terminal) {
    home.shell("gps results --player a.N downloaded.pbn").ok();
    home.shell("gps results --player Bob tuesdays.pbn").ok();
    home.shell("gps convert downloaded.pbn --to lin >downloaded.lin").ok();
    home.shell("gps shuffle --boards 2 --seed 1 >replayed.pbn").ok();

    fs::write(home.folder().join(".okbridgerc"), "NAME nan\nGPS OFF\nAUTOSAVE ON\nSEAT NORTH\n")
        .unwrap();
    let screen = home.screen(&["-s", "me", "-p", "0"], &[]);
    screen
        .expect("nan sits North")
        .enter("/BELL OFF")
        .enter("/CCDEF acol Weak no trump, four-card majors");
    screen.enter("/ZLOG logged.lin").enter("/REPLAY replayed.pbn").expect("Loaded 2 boards");
    screen.enter("/PRACTICE ON").expect("Board 1 ").expect("Your call.");
    screen.enter("4s").expect("4♠ by North").enter("/CLAIM 10").expect("replayed.pbn holds 1 hand");
    screen.enter("/QUIT");
    assert!(screen.ended().success());
}
