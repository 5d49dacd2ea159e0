//! The bounds on a fleet and a battle, which together bound their time and memory.

/// Ships in a fleet, the mothership among them.
pub const SHIPS: usize = 10;
/// Contingency slots of a ship.
pub const CONTINGENCIES: usize = 8;
/// Conditions in all the programs of one ship. They take no game time, so this bounds a step.
pub const CONDITIONS: usize = 100;
/// Includes within includes.
pub const INCLUDE_DEPTH: usize = 5;
/// Bytes of UTF-8 in a file, and in a program with its includes written out.
pub const FILE_BYTES: usize = 32 << 10;
/// Files that a fleet uses.
pub const FILES: usize = 64;
/// Bytes in all those files.
pub const FLEET_BYTES: usize = 256 << 10;
/// Characters in a fleet's name.
pub const NAME_CHARS: usize = 40;
/// Characters in a file's path.
pub const PATH_CHARS: usize = 200;
/// Steps in a battle.
pub const STEPS: u16 = 2000;
