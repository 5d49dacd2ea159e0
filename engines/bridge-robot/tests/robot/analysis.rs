//! Makeable contracts, par and slips, against what the solver DDS published for 100 deals.

use gps_bridge::{Card, Deal, Seat, Strain, Suit, Vulnerability, parse_list};
use gps_bridge_robot::STRAINS;

use crate::{board, with_solver};

/// One deal of the list: the words of each line, by the line's first word.
struct Published<'a>(Vec<&'a str>);

impl Published<'_> {
    fn words(&self, key: &str) -> Vec<&str> {
        let line = self.0.iter().find(|line| line.split(' ').next() == Some(key)).unwrap();
        line.split_whitespace().skip(1).map(|word| word.trim_matches('"')).collect()
    }

    fn numbers(&self, key: &str) -> Vec<usize> {
        self.words(key).iter().map_while(|word| word.parse().ok()).collect()
    }

    fn deal(&self) -> Deal {
        self.words("PBN")[4..].join(" ").parse().unwrap()
    }
}

fn each_published(mut check: impl FnMut(usize, Published)) {
    let Some(folder) = gps_corpus::folder() else { return };
    let path = folder.join("double-dummy/dds_list100.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<_> = text.lines().skip(1).filter(|line| !line.trim().is_empty()).collect();
    assert_eq!(lines.len(), 700);
    lines
        .chunks(7)
        .enumerate()
        .for_each(|(number, lines)| check(number, Published(lines.to_vec())));
}

/// The list's order: spades down to clubs, then no trump.
fn strain(place: usize) -> Strain {
    STRAINS[[3, 2, 1, 0, 4][place]]
}

#[test]
fn a_hundred_tables_and_pars_are_as_published() {
    use Vulnerability::{All, EastWest, None, NorthSouth};
    with_solver(|solver| {
        each_published(|number, published| {
            let table = solver.makeable(&published.deal());
            let found = (0..20).map(|at| table.tricks(Seat::ALL[at % 4], strain(at / 4)).count());
            assert_eq!(found.map(usize::from).collect::<Vec<_>>(), published.numbers("TABLE"));

            let head = published.numbers("PBN");
            let vulnerability = [None, All, NorthSouth, EastWest][head[1]];
            let par = table.par(Seat::ALL[head[0]], vulnerability);
            assert_eq!(par.score_ns.to_string(), published.words("PAR2")[0], "deal {number}");
            assert_eq!(par.contracts.is_empty(), par.score_ns == 0);
            assert!(par.contracts.iter().all(|one| one.score_ns(vulnerability) == par.score_ns));
        });
    });
}

#[test]
fn slips_are_where_the_published_traces_change() {
    with_solver(|solver| {
        each_published(|number, published| {
            if number >= 12 {
                return;
            }
            let (head, trace) = (published.numbers("PBN"), &published.numbers("TRACE")[1..]);
            let play = published.words("PLAY")[1];
            let cards: Vec<Card> =
                (0..trace.len() - 1).map(|at| play[2 * at..][..2].parse().unwrap()).collect();
            let declarer = Seat::ALL[head[3]].after(3);
            let review = solver.review(&published.deal(), strain(head[2]), declarer, &cards);
            let changes = trace.windows(2).map(|pair| pair[0].abs_diff(pair[1])).enumerate();
            let slips = review.slips.iter().map(|slip| (slip.index, usize::from(slip.cost)));
            assert!(slips.eq(changes.filter(|&(_, cost)| cost > 0)), "deal {number}");
            assert_eq!(usize::from(review.at_start), trace[0]);
        });
    });
}

#[test]
fn a_slip_names_the_cards_that_cost_nothing() {
    // East has two aces, and loses one of them by leading away from it.
    let deal = board("N:AKQJT98.K.K.AKQJ 2.A5432.A5432.32 7654.QJT.QJT.T98 3.9876.9876.7654").deal;
    with_solver(|solver| {
        let lead: Vec<Card> = parse_list("S2").unwrap();
        let review = solver.review(&deal, Strain::Suit(Suit::Spades), Seat::North, &lead);
        assert_eq!((review.at_start, review.slips.len()), (11, 0));

        let cards: Vec<Card> = parse_list("H2 HT H6 HK").unwrap();
        let review = solver.review(&deal, Strain::NoTrump, Seat::North, &cards);
        let [slip] = review.slips[..] else { panic!("{review:?}") };
        assert_eq!((slip.index, slip.seat, slip.cost, review.at_end), (0, Seat::East, 1, 12));
        assert!(slip.better.contains("HA".parse().unwrap()) && !slip.better.contains(slip.card));

        let out_of_turn = solver.review(&deal, Strain::NoTrump, Seat::South, &cards);
        assert_eq!((out_of_turn.at_end, out_of_turn.slips.len()), (out_of_turn.at_start, 0));
    });
}
