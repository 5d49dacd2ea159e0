//! The Skirmish hill.
