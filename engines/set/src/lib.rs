//! The card game Set, with no I/O, clock or random state.
//!
//! ```
//! use gps_set::{Facet, check};
//!
//! let cards = |texts: [&str; 3]| texts.map(|text| text.parse().unwrap());
//! assert_eq!(check(cards(["0000", "0111", "0222"])), Ok(()));
//! assert_eq!(check(cards(["0000", "0111", "0212"])), Err(Facet::Number));
//! ```

mod card;
mod evaluator;
mod layout;

pub use card::{Card, Facet, NotACard};
pub use evaluator::check;
pub use layout::{LARGEST_LAYOUT, LAYOUT, lay, sets};
