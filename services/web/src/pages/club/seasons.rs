//! A club's seasons, and the form that defines one.

use axum::body::Bytes;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use gps_proto::v1::*;
use gps_views::season;
use maud::{Markup, html};
use tonic::Status;

use super::{path, with_role};
use crate::form::{Form, checkbox, select};
use crate::layout::Answer;
use crate::parts::day_text;
use crate::visit::{Visit, ask};

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Answer {
    draw(&visit, id, Form::default()).await
}

async fn draw(visit: &Visit, id: String, form: Form) -> Answer {
    let club = with_role(visit, id.clone(), ClubRole::Unspecified).await?;
    let all = ask!(visit, clubs.list_seasons(ClubRequest { id }))?;
    let edited = form.value("save", "id", &visit.query("edit"));
    let edited = all.seasons.iter().find(|season| season.id == edited);
    let content = html! {
        (form.outcome(visit, &[("remove", "The season is removed. Under Changes you can bring it back.")]))
        div.columns {
            @if edited.is_none() {
                section {
                    h2 { "Seasons" }
                    @if all.seasons.is_empty() { p { "The club has no season yet." } }
                    ul.rows {
                        @for one in &all.seasons {
                            li { a href={ "/ladders/" (one.id) } { bdi { (one.title) } } p.note { bdi { (season::terms(one, day_text)) } } }
                        }
                        @for other in all.ladders.iter().filter(|ladder| !ladder.season) {
                            li { a href={ "/ladders/" (other.id) } { bdi { (other.title) } } }
                        }
                    }
                }
            }
            @if club.role() >= ClubRole::Director { (definition(&club, edited, &all.series, &form)) }
        }
    };
    Ok(super::page(&club, "Seasons", &form, content))
}

fn definition(club: &Club, old: Option<&ClubLadder>, series: &[String], form: &Form) -> Markup {
    let now = old.cloned().unwrap_or_default();
    let value = |name, now: &str| form.value("save", name, now);
    let number = |name, now: Option<i32>| {
        value(name, &now.map(|number| number.to_string()).unwrap_or_default())
    };
    let measure = match now.scoring() {
        _ if now.slams => "slams",
        Scoring::Imp => "imp",
        _ => "mp",
    };
    let measures = [
        ("mp", "Percentages at matchpoints"),
        ("imp", "IMPs a board"),
        ("slams", "Slams bid and made"),
    ];
    let handicaps = [
        (Handicap::Unspecified, "None"),
        (Handicap::Form, "From each player's last 8 nights"),
        (Handicap::Rating, "From each player's rating before the night"),
        (Handicap::Fixed, "Fixed, as listed below"),
    ];
    let handicaps = handicaps.map(|(kind, label)| (kind.as_str_name(), label));
    let listed = now
        .handicaps
        .iter()
        .map(|one| format!("{} (~{}) = {}\n", one.player, one.player_id, one.points));
    html! {
        section {
            h2 { @if old.is_some() { "Change " bdi { (now.title) } } @else { "A new season" } }
            form.fields id="season" method="post" action=(path(club, "/seasons")) {
                input type="hidden" name="id" value=(now.id);
                input type="hidden" name="min_boards" value=[now.min_boards];
                label { "Title" input name="title" value=(value("title", &now.title)) required placeholder="Championship 2027"; }
                label {
                    "Series"
                    input name="series" value=(value("series", &now.series)) list="series";
                    span.note { "Such as Tuesday Pairs. Leave it empty to count every event." }
                }
                datalist id="series" { @for name in series { option value=(name) {} } }
                div.beside {
                    label { "First day" input type="date" name="first_day" value=(value("first_day", now.first_day())); }
                    label { "Last day" input type="date" name="last_day" value=(value("last_day", now.last_day())); }
                }
                label { "Ranked by" (select("measure", &value("measure", measure), measures)) }
                div.beside {
                    label { "Best nights that count" input type="number" min="1" name="best" value=(number("best", now.best)); }
                    label { "Nights to qualify" input type="number" min="1" name="min_events" value=(number("min_events", now.min_events)); }
                }
                span.note { "With neither, it is the mean of all the boards that each has played." }
                (checkbox("pairs", form.is_checked("save", "pairs", now.pairs), "Rank pairs, and not players."))
                label { "Handicap" (select("handicap", &value("handicap", now.handicap().as_str_name()), handicaps)) }
                details open[!value("handicaps", if now.handicaps.is_empty() { "" } else { "some" }).is_empty()] {
                    summary { "Fixed handicaps" }
                    label {
                        "One a line, such as Ann Lee = 2.5"
                        textarea name="handicaps" rows="6" { (value("handicaps", &String::from_iter(listed))) }
                    }
                }
                button.main name="do" value="save" { "Publish the season" }
            }
        }
    }
}

pub(super) async fn send(visit: Visit, Path(id): Path<String>, body: Bytes) -> Answer<Response> {
    let form = Form::sent(body);
    match save(&visit, &id, &form).await {
        Ok(season) => Ok(form.done(&format!("/ladders/{}", season.id))),
        Err(refusal) => Ok(draw(&visit, id, form.refused(refusal)).await?.into_response()),
    }
}

async fn save(visit: &Visit, club: &str, form: &Form) -> Result<ClubLadder, Status> {
    let (title, mut id) = (form.get("title"), form.get("id"));
    if id.is_empty() {
        let all = ask!(visit, clubs.list_seasons(ClubRequest { id: club.to_owned() }))?;
        id = new_id(&title, &all.ladders);
    }
    let day = |name| Some(form.get(name)).filter(|day| !day.is_empty());
    let listed = form.get("handicaps");
    let request = ClubLadder {
        id,
        club: club.to_owned(),
        title,
        series: form.get("series"),
        first_day: day("first_day"),
        last_day: day("last_day"),
        scoring: if form.get("measure") == "imp" { Scoring::Imp } else { Scoring::Mp }.into(),
        slams: form.get("measure") == "slams",
        best: form.number("best")?,
        min_events: form.number("min_events")?,
        min_boards: form.number("min_boards")?,
        pairs: form.has("pairs"),
        handicap: Handicap::from_str_name(&form.get("handicap")).unwrap_or_default().into(),
        handicaps: listed
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(handicap)
            .collect::<Result<_, _>>()?,
        ..Default::default()
    };
    ask!(visit, duplicate.set_club_ladder(request))
}

/// An id made of a title, which none of the club's ladders has.
fn new_id(title: &str, ladders: &[Ladder]) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words).join("-").to_ascii_lowercase();
    let stem =
        if stem.len() < 2 { "season" } else { stem[..stem.len().min(18)].trim_end_matches('-') };
    let is_free =
        |id: &String| ladders.iter().all(|ladder| ladder.id.rsplit('.').next() != Some(id));
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// `Ann Lee = 2.5`, or with her id as in `Ann Lee (~7) = 2.5`.
fn handicap(line: &str) -> Result<PlayerHandicap, Status> {
    let parts = line.rsplit_once('=').and_then(|(name, points)| {
        Some((name.trim(), points.trim().replace(',', ".").parse().ok()?))
    });
    let unfit = || {
        Status::invalid_argument(format!(
            "{} is not a handicap such as Ann Lee = 2.5",
            gps_platform::input::quoted(line)
        ))
    };
    let (name, points) = parts.ok_or_else(unfit)?;
    let id =
        name.strip_suffix(')').and_then(|name| name.rsplit_once("(~")).map_or("", |(_, id)| id);
    Ok(PlayerHandicap { player: name.to_owned(), player_id: id.to_owned(), points })
}
