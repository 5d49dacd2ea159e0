//! The questions that take over the input line.

use gps_sdk::Client;

#[derive(Clone)]
pub(crate) enum Question {
    Login(LoginStep),
    Quit,
    Leave,
}

#[derive(Clone)]
pub(crate) enum LoginStep {
    Address,
    Name(Client),
    Password(Client, String),
    /// With the password as it was first typed, once it has been.
    NewPassword(Client, String, Option<String>),
    /// The service has yet to answer.
    Waiting,
}

impl Question {
    /// The input line's label, and the question itself.
    pub(crate) fn text(&self) -> (&'static str, String) {
        let step = match self {
            Self::Quit => return ("QUIT?", "Do you want to quit? (y or n)".to_owned()),
            Self::Leave => return ("LEAVE?", "Do you want to leave? (y or n)".to_owned()),
            Self::Login(step) => step,
        };
        match step {
            LoginStep::Address => (
                "ADDRESS",
                "Where is your club's service? Type `none` to play without one.".to_owned(),
            ),
            LoginStep::Name(_) => {
                ("NAME", "What is your name? A new one makes an account.".to_owned())
            }
            LoginStep::Password(_, name) => (
                "PASSWORD",
                format!("{name} has an account. What is its password? (Esc: another name)"),
            ),
            LoginStep::NewPassword(_, name, None) => {
                ("PASSWORD", format!("Choose a password for {name}, of 8 characters or more."))
            }
            LoginStep::NewPassword(..) => ("AGAIN", "Type the password again.".to_owned()),
            LoginStep::Waiting => ("WAIT", "Asking the service.".to_owned()),
        }
    }

    pub(crate) fn is_secret(&self) -> bool {
        matches!(self, Self::Login(LoginStep::Password(..) | LoginStep::NewPassword(..)))
    }
}
