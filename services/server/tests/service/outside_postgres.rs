//! Somebody else's Postgres: another version, TLS, the least of rights, odd defaults and PgBouncer.

use futures_util::future::join_all;
use gps_testing::house::{house, play, rank, traveller};
use gps_testing::{Database, OutsidePostgres, ROOT, Run, Server, eventually, import, small_event};
use sqlx::{AssertSqlSafe, Executor, SqlSafeStr};

/// Each of these would break something, if the service relied on it.
const ODD_DEFAULTS: &str = "default_transaction_isolation = 'serializable'
    bytea_output = 'escape'
    standard_conforming_strings = off
    array_nulls = off
    synchronous_commit = off";

/// The grant in docs/operating.md.
fn make_database(postgres: &OutsidePostgres, name: &str) {
    postgres.execute(&format!(
        "CREATE DATABASE {name}; GRANT CREATE ON DATABASE {name} TO club;
        \\connect {name}
        REVOKE CREATE ON SCHEMA public FROM PUBLIC"
    ));
}

async fn play_and_import(url: &str) -> Server {
    let mut server = Server::on(Database::blank());
    server.restart(&[("DATABASE_URL", url)]);
    let (table, organiser) = (house(&server, "a").await, server.official("org", "organiser").await);
    let board = rank(&table).await;
    play(&table, "1NT", 56).await;
    eventually(|| traveller(&table.players[0], &board, &["contract"]), ["1NT"]).await;
    let imports = ["A", "B", "C", "D"].map(|title| import(&organiser, "", small_event(title)));
    join_all(imports).await.iter().for_each(|reply| drop(reply.ok()));
    server.operate(&["check"]).ok();
    server
}

#[tokio::test]
async fn the_service_runs_over_verified_tls_with_only_the_documented_grant() {
    let postgres = OutsidePostgres::start(ODD_DEFAULTS).await;
    let url = |host: &str, database: &str, query: &str| {
        format!("postgres://club:secret@{host}:{}/{database}?{query}", postgres.port)
    };
    let verified = &format!("sslmode=verify-full&sslrootcert={}", postgres.authority());
    make_database(&postgres, "bridge");
    let server = play_and_import(&url("localhost", "bridge", verified)).await;

    make_database(&postgres, "copy");
    let copy = &url("127.0.0.1", "copy", "sslmode=require");
    let backup = server.operate(&["backup", "-"]).ok();
    Run::of(&mut server.command(&["restore", "-", "--database-url", copy]), backup.as_bytes()).ok();
    for command in ["migrate", "check"] {
        server.operate(&[command, "--database-url", copy]).ok();
    }

    postgres.execute(
        "CREATE DATABASE barred;\n\\connect barred\nREVOKE CREATE ON SCHEMA public FROM PUBLIC",
    );
    let wrong_password = url("localhost", "bridge", "").replace("secret", "guess");
    for (url, cause, remedy) in [
        (
            url("127.0.0.1", "bridge", verified),
            "not valid for name",
            "host, sslmode and sslrootcert",
        ),
        (url("localhost", "bridge", "sslmode=verify-full"), "UnknownIssuer", "sslrootcert"),
        (url("localhost", "bridge", "sslmode=disable"), "no pg_hba.conf entry", "sslmode"),
        (url("localhost", "missing", ""), "does not exist", "create it first"),
        (url("localhost", "barred", ""), "may not create schemas", "GRANT CREATE"),
        (wrong_password, "password authentication failed", "check the user and the password"),
        (url("localhost", "bridge", "sslrootcert=system"), "UnknownIssuer", "sslrootcert"),
    ] {
        assert_refused(&server, &url, cause, remedy);
    }

    postgres.execute(
        "ALTER USER club PASSWORD 'another';
         SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'club'",
    );
    for _ in 0..20 {
        server.visitor().get("/v1/events").await.refused(503, "the database is not answering");
    }
}

fn assert_refused(server: &Server, url: &str, cause: &str, remedy: &str) {
    let run = server.operate(&["migrate", "--database-url", url]);
    run.failed(remedy);
    let is_plain = run.stderr.matches(cause).count() == 1 && !run.stderr.contains("at line");
    assert!(is_plain && !run.stderr.contains("secret"), "{}", run.stderr);
}

#[tokio::test]
async fn a_url_that_is_wrong_is_refused_by_its_fault() {
    let server = Server::on(Database::blank());
    let url = |query| format!("postgres://club@127.0.0.1:1/bridge?{query}");
    for (url, cause, remedy) in [
        (url("sslmode=verifyfull"), "verifyfull", "verify-ca or verify-full"),
        (url("ssl_mode=verify-full"), "ssl_mode", "write sslmode"),
        (url("sslmode=require&sslrootcert=nowhere.crt"), "nowhere.crt", "cannot be read"),
        (url("sslkey=nowhere.key"), "nowhere.key", "cannot be read"),
        (url("port=x"), "invalid digit", "URL is wrong"),
        ("postgres://club@/bridge?host=/run".to_owned(), "no host", "user=USER"),
        ("postgres://club:secret/1@127.0.0.1/bridge".to_owned(), "invalid port", "%2F"),
        ("postgres://club:a@127.0.0.1/secret@127.0.0.1/bridge".to_owned(), "after its host", "%40"),
        (
            "postgres://club:a@127.0.0.1/secret#@127.0.0.1/bridge".to_owned(),
            "after its host",
            "%23",
        ),
    ] {
        assert_refused(&server, &url, cause, remedy);
    }
}

#[tokio::test]
async fn a_certificate_that_cannot_be_trusted_is_refused_with_the_reason() {
    let (mut postgres, server) = (OutsidePostgres::start("").await, Server::on(Database::blank()));
    let (port, authority) = (postgres.port, postgres.authority());
    make_database(&postgres, "bridge");
    let url = |mode: &str| {
        format!(
            "postgres://club:secret@localhost:{port}/bridge?sslmode={mode}&sslrootcert={authority}"
        )
    };
    let self_signed = "openssl req -x509 -key db/server.key -subj /CN=localhost -out db/server.crt \
                       -addext subjectAltName=DNS:localhost";
    let as_server = format!("{self_signed} -addext basicConstraints=CA:FALSE");

    postgres.certify(&as_server).await;
    assert_refused(&server, &url("require"), "UnknownIssuer", "sslrootcert");
    postgres.certify(&format!("{self_signed}; cp db/server.crt authority.crt")).await;
    assert_refused(&server, &url("verify-full"), "CaUsedAsEndEntity", "CA:FALSE");
    postgres.certify(&format!("{as_server}; cp db/server.crt authority.crt")).await;
    server.operate(&["migrate", "--database-url", &url("verify-full")]).ok();
}

#[tokio::test]
async fn the_service_runs_through_pgbouncer_in_session_mode_and_names_the_other() {
    let mut postgres = OutsidePostgres::start(ODD_DEFAULTS).await;
    make_database(&postgres, "bridge");
    let url = |port| format!("postgres://club:secret@127.0.0.1:{port}/bridge");
    let own = url(postgres.pgbouncer("session").await);
    let server = play_and_import(&own).await;
    assert_refused(&server, &own.replace("secret", "guess"), "failed", "the user and the password");
    let shared = url(postgres.pgbouncer("transaction").await);
    server.operate(&["serve", "--database-url", &shared]).failed("in transaction mode");
}

/// The build checks them against one version. `scripts/test-postgres` runs this on others.
#[tokio::test]
async fn this_version_of_postgres_understands_every_query() {
    let server = Server::on(Database::migrated());
    let (mut db, mut refused) = (server.database().await, Vec::new());
    for file in std::fs::read_dir(format!("{ROOT}/.sqlx")).unwrap() {
        let checked = std::fs::read(file.unwrap().path()).unwrap();
        let checked: serde_json::Value = serde_json::from_slice(&checked).unwrap();
        let query = checked["query"].as_str().unwrap();
        let prepared = db.prepare(AssertSqlSafe(query).into_sql_str()).await;
        refused.extend(prepared.err().map(|cause| format!("{cause} in {query}")));
    }
    assert!(refused.is_empty(), "{}", refused.join("\n\n"));
}
