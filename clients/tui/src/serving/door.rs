//! The gRPC service `Door`: it admits people to a self-hosted table, and knows each by their key.

use std::sync::Arc;

use gps_proto::limits;
use gps_proto::v1::door_server::Door;
use gps_proto::v1::{CheckTicketRequest, EnterRequest, EnterResponse, TicketHolder};
use gps_table::PlayerId;
use gps_table_host::{Input, Occupant, RunningTable, TableHost};
use gps_table_wire as wire;
use parking_lot::Mutex;
use subtle::ConstantTimeEq;
use tonic::metadata::MetadataMap;
use tonic::{Request, Response, Status};

use crate::account::AccountWatch;

/// Keys that are kept of people who have gone.
const OLD_KEYS: usize = 500;
/// The id under which all callers with an unknown key share one rate limit.
const STRANGERS: PlayerId = PlayerId::NOBODY;

pub(super) struct Admissions {
    table: Arc<RunningTable>,
    login: AccountWatch,
    /// Newest last.
    entrants: Mutex<Vec<Entrant>>,
}

struct Entrant {
    key: String,
    id: PlayerId,
    /// The player's id at the service, if a ticket showed it.
    account: Option<String>,
}

impl Entrant {
    fn has_key(&self, key: &str) -> bool {
        self.key.as_bytes().ct_eq(key.as_bytes()).into()
    }
}

impl Admissions {
    pub(super) fn new(table: Arc<RunningTable>, login: AccountWatch) -> Self {
        Self { table, login, entrants: Mutex::default() }
    }

    pub(super) async fn admit_host(
        &self,
        key: &str,
        name: &str,
        about: &str,
    ) -> Result<(), Status> {
        let (key, name, about) = (key.to_owned(), name.to_owned(), about.to_owned());
        self.admit(EnterRequest { key, name, about, ..Default::default() }, None).await
    }

    async fn holder(&self, ticket: String) -> Result<TicketHolder, Status> {
        let (id, login) = (
            self.table.inspect(|table| table.room.terms.listing.clone()),
            self.login.borrow().clone(),
        );
        let login = login
            .filter(|_| !id.is_empty())
            .ok_or_else(|| Status::failed_precondition("this table is not listed"))?;
        let holder = call!(login.client, directory.check_ticket(CheckTicketRequest { id, ticket }));
        holder.map_err(|cause| {
            Status::permission_denied(format!("the host cannot check your ticket: {cause}"))
        })
    }

    async fn admit(
        &self,
        request: EnterRequest,
        holder: Option<TicketHolder>,
    ) -> Result<(), Status> {
        let account = holder.as_ref().map(|holder| holder.player_id.clone());
        let known = {
            let entrants = self.entrants.lock();
            let by_account =
                entrants.iter().rfind(|entrant| account.is_some() && entrant.account == account);
            by_account
                .or(entrants.iter().find(|entrant| entrant.has_key(&request.key)))
                .map(|entrant| (entrant.id, entrant.account.clone()))
        };
        let (id, known_account) =
            known.unwrap_or_else(|| (PlayerId(rand::random_range(1..1 << 48)), None));
        let name = wire::name(holder.as_ref().map_or(&request.name, |holder| &holder.name))?;
        let mut person = Occupant {
            seat: wire::seat(&request.seat)?,
            registered: holder.is_some(),
            bot: holder.as_ref().is_some_and(|holder| holder.bot),
            about: wire::line("the line about you", &request.about, limits::LINE_CHARS)?,
            ..Occupant::new(id, name)
        };
        // Someone who is still here under the same name need not prove it again.
        let there = self.table.inspect(|table| table.room.person(id).cloned());
        if let Some(there) = there.filter(|there| holder.is_none() && there.name == person.name) {
            (person.registered, person.bot) = (there.registered, there.bot);
        }
        self.table.hear(id);
        self.table.input(Input::Enter(person)).await?;

        let present = self.table.inspect(|table| table.room.those(|_| true));
        let mut entrants = self.entrants.lock();
        entrants.retain(|entrant| !entrant.has_key(&request.key) && entrant.id != id);
        entrants.push(Entrant { key: request.key, id, account: account.or(known_account) });
        if entrants.len() > present.len() + OLD_KEYS
            && let Some(oldest) = entrants.iter().position(|entrant| !present.contains(&entrant.id))
        {
            entrants.remove(oldest);
        }
        Ok(())
    }

    fn owner(&self, key: &str) -> Option<PlayerId> {
        self.entrants.lock().iter().find(|entrant| entrant.has_key(key)).map(|entrant| entrant.id)
    }
}

#[tonic::async_trait]
impl Door for Admissions {
    async fn enter(
        &self,
        request: Request<EnterRequest>,
    ) -> Result<Response<EnterResponse>, Status> {
        let request = request.into_inner();
        if !(16..=limits::LINE_CHARS).contains(&request.key.len())
            || !request.key.bytes().all(|b| b.is_ascii_graphic())
        {
            return Err(Status::invalid_argument(
                "the key must be 16 to 254 visible ASCII characters",
            ));
        }
        self.table.hear(STRANGERS);
        self.table.throttle(self.owner(&request.key).unwrap_or(STRANGERS))?;
        let holder = match request.ticket.as_str() {
            "" => None,
            ticket => Some(self.holder(ticket.to_owned()).await?),
        };
        self.admit(request, holder).await?;
        Ok(Response::new(EnterResponse {
            table_id: self.table.inspect(|table| table.room.terms.listing.clone()),
        }))
    }
}

#[tonic::async_trait]
impl TableHost for Admissions {
    fn caller(&self, metadata: &MetadataMap) -> Result<PlayerId, Status> {
        let key = metadata
            .get("authorization")
            .and_then(|header| header.to_str().ok()?.strip_prefix("Bearer "));
        key.and_then(|key| self.owner(key))
            .ok_or_else(|| Status::permission_denied("you have not entered this table"))
    }

    async fn table(&self, _: &str) -> Result<Arc<RunningTable>, Status> {
        Ok(self.table.clone())
    }
}
