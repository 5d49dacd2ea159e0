//! Records as JSON, in the notation of the service's API.

use gps_bridge::{Seat, Side};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Alert, Record};

/// Serialises as `{"records": [...]}`, with null for whatever a record does not say.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(pub &'a [Record]);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("records", self.0)])
    }
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("number", &self.number)?;
        map.serialize_entry("dealer", &text(self.dealer))?;
        map.serialize_entry("vulnerable", &text(self.vulnerability))?;
        map.serialize_entry("deal", &text(self.deal))?;
        for (key, seat) in ["north", "east", "south", "west"].into_iter().zip(Seat::ALL) {
            map.serialize_entry(key, &self.players[seat])?;
        }
        map.serialize_entry("calls", &texts(&self.calls))?;
        map.serialize_entry("alerts", &self.alerts)?;
        map.serialize_entry("cards", &texts(&self.cards))?;
        map.serialize_entry("contract", &text(self.bidding))?;
        map.serialize_entry("declarer", &text(self.contract().map(|(_, declarer)| declarer)))?;
        map.serialize_entry("tricks", &self.tricks.map(|tricks| tricks.count()))?;
        map.serialize_entry("scoreNs", &self.score.and_then(|score| score.real()))?;
        if let Some(awards) = self.score.and_then(|score| score.awards()) {
            map.serialize_entry("awardNs", &awards[Side::NorthSouth].to_string())?;
            map.serialize_entry("awardEw", &awards[Side::EastWest].to_string())?;
        }
        if let Some(ruling) = &self.ruling {
            map.serialize_entry("ruling", &ruling.to_string())?;
        }
        for (key, tag) in [("room", "Room"), ("homeTeam", "HomeTeam"), ("visitTeam", "VisitTeam")] {
            if let Some(value) = self.tag(tag) {
                map.serialize_entry(key, value)?;
            }
        }
        map.end()
    }
}

impl Serialize for Alert {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("call", &self.call)?;
        map.serialize_entry("explanation", &self.explanation)?;
        map.end()
    }
}
