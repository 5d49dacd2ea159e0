//! A Yahtzee table: our dice, and under them everyone's card, in two halves.

use gps_table::yahtzee::{Player, Table};
use gps_yahtzee::{Card, Category, Dice, Move};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{below, lineup, put, put_lines};
use crate::yahtzee::{code, own_game};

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
pub(super) fn draw(buffer: &mut Buffer, area: Rect, table: &Table, typed: Option<Move>) {
    let from =
        |column: u16| Rect { x: area.x + column, width: area.width.saturating_sub(column), ..area };
    let mut players: Vec<&Player> = table.game.players.iter().collect();
    players.sort_by_key(|player| player.id != table.you);
    let Some(&first) = players.first() else {
        put_lines(buffer, below(from(1), 1), RULES.map(Line::from));
        return put_lines(buffer, below(from(61), 1), lineup::lines(&table.room));
    };
    let roller = players.iter().find(|player| player.is_playing());
    let roller = roller.filter(|_| first.id != table.you || first.is_playing());
    if let Some((roller, dice)) = roller.and_then(|roller| Some((roller, roller.game.dice()?))) {
        put_lines(buffer, from(1), thrown(dice, typed));
        let (turn, roll) = (roller.game.turns().len() + 1, 3 - roller.game.rolls_left());
        put(buffer, area, 33, 1, format!("{}: turn {turn} of 13, roll {roll} of 3", roller.name));
    }

    let width = ((usize::from(area.width) - 3 - LABELS[0] - LABELS[1]) / 2 - 1) / players.len();
    let sheet = Sheet { table, players, width: width.min(10), typed };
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
        column += (label + sheet.width * sheet.players.len()) as u16
            + if sheet.width > 4 { 4 } else { 2 };
    }
}

/// The dice that the input line would keep stand out.
fn thrown(dice: Dice, typed: Option<Move>) -> [Line<'static>; 3] {
    let kept = if let Some(Move::Keep(keep)) = typed { dice.places(keep).unwrap_or(0) } else { 0 };
    let row = |text: &dyn Fn(u8) -> String| {
        let each = dice.faces().into_iter().enumerate().flat_map(|(place, face)| {
            let is_kept = kept & 1 << place != 0;
            let style = if is_kept { Style::new().yellow().reversed() } else { Style::new() };
            [Span::styled(text(face), style.bold()), " ".into()]
        });
        each.collect()
    };
    [row(&|_| "╭───╮".to_owned()), row(&|face| format!("│ {face} │")), row(&|_| "╰───╯".to_owned())]
}

struct Sheet<'a> {
    table: &'a Table,
    /// We come first, and our column is one wider.
    players: Vec<&'a Player>,
    width: usize,
    typed: Option<Move>,
}

impl Sheet<'_> {
    fn line(&self, label: Span<'static>, cell: impl Fn(&Player) -> Span<'static>) -> Line<'static> {
        let cells = self.players.iter().enumerate().flat_map(|(place, player)| {
            let (cell, width) = (cell(player), self.width + usize::from(place == 0));
            [" ".repeat(width.saturating_sub(cell.width())).into(), cell]
        });
        [label].into_iter().chain(cells).collect()
    }

    fn names(&self, label: usize) -> Line<'static> {
        let room = self.width - 1;
        self.line(" ".repeat(label).into(), |player| {
            let name = match player.id {
                ..0 if player.name.len() > room => format!("r{}", player.id),
                _ => format!("{:.room$}", player.name),
            };
            if player.abandoned { name.dim().crossed_out() } else { name.bold() }
        })
    }

    fn row(&self, row: &Row, label: usize) -> Line<'static> {
        match *row {
            Row::Sum(name, sum) => self
                .line(format!("   {name:<0$}", label - 3).into(), |player| {
                    sum(player.game.card()).to_string().bold()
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
    fn cell(&self, player: &Player, category: Category) -> Span<'static> {
        let own = own_game(self.table).filter(|_| player.id == self.table.you);
        let offer = own.and_then(|game| game.options().find(|(open, _)| *open == category));
        match (player.game.card().get(category), offer) {
            (Some(points), _) => points.to_string().into(),
            (None, Some((_, 0))) => "(0)".dim(),
            (None, Some((_, points))) => format!("({points})").green(),
            (None, None) => "·".dim(),
        }
    }
}

pub(super) fn awaited(table: &Table) -> Option<String> {
    let text = match own_game(table)?.rolls_left() {
        0 => "Type the code of a box.",
        _ => "Type the dice to keep, or the code of a box.",
    };
    Some(text.to_owned())
}
