//! Rating the events in files.

use gps_bridge::Method;
use gps_bridge_files::Event;
use gps_rating::Season;
use gps_testing_seasons::clubs::day;

use crate::rate;

fn season(rows: &str) -> Season {
    let file = format!("date,player1,member1,player2,percent\n{rows}");
    Season::of(Event::read_all("recap.csv", file.as_bytes()).unwrap(), day(0))
}

#[test]
fn people_are_known_again_by_name_and_number_and_visitors_never() {
    let season = season(
        "2026-01-06,Ann Lee,101,Bob,60\n2026-01-06,Cy,102,Visitor,40\n\
         2026-01-13,Anne Lee,101,BOB,60\n2026-01-13,Cy,103,Visitor,40\n",
    );
    let players = rate(&season.nights).0.players;
    let mut boards =
        Vec::from_iter(players.iter().map(|own| (season.name(own.player), own.boards)));
    boards.sort();
    let apart = [("Cy", 24), ("Cy", 24), ("Visitor", 24), ("Visitor", 24)];
    assert_eq!(boards, [&[("Ann Lee", 48), ("Bob", 48)], &apart[..]].concat());
}

#[test]
fn what_a_pair_scored_is_what_the_ranking_of_a_real_event_says() {
    let Some(corpus) = gps_corpus::folder() else { return };
    for name in [
        "ruter_sm1.pbn",
        "ruter71.pbn",
        "compscore_mp_pairs_howell.xml",
        "compscore_cross_imp_howell.xml",
    ] {
        let event =
            Event::read(name, &std::fs::read(corpus.join("events").join(name)).unwrap()).unwrap();
        let method = event.method.unwrap();
        let percent =
            |mean: f64| if method == Method::Matchpoints { mean } else { 50.0 + 6.0 * mean };
        let mut ranked =
            Vec::from_iter(event.tally(method).ranking.iter().map(|own| percent(own.total.mean())));
        let rated = rate(&Season::of(vec![event.clone(), event], day(0)).nights).1;
        let mut scored = Vec::from_iter(
            rated.iter().flat_map(|night| &night.pairs).map(|own| own.figures.actual),
        );
        ranked.sort_by(f64::total_cmp);
        scored.sort_by(f64::total_cmp);
        assert_eq!(scored.len(), ranked.len(), "{name}");
        assert!(
            scored.iter().zip(&ranked).all(|(a, b)| (a - b).abs() < 0.006),
            "{name}: {scored:?} {ranked:?}"
        );
    }
}
