//! Loading members from a spreadsheet: first a preview, and then the import. Between the two the file
//! waits in the form.

use axum::extract::{Path, Request};
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gps_proto::limits;
use gps_proto::v1::{Club, ClubRole, ImportMembersRequest, ImportMembersResponse};
use gps_views::words::{count, member_row};
use maud::{Markup, html};
use tonic::Status;

use super::{members, path, with_role};
use crate::form::{self, Form};
use crate::layout::Answer;
use crate::parts::{headings, sentence};
use crate::visit::{Visit, ask};

pub(super) fn chooser(club: &Club) -> Markup {
    html! {
        section {
            h2 { "Load members from a spreadsheet" }
            form.fields id="roster" method="post" action=(path(club, "/roster")) enctype="multipart/form-data" {
                label {
                    "The list, saved as CSV"
                    input type="file" name="file" required;
                    span.note { "It needs a column headed Name, or First name and Surname. It may have Number, E-mail and Role." }
                }
                button { "Check the list" }
            }
        }
    }
}

pub(super) async fn send(
    visit: Visit,
    Path(id): Path<String>,
    request: Request,
) -> Answer<Response> {
    let club = with_role(&visit, id, ClubRole::Manager).await?;
    Ok(match import(&visit, &club, request).await {
        Ok((_, None)) => Redirect::to(&path(&club, "/members?done=load")).into_response(),
        Ok((answer, Some(file))) => {
            super::page(&club, "Members", &Form::default(), preview(&club, &answer, &file))
                .into_response()
        }
        Err(refusal) => {
            members::draw(&visit, club.id, Form::default().refused(refusal)).await?.into_response()
        }
    })
}

/// After a dry run it also returns the file.
async fn import(
    visit: &Visit,
    club: &Club,
    request: Request,
) -> Result<(ImportMembersResponse, Option<Vec<u8>>), Status> {
    let (mut file, mut dry_run) = (Vec::new(), true);
    for part in form::parts(request).await? {
        match part.name.as_str() {
            "file" => file = part.bytes.to_vec(),
            "held" => {
                (file, dry_run) = (BASE64_STANDARD.decode(&part.bytes).unwrap_or_default(), false)
            }
            _ => {}
        }
    }
    let piece = |data: &[u8], last| ImportMembersRequest {
        id: club.id.clone(),
        dry_run,
        data: data.to_vec(),
        last,
    };
    let pieces =
        file.chunks(limits::PIECE_BYTES).map(|data| piece(data, false)).chain([piece(&[], true)]);
    let pieces = futures_util::stream::iter(Vec::from_iter(pieces));
    Ok((ask!(visit, clubs.import_members(pieces))?, dry_run.then_some(file)))
}

fn preview(club: &Club, answer: &ImportMembersResponse, file: &[u8]) -> Markup {
    let bad = Vec::from_iter(answer.rows.iter().filter(|row| row.fault.is_some()));
    let new = answer.rows.iter().filter(|row| !row.listed).count();
    html! {
        @if bad.is_empty() {
            p.caution { "Nothing is saved yet. The list has " (count(answer.rows.len(), "row")) ", and would add " (count(new, "member")) "." }
            form.actions method="post" action=(path(club, "/roster")) enctype="multipart/form-data" {
                input type="hidden" name="held" value=(BASE64_STANDARD.encode(file));
                button.main id="load" { "Load them" }
                a.button href=(path(club, "/members")) { "Cancel" }
            }
        } @else {
            div.problem role="alert" {
                p { "Nobody is loaded, since the list has " (count(bad.len(), "bad row")) ". Mend the file, and check it again." }
                ul.warnings { @for row in &bad { li { "Line " (row.line) ": " bdi { (row.fault()) } } } }
            }
            (chooser(club))
        }
        @for warning in &answer.warnings { p.note { bdi { (sentence(warning)) } } }
        section {
            table.results {
                (headings(&["Line", "<Name", "<Number?", "<E-mail?", "<Role?", "<Outcome"]))
                tbody {
                    @for row in &answer.rows {
                        tr.bad[row.fault.is_some()] {
                            td { (row.line) }
                            th.text.pair scope="row" { bdi { (row.full_name) } }
                            td.text.wide { bdi { (row.number) } }
                            td.text.wide { bdi { (row.email) } }
                            td.text.wide { (row.role().name()) }
                            td.text.pair { bdi { (member_row(row)) } }
                        }
                    }
                }
            }
        }
    }
}
