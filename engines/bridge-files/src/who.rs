//! A traveller's words for who played one of its lines.

use gps_bridge::{BySide, Side};

/// The section, each side's id and each side's names, where the line has them.
///
/// A file may have millions of lines, so the five share one allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Who {
    text: Box<str>,
    ends: [u32; 5],
    is_given: [bool; 5],
}

impl Who {
    #[inline]
    pub(crate) fn new(
        section: Option<&str>,
        BySide([id_ns, id_ew]): BySide<Option<&str>>,
        BySide([names_ns, names_ew]): BySide<Option<&str>>,
    ) -> Self {
        let cells = [section, id_ns, id_ew, names_ns, names_ew];
        let mut text = String::with_capacity(cells.iter().flatten().map(|cell| cell.len()).sum());
        let (mut ends, mut is_given) = ([0; 5], [false; 5]);
        for (place, cell) in cells.iter().enumerate() {
            if let Some(cell) = cell {
                text.push_str(cell);
                is_given[place] = true;
            }
            ends[place] = text.len() as u32;
        }
        Self { text: text.into(), ends, is_given }
    }

    /// The same ids and names, in another section.
    pub(crate) fn in_section(&self, section: Option<&str>) -> Self {
        let [ids, names] = [1, 3].map(|place| BySide([self.cell(place), self.cell(place + 1)]));
        Self::new(section, ids, names)
    }

    pub(crate) fn section(&self) -> Option<&str> {
        self.cell(0)
    }

    pub(crate) fn id(&self, side: Side) -> Option<&str> {
        self.cell(1 + side as usize)
    }

    pub(crate) fn names(&self, side: Side) -> Option<&str> {
        self.cell(3 + side as usize)
    }

    #[inline]
    fn cell(&self, place: usize) -> Option<&str> {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.is_given[place].then(|| &self.text[start as usize..self.ends[place] as usize])
    }
}
