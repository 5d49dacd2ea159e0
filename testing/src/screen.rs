//! The full-screen client, in a pseudo-terminal of 80 by 24.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;
use parking_lot::Mutex;
use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use crate::{PATIENCE, Terminal, program};

/// The process is killed when this is dropped.
pub struct Screen {
    pty: Arc<Pty>,
    process: Child,
    shown: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// Starts `gps` with this folder as its home, and with no service named unless these variables do.
    pub fn screen(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Screen {
        self.tall_screen(24, arguments, variables)
    }

    /// The same, with so many rows.
    pub fn tall_screen(&self, rows: u16, arguments: &[&str], variables: &[(&str, &str)]) -> Screen {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, 80)).unwrap();
        let gps =
            Command::new(program("gps").get_program()).args(arguments).current_dir(self.folder());
        let gps = gps.env_clear().env("HOME", self.folder()).env("GPS_HOME", self.folder());
        let process = gps
            .envs([("TERM", "xterm"), ("LANG", "C.UTF-8")])
            .envs(variables.iter().copied())
            .spawn(pts)
            .unwrap();

        let (pty, shown) = (Arc::new(pty), Arc::new(Mutex::new(vt100::Parser::new(rows, 80, 0))));
        let (source, parser) = (pty.clone(), shown.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*source).read(&mut bytes) {
                parser.lock().process(&bytes[..length]);
            }
        });
        Screen { pty, process, shown }
    }
}

impl Screen {
    pub fn text(&self) -> String {
        let shown = self.shown.lock();
        shown.screen().rows(0, 80).collect::<Vec<_>>().join("\n")
    }

    /// Waits until the screen's text gives a value.
    #[track_caller]
    pub fn wait<T>(&self, what: &str, read: impl Fn(&str) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let text = self.text();
            if let Some(value) = read(&text) {
                return value;
            }
            assert!(start.elapsed() < PATIENCE, "no {what:?} on this screen:\n{text}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn expect(&self, part: &str) -> &Self {
        self.wait(part, |text| text.contains(part).then_some(()));
        self
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line, and presses Return.
    pub fn enter(&self, line: &str) -> &Self {
        self.press(line).press("\r")
    }

    pub fn has_colour(&self) -> bool {
        let shown = self.shown.lock();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.any(|(row, column)| {
            shown.screen().cell(row, column).unwrap().fgcolor() != vt100::Color::Default
        })
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.process.id() as i32), signal).unwrap();
    }

    /// Waits for the program to end. It must have given the terminal back as it found it.
    #[track_caller]
    pub fn ended(mut self) -> ExitStatus {
        self.wait("the shell's screen", |_| {
            (!self.shown.lock().screen().alternate_screen()).then_some(())
        });
        let status = self.process.wait().unwrap();
        assert!(
            tcgetattr(&*self.pty)
                .unwrap()
                .local_flags
                .contains(LocalFlags::ICANON | LocalFlags::ECHO)
        );
        assert!(!self.shown.lock().screen().hide_cursor());
        status
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
