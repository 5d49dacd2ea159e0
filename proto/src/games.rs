//! A list of Yahtzee games repeats the fields of a filter, so that REST takes them as plain parameters.

use prost::Message;

use crate::v1::{GameFilter, ListGamesRequest};

impl ListGamesRequest {
    /// The first page of the games that pass `filter`.
    pub fn of(filter: &GameFilter) -> Self {
        Self::decode(&*filter.encode_to_vec()).expect("the two messages number their fields alike")
    }

    /// The request without its page.
    pub fn filter(&self) -> GameFilter {
        GameFilter::decode(&*self.encode_to_vec())
            .expect("the two messages number their fields alike")
    }
}
