//! The gRPC methods.

use gps_ids::FleetId;
use gps_platform::{Answer, Error, Page, Platform, Result, database, input, people};
use gps_proto::v1::hill_server::Hill;
use gps_proto::v1::*;
use gps_skirmish::{Battle, File, Fleet, Terms, limits};
use tonic::{Request, Response};

use crate::store::{assemble, fleets, standings};
use crate::threads::Queue;
use crate::{SEEDS, SIZE, frames, referee};

/// Frames in a page.
const FRAMES: usize = 200;

pub(crate) struct Api {
    platform: Platform,
    submissions: Queue,
    replays: Queue,
}

#[tonic::async_trait]
impl Hill for Api {
    async fn get_hill(&self, _: Request<GetHillRequest>) -> Answer<HillStandings> {
        Ok(Response::new(self.standings().await?))
    }

    async fn submit_fleet(&self, request: Request<SubmitFleetRequest>) -> Answer<HillFleet> {
        let caller = self.platform.auth.player(request.metadata())?;
        let files = request.into_inner().files.into_iter();
        let files = Vec::from_iter(files.map(|FleetFile { path, text }| File { path, text }));
        let read = move || {
            let fleet = Fleet::from_bundle(&files).map_err(|f| Error::Invalid(f.to_string()))?;
            input::line("the fleet's name", fleet.name(), limits::NAME_CHARS)?;
            for file in fleet.bundle() {
                input::line("a file's path", &file.path, limits::PATH_CHARS)?;
            }
            Ok(fleet)
        };
        let fleet = self.submissions.run(read).await?;
        let id = referee::submit(&self.platform, caller.player, &fleet).await?;
        Ok(Response::new(self.fleet(id).await?))
    }

    async fn withdraw_fleet(&self, request: Request<WithdrawFleetRequest>) -> Answer<HillFleet> {
        let caller = self.platform.auth.player(request.metadata())?;
        let id = referee::withdraw(&self.platform, caller.player).await?;
        Ok(Response::new(self.fleet(id).await?))
    }

    async fn get_fleet(&self, request: Request<GetFleetRequest>) -> Answer<FleetSource> {
        let id = self.find(&request.get_ref().fleet).await?;
        Ok(Response::new(self.source(id).await?))
    }

    async fn list_pairings(
        &self,
        request: Request<ListPairingsRequest>,
    ) -> Answer<ListPairingsResponse> {
        let (request, db) = (request.get_ref(), &self.platform.db);
        let page = Page::new(request.page_size, 50, &request.page_token)?;
        let id = self.find(&request.fleet).await?;
        let fleet = Some(self.fleet(id).await?);
        let mut rows = standings::meetings(db, id, &page).await?;
        let next_page_token = page.cut(&mut rows, |row| [row.group, row.opponent.0]);
        let opponents = Vec::from_iter(rows.iter().map(|row| row.opponent));
        let mut opponents = fleets::described(db, &opponents).await?;
        let pairings = rows.into_iter().map(|row| HillPairing {
            opponent: opponents.remove(&row.opponent),
            record: Some(row.record),
        });
        let pairings = pairings.collect();
        Ok(Response::new(ListPairingsResponse { fleet, pairings, next_page_token }))
    }

    async fn get_pairing(&self, request: Request<GetPairingRequest>) -> Answer<PairingBattles> {
        let (request, db) = (request.get_ref(), &self.platform.db);
        let ids = [self.find(&request.fleet).await?, self.find(&request.opponent).await?];
        let (fleet, opponent) = (self.fleet(ids[0]).await?, self.fleet(ids[1]).await?);
        let record = standings::record(db, ids).await?.ok_or_else(|| unmet(ids))?;
        Ok(Response::new(PairingBattles {
            fleet: Some(fleet),
            pairing: Some(HillPairing { opponent: Some(opponent), record: Some(record) }),
            battles: standings::battles(db, ids).await?,
        }))
    }

    async fn get_battle(&self, request: Request<GetBattleRequest>) -> Answer<BattleReplay> {
        let GetBattleRequest { green, red, seed } = request.get_ref();
        let ([green, red], battle) = self.battle(green, red, *seed).await?;
        let (green, red) = (Some(self.source(green).await?), Some(self.source(red).await?));
        Ok(Response::new(BattleReplay { battle: Some(battle), green, red }))
    }

    async fn list_frames(&self, request: Request<ListFramesRequest>) -> Answer<ListFramesResponse> {
        let (request, db) = (request.get_ref(), &self.platform.db);
        let mut page = Page::new(request.page_size, FRAMES, &request.page_token)?;
        page.size = page.size.min(FRAMES);
        let first = page.after.map_or(0, |[last]| last.saturating_add(1));
        let first = u16::try_from(first).map_err(|_| Page::<1>::bad_token())?;
        let ([green, red], battle) =
            self.battle(&request.green, &request.red, request.seed).await?;
        let bundles = [fleets::files(db, green).await?, fleets::files(db, red).await?];
        let count = page.rows() as usize;
        let fight = move || {
            let fleets = [assemble(&bundles[0])?, assemble(&bundles[1])?];
            let battle = Battle::new(fleets.each_ref(), battle.seed as u64, Terms::default());
            Ok(frames::frames(battle, first, count))
        };
        let mut frames = self.replays.run(fight).await?;
        let next_page_token = page.cut(&mut frames, |frame| [frame.step.into()]);
        Ok(Response::new(ListFramesResponse { frames, next_page_token }))
    }
}

fn unmet([one, other]: [FleetId; 2]) -> Error {
    Error::NotFound(format!("fleets {one} and {other} have not met"))
}

impl Api {
    pub(crate) fn new(platform: Platform) -> Self {
        Self { platform, submissions: Queue::new("submissions"), replays: Queue::new("replays") }
    }

    async fn standings(&self) -> Result<HillStandings> {
        let mut snapshot = database::snapshot(&self.platform.db).await?;
        let ranked = standings::ranked(&mut snapshot).await?;
        let challengers = standings::challengers(&mut snapshot).await?;
        let ids =
            ranked.iter().map(|one| one.fleet).chain(challengers.iter().map(|next| next.fleet));
        let mut fleets = fleets::described(&mut *snapshot, &Vec::from_iter(ids)).await?;
        snapshot.commit().await?;

        let mut hill = HillStandings { size: SIZE, seeds: SEEDS, ..Default::default() };
        hill.places.extend(ranked.into_iter().map(|one| HillPlace {
            rank: one.rank,
            fleet: fleets.remove(&one.fleet),
            record: Some(one.record),
        }));
        hill.challengers.extend(challengers.into_iter().map(|next| HillChallenger {
            fleet: fleets.remove(&next.fleet),
            met: next.met,
            opponents: next.opponents,
        }));
        Ok(hill)
    }

    /// The id that is given, or that of a player's fleet.
    async fn find(&self, reference: &str) -> Result<FleetId> {
        if let Some(id) = input::number(reference) {
            return Ok(FleetId(id));
        }
        let person = people::find(&self.platform.db, reference).await?;
        let fleet = fleets::of_player(&self.platform.db, person.id).await?;
        fleet.ok_or_else(|| Error::NotFound(format!("{} has submitted no fleet", person.name)))
    }

    async fn fleet(&self, id: FleetId) -> Result<HillFleet> {
        let fleet = fleets::described(&self.platform.db, &[id]).await?.remove(&id);
        fleet.ok_or_else(|| Error::NotFound(format!("there is no fleet {id}")))
    }

    async fn source(&self, id: FleetId) -> Result<FleetSource> {
        let fleet = Some(self.fleet(id).await?);
        let files = fleets::files(&self.platform.db, id).await?.into_iter();
        let files = files.map(|File { path, text }| FleetFile { path, text }).collect();
        Ok(FleetSource { fleet, files })
    }

    async fn battle(
        &self,
        green: &str,
        red: &str,
        seed: i32,
    ) -> Result<([FleetId; 2], HillBattle)> {
        let ids = [self.find(green).await?, self.find(red).await?];
        let battles = standings::battles(&self.platform.db, ids).await?;
        let seeds = battles.last().ok_or_else(|| unmet(ids))?.seed;
        let green = ids[0].to_string();
        let battle =
            battles.into_iter().find(|battle| battle.seed == seed && battle.green == green);
        let cause = format!("these fleets fought at seeds 1 to {seeds}, and not at {seed}");
        Ok((ids, battle.ok_or(Error::NotFound(cause))?))
    }
}
