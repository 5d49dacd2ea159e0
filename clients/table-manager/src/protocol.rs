//! The protocol's lines. Ours have exactly the usual form, and theirs are read whatever their case and spacing.

use std::time::Duration;

use gps_bridge::{BySide, Call, Card, Hand, Seat, Side, Suit, Vulnerability};

/// The longest explanation or team's name that is passed on.
const TEXT_CHARS: usize = 200;

/// What a program says.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Said {
    /// With no seat, it takes any.
    Connecting {
        team: String,
        seat: Option<Seat>,
    },
    Ready(Wish),
    /// With its explanation, if it was alerted.
    Call(Call, Option<String>),
    Card(Card),
}

/// What a program is ready for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Teams,
    Start,
    Deal,
    Cards,
    Call,
    Card,
    Dummy,
}

impl Wish {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Teams => "ready for teams",
            Self::Start => "ready to start",
            Self::Deal => "ready for deal",
            Self::Cards => "ready for cards",
            Self::Call => "ready for another seat's bid",
            Self::Card => "ready for another seat's card",
            Self::Dummy => "ready for dummy",
        }
    }
}

pub(crate) fn read(line: &str) -> Option<Said> {
    let lower = line.to_ascii_lowercase();
    let words = Vec::from_iter(lower.split([' ', '\t', '.', ',']).filter(|word| !word.is_empty()));
    let alert = || {
        lower
            .find("alert")
            .map(|at| plain(line[at + "alert".len()..].trim_start_matches(['.', ':', ' '])))
    };
    Some(match words[..] {
        [first, ..] if first.starts_with("connecting") => {
            let (team, rest) = line.split_once('"')?.1.rsplit_once('"')?;
            let seat = rest.split_whitespace().nth(1)?;
            let named = Seat::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(seat));
            (named.is_some() || seat.eq_ignore_ascii_case("anypl")).then_some(())?;
            Said::Connecting { team: plain(team), seat: named }
        }
        [_, "ready", "to", "start"] => Said::Ready(Wish::Start),
        [_, "ready", "for", "teams"] => Said::Ready(Wish::Teams),
        [_, "ready", "for", "deal"] => Said::Ready(Wish::Deal),
        [_, "ready", "for", "cards"] => Said::Ready(Wish::Cards),
        [_, "ready", "for", "dummy"] => Said::Ready(Wish::Dummy),
        [_, "ready", "for", .., "bid"] => Said::Ready(Wish::Call),
        [_, "ready", "for", .., "trick", _] => Said::Ready(Wish::Card),
        [_, "passes", ..] => Said::Call(Call::Pass, alert()),
        [_, "doubles", ..] => Said::Call(Call::Double, alert()),
        [_, "redoubles", ..] => Said::Call(Call::Redouble, alert()),
        [_, "bids", bid, ..] => Said::Call(bid.to_ascii_uppercase().parse().ok()?, alert()),
        [_, "plays", card, ..] => {
            let card = card.to_ascii_uppercase().replace("10", "T");
            Said::Card(
                card.parse().or_else(|_| String::from_iter(card.chars().rev()).parse()).ok()?,
            )
        }
        _ => return None,
    })
}

/// Text as the protocol can carry it: one line of ASCII, with no quotation mark.
pub(crate) fn plain(text: &str) -> String {
    let lettered = Suit::ALL
        .iter()
        .fold(text.to_owned(), |text, suit| text.replace(suit.symbol(), &suit.to_string()));
    let kept = lettered
        .chars()
        .filter(|&letter| letter == ' ' || letter.is_ascii_graphic() && letter != '"');
    String::from_iter(kept.take(TEXT_CHARS)).trim().to_owned()
}

pub(crate) fn board(number: u32, dealer: Seat, vulnerability: Vulnerability) -> String {
    let vulnerable = match Side::ALL.map(|side| vulnerability.includes(side)) {
        [false, false] => "Neither",
        [true, false] => "N/S",
        [false, true] => "E/W",
        [true, true] => "Both",
    };
    format!("Board number {number}. Dealer {}. {vulnerable} vulnerable.", dealer.name())
}

pub(crate) fn cards(whose: &str, hand: Hand) -> String {
    let suits = Suit::ALL.map(|suit| {
        let mut ranks = Vec::from_iter(hand.holding(suit).cards().map(|card| card.rank));
        ranks.sort_by(|one, other| other.cmp(one));
        format!(
            "{suit} {}.",
            if ranks.is_empty() { "-".to_owned() } else { gps_bridge::join_list(&ranks) }
        )
    });
    format!("{whose}'s cards : {}", suits.join(" "))
}

/// Only a bid carries an alert, since some programs cannot read one on another call.
pub(crate) fn call(seat: Seat, call: Call, alert: Option<&str>) -> String {
    let seat = seat.name();
    match (call, alert) {
        (Call::Pass, _) => format!("{seat} passes"),
        (Call::Double, _) => format!("{seat} doubles"),
        (Call::Redouble, _) => format!("{seat} redoubles"),
        (Call::Bid(bid), None) => format!("{seat} bids {bid}"),
        (Call::Bid(bid), Some(text)) => {
            format!("{seat} bids {bid} Alert. {}", plain(text)).trim_end().to_owned()
        }
    }
}

pub(crate) fn card(seat: Seat, card: Card) -> String {
    format!("{} plays {}{}", seat.name(), card.rank, card.suit)
}

pub(crate) fn timing(board: BySide<Duration>, total: BySide<Duration>) -> String {
    let [ns, ew] = Side::ALL.map(|side| {
        let (board, total) = (board[side].as_secs(), total[side].as_secs());
        format!(
            "this board  {:02}:{:02},  total  {}:{:02}:{:02}",
            board / 60,
            board % 60,
            total / 3600,
            total / 60 % 60,
            total % 60
        )
    });
    format!("Timing - N/S : {ns}.  E/W : {ew}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_of_real_programs_are_all_read() {
        let (nine, bid) = ("H9".parse().unwrap(), "2C".parse().unwrap());
        for (line, said) in [
            (
                "Connecting \"A B\" as North using protocol version 18",
                Said::Connecting { team: "A B".into(), seat: Some(Seat::North) },
            ),
            (
                "connecting \"W\"  as ANYPL using protocol version 18",
                Said::Connecting { team: "W".into(), seat: None },
            ),
            ("EAST  ready for NORTH's  bid", Said::Ready(Wish::Call)),
            ("East ready for dummy's card to trick 12", Said::Ready(Wish::Card)),
            ("East ready for dummy", Said::Ready(Wish::Dummy)),
            ("East bids 2c Alert. Both majors", Said::Call(bid, Some("Both majors".into()))),
            ("East bids 2C.", Said::Call(bid, None)),
            ("East PASSES", Said::Call(Call::Pass, None)),
            ("East plays 9H", Said::Card(nine)),
            ("East plays h9. Third best", Said::Card(nine)),
            ("East plays 10H", Said::Card("HT".parse().unwrap())),
        ] {
            assert_eq!(read(line), Some(said), "{line}");
        }
        for line in
            ["East bids 8C", "East plays 1H", "Connecting \"A\" as Middle", "hello", "é plays é"]
        {
            assert_eq!(read(line), None, "{line}");
        }
    }

    #[test]
    fn our_lines_have_the_usual_form() {
        let hand = "AKJ43..6543.QJT9".parse().unwrap();
        assert_eq!(cards("North", hand), "North's cards : S A K J 4 3. H -. D 6 5 4 3. C Q J T 9.");
        assert_eq!(
            call(Seat::East, "2D".parse().unwrap(), Some("5+ ♥\r\n")),
            "East bids 2D Alert. 5+ H"
        );
        assert_eq!(call(Seat::East, Call::Double, Some("Takeout")), "East doubles");
        let times = BySide([96, 3694].map(Duration::from_secs));
        let line = "Timing - N/S : this board  01:36,  total  0:01:36.  E/W : this board  61:34,  total  1:01:34";
        assert_eq!(timing(times, times), line);
    }
}
