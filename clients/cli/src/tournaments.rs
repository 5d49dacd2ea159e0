//! `gps tournaments`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueEnum};
use gps_bridge::Method;
use gps_console::{Output, files};
use gps_sdk::Client;
use gps_sdk::v1::tournament::{Format, Movement, Repeat};
use gps_sdk::v1::*;
use gps_text::tournaments as text;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::options::methods;

/// Calls one method of the service.
macro_rules! call {
    ($client:expr, $method:ident($request:expr)) => {{
        let request = $request;
        $client.call(async |api| api.tournaments().$method(request.clone()).await).await?
    }};
}

#[derive(Subcommand)]
pub(crate) enum Action {
    /// List those that are running or to come
    List {
        /// Only this club's
        #[arg(long, value_name = "ID")]
        club: Option<String>,
        /// List the last hundred that have ended
        #[arg(long)]
        ended: bool,
    },
    /// Show a tournament and its entries
    Show { id: String },
    /// Enter with others, or with no names accept an invitation; a director enters anyone
    Enter {
        id: String,
        /// Your partner or team-mates; a director names every player
        players: Vec<String>,
        /// The team's name
        #[arg(long, value_name = "TEXT")]
        name: Option<String>,
    },
    /// Decline or withdraw an entry
    Withdraw {
        id: String,
        /// The entry's id, which `show` lists
        entry: String,
    },
    /// Say that you want a partner for a tournament
    Partner {
        id: String,
        /// Take that back
        #[arg(long)]
        off: bool,
    },
    /// Challenge someone to play the same boards, each with robots
    Challenge {
        player: String,
        /// How many boards
        #[arg(long, default_value_t = 8, value_name = "N")]
        boards: i32,
    },
    /// Show the standings so far
    Standings { id: String },
    /// Make a tournament, which you direct (organisers and clubs' directors)
    Create(Terms),
    #[command(flatten)]
    Directing(Directing),
}

#[derive(Subcommand)]
pub(crate) enum Directing {
    /// Start a tournament now (its director, as for all that follow)
    Start {
        id: String,
        /// With too many rounds for the field, play fewer and longer ones
        #[arg(long)]
        fit_rounds: bool,
    },
    /// Show every table, and the calls that wait
    Progress { id: String },
    /// Stop the clocks, and deal no new board
    Pause { id: String },
    /// Go on after a pause
    Resume { id: String },
    /// Lengthen the round
    AddTime { id: String, minutes: i32 },
    /// Say something to every table
    Announce { id: String, text: String },
    /// Close a table's call, and say something to that table
    Answer { id: String, table: i32, text: Option<String> },
    /// Put a person, or with none a robot, in a player's place
    Substitute { id: String, player: String, substitute: Option<String> },
    /// Take back a seat's last call or card
    Undo { id: String, table: i32, seat: String },
    /// Average a board at a table, or give it a score
    Rule {
        id: String,
        table: i32,
        board: i32,
        /// Such as "NS A+; EW A-" or "NS 420; EW -420" [default: an average]
        ruling: Option<String>,
        /// Why, for the log
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// End a tournament with no result
    Cancel {
        id: String,
        /// Why, for the players
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// Make no further game of its series
        #[arg(long)]
        stop_repeating: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Pairs,
    SwissPairs,
    Teams,
    SwissTeams,
    Solo,
}

#[derive(Args)]
pub(crate) struct Terms {
    title: String,
    /// Who plays, and how they meet
    #[arg(long, default_value = "pairs", ignore_case = true)]
    format: Kind,
    /// How results are compared; teams play for victory points, or with mp at point-a-board
    #[arg(long, ignore_case = true, value_parser = methods())]
    scoring: Method,
    /// How many rounds
    #[arg(long, default_value_t = 1, value_name = "N")]
    rounds: i32,
    /// The boards of each round
    #[arg(long, value_name = "N")]
    boards: i32,
    /// The minutes for each board
    #[arg(long, default_value_t = 7, value_name = "N")]
    minutes: i32,
    /// The club whose event it is
    #[arg(long, value_name = "ID")]
    club: Option<String>,
    /// When it starts, as in 2027-01-05T19:30 [default: when you start it]
    #[arg(long, value_name = "TIME")]
    starts: Option<DateTime>,
    /// A solo game's deadline
    #[arg(long, value_name = "TIME")]
    ends: Option<DateTime>,
    /// The zone of those times, as in Europe/London [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// Play it again every day or week
    #[arg(long, value_parser = ["daily", "weekly"])]
    repeat: Option<String>,
    /// For pairs [default: a Mitchell, unless there are too many rounds for one]
    #[arg(long, value_parser = ["howell", "mitchell"])]
    movement: Option<String>,
    /// Rank North-South and East-West apart
    #[arg(long)]
    two_winners: bool,
    /// Draw a Swiss's first round by rating, and not by chance
    #[arg(long)]
    seeded: bool,
    /// An odd pair meets robots, and does not sit out
    #[arg(long)]
    robots_fill: bool,
    /// Show the players no standings before the end
    #[arg(long)]
    hide_standings: bool,
    /// Only the club's members may enter
    #[arg(long)]
    members_only: bool,
    /// Play the deals of this file; you can then not enter
    #[arg(long, value_name = "FILE")]
    hands: Option<PathBuf>,
}

impl Terms {
    fn request(self) -> Result<CreateTournamentRequest> {
        let zone = self.time_zone.as_deref().map_or(Ok(TimeZone::system()), TimeZone::get)?;
        let time = |time: Option<DateTime>| {
            let time = time.map(|time| SystemTime::try_from(zone.to_timestamp(time)?));
            anyhow::Ok(time.transpose()?.map(Into::into))
        };
        let hands = self.hands.as_deref().map(read_hands).transpose()?;
        let movement = self.movement.map(|name| format!("MOVEMENT_{}", name.to_uppercase()));
        let repeat = self.repeat.map(|name| format!("REPEAT_{}", name.to_uppercase()));
        let has_zone = self.starts.is_some() || self.time_zone.is_some();
        Ok(CreateTournamentRequest {
            title: self.title,
            club: self.club.unwrap_or_default(),
            format: Format::ALL[self.format as usize].into(),
            scoring: Scoring::from(self.scoring).into(),
            rounds: self.rounds,
            boards_per_round: self.boards,
            starts_at: time(self.starts)?,
            ends_at: time(self.ends)?,
            minutes_per_board: self.minutes,
            movement: movement
                .and_then(|name| Movement::from_str_name(&name))
                .unwrap_or_default()
                .into(),
            two_winners: self.two_winners,
            seeded: self.seeded,
            robots_fill: self.robots_fill,
            hide_standings: self.hide_standings,
            members_only: self.members_only,
            repeat: repeat.and_then(|name| Repeat::from_str_name(&name)).unwrap_or_default().into(),
            time_zone: zone.iana_name().filter(|_| has_zone).unwrap_or_default().to_owned(),
            hands: hands.unwrap_or_default(),
        })
    }
}

/// Only the deals matter, and those are ASCII in any encoding.
fn read_hands(path: &Path) -> Result<String> {
    let (name, bytes) = files::read(path)?;
    ensure!(!bytes.is_empty(), "{name} is empty");
    let most = gps_proto::limits::REQUEST_BYTES;
    ensure!(bytes.len() < most, "{name} is larger than the limit of {} MiB", most >> 20);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) async fn run(out: Output, client: &Client, action: Option<Action>) -> Result<()> {
    let tournament = match action.unwrap_or(Action::List { club: None, ended: false }) {
        Action::List { club, ended } => {
            let request = ListTournamentsRequest {
                club: club.unwrap_or_default(),
                ended,
                ..Default::default()
            };
            let all = call!(client, list_tournaments(request));
            return out.answer(&all, || text::list(&all.tournaments));
        }
        Action::Show { id } => {
            let tournament = call!(client, get_tournament(TournamentRequest { id: id.clone() }));
            let entries = call!(client, list_entries(TournamentRequest { id }));
            let json = || serde_json::json!({"tournament": gps_proto::Json::of(&tournament), "field": gps_proto::Json::of(&entries)});
            return out.either(json, || {
                [text::heading(&tournament), vec![String::new()], text::entries(&entries)].concat()
            });
        }
        Action::Enter { id, players, name } => {
            let entry = call!(
                client,
                add_entry(AddEntryRequest { id, players, name: name.unwrap_or_default() })
            );
            return out.answer(&entry, || vec![text::entry(&entry)]);
        }
        Action::Standings { id } => {
            let tournament = call!(client, get_tournament(TournamentRequest { id: id.clone() }));
            let standings = call!(client, get_standings(TournamentRequest { id }));
            return out.answer(&standings, || text::standings(tournament.scoring(), &standings));
        }
        Action::Withdraw { id, entry } => call!(client, withdraw_entry(EntryRequest { id, entry })),
        Action::Partner { id, off } => {
            call!(client, ask_for_partner(AskForPartnerRequest { id, wanted: !off }))
        }
        Action::Challenge { player, boards } => {
            call!(client, challenge(ChallengeRequest { player, boards, ..Default::default() }))
        }
        Action::Create(terms) => {
            call!(client, create_tournament(terms.request().context("cannot make the tournament")?))
        }
        Action::Directing(action) => return direct(out, client, action).await,
    };
    out.answer(&tournament, || text::heading(&tournament))
}

async fn direct(out: Output, client: &Client, action: Directing) -> Result<()> {
    let tournament = match action {
        Directing::Progress { id } => {
            let progress = call!(client, get_progress(TournamentRequest { id }));
            return out.answer(&progress, || text::progress(&progress));
        }
        Directing::Substitute { id, player, substitute } => {
            let substitute = substitute.unwrap_or_default();
            let entry = call!(client, substitute(SubstituteRequest { id, player, substitute }));
            return out.answer(&entry, || vec![text::entry(&entry)]);
        }
        Directing::Start { id, fit_rounds } => {
            call!(client, start_tournament(StartTournamentRequest { id, fit_rounds }))
        }
        Directing::Pause { id } => {
            call!(client, pause_tournament(PauseTournamentRequest { id, resume: false }))
        }
        Directing::Resume { id } => {
            call!(client, pause_tournament(PauseTournamentRequest { id, resume: true }))
        }
        Directing::AddTime { id, minutes } => {
            call!(client, add_time(AddTimeRequest { id, minutes }))
        }
        Directing::Announce { id, text } => {
            call!(client, announce(AnnounceRequest { id, text, table: 0 }))
        }
        Directing::Answer { id, table, text } => {
            call!(
                client,
                answer_call(AnnounceRequest { id, text: text.unwrap_or_default(), table })
            )
        }
        Directing::Undo { id, table, seat } => {
            call!(client, allow_undo(AllowUndoRequest { id, table, seat }))
        }
        Directing::Rule { id, table, board, ruling, reason } => {
            let (ruling, reason) = (ruling.unwrap_or_default(), reason.unwrap_or_default());
            call!(client, rule_on_board(RuleOnBoardRequest { id, table, board, ruling, reason }))
        }
        Directing::Cancel { id, reason, stop_repeating } => {
            let reason = reason.unwrap_or_default();
            call!(client, cancel_tournament(CancelTournamentRequest { id, reason, stop_repeating }))
        }
    };
    out.answer(&tournament, || text::heading(&tournament))
}
