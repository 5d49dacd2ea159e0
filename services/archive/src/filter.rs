//! Which games a caller asks for.

use gps_bridge_files::fold_name;
use gps_ids::PlayerId;
use gps_platform::{Result, input, people};
use gps_proto::limits;
use gps_proto::v1::GameFilter;
use gps_yahtzee::Rules;
use sqlx::PgPool;
use time::Date;

pub(crate) struct Filter {
    pub(crate) owner: Option<PlayerId>,
    pub(crate) player_key: Option<String>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    pub(crate) scores: [i32; 2],
    /// Each count that passes, or `None` if neither they nor the score have a bound.
    pub(crate) yahtzees: Option<Vec<i32>>,
    pub(crate) rules: Option<&'static str>,
    pub(crate) house: bool,
}

impl Filter {
    pub(crate) async fn new(db: &PgPool, given: &GameFilter) -> Result<Self> {
        let owner = match given.owner.as_str() {
            "" => None,
            name => Some(people::find(db, name).await?.id),
        };
        let [since, until] = input::days(&given.since, &given.until)?;
        let &GameFilter { min_score, max_score, min_yahtzees, max_yahtzees, .. } = given;
        let counts = min_yahtzees.unwrap_or(0).max(0)..=max_yahtzees.unwrap_or(13).min(13);
        let is_bounded = min_score.or(max_score).or(min_yahtzees).or(max_yahtzees).is_some();
        Ok(Self {
            owner,
            player_key: player(&given.player)?.map(fold_name),
            since,
            until,
            scores: [min_score.unwrap_or(0), max_score.unwrap_or(i32::MAX)],
            yahtzees: is_bounded.then(|| counts.collect()),
            rules: rules(&given.rules)?.map(Rules::name),
            house: given.house,
        })
    }
}

pub(crate) fn player(text: &str) -> Result<Option<&str>> {
    let name = input::line("the player's name", text, limits::FULL_NAME_CHARS)?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

pub(crate) fn rules(text: &str) -> Result<Option<Rules>> {
    (!text.is_empty()).then(|| input::parse("rules", text)).transpose()
}
