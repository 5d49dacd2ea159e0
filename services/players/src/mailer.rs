//! Sending the outbox to a mail server.

use std::time::Duration;

use gps_platform::{Error, Platform, Result, Topic};
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use sqlx::PgPool;

use crate::store::mail::{self, Waiting};

/// With a minute more between each two, that is about a day and a quarter.
const TRIES: i32 = 60;
/// It is less than the minute after which another process may try the same mail.
const PATIENCE: Duration = Duration::from_secs(45);

#[derive(Clone)]
pub struct Mailer {
    server: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
    /// The service's public address, with no `/` at its end.
    site: String,
}

impl Mailer {
    /// The error says which setting is wrong.
    pub fn new(url: &str, from: &str, site: &str) -> Result<Self, String> {
        let server = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|cause| {
            format!("GPS_SMTP_URL is not one such as smtps://NAME:PASSWORD@HOST ({cause})")
        })?;
        let from = from.parse().map_err(|_| {
            "with a mail server, GPS_MAIL_FROM must be an address such as `Club <club@example.org>`"
        })?;
        if !site.starts_with("https://") && !site.starts_with("http://") {
            let cause = "with a mail server, GPS_PUBLIC_URL must be the address that links lead to, \
                such as https://bridge.example.org";
            return Err(cause.to_owned());
        }
        Ok(Self { server: server.build(), from, site: site.trim_end_matches('/').to_owned() })
    }

    pub(crate) fn start(self, platform: &Platform) {
        let db = platform.db.clone();
        let round = move || self.clone().send_all(db.clone());
        platform.feed.follow("mail", &[Topic::Mail], Duration::from_secs(2), round);
    }

    /// A mail is deleted only once the server has it, so after a crash it may go twice.
    async fn send_all(self, db: PgPool) -> Result<()> {
        while let Some(waiting) = mail::claim(&db).await? {
            let outcome = match self.send(&waiting).await {
                Ok(()) => "sent",
                Err((cause, false)) if waiting.tries < TRIES => {
                    return Err(Error::Internal(format!("the mail server took no mail: {cause}")));
                }
                Err((cause, _)) => {
                    tracing::warn!(
                        mail = waiting.id,
                        cause,
                        "a mail cannot be sent, and is dropped"
                    );
                    "dropped"
                }
            };
            metrics::counter!("gps_mails_total", "outcome" => outcome).increment(1);
            mail::delete(&db, waiting.id).await?;
        }
        Ok(())
    }

    /// The error has the cause, and whether another try would fail too.
    async fn send(&self, waiting: &Waiting) -> Result<(), (String, bool)> {
        let to = waiting.address.parse().map_err(|cause| (format!("{cause}"), true))?;
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(&waiting.subject)
            .message_id(Some(format!(
                "<{:x}@{}>",
                rand::random::<u128>(),
                self.from.email.domain()
            )))
            .header(ContentType::TEXT_PLAIN)
            .body(format!("{}\n\n{}{}\n", waiting.body, self.site, waiting.path))
            .map_err(|cause| (cause.to_string(), true))?;
        match tokio::time::timeout(PATIENCE, self.server.send(message)).await {
            Ok(Ok(_)) => Ok(()),
            // RFC 5321: 55x is about this mail, while 53x is a login that the operator can mend.
            Ok(Err(cause)) => {
                let is_final = cause.status().is_some_and(|code| u16::from(code) >= 550);
                Err((cause.to_string(), is_final))
            }
            Err(_) => Err(("it did not answer".to_owned(), false)),
        }
    }
}
