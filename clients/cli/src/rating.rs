//! `gps rating`, and leaving a club out of the service's.

use anyhow::Result;
use clap::Args;
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::columns;
use gps_views::rating::{how_sure, signed};

#[derive(Args)]
pub(crate) struct Rating {
    /// A player or a guest
    #[arg(required_unless_present = "event")]
    name: Option<String>,
    /// Show this club's own rating of them
    #[arg(long, value_name = "ID")]
    club: Option<String>,
    /// Show an event's pairs beside what was expected of them
    #[arg(long, value_name = "ID", conflicts_with_all = ["name", "club"])]
    event: Option<String>,
}

pub(crate) async fn run(out: Output, client: &Client, options: Rating) -> Result<()> {
    if let Some(id) = options.event {
        let request = GetEventRatingRequest { id };
        let rating =
            client.call(async |api| api.ratings().get_event_rating(request.clone()).await).await?;
        return out.answer(&rating, || event(&rating));
    }
    let (name, club) = (options.name.unwrap_or_default(), options.club.unwrap_or_default());
    let request = GetPlayerRatingRequest { name, club };
    let rating =
        client.call(async |api| api.ratings().get_player_rating(request.clone()).await).await?;
    out.answer(&rating, || player(&rating))
}

pub(crate) async fn leave_out(
    out: Output,
    client: &Client,
    id: String,
    left_out: bool,
) -> Result<()> {
    let request = LeaveClubOutRequest { id, left_out };
    let fit = client.call(async |api| api.ratings().leave_club_out(request.clone()).await).await?;
    let news = if left_out { "are left out of" } else { "are no longer left out of" };
    out.answer(&fit, || vec![format!("The events of {} {news} the service's rating.", request.id)])
}

fn player(own: &PlayerRating) -> Vec<String> {
    let others = own.scopes.iter().filter(|scope| scope.club != own.club && !scope.club.is_empty());
    let others = others
        .map(|scope| format!("--club {} shows the rating at {}.", scope.club, scope.club_name));
    let Some(rating) = own.rating else {
        return [format!("{} has no rating here.", own.player)].into_iter().chain(others).collect();
    };
    let name = |partner: &Option<RatedPlayer>| partner.clone().unwrap_or_default().name;
    let partnerships = own.partnerships.iter().map(|one| {
        let [expected, scored, difference] = figures(one.score);
        [name(&one.partner), one.nights.to_string(), expected, scored, difference]
    });
    let nights = own.nights.iter().map(|night| {
        let [expected, scored, _] = figures(night.score);
        let (after, change) = (format!("{:.1}%", night.after), signed(night.after - night.before));
        [
            night.date.clone(),
            night.title.clone(),
            name(&night.partner),
            expected,
            scored,
            after,
            change,
        ]
    });
    [
        vec![format!(
            "{} has a rating of {rating:.2}%, with an uncertainty of {:.2}.",
            own.player, own.uncertainty
        )],
        how_sure(own).into_iter().chain(others).collect(),
        vec![String::new()],
        columns(["Partner", ">Nights", ">Expected", ">Scored", ">Difference"], partnerships),
        vec![String::new()],
        columns(["Date", "Event", "Partner", ">Expected", ">Scored", ">Rating", ">Change"], nights),
    ]
    .concat()
}

fn event(rating: &EventRating) -> Vec<String> {
    let Some(strength) = rating.strength else {
        return vec!["That event is not rated, or not yet.".to_owned()];
    };
    let rows = rating.pairs.iter().map(|pair| {
        let [expected, scored, difference] = figures(pair.score);
        let names = Vec::from_iter(pair.members.iter().map(|member| member.name.as_str()));
        [names.join(" & "), expected, scored, difference]
    });
    let table = columns(["Names", ">Expected", ">Scored", ">Difference"], rows);
    [vec![format!("The strength of the field was {strength:.1}%.")], table].concat()
}

fn figures(score: Option<Expectation>) -> [String; 3] {
    let Expectation { expected, actual, .. } = score.unwrap_or_default();
    [format!("{expected:.1}%"), format!("{actual:.1}%"), signed(actual - expected)]
}
