//! The order in which things are timed. Each floor is taken just before the work that it is for.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gps_testing::{Caller, Server, Table};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::drive::Protocol::{self, Grpc, Rest};
use crate::fill::{self, REGULARS};
use crate::hands::Hand;
use crate::reads::Reads;
use crate::report::{Browsers, Paging, Rate, Report, Round, Streams, Work};
use crate::streams::Players;
use crate::{Options, Part, Size, browser, files, floors, house, results, scale, streams};

pub(crate) fn server_in(folder: &Path) -> Result<Server> {
    let folder = std::path::absolute(folder)?;
    Ok(Server::private(&[(
        "GPS_DATA_DIR",
        folder.to_str().context("the folder's name is not UTF-8")?,
    )]))
}

pub(crate) async fn run(options: &Options) -> Result<Report> {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let wanted = 4 * u64::from(options.tables) + 1024;
    setrlimit(Resource::RLIMIT_NOFILE, wanted, most)
        .with_context(|| format!("this needs {wanted} open files, and the limit is {most}"))?;
    let event = options.event.as_deref().map(files::EventFile::read).transpose()?;

    let filled = async |size| {
        let server = Server::private(&[]);
        fill::fill(&server, size).await.map(|()| server)
    };
    let mut smaller = None;
    if options.has(Part::Growth) && options.data_dir.is_none() {
        let mut server =
            filled(Size { results: options.size.results / 10, ..options.size }).await?;
        smaller = Some(round(&mut server, options, &[Rest]).await?);
    }
    let mut server = match &options.data_dir {
        Some(folder) => {
            ensure!(folder.join("postgres").exists(), "{} holds no database", folder.display());
            server_in(folder)?
        }
        None => filled(options.size).await?,
    };
    let full = round(&mut server, options, &[Rest, Grpc]).await?;
    let (mut tallies, mut import) = (Vec::new(), None);
    if options.has(Part::Files) {
        eprintln!("Timing files.");
        tallies = files::tallies(options.size.results)?;
        if let Some(event) = event {
            import = Some(event.import(&server).await?);
        }
    }
    let scale = scale::time(&mut server, options).await?;
    let check = server.operate(&["check"]).ok().trim().to_owned();
    Ok(Report { full, smaller, tallies, import, scale, check })
}

/// Streams, browsers and paging are timed only when gRPC is, which is at the full size.
async fn round(server: &mut Server, options: &Options, protocols: &[Protocol]) -> Result<Round> {
    let time = options.seconds;
    // Boards, or moves, at each table.
    let rounds = (3.0 * time.as_secs_f64()).ceil() as u32;
    let players = server.count("players.members WHERE NOT players.is_robot(id)").await as u32;
    let size =
        Size { players, results: server.count("duplicate.results").await as u32, ..options.size };
    eprintln!("Timing the service at {} results.", size.results);
    fill::allow_fits(server, false).await;
    server.stop();
    let start = Instant::now();
    server.restart(&[("GPS_ACCESS_TOKEN_SECONDS", "7200")]);
    ensure!(server.visitor().get("/readyz").await.status == 200, "the server is not ready");
    let mut round = Round::new(size, options.tables, start.elapsed());
    let (server, is_full) = (&*server, protocols.contains(&Grpc));

    if ![Part::Reads, Part::Results, Part::Moves, Part::Streams, Part::Browser]
        .into_iter()
        .any(|part| options.has(part))
    {
        round.peak_memory_mib = server.peak_memory();
        return Ok(round);
    }
    let fours = house::log_in(server, options.tables).await?;
    let tables = house::open(&fours).await?;
    if options.has(Part::Reads) {
        reads(server, options, protocols, &tables, &mut round).await?;
    }
    for &protocol in protocols {
        let reports = [Work::Report, Work::FullReport].into_iter();
        for work in reports.filter(|&work| {
            options.has(Part::Results) && (work == Work::Report || protocol == Rest)
        }) {
            house::attend(&tables).await?;
            let floor = floors::pgbench(server, floors::INSERT, time).await?;
            house::attend(&tables).await?;
            let (timing, shown) =
                results::time(server, protocol, &fours, rounds, work == Work::Report).await?;
            round.rates.push(Rate::new(work, protocol, timing, floor));
            round.shown_after.extend((work == Work::Report).then_some((protocol, shown)));
        }
        if options.has(Part::Moves) {
            house::attend(&tables).await?;
            let floor = floors::pgbench(server, floors::INSERT, time).await?;
            let timing = house::time(server, protocol, &tables).await?;
            round.rates.push(Rate::new(Work::Move, protocol, timing, floor));
        }
    }
    if options.has(Part::Streams) && is_full {
        let (scripts, moves) = (house::deal(&tables).await?, rounds as usize);
        for (part, &protocol) in protocols.iter().enumerate() {
            let turns = part * moves..(part + 1) * moves;
            let (delivery, memory_mib) =
                streams::time(server, Players::Programs(protocol), &scripts, turns).await?;
            round.streams.push(Streams { protocol, delivery, memory_mib });
        }
    }
    round.peak_memory_mib = server.peak_memory();
    house::close(server, &tables).await?;
    if options.has(Part::Browser) && is_full {
        round.browsers = Some(browsers(server, &fours[..fours.len() / 4], rounds).await?);
    }
    server.operate(&["check"]).ok();
    Ok(round)
}

/// Twice as many moves are timed as for programs, since most of a page's markup is for the cards.
async fn browsers(server: &Server, fours: &[[Caller; 4]], rounds: u32) -> Result<Browsers> {
    let tables = house::open(fours).await?;
    let scripts = house::deal(&tables).await?;
    let (first_load_bytes, [touch, lift]) = browser::time(server, &scripts[0]).await?;
    let turns = 0..(2 * rounds as usize).min(Hand::MOVES - 1);
    let (delivery, _) = streams::time(server, Players::Browsers, &scripts, turns).await?;
    house::close(server, &tables).await?;
    Ok(Browsers { tables: tables.len(), delivery, touch, lift, first_load_bytes })
}

async fn reads(
    server: &Server,
    options: &Options,
    protocols: &[Protocol],
    tables: &[Table],
    round: &mut Round,
) -> Result<()> {
    let time = options.seconds;
    let reads = Reads::new(server, time).await?;
    round.first_asking = Some(reads.warm_up().await?);
    for &protocol in protocols {
        house::attend(tables).await?;
        let floor = floors::nginx(&options.nginx, time).await?;
        round.rates.push(Rate::new(Work::TopTen, protocol, reads.top_ten(protocol).await?, floor));
        house::attend(tables).await?;
        round.rates.push(Rate::new(Work::Around, protocol, reads.around(protocol).await?, floor));
        round.rates.push(Rate::new(Work::Tables, protocol, reads.tables(protocol).await?, floor));
        house::attend(tables).await?;
        let floor = floors::pgbench(server, floors::SELECT, time).await?;
        round.rates.push(Rate::new(Work::Whois, protocol, reads.whois(protocol).await?, floor));
    }
    for (player, _) in REGULARS.into_iter().filter(|_| protocols.contains(&Grpc)) {
        house::attend(tables).await?;
        let (boards, timing) = reads.boards_of(player).await?;
        round.paging.push(Paging { boards, timing });
    }
    Ok(())
}
