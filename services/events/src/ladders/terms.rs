//! A ladder's terms, as a caller gives them and is given them.

use gps_bridge::Points;
use gps_ids::PlayerId;
use gps_platform::{Error, Result, input, people};
use gps_proto::limits;
use gps_proto::v1::{ClubLadder, Handicap, PlayerHandicap, Scoring, Source};
use sqlx::{PgConnection, PgPool};

use crate::store::ladders::Ladder;
use crate::{Official, guests};

/// The largest fixed handicap, in percent or in IMPs a board.
const LARGEST_HANDICAP: f64 = 50.0;

fn invalid<T>(cause: &str) -> Result<T> {
    Err(Error::Invalid(cause.to_owned()))
}

impl Ladder {
    pub(super) async fn parse(db: &PgPool, request: &ClubLadder, by: &Official) -> Result<Self> {
        let own = by.club.as_ref().and_then(|club| request.id.strip_prefix(&format!("{club}.")));
        let id = input::chosen_id("a ladder", own.unwrap_or(&request.id), "tuesday-2026")?;
        let part_of = match request.scoring() {
            Scoring::Mp => "mp",
            Scoring::Imp => "imp",
            _ => return invalid("a ladder's scoring is SCORING_MP or SCORING_IMP"),
        };
        let title = input::line("the title", &request.title, limits::TITLE_CHARS)?;
        let series = input::line("the series", &request.series, limits::TITLE_CHARS)?;
        let [first_day, last_day] = input::days(request.first_day(), request.last_day())?;
        for (count, what) in [
            (request.min_boards, "the least number of boards"),
            (request.min_events, "the least number of nights"),
            (request.best, "the number of best nights"),
        ] {
            if count.is_some_and(|count| count < 1) {
                return invalid(&format!("{what} is 1 or more"));
            }
        }
        let handicap = handicap(request)?;
        let is_season = by.club.is_some()
            || request.best.or(request.min_events).is_some()
            || request.pairs
            || request.slams
            || handicap != Handicap::Unspecified;
        let sources = sources(request, !series.is_empty() && !is_season)?;
        let (handicapped, handicaps) = fixed_handicaps(db, &request.handicaps, by).await?;
        Ok(Self {
            title: if title.is_empty() { id.clone() } else { title.to_owned() },
            id,
            club: by.club.clone(),
            part_of: part_of.to_owned(),
            first_day,
            last_day,
            sources: sources.iter().map(|source| source.as_str_name().to_owned()).collect(),
            series: series.to_owned(),
            min_boards: request.min_boards,
            is_season,
            best: request.best,
            min_events: request.min_events,
            of_pairs: request.pairs,
            by_slams: request.slams,
            handicap: handicap.as_str_name().to_owned(),
            handicapped,
            handicaps,
            closed: false,
            made_by: by.id,
            maker: String::new(),
        })
    }

    /// It leaves out the handicap of anyone whose name is withheld from the viewer.
    pub(super) async fn message(
        self,
        db: &mut PgConnection,
        viewer: Option<PlayerId>,
    ) -> Result<ClubLadder> {
        let mut handicaps = Vec::new();
        if !self.handicapped.is_empty() {
            let shown = people::shown(db, &self.handicapped, self.club.as_ref(), viewer).await?;
            let listed = self.handicapped.iter().zip(&self.handicaps).filter_map(|(id, &units)| {
                let person = shown.get(id).filter(|person| person.may_rank)?;
                Some(PlayerHandicap {
                    player: person.known_as().to_owned(),
                    player_id: person.id?.to_string(),
                    points: Points::from_units(units).to_f64(),
                })
            });
            handicaps.extend(listed);
        }
        let sources = self.sources.iter().filter_map(|name| Source::from_str_name(name));
        Ok(ClubLadder {
            id: self.id,
            club: self.club.map(|club| club.0).unwrap_or_default(),
            title: self.title,
            scoring: if self.part_of == "mp" { Scoring::Mp } else { Scoring::Imp }.into(),
            first_day: self.first_day.map(|day| day.to_string()),
            last_day: self.last_day.map(|day| day.to_string()),
            sources: sources.map(i32::from).collect(),
            series: self.series,
            min_boards: self.min_boards,
            best: self.best,
            min_events: self.min_events,
            pairs: self.of_pairs,
            slams: self.by_slams,
            handicap: Handicap::from_str_name(&self.handicap).unwrap_or_default().into(),
            handicaps,
            closed: self.closed,
            season: self.is_season,
            made_by: self.maker,
        })
    }
}

/// Tables have no series, so by default a ladder of boards that has one counts only imports.
fn sources(request: &ClubLadder, needs_imports: bool) -> Result<Vec<Source>> {
    let mut sources = vec![Source::House, Source::SelfHosted, Source::Imported];
    if request.sources.iter().any(|&given| sources.iter().all(|&known| given != known as i32)) {
        return invalid("a source is SOURCE_HOUSE, SOURCE_SELF_HOSTED or SOURCE_IMPORTED");
    }
    sources.retain(|&source| match request.sources.is_empty() {
        true => !needs_imports || source == Source::Imported,
        false => request.sources.contains(&source.into()),
    });
    if needs_imports && !sources.contains(&Source::Imported) {
        return invalid("a series is of imported events, so they must be a source");
    }
    Ok(sources)
}

fn handicap(request: &ClubLadder) -> Result<Handicap> {
    let handicap = match (Handicap::try_from(request.handicap), request.handicaps.is_empty()) {
        (Err(_), _) => {
            return invalid("a handicap is HANDICAP_FIXED, HANDICAP_FORM or HANDICAP_RATING");
        }
        (Ok(Handicap::Unspecified | Handicap::Fixed), false) => Handicap::Fixed,
        (Ok(_), false) => return invalid("only a season with fixed handicaps lists them"),
        (Ok(handicap), true) => handicap,
    };
    if request.slams && handicap != Handicap::Unspecified {
        return invalid("a season of slams has no handicap");
    }
    Ok(handicap)
}

async fn fixed_handicaps(
    db: &PgPool,
    given: &[PlayerHandicap],
    by: &Official,
) -> Result<(Vec<PlayerId>, Vec<i64>)> {
    if given.len() > limits::CLUB_MEMBERS {
        return invalid(&format!("a season has at most {} handicaps", limits::CLUB_MEMBERS));
    }
    let (mut players, mut units) = (Vec::new(), Vec::new());
    for PlayerHandicap { player, player_id, points } in given {
        let name = if player_id.is_empty() { player.clone() } else { format!("~{player_id}") };
        let guest = guests::one(&mut *db.acquire().await?, by.club.as_ref(), &name, false).await;
        let id = match guest {
            Err(Error::NotFound(_)) => people::find_for(db, &name, Some(by.id)).await?.id,
            guest => guest?.id,
        };
        let name = input::quoted(&name);
        if !(-LARGEST_HANDICAP..=LARGEST_HANDICAP).contains(points) {
            let most = LARGEST_HANDICAP;
            return invalid(&format!("the handicap of {name} is not from -{most} to {most}"));
        } else if players.contains(&id) {
            return invalid(&format!("{name} has two handicaps"));
        }
        players.push(id);
        units.push(Points::from_f64(*points).units());
    }
    Ok((players, units))
}
