//! The commands of admins.

use anyhow::{Result, anyhow};
use clap::{Args, Subcommand, value_parser};
use gps_bridge::{Award, BySide};
use gps_console::Output;
use gps_sdk::v1::*;
use gps_sdk::{Api, Client};
use gps_text::{columns, or_dash};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::options::Details;
use crate::reports;

#[derive(Subcommand)]
pub(crate) enum Moderation {
    #[command(flatten)]
    Account(Account),
    /// Give an account a random password, and end its logins
    ResetPassword { name: String },
    /// Make an account with a random password, even while registration is closed
    Create {
        name: String,
        #[command(flatten)]
        details: Details,
    },
    /// Delete another account for good, as its owner could
    Delete {
        name: String,
        /// Show that you mean it
        #[arg(long, required = true)]
        for_good: bool,
    },
    /// Close a table
    Close {
        /// The id that `gps tables` lists
        table: String,
    },
    /// List what players have reported, with the words complained of
    Reports {
        /// The latest 50 that are closed, in place of the open ones
        #[arg(long)]
        closed: bool,
    },
    /// Mark a report as dealt with
    CloseReport {
        /// The id that `gps admin reports` lists
        id: String,
        /// What was done about it, for the log
        #[arg(long, value_name = "TEXT")]
        outcome: Option<String>,
    },
    /// Make a bridge result count for nothing
    Void(Line),
    /// Give a bridge result another score
    Adjust {
        #[command(flatten)]
        line: Line,
        /// North-South's score, such as -620; each side's award, such as A+/A- or 65%/35%; or a
        /// ruling, such as "NS 60% of 420 and 40% of -50; EW -420, fined 10%"
        #[arg(allow_negative_numbers = true, value_parser = assigned)]
        score: Assigned,
    },
    /// Take back the rulings on a bridge result
    Reinstate(Line),
    /// Leave a club's events out of the service's rating
    LeaveOut {
        /// The club's id
        club: String,
        /// Take them in again
        #[arg(long)]
        undo: bool,
    },
    /// Open or close registration, or show which it is
    Registration {
        #[arg(value_parser = ["open", "closed"])]
        state: Option<String>,
    },
    /// List what admins, organisers and the operator have done, newest first
    Log {
        /// Only what was done to this player
        name: Option<String>,
        /// How many entries
        #[arg(long, default_value_t = 50, value_name = "N")]
        #[arg(value_parser = value_parser!(i32).range(1..=gps_proto::limits::PAGE_SIZE as i64))]
        last: i32,
    },
}

#[derive(Subcommand)]
pub(crate) enum Account {
    /// End someone's logins, and take them off every table and scoreboard
    Ban {
        name: String,
        /// What they are told on trying to log in
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Lift a ban
    Unban { name: String },
    /// Stop someone talking at house tables and in the lobby
    Mute {
        name: String,
        /// For how long
        #[arg(long, default_value_t = 24, value_name = "N", value_parser = value_parser!(i32).range(1..))]
        hours: i32,
        /// Why, for the log
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Let them talk again
    Unmute { name: String },
    /// Give an account a new name
    Rename { name: String, new_name: String },
    /// Give an account a role, in place of the one that it had
    Role {
        name: String,
        #[arg(value_parser = ["player", "organiser", "admin"])]
        role: String,
    },
}

#[derive(Args)]
pub(crate) struct Line {
    /// The result's id, as `gps board ID --json` shows it
    pub(crate) result: String,
    /// Why, for the log
    #[arg(long, value_name = "TEXT")]
    pub(crate) reason: Option<String>,
}

#[derive(Clone)]
pub(crate) enum Assigned {
    Score(i32),
    Awards(Award, Award),
    Ruling(gps_bridge::Ruling),
}

pub(crate) fn assigned(text: &str) -> Result<Assigned> {
    Ok(match text.split_once('/') {
        Some((ns, ew)) => match (ns.parse(), ew.parse()) {
            (Ok(ns), Ok(ew)) => Assigned::Awards(ns, ew),
            _ => Assigned::Ruling(gps_bridge::Ruling::new(BySide([ns.parse()?, ew.parse()?]))),
        },
        None if text.trim().contains([' ', ';']) => Assigned::Ruling(text.parse()?),
        None => Assigned::Score(text.trim().parse().map_err(|_| {
            anyhow!("give a score such as -620, awards such as A+/A-, or \"NS -50; EW -420\"")
        })?),
    })
}

impl Line {
    fn request(&self) -> RulingRequest {
        RulingRequest { id: self.result.clone(), reason: self.reason.clone().unwrap_or_default() }
    }
}

pub(crate) async fn run(out: Output, client: &Client, action: Moderation) -> Result<()> {
    let ruled = |ruling: Ruling, news: &str| {
        let Ruling { result_id, board_id } = &ruling;
        out.answer(&ruling, || {
            vec![format!("Result {result_id}, on the board with id {board_id}, is {news}.")]
        })
    };
    match action {
        Moderation::Account(action) => account(out, client, action).await,
        Moderation::LeaveOut { club, undo } => {
            crate::rating::leave_out(out, client, club, !undo).await
        }
        Moderation::ResetPassword { name } => {
            let request = ResetPasswordRequest { name };
            let new = client
                .call(async |api| api.moderation().reset_password(request.clone()).await)
                .await?;
            out.answer(&new, || {
                vec![format!("The password of {} is now {}", new.player, new.password)]
            })
        }
        Moderation::Create { name, details: Details { full_name, email } } => {
            let [full_name, email] = [full_name, email].map(Option::unwrap_or_default);
            let request = CreateAccountRequest { name, full_name, email };
            let new = client
                .call(async |api| api.moderation().create_account(request.clone()).await)
                .await?;
            out.answer(&new, || {
                vec![format!("The account {} has the password {}", new.player, new.password)]
            })
        }
        Moderation::Delete { name, .. } => {
            let request = DeleteAccountRequest { name };
            let gone = client
                .call(async |api| api.moderation().delete_account(request.clone()).await)
                .await?;
            out.answer(&gone, || vec![format!("The account {} is deleted.", request.name)])
        }
        Moderation::Close { table } => {
            let request = CloseTableRequest { id: table };
            let done =
                client.call(async |api| api.directory().close_table(request.clone()).await).await?;
            out.answer(&done, || vec![format!("Table {} is closed.", request.id)])
        }
        Moderation::Reports { closed } => reports::list(out, client, closed).await,
        Moderation::CloseReport { id, outcome } => {
            let request = CloseReportRequest { id, outcome: outcome.unwrap_or_default() };
            reports::close(out, client, request).await
        }
        Moderation::Void(line) => ruled(
            client.call(async |api| api.rulings().void_result(line.request()).await).await?,
            "void",
        ),
        Moderation::Reinstate(line) => {
            let call = async |api: Api| api.rulings().reinstate_result(line.request()).await;
            ruled(client.call(call).await?, "as it came in")
        }
        Moderation::Adjust { line, score } => {
            let RulingRequest { id, reason } = line.request();
            let mut request = AdjustResultRequest { id, reason, ..Default::default() };
            match score {
                Assigned::Score(score) => request.score_ns = Some(score),
                Assigned::Awards(ns, ew) => {
                    (request.award_ns, request.award_ew) =
                        (Some(ns.to_string()), Some(ew.to_string()));
                }
                Assigned::Ruling(ruling) => request.ruling = Some(ruling.to_string()),
            }
            ruled(
                client.call(async |api| api.rulings().adjust_result(request.clone()).await).await?,
                "adjusted",
            )
        }
        Moderation::Registration { state } => {
            let call = async |api: Api| match &state {
                Some(state) => {
                    api.moderation().set_registration(Registration { open: state == "open" }).await
                }
                None => api.moderation().get_registration(GetRegistrationRequest {}).await,
            };
            let now = client.call(call).await?;
            let state = if now.open { "open" } else { "closed" };
            out.answer(&now, || vec![format!("Registration is {state}.")])
        }
        Moderation::Log { name, last } => log(out, client, name.unwrap_or_default(), last).await,
    }
}

async fn account(out: Output, client: &Client, action: Account) -> Result<()> {
    let act = async |api: Api| match &action {
        Account::Ban { name, reason } => {
            let reason = reason.clone().unwrap_or_default();
            api.players().ban(BanRequest { name: name.clone(), reason }).await
        }
        Account::Unban { name } => api.players().unban(UnbanRequest { name: name.clone() }).await,
        Account::Mute { name, hours, reason } => {
            let reason = reason.clone().unwrap_or_default();
            api.moderation().mute(MuteRequest { name: name.clone(), hours: *hours, reason }).await
        }
        Account::Unmute { name } => {
            api.moderation().unmute(UnmuteRequest { name: name.clone() }).await
        }
        Account::Rename { name, new_name } => {
            let request = RenamePlayerRequest { name: name.clone(), new_name: new_name.clone() };
            api.moderation().rename_player(request).await
        }
        Account::Role { name, role } => {
            let role = Role::named(role).into();
            api.players().set_role(SetRoleRequest { name: name.clone(), role }).await
        }
    };
    // Lifting what is not there succeeds too, so only the player as they were can tell the two apart.
    let before = match &action {
        Account::Unban { name } | Account::Unmute { name } => {
            let request = GetPlayerRequest { name: name.clone() };
            client.call(async |api| api.players().get_player(request.clone()).await).await.ok()
        }
        _ => None,
    };
    let had = |sanction: fn(&Player) -> bool| before.as_ref().is_none_or(sanction);
    let player = client.call(act).await?;
    let news = match action {
        Account::Ban { .. } => "is banned".to_owned(),
        Account::Unban { .. } if had(|was| was.banned) => "is no longer banned".to_owned(),
        Account::Unban { .. } => "had no ban to lift".to_owned(),
        Account::Mute { hours, .. } => format!("is muted for {}", gps_text::count(hours, "hour")),
        Account::Unmute { .. } if had(|was| was.muted_until.is_some()) => {
            "is no longer muted".to_owned()
        }
        Account::Unmute { .. } => "had no mute to lift".to_owned(),
        Account::Rename { name, .. } => format!("is the new name of {name}"),
        Account::Role { role, .. } => format!("now has the role {role}"),
    };
    out.answer(&player, || vec![format!("{} {news}.", player.name)])
}

async fn log(out: Output, client: &Client, player: String, page_size: i32) -> Result<()> {
    let request = ListAuditLogRequest { player, page_size, ..Default::default() };
    let page =
        client.call(async |api| api.moderation().list_audit_log(request.clone()).await).await?;
    let rows = page.entries.iter().map(|entry| {
        [
            minute(entry.at.map(|at| at.seconds)),
            entry.actor.as_deref().unwrap_or("(operator)").to_owned(),
            entry.action.clone(),
            entry.player().to_owned(),
            entry.detail.clone(),
        ]
    });
    out.answer(&page, || match page.entries.is_empty() {
        true => vec!["The log has no such entries.".to_owned()],
        false => columns(["When", "By", "Action", "Player", "Detail"], rows),
    })
}

/// A time to the minute, by this machine's clock.
pub(crate) fn minute(seconds: Option<i64>) -> String {
    let time = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
    or_dash(time.map(|time| {
        format!("{:.16}", TimeZone::system().to_datetime(time).to_string()).replace('T', " ")
    }))
}
