//! The service as its users meet it: real binaries, sockets and Postgres.

mod access;
mod analysis;
mod backups;
mod boards;
mod browser;
mod browser_table;
mod clubs;
mod crashes;
mod event_rows;
mod file_screens;
mod files;
mod game_screens;
mod games;
mod grpc;
mod hostile;
mod house;
mod layout;
mod limits;
mod lobby;
mod moderation;
mod operating;
mod organising;
mod pages;
mod ratings;
mod robots;
mod robots_role;
mod screens;
mod sdk;
mod skirmish;
mod table_screens;
mod tallies;
mod terminal;
mod totals;
mod upkeep;
mod yzl;

use gps_testing::{EXAMPLE, assert_holds, event, front_page, import, small_event};
