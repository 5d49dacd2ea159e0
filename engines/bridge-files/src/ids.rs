//! Numbering the ids of pairs, so that each spelling is looked into once however often it is used.

use std::collections::HashMap;
use std::hash::Hash;

/// An id as it is compared: `07` is `7`, and `a` is `A`.
pub(crate) fn plain(id: &str) -> String {
    id.trim_start_matches('0').to_uppercase()
}

/// One way in which a file writes an id and a section. Its parts are numbered from 0, so that
/// equal parts have equal numbers.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    /// The [`plain`] id.
    pub(crate) id: usize,
    pub(crate) section: Option<usize>,
    /// The plain id together with the section.
    pub(crate) id_in_section: usize,
    /// It starts with a question mark.
    pub(crate) is_unknown: bool,
}

/// An id and a section as they stand in the file.
type Written<'a> = (&'a str, Option<&'a str>);

const RECENT: usize = 4096;

#[derive(Default)]
pub(crate) struct Ids<'a> {
    pub(crate) spellings: Vec<Spelling>,
    places: HashMap<Written<'a>, u32>,
    /// Some of those, by a quick hash. Ids that collide, by chance or design, only miss this.
    recent: Vec<Option<(Written<'a>, u32)>>,
    plain_ids: HashMap<String, usize>,
    sections: HashMap<&'a str, usize>,
    ids_in_sections: HashMap<(usize, Option<usize>), usize>,
}

impl<'a> Ids<'a> {
    /// The spelling's place in the list, which is new if it is.
    #[inline]
    pub(crate) fn place(&mut self, id: &'a str, section: Option<&'a str>) -> u32 {
        let mix = |hash: usize, byte: u8| hash.wrapping_mul(61).wrapping_add(byte.into());
        let slot = id.bytes().fold(section.unwrap_or("").bytes().fold(0, mix), mix) % RECENT;
        match self.recent.get(slot) {
            Some(&Some((written, place))) if written == (id, section) => place,
            _ => {
                let place = self.look_up((id, section));
                self.recent.resize(RECENT, None);
                self.recent[slot] = Some(((id, section), place));
                place
            }
        }
    }

    /// How many pairs there are at least, or might be if one is spelled in ever new ways.
    pub(crate) fn count(&self) -> usize {
        self.plain_ids.len().max(self.spellings.len() / 2)
    }

    fn look_up(&mut self, (written, section): Written<'a>) -> u32 {
        *self.places.entry((written, section)).or_insert_with(|| {
            let id = number(&mut self.plain_ids, plain(written));
            let section = section.map(|section| number(&mut self.sections, section));
            let id_in_section = number(&mut self.ids_in_sections, (id, section));
            let is_unknown = written.starts_with('?');
            self.spellings.push(Spelling { id, section, id_in_section, is_unknown });
            self.spellings.len() as u32 - 1
        })
    }
}

fn number<K: Hash + Eq>(numbers: &mut HashMap<K, usize>, key: K) -> usize {
    let next = numbers.len();
    *numbers.entry(key).or_insert(next)
}
