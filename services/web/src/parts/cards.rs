//! Cards, calls, contracts and the diagram of a deal.

use gps_bridge::{Call, Card, Contract, Deal, Hand, Seat, Strain, Suit, Vulnerability};
use gps_proto::v1::{Analysis, Board, TableResult};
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
fn contract(text: &str, declarer: &str, tricks: Option<i32>) -> Markup {
    let Ok(contract) = text.parse::<Contract>() else { return html! { (text) } };
    let over = tricks.map(|tricks| match tricks - i32::from(contract.tricks_needed()) {
        0 => "=".to_owned(),
        over => format!("{over:+}").replace('-', "−"),
    });
    html! {
        span.contract {
            (call(Call::Bid(contract.bid))) (text.trim_start_matches(|letter| letter != 'X'))
            (over.unwrap_or_default()) " " span.unseen { "by " } span.by { (declarer) }
        }
    }
}

pub(crate) fn outcome(line: &TableResult) -> Markup {
    contract(line.contract.as_deref().unwrap_or("–"), line.declarer(), line.tricks)
}

pub(crate) fn lead(line: &TableResult) -> Markup {
    let lead = line.lead.as_ref().or(line.cards.first()).and_then(|lead| lead.parse().ok());
    lead.map(card).unwrap_or_default()
}

/// The deal at one moment of one table's play.
#[derive(Default)]
pub(crate) struct Moment<'a> {
    pub(crate) line: Option<&'a TableResult>,
    pub(crate) played: &'a [Card],
    pub(crate) trick: Vec<(Seat, Card)>,
    pub(crate) turn: Option<Seat>,
}

/// The four hands around a table, whose vulnerable sides are red.
pub(crate) fn diagram(board: &Board, moment: &Moment) -> Markup {
    let vulnerable = board.vulnerable.parse().unwrap_or(Vulnerability::None);
    let terms = html! {
        p.terms { "Dealer " (board.dealer) br; (board.vulnerable) " vul" span.unseen { "nerable" } }
    };
    let Some(deal) = board.deal.as_deref().and_then(|deal| deal.parse::<Deal>().ok()) else {
        return html! { (terms) p.note { "The file did not give the cards." } };
    };
    html! {
        div.diagram {
            (terms)
            @for seat in Seat::ALL { (hand(seat, deal.hand(seat), moment)) }
            div.felt aria-hidden=[moment.trick.is_empty().then_some("true")] {
                @for (seat, played) in &moment.trick {
                    span class={ "played " (seat) } { span.unseen { (seat.name()) " " } (card(*played)) }
                }
                @if moment.trick.is_empty() {
                    @for seat in Seat::ALL {
                        @let tone = if vulnerable.includes(seat.side()) { " vulnerable" } else { "" };
                        span class={ "point " (seat) (tone) } { (seat) }
                    }
                }
            }
        }
    }
}

fn hand(seat: Seat, hand: Hand, moment: &Moment) -> Markup {
    let name = moment.line.and_then(|line| line.player(seat));
    html! {
        div class={ "hand " (seat) @if moment.turn == Some(seat) { " turn" } } {
            p.seat { b { (seat.name()) } " " (hand.high_card_points()) " HCP" }
            @if let Some((name, id)) = name { p.seat { (super::player(name, id)) } }
            @for one in Suit::ALL {
                p.holding {
                    (suit(one))
                    span {
                        @if hand.holding(one).is_empty() { "—" }
                        @for held in hand.holding(one).cards() {
                            @if moment.played.contains(&held) {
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
                @for row in ["N", "S", "E", "W"].iter().filter_map(|&seat| analysis.makeable.iter().find(|row| row.declarer == seat)) {
                    tr {
                        th scope="row" { (row.declarer) }
                        @for tricks in [row.clubs, row.diamonds, row.hearts, row.spades, row.no_trump] {
                            td title=(gps_text::count(tricks, "trick")) {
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
                @for (place, par) in analysis.par_contracts.iter().enumerate() {
                    @if place > 0 { ", " }
                    (contract(&par.contract, &par.declarer, Some(par.tricks)))
                }
            }
        }
    }
}
