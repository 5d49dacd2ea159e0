//! A command that needs nothing beside it.

use crate::v1::TableCommand;
use crate::v1::table_command::Command;

impl From<Command> for TableCommand {
    fn from(command: Command) -> Self {
        Self { command: Some(command), ..Self::default() }
    }
}
