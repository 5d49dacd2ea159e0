//! A real match, played through a table. The file is other people's work, so it lies in `GPS_CORPUS`.

use gps_bridge::{Method, join_list};
use gps_table::bridge::{Ending, Order};

use crate::*;

#[test]
fn the_1996_olympiad_final_gives_its_recorded_results() {
    let Some(corpus) = gps_corpus::folder() else { return };
    let bytes = std::fs::read(corpus.join("play/1996-10th_World_Bridge_F1.PBN")).unwrap();
    let event = gps_bridge_files::Event::read("final", &bytes).unwrap();
    assert_eq!(event.warnings, []);

    let mut party = Party::new();
    party.order(Order::Duplicate(Some(Method::CrossImps))).unwrap();
    let (mut hands, mut cards) = (0, 0);
    for (board, line) in
        event.boards.iter().flat_map(|board| board.lines.iter().map(move |line| (board, line)))
    {
        party.deal_ranked(board.deal.unwrap(), board.dealer, board.vulnerability);
        party.moves(&format!("{} {}", join_list(&line.calls), join_list(&line.cards)));
        // Most records stop where the players claimed.
        if let Some((live, total)) = party.truth.game.live().zip(line.outcome.unwrap().tricks()) {
            let won = live.play.as_ref().unwrap().tricks_won(live.contract().unwrap().1.side());
            party.claim(i32::from(total.count().checked_sub(won).unwrap()));
        }
        let seen = &party.sights[KIM.0 as usize].game;
        assert_eq!(
            seen.board.as_ref().unwrap().ending,
            line.outcome.map(Ending::Scored),
            "board {}",
            board.number
        );
        assert_eq!(
            seen.sheet.last.0[0] - seen.sheet.last.0[1],
            f64::from(line.score.real().unwrap())
        );
        (hands, cards) = (hands + 1, cards + line.cards.len());
    }
    assert_eq!(hands, 32);
    assert!(cards > 400, "only {cards} cards were played");
}
