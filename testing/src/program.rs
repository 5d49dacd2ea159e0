//! Running the project's binaries.

use std::env;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::PASSWORD;

/// A binary that was built beside the running test or benchmark, or into the folder `GPS_PROGRAMS`.
/// It gets none of the developer's settings.
pub fn program(name: &str) -> Command {
    let own = env::current_exe().unwrap();
    let beside = || Vec::from_iter(own.ancestors().skip(1).take(2).map(Path::to_owned));
    let folders = env::var_os("GPS_PROGRAMS").map_or_else(beside, |folder| vec![folder.into()]);
    let path = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    let path = path
        .unwrap_or_else(|| panic!("{name} is not built; `make test` and `make bench` build it"));
    let mut command = Command::new(path);
    command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
    command
}

/// A command that has ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // It need not read all that it is given.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    /// What it printed. It must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// It must have failed with a message that holds this text.
    #[track_caller]
    pub fn failed(&self, cause: &str) {
        assert!(self.code == Some(1) && self.stderr.contains(cause), "no {cause:?} in {self:#?}");
    }
}

/// One person's `gps`, with a folder that is both their home and where they work.
pub struct Terminal {
    folder: TempDir,
    url: String,
}

impl Terminal {
    pub fn new(url: &str) -> Self {
        Self { folder: TempDir::new().unwrap(), url: url.to_owned() }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut gps = program("gps");
        gps.args(arguments).current_dir(self.folder()).env("GPS_HOME", self.folder());
        gps.env("GPS_URL", &self.url).env("GPS_PASSWORD", PASSWORD);
        gps
    }

    pub fn gps(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), &[])
    }

    /// Runs a line of bash, in which `yzl` and `gps` are commands. It fails if any part does.
    pub fn shell(&self, line: &str) -> Run {
        let (gps, mut bash) = (self.command(&[]), Command::new("bash"));
        let built = Path::new(gps.get_program()).parent().unwrap();
        let path = format!("{}:{}", built.display(), env::var("PATH").unwrap());
        bash.args(["-eo", "pipefail", "-c", line]).current_dir(self.folder()).env_clear();
        bash.envs(gps.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Run::of(bash.env("PATH", path), &[])
    }
}
