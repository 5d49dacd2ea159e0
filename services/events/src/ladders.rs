//! The ladders that organisers define. Each counts a part of what `imp` or `mp` counts.

use gps_duplicate::{lock_scorer, rescore_ladder};
use gps_ids::PlayerId;
use gps_platform::{Error, Result, input};
use gps_proto::limits;
use gps_proto::v1::{ClubLadder, Scoring, Source};
use sqlx::{PgConnection, PgPool};

use crate::Organiser;
use crate::store::ladders::{self, Ladder};

/// The ladders of the other games, whether or not this service has them yet.
const RESERVED: [&str; 3] = ["set", "skirmish", "yahtzee"];

impl Ladder {
    fn parse(request: &ClubLadder, made_by: PlayerId) -> Result<Self> {
        let invalid = |cause: &str| Error::Invalid(cause.to_owned());
        let id = request.id.to_ascii_lowercase();
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_plain || id.starts_with('-') || !limits::NAME_CHARS.contains(&id.len()) {
            return Err(invalid(
                "a ladder's id is 2 to 24 letters, digits or -, such as tuesday-2026",
            ));
        }
        let part_of = match request.scoring() {
            Scoring::Mp => "mp",
            Scoring::Imp => "imp",
            _ => return Err(invalid("a ladder's scoring is SCORING_MP or SCORING_IMP")),
        };
        let title = input::line("the title", &request.title, limits::TITLE_CHARS)?;
        let series = input::line("the series", &request.series, limits::TITLE_CHARS)?;
        let [first_day, last_day] = input::days(request.first_day(), request.last_day())?;
        if request.min_boards.is_some_and(|boards| boards < 1) {
            return Err(invalid("the least number of boards is 1 or more"));
        }
        let mut sources = vec![Source::House, Source::SelfHosted, Source::Imported];
        if request.sources.iter().any(|&given| sources.iter().all(|&known| given != known as i32)) {
            return Err(invalid("a source is SOURCE_HOUSE, SOURCE_SELF_HOSTED or SOURCE_IMPORTED"));
        }
        sources.retain(|&source| match request.sources.is_empty() {
            true => series.is_empty() || source == Source::Imported,
            false => request.sources.contains(&source.into()),
        });
        if !series.is_empty() && !sources.contains(&Source::Imported) {
            return Err(invalid("a series is of imported events, so they must be a source"));
        }
        Ok(Self {
            title: if title.is_empty() { id.clone() } else { title.to_owned() },
            id,
            part_of: part_of.to_owned(),
            first_day,
            last_day,
            sources: sources.iter().map(|source| source.as_str_name().to_owned()).collect(),
            series: series.to_owned(),
            min_boards: request.min_boards,
            made_by,
            maker: String::new(),
        })
    }

    fn message(self) -> ClubLadder {
        let sources = self.sources.iter().filter_map(|name| Source::from_str_name(name));
        ClubLadder {
            id: self.id,
            title: self.title,
            scoring: if self.part_of == "mp" { Scoring::Mp } else { Scoring::Imp }.into(),
            first_day: self.first_day.map(|day| day.to_string()),
            last_day: self.last_day.map(|day| day.to_string()),
            sources: sources.map(i32::from).collect(),
            series: self.series,
            min_boards: self.min_boards,
            made_by: self.maker,
        }
    }

    fn require_maker(&self, by: Organiser) -> Result<()> {
        match by.is_admin || by.id == self.made_by {
            true => Ok(()),
            false => Err(Error::Forbidden(format!(
                "only {}, who made it, or an admin may change the ladder {}",
                self.maker, self.id
            ))),
        }
    }
}

pub(crate) async fn list(db: &PgPool) -> Result<Vec<ClubLadder>> {
    Ok(ladders::all(db).await?.into_iter().map(Ladder::message).collect())
}

pub(crate) async fn set(db: &PgPool, request: &ClubLadder, by: Organiser) -> Result<ClubLadder> {
    let ladder = Ladder::parse(request, by.id)?;
    let id = ladder.id.as_str();
    let mut tx = db.begin().await?;
    // Without the lock, a result could arrive after the boards are marked and be scored before this
    // commits, and the ladder would miss it.
    lock_scorer(&mut tx).await?;
    let all = ladders::all(&mut *tx).await?;
    if let Some(old) = all.iter().find(|old| old.id == id) {
        old.require_maker(by)?;
    } else if RESERVED.contains(&id) || ladders::is_taken(&mut tx, id).await? {
        return Err(Error::Conflict(format!("{id} is one of the service's own ladders")));
    } else if all.len() >= limits::CLUB_LADDERS {
        let most = limits::CLUB_LADDERS;
        return Err(Error::PastLimit(format!("there are {most} club ladders, which is the limit")));
    }
    ladders::put(&mut tx, &ladder).await?;
    rescore_ladder(&mut tx, id).await?;
    let stored = find(&mut tx, id).await?;
    tx.commit().await?;
    Ok(stored.message())
}

pub(crate) async fn remove(db: &PgPool, id: &str, by: Organiser) -> Result<ClubLadder> {
    let mut tx = db.begin().await?;
    lock_scorer(&mut tx).await?;
    let ladder = find(&mut tx, id).await?;
    ladder.require_maker(by)?;
    ladders::delete(&mut tx, &ladder.id).await?;
    rescore_ladder(&mut tx, &ladder.id).await?;
    tx.commit().await?;
    Ok(ladder.message())
}

async fn find(tx: &mut PgConnection, id: &str) -> Result<Ladder> {
    let found = ladders::all(tx).await?.into_iter().find(|l| l.id.eq_ignore_ascii_case(id));
    found.ok_or_else(|| Error::NotFound(format!("there is no club ladder {}", input::quoted(id))))
}
