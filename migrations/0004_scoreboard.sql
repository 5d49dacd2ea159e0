-- Every game's ladders in one form, so that the scoreboard service knows no game. A game joins by
-- adding its own views to these two.
CREATE SCHEMA scoreboard;

-- A ladder's batch rises, in the order of commits, whenever any of its standings change.
CREATE VIEW scoreboard.ladders AS
SELECT ladder, title, unit, min_played, batch FROM duplicate.ladders;

-- A higher sort key is better, and equal keys share a rank. Nothing played means removed.
CREATE VIEW scoreboard.standings AS
SELECT ladder, player_id, sort_key, figure, played, provisional, batch FROM duplicate.standings;
