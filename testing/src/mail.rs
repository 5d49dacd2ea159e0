//! A real SMTP server, aiosmtpd, that keeps each mail in a file.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::eventually;

/// What links in mail begin with.
const SITE: &str = "https://bridge.example";

/// It ends when it is dropped.
pub struct MailServer {
    process: Child,
    folder: TempDir,
    url: String,
}

pub struct Mail {
    pub headers: String,
    pub body: String,
}

impl Mail {
    /// The path that it leads to.
    pub fn link(&self) -> &str {
        self.body.trim_end().rsplit_once(SITE).expect("the mail has no link").1
    }

    pub fn token(&self) -> &str {
        self.link().rsplit('/').next().unwrap()
    }
}

impl MailServer {
    pub async fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let mut command = Command::new("aiosmtpd");
        command.args(["--nosetuid", "--listen", &address, "--class", "aiosmtpd.handlers.Mailbox"]);
        command.arg(folder.path().join("mail")).stdout(Stdio::null());
        let process = command.spawn().expect("there is no aiosmtpd; `make test` installs it");
        let server = Self { process, folder, url: format!("smtp://{address}") };
        eventually(async || TcpStream::connect(&address).is_ok(), true).await;
        server
    }

    /// The variables with which a service sends its mail here.
    pub fn settings(&self) -> [(&str, &str); 3] {
        let from = "Bridge <club@bridge.example>";
        [("GPS_SMTP_URL", &self.url), ("GPS_MAIL_FROM", from), ("GPS_PUBLIC_URL", SITE)]
    }

    fn files(&self) -> impl Iterator<Item = (std::path::PathBuf, String)> {
        let entries = std::fs::read_dir(self.folder.path().join("mail/new")).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
    }

    /// How many mails have come, and have not been taken.
    pub fn waiting(&self) -> usize {
        self.files().count()
    }

    /// Waits for a mail to this address, and takes it.
    pub async fn take(&self, address: &str) -> Mail {
        let find =
            || self.files().find(|(_, text)| text.contains(&format!("X-RcptTo: {address}\n")));
        eventually(async || find().is_some(), true).await;
        let (path, text) = find().unwrap();
        std::fs::remove_file(path).unwrap();
        let (headers, body) = text.split_once("\n\n").unwrap();
        let body = match headers.contains("quoted-printable") {
            true => quoted_printable::decode(body, quoted_printable::ParseMode::Robust).unwrap(),
            false => body.into(),
        };
        Mail { headers: headers.to_owned(), body: String::from_utf8(body).unwrap() }
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
