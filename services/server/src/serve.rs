//! `gps-server serve`, from start to stop.

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gps_platform::Platform;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

use crate::database::Database;
use crate::options::{Serve, Storage};
use crate::roles::Roles;
use crate::{admission, backup, listener, monitoring, own_address, port, watchdog};

pub(crate) async fn serve(storage: &Storage, options: Serve) -> Result<()> {
    // Signals are caught first, so that one during the start does not leave Postgres running.
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let listen = &options.address.listen;
    let socket = TcpListener::bind(listen).await.with_context(|| {
        format!("cannot listen on {listen} (--listen or GPS_LISTEN sets ADDRESS:PORT)")
    })?;

    let mut database = Database::set_up(storage).await?;
    let direct = database.pool.connect_options();
    #[cfg(target_os = "linux")]
    database.bound_queries(Duration::from_secs(options.query_seconds)).await?;
    let platform = Platform::start(database.pool.clone()).await?;
    if let Some(address) = options.metrics_listen.as_deref().filter(|address| !address.is_empty()) {
        let address = monitoring::start(&platform, address).await?;
        tracing::info!("metrics are at http://{address}/metrics");
    }
    let own_address = own_address::find(&platform, &options, socket.local_addr()?, &direct).await;
    let roles = Roles::start(&platform, &options, own_address).await?;
    let port = admission::guard(port::open(&platform, &roles)?, &platform, &options);
    let welcome = match options.behind_proxy {
        true => format!("Behind its proxy, this process is at http://{}\n", socket.local_addr()?),
        false => {
            let has_admin = gps_players::has_admin(&database.pool).await?;
            welcome(socket.local_addr()?, &database, storage, has_admin)
        }
    };
    // The error is ignored, since standard output may be closed.
    let _ = stdout().write_all(welcome.as_bytes());

    let stop = async {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        tracing::info!("stopping");
        platform.leaving.cancel();
        tokio::time::sleep(Duration::from_secs(options.linger_seconds)).await;
        platform.draining.cancel();
    };
    tokio::select! {
        () = listener::accept(socket, port, stop) => {}
        never = database.look_after() => match never {},
        never = backup::on_schedule(&database.pool, &options) => match never {},
        () = watchdog::cut_off(&direct), if options.exit_when_cut_off => {
            bail!("{database} has been silent for {} seconds", watchdog::SILENCE.as_secs());
        }
    }
    platform.feed.stop();
    database.close().await;
    Ok(())
}

fn welcome(address: SocketAddr, database: &Database, storage: &Storage, has_admin: bool) -> String {
    let port = address.port();
    let is_everywhere = address.ip().is_unspecified();
    let url = if is_everywhere {
        format!("http://127.0.0.1:{port}")
    } else {
        format!("http://{address}")
    };
    let others = if address.ip().is_loopback() {
        format!(
            "Only this machine can connect. To let others in, start with GPS_LISTEN=0.0.0.0:{port}."
        )
    } else if is_everywhere {
        format!(
            "Other machines connect with GPS_URL=http://THIS-MACHINE:{port}. Nothing is encrypted."
        )
    } else {
        format!("Other machines connect with GPS_URL={url}. Nothing is encrypted.")
    };
    let greeting =
        format!("The Global Player Service is at {url}\nIts data is in {database}.\n{others}\n");
    if has_admin {
        return greeting;
    }

    // The commands as they must be typed here, in a shell that may not have our variables.
    let server = std::env::args().next().unwrap_or_default();
    let folder = server.strip_suffix("gps-server").unwrap_or("");
    let at_url =
        if url == gps_proto::DEFAULT_URL { String::new() } else { format!(" --url {url}") };
    let at_storage = match &storage.data_dir {
        _ if !database.is_private() => " --database-url URL".to_owned(),
        Some(folder) => format!(" --data-dir {folder:?}"),
        None => String::new(),
    };
    format!(
        "{greeting}To become the first admin, in another terminal:\n    \
         {folder}gps register NAME{at_url}\n    \
         {server} grant NAME admin{at_storage}\n"
    )
}
