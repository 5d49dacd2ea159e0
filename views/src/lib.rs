//! What a person is shown, as typed values with no layout. Terminals and pages only draw these.

pub mod analysis;
pub mod dates;
pub mod lobby;
pub mod open_tables;
pub mod player;
pub mod rating;
pub mod record;
pub mod replay;
#[cfg(test)]
mod samples;
pub mod scorecard;
pub mod season;
pub mod standing;
pub mod table;
pub mod teams;
pub mod tournament;
pub mod traveller;
pub mod words;
