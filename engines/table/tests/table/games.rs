//! Set and Yahtzee at a table.

use gps_set::{Card, Facet};
use gps_table::set::{self, Set};
use gps_table::yahtzee::{self, Yahtzee};
use gps_table::{Command, Event, Game, Input, Moment, Occupant, PlayerId, Table};
use gps_yahtzee::{Category, Move};

use super::{NAMES, refused};

const NORA: PlayerId = PlayerId(1);
const ED: PlayerId = PlayerId(2);
const SUE: PlayerId = PlayerId(3);
const ROBOT: PlayerId = PlayerId::robot(1);

/// A house table, with what each person knows of it and all that has happened.
struct Party<G: Game> {
    truth: Table<G>,
    sights: [Table<G>; 7],
    events: Vec<Event<G>>,
    moment: Moment,
}

impl<G: Game> Party<G> {
    /// So many people, all seated.
    fn new(people: i64, seed: u8) -> Self {
        let (truth, sights, events) = Default::default();
        let mut party =
            Self { truth, sights, events, moment: Moment { time: 1, luck: [seed; 32] } };
        party.input(Input::Listed { house: true, listing: "1".to_owned() }).unwrap();
        (1..=people).for_each(|id| party.enter(PlayerId(id)));
        party
    }

    fn enter(&mut self, id: PlayerId) {
        self.input(Input::Enter(Occupant::new(id, NAMES[id.0 as usize].to_owned()))).unwrap();
        self.command(id, Command::SitAnywhere).unwrap();
    }

    fn input(&mut self, input: Input<G>) -> Result<(), String> {
        self.moment.luck[..4].copy_from_slice(&self.truth.last_event.to_le_bytes());
        for entry in self.truth.decide(input, self.moment).map_err(|refusal| refusal.to_string())? {
            self.truth.record(&entry).unwrap();
            for &id in entry.audience.iter().filter(|id| !id.is_robot()) {
                self.sights[id.0 as usize].learn(entry.number, &entry.event).unwrap();
            }
            self.events.extend((!entry.recap).then_some(entry.event));
        }
        Ok(())
    }

    fn command(&mut self, by: PlayerId, command: Command<G>) -> Result<(), String> {
        self.input(Input::Command(by, command))
    }

    fn act(&mut self, by: PlayerId, command: G::Command) -> Result<(), String> {
        self.command(by, Command::Game(command))
    }
}

impl Party<Set> {
    fn begun(seed: u8) -> Self {
        let mut party = Self::new(2, seed);
        party.act(NORA, set::Command::Ready).unwrap();
        assert_eq!(party.truth.game.round, None);
        party.act(ED, set::Command::Ready).unwrap();
        party
    }

    fn round(&self) -> &set::Round {
        self.truth.game.round.as_ref().unwrap()
    }

    fn sets(&self) -> Vec<[Card; 3]> {
        gps_set::sets(&self.round().layout).collect()
    }

    fn claim(&mut self, by: PlayerId, cards: [Card; 3]) -> Result<(), String> {
        self.act(by, set::Command::Claim(cards))
    }

    fn endings(&self) -> usize {
        self.events.iter().filter(|e| matches!(e, Event::Game(set::Event::Ended { .. }))).count()
    }
}

#[test]
fn two_players_claim_the_last_two_sets_at_once_and_the_game_ends_once() {
    let at_the_last_two = |seed| {
        let mut party = Party::begun(seed);
        while party.truth.game.live().is_some() {
            match party.sets()[..] {
                [a, b] if party.round().deck == 0 && a.iter().all(|card| !b.contains(card)) => {
                    return Some((party, a, b));
                }
                ref sets => party.claim(NORA, sets[0]).unwrap(),
            }
        }
        None
    };
    let (mut party, first, second) = (0..=255).find_map(at_the_last_two).unwrap();
    let before = party.round().scores[0].sets;
    party.claim(NORA, first).unwrap();
    assert_eq!(party.endings(), 0);
    party.claim(ED, second).unwrap();
    let sets: Vec<_> = party.round().scores.iter().map(|score| score.sets).collect();
    assert_eq!(sets, [before + 1, 1]);
    [NORA, ED].into_iter().for_each(|id| party.command(id, Command::Leave).unwrap());
    assert_eq!(party.endings(), 1);
}

#[test]
fn a_lost_race_costs_nothing_and_a_wrong_claim_three_seconds() {
    let mut party = Party::begun(1);
    let taken = party.sets()[0];
    party.claim(NORA, taken).unwrap();
    refused(party.claim(ED, taken), "has been taken");

    let layout = party.round().layout.clone();
    let mut triples = layout[2..].iter().map(|&third| [layout[0], layout[1], third]);
    let wrong = triples.find(|&cards| gps_set::check(cards).is_err()).unwrap();
    party.claim(ED, wrong).unwrap();
    let fails = |facet: &Facet| wrong.iter().map(|card| card.value(*facet)).sum::<usize>() % 3 != 0;
    assert_eq!(party.round().last_claim.unwrap().fault, Facet::ALL.into_iter().find(fails));
    party.moment.time += set::LOCKOUT - 1;
    refused(party.claim(ED, party.sets()[0]), "wait three seconds");
    party.moment.time += 1;
    party.claim(ED, party.sets()[0]).unwrap();
}

#[test]
fn a_latecomer_joins_a_game_of_set_and_it_ends_once_though_everyone_leaves() {
    let mut party = Party::begun(2);
    party.claim(NORA, party.sets()[0]).unwrap();
    party.enter(SUE);
    assert_eq!(party.sights[3].game.live().unwrap().layout, party.round().layout);
    party.claim(SUE, party.sets()[0]).unwrap();
    refused(party.command(NORA, Command::Disconnect("sue".to_owned())), "a rated game");
    [NORA, ED, SUE].into_iter().for_each(|id| party.command(id, Command::Leave).unwrap());
    assert_eq!((party.endings(), party.round().scores.len(), party.truth.closed), (1, 3, true));
}

#[test]
fn each_fills_a_card_at_their_own_pace_and_a_robot_keeps_level_with_the_slowest() {
    let mut party = Party::<Yahtzee>::new(2, 3);
    let make =
        |party: &mut Party<Yahtzee>, id, chosen| party.act(id, yahtzee::Command::Move(chosen));
    let fill = |party: &mut Party<Yahtzee>, id| {
        make(party, id, party.truth.game.player(id).unwrap().legal_moves()[0]).unwrap();
    };
    let robot_is_due =
        |table: &yahtzee::Table| table.game.is_due(table.game.player(ROBOT).unwrap());
    party.command(NORA, Command::Robot(None)).unwrap();
    [NORA, ED].into_iter().for_each(|id| party.act(id, yahtzee::Command::Ready).unwrap());

    let reroll = Move::Keep("none".parse().unwrap());
    (0..2).for_each(|_| make(&mut party, NORA, reroll).unwrap());
    refused(make(&mut party, NORA, reroll), "only three rolls");
    make(&mut party, NORA, Move::Score(Category::Chance)).unwrap();
    refused(make(&mut party, NORA, Move::Score(Category::Chance)), "already filled");
    fill(&mut party, ROBOT);
    assert!(!robot_is_due(&party.truth));
    (0..12).for_each(|_| fill(&mut party, NORA));
    party.enter(SUE);
    assert_eq!(party.sights[3].game, party.truth.game);

    refused(party.command(NORA, Command::Disconnect("ed".to_owned())), "a card to finish");
    refused(party.command(NORA, Command::Assign("ed".to_owned(), None)), "a card to finish");
    party.command(ED, Command::Leave).unwrap();
    assert!(party.truth.game.player(ED).unwrap().abandoned && robot_is_due(&party.truth));
}

#[test]
fn the_table_s_dice_are_fair() {
    let mut counts = [0_u32; 6];
    for seed in 0..30 {
        let mut party = Party::<Yahtzee>::new(1, seed);
        party.act(NORA, yahtzee::Command::Ready).unwrap();
        while let Some(&chosen) = party.truth.game.players[0].legal_moves().first() {
            let dice = party.truth.game.players[0].game.dice().unwrap();
            dice.faces().into_iter().for_each(|face| counts[usize::from(face) - 1] += 1);
            party.act(NORA, yahtzee::Command::Move(chosen)).unwrap();
        }
    }
    // 1,950 dice: 325 of each face, give or take 16.5.
    assert!(counts.iter().all(|count| (260..390).contains(count)), "{counts:?}");
}

#[test]
fn nobody_is_drawn_into_a_ranked_game_that_they_did_not_choose() {
    let mut party = Party::<Set>::new(2, 4);
    party.command(NORA, Command::Sit(None)).unwrap();
    party.act(ED, set::Command::Ready).unwrap();
    party.command(NORA, Command::SitAnywhere).unwrap();
    party.command(NORA, Command::Disconnect("ed".to_owned())).unwrap();
    refused(party.claim(NORA, party.sets()[0]), "no game is being played");

    let mut party = Party::<Yahtzee>::new(2, 4);
    party.act(ED, yahtzee::Command::Ready).unwrap();
    party.command(ED, Command::Sit(None)).unwrap();
    party.command(NORA, Command::Assign("ed".to_owned(), Some(Yahtzee::SEATS[1]))).unwrap();
    party.act(NORA, yahtzee::Command::Start).unwrap();
    assert!(party.truth.game.is_playing(NORA) && !party.truth.game.is_playing(ED));
}
