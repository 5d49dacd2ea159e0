//! Every way that a call can fail, and the status that each gets.

use std::time::Duration;

use tonic::{Code, Status};

use crate::database::health;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a gRPC method returns.
pub type Answer<T> = Result<tonic::Response<T>, Status>;

/// A refusal's text goes to the caller, so it names the cause and what to do. The text of a fault
/// of the service goes only to the log.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is wrong in itself.
    #[error("{0}")]
    Invalid(String),
    /// The request may be right at another time.
    #[error("{0}")]
    NotNow(String),
    #[error("{0}")]
    Unauthenticated(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    /// Someone or something else has that name, seat or place.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    PastLimit(String),
    /// A limit that is lifted after so many seconds.
    #[error("{0}")]
    PastLimitFor(String, u32),
    /// A retry should succeed soon.
    #[error("{0}")]
    Busy(String),
    /// Nothing was done, so the same request may be sent again after a second.
    #[error("{0}")]
    Overloaded(String),
    /// Another service, or the transport, gave this answer.
    #[error("{}", .0.message())]
    Relayed(#[from] Status),
    #[error("{}", describe(.0))]
    Database(sqlx::Error),
    #[error("{0}")]
    Internal(String),
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        health::note(&cause);
        Self::Database(cause)
    }
}

/// sqlx's own words repeat their source, and add a line number of Postgres's source code.
fn describe(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::Tls(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => {
            "no connection came in time; Postgres is down or busy, or allows this gps-server fewer than 20"
                .to_owned()
        }
        other => other.to_string(),
    }
}

impl Error {
    pub fn internal(cause: impl ToString) -> Self {
        Self::Internal(cause.to_string())
    }

    /// Whether the request's values may be the cause, and not the connection or the database's state.
    pub(crate) fn may_be_caused_by_input(&self) -> bool {
        match self {
            Self::Database(cause) => cause.as_database_error().is_some() && !is_transient(cause),
            _ => true,
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let (code, message) = match error {
            Error::Invalid(message) => (Code::InvalidArgument, message),
            Error::NotNow(message) => (Code::FailedPrecondition, message),
            Error::Unauthenticated(message) => (Code::Unauthenticated, message),
            Error::Forbidden(message) => (Code::PermissionDenied, message),
            Error::NotFound(message) => (Code::NotFound, message),
            Error::Conflict(message) => (Code::AlreadyExists, message),
            Error::PastLimit(message) => (Code::ResourceExhausted, message),
            Error::PastLimitFor(message, seconds) => {
                return retry_after(Self::resource_exhausted(message), seconds);
            }
            Error::Overloaded(message) => return retry_after(Self::unavailable(message), 1),
            Error::Busy(message) => (Code::Unavailable, message),
            Error::Relayed(status) => (status.code(), status.message().to_owned()),
            Error::Database(cause) if is_transient(&cause) => {
                tracing::warn!(cause = describe(&cause), "the database cannot be used");
                (Code::Unavailable, format!("{}; try again shortly", health::trouble()))
            }
            cause @ (Error::Database(_) | Error::Internal(_)) => {
                tracing::error!(%cause, "a call failed");
                (Code::Internal, "the service failed; its log has the cause".to_owned())
            }
        };
        Self::new(code, message)
    }
}

fn retry_after(mut status: Status, seconds: u32) -> Status {
    status.metadata_mut().insert("retry-after", seconds.into());
    status
}

fn is_transient(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Io(_)
        | sqlx::Error::Tls(_)
        | sqlx::Error::PoolTimedOut
        | sqlx::Error::PoolClosed => true,
        // SQLSTATE classes: connection exception, invalid authorization, transaction rollback,
        // insufficient resources and operator intervention; and a standby that has yet to be promoted.
        sqlx::Error::Database(error) => error.code().is_some_and(|code| {
            ["08", "28", "40", "53", "57"].iter().any(|class| code.starts_with(class))
                || health::OF_STANDBY.contains(&&*code)
        }),
        _ => false,
    }
}

/// Makes a call again while a role refuses it as [`Error::Overloaded`], for up to half a minute.
pub async fn patiently<T, F>(call: impl Fn() -> F) -> Result<T, Status>
where
    F: Future<Output = Result<T, Status>>,
{
    for _ in 0..20 {
        match call().await {
            Err(busy)
                if busy.code() == Code::Unavailable
                    && busy.metadata().contains_key("retry-after") =>
            {
                tokio::time::sleep(Duration::from_secs_f64(1.0 + rand::random::<f64>())).await;
            }
            answer => return answer,
        }
    }
    call().await
}
