//! What is written reads back the same.

use gps_bridge::{
    Auction, Award, BySeat, BySide, Call, Deal, Method, Score, Seat, Vulnerability, parse_list,
};
use gps_bridge_files::{Record, RecordFile, fold_name};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{DEAL, games, notes, read, usebio};

/// Words with every sign that means something to a format.
const TEXT: &str = r#"[#%]?[A-Zå李][a-z"\\;,|{}\[\]=<&#]{0,8}( [a-z"\\;|}]{1,5})?"#;

/// A game whose auction and play are legal, and may stop anywhere.
fn game() -> impl Strategy<Value = Record> {
    let terms =
        (1..100_u32, 0..4_usize, 1..17_u32, Just(Vec::from_iter(0..52_usize)).prop_shuffle());
    let calls = prop::collection::vec(prop::option::of(any::<Index>()), 0..40);
    let cards = prop::collection::vec(any::<Index>(), 0..80);
    let alerts = prop::collection::vec((0..8_usize, prop::option::of(TEXT)), 0..4);
    let players = prop::array::uniform4(prop::option::of(TEXT));
    (terms, calls, cards, any::<Option<Index>>(), alerts, players).prop_map(
        |((number, dealer, cycle, order), calls, cards, claim, alerts, players)| {
            let deal =
                Deal::shuffled(|pack| (0..52).for_each(|place| pack.swap(place, order[place])));
            let dealer = Seat::ALL[dealer];
            let mut game = Record::new(number, dealer, Vulnerability::of_board(cycle), deal);
            game.players = BySeat(players);
            let mut auction = Auction::new(dealer);
            for choice in calls {
                let legal = auction.legal_calls();
                let low = &legal[..legal.len().min(8)];
                let call = choice.filter(|_| !low.is_empty()).map(|choice| *choice.get(low));
                let _ = auction.call(call.unwrap_or(Call::Pass));
            }
            game.set_moves(auction.calls().to_vec(), Vec::new(), None).unwrap();
            if let (Some(mut play), Some((_, declarer))) = (game.play(), game.contract()) {
                for choice in cards.iter().take(52) {
                    play.play(*choice.get(&Vec::from_iter(play.legal_cards().cards()))).unwrap();
                }
                let left = 13 - play.cards().len() / 4;
                let claim =
                    claim.map(|c| play.tricks_won(declarer.side()) + c.index(left + 1) as u8);
                game.set_moves(game.calls.clone(), play.cards().to_vec(), claim).unwrap();
            }
            for (call, explanation) in alerts {
                game.alert(call, &explanation.unwrap_or_default());
            }
            game
        },
    )
}

/// A game with what only PBN holds: a heading, an artificial score and a traveller.
fn game_of_an_event() -> impl Strategy<Value = Record> {
    let methods = select(vec![
        Method::Matchpoints,
        Method::CrossImps,
        Method::Butler,
        Method::UntrimmedButler,
    ]);
    let awards = select(vec![Award::AverageMinus, Award::Average, Award::AveragePlus]);
    let awards = prop::option::weighted(0.2, prop::array::uniform2(awards));
    let others = prop::collection::vec((game(), 1..5_u32), 0..3);
    (game(), TEXT, TEXT, methods, 2_400_000..2_500_000, awards, others).prop_map(
        |(mut game, title, session, method, day, awards, mut others)| {
            (game.title, game.session, game.scoring) = (title, session, Some(method));
            game.date = time::Date::from_julian_day(day).ok();
            game.score = awards.map(|awards| Score::Artificial(BySide(awards))).or(game.score);
            for (other, _) in &mut others {
                other.vulnerability = game.vulnerability;
                other.outcome().into_iter().for_each(|outcome| other.set_outcome(outcome));
            }
            game.set_traveller(others.iter().map(|(other, tables)| (other, *tables)));
            game
        },
    )
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        ..Config::with_cases(300)
    })]

    #[test]
    fn pbn_loses_nothing(records in prop::collection::vec(game_of_an_event(), 1..4)) {
        let file = RecordFile::from(records);
        prop_assert_eq!(games(&file.to_pbn()), file);
    }

    #[test]
    fn lin_loses_only_its_own_signs(records in prop::collection::vec(game(), 1..4)) {
        let lin = RecordFile::from(records.clone()).to_lin();
        prop_assert_eq!(lin.lines().count(), records.len());
        let wanted = records.into_iter().map(|mut game| {
            for name in game.players.0.iter_mut().flatten() {
                *name = name.replace('|', "/").replace(',', ";");
            }
            for alert in &mut game.alerts {
                alert.explanation = alert.explanation.replace('|', "/");
            }
            game
        });
        prop_assert_eq!(games(&lin), RecordFile::from(Vec::from_iter(wanted)));
    }
}

#[test]
fn a_passed_out_board_survives_both_formats() {
    let file = games(include_str!("cases/passed-out.pbn"));
    for text in [file.to_pbn(), file.to_lin()] {
        let again = games(&text);
        let game = &again.records[0];
        assert_eq!((game.contract(), game.score), (None, Some(Score::Real(0))), "{text}");
        assert_eq!(notes(&again), [""; 0]);
    }
}

#[test]
fn a_usebio_event_is_the_same_event_in_pbn() {
    assert_eq!(read(&games(usebio::MITCHELL).to_pbn()), read(usebio::MITCHELL));
}

#[test]
fn a_name_cannot_make_a_tag_or_a_field() {
    let mut file = games(include_str!("cases/passed-out.pbn"));
    file.records[0].players[Seat::North] = Some("A\"]\n\n[Board \"9\"]|md|1".to_owned());
    for text in [file.to_pbn(), file.to_lin()] {
        let [game] = &games(&text).records[..] else { panic!("{text}") };
        let name = fold_name(game.players[Seat::North].as_ref().unwrap()).replace('/', "|");
        assert_eq!(
            (game.number, name.as_str()),
            (file.records[0].number, "a\"] [board \"9\"]|md|1")
        );
    }
}

fn dealt() -> Record {
    Record::new(1, Seat::North, Vulnerability::None, DEAL.parse().unwrap())
}

fn pbn(game: &Record) -> String {
    RecordFile::from(vec![game.clone()]).to_pbn()
}

#[test]
fn a_game_has_the_mandatory_tags_in_order_and_then_the_others_by_name() {
    let mut game = dealt();
    (game.title, game.session, game.scoring) = ("Cup".into(), "2".into(), Some(Method::Butler));
    game.set_moves(parse_list("7S Pass Pass Pass").unwrap(), Vec::new(), Some(13)).unwrap();
    game.ruling = Some(Box::new("NS 1510; EW -510".parse().unwrap()));
    game.set_traveller([(&game.clone(), 1)]);
    let wanted = format!(
        r#"% PBN 2.1
% EXPORT
%Content-type: text/x-pbn; charset=UTF-8
%Creator: Global Player Service
[Event "Cup"]
[Site ""]
[Date "????.??.??"]
[Board "1"]
[West ""]
[North ""]
[East ""]
[South ""]
[Dealer "N"]
[Vulnerable "None"]
[Deal "{DEAL}"]
[Scoring "IMP;Butler-2"]
[Declarer "N"]
[Contract "7S"]
[Result "13"]
[Ruling "NS 1510; EW -510"]
[Score "NS 1510 EW -510"]
[Session "2"]
[Auction "N"]
7S Pass Pass Pass
[ScoreTable "Contract\2R;Declarer\1R;Result\2R;Score_NS\5R;Score_EW\5R;Ruling\18R"]
7S N 13 ^1510 ^-510 "NS 1510; EW -510"
"#
    );
    assert_eq!(pbn(&game), wanted.replace('\n', "\r\n"));
}

#[test]
fn a_plus_ends_moves_that_go_on_and_a_star_those_that_do_not() {
    let ending = |calls: &str, cards: &str, claimed| {
        let mut game = dealt();
        game.set_moves(parse_list(calls).unwrap(), parse_list(cards).unwrap(), claimed).unwrap();
        let text = pbn(&game).replace("\r\n", "|");
        text[text.rfind("]|").unwrap() + 2..].to_owned()
    };
    assert_eq!(ending("1S Pass", "", None), "1S Pass|+|");
    assert_eq!(ending("7S Pass Pass Pass", "H2 D2", None), "H2 D2 + -|");
    assert_eq!(ending("7S Pass Pass Pass", "H2 D2 C2 S2", None), "H2 D2 C2 S2|- - - +|");
    assert_eq!(ending("7S Pass Pass Pass", "H2 D2", Some(13)), "H2 D2 - -|*|");
}

#[test]
fn no_line_is_longer_than_255_characters() {
    let mut game = dealt();
    game.players = BySeat(["N", "E", "S", "W"].map(|letter| Some(letter.repeat(100))));
    game.set_moves(parse_list("7S Pass Pass Pass").unwrap(), Vec::new(), Some(13)).unwrap();
    let explanation = ["\"forcing\" för ever"; 20].join(" ");
    game.alert(0, &explanation);
    game.set_traveller([(&game.clone(), 1)]);
    let text = pbn(&game);
    assert!(text.split_inclusive('\n').all(|line| line.len() <= 255), "{text}");

    let mut again = games(&text);
    assert_eq!(notes(&again), [""; 0]);
    assert_eq!(Vec::from_iter(again.records[0].explanations(0)).join(" "), explanation);
    again.records[0].alerts.clone_from(&game.alerts);
    assert_eq!(again.records, [game]);
}

#[test]
fn a_ranking_with_no_games_is_kept() {
    let recap = "date,player1,player2,boards,imps\n2026-03-02,Ann,Bo,24,-0.3333\n";
    let event = read(&games(recap).to_pbn());
    assert_eq!(crate::ranking(&event, Method::CrossImps), ["1 Ann & Bo -0.33"]);
    assert_eq!(event, read(recap));
}
