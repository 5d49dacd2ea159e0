//! Adapting to a terminal that lacks colour or Unicode.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::Color;

#[derive(Clone, Copy)]
pub(crate) struct Look {
    has_colour: bool,
    has_symbols: bool,
}

impl Look {
    pub(crate) fn detect(plain: bool) -> Self {
        let set = |name: &&str| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].iter().find_map(set).unwrap_or_default();
        let is_unicode = locale.to_ascii_uppercase().replace('-', "").contains("UTF8");
        Self { has_colour: set(&"NO_COLOR").is_none(), has_symbols: is_unicode && !plain }
    }

    /// Everything is drawn with symbols and colour, and this takes away what cannot be shown.
    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if matches!(cell.symbol(), "♥" | "♦") {
                cell.fg = Color::Red;
            }
            if !self.has_colour {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            let plain = match cell.symbol() {
                symbol if symbol.chars().any(gps_bridge_files::is_unprintable) => "?",
                symbol if self.has_symbols || symbol.is_ascii() => continue,
                "♠" => "S",
                "♥" => "H",
                "♦" => "D",
                "♣" => "C",
                "─" | "·" => "-",
                "│" => "|",
                "╭" | "╮" | "╰" | "╯" => "+",
                "█" => "#",
                _ => "?",
            };
            cell.set_symbol(plain);
        }
    }
}
