//! Why we came to a table, and the commands that follow from it.

use gps_bridge::Seat;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::{self, Game};
use gps_table::bridge::Scoring;
use gps_table_wire as wire;

use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Join,
    Host,
    /// To play at once, with robots where the game has them.
    Solo,
    /// A tournament has seated us.
    Seated,
}

impl Purpose {
    /// What we send as soon as we know a table's game.
    pub(super) fn first_commands(
        self,
        game: Game,
        is_house: bool,
        settings: &Settings,
    ) -> Vec<Command> {
        let (is_solo, robot) = (self == Self::Solo, |seats: &str| Command::Robot(seats.to_owned()));
        if self == Self::Seated {
            return Vec::new();
        } else if game != Game::Bridge {
            let rival = (is_solo && game == Game::Yahtzee).then(|| robot("ANY"));
            return [Command::Sit("ANY".to_owned())].into_iter().chain(rival).collect();
        }
        // Before anyone sits, so that the table deals no board of its own first.
        let loads =
            (self != Self::Join && settings.load.is_some()).then_some(Command::HostDeals(true));
        let is_ranked = is_solo && is_house && loads.is_none();
        let scoring = match settings.scoring.or(is_solo.then_some(Scoring::Imp)) {
            Some(Scoring::Mp) if is_ranked => Some(Command::Duplicate(v1::Scoring::Mp.into())),
            Some(Scoring::Imp) if is_ranked => Some(Command::Duplicate(v1::Scoring::Imp.into())),
            own => own.filter(|_| self != Self::Join).map(wire::scoring_sent).map(Command::Score),
        };
        // No seat is asked for by default, since someone who rejoins has theirs already.
        let seat = settings.seat.or(is_solo.then_some(Seat::South));
        let seat = seat.map(|seat| Command::Sit(seat.to_string()));
        scoring.into_iter().chain(loads).chain(seat).chain(is_solo.then(|| robot("ALL"))).collect()
    }
}
