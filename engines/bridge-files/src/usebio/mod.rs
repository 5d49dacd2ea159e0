//! USEBIO, the XML in which scoring programs send results to a federation.
//!
//! `tree` reads the XML, and `outline` finds the pairs and boards in it, wherever sessions, sections
//! and matches wrap them. `entries` makes the roster of them, and `boards` the records.

mod boards;
mod cards;
mod entries;
mod figures;
mod heading;
mod names;
mod outline;
mod participants;
mod teams;
mod traveller;
mod tree;
mod unread;

use self::outline::Outline;
use self::participants::Participants;
use self::traveller::Travellers;
use self::tree::Element;
use crate::problem::Problems;
use crate::{Kind, ReadError, RecordFile};

pub(crate) fn read(
    text: &str,
    start: usize,
    problems: &mut Problems,
) -> Result<RecordFile, ReadError> {
    let root = tree::read(text, start, problems)?;
    let outline = Outline::of(&root, problems);
    let no_event = Element::default();
    let event = match outline.events[..] {
        [] => &no_event,
        [event] => event,
        _ => {
            let cause = "the file has more than one EVENT; export each to its own file";
            return Err(problems.refuse(cause));
        }
    };
    let kind = heading::kind(event, &outline, problems);
    let mut heading = heading::read(event, &outline, kind, problems);
    let participants = Participants::new(outline.club, event, problems);

    let mut file = RecordFile::default();
    file.roster.teams = teams::read(event, &participants, problems);
    file.roster.teams.check(problems)?;
    file.roster.two_winners = event.get("WINNER_TYPE").map(|winners| winners == "2");
    file.roster.kind = Some(kind).filter(|&kind| kind != Kind::Pairs);
    for entry in entries::read(event, &outline, &participants, kind, &mut heading, problems) {
        file.roster.add(entry);
    }
    file.roster.club = participants.club;

    let travellers = Travellers::new(&file.roster.entries, kind, &outline);
    file.records = boards::read(&outline, &heading, &travellers, problems)?;
    if file.records.is_empty() {
        let mut ranking = file.roster.entries.iter().map(|entry| &entry.published);
        if ranking.clone().all(|line| line.figure.is_none()) && file.roster.teams.is_empty() {
            return Err(problems.refuse(match ranking.any(|line| line.rank.is_some()) {
                true => "the USEBIO file has no boards, and no PERCENTAGE or TOTAL_SCORE for its places",
                false => "the USEBIO file has no boards and no ranking; it is cut off, or lacks its results",
            }));
        }
        file.roster.heading = Some(Box::new(heading));
    }
    Ok(file)
}
