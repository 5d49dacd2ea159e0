//! Reading a list of members, as a spreadsheet or another club program saves it.

use csv::{ReaderBuilder, StringRecord};
use gps_platform::input::quoted;
use gps_proto::limits;
use gps_proto::v1::{ClubRole, ImportMembersResponse, MemberRow};

/// A title and a few notes may stand above the headings.
const HEAD_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    FirstName,
    Surname,
    Number,
    Email,
    Role,
}

/// Headings that may mean something else, and so give way to any other for the same thing.
const VAGUE: [&str; 3] = ["member", "player", "id"];
/// What a spreadsheet puts in a cell that has no value.
const BLANKS: [&str; 7] = ["-", "–", "n/a", "na", "nan", "none", "null"];

/// Case, spaces and punctuation make no difference to a heading.
fn plain(heading: &str) -> String {
    String::from_iter(heading.chars().filter(|c| c.is_alphanumeric())).to_lowercase()
}

impl Column {
    fn headed(heading: &str) -> Option<Self> {
        Some(match plain(heading).as_str() {
            "name" | "fullname" | "member" | "membername" | "player" | "playername" => Self::Name,
            "firstname" | "firstnames" | "first" | "forename" | "forenames" | "givenname" => {
                Self::FirstName
            }
            "surname" | "lastname" | "last" | "familyname" => Self::Surname,
            "email" | "emailaddress" | "mail" => Self::Email,
            "role" => Self::Role,
            other => {
                let issuer =
                    ["number", "no", "nr", "id"].iter().find_map(|end| other.strip_suffix(end))?;
                let issuers =
                    ["", "member", "membership", "club", "national", "ebu", "acbl", "abf"];
                return issuers.contains(&issuer).then_some(Self::Number);
            }
        })
    }
}

/// The columns of a file: what each holds, if it is read.
struct Columns(Vec<Option<Column>>);

impl Columns {
    /// Of two under the same heading, the first is read.
    fn new(headings: &StringRecord) -> Self {
        let mut columns = Self(vec![None; headings.len()]);
        let mut headings = Vec::from_iter(headings.iter().enumerate());
        let is_vague = |heading| VAGUE.contains(&&*plain(heading));
        headings.sort_by_key(|&(_, heading)| is_vague(heading));
        for (place, heading) in headings {
            let has_names =
                is_vague(heading) && columns.has(Column::FirstName) && columns.has(Column::Surname);
            columns.0[place] = Column::headed(heading)
                .filter(|&column| !(columns.has(column) || column == Column::Name && has_names));
        }
        columns
    }

    fn has(&self, column: Column) -> bool {
        self.0.contains(&Some(column))
    }

    fn cell<'a>(&self, row: &'a StringRecord, column: Column) -> &'a str {
        let place = self.0.iter().position(|&own| own == Some(column));
        let cell = place.and_then(|place| row.get(place)).unwrap_or_default().trim();
        let is_detail = matches!(column, Column::Number | Column::Email | Column::Role);
        if is_detail && BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank)) {
            ""
        } else {
            cell
        }
    }

    fn row(&self, cells: &StringRecord, line: usize) -> MemberRow {
        let cell = |column| self.cell(cells, column);
        let full_name = match [Column::Name, Column::FirstName, Column::Surname].map(cell) {
            // Beside a surname, a column of names holds first names.
            [name, "", surname] if !name.ends_with(surname) => format!("{name} {surname}"),
            ["", first, surname] => format!("{first} {surname}"),
            [name, ..] => first_name_first(name),
        };
        let (role, number) = (ClubRole::named(cell(Column::Role)), cell(Column::Number));
        let stray = cells.iter().skip(self.0.len()).find(|cell| !cell.trim().is_empty());
        let fault = if let Some(stray) = stray {
            Some(format!(
                "{} is under no heading; put a cell that has a comma in quotes",
                quoted(stray)
            ))
        } else if cells.iter().any(|cell| cell.contains('\n') && cell.contains('@')) {
            Some("a quote makes one row of several lines".to_owned())
        } else if full_name.trim().is_empty() {
            Some("there is no name".to_owned())
        } else if role == ClubRole::Unspecified && !cell(Column::Role).is_empty() {
            let role = quoted(cell(Column::Role));
            Some(format!("{role} is not a role; give member, director or manager"))
        } else if ["total", "totals", "grandtotal", "sum", "count"].contains(&&*plain(&full_name)) {
            Some("it is a total, and not a member; take the row out".to_owned())
        } else if number.starts_with('#') && number.ends_with(['!', '?', 'A']) {
            Some(format!("the spreadsheet has the error {} for the number", quoted(number)))
        } else if number.contains("E+") {
            Some(format!("the spreadsheet has rounded the number to {number}; save it as text"))
        } else {
            None
        };
        MemberRow {
            line: line as i32,
            full_name: full_name.trim().to_owned(),
            number: whole(number),
            email: cell(Column::Email).to_owned(),
            role: role.into(),
            fault,
            ..MemberRow::default()
        }
    }
}

/// A list may have `Lee, Ann`, where results have `Ann Lee`. `Ann Lee, Jr` and `Ann Lee, OBE` stay.
fn first_name_first(name: &str) -> String {
    let is_first_name = |rest: &str| {
        let is_honour = !rest.contains(char::is_lowercase)
            && name.contains(char::is_lowercase)
            && plain(rest).len() > 1;
        !(rest.contains(',')
            || is_honour
            || ["", "jr", "sr", "jnr", "snr", "phd"].contains(&&*plain(rest)))
    };
    match name.split_once(',') {
        Some((surname, first)) if is_first_name(first) => format!("{} {surname}", first.trim()),
        _ => name.to_owned(),
    }
}

/// A spreadsheet may have taken a member number for a quantity, and written it as `1,234` or `12.0`.
fn whole(number: &str) -> String {
    let number = number.strip_suffix(".0").or(number.strip_suffix(".00")).unwrap_or(number);
    let mut groups = number.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group));
    if is_grouped { number.replace(|c: char| !c.is_ascii_digit(), "") } else { number.to_owned() }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

/// The line of the headings from 1, those headings, and the separator that gives the most of ours.
fn headings(text: &str) -> Option<(usize, StringRecord, u8)> {
    let lines = (1..).zip(text.lines().take(HEAD_LINES));
    let readings = lines.flat_map(|(line, text)| {
        b",;\t".iter().filter_map(move |&separator| {
            Some((line, reader(text, separator).records().next()?.ok()?, separator))
        })
    });
    let known = |(_, headings, _): &(usize, StringRecord, u8)| {
        let columns = Columns::new(headings);
        let has_names = columns.has(Column::Name) || columns.has(Column::Surname);
        has_names.then(|| (columns.0.iter().flatten().count(), headings.len()))
    };
    let best = readings.filter(|reading| known(reading).is_some());
    best.min_by_key(|reading| std::cmp::Reverse(known(reading)))
}

/// The error says why the file is of no use. A bad row only has its fault.
pub(crate) fn read(file: &[u8]) -> Result<ImportMembersResponse, String> {
    if file.len() > limits::ROSTER_BYTES {
        return Err(format!(
            "the file is larger than the limit of {} MiB",
            limits::ROSTER_BYTES >> 20
        ));
    } else if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("the file is a workbook; save it as CSV, and send that".to_owned());
    }
    let text = gps_bridge_files::decode(file);
    let (head, headings, separator) =
        headings(&text).ok_or("the file has no column headed Name, or First name and Surname")?;
    let columns = Columns::new(&headings);
    let unread = headings
        .iter()
        .zip(&columns.0)
        .filter(|(name, read)| read.is_none() && !name.trim().is_empty());
    let warnings =
        unread.take(50).map(|(name, _)| format!("the column {} is not read", quoted(name.trim())));

    let body = text.splitn(head + 1, '\n').nth(head).unwrap_or_default();
    let mut rows = Vec::new();
    for cells in reader(body, separator).records() {
        let cells = cells.map_err(|cause| cause.to_string())?;
        let Some(position) = cells.position() else { continue };
        // The position is before the empty lines that the reader has skipped.
        let empty =
            body.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count();
        let is_blank =
            cells.iter().all(|cell| cell.chars().all(|c| c.is_whitespace() || c.is_control()));
        if !is_blank && cells != headings {
            rows.push(columns.row(&cells, head + position.line() as usize + empty));
        }
        if rows.len() > limits::CLUB_MEMBERS {
            return Err(format!(
                "the file has more than the limit of {} rows",
                limits::CLUB_MEMBERS
            ));
        }
    }
    if rows.is_empty() {
        return Err("the file has no rows under its headings".to_owned());
    }
    Ok(ImportMembersResponse { rows, warnings: warnings.collect() })
}
