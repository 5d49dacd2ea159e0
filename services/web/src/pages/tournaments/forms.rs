//! From the forms of a tournament's pages to its methods.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::v1::*;
use tonic::Status;

use crate::layout::Answer;
use crate::live;
use crate::visit::{Visit, ask, field, fields};

pub(super) async fn send(visit: Visit, Path(id): Path<String>, form: Bytes) -> Answer<Response> {
    visit.account()?;
    let text = |name| field(&form, name).trim().to_owned();
    let number = |name| text(name).parse().unwrap_or(0);
    let (own, table) = (super::request(&id), number("table"));
    let back = format!("/tournaments/{}", id.parse::<u64>().unwrap_or_default());
    let to = |seat: TournamentSeat| {
        let address = seat.table.map_or(back.clone(), |table| format!("/tables/{table}"));
        Ok(Redirect::to(&address).into_response())
    };
    match text("do").as_str() {
        "enter" => {
            let mut players = fields(&form, "player");
            players.retain(|name| !name.trim().is_empty());
            ask!(visit, tournaments.add_entry(AddEntryRequest { id, players, name: text("name") }))
                .map(drop)
        }
        "play" => {
            let tournament = ask!(visit, tournaments.get_tournament(own.clone()))?;
            if !tournament.entered {
                ask!(visit, tournaments.add_entry(AddEntryRequest { id, ..Default::default() }))?;
            }
            return to(ask!(visit, tournaments.get_seat(own))?);
        }
        "accept" => {
            ask!(visit, tournaments.accept_entry(EntryRequest { id, entry: text("entry") }))
                .map(drop)
        }
        "withdraw" => {
            ask!(visit, tournaments.withdraw_entry(EntryRequest { id, entry: text("entry") }))
                .map(drop)
        }
        "partner" => {
            let wanted = text("wanted") == "true";
            ask!(visit, tournaments.ask_for_partner(AskForPartnerRequest { id, wanted })).map(drop)
        }
        "card" => {
            ask!(visit, tournaments.set_convention_card(TournamentText { id, text: text("text") }))
                .map(drop)
        }
        "call" => ask!(visit, tournaments.call_director(TournamentText { id, text: text("text") }))
            .map(drop),
        "start" => {
            let request = StartTournamentRequest { id, fit_rounds: !text("fit").is_empty() };
            ask!(visit, tournaments.start_tournament(request)).map(drop)
        }
        what @ ("pause" | "resume") => {
            let request = PauseTournamentRequest { id, resume: what == "resume" };
            ask!(visit, tournaments.pause_tournament(request)).map(drop)
        }
        "time" => {
            ask!(visit, tournaments.add_time(AddTimeRequest { id, minutes: number("minutes") }))
                .map(drop)
        }
        "announce" => {
            ask!(visit, tournaments.announce(AnnounceRequest { id, text: text("text"), table }))
                .map(drop)
        }
        "answer" => {
            ask!(visit, tournaments.answer_call(AnnounceRequest { id, text: text("text"), table }))
                .map(drop)
        }
        "visit" => {
            return to(ask!(visit, tournaments.visit_table(TournamentTableRequest { id, table }))?);
        }
        "undo" => {
            ask!(visit, tournaments.allow_undo(AllowUndoRequest { id, table, seat: text("seat") }))
                .map(drop)
        }
        "rule" => {
            let ruling = ruling(text("award"), text("score"))?;
            let request = RuleOnBoardRequest {
                id,
                table,
                board: number("board"),
                ruling,
                reason: text("reason"),
            };
            ask!(visit, tournaments.rule_on_board(request)).map(drop)
        }
        "substitute" => {
            let request =
                SubstituteRequest { id, player: text("player"), substitute: text("substitute") };
            ask!(visit, tournaments.substitute(request)).map(drop)
        }
        "cancel" => {
            let stop_repeating = !text("stop_repeating").is_empty();
            let request = CancelTournamentRequest { id, reason: text("reason"), stop_repeating };
            ask!(visit, tournaments.cancel_tournament(request)).map(drop)
        }
        _ => Err(Status::invalid_argument("the form asks for nothing")),
    }?;
    Ok(live::done(&visit, &back))
}

/// A bare number is North-South's score.
fn ruling(award: String, score: String) -> Result<String, Status> {
    match (award.is_empty(), score.parse::<i16>()) {
        (true, Ok(score)) => Ok(format!("NS {score}; EW {}", -i32::from(score))),
        (true, _) if !score.is_empty() => Ok(score),
        (false, _) if score.is_empty() => Ok(award),
        _ => Err(Status::invalid_argument("choose an average or give a score, and not both")),
    }
}
