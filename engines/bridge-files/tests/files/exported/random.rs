//! Events of every kind, made up from a seed.

use gps_bridge::{
    Auction, Award, BySeat, BySide, Call, Deal, Figure, Method, Outcome, Play, Points, Ruling,
    Score, Seat, Side, SideScore, Tricks, Vulnerability,
};
use gps_bridge_files::{
    Board, Club, Event, Kind, Line, Match, MatchTable, Pair, Person, Published, Session, Team,
    TeamScoring,
};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

pub(super) const METHODS: [Method; 4] =
    [Method::Matchpoints, Method::CrossImps, Method::Butler, Method::UntrimmedButler];

/// Each has a sign that means something to one of the formats.
const WORDS: [&str; 18] = [
    "=cmd",
    "A & B",
    "Lee; Jr",
    "\"Duke\"",
    "<b>",
    "#1",
    "Åsa Żółć",
    "李",
    "O'Neil",
    "'=x",
    "-3",
    "a|b",
    "50%25",
    "back\\",
    "{brace",
    "Roe, Jo",
    "?> ]]>",
    "@home + away",
];
const SURNAMES: [&str; 8] = ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gorse", "Hazel"];
const SCORES: [i32; 9] = [-1100, -420, -100, -50, 0, 110, 140, 420, 1430];
const AWARDS: [Award; 3] = [Award::AverageMinus, Award::Average, Award::AveragePlus];

pub(super) fn event() -> impl Strategy<Value = Event> {
    Just(()).prop_perturb(|(), dice| Maker { dice, event: Event::default() }.make())
}

struct Maker {
    dice: TestRng,
    event: Event,
}

impl Maker {
    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        (1..count).for_each(|place| order.swap(place, self.below(place + 1)));
        order
    }

    fn make(mut self) -> Event {
        self.event.title = format!("{} cup", self.pick(&WORDS));
        self.event.date = time::Date::from_julian_day(2_460_000 + self.below(2000) as i32).ok();
        self.event.method = Some(self.pick(&METHODS));
        if self.one_in(2) {
            let mut club = Club::default();
            (club.name, club.number) = (self.pick(&WORDS).to_owned(), "77".to_owned());
            self.event.club = Some(club);
        }
        let has_boards = !self.one_in(5);
        if has_boards && self.one_in(3) {
            for name in ["Morning", "#2", "Final"].into_iter().take(2 + self.below(2)) {
                let mut session = Session::default();
                (session.name, session.date) = (name.to_owned(), self.event.date);
                self.event.sessions.push(session);
            }
        } else if self.one_in(2) {
            self.event.session = self.pick(&WORDS).to_owned();
        }
        match self.below(4) {
            0 => self.individual(has_boards),
            1 => self.teams(has_boards),
            kind => self.pairs(kind == 2, has_boards),
        }
        self.event
    }

    /// A member, a guest, a visitor, or someone with the name of an earlier player.
    fn person(&mut self) -> usize {
        let place = self.event.people.len();
        let surname = format!("{}{}", SURNAMES[place % 8], SURNAMES[place / 8 % 8].to_lowercase());
        let mut person = Person::named(format!("{} {surname}", self.pick(&WORDS)));
        match self.below(10) {
            0 => person.name = "Visitor".to_owned(),
            1 if place > 0 => {
                person.name = self.event.people[place / 2].name.clone();
                // A team's players change partners, so only a number can tell two of one name apart.
                let is_in_team = self.event.kind == Kind::Teams && !person.is_visitor();
                person.member_number = is_in_team.then(|| (8000 + place).to_string());
            }
            2..=4 => person.member_number = Some((9000 + place).to_string()),
            5 => {
                person.member_number = Some((70 + place).to_string());
                person.issuer = Some(self.pick(&["77", "Other club"]).to_owned());
            }
            _ => {}
        }
        let same = self.event.people.iter().filter(|other| other.identity() == person.identity());
        person.namesakes = same.count() as u32;
        self.event.people.push(person);
        place
    }

    /// With a figure only where there are no boards to count.
    fn published(&mut self, has_boards: bool) -> Published {
        let mut published = Published::default();
        published.master_points = self
            .pick(&[None, Some("24 black"), Some("0.35"), Some("6 red, 0.5 green")])
            .map(String::from);
        if !has_boards {
            let hundredths = self.pick(&[0.0, 0.01, 0.0001, 0.3333]) + self.below(4) as f64;
            let is_percent =
                self.event.method == Some(Method::Matchpoints) || self.event.kind == Kind::Teams;
            published.figure =
                Some(Points::from_f64(hundredths + if is_percent { 48.0 } else { -2.0 }));
            published.boards = self.pick(&[None, Some(24), Some(27)]);
        }
        published
    }

    fn pair(&mut self, id: String, size: usize, has_boards: bool) -> &mut Pair {
        let mut pair = Pair::default();
        pair.members = (0..size).map(|_| self.person()).collect();
        let names = pair.members.iter().map(|&member| self.event.people[member].name.as_str());
        let names = Vec::from_iter(names).join(" & ");
        pair.id = match self.below(12) {
            0 => String::new(),
            1 => "1".to_owned(),
            2 => names,
            3 => format!("2:{id}"),
            _ => id,
        };
        pair.published = self.published(has_boards);
        self.event.pairs.push(pair);
        self.event.pairs.last_mut().unwrap()
    }

    /// Empty boards for each session, whose numbers start again and may even repeat.
    fn boards(&mut self) {
        let has_deals = self.one_in(2);
        for session in 0..self.event.sessions.len().max(1) {
            for number in 1..=2 + self.below(3) as u32 {
                let number = if self.one_in(10) { 1 } else { number };
                let cycle = if self.one_in(8) { number + 1 } else { number };
                let mut board =
                    Board::new(number, Seat::dealer_of(cycle), Vulnerability::of_board(cycle));
                let order = self.shuffled(52);
                let deal =
                    Deal::shuffled(|pack| (0..52).for_each(|place| pack.swap(place, order[place])));
                (board.session, board.deal) =
                    (session, Some(deal).filter(|_| has_deals && !self.one_in(8)));
                self.event.boards.push(board);
            }
        }
    }

    fn pairs(&mut self, two_winners: bool, has_boards: bool) {
        let tables = 1 + self.below(4);
        for place in 0..2 * tables {
            let number = if two_winners { place % tables } else { place };
            let size = if place > 1 && has_boards && self.one_in(10) { self.below(2) } else { 2 };
            self.pair((number + 1).to_string(), size, has_boards).direction =
                two_winners.then_some(Side::ALL[place / tables]);
        }
        if !has_boards {
            return;
        }
        self.boards();
        let has_arrow_switch = self.one_in(4);
        for board in 0..self.event.boards.len() {
            let order = self.shuffled(2 * tables);
            for table in 0..tables - usize::from(tables > 1 && self.one_in(4)) {
                let mut pairs = match two_winners {
                    true => [table, tables + (table + board) % tables],
                    false => [order[table], order[tables + table]],
                };
                pairs.rotate_left(usize::from(has_arrow_switch && board == 1));
                self.seat(board, pairs);
            }
            if self.one_in(6) {
                let mut others = Line::new(None, Score::Real(self.pick(&SCORES)));
                others.tables = 1 + self.below(3) as u32;
                self.event.boards[board].lines.push(others);
            }
        }
    }

    fn individual(&mut self, has_boards: bool) {
        self.event.kind = Kind::Individual;
        let players = 4 * (1 + self.below(3));
        (1..=players).for_each(|number| _ = self.pair(number.to_string(), 1, has_boards));
        if !has_boards {
            return;
        }
        self.boards();
        for board in 0..self.event.boards.len() {
            for &four in self.shuffled(players).as_chunks::<4>().0 {
                let mut line = self.line(board);
                line.players = BySeat(four.map(Some));
                self.event.boards[board].lines.push(line);
            }
        }
    }

    fn teams(&mut self, has_boards: bool) {
        use TeamScoring::{Imps, Knockout, PointABoard, VictoryPoints};
        self.event.kind = Kind::Teams;
        self.event.team_scoring =
            self.pick(&[VictoryPoints, VictoryPoints, Imps, PointABoard, Knockout]);
        let teams = 2 * (1 + self.below(2));
        for place in 0..teams {
            let mut team = Team::default();
            team.name = if self.one_in(4) {
                String::new()
            } else {
                format!("{} {place}", self.pick(&WORDS))
            };
            team.id = if team.name.is_empty() || self.one_in(2) {
                (place + 1).to_string()
            } else {
                team.name.clone()
            };
            for pair in (1..=2).filter(|_| has_boards) {
                let pair = self.pair(format!("{place}-{pair}"), 2, true);
                (pair.team, pair.published) = (Some(place), Published::default());
                team.members.extend(&pair.members);
            }
            let others = if has_boards { self.below(2) } else { 4 };
            team.members.extend((0..others).map(|_| self.person()));
            team.published = self.published(has_boards);
            self.event.teams.push(team);
        }
        if !has_boards {
            return;
        }
        self.boards();
        let boards = self.event.boards.len();
        let length = 2 + self.below(3);
        for (round, first) in (1..).zip((0..boards).step_by(length)) {
            for &[home, away] in self.shuffled(teams).as_chunks::<2>().0 {
                let mut meeting = Match::default();
                (meeting.round, meeting.teams) = (Some(round), [home, away]);
                meeting.carry_over[0] = Points::from_f64(self.pick(&[0.0, 0.0, 0.0, 4.5]));
                let place = self.event.matches.len() as u32;
                if self.one_in(8) {
                    meeting.imps = Some([31, self.below(60) as i32].map(Points::whole));
                    meeting.boards = Some(8);
                } else {
                    for board in first..boards.min(first + length) {
                        let rooms = [[2 * home, 2 * away + 1], [2 * away, 2 * home + 1]];
                        for (side, pairs) in
                            Side::ALL.into_iter().zip(rooms).take(2 - usize::from(self.one_in(12)))
                        {
                            self.seat(board, pairs).table = Some(MatchTable::new(place, side));
                        }
                    }
                }
                self.event.matches.push(meeting);
            }
        }
    }

    fn seat(&mut self, board: usize, pairs: [usize; 2]) -> &mut Line {
        let mut line = self.line(board);
        line.pairs = BySide(pairs.map(Some));
        for (side, pair) in Side::ALL.into_iter().zip(pairs) {
            for (seat, &member) in side.seats().into_iter().zip(&self.event.pairs[pair].members) {
                line.players[seat] = Some(member);
            }
        }
        let lines = &mut self.event.boards[board].lines;
        lines.push(line);
        lines.last_mut().unwrap()
    }

    fn line(&mut self, board: usize) -> Line {
        match self.below(10) {
            0 => Line::new(None, Score::Artificial(BySide([(); 2].map(|()| self.pick(&AWARDS))))),
            1 | 2 => {
                let mut ruling = Ruling::new(BySide([(); 2].map(|()| self.side_score())));
                ruling.fines = BySide([(); 2].map(|()| self.one_in(4).then(|| self.figure(10))));
                let mut line = Line::new(None, ruling.nearest_score());
                line.ruling = (ruling != line.score.into()).then(|| Box::new(ruling));
                line
            }
            3..=5 => Line::new(None, Score::Real(self.pick(&SCORES))),
            _ => self.played(board),
        }
    }

    fn figure(&mut self, most_percent: usize) -> Figure {
        match self.one_in(2) {
            true => {
                Figure::Percent(Points::from_f64(self.below(2 * most_percent + 1) as f64 / 2.0))
            }
            false => Figure::Imps(Points::whole(self.below(5) as i32)),
        }
    }

    fn side_score(&mut self) -> SideScore {
        let (one, other) = (self.pick(&SCORES), self.pick(&SCORES));
        match self.below(6) {
            0 => SideScore::Weighted(vec![(60, one), (40, other)]),
            1 => SideScore::Award(self.pick(&AWARDS)),
            2 => SideScore::Figure(self.figure(100)),
            3 => SideScore::ScoredAs(one, self.figure(100)),
            _ => SideScore::Table(one),
        }
    }

    /// A contract and its tricks, and sometimes its auction and first cards.
    fn played(&mut self, board: usize) -> Line {
        let Board { dealer, vulnerability, deal, .. } = self.event.boards[board];
        let mut auction = Auction::new(dealer);
        while !auction.is_over() {
            let legal = auction.legal_calls();
            let call =
                if self.one_in(3) { self.pick(&legal[..legal.len().min(8)]) } else { Call::Pass };
            auction.call(call).unwrap();
        }
        let outcome = auction.contract().map_or(Outcome::PassedOut, |(contract, declarer)| {
            let tricks = Tricks::new(5 + self.below(6) as u8).unwrap();
            Outcome::Played { contract, declarer, tricks }
        });
        let mut line = Line::new(Some(outcome), Score::Real(outcome.score_ns(vulnerability)));
        let Some(deal) = deal.filter(|_| self.one_in(2)) else { return line };
        line.calls = auction.calls().to_vec();
        if let Some((contract, declarer)) = auction.contract() {
            let mut play = Play::new(&deal, contract.bid.strain(), declarer);
            for _ in 0..self.below(12) {
                play.play(self.pick(&Vec::from_iter(play.legal_cards().cards()))).unwrap();
            }
            (line.cards, line.lead) = (play.cards().to_vec(), play.cards().first().copied());
        }
        line
    }
}
