//! Being at a table: following its events, and sending it commands in order.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::table_event::Event;
use gps_sdk::v1::{self, Game, TableCommand, TableEvent};
use gps_table::bridge;
use gps_table_host::Table;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use crate::app::{App, Post};
use crate::felt::Felt;
use crate::joining::{Arrival, Door, Purpose};
use crate::listing::{self, Place};
use crate::serving::Served;
use crate::vouching::Sent;

/// Commands that may wait to be sent.
const QUEUE: usize = 32;
/// More events than an honest table has. It closes at the limit, when its board has ended.
const FLOOD: u32 = 2 * gps_proto::limits::EVENTS_A_TABLE;

pub(crate) struct Sitting {
    /// Tells this stay's late news from the next one's.
    pub(crate) began: Instant,
    pub(crate) felt: Felt,
    /// The same, with the game left out.
    pub(crate) table: Table,
    /// Why we came, until the table has welcomed us.
    purpose: Option<Purpose>,
    pub(crate) remote: gps_sdk::Table,
    pub(crate) door: Option<Door>,
    served: Option<Served>,
    pub(crate) is_cut_off: bool,
    /// The last ranked board that we finished, with its results.
    pub(crate) traveller: Option<v1::Board>,
    /// Our points on each ranked board of this stay, when we finished it.
    pub(crate) points: Vec<(v1::Scoring, f64)>,
    /// What we have sent in this hand.
    pub(crate) sent: RefCell<Sent>,
    /// A result that the user must confirm, as the client cannot vouch for it, and when to ask.
    pub(crate) unconfirmed: Option<(v1::ReportResultRequest, Instant)>,
    /// The tricks that dummy has pressed Return for.
    pub(crate) tricks_seen: usize,
    pub(crate) turn_began: Instant,
    commands: mpsc::Sender<TableCommand>,
    place: watch::Sender<Place>,
    _tasks: JoinSet<()>,
}

impl Sitting {
    pub(crate) fn start(
        Arrival { table: remote, door, served, purpose }: Arrival,
        app: &App,
    ) -> Self {
        let (began, mut tasks) = (Instant::now(), JoinSet::new());
        let (commands, mut queue) = mpsc::channel::<TableCommand>(QUEUE);
        let (table, post) = (remote.clone(), app.post.clone());
        tasks.spawn(async move {
            while let Some(command) = queue.recv().await {
                if let Err(refusal) = table.send(command).await {
                    post.send(move |app| app.talk.trouble(refusal)).await;
                }
            }
        });
        tasks.spawn(follow(remote.events(0), began, app.post.clone()));
        let place = watch::Sender::new(Place::default());
        if let Some(door) = &door {
            tasks.spawn(listing::keep_up(door.clone(), place.subscribe(), app.account.subscribe()));
        }
        Self {
            began,
            felt: Felt::of(Game::Bridge),
            table: Table::default(),
            purpose: Some(purpose),
            remote,
            door,
            served,
            is_cut_off: false,
            traveller: None,
            points: Vec::new(),
            sent: RefCell::default(),
            unconfirmed: None,
            tricks_seen: 0,
            turn_began: began,
            commands,
            place,
            _tasks: tasks,
        }
    }

    /// A refusal comes later, as a message. So many that the queue is full are dropped.
    pub(crate) fn send(&self, command: impl Into<TableCommand>) {
        let request =
            TableCommand { seen_event: Some(self.table.last_event as i32), ..command.into() };
        if let Some((board, command)) = self.live_board().zip(request.command.as_ref()) {
            self.sent.borrow_mut().note(board, command);
        }
        let _ = self.commands.try_send(request);
    }

    pub(crate) fn bridge(&self) -> Option<&bridge::Table> {
        if let Felt::Bridge(table) = &self.felt { Some(table) } else { None }
    }

    /// The hand of bridge in play, or the last one.
    pub(crate) fn board(&self) -> Option<&bridge::Board> {
        self.bridge()?.game.board.as_ref()
    }

    pub(crate) fn live_board(&self) -> Option<&bridge::Board> {
        self.bridge()?.game.live()
    }

    /// Our seat at bridge.
    pub(crate) fn seat(&self) -> Option<gps_bridge::Seat> {
        self.bridge()?.me()?.seat
    }

    pub(crate) fn awaits_confirmation(&self) -> bool {
        self.unconfirmed.as_ref().is_some_and(|(_, ask_at)| *ask_at <= Instant::now())
    }

    /// What leaving now would cost, if anything.
    pub(crate) fn cost_of_leaving(&self) -> Option<&'static str> {
        let is_playing = self.seat().is_some() && self.table.game.is_at_stake;
        let (you, is_at_stake) = (self.table.you, self.table.game.is_at_stake);
        match &self.felt {
            Felt::Yahtzee(table) if is_at_stake && table.game.is_playing(you) => {
                return Some("This game would count against you on the scoreboard.");
            }
            Felt::Set(felt) if is_at_stake && felt.table.game.live()?.score(you).is_some() => {
                return Some("You would be rated on the sets that you have now.");
            }
            _ => {}
        }
        match (is_playing, self.served.is_some()) {
            _ if self.awaits_confirmation() => {
                Some("The last result may not count without your /YES.")
            }
            (true, _) if self.table.room.terms.house => {
                Some("Your side would get average-minus at best on this board.")
            }
            (true, false) if self.is_cut_off => None,
            (true, _) => Some("This ranked board would count as unfinished."),
            (false, true) if self.table.room.those(|p| !p.is_robot()).len() > 1 => {
                Some("The table would close for everyone.")
            }
            _ => None,
        }
    }

    /// Tells the table and the directory. With `for_good` false, a seat that is held stays held.
    pub(crate) fn end(
        self,
        service: Option<gps_sdk::Client>,
        for_good: bool,
    ) -> impl Future<Output = ()> {
        let Self { remote, served, door, table, _tasks, .. } = self;
        drop(_tasks);
        let goodbye = async move {
            if for_good || served.is_some() {
                let _ = remote.send(Command::Leave(true)).await;
            }
            if let Some(served) = served {
                served.stop().await;
            } else if let Some(service) = service.filter(|_| for_good && door.is_some()) {
                listing::leave(&service, table.room.terms.listing).await;
            }
        };
        async { _ = tokio::time::timeout(Duration::from_secs(3), goodbye).await }
    }
}

async fn follow(mut events: gps_sdk::Events, began: Instant, post: Post) {
    let mut is_cut_off = false;
    let cause = loop {
        let connected = events.connect().await;
        if connected.is_ok() && std::mem::take(&mut is_cut_off) {
            post.send(move |app| app.set_cut_off(began, false)).await;
        }
        let next = if let Err(error) = connected { Err(error) } else { events.try_next().await };
        match next {
            Ok(Some(event)) => post.send(move |app| app.take_event(began, &event)).await,
            Ok(None) => return,
            Err(error) if !error.is_passing() => break error,
            Err(_) => {
                is_cut_off = true;
                post.send(move |app| app.set_cut_off(began, true)).await;
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        }
    };
    post.send(move |app| {
        app.drop_table(began, format!("the table no longer has a place for you ({cause})"))
    })
    .await;
}

impl App {
    pub(crate) fn stay(&mut self, began: Instant) -> Option<&mut Sitting> {
        self.sitting.as_mut().filter(|sitting| sitting.began == began)
    }

    fn set_cut_off(&mut self, began: Instant, is_cut_off: bool) {
        if let Some(sitting) = self.stay(began) {
            sitting.is_cut_off = is_cut_off;
        }
    }

    fn drop_table(&mut self, began: Instant, cause: String) {
        if let Some(sitting) = self.sitting.take_if(|sitting| sitting.began == began) {
            self.talk.trouble(cause);
            tokio::spawn(sitting.end(None, false));
        }
    }

    pub(crate) fn leave_table(&mut self) {
        if let Some(sitting) = self.sitting.take() {
            tokio::spawn(sitting.end(self.service.clone(), true));
        }
    }

    fn take_event(&mut self, began: Instant, message: &TableEvent) {
        if self.stay(began).is_some()
            && let Err(cause) = self.learn(message)
        {
            self.drop_table(
                began,
                format!("the table sent nonsense, so you have left it: {cause}"),
            );
        }
    }

    fn learn(&mut self, message: &TableEvent) -> Result<(), String> {
        let about = self.about();
        let Some(sitting) = &mut self.sitting else { return Ok(()) };
        let is_in_order = |&number: &u32| (sitting.table.last_event + 1..FLOOD).contains(&number);
        u32::try_from(message.number)
            .ok()
            .filter(is_in_order)
            .ok_or("too many events, or out of order")?;
        if let Some(Event::Welcome(welcome)) = &message.event {
            let unknown = |_| "it plays a game that this version of gps does not know";
            sitting.felt = Felt::of(Game::try_from(welcome.game).map_err(unknown)?);
        }
        let timed_turn = |sitting: &Sitting| sitting.bridge()?.timed_turn();
        let (was_seated, timed) = (sitting.seat().is_some(), timed_turn(sitting));
        if let Some((tone, text)) = sitting.felt.learn(message)? {
            self.is_ringing |= matches!(message.event, Some(Event::Woke(_)));
            self.talk.add(tone, text);
        }
        sitting.table = sitting.felt.bare();
        if timed_turn(sitting) != timed {
            sitting.turn_began = Instant::now();
        }
        let mut load = None;
        if let Some(purpose) = sitting.purpose.take() {
            let is_house = sitting.door.is_none();
            let first = purpose.first_commands(sitting.felt.game(), is_house, &self.settings);
            if first.contains(&Command::HostDeals(true)) {
                load = self.settings.load.take();
            }
            first.into_iter().for_each(|command| sitting.send(command));
        }

        let table = &sitting.table;
        let vouched = table.me().filter(|me| me.registered).map(|me| me.name.clone());
        let place = Place {
            listing: table.room.terms.listing.clone(),
            seat: table.me().and_then(|me| me.seat),
            vouched,
            about,
        };
        sitting.place.send_if_modified(|known| std::mem::replace(known, place.clone()) != place);
        if let Some((seat, card)) =
            sitting.seat().zip(self.settings.convention_card.as_ref()).filter(|_| !was_seated)
            // Any command would tell the table that we are looking.
            && table.me().is_some_and(|me| !me.idle)
            && sitting.bridge().is_some_and(|table| table.game.convention_cards[seat.side()].is_empty())
        {
            sitting.send(Command::ConventionCard(self.settings.card(card).to_owned()));
        }
        let you = table.you.to_string();
        match &message.event {
            Some(Event::Dealt(_)) => {
                (sitting.tricks_seen, sitting.sent, sitting.unconfirmed) = Default::default();
            }
            Some(Event::Ended(_)) => {
                if was_seated {
                    self.fetch_traveller();
                }
                if !message.recap {
                    self.keep_hand();
                }
            }
            Some(Event::YahtzeeScored(entry)) if entry.id == you && !message.recap => {
                self.sum_up_card()
            }
            Some(Event::Closed(_)) => self.leave_table(),
            Some(Event::Left(left)) if left.id == you => self.leave_table(),
            Some(Event::Woke(_) | Event::SetBegan(_) | Event::YahtzeeBegan(_)) => self.pager = None,
            _ => {}
        }
        if let Some(Err(cause)) = load.map(|(name, is_replay)| self.load(&name, is_replay)) {
            self.talk.trouble(cause);
        }
        Ok(())
    }
}
