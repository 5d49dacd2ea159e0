//! The service over gRPC, with the generated clients.

use futures_util::stream;
use gps_sdk::v1::*;
use gps_sdk::{Client, Error};
use gps_testing::{PASSWORD, Server, eventually};
use tonic::Code;
use tonic::transport::{Channel, Endpoint};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_reflection::pb::v1::ServerReflectionRequest;
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;

use crate::{assert_holds, front_page, small_event};

/// Calls one method of one service as this client.
macro_rules! call {
    ($client:expr, $service:ident.$method:ident($request:expr)) => {
        $client.call(async |api| api.$service().$method($request).await).await
    };
}

async fn player(server: &Server, name: &str) -> Client {
    let client = Client::new(&server.url()).unwrap();
    let (name, password) = (name.to_owned(), PASSWORD.to_owned());
    client.register(RegisterRequest { name, password, ..Default::default() }).await.unwrap();
    client
}

/// Four new players, North first, and the board that their table gets.
async fn sit_down(server: &Server, name: &str) -> (Vec<Client>, Play) {
    let mut four = Vec::new();
    let mut id = String::new();
    for seat in ["N", "E", "S", "W"] {
        let player = player(server, &format!("{name}.{seat}")).await;
        if id.is_empty() {
            let (game, address) = (Game::Bridge.into(), "club.example:1729".to_owned());
            let request = OpenTableRequest { game, address, ..Default::default() };
            id = call!(player, directory.open_table(request.clone())).unwrap().id;
        }
        let request = JoinTableRequest { id: id.clone(), seat: seat.to_owned() };
        call!(player, directory.join_table(request.clone())).unwrap();
        four.push(player);
    }
    let request = DealBoardRequest { table_id: id, scoring: Scoring::Mp.into() };
    let play = call!(four[0], duplicate.deal_board(request.clone())).unwrap();
    (four, play)
}

#[track_caller]
fn refused<T: std::fmt::Debug>(answer: Result<T, Error>, code: Code, cause: &str) {
    let Err(Error::Refused(status)) = answer else { panic!("{answer:?}") };
    assert_eq!(status.code(), code, "{status}");
    assert_holds(status.message(), cause);
}

fn channel(server: &Server) -> Channel {
    Endpoint::from_shared(server.url()).unwrap().connect_lazy()
}

#[tokio::test]
async fn two_tables_play_one_board_that_a_ninth_player_cannot_see() {
    let server = Server::start();
    let tables = [sit_down(&server, "a").await, sit_down(&server, "b").await];
    let ninth = player(&server, "ninth").await;
    assert_eq!(tables[0].1.board, tables[1].1.board);

    for ((four, play), tricks) in tables.iter().zip([10, 9]) {
        let report = ReportResultRequest {
            play_id: play.play_id.clone(),
            calls: ["1NT", "Pass", "3NT", "Pass", "Pass", "Pass"].map(String::from).into(),
            claimed_tricks: Some(tricks),
            ..Default::default()
        };
        let send = async |sender: &Client| call!(sender, duplicate.report_result(report.clone()));
        refused(send(&ninth).await, Code::PermissionDenied, "only one of the four");
        assert!(!send(&four[2]).await.unwrap().confirmed);
        assert!(send(&four[3]).await.unwrap().confirmed);
    }

    let request = GetBoardRequest { id: tables[0].1.board.clone().unwrap().id };
    let board = call!(tables[0].0[0], duplicate.get_board(request.clone())).unwrap();
    let lines =
        board.results.iter().map(|l| (l.north(), l.score_ns(), l.points_ns(), l.points_ew()));
    assert_eq!(Vec::from_iter(lines), [("a.N", 430, 100.0, 0.0), ("b.N", 400, 0.0, 100.0)]);
    refused(call!(ninth, duplicate.get_board(request.clone())), Code::PermissionDenied, "still");
    let request = ListResultsRequest { name: "a.N".to_owned(), ..Default::default() };
    assert_eq!(call!(ninth, duplicate.list_results(request.clone())).unwrap().boards, []);

    let request = GetScoreboardRequest { ladder: "mp".to_owned(), ..Default::default() };
    let entries =
        async || call!(ninth, scoreboards.get_scoreboard(request.clone())).unwrap().entries;
    let ranks = async || {
        let ranks =
            entries().await.into_iter().map(|e| format!("{} {} {}", e.rank, e.player, e.average));
        ranks.collect::<Vec<_>>().join(", ")
    };
    let wanted = "1 a.N 100, 1 a.S 100, 1 b.E 100, 1 b.W 100, 5 a.E 0, 5 a.W 0, 5 b.N 0, 5 b.S 0";
    eventually(ranks, wanted).await;
    let whois = call!(ninth, players.get_player(GetPlayerRequest { name: "A.E".to_owned() }));
    assert_eq!(whois.unwrap().standings, entries().await[4..5]);
    assert_holds(&front_page(&server.visitor()).await, "1 b.W provisional 100.00% 1 5 a.E");
}

#[tokio::test]
async fn an_upload_that_is_cut_off_or_too_large_imports_nothing() {
    let server = Server::start();
    let organiser = player(&server, "org").await;
    server.operate(&["grant", "org", "organiser"]).ok();
    let piece = ImportEventRequest { data: small_event("Tuesday").into(), ..Default::default() };
    let cut_off = call!(organiser, duplicate.import_event(stream::iter([piece.clone()])));
    refused(cut_off, Code::InvalidArgument, "ended before a message marked `last`");

    let too_long = [piece.data, vec![b' '; 64 << 20]].concat();
    let answer = organiser.import(ImportEventRequest::default(), &too_long).await;
    refused(answer, Code::ResourceExhausted, "limit of 64 MiB");
    let request = GetPlayerRequest { name: "a".repeat(1 << 20) };
    refused(call!(organiser, players.get_player(request.clone())), Code::OutOfRange, "1048576");
    assert_eq!(server.count("events.events").await, 0);
}

#[tokio::test]
async fn reflection_lists_the_services_and_health_follows_the_database() {
    let server = Server::private(&[]);
    let message_request = Some(MessageRequest::ListServices(String::new()));
    let request = stream::iter([ServerReflectionRequest { host: String::new(), message_request }]);
    let answers =
        ServerReflectionClient::new(channel(&server)).server_reflection_info(request).await;
    let answer = answers.unwrap().into_inner().message().await.unwrap().unwrap().message_response;
    let Some(MessageResponse::ListServicesResponse(list)) = answer else { panic!("{answer:?}") };
    let names = list.service.iter().filter_map(|service| service.name.strip_prefix("gps.v1."));
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    assert_eq!(
        names,
        [
            "Archive",
            "Clubs",
            "Directory",
            "Duplicate",
            "Hill",
            "Lobby",
            "Moderation",
            "Players",
            "Ratings",
            "Rulings",
            "Scoreboards",
            "Tables",
            "Tournaments"
        ]
    );

    let health = async |service: &str| {
        let request = HealthCheckRequest { service: service.to_owned() };
        let answer = HealthClient::new(channel(&server)).check(request).await;
        answer.ok().map(|answer| answer.get_ref().status())
    };
    eventually(|| health("gps.v1.Duplicate"), Some(ServingStatus::Serving)).await;
    let _down = server.hold_postgres_down().await;
    eventually(|| health(""), Some(ServingStatus::NotServing)).await;
}

#[tokio::test]
async fn what_roles_ask_of_each_other_no_player_may_ask() {
    use gps_proto::inner::house_boards_client::HouseBoardsClient;
    use gps_proto::inner::house_client::HouseClient;
    use gps_proto::inner::{DealRequest, FinishRequest, OpenRequest, VisitRequest};

    let server = Server::start();
    let (mut house, mut boards) =
        (HouseClient::new(channel(&server)), HouseBoardsClient::new(channel(&server)));
    let refusals = [
        house.open(OpenRequest::default()).await.unwrap_err(),
        house.visit(VisitRequest::default()).await.unwrap_err(),
        boards.deal(DealRequest::default()).await.unwrap_err(),
        boards.finish(FinishRequest::default()).await.unwrap_err(),
    ];
    assert_eq!(refusals.map(|status| status.code()), [Code::PermissionDenied; 4]);
}
