//! Who is who.

use std::collections::BTreeSet;

use gps_bridge::Method;
use gps_bridge_files::{Event, Kind, Likeness, Pair, Person, limits};

use crate::{DEAL, case, games, ranking, read, warnings};

/// `Ann Lee`, `Ann Lee#7` with a federation's number, or `Ann Lee#7@Quay` with a club's.
fn person(text: &str) -> Person {
    let (text, issuer) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b.into())));
    let (name, number) = text.split_once('#').map_or((text, None), |(a, b)| (a, Some(b.into())));
    let mut person = Person::named(name);
    (person.member_number, person.issuer) = (number, issuer);
    person
}

fn assert_likeness(likeness: Likeness, couples: &[(&str, &str)]) {
    for (one, other) in couples {
        let (a, b) = (person(one), person(other));
        assert_eq!([a.likeness(&b), b.likeness(&a)], [likeness; 2], "{one} and {other}");
    }
}

#[test]
fn one_number_and_names_that_agree_are_one_person() {
    assert_likeness(
        Likeness::Same,
        &[
            ("Ann Lee#7", "ANN  LEE#7"),
            ("A Lee#7", "Lee, A.#7"),
            ("Ann Lee#7", "Lee, Ann#7"),
            ("Ann Lee#7", "Lee Ann#7@Quay"),
            ("Ann Lee#7", "Dr Ann M. Lee#7"),
            ("Łucja Żółć#7", "Lucja Zolc#7"),
            ("Jörg Müller#7", "Joerg Mueller#7"),
            ("Mary-Ann O'Neil#7", "Maryann ONeil#7"),
        ],
    );
}

#[test]
fn one_number_and_names_that_nearly_agree_are_likely_one_person() {
    assert_likeness(
        Likeness::Likely,
        &[
            ("Ann Lee#7", "Anne Lee#7"),
            ("Ann Lee#7", "A. Lee#7"),
            ("Robert Lee#7", "Bob Lee#7@Quay"),
            ("Ann Marsh#7", "Ann Marhs#7"),
            ("Ann Lee#7", "Ann Lee-Day#7"),
        ],
    );
}

#[test]
fn a_number_never_makes_one_person_of_two_names() {
    assert_likeness(
        Likeness::Unlikely,
        &[
            ("Ann Lee#7", "Bob Lee#7"),
            ("Lee, Ann#7", "Lee, Bob#7"),
            ("Joan Lee#7", "John Lee#7"),
            ("Mr J Lee#7", "Mrs J Lee#7"),
            ("A Lee#7", "A Day#7"),
            ("Ivy Marsh#7@Quay", "Eli Crag#7@Quay"),
            ("Ann Lee#7", "Ann Day#7"),
            ("Lee, Ann#7@Quay", "Ann Day#7@quay"),
            ("Ann Lee#7@Quay", "Ann Day#7@Harbour"),
        ],
    );
    assert_likeness(Likeness::Different, &[("Ivy Marsh#7@Quay", "Eli Crag#7")]);
}

#[test]
fn a_name_is_enough_unless_numbers_speak_against_it() {
    assert_likeness(Likeness::Same, &[("Ann Lee", "ann lee"), ("Ann Lee#7@Quay", "Ann Lee")]);
    assert_likeness(
        Likeness::Likely,
        &[("Ann Lee#7@Quay", "Ann Lee#8"), ("Ann Lee#7@Quay", "Ann Lee#8@Harbour")],
    );
    assert_likeness(
        Likeness::Unlikely,
        &[
            ("Ann Lee#7", "Ann Lee#8"),
            ("Ann Lee#7@Quay", "Ann Lee#8@Quay"),
            ("Ann Lee#7", "Ann Lee"),
            ("Åsa Berg", "Berg, Asa"),
        ],
    );
    assert_likeness(Likeness::Different, &[("Ann Lee", "Ann Day"), ("Ann Lee#7", "Bo Ek#8")]);
}

#[test]
fn a_visitor_is_never_someone_in_another_file() {
    for name in
        ["Visitor", "GUEST", "Visitor 2", "guest3", "Sub", "A. N. Other", "Gäst", "Invité B"]
    {
        assert_likeness(Likeness::Different, &[(name, name), (&format!("{name}#7"), "Ann Lee#7")]);
    }
    for name in ["Ann Guest", "A Guest", "Guest, A", "Subhash Gupta", "Gaston"] {
        assert!(!person(name).is_visitor(), "{name}");
    }
}

fn names(event: &Event) -> Vec<&str> {
    event.people.iter().map(|person| person.name.as_str()).collect()
}

/// A game of board 1 in which North makes 4S with so many tricks. The seats are north first.
fn game(seats: [&str; 4], tricks: u8) -> String {
    let [north, east, south, west] = seats;
    format!(
        "[Board \"1\"][Deal \"{DEAL}\"][North \"{north}\"][East \"{east}\"][South \"{south}\"]\
         [West \"{west}\"][Contract \"4S\"][Declarer \"N\"][Result \"{tricks}\"]\n\n"
    )
}

/// A file that lists these pairs, in which pair 1 meets pair 2 on a board of this number.
fn listing(board: u32, pairs: &str) -> Event {
    read(&format!(
        "[Board \"{board}\"]\n[TotalScoreTable \"PairId;Names;MemberID1;MemberID2\"]\n{pairs}\n\
         [ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]\n1 2 420\n"
    ))
}

#[test]
fn two_clubs_with_the_same_member_numbers_keep_their_own_people() {
    let merged = Event::merge([case("club-one.xml"), case("club-two.xml")]);
    assert_eq!((merged.people.len(), merged.tally(Method::Matchpoints).ranking.len()), (16, 8));
    assert_eq!(
        warnings(&merged)[0],
        "club-two.xml:1: \"Eli Crag\" (number 101) is kept apart from \"Ivy Marsh\" (number 101) \
         of an earlier file"
    );
}

#[test]
fn a_number_that_several_names_share_is_a_placeholder() {
    let event = case("one-number.xml");
    let numbered = event.people.iter().filter(|person| person.member_number.is_some());
    assert_eq!((event.people.len(), numbered.count(), event.warnings.len()), (12, 9, 1));

    let event = listing(1, "1 \"Ann Lee;Bob Lee\" 41 41\n2 \"Cy Fox;Di Day\" 99999999 N/A");
    assert!(event.people.iter().all(|person| person.member_number.is_none()));
    assert_eq!(event.warnings.len(), 1);
}

#[test]
fn two_listed_pairs_never_share_a_person() {
    let event = case("one-name.xml");
    let visitors = event.people.iter().filter(|person| person.is_visitor());
    assert_eq!(Vec::from_iter(visitors.map(|person| person.namesakes)), [0, 1]);
    assert_eq!((event.people.len(), &event.warnings[..]), (8, &[][..]));

    let event = listing(1, "1 \"Jo Lee;Jo Lee\" - -\n2 \"Jo Lee;Di Day\" - -");
    assert_eq!(Vec::from_iter(event.people.iter().map(|person| person.namesakes)), [0, 1, 2, 0]);
}

#[test]
fn two_seats_on_one_board_are_two_people() {
    let event = read(&(game(["Jo", "Bo", "Al", "Cy"], 10) + &game(["Di", "Jo", "Ed", "Flo"], 9)));
    let seated = event.boards[0].lines.iter().flat_map(|line| line.players.0).flatten();
    assert_eq!(std::collections::HashSet::<usize>::from_iter(seated).len(), 8);
    assert_eq!(event.people[7].namesakes, 1);
}

#[test]
fn pairs_of_visitors_that_cannot_be_told_apart_are_not_ranked() {
    let table = |other, tricks| game(["Visitor", other, "Visitor", ""], tricks);
    let event = read(&(table("Al", 10) + &table("Bo", 9)));
    assert_eq!(ranking(&event, Method::Matchpoints), ["1 Bo 100.00", "2 Al 0.00"]);
    assert_eq!(event.warnings.len(), 1);
}

#[test]
fn robots_and_seats_are_nobody_but_keep_their_text_in_a_copy() {
    let event = case("placeholder-names.lin");
    assert_eq!((names(&event), event.boards[0].lines.len()), (vec!["ivy_m"], 2));
    assert_eq!(ranking(&event, Method::Matchpoints), ["1 ivy_m 100.00"]);

    let text = game(["~Mwest", "Robot", "GIB", "Phantom"], 10)
        + &game(["North", "Sit-out", "Bye", "E. West"], 10);
    assert_eq!(names(&read(&text)), ["E. West"]);
    assert!(games(&text).to_pbn().contains("[North \"~Mwest\"]"));
}

#[test]
fn our_own_robots_and_a_program_that_plays_itself_stay_one_each() {
    let text = game(["ann", "robot-1", "robot-2", "robot-3"], 10)
        + &game(["bob", "robot-1", "robot-2", "robot-3"], 9);
    assert_eq!(read(&text).people.len(), 5);
    assert_eq!(names(&read(&game(["BEN"; 4], 10))), ["BEN"]);
    assert_eq!(names(&read(&game(["BEN", "Jack", "BEN", "Jack"], 10))), ["BEN", "Jack"]);
}

#[test]
fn a_pairs_names_are_split_however_they_are_joined() {
    for (cell, both) in [
        ("Ann & Bob Lee", ["Ann Lee", "Bob Lee"]),
        ("Ann and Bob van der Meer", ["Ann van der Meer", "Bob van der Meer"]),
        ("Lee, Ann & Bob", ["Lee, Ann", "Lee, Bob"]),
        ("Lee, Ann - Day, Bo", ["Lee, Ann", "Day, Bo"]),
        ("Ann Lee, Bo Day", ["Ann Lee", "Bo Day"]),
        ("Ann Lee-Bo Day", ["Ann Lee", "Bo Day"]),
        ("Ann Lee-Day och Bo Ek", ["Ann Lee-Day", "Bo Ek"]),
        ("Visitor & Bo Day", ["Visitor", "Bo Day"]),
        ("Ann;Bob Lee", ["Ann", "Bob Lee"]),
    ] {
        let event = listing(1, &format!("1 \"{cell}\" - -\n2 \"X;Y\" - -"));
        assert_eq!((&names(&event)[..2], event.warnings.len()), (&both[..], 0), "{cell}");
    }
}

#[test]
fn merged_files_tell_namesakes_by_their_partners_and_never_pool_visitors() {
    let first = listing(1, "1 \"Jo Lee;Al Ek\" - -\n2 \"Jo Lee;Visitor\" - -");
    let second = listing(2, "1 \"Visitor;Bo Ek\" - -\n2 \"Al Ek;Jo Lee\" - -");
    let merged = Event::merge([first.clone(), second]);
    assert_eq!(names(&merged), ["Jo Lee", "Al Ek", "Jo Lee", "Visitor", "Visitor", "Bo Ek"]);
    assert_eq!((merged.pairs.len(), merged.boards[1].lines[0].pairs.0[1]), (3, Some(0)));

    let twice = Event::merge([first.clone(), first.clone()]);
    assert_eq!(
        (twice.people, twice.pairs, twice.boards),
        (first.people, first.pairs, first.boards)
    );
}

#[test]
fn a_misspelt_name_is_followed_by_its_number_with_a_warning() {
    let merged = Event::merge([
        listing(1, "1 \"Ann Lee;Al Ek\" 7 8\n2 \"X;Y\" - -"),
        listing(2, "1 \"Anne Lee;Al Ek\" 7 8\n2 \"X;Y\" - -"),
    ]);
    assert_eq!((merged.people.len(), merged.pairs.len(), merged.warnings.len()), (4, 2, 1));
    assert!(merged.warnings[0].message.contains("is taken to be"));
}

const INDIVIDUAL: &str = "[Competition \"Individuals\"][Board \"1\"]
[ScoreTable \"PlayerId_North;PlayerId_East;PlayerId_South;PlayerId_West;Score_NS\"]
1 2 3 4 420\n5 6 7 8 170\n\n[Board \"2\"]
[ScoreTable \"PlayerId_North;PlayerId_East;PlayerId_South;PlayerId_West;Score_NS\"]
1 3 2 4 620\n5 7 6 8 170\n";

#[test]
fn an_individual_ranks_each_player_even_by_an_id_alone() {
    let event = read(INDIVIDUAL);
    assert_eq!((event.kind, &event.warnings[..]), (Kind::Individual, &[][..]));
    let ranks = ranking(&event, Method::Matchpoints);
    assert_eq!(ranks[..3], ["1 1 100.00", "1 8 100.00", "3 3 50.00"]);
    assert_eq!(ranks[6..], ["7 4 0.00", "7 5 0.00"]);
    assert!(event.people.iter().all(Person::is_visitor));
    assert_eq!(ranking(&Event::merge([event.clone(), event.clone()]), Method::Matchpoints), ranks);

    let list = String::from_iter((1..=8).map(|id| format!("{id} \"Ann Of{id}\"\n")));
    let named = read(&format!("[TotalScoreTable \"PlayerId;Name\"]\n{list}{INDIVIDUAL}"));
    for files in [[named.clone(), event.clone()], [event, named.clone()]] {
        let merged = Event::merge(files);
        // Those who tie are in the order of the first file.
        let [ours, wanted] =
            [ranking(&merged, Method::Matchpoints), ranks.clone()].map(BTreeSet::from_iter);
        assert_eq!(ours, wanted);
        let name = |pair: &Pair| (pair.id.clone(), merged.people[pair.members[0]].name.clone());
        assert!(merged.pairs.iter().map(name).all(|(id, name)| name == format!("Ann Of{id}")));
    }
}

#[test]
fn games_with_changing_partners_are_an_individual_only_if_the_file_says_so() {
    let text = game(["a", "b", "c", "d"], 10) + &game(["e", "f", "g", "h"], 9);
    assert_eq!(read(&text).pairs.len(), 4);
    let event = read(&format!("[Competition \"Individuals\"]{text}"));
    assert_eq!(ranking(&event, Method::Matchpoints)[..2], ["1 a 100.00", "1 c 100.00"]);
}

#[test]
fn travellers_that_name_too_many_pairs_are_refused() {
    let board = |board: usize| {
        let rows = (0..5000).map(|row| format!("{0}a {0}b 0\n", 5000 * board + row));
        let table = "[ScoreTable \"PairId_NS;PairId_EW;Score_NS\"]";
        format!("[Board \"{}\"]\n{table}\n{}\n", board + 1, String::from_iter(rows))
    };
    let text = String::from_iter((0..=limits::ENTRIES / 10_000).map(board));
    let error = Event::read("big.pbn", text.as_bytes()).unwrap_err().to_string();
    assert_eq!(error, "big.pbn: the file has more than the limit of 200000 pairs or players");
}
