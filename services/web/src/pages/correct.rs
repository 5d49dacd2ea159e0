//! A director corrects one line of a traveller, or rules on it.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_bridge::{Seat, Side};
use gps_proto::limits::LINE_CHARS;
use gps_proto::v1::*;
use gps_views::player::known_as;
use gps_views::traveller::Line;
use maud::{Markup, html};
use tonic::Status;

use super::board;
use crate::form::{self, Form, checkbox, select};
use crate::layout::{Answer, Page, missing};
use crate::parts::results::{outcome, pair, score};
use crate::visit::{Visit, ask};

/// What the board's page says afterwards.
pub(super) const DONE: &[(&str, &str)] = &[
    ("correct", "The line is corrected, and the event is scored afresh."),
    ("rule", "The ruling stands, and the event is scored afresh."),
    ("void", "The line is void, and the event is scored afresh."),
    ("reinstate", "The ruling is taken back, and the event is scored afresh."),
];

pub(super) async fn may_rule(visit: &Visit, event: &Event) -> bool {
    if visit.me.is_none() || event.club.is_empty() {
        return visit.is_admin();
    }
    let club = ask!(visit, clubs.get_club(ClubRequest { id: event.club.clone() }));
    club.is_ok_and(|club| club.role() >= ClubRole::Director)
}

pub(super) async fn page(visit: Visit, Path(ids): Path<(String, String)>) -> Answer {
    draw(&visit, ids, &Form::default()).await
}

async fn draw(visit: &Visit, (id, result): (String, String), form: &Form) -> Answer {
    visit.account()?;
    let board = ask!(visit, duplicate.get_board(GetBoardRequest { id }))?;
    let found = board.results.iter().find(|line| line.id == result).zip(board.event.as_ref());
    let (result, event) =
        found.ok_or_else(|| missing("this board has no such line in an event"))?;
    if !may_rule(visit, event).await {
        return Err(Status::permission_denied("only a director may correct a result").into());
    }
    let request = GetEventRequest { id: event.id.clone() };
    let pairs = match event.kind() {
        // An event that is too large to be shown whole can still have its scores corrected.
        EventKind::Pairs => ask!(visit, duplicate.get_event(request)).unwrap_or_default().ranking,
        _ => Vec::new(),
    };
    let line = Line::new(result);
    let content = html! {
        (form.outcome(visit, &[]))
        section {
            @for side in Side::ALL { p.abreast { span.by { (side) " " } (pair(&line, side)) } }
            p { (outcome(&board, &line)) " " b { (score(line.score[Side::NorthSouth])) } " to North-South" }
        }
        div.columns { (correction(result, &pairs, form)) (ruling(result, form)) }
        p.actions { a.button href={ "/boards/" (board.id) } { "Back to the board" } }
    };
    let page = Page::new(format!("Correct board {}", board.number), content);
    Ok(page.lead(board::origin(&board)).after(form.refusal.as_ref()))
}

fn reason(form: &Form, what: &str) -> Markup {
    html! {
        label {
            "Reason, which members can read"
            input name="reason" value=(form.value(what, "reason", "")) required maxlength=(LINE_CHARS) autocomplete="off";
        }
    }
}

fn correction(result: &TableResult, pairs: &[RankedPair], form: &Form) -> Markup {
    let tricks = result.tricks.map(|tricks| tricks.to_string()).unwrap_or_default();
    let value = |name, now| form.value("correct", name, now);
    let blank = || (String::new(), "–".to_owned());
    let seats = Seat::ALL.map(|seat| (seat.to_string(), seat.name().to_owned()));
    let counts = (0..=13).map(|count| (count.to_string(), count.to_string()));
    let choices = || {
        let all = pairs.iter().map(|pair| {
            let names = pair.members.iter().map(|member| known_as(&member.name, &member.full_name));
            (
                format!("#{}", pair.number),
                format!("{}: {}", pair.id, Vec::from_iter(names).join(" & ")),
            )
        });
        [(String::new(), "As it is".to_owned())].into_iter().chain(all)
    };
    html! {
        section {
            h2 { "It was entered wrongly" }
            form.fields id="correction" method="post" {
                input type="hidden" name="was" value={ (result.contract()) " " (result.declarer()) " " (tricks) };
                div.beside {
                    label { "Contract" input name="contract" value=(value("contract", result.contract())) autocapitalize="characters" autocomplete="off"; }
                    label { "Declarer" (select("declarer", &value("declarer", result.declarer()), [blank()].into_iter().chain(seats))) }
                    label { "Tricks" (select("tricks", &value("tricks", &tricks), [blank()].into_iter().chain(counts))) }
                }
                span.note { "A contract is written as 3NT, 4SX or Pass. The tricks are all that declarer took." }
                (checkbox("swap", form.is_checked("correct", "swap", false), "The two pairs sat the other way round."))
                @if !pairs.is_empty() {
                    label { "The pair that sat North-South" (select("pair_ns", &value("pair_ns", ""), choices())) }
                    label { "The pair that sat East-West" (select("pair_ew", &value("pair_ew", ""), choices())) }
                    span.note { "If that pair is on another line of this board, the two pairs change places." }
                }
                (reason(form, "correct"))
                button.main name="do" value="correct" { "Correct the line" }
            }
        }
    }
}

fn ruling(result: &TableResult, form: &Form) -> Markup {
    let what = form.get("do");
    let what = if what == "correct" { "rule" } else { &what };
    let fines = || {
        ["", "5%", "10%", "20%", "25%", "50%", "1 IMP", "2 IMPs", "3 IMPs", "6 IMPs"]
            .map(|fine| (fine, if fine.is_empty() { "None" } else { fine }))
    };
    html! {
        section {
            h2 { "A ruling" }
            form.fields id="ruling" method="post" {
                @for (side, name) in [("ns", "North-South"), ("ew", "East-West")] {
                    @let fine = format!("fine_{side}");
                    div.beside {
                        label { (name) " get" input name=(side) value=(form.value(what, side, "")) autocomplete="off"; }
                        label { "Their fine" (select(&fine, &form.value(what, &fine, ""), fines())) }
                    }
                }
                span.note {
                    "Give each side's own score: " code { "A+" } ", " code { "A" } " or " code { "A-" } "; a score such as "
                    code { "-620" } "; " code { "65%" } " or " code { "2 IMPs" } "; or " code { "60% of 420 and 40% of -50" }
                    ". A side that is left empty keeps the table's score."
                }
                input type="hidden" name="table" value=[result.score_ns];
                (reason(form, what))
                div.actions {
                    button.main name="do" value="rule" { "Give the ruling" }
                    @if result.count > 0 { button name="do" value="void" { "Make the line void" } }
                    @if result.ruled { button name="do" value="reinstate" { "Take back the ruling" } }
                }
            }
        }
    }
}

pub(super) async fn send(
    visit: Visit,
    Path(ids): Path<(String, String)>,
    body: Bytes,
) -> Answer<Response> {
    let form = Form::sent(body);
    match carry_out(&visit, ids.1.clone(), &form).await {
        Ok(Ruling { board_id, .. }) => Ok(form.done(&format!("/boards/{board_id}"))),
        Err(refusal) => Ok(draw(&visit, ids, &form.refused(refusal)).await?.into_response()),
    }
}

async fn carry_out(visit: &Visit, id: String, form: &Form) -> Result<Ruling, Status> {
    let reason = form.get("reason");
    let given = |name| Some(form.get(name)).filter(|text| !text.is_empty());
    match form.get("do").as_str() {
        "correct" => {
            let (swap_directions, pair_ns, pair_ew) =
                (form.has("swap"), given("pair_ns"), given("pair_ew"));
            let moves_pairs = swap_directions || pair_ns.is_some() || pair_ew.is_some();
            let mut request = CorrectResultRequest {
                id,
                reason,
                swap_directions,
                pair_ns,
                pair_ew,
                ..Default::default()
            };
            // Giving the contract again would score it afresh, and so undo any ruling.
            let now = ["contract", "declarer", "tricks"].map(|name| form.get(name)).join(" ");
            if !moves_pairs || now.trim() != form.get("was") {
                (request.contract, request.declarer) = (given("contract"), given("declarer"));
                request.tricks = form.number("tricks")?;
            }
            ask!(visit, duplicate.correct_result(request))
        }
        "rule" => {
            let table = form.number("table")?;
            let parts = [(Side::NorthSouth, "ns", "fine_ns"), (Side::EastWest, "ew", "fine_ew")]
                .map(|(side, score, fine)| {
                    let own = given(score).or(table.map(|score| side.signed(score).to_string()))?;
                    let fine =
                        given(fine).map(|fine| format!(", fined {fine}")).unwrap_or_default();
                    Some(format!("{side} {}{fine}", own.replace('−', "-")))
                });
            let is_empty = ["ns", "ew", "fine_ns", "fine_ew"].iter().all(|name| !form.has(name));
            let ([Some(ns), Some(ew)], false) = (parts, is_empty) else {
                return Err(Status::invalid_argument("say what each side gets"));
            };
            let ruling = Some(format!("{ns}; {ew}"));
            ask!(
                visit,
                rulings.adjust_result(AdjustResultRequest {
                    id,
                    reason,
                    ruling,
                    ..Default::default()
                })
            )
        }
        "void" => ask!(visit, rulings.void_result(RulingRequest { id, reason })),
        "reinstate" => ask!(visit, rulings.reinstate_result(RulingRequest { id, reason })),
        _ => Err(form::unknown()),
    }
}
