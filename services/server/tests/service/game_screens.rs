//! Set, Yahtzee and robots in real `gps` processes, driven by what their screens show.

use gps_set::Card;
use gps_testing::{Screen, Server};

use crate::screens::{RIGHT, first_start, home};

/// The cards on a screen with their keys, read with no help from colour.
fn cards(text: &str) -> Vec<(char, Card)> {
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let read = |row: usize, column: usize| {
        let inside =
            |down: usize| Some(String::from_iter(rows[row + down].get(column + 1..column + 10)?));
        let (figures, colour) = (inside(1)?.trim().to_owned(), inside(2)?);
        let colour = ["red", "green", "purple"].iter().position(|&name| name == colour.trim())?;
        let shape = "<([".find(figures.chars().next()?)?;
        let fill = ['█', '=', ' '].iter().position(|&fill| Some(fill) == figures.chars().nth(1))?;
        let card =
            format!("{colour}{shape}{}{fill}", (figures.chars().count() / 3).checked_sub(1)?);
        Some((*rows[row].get(column + 5)?, card.parse().ok()?))
    };
    let corners = [2, 6, 10]
        .into_iter()
        .flat_map(|row| (0..rows[row].len()).map(move |column| (row, column)));
    corners
        .filter(|&(row, column)| rows[row][column] == '╭')
        .filter_map(|(row, column)| read(row, column))
        .collect()
}

/// Presses the keys of a set, and waits for its cards to go. False if the game is over.
fn take_a_set(screen: &Screen) -> bool {
    let found = screen.wait("a set", |text| {
        let shown = cards(text);
        let laid: Vec<Card> = shown.iter().map(|&(_, card)| card).collect();
        let keys = |set: [Card; 3]| {
            shown.iter().filter(|(_, card)| set.contains(card)).copied().collect::<Vec<_>>()
        };
        // A screen that is half drawn may show a card that is not there.
        std::thread::sleep(std::time::Duration::from_millis(50));
        let is_steady = cards(&screen.text()) == shown;
        let set = gps_set::sets(&laid).next().map(keys).filter(|_| is_steady);
        if text.contains("Game over") { Some(None) } else { set.map(Some) }
    });
    let Some(set) = found else { return false };
    screen.press(&set.iter().map(|(key, _)| key).collect::<String>());
    screen.wait("new cards", |text| {
        let has_gone =
            cards(text).iter().all(|(_, card)| set.iter().all(|(_, taken)| card != taken));
        has_gone.then_some(())
    });
    true
}

fn fill_a_card(screen: &Screen, name: &str) {
    for turn in 1..=13 {
        screen.expect(&format!("{name}: turn {turn} of 13, roll 1")).enter("r");
        screen.expect(&format!("{name}: turn {turn} of 13, roll 2")).enter(RIGHT);
    }
    screen.expect("Your choices gave away");
}

#[test]
fn one_command_starts_each_game_offline() {
    let home = home("");
    let bridge = home.screen(&["play", "-n", "ann", "-pn"], &[]);
    bridge.expect("robot-3").expect("Your call.").enter("7n");
    bridge.wait("the opening lead", |text| {
        if text.contains("Your call.") {
            bridge.enter("p");
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        text.contains("Your play, from dummy").then_some(())
    });
    bridge.enter("/CLAIM 0").expect("down 13");
    bridge.enter("/REVIEW").expect("S Pass: ");
    bridge.wait("the analysis", |text| {
        bridge.press("\x1b[6~");
        text.contains("Par: ").then_some(())
    });

    let yahtzee = home.screen(&["play", "yahtzee", "-n", "ann"], &[]);
    yahtzee.expect("robot-1").expect("Press Return twice").press("\r\r");
    fill_a_card(&yahtzee, "ann");
    yahtzee.wait("the winner", |text| {
        text.lines().nth(2).filter(|row| row.contains(" wins.") || row.contains(" tie.")).map(drop)
    });
    yahtzee.enter("/REVIEW").expect("You chose");

    let set = home.screen(&["play", "set", "-n", "ann"], &[("NO_COLOR", "1")]);
    set.expect("Press Return twice").press("\r\r");
    let taken = std::iter::from_fn(|| take_a_set(&set).then_some(())).count();
    set.expect(&format!("Game over: {taken} sets in ")).expect("with 0 wrong claims");
    assert!(taken >= 21 && !set.has_colour());
}

#[test]
fn the_lobby_lists_every_game_and_each_table_opens_its_own_screen() {
    let (server, homes) = (Server::start(), [(); 4].map(|()| home("")));
    let [ann, bob, cyd, dot] =
        [0, 1, 2, 3].map(|n| first_start(&homes[n], &server, ["ann", "bob", "cyd", "dot"][n]));
    ann.enter("/SERVE set").expect("ann's table · Set");
    bob.enter("/SERVE yahtzee 0").expect("bob's table · Yahtzee").expect("listed as number");
    cyd.enter("/SOLO").expect("RANKED, IMPs").expect("robot-3");
    dot.enter("/TABLES").expect("── Tables").expect("robot-1").expect(" Set ").expect(" Yahtzee ");

    dot.enter("/JOIN bob").expect("bob's table · Yahtzee").expect("Unranked");
    bob.expect("dot sits down").enter("/READY").expect("or wait for dot").enter("/START");
    dot.expect("bob: turn 1 of 13").enter("/LEAVE").expect("/JOIN a table");

    dot.enter("/JOIN ann").expect("ann's table · Set");
    ann.expect("dot sits down").enter("/READY");
    dot.expect("ann is ready").enter("/READY");
    assert!(take_a_set(&dot));
    ann.expect("dot has a set").enter("/LEAVE").expect("You would be rated").enter("y");
    dot.expect("ann has left").enter("/LEAVE").expect("LEAVE?").enter("y");
    ann.wait("dot at the top", |_| {
        let ladder = gps_testing::Terminal::new(&server.url()).gps(&["scoreboard", "set"]).ok();
        ladder.contains("dot").then_some(())
    });
    ann.enter("/SCOREBOARD set").expect("── Scoreboard").expect(" dot ").expect("yahtzee");
}
