//! The microcode. `words` cuts a line up, `line` and `condition` say what it means, and `program`
//! joins lines and included files into one list of statements.

mod condition;
mod line;
mod program;
mod words;

pub(crate) use condition::{Condition, Count, Identity};
pub(crate) use line::Action;
pub(crate) use program::{Order, Program};

use crate::files::Library;
use crate::{Fault, File, Folder};

/// Compiles a program with what it includes, and tells how many statements it has. One whose name
/// ends in `.ifs` must fit a Contingency slot.
pub fn check(file: File, folder: &dyn Folder) -> Result<usize, Fault> {
    let is_contingency = file.path.to_ascii_lowercase().ends_with(".ifs");
    let mut library = Library::new(file, folder)?;
    let program = Program::compile(0, &mut library)?;
    if is_contingency {
        program.fits_contingency(0, &library)?;
    }
    Ok(program.statements.len())
}
