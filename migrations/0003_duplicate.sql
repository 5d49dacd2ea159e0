-- Boards, results and totals. Other services use only `ladders`, `standings`, `unfinished` and
-- `admit`.
-- Seats, cards, calls, contracts and deals are text, in the notation of the API.
CREATE SCHEMA duplicate;

CREATE TABLE duplicate.events (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    title       text NOT NULL,
    played_on   date,
    session     text NOT NULL,
    -- The title, date and session, folded. Events share one only when an organiser says so.
    heading_key text COLLATE "C" NOT NULL,
    -- SHA-256 of what the file says, and not of its bytes.
    fingerprint bytea NOT NULL UNIQUE,
    method      text NOT NULL,
    boards      integer NOT NULL,
    results     integer NOT NULL,
    imported_by bigint NOT NULL,
    -- As uploaded, since it says more than the tables below keep.
    file        bytea NOT NULL,
    imported_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON duplicate.events (heading_key);

CREATE TABLE duplicate.boards (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id   bigint REFERENCES duplicate.events ON DELETE CASCADE,
    number     integer NOT NULL,
    dealer     text NOT NULL,
    vulnerable text NOT NULL,
    deal       text,
    method     text NOT NULL,
    -- How many tables played the fullest board of its event, for Neuberg's formula.
    field      integer NOT NULL DEFAULT 0
);
CREATE INDEX ON duplicate.boards (event_id) WHERE event_id IS NOT NULL;
CREATE INDEX ON duplicate.boards USING hash (deal) WHERE event_id IS NOT NULL;

CREATE SEQUENCE duplicate.board_numbers AS integer CYCLE;

-- The pools. A board is open, and so secret, while it has a row here with a place not finished.
CREATE TABLE duplicate.open_boards (
    board_id       bigint PRIMARY KEY REFERENCES duplicate.boards,
    method         text NOT NULL,
    places         integer NOT NULL,
    -- Plays that are under way or finished.
    taken          integer NOT NULL DEFAULT 0,
    finished       integer NOT NULL DEFAULT 0,
    hand_out_until timestamptz NOT NULL,
    CONSTRAINT within_places CHECK (0 <= finished AND finished <= taken AND taken <= places)
);
CREATE INDEX ON duplicate.open_boards (method, finished DESC, board_id) WHERE taken < places;

CREATE TABLE duplicate.seen (
    board_id  bigint REFERENCES duplicate.open_boards ON DELETE CASCADE,
    player_id bigint,
    PRIMARY KEY (board_id, player_id)
);

CREATE TABLE duplicate.plays (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    board_id    bigint NOT NULL REFERENCES duplicate.boards,
    table_id    bigint NOT NULL,
    host_id     bigint NOT NULL,
    -- The house alone may end it.
    house       boolean NOT NULL,
    -- Clockwise from North.
    players     bigint[] NOT NULL CHECK (cardinality(players) = 4),
    state       text NOT NULL DEFAULT 'under way'
                CHECK (state IN ('under way', 'finished', 'abandoned')),
    expires_at  timestamptz NOT NULL,
    -- SHA-256 of the first report, and the side that sent it.
    report      bytea,
    reported_by text,
    -- The other side has sent a different result.
    disputed    boolean NOT NULL DEFAULT false,
    -- The side that sent each report whose cards could not have been played.
    misplays    text[] NOT NULL DEFAULT '{}'
);
CREATE INDEX ON duplicate.plays (table_id) WHERE state = 'under way';
CREATE INDEX ON duplicate.plays (board_id);

CREATE TABLE duplicate.quits (
    player_id bigint,
    play_id   bigint REFERENCES duplicate.plays,
    PRIMARY KEY (player_id, play_id)
);

CREATE TABLE duplicate.results (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    board_id  bigint NOT NULL REFERENCES duplicate.boards ON DELETE CASCADE,
    play_id   bigint UNIQUE REFERENCES duplicate.plays,
    source    text NOT NULL,
    north     bigint,
    east      bigint,
    south     bigint,
    west      bigint,
    -- The ids that an imported file gave the pairs.
    pair_ns   text,
    pair_ew   text,
    contract  text,
    declarer  text,
    tricks    integer,
    score_ns  integer,
    award_ns  text,
    award_ew  text,
    tables    integer NOT NULL DEFAULT 1,
    lead      text,
    calls     text NOT NULL,
    cards     text NOT NULL,
    played_at timestamptz,
    CONSTRAINT real_or_artificial CHECK (
        (score_ns IS NULL) = (award_ns IS NOT NULL) AND (award_ns IS NULL) = (award_ew IS NULL)
    )
);
CREATE INDEX ON duplicate.results (board_id);

-- Each player's boards in order of time, so that a page costs the same however many they have.
CREATE TABLE duplicate.played (
    board_id  bigint REFERENCES duplicate.boards ON DELETE CASCADE,
    player_id bigint,
    played_at timestamptz NOT NULL,
    PRIMARY KEY (board_id, player_id)
);
CREATE INDEX ON duplicate.played (player_id, played_at, board_id);

CREATE VIEW duplicate.secret_boards AS
SELECT board_id FROM duplicate.open_boards WHERE finished < places;

-- The one rule of secrecy. A visitor is null.
CREATE FUNCTION duplicate.may_see(board bigint, viewer bigint) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN NOT EXISTS (SELECT FROM duplicate.secret_boards WHERE board_id = board)
        OR EXISTS (SELECT FROM duplicate.played WHERE board_id = board AND player_id = viewer);
END
$$;

-- Boards whose results have changed since the scorer saw them. Writers only append: the scorer
-- could delete a shared mark before the writer that relied on it commits. A mark, like a credit,
-- outlives its board, so that the scorer can take the board's points away.
CREATE TABLE duplicate.marks (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    board_id bigint NOT NULL
);

-- What each board has added to each ladder, as two arrays of one length.
CREATE TABLE duplicate.credits (
    board_id bigint,
    ladder   text COLLATE "C",
    players  bigint[] NOT NULL,
    points   bigint[] NOT NULL,
    PRIMARY KEY (board_id, ladder)
);

-- Points are in units of 1/720,720,000. A row stays when its boards fall to 0, so that
-- scoreboards learn of the removal.
CREATE TABLE duplicate.totals (
    ladder    text,
    player_id bigint,
    points    bigint NOT NULL,
    boards    integer NOT NULL,
    batch     bigint NOT NULL,
    PRIMARY KEY (ladder, player_id)
);
CREATE INDEX ON duplicate.totals (ladder, batch);

CREATE TABLE duplicate.scorer (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    batch      bigint NOT NULL,
    min_boards integer NOT NULL
);
INSERT INTO duplicate.scorer (batch, min_boards) VALUES (0, 16);

CREATE VIEW duplicate.ladders AS
SELECT ladder, title, unit, min_boards AS min_played, batch
FROM (
    VALUES ('imp', 'IMPs', 'IMPs'), ('imp-robots', 'IMPs with robots', 'IMPs'),
           ('mp', 'Matchpoints', '%'), ('mp-robots', 'Matchpoints with robots', '%')
) AS l (ladder, title, unit), duplicate.scorer;

-- The sort key is the mean in ten-thousandths, halves away from zero, in exact arithmetic.
CREATE VIEW duplicate.standings AS
SELECT ladder, player_id,
       (CASE WHEN points < 0 THEN -1 ELSE 1 END)
           * ((2 * abs(points) + divisor) / (2 * divisor)) AS sort_key,
       points::float8 / (divisor * 10000)::float8 AS figure,
       boards AS played, boards < min_boards AS provisional, totals.batch
FROM duplicate.totals, duplicate.scorer,
     LATERAL (SELECT greatest(boards, 1) * 72072::bigint AS divisor) AS d;

CREATE VIEW duplicate.unfinished AS
SELECT player_id, play_id FROM duplicate.quits;

-- One table at a time is dealt to, so that no place is given twice and no board is dealt in vain.
CREATE FUNCTION duplicate.lock_dealing() RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(1728, 1)
$$;

-- Notes that someone who joins a table sees the board there. False, with nothing noted, if they
-- are playing that board at another table. The caller holds the table.
CREATE FUNCTION duplicate.admit(to_table bigint, player bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    on_table bigint[] := ARRAY(
        SELECT board_id FROM duplicate.plays WHERE table_id = to_table AND state = 'under way'
    );
BEGIN
    IF cardinality(on_table) = 0 THEN
        RETURN true;
    END IF;
    PERFORM duplicate.lock_dealing();
    IF EXISTS (
        SELECT FROM duplicate.plays
        WHERE board_id = ANY (on_table) AND state = 'under way'
          AND table_id <> to_table AND player = ANY (players)
    ) THEN
        RETURN false;
    END IF;
    INSERT INTO duplicate.seen (board_id, player_id)
    SELECT board_id, player FROM duplicate.open_boards WHERE board_id = ANY (on_table)
    FOR KEY SHARE
    ON CONFLICT DO NOTHING;
    RETURN true;
END
$$;
