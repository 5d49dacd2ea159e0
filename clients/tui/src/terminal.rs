//! Taking over the terminal, the main loop, and giving the terminal back however that ends.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;

use crate::app::App;
use crate::draw::Look;
use crate::message::{Exit, Message};
use crate::options::Options;
use crate::settings::Settings;

/// The most messages that may wait, and that are handled before the screen is drawn again.
const QUEUE: usize = 256;

/// Runs the client until the user quits. It needs a runtime with threads, so that a table served
/// here goes on while the terminal is slow.
pub async fn run(options: Options) -> Result<()> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "the full-screen client needs a terminal; `gps help` lists the commands"
    );
    let (mut settings, warnings) = Settings::load();
    settings.override_with(&options);
    let (queue, messages) = mpsc::channel(QUEUE);
    let url = options.url.or(std::env::var("GPS_URL").ok().filter(|url| !url.is_empty()));
    let mut app = App::start(settings.clone(), &warnings, url, queue.clone()).await;

    // This sets a panic hook that gives the terminal back too.
    let terminal = ratatui::try_init().context("cannot use this terminal");
    let outcome = match terminal {
        Ok(mut terminal) => {
            let outcome =
                interact(&mut terminal, &mut app, queue, messages, Look::detect(options.plain))
                    .await;
            // Dropping it would print an error if the terminal has gone, and that print would panic.
            let _ = terminal.show_cursor();
            std::mem::forget(terminal);
            outcome
        }
        Err(cause) => Err(cause),
    };
    let _ = ratatui::try_restore();
    let exit = outcome.as_ref().map_or(Exit::KeepSeat, |&exit| exit);
    app.finish(exit).await.save(&settings).context("cannot write .okdefaults")?;
    outcome.map(drop)
}

async fn interact(
    terminal: &mut DefaultTerminal,
    app: &mut App,
    queue: mpsc::Sender<Message>,
    mut messages: mpsc::Receiver<Message>,
    look: Look,
) -> Result<Exit> {
    let kinds = [
        SignalKind::terminate(),
        SignalKind::hangup(),
        SignalKind::interrupt(),
        SignalKind::quit(),
    ];
    for kind in kinds {
        let (mut signal, queue) = (signal(kind)?, queue.clone());
        tokio::spawn(async move {
            signal.recv().await;
            let _ = queue.send(Exit::KeepSeat.into()).await;
        });
    }
    std::thread::spawn(move || read_keys(&queue));

    loop {
        if let Some(exit) = app.exit {
            return Ok(exit);
        }
        app.settle();
        if std::mem::take(&mut app.output.needs_redraw) {
            terminal.resize(terminal.size()?.into())?;
        }
        terminal.draw(|frame| app.draw(frame, look))?;
        if std::mem::take(&mut app.output.is_ringing) {
            stdout().write_all(b"\x07").and_then(|()| stdout().flush())?;
        }
        // With no message the screen is still drawn once a second, for its clocks.
        let mut batch = Vec::new();
        let _ = tokio::time::timeout(Duration::from_secs(1), messages.recv_many(&mut batch, QUEUE))
            .await;
        batch.into_iter().for_each(|message| app.update(message));
    }
}

fn read_keys(queue: &mpsc::Sender<Message>) {
    loop {
        let message = match event::read() {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => Message::Key(key),
            Ok(_) => Message::Nothing,
            Err(_) => Exit::KeepSeat.into(),
        };
        if queue.blocking_send(message).is_err() {
            return;
        }
    }
}
