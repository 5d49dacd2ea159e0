use gps_bridge::Points;
use gps_tournament::VictoryPoints;

fn hundredths(scale: &mut VictoryPoints, boards: u32, margin: i32) -> i64 {
    scale.of(boards, Points::whole(margin)).units() / (Points::UNIT / 100)
}

/// The scale as the WBF words it.
fn step_by_step(boards: u32) -> Vec<i64> {
    let (blitz, ratio) = (15.0 * f64::from(boards).sqrt(), 5_f64.sqrt() - 2.0);
    let formula = |margin: f64| 10.0 + 10.0 * (1.0 - ratio.powf(margin / blitz)) / (1.0 - ratio);
    let rounded = |margin| (100.0 * formula(f64::from(margin)).min(20.0)).round() as i64;
    let mut scale = Vec::from_iter((0..blitz as u32 + 3).map(rounded));
    while let Some(before) = scale.windows(3).position(|at| at[2] - at[1] > at[1] - at[0]) {
        scale[before + 1] += 1;
    }
    scale
}

#[test]
fn every_row_of_the_published_scale_is_reproduced() {
    let Some(folder) = gps_corpus::folder() else { return };
    let text = std::fs::read_to_string(folder.join("teams/victory-points.tsv")).unwrap();
    let mut scale = VictoryPoints::default();
    let rows = Vec::from_iter(text.lines().skip(1));
    for row in &rows {
        let [boards, margin, won] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let ours = scale.of(boards.parse().unwrap(), Points::whole(margin.parse().unwrap()));
        assert_eq!(format!("{:.2}", ours.to_f64()), won, "{row}");
    }
    assert_eq!(rows.len(), 626);
}

#[test]
fn a_draw_is_worth_ten_and_a_blitz_twenty() {
    let mut scale = VictoryPoints::default();
    let won = [0, 1, 10, 59, 60, 500].map(|margin| hundredths(&mut scale, 16, margin));
    assert_eq!(won, [1000, 1031, 1280, 1993, 2000, 2000]);
}

#[test]
fn no_step_is_larger_than_the_one_before_for_any_length_of_match() {
    let mut scale = VictoryPoints::default();
    for boards in (1..=64).chain([96, 128, 160, 400]) {
        for (margin, won) in (0..).zip(step_by_step(boards)) {
            assert_eq!(hundredths(&mut scale, boards, margin), won, "{margin} in {boards}");
            assert_eq!(hundredths(&mut scale, boards, -margin), 2000 - won);
        }
    }
}

#[test]
fn in_a_match_of_absurd_length_each_imp_is_worth_the_least_step() {
    let mut scale = VictoryPoints::default();
    let won = [1, 500, 999, i32::MAX].map(|margin| hundredths(&mut scale, u32::MAX, margin));
    assert_eq!(won, [1001, 1500, 1999, 2000]);
}

#[test]
fn a_margin_is_rounded_to_whole_imps() {
    let mut scale = VictoryPoints::default();
    let won = [0.4, 0.5, -0.5].map(|margin| scale.of(16, Points::from_f64(margin)).to_f64());
    assert_eq!(won, [10.0, 10.31, 9.69]);
}
