//! The four hands, with our own at the bottom, and what lies between and around them.

use gps_bridge::{Bid, BySide, Call, Hand, Seat, Side, Strain, Suit};
use gps_table::bridge::{Heading, Move};
use gps_views::table::{BoardView, BridgeView, HandResult, Score, SeatView, Sitter, Stage, Trick};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{put, put_lines};
use crate::session::Session;
use crate::words;

pub(super) const ROWS: u16 = 13;

struct Compass<'a> {
    view: &'a BridgeView,
    bottom: Seat,
    /// The move that is on the input line.
    chosen: Option<Move>,
}

pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    view: &BridgeView,
    session: &Session,
    typed: Option<&str>,
) {
    let chosen = typed.and_then(|typed| {
        let call = words::typed_call(typed).map(|(call, _)| Move::Call(call));
        words::typed_card(typed, &view.actions.moves).map(Move::Card).or(call)
    });
    let compass = Compass { view, bottom: view.viewpoint(), chosen };

    // Three columns and three bands. The side hands start a row above the middle band.
    let (third, gap) = (area.width / 3, (area.height - ROWS) / 2);
    let cell = |column: u16, y: u16, height| {
        Rect::new(area.x + 1 + column * third, area.y + y, third - 1, height)
    };
    let (middle, low) = (5 + gap, 8 + 2 * gap);
    let hands = [cell(1, low, 5), cell(0, middle - 1, 5), cell(1, 0, 5), cell(2, middle - 1, 5)];
    for (turns, area) in hands.into_iter().enumerate() {
        put_lines(buffer, area, compass.hand(compass.bottom.after(turns), area.width));
    }
    put_lines(buffer, cell(2, low + 1, 4), compass.score(session));
    let Some(board) = &view.board else { return };
    put_lines(buffer, cell(0, 0, 4), compass.heading(&board.heading));
    put_lines(buffer, cell(2, 0, 3), compass.contract(board));

    let centre = cell(1, middle, 3);
    match &board.stage {
        Stage::Ended(result) => {
            put_lines(buffer, centre, [Line::default(), compass.result(*result)])
        }
        Stage::Play { trick, previous_trick, .. } => {
            compass.trick(buffer, centre, trick);
            if let Some(previous) = previous_trick {
                put(buffer, cell(0, low + 1, 1), 0, 0, "Last trick".dim());
                compass.trick(buffer, Rect { width: 12, ..cell(0, low + 2, 3) }, previous);
            }
        }
        Stage::Auction { bidding_box: Some(offered) } => {
            let area = cell(1, 1 + gap, 7);
            put_lines(buffer, Rect { width: area.width + 6, ..area }, compass.bidding_box(offered));
        }
        Stage::Auction { bidding_box: None } => {}
    }
}

/// Our score at this table, by the method that it now plays.
fn ranked_score(session: &Session, scoring: gps_proto::v1::Scoring) -> Vec<Line<'static>> {
    let Some((boards, mean)) = session.mean(scoring) else { return Vec::new() };
    let total = format!("Total {}", scoring.figure(mean * boards as f64));
    vec![
        Line::default(),
        format!("{} here", gps_text::count(boards, "board")).dim().into(),
        format!("Mean {}", scoring.figure(mean)).into(),
        if scoring == gps_proto::v1::Scoring::Mp { Line::default() } else { total.into() },
    ]
}

impl Compass<'_> {
    fn heading(&self, heading: &Heading) -> Vec<Line<'static>> {
        let mut lines = vec![
            format!("Board {}", heading.number).bold().into(),
            format!("Dealer {}", heading.dealer.name()).into(),
            format!("Vul {}", heading.vulnerability).into(),
        ];
        let [ours, theirs] = self.sides().map(|(side, _)| self.view.games[side]);
        lines.extend((ours > 0 || theirs > 0).then(|| format!("Games {ours} to {theirs}").into()));
        lines
    }

    fn style(&self, choice: Move) -> Style {
        match self.view.actions.moves.contains(&choice) {
            true if self.chosen == Some(choice) => Style::new().bold().reversed(),
            true => Style::new().bold(),
            false => Style::new().dim(),
        }
    }

    fn hand(&self, seat: Seat, width: u16) -> Vec<Line<'static>> {
        let SeatView { sitter, is_on_turn, is_vulnerable, cards, is_playable, held_for, .. } =
            &self.view.seats[seat];
        let name = match sitter {
            Sitter::Player { name, is_away, is_bot, .. } => {
                let mark = match (is_away, is_bot) {
                    (true, _) => " (away)",
                    (false, true) => " (bot)",
                    (false, false) => "",
                };
                let name =
                    held_for.as_ref().map_or(name.clone(), |absent| format!("robot for {absent}"));
                let name = format!("{name:.*}{mark}", usize::from(width) - 2 - mark.len());
                if *is_on_turn { name.bold().reversed() } else { name.bold() }
            }
            Sitter::ReservedFor(name) => format!("(for {name})").dim(),
            Sitter::Empty => "(empty)".dim(),
        };
        let letter =
            if *is_vulnerable { seat.to_string().red().bold() } else { seat.to_string().into() };
        let mut lines = vec![Line::from(vec![letter, " ".into(), name])];
        if let Some(cards) = cards {
            lines.extend(
                Suit::ALL.map(|suit| self.holding(cards.holding(suit), suit, *is_playable)),
            );
        }
        lines
    }

    fn holding(&self, cards: Hand, suit: Suit, is_playable: bool) -> Line<'static> {
        let mut spans = vec![Span::from(format!("{} ", suit.symbol()))];
        for card in cards.cards() {
            let style = if is_playable { self.style(Move::Card(card)) } else { Style::new() };
            spans.extend([
                Span::styled(card.rank.to_string(), style),
                (if cards.len() <= 8 { " " } else { "" }).into(),
            ]);
        }
        spans.extend(cards.is_empty().then(|| "-".dim()));
        spans.into()
    }

    /// Bids that can no longer be made are left out, so that it shows without colour too.
    fn bidding_box(&self, offered: &[Call]) -> Vec<Line<'static>> {
        let strains = Suit::ALL.into_iter().rev().map(Strain::Suit).chain([Strain::NoTrump]);
        let row = |(level, other): (u8, Option<Call>)| {
            let bids = strains.clone().filter_map(|strain| Bid::new(level, strain)).map(Call::Bid);
            let spans = bids.chain(other).flat_map(|call| {
                let text = words::bid(call);
                let text = match call {
                    _ if offered.contains(&call) => text,
                    Call::Bid(_) => format!("{:1$}", " ·", text.chars().count()),
                    _ => String::new(),
                };
                [Span::styled(text, self.style(Move::Call(call))), " ".into()]
            });
            let mut spans: Vec<Span> = spans.collect();
            spans.pop();
            Line::from(spans)
        };
        let others =
            [Call::Pass, Call::Double, Call::Redouble].map(Some).into_iter().chain([None; 4]);
        (1..=7).zip(others).map(row).collect()
    }

    /// The cards of a trick, each on its player's side. The lead is underlined.
    fn trick(&self, buffer: &mut Buffer, area: Rect, trick: &Trick) {
        for (order, &(seat, card)) in trick.iter().enumerate() {
            let turns = (0..4).position(|turns| self.bottom.after(turns) == seat).unwrap_or(0);
            let (column, row) = [(4, 2), (0, 1), (4, 0), (8, 1)][turns];
            let text = words::card(card).bold();
            put(
                buffer,
                area,
                column + u16::from(area.width > 12),
                row,
                if order == 0 { text.underlined() } else { text },
            );
        }
    }

    /// Our side and then theirs, with what each is called.
    fn sides(&self) -> [(Side, &'static str); 2] {
        let names = if self.view.seat.is_some() { ["We", "They"] } else { ["NS", "EW"] };
        [(self.bottom.side(), names[0]), (self.bottom.after(1).side(), names[1])]
    }

    fn contract(&self, board: &BoardView) -> Vec<Line<'static>> {
        let Some((contract, declarer)) = board.contract else { return Vec::new() };
        let mut lines =
            vec![Line::from(format!("{} by {}", words::bid(contract), declarer.name()).bold())];
        if let Stage::Play { tricks_won, .. } = board.stage {
            let tricks = self.sides().map(|(side, name)| format!("{name} {}", tricks_won[side]));
            lines.push(tricks.join(", ").into());
        }
        lines
    }

    fn result(&self, result: HandResult) -> Line<'static> {
        match result {
            HandResult::PassedOut => "Passed out".bold().into(),
            HandResult::NotFinished => "Not finished".bold().into(),
            HandResult::Played { outcome, score } => {
                let (text, (_, name)) = (words::outcome(outcome), self.sides()[0]);
                let made = text.rsplit(", ").next().unwrap_or("");
                format!("{made}: {name} {score:+}").yellow().bold().into()
            }
        }
    }

    fn score(&self, session: &Session) -> Vec<Line<'static>> {
        let [(ours, we), (theirs, they)] = self.sides();
        let row = |label: &str, cells: [String; 2]| {
            let cells = BySide(cells);
            Line::from(format!("{label:<5}{:>6}{:>6}", cells[ours], cells[theirs]))
        };
        let rows = match self.view.score {
            Score::Ranked(method) => return ranked_score(session, method.into()),
            Score::Suspended => return Vec::new(),
            Score::Rubber { above, below, total } => vec![
                row("Above", above.0.map(|points| points.to_string())),
                row("Below", below.0.map(|points| points.to_string())),
                row("Total", total.0.map(|points| points.to_string())),
            ],
            // Adding zero turns -0.0 into 0.0.
            Score::Imps(total) => {
                vec![row("IMPs", total.0.map(|imps| format!("{:+.1}", imps + 0.0)))]
            }
            Score::MeanPercent(mean) => vec![row("Mean", mean.0.map(|mean| format!("{mean:.0}%")))],
            Score::Points(total) => vec![row("Total", total.0.map(|points| points.to_string()))],
        };
        [format!("{we:>11}{they:>6}").dim().into()].into_iter().chain(rows).collect()
    }
}
