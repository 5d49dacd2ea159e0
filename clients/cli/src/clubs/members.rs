//! The commands of `gps club` that are about its members.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::BoolishValueParser;
use clap::{ArgAction, ArgGroup, Args, Subcommand};
use gps_console::{Output, files};
use gps_proto::limits;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::{clubs, count};

use super::ask;
use crate::account::token;

#[derive(Subcommand)]
pub(super) enum Action {
    /// List the members
    Members,
    /// List someone who has no account, or invite an account (managers)
    #[command(group(ArgGroup::new("who").required(true)))]
    Add {
        /// Their full name
        #[arg(group = "who")]
        name: Option<String>,
        /// The account, which becomes a member by accepting
        #[arg(long, value_name = "NAME", group = "who")]
        account: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    /// Add the members in a CSV file, all of them or none (managers)
    Load {
        /// It has a column of names, and perhaps of numbers, e-mail addresses and roles
        file: PathBuf,
        /// Show what each row would do, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Change a member's role, number or address (managers)
    Change {
        member: String,
        #[command(flatten)]
        details: Details,
    },
    /// Take a member off the list; their results stay (managers)
    Remove { member: String },
    /// Print the link by which a member gets an account, or mail such links (managers)
    Invite {
        #[arg(required_unless_present = "mail")]
        member: Option<String>,
        /// Mail it; with no member, to everyone who has an address and still needs one
        #[arg(long)]
        mail: bool,
    },
    /// Print a link to a new password, for a member whom mail cannot reach (managers)
    PasswordLink { member: String },
    /// Accept an invitation
    Accept {
        /// The link, if you were sent one
        link: Option<String>,
    },
    /// Leave the club, or decline its invitation
    Leave,
    /// Choose whether you get a mail when a result of yours is in
    Mail {
        #[arg(value_name = "yes|no", value_parser = BoolishValueParser::new(), action = ArgAction::Set)]
        wanted: bool,
    },
    /// Ask for the results of a guest; `gps guests --club ID` lists them
    Claim { guest: String },
    /// List the claims that wait
    Claims,
    /// Give a member the results that they claim (managers)
    Approve { claim: String },
    /// Refuse a claim (managers), or withdraw your own
    Refuse { claim: String },
}

#[derive(Args)]
#[group(id = "member_details")]
pub(super) struct Details {
    #[arg(long, ignore_case = true, value_parser = ClubRole::ALL.map(ClubRole::name))]
    role: Option<String>,
    /// Their number in the club or federation
    #[arg(long)]
    number: Option<String>,
    /// Where an invitation goes; only managers see it
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
}

impl Details {
    fn role(&self) -> i32 {
        ClubRole::named(self.role.as_deref().unwrap_or_default()).into()
    }
}

pub(super) async fn run(out: Output, client: &Client, id: String, action: Action) -> Result<()> {
    let listed = |member: ClubMember| {
        let news = if member.invited { "is invited as" } else { "is" };
        out.answer(&member, || {
            vec![format!("{} {news} a {}.", member.player, member.role().name())]
        })
    };
    let gone = |member: ClubMember| {
        out.answer(&member, || vec![format!("{} is off the list.", member.player)])
    };
    let link = |link: OneTimeLink| match link.path.as_str() {
        "" => out.answer(&link, || vec!["The invitation is on its way.".to_owned()]),
        path => out.answer(&link, || vec![format!("{}{path}", client.url())]),
    };
    match action {
        Action::Members => {
            let all = ask!(client, list_members(ClubRequest { id }));
            out.answer(&all, || clubs::members(&all.members))
        }
        Action::Add { name, account, details } => {
            let role = details.role();
            let [player, full_name, number, email] =
                [account, name, details.number, details.email].map(Option::unwrap_or_default);
            listed(ask!(
                client,
                add_member(AddMemberRequest { id, player, role, full_name, number, email })
            ))
        }
        Action::Load { file, dry_run } => load(out, client, id, file, dry_run).await,
        Action::Change { member: player, details } => {
            let (role, Details { number, email, .. }) = (details.role(), details);
            listed(ask!(
                client,
                update_member(UpdateMemberRequest { id, player, role, number, email })
            ))
        }
        Action::Remove { member: player } => {
            gone(ask!(client, remove_member(MemberRequest { id, player })))
        }
        Action::Leave => {
            let me = client.call(async |api| api.players().get_me(GetMeRequest {}).await).await?;
            gone(ask!(client, remove_member(MemberRequest { id, player: format!("~{}", me.id) })))
        }
        Action::Invite { member: Some(player), mail } => {
            link(ask!(client, invite_member(InviteMemberRequest { id, player, mail })))
        }
        Action::Invite { member: None, .. } => {
            let sent = ask!(client, invite_members(ClubRequest { id }));
            out.answer(&sent, || {
                vec![format!("On their way: {}.", count(sent.mailed, "invitation"))]
            })
        }
        Action::PasswordLink { member: player } => {
            link(ask!(client, make_password_link(MemberRequest { id, player })))
        }
        Action::Accept { link } => {
            let token = link.as_deref().map(token).unwrap_or_default();
            listed(ask!(client, accept_invitation(AcceptInvitationRequest { id, token })))
        }
        Action::Mail { wanted } => {
            let club = ask!(
                client,
                update_membership(UpdateMembershipRequest { id, mail_results: wanted })
            );
            let news = if wanted { "a mail" } else { "no mail" };
            out.answer(&club, || vec![format!("You get {news} when a result of yours is in.")])
        }
        Action::Claim { guest } => {
            let claim = ask!(client, claim_guest(ClaimGuestRequest { id, guest }));
            out.answer(&claim, || {
                vec![format!("Your claim to be {} waits for a manager.", claim.guest)]
            })
        }
        Action::Claims => {
            let all = ask!(client, list_claims(ClubRequest { id }));
            out.answer(&all, || clubs::claims(&all.claims))
        }
        Action::Approve { claim } => {
            let claim = ask!(client, decide_claim(DecideClaimRequest { id, claim, approve: true }));
            out.answer(&claim, || {
                vec![format!("{} has the results of {}.", claim.player, claim.guest)]
            })
        }
        Action::Refuse { claim } => {
            let claim =
                ask!(client, decide_claim(DecideClaimRequest { id, claim, approve: false }));
            out.answer(&claim, || vec![format!("Claim {} is dropped.", claim.id)])
        }
    }
}

async fn load(
    out: Output,
    client: &Client,
    id: String,
    file: PathBuf,
    dry_run: bool,
) -> Result<()> {
    let (name, bytes) = files::read(&file)?;
    if bytes.len() > limits::ROSTER_BYTES {
        bail!("{name}: the file is larger than the limit of {} MiB", limits::ROSTER_BYTES >> 20);
    }
    let piece = |data: &[u8], last| ImportMembersRequest {
        id: id.clone(),
        dry_run,
        data: data.to_vec(),
        last,
    };
    let pieces =
        bytes.chunks(limits::PIECE_BYTES).map(|data| piece(data, false)).chain([piece(&[], true)]);
    let pieces = Vec::from_iter(pieces);
    let send = async |api: gps_sdk::Api| {
        api.clubs().import_members(futures_util::stream::iter(pieces.clone())).await
    };
    let answer = client.call(send).await?;
    answer.warnings.iter().for_each(|warning| gps_console::warn(format_args!("{name}: {warning}")));
    let new = answer.rows.iter().filter(|row| !row.listed).count();
    out.answer(&answer, || match dry_run {
        true => [
            clubs::member_rows(&answer.rows),
            vec!["This was a dry run; nothing changed.".to_owned()],
        ]
        .concat(),
        false => {
            vec![format!("Added {}, of {}.", count(new, "member"), count(answer.rows.len(), "row"))]
        }
    })?;
    match answer.rows.iter().filter(|row| row.fault.is_some()).count() {
        0 => Ok(()),
        bad => bail!("{name} has {}, so nobody would be imported", count(bad, "bad row")),
    }
}

/// Accepts the invitation of a link.
pub(crate) async fn follow(client: &Client, link: &str) -> Result<ClubMember> {
    let club = ask!(client, get_invitation(GetInvitationRequest { token: token(link) })).club;
    let request = AcceptInvitationRequest { id: club.unwrap_or_default().id, token: token(link) };
    Ok(ask!(client, accept_invitation(request)))
}

pub(crate) async fn guests(out: Output, client: &Client, id: String, search: String) -> Result<()> {
    let mut request =
        ListClubGuestsRequest { id, search, page_size: i32::MAX, ..Default::default() };
    let mut all = ask!(client, list_club_guests(request.clone()));
    while !all.next_page_token.is_empty() {
        request.page_token = all.next_page_token;
        let page = ask!(client, list_club_guests(request.clone()));
        all.guests.extend(page.guests);
        all.next_page_token = page.next_page_token;
    }
    out.answer(&all, || clubs::guests(&all.guests))
}
