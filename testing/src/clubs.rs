//! A club with someone in each role, and nights for it to publish.

use serde_json::{Value, json};

use crate::{Caller, Server, import, text};

/// Four pairs, in the order in which they finish.
pub const PAIRS: [&str; 4] =
    ["Ann Lee;Bob Ray", "Cy Young;Di Moss", "Ed Gray;Flo Hart", "Gus Pike;Hal Dunn"];

/// A USEBIO file of four boards, in which these pairs score 87.5%, 62.5%, 37.5% and 12.5%. The first
/// of them bids and makes a slam, on the first line. A name may have `#` and a member number after it.
pub fn night(title: &str, day: &str, pairs: [&str; 4]) -> String {
    let player = |player: &str| {
        let (name, number) = player.split_once('#').unwrap_or((player, ""));
        format!(
            "<PLAYER><PLAYER_NAME>{name}</PLAYER_NAME>\
             <NATIONAL_ID_NUMBER>{number}</NATIONAL_ID_NUMBER></PLAYER>"
        )
    };
    let pairs = String::from_iter((1..).zip(pairs).map(|(number, names)| {
        let players = String::from_iter(names.split(';').map(player));
        format!("<PAIR><PAIR_NUMBER>{number}</PAIR_NUMBER>{players}</PAIR>\n")
    }));
    let line = |(ns, ew, contract, tricks)| {
        format!(
            "<TRAVELLER_LINE><NS_PAIR_NUMBER>{ns}</NS_PAIR_NUMBER><EW_PAIR_NUMBER>{ew}</EW_PAIR_NUMBER>\
             <CONTRACT>{contract}</CONTRACT><PLAYED_BY>N</PLAYED_BY><TRICKS>{tricks}</TRICKS>\
             </TRAVELLER_LINE>\n"
        )
    };
    let boards = [
        [(1, 3, "6S", 12), (4, 2, "4S", 12)],
        [(1, 4, "3NT", 9), (3, 2, "3NT", 8)],
        [(1, 2, "2H", 8), (4, 3, "2H", 7)],
        [(2, 1, "1NT", 7), (3, 4, "1NT", 7)],
    ];
    let boards = String::from_iter((1..).zip(boards).map(|(number, lines)| {
        format!(
            "<BOARD><BOARD_NUMBER>{number}</BOARD_NUMBER>\n{}</BOARD>\n",
            lines.map(line).concat()
        )
    }));
    let day = Vec::from_iter(day.rsplit('-')).join("/");
    format!(
        "<USEBIO Version=\"1.2\"><EVENT EVENT_TYPE=\"PAIRS\">\n\
         <EVENT_DESCRIPTION>{title}</EVENT_DESCRIPTION><DATE>{day}</DATE>\n\
         <BOARD_SCORING_METHOD>MATCH_POINTS</BOARD_SCORING_METHOD><WINNER_TYPE>1</WINNER_TYPE>\n\
         <PARTICIPANTS>\n{pairs}</PARTICIPANTS>\n{boards}</EVENT></USEBIO>\n"
    )
}

/// Its accounts are named `ID.manager`, `ID.director` and `ID.member`.
pub struct Club {
    pub id: String,
    /// They made it, and so are an organiser too.
    pub manager: Caller,
    pub director: Caller,
    pub member: Caller,
}

impl Club {
    pub async fn new(server: &Server, id: &str) -> Self {
        let manager = server.official(&format!("{id}.manager"), "organiser").await;
        manager.post("/v1/clubs", json!({"id": id, "timeZone": "Europe/London"})).await.ok();
        let director = server.player(&format!("{id}.director")).await;
        let member = server.player(&format!("{id}.member")).await;
        let club = Self { id: id.to_owned(), manager, director, member };
        club.admit(&club.director, "CLUB_ROLE_DIRECTOR").await;
        club.admit(&club.member, "CLUB_ROLE_MEMBER").await;
        club
    }

    pub fn path(&self, tail: &str) -> String {
        format!("/v1/clubs/{}{tail}", self.id)
    }

    /// Invites an account, which accepts.
    pub async fn admit(&self, account: &Caller, role: &str) {
        let invitation = json!({"player": account.name, "role": role});
        self.manager.post(&self.path("/members"), invitation).await.ok();
        account.post(&self.path("/accept"), json!({})).await.ok();
    }

    pub async fn change(&self, settings: Value) {
        self.manager.send("patch", &self.path(""), settings.to_string()).await.ok();
    }

    /// Publishes a Tuesday Pairs, and returns its id.
    pub async fn play(&self, day: &str, pairs: [&str; 4]) -> String {
        let file = night("Tuesday Pairs", day, pairs);
        text(&import(&self.director, &format!("?club={}", self.id), file).await.ok()["event"]["id"])
    }

    /// Defines a season at matchpoints, and returns its id.
    pub async fn season(&self, id: &str, mut terms: Value) -> String {
        (terms["club"], terms["scoring"]) = (json!(self.id), json!("SCORING_MP"));
        text(&self.director.post(&format!("/v1/ladders/{id}"), terms).await.ok()["id"])
    }

    /// Gives a member a guest's results, by a claim that the manager approves.
    pub async fn give(&self, member: &Caller, guest: &str) {
        let claim = member.post(&self.path("/claims"), json!({"guest": guest})).await.ok();
        let path = self.path(&format!("/claims/{}", text(&claim["id"])));
        self.manager.post(&path, json!({"approve": true})).await.ok();
    }
}
