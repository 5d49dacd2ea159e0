//! `/HELP`.

use anyhow::Result;

use super::command::{Command, Group, find};

const TOPICS: [(&str, &[&str]); 7] = [
    (
        "SCORING",
        &[
            "A new table plays rubber bridge. The host can choose another way with /SCORE: CHICAGO, DUPLICATE for total points, or IMP or MP against what the high cards predict. None of these counts on the scoreboard; /HELP RANKED says what does.",
            "",
            "At rubber, Below is what counts towards this game, Above is the rest of this rubber, and Total is every rubber so far.",
        ],
    ),
    (
        "BIDDING",
        &[
            "Type a call and press Return: 1c, 3n, p, x or xx. The left and right arrows go through the legal calls, and Return on an empty line offers a pass.",
            "",
            "To alert your own call, add a ! and any explanation: 2d! weak in a major. The opponents see that, and your partner does not. /EXPLAIN does the same afterwards, and /ASK asks an opponent about a call.",
            "",
            "With a robot for a partner, the call that is on the line is explained before you send it. /MEANINGS lists them all.",
        ],
    ),
    (
        "PLAYING",
        &[
            "Type a card and press Return: sa, h2 or 10c, either way round. The rank alone will do when only one legal card has it. The left and right arrows go through the legal cards, and Return on an empty line offers the lowest that follows suit.",
            "",
            "Declarer plays dummy's cards. Anyone but dummy may /CLAIM, and /CLAIM 0 concedes. After the hand, Return twice asks for the next.",
        ],
    ),
    (
        "KEYS",
        &[
            "Tab, Ctrl-T   Switch between playing and talking; Tab also completes a command",
            "Up, Down      Bring back earlier lines",
            "Left, Right   Go through the legal moves",
            "Esc, Ctrl-U   Erase the line; Esc also closes a page such as this",
            "Page Up       Show all the talk",
            "Ctrl-A        Alert your partner's call",
            "Ctrl-B        Review the auction",
            "Ctrl-W        Wake your partner",
            "Ctrl-D, G, P  Switch default input, the bell, or dummy's prompt",
            "Ctrl-R        Draw the screen again",
            "Ctrl-C        Quit, after asking",
            "Ctrl-X        End at once; your seat is held for three minutes",
        ],
    ),
    (
        "RANKED",
        &[
            "When the host types /DUP, the table gets boards that other tables play too. Everyone there must be logged in. After each board you see the other results, and your IMPs or matchpoints count on /SCOREBOARD.",
            "",
            "A ranked board has no spectators and no undo, and each move has two minutes unless /CLOCK says otherwise. If you are cut off, your seat is held for three minutes. If you quit at a house table, a robot finishes the hand and your side gets average-minus at best. Your partner hears your talk only if a human opponent does too.",
        ],
    ),
    (
        "SET",
        &[
            "A set is three cards that are all alike or all different in each facet: colour, shape, number and fill. Each card has a key above it, and the third key that you press makes a claim. A wrong claim locks you out for three seconds; one that loses a race costs nothing.",
            "",
            "A game begins when all who are seated are ready, and ends when the deck is used up and no set is left. Alone, you play against the clock. At the service, a game of two or more people is rated.",
        ],
    ),
    (
        "YAHTZEE",
        &[
            "Type the dice to keep, as in 225, and the others are rolled; r rolls all five. After any roll, type a box's code to fill it: 1s to 6s, 3k, 4k, fh, ss, ls, ch or y. The card shows in brackets what each open box would score. 63 in the upper half earns 35 more.",
            "",
            "At the service, the scoreboard ranks by the points that your choices give away, and a game that you leave, or make no move in for ten minutes, counts against you. When your card is full, /REVIEW lists your mistakes.",
        ],
    ),
];

pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().map(|(name, _)| *name)
}

fn entry(command: &Command) -> [String; 2] {
    let names: Vec<_> = command.names.iter().map(|name| format!("/{name}")).collect();
    [format!("{} {}", names.join(", "), command.arguments), format!("    {}", command.help)]
}

pub(super) fn on(groups: &'static [Group], topic: &str) -> Result<Vec<String>> {
    let topic = topic.trim_start_matches('/');
    if let Some((_, lines)) = TOPICS.iter().find(|(name, _)| name.eq_ignore_ascii_case(topic)) {
        return Ok(lines.iter().map(|&line| line.to_owned()).collect());
    }
    if topic.eq_ignore_ascii_case("all") {
        let group = |(title, commands): &Group| {
            [title.to_uppercase()]
                .into_iter()
                .chain(commands.iter().flat_map(entry))
                .chain([String::new()])
                .collect::<Vec<_>>()
        };
        return Ok(groups.iter().flat_map(group).collect());
    }
    if !topic.is_empty() {
        return Ok(entry(find(groups, topic)?).into());
    }
    let mut lines = vec![
        "/JOIN or /SERVE a table and take a seat with /NORTH or the like, or play /SOLO."
            .to_owned(),
        format!(
            "/HELP explains one command, ALL, or a topic: {}.",
            topics().collect::<Vec<_>>().join(", ")
        ),
    ];
    for (title, commands) in groups {
        let names: Vec<_> =
            commands.iter().map(|command| format!("/{}", command.names[0])).collect();
        lines.extend([title.to_string(), format!("    {}", names.join(" "))]);
    }
    Ok(lines)
}
