-- Yahtzee games, and the ladder of those whose dice the house rolled. Other services use only
-- `record_game`, `abandon_game` and the two views.
CREATE SCHEMA archive;

CREATE DOMAIN archive.rules AS text CHECK (VALUE IN ('forced', 'free', 'plain'));

-- The order of lists and downloads: by date, and then by arrival. It is one number because Postgres
-- misjudges a comparison of rows when a million games share a date.
CREATE FUNCTION archive.place(day date, id bigint) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
    SELECT (($1 - date '2000-01-01')::bigint << 41) + $2
$$;

CREATE TABLE archive.games (
    id          bigint GENERATED ALWAYS AS IDENTITY,
    owner_id    bigint NOT NULL,
    place       bigint NOT NULL GENERATED ALWAYS AS (archive.place(played_on, id)) STORED,
    played_on   date NOT NULL,
    score       integer NOT NULL,
    yahtzees    integer NOT NULL,
    house       boolean NOT NULL,
    rules       archive.rules NOT NULL,
    -- Whom the owner says played it. It need not be an account's name.
    player      text NOT NULL,
    player_key  text COLLATE "C" NOT NULL,
    -- The first half of the SHA-256 of the reduced log.
    fingerprint bytea NOT NULL,
    -- The bytes that it first came in.
    log         bytea NOT NULL,
    PRIMARY KEY (owner_id, fingerprint)
);
-- Every game is in this one, but only a query that says `id > 0` can use it. Otherwise the planner
-- looks for a busy player's games by walking everyone's.
CREATE INDEX ON archive.games (place) WHERE id > 0;
CREATE INDEX ON archive.games (owner_id, place);
CREATE INDEX ON archive.games (player_key, place);
CREATE INDEX ON archive.games (place) WHERE house;
CREATE INDEX ON archive.games (rules, place) WHERE rules <> 'forced';
CREATE INDEX ON archive.games (yahtzees, score);

-- The games that pass a filter, in which null asks for nothing. Postgres inlines it. Bounds on the
-- score come with a list of the counts of Yahtzees, so that each count is one range of their index.
CREATE FUNCTION archive.passing(
    owner bigint, player_key text, since date, until date, min_score integer, max_score integer,
    yahtzees integer[], rules text, only_house boolean
) RETURNS SETOF archive.games LANGUAGE sql STABLE AS $$
    SELECT * FROM archive.games
    WHERE ($1 IS NULL OR owner_id = $1) AND ($2 IS NULL OR player_key = $2)
      AND ($1 IS NOT NULL OR $2 IS NOT NULL OR id > 0)
      AND ($3 IS NULL OR place > archive.place($3, 0))
      AND ($4 IS NULL OR place < archive.place($4 + 1, 0))
      AND ($7 IS NULL OR (yahtzees = ANY ($7) AND score BETWEEN $5 AND $6))
      AND ($8 IS NULL OR rules = $8) AND (NOT $9 OR house)
$$;

-- An upload holds its owner's row, so two with the same games cannot deadlock.
CREATE TABLE archive.owners (
    id       bigint PRIMARY KEY,
    uploaded integer NOT NULL
);

-- What the house reports. The reviewer does the rest, so a table never waits for a solve.
CREATE TABLE archive.house_games (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    player_id  bigint NOT NULL,
    rules      archive.rules NOT NULL,
    -- A finished game has its binary log, and an abandoned one the text of its moves.
    log        bytea,
    moves      text,
    ended_at   timestamptz NOT NULL DEFAULT now(),
    reviewed   boolean NOT NULL DEFAULT false,
    -- In millionths of a point, so that sums do not depend on order.
    given_away bigint,
    -- Only a finished game has one.
    score      integer,
    CHECK ((log IS NULL) <> (moves IS NULL))
);
CREATE INDEX ON archive.house_games (id) WHERE NOT reviewed;
CREATE INDEX ON archive.house_games (player_id);

-- Its one row is also the lock that makes batches commit in order.
CREATE TABLE archive.reviewer (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    batch    bigint NOT NULL
);
INSERT INTO archive.reviewer (batch) VALUES (0);

-- An abandoned game adds to `given_away` and to nothing else, so it can only lower a rank.
CREATE TABLE archive.totals (
    player_id  bigint PRIMARY KEY,
    finished   integer NOT NULL,
    given_away bigint NOT NULL,
    points     bigint NOT NULL,
    best       integer NOT NULL,
    batch      bigint NOT NULL
);
CREATE INDEX ON archive.totals (batch);

-- Records a game that an account finished with the house's dice. `log` is in the binary form.
CREATE FUNCTION archive.record_game(player bigint, rules text, log bytea) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO archive.house_games (player_id, rules, log) VALUES ($1, $2, $3)
$$;

-- Records one that they left unfinished. `moves` is the game so far, as the engine prints it.
CREATE FUNCTION archive.abandon_game(player bigint, rules text, moves text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO archive.house_games (player_id, rules, moves) VALUES ($1, $2, $3)
$$;

CREATE VIEW archive.ladders AS
SELECT 'yahtzee' AS ladder, 'Yahtzee' AS title, 'points given away' AS unit, 5 AS min_played, batch
FROM archive.reviewer;

-- Less is better, so the sort key is minus the mean, in ten-thousandths.
CREATE VIEW archive.standings AS
SELECT ladder, player_id,
       -((given_away + 50 * games) / (100 * games)) AS sort_key,
       given_away::float8 / (1000000 * games)::float8 AS figure,
       finished AS played, finished < min_played AS provisional, totals.batch,
       points::float8 / games::float8 AS mean, best
FROM archive.totals, archive.ladders, LATERAL (SELECT greatest(finished, 1)::bigint AS games) AS g;

SELECT scoreboard.enlist('archive', '{mean, best}');
