//! Which BOARD elements are one board. A board stands once in each section or match that played it,
//! and once more with its hands.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Deal, Side};

use super::cards::{self, Dealt};
use super::outline::{Outline, Scope};
use super::traveller::{self, Traveller, Travellers, pair_number};
use super::tree::Element;
use crate::problem::{At, Problems};
use crate::{ReadError, Record, limits, score};

/// One BOARD element.
struct Part<'a> {
    scope: Scope<'a>,
    element: &'a Element,
    number: u32,
    /// How often the number was used before in the session, for other cards.
    turn: usize,
    /// Few have any, and a file may have very many parts.
    dealt: Option<Box<Dealt>>,
    /// The games in its lines' LIN_DATA, each with its line's place.
    games: Vec<(usize, Record)>,
}

impl Part<'_> {
    fn lines(&self) -> impl Iterator<Item = &Element> {
        self.element.all("TRAVELLER_LINE")
    }

    fn is_played(&self) -> bool {
        self.lines().next().is_some()
    }

    fn dealt(&self) -> Dealt {
        self.dealt.as_deref().copied().unwrap_or_default()
    }

    /// Parts with the same key are one board, unless their cards differ.
    fn key(&self) -> (Option<usize>, u32, usize) {
        (self.scope.session, self.number, self.turn)
    }
}

/// A record for each board with its traveller, and after it one for each table's play.
pub(super) fn read(
    outline: &Outline,
    heading: &Record,
    travellers: &Travellers,
    problems: &mut Problems,
) -> Result<Vec<Record>, ReadError> {
    let (mut played, hands): (Vec<_>, Vec<_>) =
        parts(outline, problems)?.into_iter().partition(Part::is_played);
    set_turns(&mut played);
    give_hands(&mut played, &hands);

    let mut boards: Vec<(Record, Vec<Record>)> = Vec::new();
    let (mut places, mut seen, mut games) = (HashMap::new(), HashSet::new(), 0);
    // A set of hands adds only the boards that have no results.
    for part in played.into_iter().chain(hands) {
        let (number, deal) = (part.number, part.dealt().deal);
        problems.board = Some(number);
        let is_new = seen.insert((number, deal));
        seen.insert((number, None));
        if !is_new && !part.is_played() {
            continue;
        }
        let place = *places.entry((part.key(), deal)).or_insert(boards.len());
        if place == boards.len() {
            boards.push((record(&part, outline, heading, problems), Vec::new()));
            games += 1;
        }
        games += part.games.len();
        problems.limit(games, limits::GAMES, "games")?;
        let (board, plays) = &mut boards[place];
        let (scope, scale) = (part.scope, traveller::scale(part.element));
        let traveller = Traveller { scope, section: outline.section(scope), scale };
        let mut games = part.games.into_iter().peekable();
        for (place, line) in part.element.all("TRAVELLER_LINE").enumerate() {
            let game = games.next_if(|(of, _)| *of == place);
            match (travellers.row(line, &traveller, board, problems), game) {
                (Some(row), game) => {
                    plays.extend(
                        game.and_then(|(_, game)| cards::play(game, &row, board, problems)),
                    );
                    travellers.add(row, &mut board.traveller);
                }
                (None, Some((_, game))) if !game.calls.is_empty() => {
                    problems.warn(line.line, "the line has no result; its LIN_DATA is left out")
                }
                (None, _) => {}
            }
        }
    }
    problems.board = None;
    Ok(boards.into_iter().flat_map(|(board, plays)| std::iter::once(board).chain(plays)).collect())
}

fn parts<'a>(outline: &Outline<'a>, problems: &mut Problems) -> Result<Vec<Part<'a>>, ReadError> {
    let (mut parts, mut count) = (Vec::new(), 0);
    for &(scope, element) in &outline.boards {
        let number = element.get("BOARD_NUMBER").and_then(score::board_number);
        let cause = "the board has no BOARD_NUMBER; it is left out";
        let Some(number) = problems.or_warn(element.line, number.ok_or(cause)) else { continue };
        problems.board = Some(number);
        let mut dealt = Dealt::read(element, problems);
        if let Some(game) = cards::game(element, number, problems) {
            dealt = dealt.or(Dealt::of(&game));
        }
        let mut games = Vec::new();
        for (place, line) in element.all("TRAVELLER_LINE").enumerate() {
            games.extend(cards::game(line, number, problems).map(|game| (place, game)));
            problems.limit(count + games.len(), limits::GAMES, "games")?;
        }
        count += games.len();
        games.shrink_to_fit();
        let dealt = games.iter().fold(dealt, |dealt, (_, game)| dealt.or(Dealt::of(game)));
        let dealt = (dealt != Dealt::default()).then(|| Box::new(dealt));
        parts.push(Part { scope, element, number, turn: 0, dealt, games });
        problems.board = None;
    }
    Ok(parts)
}

fn record(part: &Part, outline: &Outline, heading: &Record, problems: &mut Problems) -> Record {
    let Dealt { deal, dealer, vulnerability } = part.dealt();
    let (number, at) = (Some(part.number), At(part.element.line));
    let mut record = Record { number, deal, dealer, vulnerability, at, ..heading.clone() };
    if let Some(session) = outline.session(part.scope) {
        (record.session, record.date) = (session.name.clone(), session.date.or(record.date));
    }
    record.complete_terms(false, problems);
    record
}

/// Swiss events and leagues may use the same numbers in each round. Nobody plays a board twice, so
/// a number that comes to someone again has other cards: in each round, or else from there on.
fn set_turns(parts: &mut [Part]) {
    let mut by_number: HashMap<_, Vec<&mut Part>> = HashMap::new();
    for part in parts.iter_mut().filter(|part| part.scope.in_match.is_some()) {
        by_number.entry((part.scope.session, part.number)).or_default().push(part);
    }
    for mut parts in by_number.into_values() {
        let (mut seated, mut turn, mut listed) = (HashSet::new(), 0, HashMap::new());
        for part in &mut parts {
            let result = match_result(part);
            if let Some(&earlier) = result.as_ref().and_then(|result| listed.get(result)) {
                part.turn = earlier;
                continue;
            }
            let own = seats(part);
            if own.iter().any(|seat| seated.contains(seat)) {
                (seated, turn) = (HashSet::new(), turn + 1);
            }
            seated.extend(own);
            part.turn = turn;
            listed.extend(result.map(|result| (result, turn)));
        }
        let round = |part: &Part| part.scope.of_match("ROUND_NUMBER")?.parse::<u32>().ok();
        let rounds: Option<Vec<u32>> = parts.iter().map(|part| round(part)).collect();
        let Some(rounds) = rounds.filter(|_| turn > 0) else { continue };
        let mut order = rounds.clone();
        order.sort_unstable();
        order.dedup();
        if order.len() > 1 {
            for (part, round) in parts.iter_mut().zip(rounds) {
                part.turn = order.partition_point(|&earlier| earlier < round);
            }
        }
    }
}

/// The round, teams and scores, by which a match that is listed once for each team is known.
fn match_result<'a>(part: &Part<'a>) -> Option<Vec<Option<&'a str>>> {
    let (one, other) = (part.scope.of_match("TEAM")?, part.scope.of_match("OPPOSING_TEAM")?);
    let mut result =
        Vec::from_iter(part.element.all("TRAVELLER_LINE").map(|line| line.get("SCORE")));
    result.sort_unstable();
    result.extend([
        part.scope.of_match("ROUND_NUMBER"),
        Some(one.min(other)),
        Some(one.max(other)),
    ]);
    Some(result)
}

/// Who played a part of a match: its section, and its teams with the way they sat, or its pairs.
/// The two tables of a team may play a board in different rounds.
fn seats<'a>(part: &Part<'a>) -> Vec<(Option<usize>, &'a str, Option<Side>)> {
    let (scope, mut seats) = (part.scope, Vec::new());
    let teams = ["TEAM", "OPPOSING_TEAM"].map(|name| scope.of_match(name));
    for (place, line) in part.element.all("TRAVELLER_LINE").enumerate() {
        let stated = line.get("DIRECTION").and_then(crate::roster::side);
        let home = stated.map_or(place, |side| side as usize);
        for (place, side) in Side::ALL.into_iter().enumerate() {
            seats.extend(match teams {
                [Some(one), Some(other)] => {
                    Some((scope.section, [one, other][(place + home) % 2], Some(side)))
                }
                _ => pair_number(line, scope, side).map(|pair| (scope.section, pair, None)),
            });
        }
    }
    seats
}

/// Gives each played part the hands that stand nearest to it: its own, or those of its section, its
/// session or the file. Where these have a number several times, each use of it takes the next.
fn give_hands(played: &mut [Part], hands: &[Part]) {
    let mut sets: HashMap<_, Vec<Dealt>> = HashMap::new();
    let mut listed: HashSet<(_, Option<Deal>)> = HashSet::new();
    for part in hands.iter().filter(|part| part.dealt.is_some()) {
        let place = (part.scope.session, part.scope.section, part.number);
        if listed.insert((place, part.dealt().deal)) {
            sets.entry(place).or_default().push(part.dealt());
        }
    }
    // For each use of a number, how many came before it in the file.
    let (mut uses, mut counts) = (HashMap::new(), HashMap::new());
    for part in &mut *played {
        let (Scope { session, section, .. }, number) = (part.scope, part.number);
        let in_file = *uses.entry(part.key()).or_insert_with(|| {
            *counts.entry(number).and_modify(|count: &mut usize| *count += 1).or_default()
        });
        let nearest = [(session, section), (session, None), (None, None)].into_iter().find_map(
            |(session, section)| {
                let earlier = if session.is_some() { part.turn } else { in_file };
                sets.get(&(session, section, number))?.get(earlier)
            },
        );
        let own = part.dealt();
        if let Some(set) = nearest.filter(|set| own.deal.zip(set.deal).is_none_or(|(a, b)| a == b))
        {
            // What a set of hands states counts for more than a table's LIN_DATA.
            let dealt = if part.games.is_empty() { own.or(*set) } else { set.or(own) };
            part.dealt = Some(Box::new(dealt));
        }
    }
    // A match or section with no cards played those of the others, if they all had the same.
    let mut shared: HashMap<_, Option<Dealt>> = HashMap::new();
    for part in played.iter().filter(|part| part.dealt().deal.is_some()) {
        let known = shared.entry(part.key()).or_insert(Some(part.dealt()));
        *known = known.filter(|known| known.deal == part.dealt().deal);
    }
    for part in played.iter_mut().filter(|part| part.dealt().deal.is_none()) {
        if let Some(&Some(dealt)) = shared.get(&part.key()) {
            part.dealt = Some(Box::new(part.dealt().or(dealt)));
        }
    }
}
