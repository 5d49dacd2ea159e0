//! Cards, calls, contracts and the diagram of a deal.

use gps_bridge::{Call, Card, Doubling, Hand, Outcome, Seat, Strain, Suit, Vulnerability};
use gps_views::analysis::{Analysis, overtricks};
use gps_views::replay::Position;
use gps_views::traveller::{Line, Traveller};
use gps_views::words::count;
use maud::{Markup, html};

pub(crate) fn suit(suit: Suit) -> Markup {
    html! { span.red[matches!(suit, Suit::Hearts | Suit::Diamonds)] { (suit.symbol()) } }
}

fn rank(card: Card) -> String {
    card.rank.to_string().replace('T', "10")
}

pub(crate) fn card(card: Card) -> Markup {
    html! { (suit(card.suit)) (rank(card)) }
}

fn strain(strain: Strain) -> Markup {
    html! { @if let Strain::Suit(trumps) = strain { (suit(trumps)) } @else { "NT" } }
}

pub(crate) fn call(call: Call) -> Markup {
    html! { @if let Call::Bid(bid) = call { (bid.level()) (strain(bid.strain())) } @else { (call) } }
}

/// Such as `4♠X−1 N`.
pub(crate) fn outcome(outcome: Option<Outcome>) -> Markup {
    let (contract, declarer, tricks) = match outcome {
        None => return html! { "–" },
        Some(Outcome::PassedOut) => return call(Call::Pass),
        Some(Outcome::Played { contract, declarer, tricks }) => (contract, declarer, tricks),
    };
    let doubling = match contract.doubling {
        Doubling::Undoubled => "",
        Doubling::Doubled => "X",
        Doubling::Redoubled => "XX",
    };
    let over = match overtricks(contract, tricks) {
        0 => "=".to_owned(),
        over => super::results::signed(over),
    };
    html! {
        span.contract {
            (call(Call::Bid(contract.bid))) (doubling) (over) " " span.unseen { "by " } span.by { (declarer) }
        }
    }
}

/// One table's players, and how far its play has got.
pub(crate) type Replayed<'a> = (&'a Line<'a>, &'a Position<'a>);

/// The four hands around a table, whose vulnerable sides are red.
pub(crate) fn diagram(traveller: &Traveller, replayed: Option<Replayed>) -> Markup {
    let board = traveller.board;
    let vulnerable = board.vulnerable.parse().unwrap_or(Vulnerability::None);
    let terms = html! {
        p.terms { "Dealer " (board.dealer) br; (board.vulnerable) " vul" span.unseen { "nerable" } }
    };
    let Some(deal) = traveller.deal else {
        return html! { (terms) p.note { "The file did not give the cards." } };
    };
    let trick = replayed.map(|(_, position)| position.trick()).unwrap_or_default();
    html! {
        div.diagram {
            (terms)
            @for seat in Seat::ALL { (hand(seat, deal.hand(seat), replayed)) }
            div.felt aria-hidden=[trick.is_empty().then_some("true")] {
                @for played in &trick {
                    span class={ "played " (played.seat) } { span.unseen { (played.seat.name()) " " } (card(played.card)) }
                }
                @if trick.is_empty() {
                    @for seat in Seat::ALL {
                        @let tone = if vulnerable.includes(seat.side()) { " vulnerable" } else { "" };
                        span class={ "point " (seat) (tone) } { (seat) }
                    }
                }
            }
        }
    }
}

fn hand(seat: Seat, hand: Hand, replayed: Option<Replayed>) -> Markup {
    let player = replayed.and_then(|(line, _)| line.players[seat]);
    let unplayed = replayed.and_then(|(_, position)| position.hand(seat)).unwrap_or(hand);
    let has_turn = replayed.is_some_and(|(_, position)| position.turn() == Some(seat));
    html! {
        div class={ "hand " (seat) @if has_turn { " turn" } } {
            p.seat { b { (seat.name()) } " " (hand.high_card_points()) " HCP" }
            @if let Some(player) = player { p.seat { (super::player(player.name, player.id)) } }
            @for one in Suit::ALL {
                p.holding {
                    (suit(one))
                    span {
                        @if hand.holding(one).is_empty() { "—" }
                        @for held in hand.holding(one).cards() {
                            @if !unplayed.contains(held) {
                                s aria-hidden="true" { (rank(held)) } " "
                            } @else {
                                (rank(held)) " "
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The contracts that each declarer can make, and par.
pub(crate) fn makeable(analysis: &Analysis) -> Markup {
    html! {
        table.makeable {
            caption { "Makeable contracts" }
            thead { tr {
                th scope="col" { span.unseen { "Declarer" } }
                @for one in Suit::ALL.into_iter().rev() { th scope="col" { (suit(one)) } }
                th scope="col" { "NT" }
            } }
            tbody {
                @for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
                    tr {
                        th scope="row" { (declarer) }
                        @for tricks in analysis.makeable[declarer].map(|tricks| tricks.count()) {
                            td title=(count(tricks, "trick")) {
                                @if tricks > 6 { (tricks - 6) } @else { span.by { "–" } }
                            }
                        }
                    }
                }
            }
        }
        p.par {
            b { "Par " }
            @if analysis.par_contracts.is_empty() { "is a passed-out board." } @else {
                "NS " (super::results::signed(analysis.par_ns)) ": "
                @for (index, &par) in analysis.par_contracts.iter().enumerate() {
                    @if index > 0 { ", " }
                    (outcome(Some(par)))
                }
            }
        }
    }
}
