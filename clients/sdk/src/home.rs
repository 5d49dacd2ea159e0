//! Logins that are kept from one run to the next.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fmt};

use gps_proto::v1::Login;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::Error;

const VERSION: u32 = 1;

/// The folder that holds `logins.json`, which only its owner may read.
#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Logins {
    version: u32,
    last_url: Option<String>,
    /// What the keys for self-hosted tables are made from.
    table_secret: Option<String>,
    /// By the service's address, so that a token goes only to the service that gave it.
    logins: BTreeMap<String, Kept>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Kept {
    pub(crate) player_id: String,
    pub(crate) name: String,
    pub(crate) access_token: String,
    pub(crate) refresh_token: String,
    /// Chosen ahead and kept, so that programs that refresh at once all get the same answer.
    pub(crate) request_id: String,
    /// In seconds since 1970, by this machine's clock.
    refresh_after: u64,
}

impl Kept {
    pub(crate) fn new(login: &Login) -> Self {
        let player = login.player.clone().unwrap_or_default();
        Self {
            player_id: player.id,
            name: player.name,
            access_token: login.access_token.clone(),
            refresh_token: login.refresh_token.clone(),
            request_id: format!("{:032x}", rand::random::<u128>()),
            refresh_after: now() + u64::from(login.expires_in_seconds.unsigned_abs()) * 3 / 4,
        }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.refresh_after <= now()
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

impl Home {
    /// This folder. It is made when first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `gps` uses: `GPS_HOME`, or `gps` in `XDG_CONFIG_HOME` or `~/.config`.
    pub fn from_env() -> Option<Self> {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let config = || set("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config")));
        set("GPS_HOME").or_else(|| Some(config()?.join("gps"))).map(Self::new)
    }

    /// The service that was last logged in to.
    pub fn last_url(&self) -> Result<Option<String>, Error> {
        Ok(self.read()?.last_url)
    }

    /// A key for the self-hosted table at an address. It is the same for each program that uses this
    /// folder and name, so one that starts again gets its seat back, and it is no use elsewhere.
    pub fn table_key(&self, address: &str, name: &str) -> Result<String, Error> {
        let fresh = || format!("{:032x}", rand::random::<u128>());
        let secret = self.change(|all| all.table_secret.get_or_insert_with(fresh).clone())?;
        let digest = Sha256::digest(format!("{secret} {address} {name}").to_lowercase());
        Ok(hex::encode(digest))
    }

    pub(crate) fn login(&self, url: &str) -> Result<Option<Kept>, Error> {
        Ok(self.read()?.logins.remove(url))
    }

    /// Keeps a new login, and makes its service the one last logged in to.
    pub(crate) fn begin(&self, url: &str, login: Kept) -> Result<(), Error> {
        self.change(|all| {
            all.logins.insert(url.to_owned(), login);
            all.last_url = Some(url.to_owned());
        })
    }

    /// Renews a login or forgets it, unless another program has put another in its place.
    pub(crate) fn replace(&self, url: &str, old: &Kept, new: Option<Kept>) -> Result<(), Error> {
        self.change(|all| {
            if all.logins.get(url).is_some_and(|kept| kept.refresh_token == old.refresh_token) {
                all.logins.remove(url);
                all.logins.extend(new.map(|new| (url.to_owned(), new)));
            }
        })
    }

    fn change<T>(&self, change: impl FnOnce(&mut Logins) -> T) -> Result<T, Error> {
        let _turn = self.lock().map_err(|cause| self.error(cause))?;
        let mut all = Logins { version: VERSION, ..self.read()? };
        let answer = change(&mut all);
        self.write(&all).map_err(|cause| self.error(cause))?;
        Ok(answer)
    }

    fn path(&self) -> PathBuf {
        self.folder.join("logins.json")
    }

    fn error(&self, cause: impl fmt::Display) -> Error {
        Error::Home { path: self.path(), cause: cause.to_string() }
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.folder.join("logins.lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn read(&self) -> Result<Logins, Error> {
        let bytes = match fs::read(self.path()) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(|cause| self.error(cause))?,
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        if json.is_empty() {
            return Ok(Logins::default());
        }
        match serde_json::from_slice::<Logins>(json) {
            Ok(all) if all.version > VERSION => {
                Err(self.error("a newer release wrote it; use that"))
            }
            Ok(all) => Ok(all),
            Err(cause) => {
                Err(self.error(format_args!("{cause}; delete the file and log in again")))
            }
        }
    }

    /// A temporary file is its owner's alone, and takes the place of the old one whole.
    fn write(&self, all: &Logins) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(&serde_json::to_vec_pretty(all)?)?;
        file.as_file().sync_all()?;
        file.persist(self.path())?;
        Ok(())
    }
}
