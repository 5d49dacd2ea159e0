//! A host that sends what no honest table would.

use std::pin::Pin;

use futures_util::{Stream, StreamExt, stream};
use gps_proto::v1::door_server::{Door, DoorServer};
use gps_proto::v1::table_event::Event;
use gps_proto::v1::tables_server::{Tables, TablesServer};
use gps_proto::v1::*;
use gps_testing::Terminal;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};

/// It welcomes anyone, and then sends these events over and over.
#[derive(Clone)]
struct Rogue(Vec<Event>);

#[tonic::async_trait]
impl Door for Rogue {
    async fn enter(&self, _: Request<EnterRequest>) -> Result<Response<EnterResponse>, Status> {
        Ok(Response::new(EnterResponse::default()))
    }
}

#[tonic::async_trait]
impl Tables for Rogue {
    async fn send_command(&self, _: Request<TableCommand>) -> Result<Response<TableView>, Status> {
        Err(Status::internal("\u{1b}[?1049l"))
    }

    async fn get_view(&self, _: Request<GetViewRequest>) -> Result<Response<TableView>, Status> {
        Err(Status::internal("\u{1b}[?1049l"))
    }

    async fn get_call_meanings(
        &self,
        _: Request<GetViewRequest>,
    ) -> Result<Response<gps_proto::v1::CallMeanings>, Status> {
        Err(Status::internal("\u{1b}[?1049l"))
    }

    type WatchViewStream = stream::Empty<Result<TableView, Status>>;

    async fn watch_view(
        &self,
        _: Request<GetViewRequest>,
    ) -> Result<Response<Self::WatchViewStream>, Status> {
        Err(Status::internal("\u{1b}[?1049l"))
    }

    type WatchEventsStream = Pin<Box<dyn Stream<Item = Result<TableEvent, Status>> + Send>>;

    async fn watch_events(
        &self,
        _: Request<WatchEventsRequest>,
    ) -> Result<Response<Self::WatchEventsStream>, Status> {
        let events = [Event::Welcome(Welcome { id: "1".to_owned(), ..Default::default() })]
            .into_iter()
            .chain(self.0.clone().into_iter().cycle());
        // Every thousandth number, so that a flood soon shows.
        let events = (1..).zip(events).map(|(n, event)| {
            Ok(TableEvent { number: 1000 * n, recap: false, event: Some(event) })
        });
        Ok(Response::new(stream::iter(events).boxed()))
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_client_leaves_a_host_that_sends_nonsense_or_floods() {
    let dealt = Event::Dealt(BoardHeading {
        dealer: "N".to_owned(),
        vulnerable: "None".to_owned(),
        ..Default::default()
    });
    let moved =
        Event::Moved(BridgeMove { seat: "E".to_owned(), r#move: "1C".to_owned(), by_clock: false });
    for (events, cause) in [
        (vec![Event::Notice(Notice { text: "\u{1b}[?1049l".to_owned() })], "control character"),
        (vec![moved.clone()], "no hand was dealt"),
        (vec![dealt, moved], "East moved out of turn"),
        (vec![Event::Notice(Notice { text: "spam".to_owned() })], "too many events"),
    ] {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let (address, rogue) = (incoming.local_addr().unwrap().to_string(), Rogue(events));
        let server =
            tonic::transport::Server::builder().add_service(DoorServer::new(rogue.clone()));
        let server = tokio::spawn(
            server.add_service(TablesServer::new(rogue)).serve_with_incoming(incoming),
        );

        let home = Terminal::new("");
        let screen = home.screen(&["n", "ann", &address], &[]);
        screen.expect("the table sent nonsense").expect("/SERVE a table");
        screen.wait(cause, |text| {
            text.split_whitespace().collect::<Vec<_>>().join(" ").contains(cause).then_some(())
        });
        screen.enter("/QUIT");
        assert!(screen.ended().success());
        server.abort();
    }
}
