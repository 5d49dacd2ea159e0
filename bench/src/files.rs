//! `gps tally` on large files, and the import of an event.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gps_bridge::{BySeat, Deal, Method, Seat, Vulnerability};
use gps_bridge_files::{Record, RecordFile};
use gps_testing::{Server, Terminal};
use rand::rngs::StdRng;

use crate::fill::{self, PLACES};
use crate::hands::{self, Hand};
use crate::report::{Import, Tally};

/// The median run counts: a virtual machine is slow to hand out memory for the first time.
const TALLIES: usize = 5;

/// A board's text, with a result from each table.
type Shape = fn(u32, Deal, &mut StdRng) -> Result<String>;

/// The whole command, from its start to its last line. The files grow with the run, up to 50 MB.
pub(crate) fn tallies(results: u32) -> Result<Vec<Tally>> {
    let terminal = Terminal::new("");
    let shapes: [(_, Shape); 2] =
        [("games with their cards", games), ("score tables", score_table)];
    let time = |(shape, board): (&'static str, Shape)| {
        let (mut text, mut boards, mut luck) = (String::new(), 0, hands::luck(1992));
        while text.len() < 50 * results.min(1_000_000) as usize {
            boards += 1;
            text += &board(boards, hands::deal(&mut luck), &mut luck)?;
        }
        fs::write(terminal.folder().join("event.pbn"), &text)?;
        let sum = format!("{boards} boards, {} results", boards * PLACES);
        let mut times = Vec::new();
        for _ in 0..TALLIES {
            let start = Instant::now();
            let run = terminal.gps(&["tally", "--ranking", "event.pbn"]);
            times.push(start.elapsed());
            ensure!(run.stderr.is_empty(), "gps tally says: {:.500}", run.stderr);
            ensure!(run.ok().contains(&sum), "gps tally did not find {sum}");
        }
        times.sort();
        let (megabytes, seconds) = (text.len() as f64 / 1e6, times[TALLIES / 2].as_secs_f64());
        Ok(Tally { shape, megabytes, megabytes_per_second: megabytes / seconds })
    };
    shapes.into_iter().map(time).collect()
}

fn games(number: u32, deal: Deal, luck: &mut StdRng) -> Result<String> {
    let game = |table: u32| {
        let dealer = Seat::dealer_of(number);
        let mut game = Record::new(number, dealer, Vulnerability::of_board(number), deal);
        game.scoring = Some(Method::CrossImps);
        game.players = BySeat([0, 1, 2, 3].map(|seat| Some(fill::name(4 * table + seat))));
        let Hand { calls, cards, .. } = Hand::random(&deal, dealer, luck);
        game.set_moves(calls, cards, None)?;
        Ok(game)
    };
    Ok(RecordFile::from((0..PLACES).map(game).collect::<Result<Vec<_>>>()?).to_pbn() + "\n")
}

/// As scoring programs write a traveller, with the points that they worked out.
fn score_table(number: u32, deal: Deal, luck: &mut StdRng) -> Result<String> {
    let (dealer, vulnerable) = (Seat::dealer_of(number), Vulnerability::of_board(number));
    let mut text = format!(
        "[Board \"{number}\"]\n[Dealer \"{dealer}\"]\n[Vulnerable \"{vulnerable}\"]\n[Deal \"{deal}\"]\n\
         [Scoring \"MatchPoints\"]\n[ScoreTable \"Table\\2R;Round\\2R;PairId_NS\\2R;PairId_EW\\2R;\
         Contract\\4L;Declarer\\1R;Result\\2R;Lead\\3L;Score_NS\\6R;MP_NS\\4R;MP_EW\\4R\"]\n"
    );
    for table in 1..=PLACES {
        let Hand { cards, outcome, .. } = Hand::random(&deal, dealer, luck);
        let (declarer, tricks) = outcome.declarer().zip(outcome.tricks()).expect("a contract");
        let (round, contract) = (number % PLACES + 1, outcome.contract_text());
        let (ew, tricks) = (PLACES + 1 + (table + round) % PLACES, tricks.count());
        let (lead, score) = (cards[0], format!("\"{}\"", outcome.score_ns(vulnerable)));
        write!(text, "{table:2} {round:2} {table:2} {ew:2} {contract:4} {declarer} {tricks:2} ")?;
        writeln!(text, "{lead}  {score:>7} 15.0 15.0")?;
    }
    Ok(text + "\n")
}

pub(crate) struct EventFile {
    name: String,
    bytes: Vec<u8>,
}

impl EventFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { name: path.file_name().unwrap_or_default().display().to_string(), bytes })
    }

    /// Until the answer, which comes once the scoreboard has the event.
    pub(crate) async fn import(self, server: &Server) -> Result<Import> {
        let organiser = fill::official(server, "organiser").await;
        let start = Instant::now();
        let reply = organiser.send("post", "/v1/events", self.bytes).await;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(reply.status == 200, "{} was refused: {}", self.name, reply.text);
        ensure!(reply.ok()["unchanged"] == false, "the database has {} already", self.name);
        let results =
            reply.ok()["event"]["results"].as_i64().context("an import has no results")?;
        Ok(Import { file: self.name, results, seconds })
    }
}
