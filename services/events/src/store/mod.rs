//! The SQL of the `events` schema. Whoever changes an event or a guest holds `event_boards::lock`.

pub(crate) mod entries;
pub(crate) mod events;
pub(crate) mod guests;
pub(crate) mod ladders;
pub(crate) mod played;
pub(crate) mod teams;
