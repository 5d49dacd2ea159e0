//! The numbers that define the rating. Unless they say otherwise, they are in percentage points.

/// The rating of the average player.
pub const AVERAGE: f64 = 50.0;
/// The standard deviation of luck on one board.
pub const LUCK: f64 = 30.0;
/// How far a player is expected to be from those whom they play among, as a standard deviation.
pub const SPREAD: f64 = 7.0;
/// The same from the average. It is wide, so that a whole night can be strong or weak.
pub const WIDE_SPREAD: f64 = 20.0;
/// A result counts half as much after so many days.
pub const HALF_LIFE_DAYS: f64 = 365.0;
/// What a year adds to the variance of a rating, after the last day that was fitted.
pub const DRIFT_A_YEAR: f64 = 2.0;
/// How far the level of a group is from that of a group which it has never met, as a standard deviation.
pub const GROUP_SPREAD: f64 = 4.0;
/// What an IMP a board is worth.
pub const PERCENT_AN_IMP: i64 = 6;
/// The boards of a pair in a ranking that does not give them.
pub const USUAL_BOARDS: u32 = 24;
/// A pair in a ranking counts for no more boards than this.
pub const MOST_BOARDS: u32 = 1000;
/// A rating is provisional with fewer boards.
pub const MIN_BOARDS: u32 = 72;
/// It is provisional again when its boards, faded and with repeats discounted, come to fewer than this.
pub const MIN_RECENT_BOARDS: f64 = 36.0;
/// It is provisional with fewer different opponents.
pub const MIN_OPPONENTS: u32 = 8;
/// Nine results in ten are within so many standard deviations.
pub const NINETY_PERCENT: f64 = 1.645;

/// The variance of a newcomer's rating.
pub(crate) const NEWCOMER: f64 =
    1.0 / (1.0 / (SPREAD * SPREAD) + 1.0 / (WIDE_SPREAD * WIDE_SPREAD));
