//! `gps clubs` and `gps club`.

mod members;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use clap::{ArgGroup, Args, Subcommand, value_parser};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::{clubs, count};
use jiff::civil::Date;
pub(crate) use members::{follow, guests};

use crate::boards::day;

/// Calls a method of the clubs service.
macro_rules! ask {
    ($client:expr, $method:ident($request:expr)) => {{
        let request = $request;
        $client.call(async |api| api.clubs().$method(request.clone()).await).await?
    }};
}
use ask;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Clubs {
    /// List only those whose names hold this text
    search: Option<String>,
    /// List only yours, and those that have invited you
    #[arg(long)]
    mine: bool,
    #[command(subcommand)]
    action: Option<Create>,
}

#[derive(Subcommand)]
enum Create {
    /// Make a club, and be its manager (organisers)
    Create {
        /// What commands and addresses call it: 2 to 24 letters, digits or -
        id: String,
        /// Its name [default: the id]
        #[arg(long, value_name = "TEXT")]
        name: Option<String>,
        /// Such as Europe/London [default: this machine's]
        #[arg(long, value_name = "ZONE")]
        time_zone: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Club {
    /// The id that `gps clubs` lists
    id: String,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    #[command(flatten)]
    Members(members::Action),
    /// Change the club's settings (managers)
    Set {
        #[arg(long, value_name = "TEXT")]
        name: Option<String>,
        /// Such as Europe/London
        #[arg(long, value_name = "ZONE")]
        time_zone: Option<String>,
        /// Whether only members see its results
        #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
        members_only: Option<bool>,
        /// The sites that may show its results, with commas between; "" for none
        #[arg(long, value_name = "URLS")]
        sites: Option<String>,
    },
    /// List what is on
    Calendar {
        /// Print it as iCalendar
        #[arg(long, conflicts_with = "json")]
        ics: bool,
    },
    /// Put something on the calendar (directors)
    Schedule {
        title: String,
        #[arg(value_parser = day)]
        day: Date,
        /// By the club's clock, such as 19:30
        time: String,
        /// It comes every week
        #[arg(long)]
        weekly: bool,
        /// The last day of a weekly fixture
        #[arg(long, value_name = "DAY", value_parser = day, requires = "weekly")]
        until: Option<Date>,
        #[arg(long, value_name = "N", default_value_t = 180)]
        minutes: i32,
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Take a fixture off the calendar, or one day of it (directors)
    Cancel {
        /// The id that `calendar` lists
        fixture: String,
        #[arg(value_parser = day)]
        day: Option<Date>,
    },
    /// Put news on the home page, or take it off (directors)
    #[command(group(ArgGroup::new("what").required(true)))]
    News {
        #[arg(group = "what")]
        text: Option<String>,
        #[arg(long, value_name = "ID", group = "what")]
        remove: Option<String>,
    },
    /// List the seasons; `gps ladders` defines and shows them
    Seasons,
    /// List what has been changed, newest first
    Log {
        /// Only changes to this event
        #[arg(long, value_name = "ID")]
        event: Option<String>,
        /// How many entries
        #[arg(long, default_value_t = 50, value_name = "N")]
        #[arg(value_parser = value_parser!(i32).range(1..=gps_proto::limits::PAGE_SIZE as i64))]
        last: i32,
    },
    /// Undo a change
    Undo {
        /// The id that `log` lists
        change: String,
    },
    /// Give the club events and ladders that belong to none (admins)
    #[command(group(ArgGroup::new("what").required(true).multiple(true)))]
    Take {
        #[arg(long, value_name = "IDS", value_delimiter = ',', group = "what")]
        events: Vec<String>,
        #[arg(long, value_name = "IDS", value_delimiter = ',', group = "what")]
        ladders: Vec<String>,
        /// Every one of both
        #[arg(long, group = "what")]
        all: bool,
    },
    /// Delete a club that has no events, and erase its guests (managers)
    Delete {
        /// Show that you mean it
        #[arg(long, required = true)]
        for_good: bool,
    },
}

pub(crate) async fn all(out: Output, client: &Client, options: Clubs) -> Result<()> {
    if let Some(Create::Create { id, name, time_zone }) = options.action {
        let here = || Some(jiff::tz::TimeZone::system().iana_name()?.to_owned());
        let (name, time_zone) =
            (name.unwrap_or_default(), time_zone.or_else(here).unwrap_or_default());
        let club = ask!(client, create_club(CreateClubRequest { id, name, time_zone }));
        let next = format!("Publish its first night with `gps import FILE --club {}`.", club.id);
        return out.answer(&club, || [clubs::settings(&club), vec![next]].concat());
    }
    let (search, mine) = (options.search.unwrap_or_default(), options.mine);
    let mut request = ListClubsRequest { search, mine, page_size: i32::MAX, ..Default::default() };
    let mut all = ask!(client, list_clubs(request.clone()));
    while !all.next_page_token.is_empty() {
        request.page_token = all.next_page_token;
        let page = ask!(client, list_clubs(request.clone()));
        all.clubs.extend(page.clubs);
        all.next_page_token = page.next_page_token;
    }
    out.answer(&all, || clubs::list(&all.clubs))
}

pub(crate) async fn one(out: Output, client: &Client, Club { id, action }: Club) -> Result<()> {
    let text = |day: Option<Date>| day.map(|day| day.to_string()).unwrap_or_default();
    let soonest = |all: Calendar| {
        out.answer(&all, || clubs::calendar(&all.entries[..all.entries.len().min(10)]))
    };
    match action {
        None => {
            let home = ask!(client, get_club_home(ClubRequest { id }));
            out.answer(&home, || clubs::home(&home))
        }
        Some(Action::Members(action)) => members::run(out, client, id, action).await,
        Some(Action::Set { name, time_zone, members_only, sites }) => {
            let origins =
                sites.iter().flat_map(|sites| sites.split(',')).filter(|site| !site.is_empty());
            let (origins, no_origins) = (origins.map(str::to_owned).collect(), sites.is_some());
            let request =
                UpdateClubRequest { id, name, time_zone, members_only, origins, no_origins };
            let club = ask!(client, update_club(request));
            out.answer(&club, || clubs::settings(&club))
        }
        Some(Action::Calendar { ics: false }) => {
            let all = ask!(client, get_calendar(ClubRequest { id }));
            out.answer(&all, || clubs::calendar(&all.entries))
        }
        Some(Action::Calendar { ics: true }) => {
            let mut pieces = ask!(client, download_calendar(ClubRequest { id }));
            while let Some(piece) = pieces.message().await.map_err(gps_sdk::Error::Refused)? {
                gps_console::print_with(|out| Ok(out.write_all(&piece.data)?))?;
            }
            Ok(())
        }
        Some(Action::Schedule { title, day, time, weekly, until, minutes, note }) => {
            let (day, last_day, note) = (day.to_string(), text(until), note.unwrap_or_default());
            let request =
                AddFixtureRequest { id, title, day, time, minutes, weekly, last_day, note };
            soonest(ask!(client, add_fixture(request)))
        }
        Some(Action::Cancel { fixture, day }) => soonest(ask!(
            client,
            remove_fixture(RemoveFixtureRequest { id, fixture, day: text(day) })
        )),
        Some(Action::News { remove: Some(news), .. }) => {
            let news = ask!(client, remove_news(RemoveNewsRequest { id, news }));
            out.answer(&news, || vec![format!("News {} is taken off.", news.id)])
        }
        Some(Action::News { text, .. }) => {
            let news =
                ask!(client, post_news(PostNewsRequest { id, text: text.unwrap_or_default() }));
            out.answer(&news, || vec![format!("It is on the home page, as news {}.", news.id)])
        }
        Some(Action::Seasons) => {
            let all = ask!(client, list_seasons(ClubRequest { id }));
            out.answer(&all, || crate::ladders::list(&all.seasons))
        }
        Some(Action::Log { event, last }) => {
            let event = event.unwrap_or_default();
            let request = ListChangesRequest { id, event, page_size: last, ..Default::default() };
            let page = ask!(client, list_changes(request));
            out.answer(&page, || clubs::log(&page.changes))
        }
        Some(Action::Undo { change }) => {
            let undone = ask!(client, undo_change(UndoChangeRequest { id, change }));
            out.answer(&undone, || {
                vec![format!("Change {}, {}, is undone.", undone.id, undone.action)]
            })
        }
        Some(Action::Take { events, ladders, all }) => {
            let moved =
                ask!(client, move_into_club(MoveIntoClubRequest { id, events, ladders, all }));
            let (events, ladders) = (count(moved.events, "event"), count(moved.ladders, "ladder"));
            out.answer(&moved, || vec![format!("The club has taken {events} and {ladders}.")])
        }
        Some(Action::Delete { .. }) => {
            let club = ask!(client, remove_club(ClubRequest { id }));
            out.answer(&club, || vec![format!("{} is deleted.", club.name)])
        }
    }
}
