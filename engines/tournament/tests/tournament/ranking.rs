use gps_bridge::Points;
use gps_tournament::{Knockout, Place, Totals, VictoryPoints};

fn places(ranking: Vec<Place>) -> Vec<(usize, usize, Option<f64>)> {
    ranking.iter().map(|place| (place.rank, place.team, place.total.map(Points::to_f64))).collect()
}

fn ranks(knockout: &Knockout) -> Vec<(usize, usize)> {
    knockout.ranking().iter().map(|place| (place.rank, place.team)).collect()
}

#[test]
fn equal_totals_share_a_rank_and_a_team_with_no_result_is_last() {
    let mut totals = Totals::new(4);
    for (team, points) in [(1, -3), (2, 5), (2, 7), (9, 20)] {
        totals.add(team, Points::whole(points));
    }
    totals.add(3, VictoryPoints::for_bye());
    let expected = [(1, 2, Some(12.0)), (1, 3, Some(12.0)), (3, 1, Some(-3.0)), (4, 0, None)];
    assert_eq!(places(totals.ranking()), expected);
}

#[test]
fn a_knockout_ranks_by_the_round_reached_and_then_by_play_offs() {
    let win = [1, 0].map(Points::whole);
    let mut knockout = Knockout::new(4);
    for teams in [[0, 1], [2, 3], [2, 0]] {
        knockout.add(None, teams, win);
    }
    assert_eq!(ranks(&knockout), [(1, 2), (2, 0), (3, 1), (3, 3)]);
    knockout.add(None, [3, 1], win);
    assert_eq!(ranks(&knockout), [(1, 2), (2, 0), (3, 3), (4, 1)]);
}

#[test]
fn a_bye_in_a_knockout_costs_no_place() {
    let win = [1, 0].map(Points::whole);
    let mut knockout = Knockout::new(3);
    knockout.add(Some(1), [0, 1], win);
    knockout.add(Some(2), [2, 0], win);
    let expected = [(1, 2, Some(1.0)), (2, 0, Some(1.0)), (3, 1, Some(0.0))];
    assert_eq!(places(knockout.ranking()), expected);
}
