//! Links to the handviewer, as people paste them.

use gps_bridge::{Score, Seat, Vulnerability, join_list};
use gps_bridge_files::RecordFile;

use crate::{DEAL, case_bytes, games, notes};

const VIEWER: &str = "https://www.bridgebase.com/tools/handviewer.html";

fn link(name: &str) -> String {
    String::from_utf8(case_bytes(name)).unwrap().trim().to_owned()
}

#[test]
fn a_link_holds_a_whole_game() {
    let game = games(&link("link.txt")).records.remove(0);
    assert_eq!(
        (game.number, game.contract()),
        (Some(3), Some(("2S".parse().unwrap(), Seat::South)))
    );
    assert_eq!((game.tricks.unwrap().count(), game.score), (8, Some(Score::Real(110))));
    let game = games(&link("link-spaces.txt")).records.remove(0);
    assert_eq!((game.number, game.players[Seat::South].as_deref()), (Some(4), Some("Eli Crag")));
}

#[test]
fn what_mail_and_browsers_do_to_a_link_makes_no_difference() {
    for clean in ["link.txt", "link-spaces.txt", "handviewer-params.lin"].map(link) {
        let broken = |link: &str, between: &str| {
            let lines = link.as_bytes().chunks(72).map(|line| str::from_utf8(line).unwrap());
            Vec::from_iter(lines).join(between)
        };
        let filtered: String = form_urlencoded::byte_serialize(clean.as_bytes()).collect();
        for form in [
            clean.replace("%20", "+"),
            clean.replace("%20", " ").replace("%7C", "|").replace("%2C", ","),
            clean.replace('?', "?bbo=y&") + "&tbt=y",
            clean.replace("https://", ""),
            format!("From: bo@club.example\r\n\r\nWhat do you think? See {clean}.\r\nThanks\r\nBo"),
            format!("My best hand ({clean}), I think"),
            format!("[The hand]({clean})"),
            format!("<p><a href=\"{0}\">{0}</a></p>", clean.replace('&', "&amp;")),
            format!("> {}\nThanks", broken(&clean, "\n> ")),
            broken(&clean.replace('=', "=3D"), "=\n"),
            format!("https://filter.example/?url={filtered}&data=1"),
        ] {
            assert_eq!(games(&form), games(&clean), "{form}");
        }
    }
}

#[test]
fn each_of_several_links_is_a_game_with_its_own_players() {
    let links = ["link.txt", "link-spaces.txt", "handviewer-params.lin"].map(link);
    let apart: Vec<_> = links.iter().flat_map(|link| games(link).records).collect();
    for between in ["\n", " ", "\n\nAnd then:\n"] {
        assert_eq!(games(&links.join(between)), RecordFile::from(apart.clone()), "{between}");
    }
    let saved = RecordFile::from(apart.clone()).saved_over("links.txt", links[0].as_bytes());
    assert_eq!(RecordFile::read("links.txt", &saved.unwrap()).unwrap().records, apart);
}

#[test]
fn a_link_may_give_each_part_as_a_parameter() {
    let game = games(&link("handviewer-params.lin")).records.remove(0);
    let deal = "N:AKQJ2.K32.Q32.32 T98.QJT.JT9.AKQJ 7654.A54.AK4.T98 3.9876.8765.7654";
    assert_eq!((game.number, game.deal), (Some(17), deal.parse().ok()));
    assert_eq!(game.contract(), Some(("4S".parse().unwrap(), Seat::North)));

    let hands = "n=sakqjt98765432&e=hakqj1098765432&s=dakqjt98765432";
    let file = games(&format!(
        "{VIEWER}?{hands}&nn=Ann+Lee&d=w&v=n&a=p4s(long){{Bold}}dppp&p=h10d2{{Oh}}c2&c=13"
    ));
    let game = &file.records[0];
    assert_eq!(
        (game.deal, game.terms()),
        (DEAL.parse().ok(), (Seat::West, Vulnerability::NorthSouth))
    );
    assert_eq!(
        [join_list(&game.calls), join_list(&game.cards)],
        ["Pass 4S X Pass Pass Pass", "HT D2 C2"]
    );
    assert_eq!(Vec::from_iter(game.explanations(1)), ["long"]);
    assert_eq!(
        (game.players[Seat::North].as_deref(), game.score),
        (Some("Ann Lee"), Some(Score::Real(1390)))
    );
    assert_eq!(notes(&file), [""; 0]);

    let game = games(&format!("{VIEWER}?{hands}&a=-4sn&c=10")).records.remove(0);
    assert_eq!((game.calls.len(), game.score), (0, Some(Score::Real(420))));
}

#[test]
fn a_link_that_would_have_to_be_fetched_says_so() {
    for short in
        ["https://tinyurl.bridgebase.com/2abc".to_owned(), format!("{VIEWER}?myhand=M-1-2")]
    {
        let error = RecordFile::read("link.txt", short.as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains("the link does not hold its hand, and nothing is fetched"),
            "{error}"
        );
        let file = games(&format!("{}\n{short}", link("link.txt")));
        assert!(
            file.records.len() == 1 && notes(&file)[0].starts_with("2: the link does not hold")
        );
    }
}

#[test]
fn a_link_in_a_comment_or_in_chat_is_no_game() {
    let link = link("link-spaces.txt");
    let pbn = format!("[Board \"1\"]\n[Deal \"{DEAL}\"]\n");
    assert_eq!(games(&format!("{{See\n{link}\n}}\n{pbn}")), games(&pbn));
    let lin = games(&pbn).to_lin();
    let chat = format!("nt|see {}|\n", self::link("link.txt"));
    assert_eq!(games(&format!("{lin}{chat}")), games(&lin));
}
