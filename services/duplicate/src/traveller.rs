//! Boards with their results compared, for those who may see them.

use std::collections::{HashMap, HashSet};

use gps_bridge::{Award, BySeat, BySide, Comparison, Method, Points, Ruling, Score, Seat, Side};
use gps_ids::{BoardId, ClubId, EventId, PlayerId};
use gps_platform::clubs::{self, Reader};
use gps_platform::{Error, Names, Page, Result, input, people, timestamp};
use gps_proto::v1::{self, ListResultsRequest, Scoring, Source, TableResult};
use sqlx::{PgConnection, PgExecutor, PgPool};
use time::{Duration, OffsetDateTime};

use crate::alerts;
use crate::store::boards::{self, Board, Filter, Line, Scored};
use crate::store::plays::Play;
use crate::store::{headings, stored, stored_score};

/// A page of a player's boards ends once it has this many lines.
const PAGE_LINES: i64 = 10_000;

/// With this many other results, a board does without those of four robots.
pub(crate) const ENOUGH_RESULTS: usize = 3;

/// Each side's points for each of a board's results.
pub(crate) fn compare<'a>(
    board: &Board,
    results: impl Iterator<Item = &'a Scored>,
) -> Result<Vec<Option<BySide<Points>>>> {
    let results: Vec<&Scored> = results.collect();
    let others = results
        .iter()
        .filter(|one| one.score_ns.is_some() && one.tables > 0 && !one.is_of_four_robots());
    let needs_robots = others.count() < ENOUGH_RESULTS;
    let lines = results.iter().map(|result| {
        let score = stored_score(result.score_ns, [&result.award_ns, &result.award_ew])?;
        let is_compared = needs_robots || !result.is_of_four_robots();
        let ruling: Option<Ruling> = result.ruling.as_deref().map(stored).transpose()?;
        Ok((score, ruling, if is_compared { result.tables.unsigned_abs() } else { 0 }))
    });
    let lines = lines.collect::<Result<Vec<_>>>()?;
    let lines =
        Vec::from_iter(lines.iter().map(|(score, ruling, n)| (*score, ruling.as_ref(), *n)));
    let comparison = Comparison::new(stored(&board.method)?)
        .with_deal(board.deal.as_deref().map(stored).transpose()?, stored(&board.vulnerable)?)
        .in_field(board.field.unsigned_abs());
    let points = comparison.ruled_points(&lines).into_iter().zip(&results);
    Ok(points.map(|(points, result)| Some(after_desertion(points?, result, &comparison))).collect())
}

/// A side that left gets at most average-minus, and one that stayed at least average-plus.
fn after_desertion(
    points: BySide<Points>,
    result: &Scored,
    comparison: &Comparison,
) -> BySide<Points> {
    if result.deserted.is_empty() {
        return points;
    }
    let has_left = |side: Side| result.deserted.contains(&side.to_string());
    let award = |side| if has_left(side) { Award::AverageMinus } else { Award::AveragePlus };
    let awards = Score::Artificial(BySide(Side::ALL.map(award)));
    let awarded = comparison.points(&[(awards, 1)])[0].unwrap_or(points);
    BySide(Side::ALL.map(|side| match has_left(side) {
        true => points[side].min(awarded[side]),
        false => points[side].max(awarded[side]),
    }))
}

pub(crate) async fn board_of(db: impl PgExecutor<'_>, play: &Play) -> Result<Board> {
    let board = boards::boards(db, &[play.board]).await?.pop();
    board.ok_or_else(|| Error::internal("a play has no board"))
}

/// A board without its results.
pub(crate) fn blank(board: &Board) -> Result<v1::Board> {
    Ok(v1::Board {
        id: board.id.to_string(),
        number: board.number,
        dealer: board.dealer.clone(),
        vulnerable: board.vulnerable.clone(),
        deal: board.deal.clone(),
        scoring: Scoring::from(stored::<Method>(&board.method)?).into(),
        open: board.open,
        ..v1::Board::default()
    })
}

pub(crate) async fn show(
    db: &PgPool,
    board: BoardId,
    reader: &Reader<'_>,
) -> Result<(v1::Board, Option<ClubId>)> {
    let unknown = || Error::NotFound(format!("there is no board {board}"));
    let (may_see, club) = boards::may_see(db, board, reader.viewer).await?.ok_or_else(unknown)?;
    if !may_see {
        reader.require(club.as_ref()).await?;
        return Err(Error::Forbidden(format!(
            "board {board} is still being played, so only those who have finished it may see it"
        )));
    }
    Ok((load(db, &[board], reader.viewer).await?.remove(&board).ok_or_else(unknown)?, club))
}

/// A page of a player's boards, and the token of the next.
pub(crate) async fn of_player(
    db: &PgPool,
    player: PlayerId,
    viewer: Option<PlayerId>,
    request: &ListResultsRequest,
) -> Result<(Vec<v1::Board>, String)> {
    let mut page = Page::<2>::new(request.page_size, 50, &request.page_token)?;
    let before = page.after.map(|[micros, board]| {
        let time = OffsetDateTime::UNIX_EPOCH.checked_add(Duration::microseconds(micros));
        Ok::<_, Error>((
            time.filter(|time| time.year() >= 0).ok_or_else(Page::<2>::bad_token)?,
            BoardId(board),
        ))
    });
    let filter = filter(db, request, viewer).await?;
    let mut played =
        boards::played(db, player, viewer, &filter, before.transpose()?, page.rows()).await?;
    let mut lines = 0;
    if let Some(last) = played.iter().position(|board| {
        lines += board.lines;
        lines >= PAGE_LINES
    }) {
        page.size = page.size.min(last + 1);
    }
    let next = page.cut(&mut played, |board| {
        [(board.played_at.unix_timestamp_nanos() / 1000) as i64, board.board_id.0]
    });
    let ids: Vec<BoardId> = played.iter().map(|board| board.board_id).collect();
    let mut loaded = load(db, &ids, viewer).await?;
    Ok((ids.iter().filter_map(|id| loaded.remove(id)).collect(), next))
}

async fn filter(
    db: &PgPool,
    request: &ListResultsRequest,
    viewer: Option<PlayerId>,
) -> Result<Filter> {
    let [first_day, last_day] = input::days(&request.first_day, &request.last_day)?;
    let utc_offset_minutes = request.utc_offset_minutes;
    if utc_offset_minutes.unsigned_abs() > 24 * 60 {
        return Err(Error::Invalid("the offset from UTC is more than a day".to_owned()));
    }
    let partner = match request.partner.as_str() {
        "" => None,
        name => Some(people::find_for(db, name, viewer).await?.id),
    };
    Ok(Filter { first_day, last_day, utc_offset_minutes, partner })
}

async fn load(
    db: &PgPool,
    ids: &[BoardId],
    viewer: Option<PlayerId>,
) -> Result<HashMap<BoardId, v1::Board>> {
    load_on(&mut *db.acquire().await?, &mut Names::default(), ids, viewer).await
}

/// A board for each id, in order, though some come twice.
pub(crate) async fn load_each(
    db: &mut PgConnection,
    names: &mut Names,
    ids: &[BoardId],
) -> Result<Vec<Option<v1::Board>>> {
    let mut loaded = load_on(db, names, ids, None).await?;
    let board = |(place, id)| match ids[place + 1..].contains(id) {
        true => loaded.get(id).cloned(),
        false => loaded.remove(id),
    };
    Ok(ids.iter().enumerate().map(board).collect())
}

pub(crate) async fn load_on(
    db: &mut PgConnection,
    names: &mut Names,
    ids: &[BoardId],
    viewer: Option<PlayerId>,
) -> Result<HashMap<BoardId, v1::Board>> {
    let travellers = compared(db, ids).await?;
    messages(db, names, travellers, viewer).await
}

/// A board's lines in order, each with its points unless it counts for nothing.
struct Traveller {
    board: Board,
    lines: Vec<(Line, Option<BySide<Points>>)>,
}

/// The travellers of those of the boards that exist, by id.
async fn compared(db: &mut PgConnection, ids: &[BoardId]) -> Result<Vec<Traveller>> {
    let boards = boards::boards(&mut *db, ids).await?;
    let mut lines = boards::lines(db, ids).await?.into_iter().peekable();
    let traveller = |board: Board| {
        let own = std::iter::from_fn(|| lines.next_if(|line| line.scored.board_id == board.id));
        let own: Vec<Line> = own.collect();
        let points = compare(&board, own.iter().map(|line| &line.scored))?;
        Ok(Traveller { board, lines: own.into_iter().zip(points).collect() })
    };
    boards.into_iter().map(traveller).collect()
}

/// Travellers as the API gives them, with names, events and analysis.
async fn messages(
    db: &mut PgConnection,
    names: &mut Names,
    travellers: Vec<Traveller>,
    viewer: Option<PlayerId>,
) -> Result<HashMap<BoardId, v1::Board>> {
    let lines = travellers.iter().flat_map(|traveller| &traveller.lines);
    let players = lines
        .flat_map(|(line, _)| line.scored.players().0.into_iter().chain(line.named.clone()))
        .flatten();
    let players = Vec::from_iter(players);
    names.learn(db, &players).await?;
    let event_ids: Vec<EventId> = travellers.iter().filter_map(|one| one.board.event_id).collect();
    let events = match event_ids.is_empty() {
        true => HashMap::new(),
        false => headings::by_session(db, &event_ids).await?,
    };

    let mut is_inside = HashMap::new();
    if players.iter().filter_map(|&id| names.get(id)).any(|person| person.is_unnamed) {
        for club in HashSet::<_>::from_iter(events.values().map(|event| event.club.as_str())) {
            let known = Some(club).filter(|club| !club.is_empty());
            is_inside.insert(club, clubs::is_inside(&mut *db, known, viewer).await?);
        }
    }

    let mut loaded = HashMap::new();
    for Traveller { board, lines } in travellers {
        let event = board.event_id.zip(board.session).and_then(|key| events.get(&key)).cloned();
        let is_inside = event.as_ref().map(|event| is_inside.get(&*event.club) == Some(&true));
        let naming = Naming { names, viewer, is_inside };
        let results = lines.into_iter().map(|(line, points)| result(line, points, &naming));
        loaded.insert(board.id, v1::Board { results: results.collect(), event, ..blank(&board)? });
    }
    crate::analysis::add_to(db, &mut loaded).await?;
    Ok(loaded)
}

/// How the people on one board are named to one viewer.
struct Naming<'a> {
    names: &'a Names,
    viewer: Option<PlayerId>,
    /// On a board of an event, whether the viewer sees the names that are withheld.
    is_inside: Option<bool>,
}

impl Naming<'_> {
    fn withholds(&self, player: PlayerId) -> bool {
        self.is_inside == Some(false)
            && self.viewer != Some(player)
            && self.names.get(player).is_some_and(|person| person.is_unnamed)
    }

    /// An account that gives none goes by the name that the file had.
    fn full_names(&self, line: &Line, shown: [Option<PlayerId>; 4]) -> Vec<String> {
        let full_name = |seat: usize| {
            let player = shown[seat].filter(|_| self.is_inside.is_some())?;
            let own = &self.names.get(player)?.full_name;
            if !own.is_empty() {
                return Some(own.clone());
            }
            let (holder, named) = (self.names.get(player)?, (*line.named.get(seat)?)?);
            let guest = self.names.get(named).filter(|_| named != player && holder.is_account)?;
            Some(guest.name.clone())
        };
        let names = [0, 1, 2, 3].map(full_name);
        match names.iter().any(Option::is_some) {
            true => names.map(Option::unwrap_or_default).into(),
            false => Vec::new(),
        }
    }
}

fn result(line: Line, points: Option<BySide<Points>>, naming: &Naming) -> TableResult {
    let players = line.scored.players();
    let people = BySeat(players.0.map(|player| naming.names.get(player?)));
    let shown = players.0.map(|player| player.filter(|&player| !naming.withholds(player)));
    let [north, east, south, west] = Seat::ALL.map(|seat| match shown[seat as usize] {
        Some(_) => Some(people[seat]?.name.clone()),
        None => players[seat].map(|_| people::ANONYMOUS.to_owned()),
    });
    let [north_id, east_id, south_id, west_id] = shown.map(|player| Some(player?.to_string()));
    let [points_ns, points_ew] = Side::ALL.map(|side| Some(points?[side].to_f64()));
    let is_bot = |&seat: &Seat| people[seat].is_some_and(|person| person.is_bot);
    let bots = Seat::ALL.into_iter().filter(is_bot).map(|seat| seat.to_string()).collect();
    let words = |text: &str| {
        let mut words = Vec::with_capacity(text.len().div_ceil(3));
        words.extend(text.split_ascii_whitespace().map(str::to_owned));
        words
    };
    TableResult {
        id: line.id.to_string(),
        full_names: naming.full_names(&line, shown),
        ruled: line.scored.ruling.is_some()
            || line.scored.score_ns.is_none()
            || line.scored.tables == 0,
        corrected: line.is_corrected,
        bots,
        review: None,
        deserted: line.scored.deserted,
        north,
        east,
        south,
        west,
        north_id,
        east_id,
        south_id,
        west_id,
        contract: line.contract,
        declarer: line.declarer,
        tricks: line.tricks,
        score_ns: line.scored.score_ns,
        award_ns: line.scored.award_ns,
        award_ew: line.scored.award_ew,
        ruling: line.scored.ruling,
        points_ns,
        points_ew,
        count: line.scored.tables,
        lead: line.lead,
        calls: words(&line.calls),
        cards: words(&line.cards),
        source: Source::from_str_name(&line.scored.source).unwrap_or_default().into(),
        played_at: line.scored.played_at.map(timestamp),
        alerts: alerts::shown(&line.alerts),
    }
}
