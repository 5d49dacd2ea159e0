//! The four hands, with our own at the bottom, and what lies between and around them.

use gps_bridge::{Bid, Call, Hand, Outcome, Seat, Side, Strain, Suit};
use gps_table::bridge::{Board, Ending, Move, Scoring, Table};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{put, put_lines};
use crate::app::App;
use crate::prompt::Prompt;
use crate::sitting::Sitting;
use crate::words;

pub(super) const ROWS: u16 = 13;

struct Scene<'a> {
    table: &'a Table,
    /// Unless it was thrown in.
    board: Option<&'a Board>,
    bottom: Seat,
    legal: Vec<Move>,
    /// The move that is on the input line.
    chosen: Option<Move>,
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, app: &App, sitting: &Sitting, table: &Table) {
    let (legal, typed) = (sitting.legal_moves(), app.line.text());
    let call = words::typed_call(typed).map(|(call, _)| Move::Call(call));
    let chosen =
        words::typed_card(typed, &legal).map(Move::Card).or(call).filter(|_| !app.is_talking);
    let board = table.game.board.as_ref().filter(|board| board.ending != Some(Ending::Skipped));
    let scene =
        Scene { table, board, bottom: sitting.seat().unwrap_or(Seat::South), legal, chosen };

    // Three columns and three bands. The side hands start a row above the middle band.
    let (third, gap) = (area.width / 3, (area.height - ROWS) / 2);
    let cell = |column: u16, y: u16, height| {
        Rect::new(area.x + 1 + column * third, area.y + y, third - 1, height)
    };
    let (middle, low) = (5 + gap, 8 + 2 * gap);
    let places = [cell(1, low, 5), cell(0, middle - 1, 5), cell(1, 0, 5), cell(2, middle - 1, 5)];
    for (turns, place) in places.into_iter().enumerate() {
        put_lines(buffer, place, scene.hand(scene.bottom.after(turns), place.width));
    }
    put_lines(
        buffer,
        cell(2, low + 1, 4),
        table
            .game
            .rules
            .duplicate
            .map_or_else(|| scene.score(), |method| ranked_score(sitting, method.into())),
    );
    let Some(board) = board else { return };
    put_lines(buffer, cell(0, 0, 4), scene.heading(board));
    put_lines(buffer, cell(2, 0, 3), scene.contract(board));

    let (centre, played) = (cell(1, middle, 3), board.cards().len());
    match board.ending {
        Some(ending) => put_lines(buffer, centre, scene.result(board, ending)),
        None if board.play.is_some() => {
            let is_held = app.prompt() == Prompt::NextTrick;
            let shown = if is_held { sitting.tricks_seen } else { played.saturating_sub(1) / 4 };
            scene.trick(buffer, centre, board, shown);
            if let Some(last) = shown.checked_sub(1) {
                put(buffer, cell(0, low + 1, 1), 0, 0, "Last trick".dim());
                scene.trick(buffer, Rect { width: 12, ..cell(0, low + 2, 3) }, board, last);
            }
        }
        None if sitting.seat().is_some() && board.hands[scene.bottom.after(2)].is_none()
            || !scene.legal.is_empty() =>
        {
            let place = cell(1, 1 + gap, 7);
            put_lines(buffer, Rect { width: place.width + 6, ..place }, scene.bidding_box(board));
        }
        None => {}
    }
}

/// Our mean at this table, by the method that it now plays.
fn ranked_score(sitting: &Sitting, scoring: gps_proto::v1::Scoring) -> Vec<Line<'static>> {
    let points: Vec<f64> = sitting
        .points
        .iter()
        .filter(|(method, _)| *method == scoring)
        .map(|(_, points)| *points)
        .collect();
    if points.is_empty() {
        return Vec::new();
    }
    let mean = scoring.figure(points.iter().sum::<f64>() / points.len() as f64);
    vec![
        Line::default(),
        format!("{} here", gps_text::count(points.len(), "board")).dim().into(),
        format!("Mean {mean}").into(),
    ]
}

impl Scene<'_> {
    fn heading(&self, Board { heading, .. }: &Board) -> Vec<Line<'static>> {
        let mut lines = vec![
            format!("Board {}", heading.number).bold().into(),
            format!("Dealer {}", heading.dealer.name()).into(),
            format!("Vul {}", heading.vulnerability).into(),
        ];
        let [ours, theirs] = self.sides().map(|(side, _)| self.table.game.sheet.games[side]);
        lines.extend((ours > 0 || theirs > 0).then(|| format!("Games {ours} to {theirs}").into()));
        lines
    }

    fn style(&self, choice: Move) -> Style {
        match self.legal.contains(&choice) {
            true if self.chosen == Some(choice) => Style::new().bold().reversed(),
            true => Style::new().bold(),
            false => Style::new().dim(),
        }
    }

    fn hand(&self, seat: Seat, width: u16) -> Vec<Line<'static>> {
        let room = &self.table.room;
        let kept = room.terms.reserved.iter().find(|kept| kept.seat == seat);
        let name = match (room.sitter(seat), kept) {
            (Some(sitter), _) => {
                let mark = if sitter.away {
                    " (away)"
                } else if sitter.bot && !sitter.is_robot() {
                    " (bot)"
                } else {
                    ""
                };
                let name = format!("{:.*}{mark}", usize::from(width) - 2 - mark.len(), sitter.name);
                let is_on_turn = self.table.game.live().is_some_and(|board| board.turn() == seat);
                if is_on_turn { name.bold().reversed() } else { name.bold() }
            }
            (None, Some(kept)) => format!("(for {})", kept.name).dim(),
            (None, None) => "(empty)".dim(),
        };
        let is_vulnerable =
            self.board.is_some_and(|board| board.heading.vulnerability.includes(seat.side()));
        let letter =
            if is_vulnerable { seat.to_string().red().bold() } else { seat.to_string().into() };
        let mut lines = vec![Line::from(vec![letter, " ".into(), name])];
        let cards = self.board.and_then(|board| {
            if board.ending.is_some() { board.hands[seat] } else { board.remaining(seat) }
        });
        lines.extend(
            cards.into_iter().flat_map(|cards| {
                Suit::ALL.map(|suit| self.holding(seat, cards.holding(suit), suit))
            }),
        );
        lines
    }

    fn holding(&self, seat: Seat, cards: Hand, suit: Suit) -> Line<'static> {
        let is_to_play =
            self.board.is_some_and(|board| board.play.is_some() && board.turn() == seat)
                && !self.legal.is_empty();
        let mut spans = vec![Span::from(format!("{} ", suit.symbol()))];
        for card in cards.cards() {
            let style = if is_to_play { self.style(Move::Card(card)) } else { Style::new() };
            spans.extend([
                Span::styled(card.rank.to_string(), style),
                (if cards.len() <= 8 { " " } else { "" }).into(),
            ]);
        }
        spans.extend(cards.is_empty().then(|| "-".dim()));
        spans.into()
    }

    /// Bids that can no longer be made are left out, so that it shows without colour too.
    fn bidding_box(&self, board: &Board) -> Vec<Line<'static>> {
        let open = board.auction.legal_calls();
        let strains = Suit::ALL.into_iter().rev().map(Strain::Suit).chain([Strain::NoTrump]);
        let row = |(level, other): (u8, Option<Call>)| {
            let bids = strains.clone().filter_map(|strain| Bid::new(level, strain)).map(Call::Bid);
            let spans = bids.chain(other).flat_map(|call| {
                let text = words::bid(call);
                let is_offered = open.contains(&call)
                    && (matches!(call, Call::Bid(_)) || !self.legal.is_empty());
                let text = match call {
                    _ if is_offered => text,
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
    fn trick(&self, buffer: &mut Buffer, area: Rect, board: &Board, number: usize) {
        let Some(play) = &board.play else { return };
        let cards = play.players().iter().zip(play.cards()).skip(4 * number).take(4);
        for (order, (&seat, &card)) in cards.enumerate() {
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
        let is_seated = self.table.me().is_some_and(|me| me.seat.is_some());
        let names = if is_seated { ["We", "They"] } else { ["NS", "EW"] };
        [(self.bottom.side(), names[0]), (self.bottom.after(1).side(), names[1])]
    }

    fn contract(&self, board: &Board) -> Vec<Line<'static>> {
        let Some(((contract, declarer), play)) = board.contract().zip(board.play.as_ref()) else {
            return Vec::new();
        };
        let mut lines =
            vec![Line::from(format!("{} by {}", words::bid(contract), declarer.name()).bold())];
        if board.ending.is_none() {
            let tricks =
                self.sides().map(|(side, name)| format!("{name} {}", play.tricks_won(side)));
            lines.push(tricks.join(", ").into());
        }
        lines
    }

    fn result(&self, board: &Board, ending: Ending) -> Vec<Line<'static>> {
        let Ending::Scored(outcome @ Outcome::Played { .. }) = ending else {
            let text =
                if matches!(ending, Ending::Scored(_)) { "Passed out" } else { "Not finished" };
            return vec![Line::default(), text.bold().into()];
        };
        let text = words::outcome(outcome);
        let (side, name) = self.sides()[0];
        let (game, score) =
            (&self.table.game, side.signed(outcome.score_ns(board.heading.vulnerability)));
        let is_rubber = game.rules.scoring.is_rubber() && board.heading.ranked.is_none();
        let score = if is_rubber {
            (game.sheet.last[side] - game.sheet.last[self.sides()[1].0]) as i64
        } else {
            score.into()
        };
        vec![
            Line::default(),
            format!("{}: {name} {score:+}", text.rsplit(", ").next().unwrap_or(""))
                .yellow()
                .bold()
                .into(),
        ]
    }

    fn score(&self) -> Vec<Line<'static>> {
        let (sheet, rules, sides) = (self.table.game.sheet, self.table.game.rules, self.sides());
        let row = |label: &str, value: &dyn Fn(Side) -> String| {
            Line::from(format!("{label:<5}{:>6}{:>6}", value(sides[0].0), value(sides[1].0)))
        };
        let mut lines = vec![Line::from(format!("{:>11}{:>6}", sides[0].1, sides[1].1).dim())];
        match rules.scoring {
            _ if self.board.is_some_and(|board| board.heading.ranked.is_some()) => {
                return Vec::new();
            }
            scoring if scoring.is_rubber() => {
                lines.push(row("Above", &|side| sheet.above[side].to_string()));
                lines.push(row("Below", &|side| sheet.below[side].to_string()));
                lines.push(row("Total", &|side| sheet.total[side].to_string()));
            }
            Scoring::Imp => {
                lines.push(row("IMPs", &|side| format!("{:+.1}", sheet.total[side] + 0.0)))
            }
            Scoring::Mp => lines.push(row("Mean", &|side| {
                format!("{:.0}%", sheet.total[side] / f64::from(sheet.scored.max(1)))
            })),
            _ => lines.push(row("Total", &|side| sheet.total[side].to_string())),
        }
        lines
    }
}
