//! A program, with its includes written out and each IF knowing where its END is.

use super::line::Line;
use super::{Action, Condition};
use crate::fault::quoted;
use crate::files::Library;
use crate::{Fault, limits};

#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(crate) statements: Vec<Statement>,
    pub(crate) conditions: usize,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) order: Order,
    /// Its file's place among the fleet's.
    pub(crate) file: u8,
    pub(crate) line: u16,
    /// The byte of the file at which it starts.
    offset: u16,
}

#[derive(Debug)]
pub(crate) enum Order {
    /// Unless all the conditions hold, go on at statement `end`.
    If {
        conditions: Box<[Condition]>,
        end: usize,
    },
    Act(Action),
}

impl Program {
    pub(crate) fn compile(file: usize, library: &mut Library) -> Result<Self, Fault> {
        let bytes = library.file(file).text.len();
        let mut compiler = Compiler { library, program: Self::default(), open: Vec::new(), bytes };
        compiler.write_out(file)?;
        Ok(compiler.program)
    }

    /// A Contingency is one IF with its result.
    pub(crate) fn fits_contingency(&self, file: usize, library: &Library) -> Result<(), Fault> {
        let starts = "a Contingency program starts with IF";
        let (stray, cause) = match self.statements.first() {
            None => return Err(Fault::of(&library.file(file).path, starts)),
            Some(Statement { order: Order::If { end, .. }, .. }) => (
                self.statements.get(*end),
                "a Contingency program ends at the END of its first IF; put this before that \
                 END, or in another slot",
            ),
            first => (first, starts),
        };
        stray.map_or(Ok(()), |stray| {
            Err(Fault::at(&library.file(stray.file.into()), stray.offset.into(), cause))
        })
    }
}

struct Compiler<'a, 'b> {
    library: &'a mut Library<'b>,
    program: Program,
    /// The files that are being written out, outermost first.
    open: Vec<usize>,
    bytes: usize,
}

impl Compiler<'_, '_> {
    fn write_out(&mut self, number: usize) -> Result<(), Fault> {
        const NO_BEGIN: &str = "expected BEGIN on the line after an IF";
        let file = self.library.file(number);
        self.open.push(number);
        // The IFs of this file that have no END yet.
        let mut blocks = Vec::new();
        let mut awaits_begin = false;
        let mut next_line = 0;
        for (row, text) in file.text.split_inclusive('\n').enumerate() {
            let line_start = next_line;
            next_line += text.len();
            let (start, line) = Line::read(text)
                .map_err(|(offset, cause)| Fault::at(&file, line_start + offset, cause))?;
            let offset = line_start + start;
            let fault = |cause: &str| Fault::at(&file, offset, cause);
            let statements = &mut self.program.statements;
            let place = statements.len();
            let mut add = |order| {
                let (file, line, offset) = (number as u8, row as u16 + 1, offset as u16);
                statements.push(Statement { order, file, line, offset });
            };
            match line {
                Line::Blank => {}
                Line::Begin if awaits_begin => awaits_begin = false,
                Line::Begin => return Err(fault("this BEGIN has no IF before it")),
                _ if awaits_begin => return Err(fault(NO_BEGIN)),
                Line::Act(action) => add(Order::Act(action)),
                Line::If(conditions) => {
                    self.program.conditions += conditions.len();
                    if self.program.conditions > limits::CONDITIONS {
                        let most = limits::CONDITIONS;
                        let cause = format!("there are more than the limit of {most} conditions");
                        return Err(fault(&cause));
                    }
                    add(Order::If { conditions, end: 0 });
                    blocks.push((place, offset));
                    awaits_begin = true;
                }
                Line::End => {
                    let (opened, _) = blocks.pop().ok_or_else(|| fault("this END has no BEGIN"))?;
                    if let Order::If { end, .. } = &mut statements[opened].order {
                        *end = place;
                    }
                }
                Line::Include(name) => {
                    let included = self.admit(name, number).map_err(|cause| fault(&cause))?;
                    self.write_out(included)?;
                }
            }
        }
        self.open.pop();
        let cause = if awaits_begin { NO_BEGIN } else { "this IF has no END" };
        blocks.pop().map_or(Ok(()), |(_, offset)| Err(Fault::at(&file, offset, cause)))
    }

    /// Finds a file to include, if the program has room for it.
    fn admit(&mut self, name: &str, from: usize) -> Result<usize, String> {
        let included = self.library.find(name, from)?;
        self.bytes += self.library.file(included).text.len();
        if let Some(first) = self.open.iter().position(|&open| open == included) {
            let circle = self.open[first..].iter().chain([&included]);
            let paths: Vec<_> = circle.map(|&file| self.library.file(file).path.clone()).collect();
            Err(format!("the includes go round in a loop: {}", paths.join(" includes ")))
        } else if self.open.len() > limits::INCLUDE_DEPTH {
            Err(format!("includes nest deeper than the limit of {}", limits::INCLUDE_DEPTH))
        } else if self.bytes > limits::FILE_BYTES {
            let (program, most) = (self.library.file(self.open[0]), limits::FILE_BYTES >> 10);
            let program = quoted(&program.path);
            Err(format!("with its includes, {program} grows past the limit of {most} KiB"))
        } else {
            Ok(included)
        }
    }
}
