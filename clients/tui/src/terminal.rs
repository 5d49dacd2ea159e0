//! Taking over the terminal, the main loop, and giving the terminal back however that ends.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;

use crate::app::{App, Post, Update};
use crate::draw::{self, Look};
use crate::files::Style;
use crate::options::Options;
use crate::settings::Settings;

/// Updates that wait, and that are taken in before the screen is drawn again.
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
    let (sender, updates) = mpsc::channel(QUEUE);
    let mut app = App::new(settings.clone(), Post(sender));
    warnings.iter().for_each(|warning| app.talk.trouble(warning));
    if warnings.len() > 1 {
        app.talk.trouble(format!(
            "the settings have {} faults; Page Up shows them all",
            warnings.len()
        ));
    }
    for (style, name) in [(Style::Readable, &settings.log), (Style::Compact, &settings.zlog)] {
        if let Some(Err(cause)) = name.as_ref().map(|name| app.open_log(style, name)) {
            app.talk.trouble(cause);
        }
    }
    app.start(options.url.or(std::env::var("GPS_URL").ok().filter(|url| !url.is_empty()))).await;

    // This sets a panic hook that gives the terminal back too.
    let terminal = ratatui::try_init().context("cannot use this terminal");
    let outcome = match terminal {
        Ok(mut terminal) => {
            let outcome =
                interact(&mut terminal, &mut app, updates, Look::detect(options.plain)).await;
            // Its drop would complain, and panic, if the terminal has gone.
            let _ = terminal.show_cursor();
            std::mem::forget(terminal);
            outcome
        }
        Err(cause) => Err(cause),
    };
    let _ = ratatui::try_restore();
    if let Some(sitting) = app.sitting.take() {
        sitting.end(app.service.clone(), app.is_leaving && outcome.is_ok()).await;
    }
    app.settings.save(&settings).context("cannot write .okdefaults")?;
    outcome
}

async fn interact(
    terminal: &mut DefaultTerminal,
    app: &mut App,
    mut updates: mpsc::Receiver<Update>,
    look: Look,
) -> Result<()> {
    let kinds = [
        SignalKind::terminate(),
        SignalKind::hangup(),
        SignalKind::interrupt(),
        SignalKind::quit(),
    ];
    for kind in kinds {
        let (mut signal, post) = (signal(kind)?, app.post.clone());
        tokio::spawn(async move {
            signal.recv().await;
            post.send(|app| (app.is_done, app.is_leaving) = (true, false)).await;
        });
    }
    let keys = app.post.0.clone();
    std::thread::spawn(move || read_keys(&keys));

    while !app.is_done {
        app.deal_from_file();
        app.refresh_prompt();
        if std::mem::take(&mut app.needs_redraw) {
            terminal.resize(terminal.size()?.into())?;
        }
        terminal.draw(|frame| draw::screen(frame, app, look))?;
        if std::mem::take(&mut app.is_ringing) {
            stdout().write_all(b"\x07").and_then(|()| stdout().flush())?;
        }
        // The clock on the screen runs on with no update.
        let mut batch = Vec::new();
        let _ = tokio::time::timeout(Duration::from_secs(1), updates.recv_many(&mut batch, QUEUE))
            .await;
        batch.into_iter().for_each(|update| update(app));
    }
    Ok(())
}

fn read_keys(updates: &mpsc::Sender<Update>) {
    loop {
        let update: Update = match event::read() {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => Box::new(move |app| {
                // A suggestion must not outlive the turn that it was for.
                app.refresh_prompt();
                app.press(key);
            }),
            Ok(_) => Box::new(|_| {}),
            Err(_) => Box::new(|app| (app.is_done, app.is_leaving) = (true, false)),
        };
        if updates.blocking_send(update).is_err() {
            return;
        }
    }
}
