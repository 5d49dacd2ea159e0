//! The names of the elements that are read.

/// What an element holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Elements,
    /// It may also be written as an attribute.
    Text,
    /// A TEAM lists its pairs among the participants, and is only a number in a MATCH.
    Either,
}

macro_rules! names {
    ($($holds:ident: $($name:literal)*;)*) => {
        fn exact(name: &str) -> Option<(&'static str, Holds)> {
            match name {
                $($($name => Some(($name, Holds::$holds)),)*)*
                _ => None,
            }
        }
    };
}

names! {
    Elements: "USEBIO" "CLUB" "EVENT" "SESSION" "SECTION" "MATCH" "PAIR" "PLAYER" "HANDSET" "BOARD"
        "HAND" "TRAVELLER_LINE";
    Either: "TEAM" "MASTER_POINTS";
    // The event.
    Text: "CLUB_NAME" "CLUB_ID_NUMBER" "EVENT_TYPE" "EVENT_DESCRIPTION" "TITLE" "DATE" "WINNER_TYPE"
        "BOARD_SCORING_METHOD" "MATCH_SCORING_METHOD" "PAIRWISE_SCORING_METHOD" "SCORING_METHOD"
        "SESSION_ID" "SECTION_ID" "HANDSET_ID" "BOARDS_PLAYED" "BOARDS_PER_ROUND";
    // Its participants.
    Text: "TEAM_ID" "TEAM_NUMBER" "TEAM_NAME" "PAIR_NUMBER" "DIRECTION" "PLAYER_NUMBER" "PLAYER_NAME"
        "NATIONAL_ID_NUMBER" "PLACE" "PERCENTAGE" "TOTAL_SCORE" "PAIR_IMPS" "ADJUSTMENT" "HANDICAP"
        "MASTER_POINTS_AWARDED" "MASTER_POINT_TYPE";
    // A match.
    Text: "ROUND_NUMBER" "OPPOSING_TEAM" "START_BOARD_NUMBER" "END_BOARD_NUMBER" "TEAM_SCORE"
        "OPPOSING_TEAM_SCORE" "TEAM_VICTORY_POINTS" "OPPOSING_TEAM_VICTORY_POINTS" "TEAM_IMPS"
        "OPPOSING_TEAM_IMPS" "NS_SCORE" "EW_SCORE" "NS_VICTORY_POINTS" "EW_VICTORY_POINTS";
    // A board.
    Text: "BOARD_NUMBER" "DEALER" "VULNERABILITY" "VULNERABLE" "SPADES" "HEARTS" "DIAMONDS" "CLUBS"
        "IMPS" "TEAM_POINTS" "OPPOSING_TEAM_POINTS";
    // A line of its traveller.
    Text: "NS_PAIR_NUMBER" "EW_PAIR_NUMBER" "N_PLAYER_NUMBER" "E_PLAYER_NUMBER" "S_PLAYER_NUMBER"
        "W_PLAYER_NUMBER" "CONTRACT" "PLAYED_BY" "LEAD" "TRICKS" "SCORE" "NS_MATCH_POINTS"
        "EW_MATCH_POINTS" "NS_CROSS_IMP_POINTS" "EW_CROSS_IMP_POINTS" "NS_BUTLER_POINTS"
        "EW_BUTLER_POINTS" "LIN_DATA";
    // What USEBIO has no place for, which we write in a `<?gps ...?>` instruction.
    Text: "SCORING" "RULING" "MULTIPLICITY" "CARRY_OVER" "OPPOSING_CARRY_OVER" "TEAM_SCORING"
        "MEAN_IMPS" "ISSUER" "SESSION_NAME";
}

/// The name in capitals, if it is one that is read.
pub(super) fn known(name: &str) -> Option<(&'static str, Holds)> {
    exact(name).or_else(|| {
        let has_small_letters = name.bytes().any(|byte| byte.is_ascii_lowercase());
        has_small_letters.then(|| exact(&name.to_ascii_uppercase()))?
    })
}
