//! A session: our copy of a table, and all else that lasts for one stay there.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::Context;
use gps_bridge::Seat;
use gps_bridge_files::Record;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::table_event::Event;
use gps_sdk::v1::{self, Game, ReportResultRequest, TableCommand, TableEvent};
use gps_table::{InvalidEvent, bridge};
use gps_table_host::Table;
use gps_views::table::{Stake, TableView};

use super::game::GameTable;
use super::purpose::Purpose;
use super::ranked::RankedResults;
use super::set::{Pick, SetPlay};
use crate::boards;
use crate::settings::Settings;
use crate::talk::Tone;

/// An honest table closes soon after `EVENTS_A_TABLE` events, so none reaches this number.
const EVENT_LIMIT: u32 = 2 * gps_proto::limits::EVENTS_A_TABLE;

/// Finished boards that are kept for `/REVIEW`.
const REVIEWS: usize = 100;

/// Who runs the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hosting {
    House,
    ThisProcess,
    AnotherPlayer,
}

/// What a session needs done.
#[derive(Debug)]
pub(crate) enum SessionEffect {
    Send(TableCommand),
    Say(Tone, String),
    Ring,
    /// Something has happened that an open page must not hide.
    ShowTable,
    /// Load the file that the settings name. With `is_replay`, results go back into it.
    LoadFile {
        name: String,
        is_replay: bool,
    },
    /// Fetch a ranked board's traveller, sending our report of it first if there is one.
    AwaitTraveller {
        board_id: String,
        report: Option<ReportResultRequest>,
    },
    /// Send the service a report that the user has confirmed.
    Report(ReportResultRequest),
    HandScored(Box<Record>),
    YahtzeeCardFilled(gps_yahtzee::Game),
    /// The table has closed, or we are no longer at it.
    Leave,
}

pub(crate) struct Session {
    hosting: Hosting,
    /// Why we came, until the first event has told us the table's game.
    purpose: Option<Purpose>,
    game: GameTable,
    /// `game`, reduced to what tables of every game have.
    table: Table,
    is_connected: bool,
    /// When the clock began to run for the next move.
    turn_began: Instant,
    /// The finished tricks that we, as dummy, have dismissed.
    tricks_seen: usize,
    /// The table as each scored board left it, newest first.
    finished: VecDeque<bridge::Table>,
    /// The event after which we asked how our robot partner reads each call, and the answer so far.
    /// It lasts as long as that turn.
    meanings: Option<(u32, Vec<v1::CallMeaning>)>,
    results: RankedResults,
    set: SetPlay,
}

impl Session {
    pub(crate) fn new(hosting: Hosting, purpose: Purpose, now: Instant) -> Self {
        Self {
            hosting,
            purpose: Some(purpose),
            game: GameTable::of(Game::Bridge),
            table: Table::default(),
            is_connected: true,
            turn_began: now,
            tricks_seen: 0,
            finished: VecDeque::new(),
            meanings: None,
            results: RankedResults::default(),
            set: SetPlay::default(),
        }
    }

    /// Applies the table's next event. After an error the session must be ended.
    pub(crate) fn receive(
        &mut self,
        message: &TableEvent,
        settings: &Settings,
        now: Instant,
    ) -> Result<Vec<SessionEffect>, InvalidEvent> {
        let was_seated = self.seat().is_some();
        let mut effects = self.apply(message, now)?;
        if let Some(purpose) = self.purpose.take() {
            effects.extend(self.arrive(purpose, settings));
        }
        if let Some(card) = self.convention_card_to_post(settings).filter(|_| !was_seated) {
            effects.push(self.send(Command::ConventionCard(card)));
        }
        // A trick that has gone by is not held later, as when `/PROMPT` is turned on in mid-hand.
        if let Some(board) = self.bridge().and_then(|table| table.game.live())
            && (!settings.prompt || board.makes_choices(self.seat()))
        {
            self.tricks_seen = board.cards().len() / 4;
        }
        let you = self.table.you.to_string();
        match &message.event {
            Some(Event::Dealt(_)) => {
                self.tricks_seen = 0;
                self.results.start_hand();
            }
            Some(Event::Ended(ending)) => {
                if let Some(table) = self.bridge().filter(|_| ending.contract.is_some()).cloned() {
                    self.finished.truncate(REVIEWS - 1);
                    self.finished.push_front(table);
                }
                effects.extend(self.await_traveller(now));
                let record = self.bridge().filter(|_| !message.recap).and_then(boards::record);
                effects.extend(record.map(|record| SessionEffect::HandScored(Box::new(record))));
            }
            Some(Event::YahtzeeScored(entry)) if entry.id == you && !message.recap => {
                effects.extend(self.finished_yahtzee_game().map(SessionEffect::YahtzeeCardFilled));
            }
            Some(Event::Closed(_)) => effects.push(SessionEffect::Leave),
            Some(Event::Left(left)) if left.id == you => effects.push(SessionEffect::Leave),
            Some(Event::Woke(_) | Event::SetBegan(_) | Event::YahtzeeBegan(_)) => {
                effects.push(SessionEffect::ShowTable);
            }
            _ => {}
        }
        Ok(effects)
    }

    /// Brings our copy of the table up to date, and tells the user what has happened.
    fn apply(
        &mut self,
        message: &TableEvent,
        now: Instant,
    ) -> Result<Vec<SessionEffect>, InvalidEvent> {
        let expected = self.table.last_event + 1..EVENT_LIMIT;
        if !u32::try_from(message.number).is_ok_and(|number| expected.contains(&number)) {
            return Err(InvalidEvent::of("too many events, or out of order"));
        }
        if let Some(Event::Welcome(welcome)) = &message.event {
            let unknown =
                |_| InvalidEvent::of("it plays a game that this version of gps does not know");
            self.game = GameTable::of(Game::try_from(welcome.game).map_err(unknown)?);
            self.set = SetPlay::default();
        }
        let turn = self.bridge().and_then(bridge::Table::timed_turn);
        let narration = self.game.learn(message)?;
        self.table = self.game.bare();
        if self.bridge().and_then(bridge::Table::timed_turn) != turn {
            (self.turn_began, self.meanings) = (now, None);
        }
        if let GameTable::Set(table) = &self.game {
            self.set.follow(table, message, now);
        }
        let Some(line) = narration else { return Ok(Vec::new()) };
        let ring = matches!(message.event, Some(Event::Woke(_))).then_some(SessionEffect::Ring);
        Ok([SessionEffect::Say(line.tone.into(), line.text)].into_iter().chain(ring).collect())
    }

    fn arrive(&mut self, purpose: Purpose, settings: &Settings) -> Vec<SessionEffect> {
        let commands = purpose.first_commands(self.game(), self.is_house(), settings);
        let file = settings.load.clone().filter(|_| commands.contains(&Command::HostDeals(true)));
        let load = file.map(|(name, is_replay)| SessionEffect::LoadFile { name, is_replay });
        commands.into_iter().map(|command| self.send(command)).chain(load).collect()
    }

    /// The card in our settings, if our side has none. While we are idle it is held back, since the
    /// table takes any command as a sign that the user is there.
    fn convention_card_to_post(&self, settings: &Settings) -> Option<String> {
        let (table, card) = (self.bridge()?, settings.convention_card.as_ref()?);
        let seat = table.me().filter(|me| !me.idle)?.seat?;
        table.game.convention_cards[seat.side()].is_empty().then(|| settings.card(card).to_owned())
    }

    fn await_traveller(&mut self, now: Instant) -> Option<SessionEffect> {
        let (seat, is_self_hosted) = (self.seat()?, !self.is_house());
        let GameTable::Bridge(table) = &self.game else { return None };
        // A tournament shows no traveller before its end.
        let board = table.game.board.as_ref().filter(|_| table.game.tournament.is_none())?;
        let (board_id, report) = self.results.end_hand(board, seat, is_self_hosted, now)?;
        Some(SessionEffect::AwaitTraveller { board_id, report })
    }

    /// Marks a command with the last event that we have seen, so that the table can refuse a stale
    /// one, and remembers it for vouching.
    pub(crate) fn send(&mut self, command: impl Into<TableCommand>) -> SessionEffect {
        let request =
            TableCommand { seen_event: Some(self.table.last_event as i32), ..command.into() };
        if let GameTable::Bridge(table) = &self.game
            && let Some((board, command)) = table.game.live().zip(request.command.as_ref())
            && let Some(seat) = table.me().and_then(|me| me.seat)
        {
            self.results.sent.note(board, seat, command);
        }
        SessionEffect::Send(request)
    }

    /// Confirms a result if one is unconfirmed, and otherwise agrees to the table's request.
    pub(crate) fn agree(&mut self) -> SessionEffect {
        match self.results.take_unconfirmed() {
            Some(report) => SessionEffect::Report(report),
            None => self.send(Command::Answer(true)),
        }
    }

    pub(crate) fn pick(&mut self, pick: Pick, now: Instant) -> Option<SessionEffect> {
        let GameTable::Set(table) = &self.game else { return None };
        let claim = self.set.pick(table, pick, now)?;
        Some(self.send(claim))
    }

    /// Once in each turn that has meanings to fetch, the number by which to give them back.
    pub(crate) fn ask_for_meanings(&mut self) -> Option<u32> {
        let is_due = self.meanings.is_none() && self.bridge()?.calls_to_robot(self.seat());
        is_due.then(|| self.meanings.insert((self.table.last_event, Vec::new())).0)
    }

    pub(crate) fn set_meanings(&mut self, asked_at: u32, answer: Vec<v1::CallMeaning>) {
        if let Some((_, meanings)) = self.meanings.as_mut().filter(|(at, _)| *at == asked_at) {
            *meanings = answer;
        }
    }

    /// What our robot partner would take each legal call to mean, while it is our turn.
    pub(crate) fn meanings(&self) -> &[v1::CallMeaning] {
        let is_due = self.bridge().is_some_and(|table| table.calls_to_robot(self.seat()));
        self.meanings.as_ref().filter(|_| is_due).map_or(&[], |(_, meanings)| meanings)
    }

    /// The table as it was at the end of the last board of this number, or as it is if that is in play.
    pub(crate) fn table_after_board(&self, number: u32) -> anyhow::Result<&bridge::Table> {
        let has_it = |table: &&bridge::Table| {
            table.game.board.as_ref().is_some_and(|board| board.heading.number == number)
        };
        let live = self.bridge().filter(|table| table.game.live().is_some());
        let found = live.into_iter().chain(&self.finished).find(has_it);
        found.with_context(|| format!("you have seen no board {number} at this table"))
    }

    pub(crate) fn dismiss_trick(&mut self) {
        self.tricks_seen += 1;
    }

    pub(crate) fn set_connected(&mut self, is_connected: bool) {
        self.is_connected = is_connected;
    }

    pub(crate) fn add_traveller(&mut self, traveller: v1::Board, own_points: f64) {
        let on_table = match &self.game {
            GameTable::Bridge(table) => table.game.board.as_ref(),
            _ => None,
        };
        self.results.add(traveller, own_points, on_table);
    }

    pub(crate) fn view(&self, settings: &Settings) -> TableView {
        self.game.view(settings.prompt.then_some(self.tricks_seen))
    }

    pub(crate) fn game(&self) -> Game {
        self.game.game()
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn bridge(&self) -> Option<&bridge::Table> {
        if let GameTable::Bridge(table) = &self.game { Some(table) } else { None }
    }

    /// Our seat at bridge.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.bridge()?.me()?.seat
    }

    pub(crate) fn set_play(&self) -> &SetPlay {
        &self.set
    }

    pub(crate) fn finished_yahtzee_game(&self) -> Option<gps_yahtzee::Game> {
        let GameTable::Yahtzee(table) = &self.game else { return None };
        table.game.player(table.you).filter(|own| own.game.is_over()).map(|own| own.game.clone())
    }

    pub(crate) fn is_house(&self) -> bool {
        self.hosting == Hosting::House
    }

    /// A table describes itself in several events. Until one has named us, it is only partly known, and a key
    /// that its screen asked for would be lost.
    pub(crate) fn has_arrived(&self) -> bool {
        self.table.me().is_some()
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// The seconds that remain of a turn that may take so many.
    pub(crate) fn seconds_left(&self, clock: u32, now: Instant) -> u64 {
        u64::from(clock).saturating_sub((now - self.turn_began).as_secs())
    }

    pub(crate) fn awaits_confirmation(&self, now: Instant) -> bool {
        self.results.awaits_confirmation(now)
    }

    /// The last ranked board that we finished here, with its results.
    pub(crate) fn traveller(&self) -> Option<&v1::Board> {
        self.results.traveller.as_ref()
    }

    /// How many ranked boards we have finished here by this method, and our mean on them.
    pub(crate) fn mean(&self, scoring: v1::Scoring) -> Option<(usize, f64)> {
        self.results.mean(scoring)
    }

    /// What leaving now would cost, if anything.
    pub(crate) fn cost_of_leaving(&self, now: Instant) -> Option<&'static str> {
        let closes_on_others = self.hosting == Hosting::ThisProcess
            && self.table.room.those(|person| !person.is_robot()).len() > 1;
        let has_lost_host = self.hosting != Hosting::ThisProcess && !self.is_connected;
        Some(match self.game.view(None).stake {
            _ if self.awaits_confirmation(now) => {
                "The last result may not count without your /YES."
            }
            Some(Stake::YahtzeeGame) => "This game would count against you on the scoreboard.",
            Some(Stake::SetRating) => "You would be rated on the sets that you have now.",
            Some(Stake::AverageMinus) => "Your side would get average-minus at best on this board.",
            Some(Stake::UnfinishedBoard) if !has_lost_host => {
                "This ranked board would count as unfinished."
            }
            None if closes_on_others => "The table would close for everyone.",
            Some(Stake::UnfinishedBoard) | None => return None,
        })
    }
}
