//! What is asked about the club and the home folder.

use gps_releases::answers::Question;
use gps_testing::{Server, lines, text};

const FOR_ANN: &str = "
    /v1/me /v1/players/org /v1/players/bot /v1/players/cheat /v1/players/loud /v1/players/new-name
    /v1/players/gone /v1/players/~7 /v1/players/b.N /v1/players/Ivie /v1/players/robot-1
    /v1/players/ann/standings /v1/players/ann/results?pageSize=3 /v1/players/Ivy/results
    /v1/guests /v1/registration /v1/audit?player=cheat /v1/audit?player=loud /v1/ladders
    /v1/events /v1/events/1 /v1/events/2 /v1/events/3 /v1/events/4 /v1/events/5 /v1/events/6
    /v1/boards/1 /v1/boards/22 /v1/tables
    /v1/yahtzee/games /v1/yahtzee/statistics
    /v1/hill /v1/hill/fleets/1 /v1/hill/fleets/1/pairings /v1/hill/fleets/1/pairings/2
    /v1/hill/battles/1/2?seed=1";

const LADDERS: &str = "imp mp imp-robots mp-robots tuesdays yahtzee set skirmish";

const PAGES: &str = "
    / /ladders/mp /ladders/tuesdays?around=Bob /ladders/mp?from=3 /players?search=iv /players/ann
    /players/~1 /players/Ivy/boards?partner=Bob /lobby /events /events/upload /events/1
    /events/1/pairs/1 /events/1/pairs/8 /events/1/travellers /events/2 /events/3/pairs/2 /boards/1
    /boards/22/pbn /boards/22/lin /boards/22/tables/85?step=9 /yahtzee /hill /hill/fleets/1
    /hill/fleets/1/2 /hill/battles/1/2/1 /api /login
    /style.css /icon.svg /live.js /battle.js /openapi.json /healthz /readyz";

const COMMANDS: &str = "
    gps profile --json
    gps whois Ivy --json
    gps scoreboard tuesdays --all --json
    gps results --player Ivy --json
    gps results --player Ivy again.pbn --json
    gps events --json
    gps guests iv --json
    gps ladders --json
    gps players --json
    gps skirmish hill --json
    gps skirmish check fleet --json
    gps skirmish run fleet example3-green --seed 1 --json
    gps set find 0000 0001 0002 --json
    gps set check 0000 0001 0002 --json
    gps convert downloaded.pbn --to json
    gps convert downloaded.lin --to json
    gps convert logged.lin --to json
    gps convert replayed.pbn --to json
    gps replay logged.lin --json
    gps analyse downloaded.lin --json
    gps tally downloaded.pbn --json
    gps tally tuesdays.pbn --json
    gps tally tuesdays.pbn --csv
    gps tally tuesdays.pbn --csv=results
    yzl dec games.yzl
    yzl score --json games.txt
    yzl review --json games.yzl
    yzl solve --json
    yzl download --player Annie | cmp - games.yzl
    yzl games --json
    yzl stats --json";

pub(crate) async fn all(server: &Server) -> Vec<Question> {
    let mut questions = Vec::new();
    let mut ask = |kind: &str, player: &str, what: &str| {
        questions.push([kind, player, what].map(str::to_owned));
    };
    // First, before the clock makes a move for anyone.
    let visitor = server.visitor();
    let table = text(&visitor.get("/v1/tables").await.ok()["tables"][0]["id"]);
    for player in ["h.N", "h.E", "h.S"] {
        ask("view", player, &format!("/v1/tables/{table}/view"));
    }
    FOR_ANN.split_whitespace().for_each(|path| ask("api", "ann", path));
    for ladder in LADDERS.split_whitespace() {
        ask("api", "", &format!("/v1/scoreboards/{ladder}?pageSize=100"));
    }
    ask("api", "bot", "/v1/me/keys");
    // The open board is one of these, and only its players may see it.
    ask("api", "a.N", "/v1/players/a.N/results");
    ask("api", "", "/v1/players/a.N/results");
    ["ann", "b.N", "h.N"].iter().for_each(|player| ask("export", player, ""));
    PAGES.split_whitespace().for_each(|path| ask("page", "", path));
    COMMANDS.trim().lines().for_each(|line| ask("shell", "", line.trim()));

    for game in lines(&visitor.get("/v1/yahtzee/games").await.ok()["games"], &["date", "id"]) {
        ask("api", "", &format!("/v1/yahtzee/games/{}", game.replace(' ', "/")));
        ask("page", "", &format!("/yahtzee/{}", game.replace(' ', "/")));
    }
    questions
}
