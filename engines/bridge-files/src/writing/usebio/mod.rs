//! An event as USEBIO 1.2, in the forms that Compscore writes for pairs and EBUScore for the rest.

mod boards;
mod matches;
mod participants;
mod xml;

use std::io;

use gps_bridge::Method;
use time::Date;

use self::xml::Xml;
use super::Scored;
use super::numbering::{self, Ids};
use crate::{Kind, TeamScoring};

/// An event, with the numbers that the file gives to its parts.
struct Numbered<'a> {
    scored: &'a Scored<'a>,
    event_type: &'static str,
    pair_ids: Vec<String>,
    team_ids: Vec<String>,
    board_numbers: Vec<u32>,
    /// For each board, the matchpoints for beating every other table of its session.
    tops: Vec<f64>,
    /// The largest of them, which totals are out of.
    top: f64,
}

/// The places of the boards and matches that are written together.
#[derive(Clone, Default)]
struct Session {
    boards: Vec<usize>,
    matches: Vec<usize>,
}

pub(super) fn write(scored: &Scored, out: &mut dyn io::Write) -> io::Result<()> {
    let event = scored.event;
    let mut sessions = vec![Session::default(); scored.sessions.len()];
    let mut of_boards = scored.board_sessions();
    let tables = matches::tables(scored);
    let of_matches = matches::sessions(&tables, &of_boards).unwrap_or_else(|| {
        // USEBIO has no place for a match that goes on in another session.
        sessions.truncate(1);
        of_boards.fill(0);
        vec![0; tables.len()]
    });
    (0..).zip(&of_boards).for_each(|(board, &session)| sessions[session].boards.push(board));
    (0..).zip(of_matches).for_each(|(place, session)| sessions[session].matches.push(place));
    let top = |tables: u32| 2.0 * f64::from(tables.max(2) - 1);
    let file = Numbered {
        scored,
        event_type: match (event.kind, scored.method) {
            (Kind::Teams, _) => "TEAMS",
            (Kind::Individual, _) => "INDIVIDUAL",
            (Kind::Pairs, Method::Matchpoints) => "MP_PAIRS",
            (Kind::Pairs, Method::Butler | Method::UntrimmedButler) => "BUTLER_PAIRS",
            (Kind::Pairs, _) => "CROSS_IMP",
        },
        pair_ids: numbering::pair_ids(event, Ids::Numbers),
        team_ids: numbering::team_ids(event, Ids::Numbers),
        board_numbers: numbering::board_numbers(event, &of_boards, false),
        tops: event.fields().into_iter().map(top).collect(),
        top: top(event.field()),
    };
    let results = |xml: &mut Xml, session: &Session| {
        session.matches.iter().for_each(|&place| file.team_match(xml, place, &tables[place]));
        file.travellers(xml, &session.boards);
    };
    Xml::document(out, |xml| {
        xml.group("CLUB", &[], |xml| {
            let club = event.club.clone().unwrap_or_default();
            xml.text("CLUB_NAME", club.name);
            xml.text("CLUB_ID_NUMBER", club.number);
        });
        xml.group("EVENT", &[("EVENT_TYPE", file.event_type)], |xml| {
            file.heading(xml, sessions.len());
            let whole = |xml: &mut Xml| {
                file.participants(xml);
                results(xml, &sessions[0]);
            };
            match (sessions.len(), event.kind) {
                (1, Kind::Teams) => xml.group("SESSION", &[("SESSION_ID", "1")], whole),
                (1, _) => whole(xml),
                _ => {
                    file.participants(xml);
                    for (session, (name, day)) in sessions.iter().zip(&scored.sessions) {
                        xml.group("SESSION", &[("SESSION_ID", name)], |xml| {
                            xml.optional("DATE", day.map(date));
                            results(xml, session);
                            file.hands(xml, &session.boards);
                        });
                    }
                }
            }
        });
        if let [session] = &sessions[..] {
            file.hands(xml, &session.boards);
        }
    })
}

fn date(date: Date) -> String {
    format!("{:02}/{:02}/{:04}", date.day(), u8::from(date.month()), date.year())
}

impl Numbered<'_> {
    fn heading(&self, xml: &mut Xml, sessions: usize) {
        let Scored { event, method, .. } = *self.scored;
        let pairwise = match method {
            Method::Matchpoints => "MATCH_POINTS",
            Method::Butler | Method::UntrimmedButler => "BUTLER_IMPS",
            _ => "CROSS_IMPS",
        };
        if event.kind == Kind::Teams {
            let [of_boards, of_matches] = match event.team_scoring {
                TeamScoring::VictoryPoints => ["IMPS", "VPS"],
                TeamScoring::PointABoard => ["PAB", "PAB"],
                _ => ["IMPS", "IMPS"],
            };
            xml.text("BOARD_SCORING_METHOD", of_boards);
            xml.text("MATCH_SCORING_METHOD", of_matches);
            xml.own("TEAM_SCORING", Some(event.team_scoring));
        } else {
            xml.text("BOARD_SCORING_METHOD", pairwise);
        }
        xml.own("SCORING", Some(method));
        xml.text("PROGRAM_NAME", "Global Player Service");
        xml.text("PROGRAM_VERSION", env!("CARGO_PKG_VERSION"));
        xml.text("EVENT_DESCRIPTION", &event.title);
        xml.own("SESSION_NAME", Some(&event.session).filter(|name| !name.is_empty()));
        xml.optional("DATE", event.date.map(date));
        xml.text("SESSION_COUNT", sessions);
        xml.text("SECTION_COUNT", 1);
        if event.kind == Kind::Teams {
            let has_pairs = event.pairs.iter().any(|pair| pair.team.is_some());
            xml.text("TEAM_PAIRING_AVAILABLE", if has_pairs { "Y" } else { "N" });
            xml.text("PAIRWISE_SCORING_METHOD", pairwise);
        } else {
            xml.text("WINNER_TYPE", if self.scored.has_two_winners() { 2 } else { 1 });
        }
        let lines = self.scored.pairs.iter().chain(&self.scored.teams);
        let awards = lines.filter_map(|line| line.master_points.as_deref());
        let mut kinds = awards.flat_map(participants::awards).map(|(_, kind)| kind);
        let first = kinds.next();
        let only = first.as_ref().filter(|&first| kinds.all(|kind| kind == *first));
        xml.optional("MASTER_POINT_TYPE", only.and_then(Option::as_ref));
        xml.text("MPS_AWARDED_FLAG", if first.is_some() { "Y" } else { "N" });
    }
}
