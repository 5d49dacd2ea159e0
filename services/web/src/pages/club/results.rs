//! A club's events, by series.

use axum::extract::Path;
use gps_proto::v1::{ClubRequest, ClubRole, ListEventsRequest};
use maud::html;

use super::{path, with_role};
use crate::form::Form;
use crate::layout::Answer;
use crate::pages::event;
use crate::parts::{address, older};
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    let club = with_role(&visit, id.clone(), ClubRole::Unspecified).await?;
    let (series, page_token) = (visit.query("series"), visit.query("after"));
    let all_series = ask!(visit, clubs.list_seasons(ClubRequest { id: id.clone() }))?.series;
    let request = ListEventsRequest {
        club: id,
        series: series.clone(),
        page_token,
        page_size: 50,
        by_date: true,
    };
    let page = ask!(visit, duplicate.list_events(request))?;
    let (here, form) = (&path(&club, "/results"), Form::default());
    let content = html! {
        (form.outcome(&visit, &[("remove", "The event is removed. Under Changes you can bring it back.")]))
        @if club.role() >= ClubRole::Director {
            p.actions { a.button.main href={ "/events/upload?club=" (club.id) } { "Upload a night" } }
        }
        @if !all_series.is_empty() {
            nav.tabs aria-label="Series" {
                a href=(here) aria-current=[series.is_empty().then_some("page")] { "Every series" }
                @for name in &all_series {
                    a href=(address(here, &[("series", name)])) aria-current=[(*name == series).then_some("page")] { bdi { (name) } }
                }
            }
        }
        section { (event::table(&page.events, false)) }
        (older(here, &[("series", &series)], &page.next_page_token))
    };
    Ok(super::page(&club, "Results", &form, content))
}
