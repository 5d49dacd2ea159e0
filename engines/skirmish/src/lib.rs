//! Skirmish: its language and its battles.
