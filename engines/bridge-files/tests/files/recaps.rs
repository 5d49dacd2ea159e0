//! Rankings with no boards.

use gps_bridge::{Method, Side};
use gps_bridge_files::{Event, Kind, limits, spreadsheet};

const CLEAN: &str = "\
date,session,player1,player2,direction,boards,percent
2026-03-02,1,Åsa Öberg,Bo Lind,ALL,24,52.26
2026-03-02,1,Cy Ash,Di Moor,ALL,24,47.74
2026-03-19,2,Cy Ash,Bo Lind,NS,27,61.5
2026-03-19,2,Ed Roe,Flo Dean,NS,27,38.5
2026-03-19,2,Åsa Öberg,Di Moor,EW,27,50
";

const HEADINGS: &str = "date,session,player1,player2,direction,boards,percent\n";

fn events(text: impl AsRef<[u8]>) -> Vec<Event> {
    Event::read_all("spring.csv", text.as_ref()).unwrap()
}

fn refusal(text: &str) -> String {
    Event::read_all("spring.csv", text.as_bytes()).unwrap_err().to_string()
}

fn notes(events: &[Event]) -> Vec<String> {
    events[0]
        .warnings
        .iter()
        .map(|warning| format!("{}: {}", warning.line, warning.message))
        .collect()
}

fn ranking(event: &Event) -> Vec<String> {
    crate::ranking(event, event.method.unwrap())
}

fn days(events: &[Event]) -> Vec<String> {
    events.iter().map(|event| event.date.unwrap().to_string()).collect()
}

#[test]
fn each_date_and_session_is_an_event_with_its_ranking() {
    let all = events(CLEAN);
    assert_eq!(notes(&all), [""; 0]);
    assert_eq!(days(&all), ["2026-03-02", "2026-03-19"]);
    let [first, second] = &all[..] else { panic!() };
    assert_eq!((first.title.as_str(), first.session.as_str()), ("spring", "1"));
    assert_eq!((first.kind, first.method), (Kind::Pairs, Some(Method::Matchpoints)));
    assert_eq!(ranking(first), ["1 Åsa Öberg & Bo Lind 52.26", "2 Cy Ash & Di Moor 47.74"]);
    assert_eq!(first.pairs[0].published.boards, Some(24));
    assert_eq!(
        ranking(second),
        ["1 Cy Ash & Bo Lind 61.50", "2 Ed Roe & Flo Dean 38.50", "1 Åsa Öberg & Di Moor 50.00"]
    );
    assert_eq!(second.pairs[2].direction, Some(Side::EastWest));
}

#[test]
fn a_recap_reads_the_same_however_a_spreadsheet_saved_it() {
    let each_line = |change: &dyn Fn(&str) -> String| {
        CLEAN.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    let dated = |first, second| CLEAN.replace("2026-03-02", first).replace("2026-03-19", second);
    let semicolons = CLEAN.replace(',', ";").replace('.', ",");
    let tabs = format!("\u{feff}{}", CLEAN.replace(',', "\t").replace('\n', "\r\n"));
    let fractions = [
        ("52.26", "0.5226"),
        ("47.74", "0.4774"),
        ("61.5", "0.615"),
        ("38.5", "0.385"),
        ("50", "0.5"),
    ];
    let forms: Vec<(&str, Vec<u8>)> = vec![
        ("byte-order mark", format!("\u{feff}{CLEAN}").into()),
        ("Latin-1", CLEAN.chars().map(|c| c as u8).collect()),
        ("UTF-16 with tabs", tabs.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("semicolons", semicolons.clone().into()),
        ("sep", format!("sep=;\r\n{semicolons}").into()),
        ("quotes", each_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))).into()),
        ("a quoted decimal comma", CLEAN.replace("52.26", "\"52,26\"").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("no last line end", CLEAN.trim_end().into()),
        ("DOS end mark", format!("{CLEAN}\u{1a}").into()),
        ("spaces", CLEAN.replace(',', " , ").into()),
        ("empty rows", format!("\n,,,\n{}", CLEAN.replace('\n', "\n\n,,,,,,\n")).into()),
        ("empty columns", each_line(&|line| format!(",{line},,")).into()),
        ("a title", format!("Spring 2026,,,\n\n{CLEAN}").into()),
        ("capitals", CLEAN.replace("date,session,player1", "DATE,Session,Player 1").into()),
        ("order", each_line(&|line| Vec::from_iter(line.rsplit(',')).join(",")).into()),
        ("headings again", CLEAN.replace("47.74\n", &format!("47.74\n{HEADINGS}")).into()),
        ("percent signs", CLEAN.replace("52.26", "52.26%").replace("61.5", "61.50 %").into()),
        (
            "fractions",
            fractions.iter().fold(CLEAN.to_owned(), |text, (a, b)| text.replace(a, b)).into(),
        ),
        ("day first", dated("02/03/2026", "19/03/2026").into()),
        ("month first", dated("3/2/2026", "3/19/2026").into()),
        ("short years and times", dated("3/2/26 0:00", "3/19/26 0:00").into()),
        ("dots", dated("02.03.2026", "19.03.2026").into()),
        ("named months", dated("2-Mar-26", "19-Mar-26").into()),
        ("counts of days", dated("46083", "46100").into()),
    ];
    let clean = events(CLEAN);
    for (form, bytes) in forms {
        assert_eq!(events(bytes), clean, "{form}");
    }
}

#[test]
fn dates_that_could_have_the_month_first_get_a_warning() {
    let all = events(CLEAN.replace("2026-03-02", "02/03/2026").replace("2026-03-19", "09/03/2026"));
    assert_eq!(days(&all), ["2026-03-02", "2026-03-09"]);
    assert_eq!(
        notes(&all),
        [
            "2: no date shows whether the day or the month is first; \"02/03/2026\" is read with the \
          day first, so write dates as 2026-12-31"
        ]
    );
}

#[test]
fn a_bad_row_is_left_out_with_its_line_and_cause() {
    let rows = "\
2026-03-02,1,Ann,Bo,ALL,24,55

2026-13-45,1,Cy,Di,ALL,24,50
2026-03-02,1,Cy,Di,up,24,50
2026-03-02,1,Cy,Di,ALL,24,150
2026-03-02,1,Cy,Di,ALL,24,NaN
2026-03-02,1,Cy,Di,ALL,24
2026-03-02,1,Cy,Di,ALL,24,52,26
2026-03-02,1,,,ALL,24,50
,1,Cy,Di,ALL,24,50
2026-03-02,1,Ann,Bo,ALL,24,55
2026-03-02,1,Ed,Flo,ALL,many,45,late
2026-03-02,1,\"Gus,Hal,ALL,24,50
2026-03-02,1,Ivy,Jo,ALL,24,50
";
    let all = events(format!("{HEADINGS}{rows}").replace('\n', "\r\n"));
    assert_eq!(ranking(&all[0]), ["1 Ann & Bo 55.00", "2 Ed & Flo 45.00"]);
    let wanted = [
        "4: \"2026-13-45\" is not a date such as 2026-12-31; the row is left out",
        "5: \"up\" is not a direction: ALL, NS or EW; the row is left out",
        "6: \"150\" is not a percentage from 0 to 100; the row is left out",
        "7: \"NaN\" is not a percentage from 0 to 100; the row is left out",
        "8: there is no percent; the row is left out",
        "9: \"26\" is under no heading; the row is left out",
        "10: nobody is named; the row is left out",
        "11: there is no date; the row is left out",
        "12: line 2 says the same; the row is left out",
        "13: \"late\" is under no heading; the cell is left out",
        "13: \"many\" is not a number of boards; the cell is left out",
        "14: a quote makes one row of lines 14 to 15, and there is no percent; they are left out",
    ];
    assert_eq!(notes(&all), wanted);
}

#[test]
fn a_column_that_is_not_read_gets_a_warning_if_it_holds_anything() {
    let all = events("date,player1,player2,percent,handicap,notes\n2026-03-02,Ann,Bo,55,2,\n");
    assert_eq!(notes(&all), ["1: column \"handicap\" is not one of a recap's; it is left out"]);
}

#[test]
fn a_refusal_names_its_cause() {
    let without = |heading| refusal(&CLEAN.replace(heading, "other"));
    assert_eq!(without("percent"), "spring.csv: the recap has no column percent (or imps)");
    assert_eq!(without("date"), "spring.csv: the recap has no column date");
    assert_eq!(without("player1"), "spring.csv: the recap has no column player1");
    assert_eq!(refusal(HEADINGS), "spring.csv: the recap has no rows under its headings");
    assert_eq!(
        refusal(&format!("{HEADINGS}2026-03-02,1,Ann,Bo,ALL,24,\n")),
        "spring.csv: no row of the recap can be read; on line 2, there is no percent"
    );
}

#[test]
fn a_recap_past_a_limit_is_refused() {
    let rows = format!("{HEADINGS}{}", "x\n".repeat(limits::ENTRIES + 1));
    assert!(refusal(&rows).ends_with("more than the limit of 200000 rows"));
    let sessions = (0..=limits::SESSIONS).map(|n| format!("2026-03-02,{n},Ann,Bo,ALL,24,50\n"));
    let sessions = format!("{HEADINGS}{}", String::from_iter(sessions));
    assert!(refusal(&sessions).ends_with("more than the limit of 2000 events"));
    let cells = format!("{HEADINGS}{}", ",".repeat(2 << 20));
    assert!(refusal(&cells).contains("the row on line 2 is longer than the limit of 1 MiB"));
}

#[test]
fn optional_columns_are_kept() {
    let all = events(
        "Title;Date;Rank;Pair;Player1;Member1;Player2;Member2;IMPs;Master points\n\
         Cup;2026-03-02;1=;7;'=Ann;0042;Bo;43;1,25;0,35\n\
         Cup;2026-03-02;3;4;Cy;;Di;;\u{2212}1,25;\n\
         Plate;2026-03-02;1;7;Ed;;Flo;;0;24 black\n",
    );
    assert_eq!(notes(&all), [""; 0]);
    let [cup, plate] = &all[..] else { panic!() };
    assert_eq!((cup.title.as_str(), cup.method), ("Cup", Some(Method::CrossImps)));
    assert_eq!(ranking(cup), ["1 7 1.25", "2 4 -1.25"]);
    let ann = &cup.people[cup.pairs[0].members[0]];
    assert_eq!((ann.name.as_str(), ann.member_number.as_deref()), ("=Ann", Some("42")));
    let awards = [cup, plate].map(|event| event.pairs[0].published.master_points.as_deref());
    assert_eq!(awards, [Some("0.35"), Some("24 black")]);
    assert_eq!(cup.pairs[0].published.rank, Some(1));
}

#[test]
fn one_player_a_row_is_an_individual() {
    let all = events("date,player,percent\n2026-03-02,Ann,45\n2026-03-02,Bo,55\n");
    assert_eq!(all[0].kind, Kind::Individual);
    assert_eq!(ranking(&all[0]), ["1 Bo 55.00", "2 Ann 45.00"]);
}

#[test]
fn two_pairs_with_one_number_are_both_ranked() {
    let all =
        events("date,pair,names,percent\n2026-03-02,1,Ann & Bo,45\n2026-03-02,1,Cy & Di,55\n");
    assert_eq!(ranking(&all[0]), ["1 1 (2) 55.00", "2 1 45.00"]);
}

#[test]
fn a_real_season_has_every_session_and_row() {
    let Some(folder) = gps_corpus::folder() else { return };
    let text = std::fs::read_to_string(folder.join("season/autumn.csv")).unwrap();
    let all = events(&text);
    assert_eq!((all.len(), notes(&all)), (19, Vec::new()));
    let ranked = all.iter().flat_map(|event| event.tally(Method::Matchpoints).ranking);
    let mut ours = Vec::from_iter(ranked.map(|standing| format!("{:.2}", standing.total.mean())));
    let mut theirs = Vec::from_iter(text.lines().skip(1).filter_map(|row| row.rsplit(',').next()));
    ours.sort();
    theirs.sort_unstable();
    assert_eq!(ours, theirs);
}

#[test]
fn a_formula_is_kept_as_text_and_a_number_stays_a_number() {
    let row = ["=1+1", "+44 20", "-x", "@A1", "\tx", "\rx", "'=x", "-3.5", "+2", "-1+1", "O'Neil"];
    assert_eq!(
        spreadsheet::csv([row]),
        "'=1+1,'+44 20,'-x,'@A1,'\tx,\"'\rx\",''=x,-3.5,+2,'-1+1,O'Neil\r\n"
    );
    assert_eq!(spreadsheet::quoted("say \"7\" "), "\"say \"\"7\"\" \"");
}

#[test]
fn another_format_with_the_words_of_headings_is_no_recap() {
    let lin =
        "pn|ann,player1,player2,bo|md|3SAKQJT98765432HDC,SHAKQJT98765432DC,SHDAKQJT98765432C,|";
    let pbn = "[TotalScoreTable \"Rank;PairId;Names;Direction\"]\n1 1 \"A;B\" -\n[ScoreTable \"Score_NS\"]\n50";
    for text in [lin, pbn] {
        assert_eq!(events(text)[0].boards.len(), 1, "{text}");
    }
}

#[test]
fn teams_are_ranked_by_their_totals() {
    let all = events(
        "date,team,player1,player2,player3,player4,player5,VPs\n\
         2026-03-02,Owls,Ann,Bo,Cy,Di,,31.5\n\
         2026-03-02,Larks,Ed,Flo,Gus,Hal,Ivy,48.5\n\
         2026-03-02,owls,Jo,,,,,1\n",
    );
    assert_eq!(notes(&all), ["4: team \"owls\" has an earlier row; the row is left out"]);
    let event = &all[0];
    let ranking = event.team_tally().ranking.into_iter().map(|standing| {
        let team = &event.teams[standing.team];
        (standing.rank, team.name.as_str(), team.members.len(), standing.total.unwrap().to_f64())
    });
    assert_eq!(event.kind, Kind::Teams);
    assert_eq!(Vec::from_iter(ranking), [(1, "Larks", 5, 48.5), (2, "Owls", 4, 31.5)]);
}

#[test]
fn several_events_are_written_under_one_row_of_headings() {
    let mut all = events(CLEAN);
    all.extend(events("date,player,imps\n2026-04-01,=Ann,-0.5\n"));
    let text = spreadsheet::recap(all.iter().map(|event| (event, Method::Matchpoints)));
    let rows = Vec::from_iter(text.split("\r\n"));
    assert_eq!(
        rows[0],
        "date,session,player1,player2,direction,boards,percent,imps,rank,id,title,scoring"
    );
    assert_eq!(rows[2], "2026-03-02,1,Cy Ash,Di Moor,ALL,24,47.74,,2,Cy Ash & Di Moor,spring,mp");
    assert_eq!(rows[6], "2026-04-01,,'=Ann,,ALL,,,-0.5,1,'=Ann,spring,imp");
    assert!(events(text).iter().map(ranking).eq(all.iter().map(ranking)));
}

#[test]
fn someone_who_is_twice_in_one_event_is_named_with_the_row() {
    let rows = ["Ann,Bob", "Cy,ann", "Di,Di", "Visitor,Visitor"];
    let rows = rows.map(|names| format!("2026-03-02,1,{names},ALL,24,50\n")).concat();
    assert_eq!(
        notes(&events(format!("{HEADINGS}{rows}2026-03-09,1,Ann,Bob,ALL,24,50\n"))),
        [
            "3: \"ann\" is also on line 2; they are taken as two people",
            "4: \"Di\" is both partners; they are taken as two people",
        ]
    );
}
