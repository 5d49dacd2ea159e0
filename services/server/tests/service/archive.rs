//! The Yahtzee archive, and yzl as its client.
