ALTER TABLE house.tables ADD COLUMN game text NOT NULL DEFAULT 'GAME_BRIDGE';

-- Those who read it deal bridge boards, to the people who have a seat here.
CREATE OR REPLACE VIEW directory.presence AS
SELECT table_id, player_id, CASE WHEN game = 'GAME_BRIDGE' THEN seat END AS seat,
       address = '' AS house
FROM directory.occupants JOIN directory.tables ON id = table_id;

-- The Set ladder. The house rates a game in the transaction that stores its end.
CREATE SCHEMA set_ratings;

-- Raising it locks its row, so games are rated one at a time and batches commit in order.
CREATE TABLE set_ratings.progress (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    batch    bigint NOT NULL
);
INSERT INTO set_ratings.progress (batch) VALUES (0);

-- What is believed of each player's skill, by the Weng-Lin method.
CREATE TABLE set_ratings.players (
    player_id   bigint PRIMARY KEY,
    skill       float8 NOT NULL,
    uncertainty float8 NOT NULL,
    games       integer NOT NULL,
    batch       bigint NOT NULL
);
CREATE INDEX ON set_ratings.players (batch);

CREATE VIEW set_ratings.ladders AS
SELECT 'set' AS ladder, 'Set' AS title, 'rating' AS unit, 5 AS min_played, batch
FROM set_ratings.progress;

-- The rating is a skill that the player almost surely has, so a few lucky games do not top the ladder.
CREATE VIEW set_ratings.standings AS
SELECT 'set' AS ladder, player_id, round(rating * 10000)::bigint AS sort_key, rating AS figure,
       games AS played, games < 5 AS provisional, batch
FROM set_ratings.players, LATERAL (SELECT skill - 3 * uncertainty AS rating) AS r;

SELECT scoreboard.enlist('set_ratings');
