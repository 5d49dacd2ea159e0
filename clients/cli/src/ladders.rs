//! `gps ladders`.

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::count;
use gps_views::season;
use jiff::civil::Date;

use crate::boards::day;

#[derive(Subcommand)]
pub(crate) enum Action {
    /// Define a ladder, or define one of yours anew (organisers and directors)
    Set(Box<Definition>),
    /// Show a season, night by night
    Show {
        #[command(flatten)]
        ladder: Named,
        /// Print it as CSV
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Freeze a season
    Close(Named),
    /// Let a closed season change again
    Reopen(Named),
    /// Remove one of your ladders; its results stay
    Remove(Named),
}

#[derive(Args)]
pub(crate) struct Named {
    id: String,
    /// Look for it among this club's seasons, where the CLUB. of an id may be left out
    #[arg(long, value_name = "ID")]
    club: Option<String>,
}

impl Named {
    async fn id(self, client: &Client) -> Result<String> {
        let Some(club) = self.club else { return Ok(self.id) };
        let request =
            GetScoreboardRequest { ladder: self.id, club, page_size: 1, ..Default::default() };
        let page = client.call(async |api| api.scoreboards().get_scoreboard(request.clone()).await);
        Ok(page.await?.ladder.unwrap_or_default().id)
    }
}

#[derive(Args)]
pub(crate) struct Definition {
    /// What `gps scoreboard` calls it: 2 to 24 letters, digits or -
    id: String,
    /// Which boards count; imp takes in Butler events
    #[arg(long, ignore_case = true, value_parser = ["mp", "imp"])]
    scoring: String,
    /// Its heading [default: the id]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The first day that counts
    #[arg(long, value_name = "DAY", value_parser = day)]
    from: Option<Date>,
    /// The last day that counts
    #[arg(long, value_name = "DAY", value_parser = day)]
    to: Option<Date>,
    /// Count only the events in this series, or whose titles hold this text
    #[arg(long, value_name = "TEXT")]
    series: Option<String>,
    /// Which results count [default: all, or with --series imported]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    sources: Vec<Origin>,
    /// How many boards make a rank final [default: as on imp and mp]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    min_boards: Option<i32>,
    /// The club whose season it is
    #[arg(long, value_name = "ID")]
    club: Option<String>,
    /// Rank by the mean of each player's best N nights
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    best: Option<i32>,
    /// How many nights make a rank final; each night then weighs the same [default: --best]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    min_nights: Option<i32>,
    /// Rank pairs, and not players
    #[arg(long)]
    pairs: bool,
    /// Rank by the number of slams bid and made
    #[arg(long)]
    slams: bool,
    /// Add handicaps that follow each player's last 8 nights, or their rating
    #[arg(long, ignore_case = true, value_parser = ["form", "rating"], conflicts_with = "give")]
    handicap: Option<String>,
    /// Give a player a fixed handicap, as in "Ann Lee=2.5"; it may be repeated
    #[arg(long, value_name = "NAME=POINTS", value_parser = fixed_handicap)]
    give: Vec<PlayerHandicap>,
}

fn fixed_handicap(text: &str) -> Result<PlayerHandicap, &'static str> {
    let parts =
        text.rsplit_once('=').and_then(|(name, points)| Some((name, points.trim().parse().ok()?)));
    let (name, points) = parts.ok_or("give a name, = and a number")?;
    Ok(PlayerHandicap { player: name.trim().to_owned(), points, ..Default::default() })
}

#[derive(Clone, Copy, ValueEnum)]
enum Origin {
    House,
    SelfHosted,
    Imported,
}

pub(crate) async fn run(out: Output, client: &Client, action: Option<Action>) -> Result<()> {
    match action {
        None => {
            let request = ListClubLaddersRequest {};
            let all = client.call(async |api| api.duplicate().list_club_ladders(request).await);
            let all = all.await?;
            out.answer(&all, || list(&all.ladders))
        }
        Some(Action::Show { ladder, csv }) => {
            let request = GetSeasonRequest { id: ladder.id(client).await? };
            let all =
                client.call(async |api| api.clubs().get_season(request.clone()).await).await?;
            match csv {
                true => {
                    gps_console::print_with(|out| Ok(out.write_all(season::csv(&all).as_bytes())?))
                }
                false => out.answer(&all, || gps_text::clubs::season(&all)),
            }
        }
        Some(Action::Close(season)) => close(out, client, season, false).await,
        Some(Action::Reopen(season)) => close(out, client, season, true).await,
        Some(Action::Set(definition)) => {
            let request = definition.request();
            let set =
                client.call(async |api| api.duplicate().set_club_ladder(request.clone()).await);
            let ladder = set.await?;
            let hint = format!("See the ranks with `gps scoreboard {}`.", ladder.id);
            out.answer(&ladder, || describe(&ladder).into_iter().chain([hint]).collect())
        }
        Some(Action::Remove(ladder)) => {
            let request = RemoveClubLadderRequest { id: ladder.id(client).await? };
            let removal =
                client.call(async |api| api.duplicate().remove_club_ladder(request.clone()).await);
            let ladder = removal.await?;
            out.answer(&ladder, || vec![format!("Removed the ladder {}.", ladder.id)])
        }
    }
}

async fn close(out: Output, client: &Client, season: Named, reopen: bool) -> Result<()> {
    let request = CloseSeasonRequest { id: season.id(client).await?, reopen };
    let season = client.call(async |api| api.clubs().close_season(request.clone()).await).await?;
    let state = if season.closed { "closed" } else { "open" };
    out.answer(&season, || vec![format!("The season {} is {state}.", season.id)])
}

pub(crate) fn list(ladders: &[ClubLadder]) -> Vec<String> {
    match ladders {
        [] => vec!["There is no club ladder; `gps ladders set` defines one.".to_owned()],
        ladders => ladders.iter().flat_map(describe).collect(),
    }
}

impl Definition {
    fn request(self) -> ClubLadder {
        let is_matchpoints = self.scoring.eq_ignore_ascii_case("mp");
        let sources = self.sources.into_iter().map(|origin| match origin {
            Origin::House => Source::House,
            Origin::SelfHosted => Source::SelfHosted,
            Origin::Imported => Source::Imported,
        });
        ClubLadder {
            id: self.id,
            title: self.title.unwrap_or_default(),
            scoring: if is_matchpoints { Scoring::Mp } else { Scoring::Imp }.into(),
            first_day: self.from.map(|day| day.to_string()),
            last_day: self.to.map(|day| day.to_string()),
            sources: sources.map(i32::from).collect(),
            series: self.series.unwrap_or_default(),
            min_boards: self.min_boards,
            club: self.club.unwrap_or_default(),
            best: self.best,
            min_events: self.min_nights,
            pairs: self.pairs,
            slams: self.slams,
            handicap: (self.handicap.and_then(|kind| {
                Handicap::from_str_name(&format!("HANDICAP_{}", kind.to_uppercase()))
            }))
            .unwrap_or_default()
            .into(),
            handicaps: self.give,
            ..Default::default()
        }
    }
}

fn describe(ladder: &ClubLadder) -> Vec<String> {
    let heading = format!("{}: {}, by {}", ladder.id, ladder.title, ladder.made_by);
    if ladder.season {
        let club =
            Some(&ladder.club).filter(|club| !club.is_empty()).map(|club| format!(", for {club}"));
        return vec![
            heading + &club.unwrap_or_default(),
            format!("  {}", season::terms(ladder, str::to_owned)),
        ];
    }
    let method = if ladder.scoring() == Scoring::Mp { "Matchpoints" } else { "IMPs" };
    let terms = [
        Some(method.to_owned()),
        ladder.first_day.as_ref().map(|day| format!("from {day}")),
        ladder.last_day.as_ref().map(|day| format!("to {day}")),
        ladder.min_boards.map(|boards| format!("at least {}", count(boards, "board"))),
    ];
    let sources = ladder.sources().map(|source| match source {
        Source::House => "house tables".to_owned(),
        Source::SelfHosted => "self-hosted tables".to_owned(),
        _ if ladder.series.is_empty() => "imported events".to_owned(),
        _ => format!("events with {:?} in their titles", ladder.series),
    });
    vec![
        heading,
        format!("  {}", terms.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        format!("  Counts {}", sources.collect::<Vec<_>>().join(", ")),
    ]
}
