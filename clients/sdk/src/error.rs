//! What can go wrong in a call.

use std::error::Error as _;
use std::path::PathBuf;

use tonic::{Code, Status};

/// Why a call failed. Each prints as a sentence for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not the address of a service.
    #[error("{url:?} is not a service's address: {cause}")]
    Url {
        /// The text.
        url: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// No answer came. What was asked may or may not have been done.
    #[error("no answer from the service at {url}: {cause}")]
    Unreachable {
        /// The service's address.
        url: String,
        /// What the network said.
        cause: String,
    },
    /// The service answered with an error.
    #[error("{}", .0.message())]
    Refused(Status),
    /// The file of logins cannot be read or written.
    #[error("{}: {cause}", path.display())]
    Home {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
}

impl Error {
    /// Whether the same call may well succeed shortly.
    pub fn is_passing(&self) -> bool {
        match self {
            Self::Refused(status) => status.code() == Code::Unavailable,
            other => matches!(other, Self::Unreachable { .. }),
        }
    }

    /// A status that the transport made has a source, and one that the service sent has none.
    pub(crate) fn of_call(url: &str, status: Status) -> Self {
        match std::iter::successors(status.source(), |&cause| cause.source()).last() {
            Some(cause) => Self::Unreachable { url: url.to_owned(), cause: cause.to_string() },
            None => Self::Refused(status),
        }
    }
}
