//! A Yahtzee table: our dice, and under them everyone's card, in two halves.

use gps_views::table::{Roll, YahtzeePlayer, YahtzeeView};
use gps_yahtzee::{Card, Category, Dice, Move};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::lineup;
use super::text::{below, put, put_lines};
use crate::yahtzee::code;

/// The widths of the two halves' labels.
const LABELS: [usize; 2] = [9, 18];
const RULES: [&str; 9] = [
    "Each turn rolls five dice, up to three times, and fills",
    "one of thirteen boxes. Everyone plays at their own pace.",
    "",
    "  225   keeps those dice, and rolls the others",
    "  r     rolls all five",
    "  fh    fills a box; the card shows each one's code",
    "",
    "The scoreboard ranks by the points that your choices",
    "give away, so luck has no part in it.",
];

enum Row {
    Box(Category),
    Sum(&'static str, fn(&Card) -> u16),
}

/// `typed` is the move on the input line.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, view: &YahtzeeView, typed: Option<Move>) {
    let from =
        |column: u16| Rect { x: area.x + column, width: area.width.saturating_sub(column), ..area };
    if view.players.is_empty() {
        put_lines(buffer, below(from(1), 1), RULES.map(Line::from));
        return put_lines(buffer, below(from(61), 1), lineup::lines(&view.lineup));
    }
    if let Some(Roll { name, dice, turn, number }) = &view.roll {
        put_lines(buffer, from(1), thrown(*dice, typed));
        put(buffer, area, 33, 1, format!("{name}: turn {turn} of 13, roll {number} of 3"));
    }
    if let Some(result) = crate::words::winners(&view.winners) {
        put(buffer, area, 1, 1, result.yellow().bold());
    }

    let width =
        ((usize::from(area.width) - 3 - LABELS[0] - LABELS[1]) / 2 - 1) / view.players.len();
    let sheet = Sheet { view, width: width.min(10), typed };
    let (upper, lower) = Category::ALL.split_at(6);
    let sums = [
        [Row::Sum("Sum", Card::upper), Row::Sum("Bonus", Card::upper_bonus)],
        [Row::Sum("More Yahtzees", Card::yahtzee_bonus), Row::Sum("Total", Card::total)],
    ];
    let mut column = 1;
    for ((boxes, sums), label) in [upper, lower].into_iter().zip(sums).zip(LABELS) {
        let rows = boxes.iter().copied().map(Row::Box).chain(sums);
        let lines = [sheet.names(label)].into_iter().chain(rows.map(|row| sheet.row(&row, label)));
        put_lines(buffer, below(from(column), 3), lines);
        column +=
            (label + sheet.width * view.players.len()) as u16 + if sheet.width > 4 { 4 } else { 2 };
    }
}

/// The dice that the input line would keep stand out.
fn thrown(dice: Dice, typed: Option<Move>) -> [Line<'static>; 3] {
    let kept = if let Some(Move::Keep(keep)) = typed { dice.places(keep).unwrap_or(0) } else { 0 };
    let row = |text: &dyn Fn(u8) -> String| {
        let each = dice.faces().into_iter().enumerate().flat_map(|(index, face)| {
            let is_kept = kept & 1 << index != 0;
            let style = if is_kept { Style::new().yellow().reversed() } else { Style::new() };
            [Span::styled(text(face), style.bold()), " ".into()]
        });
        each.collect()
    };
    [row(&|_| "╭───╮".to_owned()), row(&|face| format!("│ {face} │")), row(&|_| "╰───╯".to_owned())]
}

struct Sheet<'a> {
    view: &'a YahtzeeView,
    /// Of a player's column. The first is one wider.
    width: usize,
    typed: Option<Move>,
}

impl Sheet<'_> {
    fn line(
        &self,
        label: Span<'static>,
        cell: impl Fn(&YahtzeePlayer) -> Span<'static>,
    ) -> Line<'static> {
        let cells = self.view.players.iter().enumerate().flat_map(|(index, player)| {
            let (cell, width) = (cell(player), self.width + usize::from(index == 0));
            [" ".repeat(width.saturating_sub(cell.width())).into(), cell]
        });
        [label].into_iter().chain(cells).collect()
    }

    fn names(&self, label: usize) -> Line<'static> {
        let room = self.width - 1;
        self.line(" ".repeat(label).into(), |player| {
            let name = if player.id.is_robot() && player.name.len() > room {
                format!("r{}", player.id)
            } else {
                format!("{:.room$}", player.name)
            };
            if player.has_abandoned { name.dim().crossed_out() } else { name.bold() }
        })
    }

    fn row(&self, row: &Row, label: usize) -> Line<'static> {
        match *row {
            Row::Sum(name, sum) => self
                .line(format!("   {name:<0$}", label - 3).into(), |player| {
                    sum(&player.card).to_string().bold()
                }),
            Row::Box(category) => {
                let name = format!("{:<3}{category:<1$}", code(category), label - 3);
                let is_chosen = self.typed == Some(Move::Score(category));
                self.line(if is_chosen { name.reversed() } else { name.into() }, |player| {
                    self.cell(player, category)
                })
            }
        }
    }

    /// An open box of ours shows what the dice would score there.
    fn cell(&self, player: &YahtzeePlayer, category: Category) -> Span<'static> {
        let own = self.view.choices.as_ref().filter(|_| player.is_viewer);
        let offer = own.and_then(|own| own.boxes.iter().find(|(open, _)| *open == category));
        match (player.card.get(category), offer) {
            (Some(points), _) => points.to_string().into(),
            (None, Some((_, 0))) => "(0)".dim(),
            (None, Some((_, points))) => format!("({points})").green(),
            (None, None) => "·".dim(),
        }
    }
}

/// `None` unless we have a card to fill.
pub(super) fn awaited(view: &YahtzeeView) -> Option<String> {
    let text = if view.choices.as_ref()?.may_roll {
        "Type the dice to keep, or the code of a box."
    } else {
        "Type the code of a box."
    };
    Some(text.to_owned())
}
