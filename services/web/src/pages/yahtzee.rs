//! Yahtzee: the archive, and one game with its mistakes.

use axum::extract::Path;
use gps_proto::v1::{ArchivedGame, GetGameRequest, ListGamesRequest};
use gps_views::words::capitalised;
use gps_yahtzee::{Category, Game, Log, Move, Review, Solver};
use maud::{Markup, html};
use tonic::Status;

use crate::layout::{Answer, Page};
use crate::parts::{account, day, headings, older};
use crate::visit::{Visit, ask};

pub(super) async fn list(visit: Visit) -> Answer {
    let owner = visit.query("owner");
    let request = ListGamesRequest {
        owner: owner.clone(),
        page_size: 50,
        page_token: visit.query("after"),
        ..Default::default()
    };
    let page = ask!(visit, archive.list_games(request))?;
    let content = html! {
        section {
            @if page.games.is_empty() {
                p { "There are no games yet. Play one at a table in " code { "gps" } ", or send a log with " code { "yzl upload FILE" } "." }
            } @else { (table(&page.games)) }
        }
        (older("/yahtzee", &[("owner", &owner)], &page.next_page_token))
    };
    let lead = html! {
        "A score leads to its card and its mistakes. Games whose dice the server rolled count on the "
        a href="/ladders/yahtzee" { "ladder" } "."
    };
    Ok(Page::new("Yahtzee", content).lead(lead))
}

pub(super) fn table(games: &[ArchivedGame]) -> Markup {
    html! {
        table {
            (headings(&["<Date", "<Player", "<Dice?", "<Rules?", "Yahtzees?", "Score"]))
            tbody { @for game in games {
                tr {
                    td.text { (day(&game.date)) }
                    td.text.name { (who(game)) }
                    td.text.wide { @if game.house { "server" } @else { "own" } }
                    td.text.wide { (game.rules) }
                    td.wide { (game.yahtzees) }
                    td.strong { a href={ "/yahtzee/" (game.date) "/" (game.id) } { (game.score) } }
                }
            } }
        }
    }
}

fn who(game: &ArchivedGame) -> Markup {
    html! {
        @if game.player == game.owner { (account(&game.owner)) } @else {
            bdi { (game.player) } " " span.mark { "sent by " (account(&game.owner)) }
        }
    }
}

pub(super) async fn game(visit: Visit, Path((date, id)): Path<(String, String)>) -> Answer {
    let archived = ask!(visit, archive.get_game(GetGameRequest { date, id }))?;
    let (rules, log) = (archived.rules.parse().ok(), Log::from_bytes(&archived.log).ok());
    // The first game under each set of rules waits for a solve.
    let judge = move || {
        let game = log?.replay(rules?).ok()?;
        Some((Solver::shared(rules?).review(&game), game))
    };
    let judged = tokio::task::spawn_blocking(judge).await.ok().flatten();
    let (review, game) = judged.ok_or_else(|| Status::internal("the game cannot be read"))?;
    let content = html! {
        div.columns {
            section { h2 { "The card" } (card(&game)) }
            section { h2 { "Mistakes" } (mistakes(&review)) }
        }
    };
    let lead = html! {
        (who(&archived)) " · " (day(&archived.date)) " · " (archived.rules) " rules · "
        @if archived.house { "the server rolled the dice" } @else { "uploaded" }
    };
    Ok(Page::new(format!("Yahtzee: {} points", archived.score), content).lead(lead))
}

fn dice(faces: &[u8]) -> Markup {
    html! { span.dice { @for face in faces { span { (face) } " " } } }
}

fn card(game: &Game) -> Markup {
    let card = game.card();
    let boxes = |upper: bool| {
        html! {
            @for category in Category::ALL.into_iter().filter(|category| category.is_upper() == upper) {
                @if let Some(at) = game.turns().iter().position(|turn| turn.category() == category) {
                    tr {
                        th.text.name scope="row" { (capitalised(category.name())) }
                        td.wide { (at + 1) }
                        td { (dice(&game.turns()[at].rolls().dice().faces())) }
                        td { (card.get(category).unwrap_or(0)) }
                    }
                }
            }
        }
    };
    let sum = |name: &str, points: u16| {
        html! {
            tr.sum { th.text scope="row" { (name) } td.wide {} td {} td { (points) } }
        }
    };
    html! {
        table {
            (headings(&["<Box", "Turn?", "Dice", "Points"]))
            tbody {
                (boxes(true)) (sum("Upper bonus", card.upper_bonus()))
                (boxes(false)) (sum("Yahtzee bonus", card.yahtzee_bonus()))
                (sum("Total", card.total()))
            }
        }
    }
}

fn mistakes(review: &Review) -> Markup {
    let choice = |made: Move| match made {
        Move::Keep(keep) if keep.faces().is_empty() => html! { "roll all five" },
        Move::Keep(keep) => html! { "keep " (dice(keep.faces())) },
        Move::Score(category) => html! { "score " (category.name()) },
    };
    let mut mistakes = Vec::from_iter(review.mistakes());
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    html! {
        p {
            "Perfect play expects " b { (format!("{:.2}", review.expected())) } ". The choices gave away "
            b { (format!("{:.2}", review.given_away())) } ", and luck was worth "
            b { (format!("{:+.2}", review.luck())) } "."
        }
        @if mistakes.is_empty() { p { "Every choice was the best." } } @else {
            table {
                (headings(&["<Dice", "<Choice", "Cost"]))
                tbody { @for one in mistakes {
                    tr {
                        td.text { (dice(&one.dice.faces())) br; span.mark { "turn " (one.turn) ", roll " (one.roll) } }
                        td.text.name {
                            span.by { "Chose to " } (choice(one.made)) br;
                            span.by { "Best: " } (choice(one.best))
                        }
                        td.strong { @if one.cost < 0.005 { "<0.01" } @else { (format!("{:.2}", one.cost)) } }
                    }
                } }
            }
        }
    }
}
