use gps_bridge::{Contract, Outcome, Seat, Tricks, Vulnerability, imps};

#[test]
fn every_outcome_scores_as_the_laws_say() {
    let mut checked = 0;
    for row in include_str!("duplicate-scores.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let contract: Contract = cells[0].parse().unwrap();
        for (tricks, expected) in (0..).zip(&cells[2..]) {
            let score = contract.score(Tricks::new(tricks).unwrap(), cells[1] == "yes");
            assert_eq!(
                score.to_string(),
                *expected,
                "{contract}, vulnerable {}, {tricks} tricks",
                cells[1]
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 2940);
}

#[test]
fn declarers_own_vulnerability_counts_and_east_west_score_below_zero() {
    let game = Outcome::Played {
        contract: "4H".parse().unwrap(),
        declarer: Seat::West,
        tricks: "10".parse().unwrap(),
    };
    assert_eq!(game.score_ns(Vulnerability::NorthSouth), -420);
    assert_eq!(game.score_ns(Vulnerability::EastWest), -620);
}

#[test]
fn dealer_and_vulnerability_follow_the_sixteen_board_cycle() {
    let cycle = "N/None E/NS S/EW W/All N/NS E/EW S/All W/None N/EW E/All S/None W/NS N/All E/None S/NS W/EW";
    for (board, expected) in (1..=48).zip(cycle.split(' ').cycle()) {
        assert_eq!(
            format!("{}/{}", Seat::dealer_of(board), Vulnerability::of_board(board)),
            expected
        );
    }
}

#[test]
fn an_imp_is_won_on_reaching_each_step() {
    let steps = "20 50 90 130 170 220 270 320 370 430 500 600 750 900 1100 1300 1500 1750 2000 2250 2500 3000 3500 4000";
    for (won, step) in (1..).zip(gps_bridge::parse_list::<i32>(steps).unwrap()) {
        assert_eq!((imps(step - 10), imps(step), imps(-step)), (won - 1, won, -won));
    }
    assert_eq!((imps(i32::MAX), imps(i32::MIN)), (24, -24));
}
