//! Finding how a file numbers its pairs.
//!
//! Ids are often unique in an event. But a Mitchell movement numbers North-South and East-West
//! apart, and each section may count from 1, and no tag says so: it shows in ids that repeat.

use std::collections::HashSet;

use gps_bridge::{BySide, Side};

use super::{ENTRIES, Listed};
use crate::firsts::Firsts;
use crate::ids::{Ids, Spelling};
use crate::problem::Problems;
use crate::who::Who;
use crate::{ReadError, limits};

pub(crate) struct Numbering {
    pub(super) by_section: bool,
    pub(super) by_direction: bool,
    /// Whether the ids or the ranks show that each direction has its own winner.
    pub(super) two_winners: bool,
    pub(super) spellings: usize,
}

/// How a line of a traveller spells each side's id, as places in [`Ids::spellings`].
pub(crate) type Spelled = BySide<Option<u32>>;

/// An id's use, and the direction.
type Use = (Spelling, Option<Side>);

impl Numbering {
    /// It comes with the spellings of each line of each board. The entries are in order of session.
    pub(crate) fn find<'a>(
        entries: &'a [Listed],
        boards: impl Iterator<Item = impl Iterator<Item = &'a Who>>,
        problems: &Problems,
    ) -> Result<(Self, Vec<Vec<Spelled>>), ReadError> {
        let mut ids = Ids::default();
        let lists = entries.chunk_by(|a, b| a.session == b.session).map(|list| {
            Vec::from_iter(list.iter().map(|Listed { entry, .. }| {
                let place = ids.place(&entry.id, entry.section.as_deref());
                (ids.spellings[place as usize], entry.direction)
            }))
        });
        let lists: Vec<Vec<Use>> = lists.collect();
        let mut spelled = Vec::new();
        for lines in boards {
            spelled.push(Vec::from_iter(lines.map(|who| spell(who, &mut ids))));
            problems.limit(ids.count(), limits::ENTRIES, ENTRIES)?;
        }
        let spellings = ids.spellings;

        let mut firsts = Firsts::default();
        // Whether some key has two values, in a list or on most boards: one mistyped traveller
        // must not change how all the others are read.
        let mut repeats = |entry: &dyn Fn(Use) -> Option<(usize, usize)>| {
            let boards = || spelled.iter().filter(|lines| uses(lines, &spellings).next().is_some());
            lists.iter().any(|list| firsts.takes_two_values(list.iter().copied().filter_map(entry)))
                || {
                    let repeating = boards().filter(|lines| {
                        firsts.takes_two_values(uses(lines, &spellings).filter_map(entry))
                    });
                    2 * repeating.count() > boards().count()
                }
        };
        let by_section = spellings.iter().any(|spelling| spelling.section.is_some())
            && repeats(&|(spelling, _)| Some((spelling.id, spelling.section?)));
        let with_side = |(spelling, side): Use| {
            Some((if by_section { spelling.id_in_section } else { spelling.id }, side? as usize))
        };
        let by_direction = repeats(&with_side);
        let two_winners = by_direction
            || ranks_each_direction(entries) && {
                let played = spelled.iter().flat_map(|lines| uses(lines, &spellings));
                let all = lists.into_iter().flatten().chain(played);
                !firsts.takes_two_values(all.filter_map(with_side))
            };
        Ok((Self { by_section, by_direction, two_winners, spellings: spellings.len() }, spelled))
    }
}

#[inline]
fn spell<'a>(who: &'a Who, ids: &mut Ids<'a>) -> Spelled {
    let section = who.section();
    let mut place = |side| Some(ids.place(who.id(side)?, section));
    BySide([place(Side::NorthSouth), place(Side::EastWest)])
}

/// The uses of known ids in one traveller.
fn uses(lines: &[Spelled], spellings: &[Spelling]) -> impl Iterator<Item = Use> {
    let sides =
        lines.iter().flat_map(|&BySide([ns, ew])| [(ns, Side::NorthSouth), (ew, Side::EastWest)]);
    sides.filter_map(|(place, side)| {
        let spelling = spellings[place? as usize];
        (!spelling.is_unknown).then_some((spelling, Some(side)))
    })
}

/// Whether the file has a winner in each direction and a second too, so that it is no mere tie.
/// Each section and each session may have a winner of its own.
fn ranks_each_direction(entries: &[Listed]) -> bool {
    let placed = |rank| entries.iter().filter(move |own| own.entry.published.rank == Some(rank));
    let winners: HashSet<_> =
        placed(1).map(|own| (own.session, &own.entry.section, own.entry.direction)).collect();
    let has_both = |&(session, section, _): &(usize, _, _)| {
        Side::ALL.into_iter().all(|side| winners.contains(&(session, section, Some(side))))
    };
    let sections: HashSet<_> =
        entries.iter().map(|own| (own.session, &own.entry.section)).collect();
    let directions: HashSet<_> = winners.iter().filter_map(|winner| winner.2).collect();
    let is_one_field = winners.len() == 2 && directions.len() == 2 && sections.len() != 2;
    (is_one_field || winners.iter().any(has_both)) && placed(2).next().is_some()
}
