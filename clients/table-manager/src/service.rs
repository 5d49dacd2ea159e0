//! One program at a service's table, or in a tournament.
//!
//! The protocol knows no change of seat, claim, undo or board cut short. So the compass is turned to keep the
//! program in its seat, and every request is refused. If a board still parts from what the program was told,
//! the program finishes an imaginary one, and a robot plays the rest of the real one.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gps_bridge::{Auction, BySeat, BySide, Call, Card, Hand, Method, Seat, Side, Vulnerability};
use gps_bridge_robot::System;
use gps_console::{complain, warn};
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::table_view::Phase;
use gps_sdk::v1::tournament::State;
use gps_sdk::v1::{JoinTableRequest, TableCommand, TableView, TournamentRequest};
use gps_sdk::{Client, Table};
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tonic::Code;

use crate::Options;
use crate::game::{Game, Move};
use crate::programs::{Programs, until_stopped};

const POLL: Duration = Duration::from_secs(1);

pub(crate) async fn run(url: Option<String>, options: &Options) -> Result<()> {
    let [seat] = options.seats.0[..] else {
        bail!("an account has one seat at a service; give one, as in --seats E")
    };
    let mut client = gps_console::connect(url)?;
    if let Ok(key) = std::env::var("GPS_KEY") {
        client = client.with_key(&key);
    }
    let mut sitter = Sitter {
        options,
        seat,
        programs: Programs::new(options),
        told: None,
        chosen: None,
        last_board: None,
    };
    let outcome = until_stopped(async {
        // A wrong key should show before a program has been started.
        client
            .call(async |api| api.players().get_me(gps_sdk::v1::GetMeRequest::default()).await)
            .await?;
        sitter.programs.gather(options).await?;
        let Some(id) = &options.table else { return sitter.play_tournament(&client).await };
        let join = JoinTableRequest { id: id.clone(), seat: seat.to_string() };
        client.call(async |api| api.directory().join_table(join.clone()).await).await?;
        sitter.play_at(&client.table(id)).await
    })
    .await
    .map_err(|error| gps_console::explain(&client, error));
    sitter.programs.dismiss(&outcome).await;
    outcome
}

struct Sitter<'a> {
    options: &'a Options,
    /// Where the program believes that it sits.
    seat: Seat,
    programs: Programs,
    /// The board as the program knows it, until that has ended.
    told: Option<Game>,
    /// The program's move, which is not in `told` until the table has taken it. A claim may come first.
    chosen: Option<Move>,
    /// The hand of the last board that was begun.
    last_board: Option<Hand>,
}

impl Sitter<'_> {
    async fn play_tournament(&mut self, client: &Client) -> Result<()> {
        let request = TournamentRequest { id: self.options.tournament.clone().unwrap_or_default() };
        loop {
            let tournament = client
                .call(async |api| api.tournaments().get_tournament(request.clone()).await)
                .await;
            let seat = match tournament.map(|tournament| tournament.state()) {
                Ok(State::Finished | State::Cancelled) => return Ok(()),
                Ok(State::Running) => client
                    .call(async |api| api.tournaments().get_seat(request.clone()).await)
                    .await
                    .map(|seat| seat.table),
                other => other.map(|_| None),
            };
            match seat {
                Ok(Some(table)) => self.play_at(&client.table(&table)).await?,
                Err(error) if !error.is_passing() => return Err(error.into()),
                _ => {}
            }
            sleep(POLL / 2).await;
        }
    }

    /// Plays until the table closes.
    async fn play_at(&mut self, table: &Table) -> Result<()> {
        // The open stream also keeps the seat while the program thinks.
        let (news, mut listening, mut events) =
            (Arc::new(Notify::new()), JoinSet::new(), table.events(0));
        let shared = news.clone();
        listening.spawn(async move {
            while let Ok(Some(_)) = events.next().await {
                shared.notify_one();
            }
        });
        loop {
            let view = match table.view().await {
                Ok(view) if view.phase() != Phase::Gone => view,
                Err(error) if !is_gone(&error) => return Err(error.into()),
                _ => return self.play_out_imaginary().await,
            };
            if let Some(command) = self.follow(&view).await? {
                // The table may have moved on since the view.
                match table
                    .send(TableCommand { seen_event: Some(view.last_event), ..command })
                    .await
                {
                    Err(refusal) => warn(refusal),
                    Ok(_) => continue,
                }
            }
            let _ = timeout(POLL, news.notified()).await;
        }
    }

    /// Tells the program what is new, and gives any command that is due.
    async fn follow(&mut self, view: &TableView) -> Result<Option<TableCommand>> {
        let is_live = matches!(view.phase(), Phase::Auction | Phase::Play);
        let real = game(view, self.seat);
        if let Some(real) =
            real.as_ref().filter(|real| is_live && real.hands[self.seat] != self.last_board)
        {
            self.play_out_imaginary().await?;
            self.last_board = real.hands[self.seat];
            let fresh =
                Game { auction: Auction::new(real.dealer), cards: Vec::new(), ..real.clone() };
            complain(format_args!("Board {}.", fresh.number));
            self.programs.begin(&fresh).await?;
            self.told = Some(fresh);
        }
        let is_in_step = match &real {
            Some(real) => self.catch_up(view, real).await?,
            None => false,
        };
        if !is_in_step || !is_live {
            self.play_out_imaginary().await?;
        }

        if view.request.iter().any(|asked| asked.waiting.iter().any(|seat| seat == view.seat())) {
            return Ok(Some(Command::Answer(false).into()));
        } else if view.reviewing.contains(&view.you) {
            return Ok(Some(Command::Ready(true).into()));
        }
        let Some(real) = real.filter(|_| !view.legal_moves.is_empty()) else { return Ok(None) };
        let made = match &mut self.told {
            Some(told) if self.chosen.is_none() => self.programs.ask(told).await?,
            _ => self.chosen.take(),
        };
        self.chosen.clone_from(&made);
        // A robot also plays if the program is dummy, and the table has it play for a robot.
        let made = match made {
            Some(made) => made,
            None => real.think(self.options.effort()).await?,
        };
        let explanation = match &made {
            Move::Call { explanation, is_alerted: true, .. } => explanation.clone(),
            _ => None,
        };
        Ok(Some(TableCommand { explanation, ..Command::Move(made.notation()).into() }))
    }

    /// Tells the program the others' moves, and says whether its board is still the real one.
    async fn catch_up(&mut self, view: &TableView, real: &Game) -> Result<bool> {
        let Some(told) = &mut self.told else { return Ok(false) };
        let calls = real.auction.calls();
        if told.hands[self.seat] != real.hands[self.seat]
            || !calls.starts_with(told.auction.calls())
            || !real.cards.starts_with(&told.cards)
        {
            return Ok(false);
        }
        told.hands = real.hands;
        let new_calls =
            calls.iter().zip(0..).skip(told.auction.calls().len()).map(|(&call, place)| {
                let alert = view.alerts.iter().rfind(|alert| alert.call == place && !alert.routine);
                Move::Call {
                    call,
                    explanation: alert.map(|alert| alert.explanation.clone()),
                    is_alerted: alert.is_some(),
                }
            });
        for made in Vec::from_iter(
            new_calls.chain(real.cards[told.cards.len()..].iter().copied().map(Move::Card)),
        ) {
            let is_own = told.turn().is_some_and(|(_, chooser)| chooser == self.seat);
            if is_own
                && self.chosen.take_if(|chosen| chosen.notation() == made.notation()).is_none()
            {
                return Ok(false);
            }
            self.programs.make(told, &made).await?;
        }
        Ok(true)
    }

    /// Ends the program's board. If moves are missing, the other seats pass, and play any cards.
    async fn play_out_imaginary(&mut self) -> Result<()> {
        let Some(mut game) = self.told.take() else { return Ok(()) };
        if let Some(chosen) = self.chosen.take() {
            self.programs.make(&mut game, &chosen).await?;
        }
        if game.turn().is_some() {
            warn(format_args!(
                "board {} did not go as the protocol needs; the program finishes an imaginary one",
                game.number
            ));
        }
        while let Some((turn, _)) = game.turn() {
            let known = game.hands.0.iter().flatten().flat_map(|hand| hand.cards());
            let known: Hand = known.chain(game.cards.iter().copied()).collect();
            let mut unseen = Card::pack().into_iter().filter(|&card| !known.contains(card));
            if let Some(dummy) = game
                .declarer()
                .map(|declarer| declarer.after(2))
                .filter(|&dummy| game.hands[dummy].is_none())
            {
                game.hands[dummy] = Some(unseen.step_by(3).collect());
                continue;
            }
            let made = match (self.programs.ask(&game).await?, game.play()) {
                (Some(made), _) => made,
                (None, None) => Move::bare(Call::Pass),
                (None, Some(play)) if game.hands[turn].is_some() => {
                    Move::Card(play.legal_cards().cards().next().context("a hand is empty")?)
                }
                (None, Some(_)) => Move::Card(unseen.next().context("the pack is empty")?),
            };
            self.programs.make(&mut game, &made).await?;
        }
        self.programs.end_board().await;
        Ok(())
    }
}

/// Whether the table has closed, or the account is no longer at it.
fn is_gone(error: &gps_sdk::Error) -> bool {
    matches!(error, gps_sdk::Error::Refused(status) if matches!(status.code(), Code::NotFound | Code::PermissionDenied | Code::FailedPrecondition))
}

/// The view's board, with the compass turned so that the viewer has this seat.
fn game(view: &TableView, seat: Seat) -> Option<Game> {
    let (heading, own): (_, Seat) = (view.heading.as_ref()?, view.seat().parse().ok()?);
    let turns = (4 + seat as usize - own as usize) % 4;
    let turned = |text: &str| Some(text.parse::<Seat>().ok()?.after(turns));
    let side_at = |side: Side| side.seats()[0].after(turns).side();
    let vulnerability = match (heading.vulnerable.parse().ok()?, turns % 2) {
        (Vulnerability::NorthSouth, 1) => Vulnerability::EastWest,
        (Vulnerability::EastWest, 1) => Vulnerability::NorthSouth,
        (same, _) => same,
    };
    let mut systems = BySide::default();
    for card in &view.convention_cards {
        systems[side_at(card.side.parse().ok()?)] = System::of_card(&card.text);
    }
    let (number, dealer) = (heading.number.try_into().ok()?, turned(&heading.dealer)?);
    let (hands, auction) = (BySeat::default(), Auction::new(dealer));
    let mut game = Game {
        number,
        dealer,
        vulnerability,
        scoring: Method::CrossImps,
        systems,
        hands,
        auction,
        cards: Vec::new(),
    };
    view.calls.iter().try_for_each(|call| game.auction.call(call.parse().ok()?).ok())?;
    game.cards = view.cards.iter().map(|card| card.parse().ok()).collect::<Option<_>>()?;

    // The view has the cards that are left, and a game those that were dealt.
    let players = game.play().map_or(Vec::new(), |play| play.players().to_vec());
    let shown = view.hands.iter().map(|shown| (turned(&shown.seat), &shown.cards));
    for (holder, left) in shown.chain([(Some(seat), &view.hand)]) {
        let played = game
            .cards
            .iter()
            .zip(&players)
            .filter(|(_, from)| Some(**from) == holder)
            .map(|(card, _)| *card);
        let dealt: Hand = left.iter().filter_map(|card| card.parse().ok()).chain(played).collect();
        game.hands[holder?] = (dealt.len() == 13).then_some(dealt).or(game.hands[holder?]);
    }
    game.hands[seat].is_some().then_some(game)
}
