//! Cards and claims.

use std::cell::Cell;

use gps_bridge::{BySeat, BySide, Card, Deal, Hand, Method, Outcome, Play, Seat, parse_list};
use gps_bridge_robot::{
    Board, Claim, Effort, Temper, Thinking, View, accepts_claim, bid_out, bid_out_by_rules,
    choose_call, choose_card, claims_the_rest, play_out,
};

use crate::bidding::wild_auction;
use crate::{board, calls, random_board, with_solver};

const ONE: Effort = Effort { samples: 1, work: u64::MAX, plays_out: false };
const FEW: Effort = Effort { samples: 4, work: 20_000, ..Effort::FULL };
const NONE: Effort = Effort { samples: 0, work: 0, ..Effort::QUICK };

#[test]
fn four_robots_play_two_hundred_boards_legally() {
    with_solver(|solver| {
        let boards = (1..)
            .map(random_board)
            .map(|board| (board, bid_out_by_rules(&board, BySide([Temper::Even; 2]))));
        for (board, auction) in boards.filter(|(_, bid)| bid.contract().is_some()).take(200) {
            let cards = play_out(&board, auction.calls(), solver, Thinking::new(ONE, 1));
            Outcome::replay(&board.deal, board.dealer, auction.calls(), &cards, None).unwrap();
        }
    });
}

#[test]
fn any_auction_is_played_out_even_with_no_time_to_think() {
    with_solver(|solver| {
        for number in 1..=60 {
            let (board, auction) = (random_board(number), wild_auction(number));
            let effort = if number <= 3 { FEW } else { NONE };
            let cards = play_out(&board, auction.calls(), solver, Thinking::new(effort, 1));
            Outcome::replay(&board.deal, board.dealer, auction.calls(), &cards, None).unwrap();
        }
    });
}

/// The board with the unplayed cards of two seats exchanged, suit by suit as far as they go.
fn swapped(board: &Board, seats: [Seat; 2], played: &[Card]) -> Board {
    let mut hands = BySeat(Seat::ALL.map(|seat| board.deal.hand(seat)));
    for suit in gps_bridge::Suit::ALL {
        let [ones, others] = seats.map(|seat| {
            board.deal.hand(seat).holding(suit).cards().filter(|c| !played.contains(c))
        });
        for (one, other) in ones.zip(others) {
            for (seat, lost, gained) in [(seats[0], one, other), (seats[1], other, one)] {
                hands[seat].remove(lost);
                hands[seat].insert(gained);
            }
        }
    }
    Board { deal: Deal::new(hands).unwrap(), ..*board }
}

#[test]
fn swapping_the_cards_that_a_robot_cannot_see_changes_nothing() {
    with_solver(|solver| {
        for board in (1..=3).map(random_board) {
            let auction = bid_out(&board);
            let calls = auction.calls();
            for turn in 0..calls.len() {
                let seat = board.dealer.after(turn);
                let other = swapped(&board, [seat.after(1), seat.after(2)], &[]);
                let call = |board: Board| choose_call(&board.view(seat, &calls[..turn], &[]));
                assert_eq!(call(board), call(other));
            }

            let (contract, declarer) = auction.contract().unwrap();
            let mut play = Play::new(&board.deal, contract.bid.strain(), declarer);
            let mut swaps = 0;
            while !play.is_over() {
                let seat = if play.turn() == declarer.after(2) { declarer } else { play.turn() };
                let mut hidden =
                    Seat::ALL.into_iter().filter(|&s| s != seat && s != declarer.after(2));
                let other = swapped(&board, [(); 2].map(|()| hidden.next().unwrap()), play.cards());
                swaps += u32::from(other != board);
                let [card, same] = [board, other].map(|board| {
                    choose_card(
                        &board.view(seat, calls, play.cards()),
                        solver,
                        Thinking::new(FEW, 7),
                    )
                });
                assert_eq!(card, same);
                play.play(card.unwrap()).unwrap();
            }
            assert!(swaps > 20, "{swaps}");
        }
    });
}

#[test]
fn opening_leads_are_standard() {
    let cases = [
        ("K8632.74.953.J42", "3NT", "S3"),
        ("QJT63.74.953.J42", "3NT", "SQ"),
        ("KJT63.74.953.J42", "3NT", "SJ"),
        ("AK63.742.953.J42", "4H", "SA"),
        ("7.742.Q9532.J642", "4H", "S7"),
    ];
    with_solver(|solver| {
        for (hand, contract, lead) in cases {
            let calls = calls(&format!("{contract} P P P"));
            let view = random_board(1).view(Seat::East, &calls, &[]);
            let view = View { hand: hand.parse().unwrap(), ..view };
            let card = choose_card(&view, solver, Thinking::new(NONE, 1)).unwrap();
            assert_eq!(card.to_string(), lead, "{hand}");
        }
    });
}

#[test]
fn a_defender_signals_attitude_count_and_a_first_discard() {
    // West defends 3NT by North. East has led, and South is dummy.
    let cases = [
        ("Q82.7643.953.J42", "SA S3", "S8"),
        ("982.7643.953.J42", "SK S3", "S2"),
        ("982.7643.953.J42", "SK S3 S2 SA HA H2 H5", "H6"),
        ("9862.764.953.J42", "SK S3 S2 SA HA H2 H5", "H4"),
        ("98.76.A98632.J42", "SK S3 S8 SA S4 SQ S5 S9 SJ S7", "D8"),
        // The jack is what partner wants to hear of, after the king.
        ("J82.7643.953.J42", "SK S3", "S8"),
        // The second card gives the count of what is left.
        ("862.7643.953.J42", "SK S3 S2 S4 SQ S5", "S8"),
        ("9862.764.953.J42", "SK S3 S2 S4 SQ S5", "S6"),
    ];
    with_solver(|solver| {
        for (hand, played, signal) in cases {
            let (calls, cards) = (calls("3NT P P P"), parse_list(played).unwrap());
            let view = random_board(1).view(Seat::West, &calls, &cards);
            let view = View {
                hand: hand.parse().unwrap(),
                dummy: "753.T985.QJT.AKQ".parse().ok(),
                ..view
            };
            assert_eq!(
                choose_card(&view, solver, Thinking::new(NONE, 1)).unwrap().to_string(),
                signal,
                "{hand}"
            );
        }
    });
}

#[test]
fn a_defender_s_carding_is_what_a_partner_would_expect() {
    // West defends, with East on lead.
    let cases = [
        ("3NT", "Q832.764.953.J42", "SA S4", "S8", "the three would not look high"),
        ("3NT", "Q872.764.953.J42", "SA S4", "S7", "the seven is high enough"),
        ("3NT", "QJT2.764.953.J42", "SA S4", "SQ", "the top of a sequence"),
        ("3NT", "QJT.7642.953.J42", "S2 S4", "ST", "the lowest of equals, to win"),
        ("3NT", "T9.7642.9532.J42", "SA S4", "ST", "a sequence that cannot win"),
        ("3NT", "A8632.764.95.J42", "S9 S4 SA ST", "S3", "the original fourth highest"),
        ("3NT", "A83.7642.953.J42", "S9 S4 SA ST", "S8", "the higher of two"),
        ("4H", "J2.7642.9532.J42", "SA S4", "SJ", "a doubleton on the ace"),
        ("4H", "82.7642.9532.J42", "SK S4", "S2", "the king does not promise the ace"),
        ("4H", "82..965432.J6542", "SA S4", "S2", "no trump to ruff with"),
    ];
    with_solver(|solver| {
        for (contract, hand, played, expected, reason) in cases {
            let (calls, cards) = (calls(&format!("{contract} P P P")), parse_list(played).unwrap());
            let view = View {
                hand: hand.parse().unwrap(),
                dummy: "54.T985.QJT8.AKQ".parse().ok(),
                ..random_board(1).view(Seat::West, &calls, &cards)
            };
            let card = choose_card(&view, solver, Thinking::new(NONE, 1)).unwrap();
            assert_eq!(card.to_string(), expected, "{reason}");
        }
    });
}

#[test]
fn thinking_seldom_changes_which_spot_card_a_defender_follows_with() {
    let (mut kept, mut changed) = (0, 0);
    with_solver(|solver| {
        for board in (1..=12).map(random_board) {
            let auction = bid_out_by_rules(&board, BySide([Temper::Even; 2]));
            let Some((contract, declarer)) = auction.contract() else { continue };
            let mut play = Play::new(&board.deal, contract.bid.strain(), declarer);
            while let (at, turn) = (play.cards().len(), play.turn())
                && at < 24
            {
                let seat = if turn == declarer.after(2) { declarer } else { turn };
                let view = board.view(seat, auction.calls(), play.cards());
                let mut choose =
                    |effort| choose_card(&view, solver, Thinking::new(effort, 1)).unwrap();
                let (habit, led) = (choose(NONE), play.cards().get(at / 4 * 4));
                let is_spot = |card: &Card| {
                    card.rank.value() < 10
                        && led.is_some_and(|led| led.suit == card.suit && led.rank > card.rank)
                };
                if seat != declarer
                    && is_spot(&habit)
                    && play.legal_cards().cards().filter(is_spot).count() > 1
                {
                    let card = choose(Effort::QUICK);
                    kept += u32::from(card == habit);
                    changed += u32::from(card != habit && is_spot(&card));
                }
                play.play(habit).unwrap();
            }
        }
    });
    assert!(kept > 20 && kept > 30 * changed, "{kept} were kept, and {changed} changed");
}

#[test]
fn a_defender_holds_up_an_ace_as_long_as_partner_s_count_calls_for() {
    // Dummy has no entry but the diamonds. East must take the round on which declarer plays the last of them.
    let (board, calls) = (
        board("N:AKQ.AK32.54.AK32 JT98.JT9.A76.JT9 32.54.KQJT9.7654 7654.Q876.832.Q8"),
        calls("2NT P 3NT P P P"),
    );
    with_solver(|solver| {
        for seed in 0..4 {
            let takes = ["D8", "D2"].map(|signal| {
                let cards = parse_list(&format!("SJ S2 S4 SA D5 D6 DK {signal} DQ D3 D4")).unwrap();
                let view =
                    View { scoring: Method::Matchpoints, ..board.view(Seat::East, &calls, &cards) };
                let card = choose_card(&view, solver, Thinking::new(Effort::FULL, seed));
                card.unwrap().to_string() == "DA"
            });
            assert_eq!(takes, [false, true], "with seed {seed}");
        }
    });
}

#[test]
fn a_declarer_finesses_after_one_of_two_equal_honours_has_dropped() {
    let (board, calls) = (
        board("N:AKT98.A2.AKQ.AKQ Q.JT98.JT98.JT98 5432.K43.432.432 J76.Q765.765.765"),
        calls("7NT P P P"),
    );
    with_solver(|solver| {
        for (honour, seed) in ["SQ", "SJ"].into_iter().cycle().zip(0..6) {
            let cards =
                parse_list(&format!("DJ D2 D5 DA SA {honour} S2 S6 H2 H8 HK H5 S3 S7")).unwrap();
            let card = choose_card(
                &board.view(Seat::North, &calls, &cards),
                solver,
                Thinking::new(Effort::FULL, seed),
            );
            assert_eq!(card.unwrap().to_string(), "S8", "after the {honour}, with seed {seed}");
        }
    });
}

#[test]
fn a_declarer_prefers_a_sure_endplay_to_a_two_way_finesse() {
    let (board, calls) = (
        board("N:KT3.6542.432.432 Q987.7.JT98.JT98 AJ2.AKQ3.AKQ.AKQ 654.JT98.765.765"),
        calls("P P 6NT P P P"),
    );
    let cards = "D5 D2 D8 DA DK D6 D3 D9 DQ D7 D4 DT CA C5 C2 C8 CK C6 C3 C9 CQ C7 C4 CT \
                 HA H8 H4 H7 HK H9 H5 DJ HQ HT H6 CJ";
    let cards = parse_list(cards).unwrap();
    let view = board.view(Seat::South, &calls, &cards);
    with_solver(|solver| {
        let mut chosen = |plays_out| {
            [0, 1, 2, 3].map(|seed| {
                let thinking = Thinking::new(Effort { plays_out, ..Effort::FULL }, seed);
                choose_card(&view, solver, thinking).unwrap().to_string()
            })
        };
        // Double dummy the finesse never fails, so the solver has nothing against it.
        assert!(chosen(false).contains(&"S2".to_owned()));
        assert_eq!(chosen(true), ["H3"; 4]);
    });
}

#[test]
fn a_declarer_claims_only_what_needs_no_luck_and_no_play() {
    let (no_trump, hearts, cards) =
        (calls("6NT P P P"), calls("6H P P P"), parse_list("ST S2 S6 SA SK S9 S3 S7").unwrap());
    let claims = |deal, seat, calls, played| {
        claims_the_rest(&board(deal).view(seat, calls, &cards[..played]))
    };
    assert!(claims(SOLID, Seat::North, &no_trump, 4) && !claims(SOLID, Seat::North, &no_trump, 8));
    assert!(!claims(SOLID, Seat::North, &no_trump, 3) && !claims(SOLID, Seat::East, &no_trump, 4));
    assert!(!claims(SOLID, Seat::North, &hearts, 4) && !claims(FINESSE, Seat::North, &no_trump, 4));
}

/// North has eleven top tricks in no trump, and more only if hearts or clubs lie well.
const FINESSE: &str = "N:AKQJ.AQ.AKQ.AKQ2 T98.J987.JT9.JT9 5432.32.5432.543 76.KT654.876.876";
/// North has all the tricks.
const SOLID: &str = "N:AKQJ.AK.AKQ.AKQJ T98.J987.JT9.T92 5432.32.5432.543 76.QT654.876.876";

#[test]
fn a_claim_is_accepted_only_if_it_needs_no_luck() {
    let (calls, cards) = (calls("6NT P P P"), parse_list("ST S2 S6 SA").unwrap());
    with_solver(|solver| {
        let mut accepts = |deal, seat, tricks| {
            let board = board(deal);
            let claim =
                Claim { by: Seat::North, tricks, shown: Some(board.deal.hand(Seat::North)) };
            let thinking = Thinking::new(Effort::QUICK, 1);
            accepts_claim(&board.view(seat, &calls, &cards), claim, solver, thinking)
        };
        assert!(accepts(SOLID, Seat::East, 13));
        assert!(accepts(FINESSE, Seat::East, 11) && accepts(FINESSE, Seat::West, 1));
        assert!(!accepts(FINESSE, Seat::East, 13) && !accepts(FINESSE, Seat::West, 13));
    });
}

#[test]
fn a_defender_s_claim_is_accepted_only_if_the_tricks_are_sure() {
    let deal = "N:AKQJ.AKQ.KQJ.KQJ T98.JT9.A432.A32 765.8765.T98.T98 432.432.765.7654";
    let (board, calls) = (board(deal), calls("6NT P P P"));
    with_solver(|solver| {
        let mut accepts = |by, tricks| {
            let claim = Claim { by, tricks, shown: Some(board.deal.hand(by)) };
            let dummy = Some(board.deal.hand(Seat::South));
            let view = View { dummy, ..board.view(Seat::North, &calls, &[]) };
            accepts_claim(&view, claim, solver, Thinking::new(Effort::FULL, 1))
        };
        assert!(accepts(Seat::East, 13) && accepts(Seat::East, 11) && !accepts(Seat::East, 10));
        // West holds nothing, and cannot know of partner's aces.
        assert!(accepts(Seat::West, 13) && !accepts(Seat::West, 11));
    });
}

#[test]
fn voids_keep_the_solver_out_of_the_first_trick_only() {
    // With all four hands known, this opening lead takes 19 million positions to solve.
    let freak = board("N:.T43.AJ94.AQJ965 J8.K76.K752.K843 KQ9753.AQ95..T72 AT642.J82.QT863.");
    with_solver(|solver| {
        let mut work = |auction, seat, played| {
            let (calls, cards) = (calls(auction), parse_list(played).unwrap());
            let (view, before) = (freak.view(seat, &calls, &cards), solver.work());
            assert!(choose_card(&view, solver, Thinking::new(Effort::QUICK, 1)).is_some());
            solver.work() - before
        };
        assert_eq!(work("1C P 1S P 3NT P P P", Seat::North, "C3"), 0);
        assert_eq!(work("1C P 1NT P 3NT P P P", Seat::West, ""), 0);
        assert!(work("1C P 1S P 3NT P P P", Seat::East, "") > 0);
        assert!(work("1C P 1S P 3NT P P P", Seat::North, "D2 S3 DQ DA") > 0);
    });
}

#[test]
fn stop_is_heeded_and_a_card_still_comes() {
    let (board, calls, asked) = (random_board(1), calls("1NT P P P"), &mut 0);
    with_solver(|solver| {
        let count = Cell::new(0);
        let stop = || count.replace(count.get() + 1) == 2;
        let thinking = Thinking { stop: &stop, ..Thinking::new(Effort::FULL, 1) };
        let card = choose_card(&board.view(Seat::East, &calls, &[]), solver, thinking);
        assert!(board.deal.hand(Seat::East).contains(card.unwrap()));
        *asked = count.get();
    });
    assert_eq!(*asked, 3);
}

#[test]
fn a_view_that_cannot_be_gives_no_panic() {
    let (board, calls) = (board(SOLID), calls("6NT P P P"));
    with_solver(|solver| {
        let mut card = |view| choose_card(&view, solver, Thinking::new(FEW, 1));
        let view = board.view(Seat::East, &calls, &[]);
        assert_eq!(card(View { seat: Seat::West, ..view }), None);
        assert_eq!(card(View { hand: Hand::default(), ..view }), None);
        assert!(card(View { hand: Card::pack().into_iter().collect(), ..view }).is_some());
        assert!(card(View { dummy: Some(view.hand), ..view }).is_some());
    });
}
