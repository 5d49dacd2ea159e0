//! Records a release. `scripts/pin-release` builds it, and runs this with its programs as
//! `GPS_PROGRAMS` and with two arguments: the folder of its source, and its name.
//!
//! When the product learns to store a new kind of thing, add one to the `club` or the `home`, and
//! ask about it in `questions`.

mod club;
mod home;
mod questions;

use std::fs;
use std::path::Path;

use gps_releases::answers::{Asker, departures};
use gps_releases::{SAVED_URL, interface, pinned};
use gps_testing::{Database, Server};
use serde_json::json;

/// Moves the past a year back, so that what would be tidied away in time is so when the answers are
/// recorded, and every deadline a century on, so that none passes in a later test.
const AGE: &str = "DO $$
    DECLARE c record;
    BEGIN
        FOR c IN SELECT attrelid::regclass AS owner, attname
                 FROM pg_attribute JOIN pg_class ON oid = attrelid
                 WHERE relkind = 'r' AND atttypid = 'timestamptz'::regtype
                   AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'public')
        LOOP
            EXECUTE format($f$UPDATE %1$s SET %2$I = %2$I + CASE
                    WHEN %2$I > now() + interval '50 years' THEN interval '0'
                    WHEN %2$I > now() + interval '20 minutes' THEN interval '100 years'
                    ELSE interval '-1 year' END$f$, c.owner, c.attname);
        END LOOP;
    END $$";

#[tokio::main]
async fn main() {
    let [_, source, name] = &Vec::from_iter(std::env::args())[..] else {
        panic!("run scripts/pin-release");
    };
    let folder = pinned().join(name);
    fs::create_dir_all(folder.join("home")).unwrap();
    let save = |file: &str, text: String| fs::write(folder.join(file), text).unwrap();

    let facts = interface::describe(Path::new(source)).await;
    save("interface.txt", facts.into_iter().map(|fact| fact + "\n").collect());

    let mut server = Server::on(Database::blank());
    server.restart(club::SETTINGS);
    let home = club::fill(&server).await;
    home::fill(&home);
    let logins = fs::read_to_string(home.folder().join("logins.json")).unwrap();
    home.shell(&format!("cp -R . {:?}", folder.join("home"))).ok();
    save("home/logins.json", logins.replace(&server.url(), SAVED_URL));
    club::leave_a_table_in_mid_hand(&server).await;
    server.stop();

    server.execute(AGE).await;
    save("backup", server.operate(&["backup", "-"]).ok());
    let dump = server.shared_database().client("pg_dump", &["--no-owner"], &[]).ok();
    // Only the newest psql knows `\restrict`.
    let is_kept =
        |line: &&str| !line.starts_with("\\restrict") && !line.starts_with("\\unrestrict");
    save("database.sql", dump.lines().filter(is_kept).map(|line| format!("{line}\n")).collect());

    server.restart(&[("GPS_ANALYSIS", "off"), ("GPS_ROBOT_FIELD", "0")]);
    let home = gps_releases::home(&folder, &server.url());
    let (mut asker, mut answers) = (Asker::new(&server, &home), String::new());
    for question in questions::all(&server).await {
        let answer = asker.ask(&question).await;
        let unsteady = departures(&question.join(" "), &answer, &asker.ask(&question).await);
        assert!(unsteady.is_empty(), "an answer that changes cannot be pinned: {unsteady:#?}");
        answers += &format!("{}\n", json!([question, answer]));
    }
    save("answers.jsonl", answers);
    println!("{name} is pinned in {}.", folder.display());
}
