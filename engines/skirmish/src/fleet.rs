//! A fleet: the ships that its file lists, each with a place and compiled programs.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::files::{Bundle, Library};
use crate::geometry::{Vector, square_of};
use crate::language::Program;
use crate::{FLEET_FILE, Fault, File, Folder, HEIGHT, SHIP_RADIUS, WIDTH, limits};

/// The furthest east that a ship may start.
pub(crate) const THIRD: i32 = WIDTH / 3;

/// A fleet that is fit to fight.
#[derive(Debug)]
pub struct Fleet {
    name: String,
    files: Vec<File>,
    /// The mothership is first.
    pub(crate) ships: Vec<Design>,
}

/// A ship as it starts, seen from its own side.
#[derive(Debug)]
pub(crate) struct Design {
    pub(crate) at: Vector,
    pub(crate) facing: u16,
    pub(crate) absolute: Option<Arc<Program>>,
    pub(crate) contingencies: Vec<Arc<Program>>,
    pub(crate) default: Option<Arc<Program>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Listing {
    name: Spanned<String>,
    mothership: Entry,
    #[serde(default)]
    ship: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ship, with x and y")]
struct Entry {
    x: Spanned<i64>,
    y: Spanned<i64>,
    angle: Option<Spanned<i64>>,
    absolute: Option<Spanned<String>>,
    #[serde(default)]
    contingency: Vec<Spanned<String>>,
    default: Option<Spanned<String>>,
}

impl Fleet {
    /// Reads a fleet file, and from the folder the programs that it names.
    pub fn assemble(fleet_file: File, folder: &dyn Folder) -> Result<Self, Fault> {
        let library = Library::new(fleet_file, folder)?;
        let file = library.file(0);
        let listing: Listing = toml::from_str(&file.text).map_err(|error| {
            // It may quote the file at any length.
            let cause = error.message().trim().replace('\n', ": ").replace(char::is_control, " ");
            let cause: String = cause.chars().take(300).collect();
            let cause = if cause.is_empty() { "this is not valid TOML" } else { &cause };
            Fault::at(&file, error.span().map_or(0, |span| span.start), cause)
        })?;

        let mut yard = Yard { library, programs: HashMap::new(), ships: Vec::new() };
        let name = listing.name.get_ref().trim().to_owned();
        let most = limits::NAME_CHARS;
        if !(1..=most).contains(&name.chars().count()) || name.contains(char::is_control) {
            let cause = format!("a fleet's name is one line of 1 to {most} characters");
            return Err(yard.fault(&listing.name, cause));
        }
        for entry in [&listing.mothership].into_iter().chain(&listing.ship) {
            yard.build(entry)?;
        }
        Ok(Self { name, files: yard.library.into_files(), ships: yard.ships })
    }

    /// Reads the fleet in these files, one of which is [`FLEET_FILE`].
    pub fn from_bundle(files: &[File]) -> Result<Self, Fault> {
        let bundle = Bundle::new(files)?;
        let fleet_file = bundle.read(FLEET_FILE).ok().flatten();
        let missing = || Fault::of(FLEET_FILE, "the fleet has no such file");
        Self::assemble(fleet_file.ok_or_else(missing)?, &bundle)
    }

    /// Just the files that it uses, which [`from_bundle`](Self::from_bundle) makes it from again.
    pub fn bundle(&self) -> Vec<File> {
        let mut files = self.files.clone();
        files[0].path = FLEET_FILE.to_owned();
        files
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many ships it has, with the mothership.
    pub fn size(&self) -> usize {
        self.ships.len()
    }

    pub(crate) fn file(&self, number: u8) -> &File {
        &self.files[usize::from(number)]
    }
}

pub(crate) fn touch(one: Vector, other: Vector) -> bool {
    (one - other).square() <= square_of(2 * SHIP_RADIUS)
}

struct Yard<'a> {
    library: Library<'a>,
    /// By file, so that each is compiled once.
    programs: HashMap<usize, Arc<Program>>,
    ships: Vec<Design>,
}

impl Yard<'_> {
    fn build(&mut self, entry: &Entry) -> Result<(), Fault> {
        let called = |number| match number {
            0 => "the mothership".to_owned(),
            number => format!("ship {number}"),
        };
        let ship = called(self.ships.len());
        if self.ships.len() == limits::SHIPS {
            let cause = format!("a fleet is a mothership and at most {} ships", limits::SHIPS - 1);
            return Err(self.fault(&entry.x, cause));
        }
        let outside = format!("{ship} is outside its third of the field:");
        let x = self.within(&entry.x, 0..=THIRD, &format!("{outside} x"))?;
        let y = self.within(&entry.y, 0..=HEIGHT, &format!("{outside} y"))?;
        let at = Vector::place(x, y);
        if let Some(other) = self.ships.iter().position(|other| touch(other.at, at)) {
            let (other, gap) = (called(other), 2 * SHIP_RADIUS);
            let cause = format!("{ship} touches {other}; put them more than {gap} apart");
            return Err(self.fault(&entry.x, cause));
        }
        let angle = entry.angle.as_ref().map(|angle| self.within(angle, 0..=360, "an angle"));
        let facing = angle.transpose()?.unwrap_or(0) as u16 % 360;
        if let Some(extra) = entry.contingency.get(limits::CONTINGENCIES) {
            let cause = format!("a ship has only {} Contingency slots", limits::CONTINGENCIES);
            return Err(self.fault(extra, cause));
        }

        let mut conditions = 0;
        let mut load = |name: &Spanned<String>, is_contingency| {
            let program = self.program(name, is_contingency)?;
            conditions += program.conditions;
            if conditions > limits::CONDITIONS {
                let most = limits::CONDITIONS;
                let cause = format!("{ship} has more than the limit of {most} conditions");
                return Err(self.fault(name, cause));
            }
            Ok(program)
        };
        let absolute = entry.absolute.as_ref().map(|name| load(name, false)).transpose()?;
        let contingencies =
            entry.contingency.iter().map(|name| load(name, true)).collect::<Result<_, _>>()?;
        let default = entry.default.as_ref().map(|name| load(name, false)).transpose()?;
        self.ships.push(Design { at, facing, absolute, contingencies, default });
        Ok(())
    }

    fn program(
        &mut self,
        name: &Spanned<String>,
        is_contingency: bool,
    ) -> Result<Arc<Program>, Fault> {
        let file = self.library.find(name.get_ref(), 0).map_err(|cause| self.fault(name, cause))?;
        let program = match self.programs.get(&file) {
            Some(program) => program.clone(),
            None => Arc::new(Program::compile(file, &mut self.library)?),
        };
        if is_contingency {
            program.fits_contingency(file, &self.library)?;
        }
        self.programs.insert(file, program.clone());
        Ok(program)
    }

    fn within(
        &self,
        number: &Spanned<i64>,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Result<i32, Fault> {
        let given = *number.get_ref();
        i32::try_from(given).ok().filter(|given| range.contains(given)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.fault(number, format!("{what} must be from {least} to {most}, not {given}"))
        })
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: String) -> Fault {
        Fault::at(&self.library.file(0), value.span().start, cause)
    }
}
