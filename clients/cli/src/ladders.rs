//! `gps ladders`.

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum, value_parser};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::count;
use jiff::civil::Date;

use crate::boards::day;

#[derive(Subcommand)]
pub(crate) enum Action {
    /// Define a ladder, or define one of yours anew (organisers)
    Set(Definition),
    /// Remove one of your ladders; its results stay
    Remove { id: String },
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
    /// Count only imported events whose titles hold this text
    #[arg(long, value_name = "TEXT")]
    series: Option<String>,
    /// Which results count [default: all, or with --series imported]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    sources: Vec<Origin>,
    /// How many boards make a rank final [default: as on imp and mp]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..))]
    min_boards: Option<i32>,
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
            out.answer(&all, || match &all.ladders[..] {
                [] => vec!["There is no club ladder; `gps ladders set` defines one.".to_owned()],
                ladders => ladders.iter().flat_map(describe).collect(),
            })
        }
        Some(Action::Set(definition)) => {
            let request = definition.request();
            let set =
                client.call(async |api| api.duplicate().set_club_ladder(request.clone()).await);
            let ladder = set.await?;
            let hint = format!("See the ranks with `gps scoreboard {}`.", ladder.id);
            out.answer(&ladder, || describe(&ladder).into_iter().chain([hint]).collect())
        }
        Some(Action::Remove { id }) => {
            let request = RemoveClubLadderRequest { id };
            let removal =
                client.call(async |api| api.duplicate().remove_club_ladder(request.clone()).await);
            let ladder = removal.await?;
            out.answer(&ladder, || vec![format!("Removed the ladder {}.", ladder.id)])
        }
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
            made_by: String::new(),
        }
    }
}

fn describe(ladder: &ClubLadder) -> [String; 3] {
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
    [
        format!("{}: {}, by {}", ladder.id, ladder.title, ladder.made_by),
        format!("  {}", terms.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        format!("  Counts {}", sources.collect::<Vec<_>>().join(", ")),
    ]
}
