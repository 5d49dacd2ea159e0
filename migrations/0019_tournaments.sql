-- Tournaments. One keeps its boards and results here, where no route shows them, and becomes an event
-- only when it finishes. The house uses `claim_orders`, `drop_orders`, `report` and `tick`.
CREATE SCHEMA tournaments;

-- Whoever changes a tournament or its entries first locks its row. `format`, `scoring`, `movement`,
-- `repeat` and `state` are the names of the API's values.
CREATE TABLE tournaments.tournaments (
    id                bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    title             text NOT NULL,
    club              text REFERENCES clubs.clubs ON DELETE CASCADE,
    -- A challenge and the daily game have no director.
    director_id       bigint,
    challenger_id     bigint,
    daily_on          date UNIQUE,
    format            text NOT NULL,
    scoring           text NOT NULL,
    rounds            integer NOT NULL,
    boards_per_round  integer NOT NULL,
    minutes_per_board integer NOT NULL,
    movement          text NOT NULL,
    two_winners       boolean NOT NULL,
    seeded            boolean NOT NULL,
    robots_fill       boolean NOT NULL,
    hide_standings    boolean NOT NULL,
    members_only      boolean NOT NULL,
    -- Its deals came from the director's file.
    has_own_hands     boolean NOT NULL,
    repeat            text NOT NULL,
    time_zone         text NOT NULL,
    -- The time of day at which it recurs. `starts_at` may differ, on a day when the clocks change.
    local_time        text NOT NULL,
    robot_seed        bigint NOT NULL,
    starts_at         timestamptz,
    -- A solo game's. Unless it waits for that, it ends once all who entered have played.
    deadline          timestamptz,
    waits             boolean NOT NULL,
    -- Set aside for it. The event's row is made when it finishes.
    event_id          bigint,
    state             text NOT NULL DEFAULT 'STATE_OPEN',
    round             integer NOT NULL DEFAULT 0,
    stage             text NOT NULL DEFAULT 'playing'
                      CHECK (stage IN ('playing', 'last boards', 'time up', 'scored')),
    -- These two are by `tournaments.now()`. Once a round is scored, the next is due when it "ends".
    round_ends_at     timestamptz,
    paused_at         timestamptz,
    -- The end of the round as its tables show it, by the real clock.
    told_ends_at      timestamptz,
    note              text NOT NULL DEFAULT '',
    announcement      text NOT NULL DEFAULT '',
    ended_at          timestamptz
);
CREATE INDEX ON tournaments.tournaments (state, starts_at);
CREATE INDEX ON tournaments.tournaments (club, starts_at);
CREATE INDEX ON tournaments.tournaments (ended_at);

CREATE TABLE tournaments.entries (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament_id bigint NOT NULL REFERENCES tournaments.tournaments ON DELETE CASCADE,
    -- From 1 with no gaps, given when it begins to play.
    number        integer,
    name          text NOT NULL,
    -- Its ranking, with two winners.
    direction     text,
    withdrawn     boolean NOT NULL DEFAULT false,
    UNIQUE (tournament_id, number) DEFERRABLE
);

-- A place in an entry that has no active member is a robot's.
CREATE TABLE tournaments.members (
    entry_id      bigint REFERENCES tournaments.entries ON DELETE CASCADE,
    player_id     bigint,
    tournament_id bigint NOT NULL,
    -- From 0. In a team, 0 and 1 are partners, and so are 2 and 3.
    place         integer NOT NULL,
    accepted      boolean NOT NULL,
    -- No substitute has taken their place.
    active        boolean NOT NULL DEFAULT true,
    card          text NOT NULL,
    -- Where they sit in this round.
    table_id      bigint,
    seat          text,
    PRIMARY KEY (entry_id, player_id)
);
CREATE UNIQUE INDEX one_entry_each ON tournaments.members (tournament_id, player_id) WHERE accepted;
CREATE INDEX ON tournaments.members (player_id, tournament_id);

CREATE TABLE tournaments.partners_wanted (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    player_id     bigint,
    PRIMARY KEY (tournament_id, player_id)
);

-- The directors who have been to a table, and so cannot play.
CREATE TABLE tournaments.visitors (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    player_id     bigint,
    PRIMARY KEY (tournament_id, player_id)
);

CREATE TABLE tournaments.boards (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    number        integer,
    -- Set aside for it in `duplicate.boards`.
    board_id      bigint NOT NULL,
    dealer        text NOT NULL,
    vulnerable    text NOT NULL,
    deal          text NOT NULL,
    PRIMARY KEY (tournament_id, number)
);

-- A movement's rounds: the entries' numbers two by two, and last any that sits out.
CREATE TABLE tournaments.plans (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    round         integer,
    entries       integer[] NOT NULL,
    PRIMARY KEY (tournament_id, round)
);

-- Its key keeps a round from being drawn twice. Matches take two tables each, the open room first.
CREATE TABLE tournaments.tables (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    round         integer,
    number        integer,
    -- At the house. A solo player who comes back gets a new one.
    table_id      bigint NOT NULL UNIQUE,
    -- The pairs' numbers, or null for robots. Team n has the pairs 2n - 1 and 2n.
    ns            integer,
    ew            integer,
    -- It has been told to close.
    closed        boolean NOT NULL DEFAULT false,
    -- The house writes the rest: these with the table's events,
    opened        boolean NOT NULL DEFAULT false,
    board         integer,
    finished      boolean NOT NULL DEFAULT false,
    ready         boolean NOT NULL DEFAULT false,
    -- and these each second.
    awaited       text,
    moves         integer NOT NULL DEFAULT 0,
    waited        float8 NOT NULL DEFAULT 0,
    seconds_ns    float8 NOT NULL DEFAULT 0,
    seconds_ew    float8 NOT NULL DEFAULT 0,
    away          bigint[] NOT NULL DEFAULT '{}',
    timed_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tournament_id, round, number)
);

-- The entries that had no table in a round.
CREATE TABLE tournaments.sit_outs (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    round         integer,
    entry         integer,
    withdrawn     boolean NOT NULL,
    PRIMARY KEY (tournament_id, round, entry)
);

-- When a round is scored, each of its tables has a row for each of its boards.
CREATE TABLE tournaments.results (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    board         integer,
    table_number  integer,
    -- Whom it counts for, clockwise from North.
    players       bigint[] NOT NULL,
    -- The sides that were absent or slow.
    at_fault      text[] NOT NULL,
    -- If not, it is averaged.
    finished      boolean NOT NULL,
    tricks        integer,
    calls         text NOT NULL DEFAULT '',
    cards         text NOT NULL DEFAULT '',
    alerts        text[] NOT NULL DEFAULT '{}',
    -- Time ran out on it, and the director should look.
    unsettled     boolean NOT NULL DEFAULT false,
    PRIMARY KEY (tournament_id, board, table_number)
);

-- They go in the log only at the end, since a score or a reason could give a board away.
CREATE TABLE tournaments.rulings (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    board         integer,
    table_number  integer,
    ruling        text NOT NULL,
    director_id   bigint NOT NULL,
    reason        text NOT NULL,
    PRIMARY KEY (tournament_id, board, table_number)
);

-- The calls for the director that wait.
CREATE TABLE tournaments.calls (
    tournament_id bigint REFERENCES tournaments.tournaments ON DELETE CASCADE,
    player_id     bigint,
    round         integer NOT NULL,
    table_number  integer NOT NULL,
    text          text NOT NULL,
    called_at     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tournament_id, player_id)
);

-- What tables have been told, until the house has done it. A table's orders are written under its
-- tournament's lock, so they commit in the order of their ids.
CREATE TABLE tournaments.orders (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament_id bigint NOT NULL,
    table_id      bigint NOT NULL,
    -- A gps.inner.TableOrder, encoded.
    body          bytea NOT NULL,
    due_at        timestamptz NOT NULL
);

-- When the house last ran its tables, and for how long in all it has been away.
CREATE TABLE tournaments.clock (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    ticked_at timestamptz NOT NULL,
    lost      interval NOT NULL
);
INSERT INTO tournaments.clock (ticked_at, lost) VALUES (now(), '0');

-- The time by which rounds are timed. It stands still from five seconds after the last tick, so
-- nobody is charged for an outage of the house or of Postgres.
CREATE FUNCTION tournaments.now() RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT least(now(), ticked_at + interval '5 seconds') - lost FROM tournaments.clock
$$;

-- The house calls it each second, with whom each of its tournament tables is waiting for.
CREATE FUNCTION tournaments.tick(delays jsonb) RETURNS void LANGUAGE sql AS $$
    UPDATE tournaments.clock
    SET ticked_at = greatest(ticked_at, now()), lost = lost + make_interval(
        secs => greatest(0, extract(epoch FROM now() - ticked_at) - 5)
    )
    WHERE EXISTS (
        SELECT FROM tournaments.tournaments WHERE state = 'STATE_RUNNING' AND format <> 'FORMAT_SOLO'
    );
    UPDATE tournaments.tables t
    SET awaited = d.awaited, moves = d.moves, away = d.away, timed_at = now(),
        waited = CASE WHEN (t.awaited, t.moves) = (d.awaited, d.moves) THEN waited + seconds ELSE 0 END,
        seconds_ns = seconds_ns + CASE WHEN d.awaited IN ('N', 'S') THEN seconds ELSE 0 END,
        seconds_ew = seconds_ew + CASE WHEN d.awaited IN ('E', 'W') THEN seconds ELSE 0 END
    FROM jsonb_to_recordset(delays) AS d (id bigint, awaited text, moves integer, away bigint[]),
        LATERAL (
            SELECT least(2, greatest(0, extract(epoch FROM now() - timed_at))) AS seconds
            FROM tournaments.tables WHERE table_id = d.id FOR NO KEY UPDATE SKIP LOCKED
        ) AS since
    WHERE t.table_id = d.id;
$$;

-- The orders that are due, or none while another process is carrying them out.
CREATE FUNCTION tournaments.claim_orders() RETURNS TABLE (id bigint, table_id bigint, body bytea)
LANGUAGE plpgsql AS $$
BEGIN
    IF pg_try_advisory_xact_lock(1728, 191) THEN
        RETURN QUERY SELECT o.id, o.table_id, o.body FROM tournaments.orders o
        WHERE due_at <= now() ORDER BY o.id LIMIT 4000;
    END IF;
END $$;

CREATE FUNCTION tournaments.drop_orders(done bigint[]) RETURNS void LANGUAGE sql AS $$
    DELETE FROM tournaments.orders WHERE id = ANY (done)
$$;

-- Notes how far a table has got and any board that it has ended, in the transaction of its events.
-- It returns what the directory says of the table. Only a solo player's board is reported twice.
CREATE FUNCTION tournaments.report(
    reporter bigint, in_play integer, is_finished boolean, is_ready boolean, ended jsonb
) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    own tournaments.tables;
BEGIN
    UPDATE tournaments.tables SET opened = true, board = in_play, finished = is_finished, ready = is_ready
    WHERE table_id = reporter RETURNING * INTO own;
    IF FOUND AND ended IS NOT NULL THEN
        INSERT INTO tournaments.results AS r (
            tournament_id, table_number, board, players, at_fault, finished, tricks, calls, cards, alerts
        )
        SELECT own.tournament_id, own.number, e.* FROM jsonb_to_record(ended) AS e (
            board integer, players bigint[], at_fault text[], finished boolean, tricks integer,
            calls text, cards text, alerts text[]
        )
        ON CONFLICT (tournament_id, board, table_number) DO UPDATE
        SET (players, at_fault, finished, tricks, calls, cards, alerts) = (
            excluded.players, excluded.at_fault, excluded.finished, excluded.tricks, excluded.calls,
            excluded.cards, excluded.alerts
        ) WHERE NOT r.finished;
    END IF;
    RETURN format('Tournament %s, round %s, table %s', own.tournament_id, own.round, own.number);
END $$;

-- Where each player of a running tournament is.
CREATE VIEW tournaments.seats AS
SELECT t.id AS tournament_id, t.format = 'FORMAT_SOLO' AS is_solo, t.round, m.player_id, own.table_id,
    m.seat, own.number, own.finished,
    EXISTS (
        SELECT FROM directory.presence p WHERE p.table_id = own.table_id AND p.player_id = m.player_id
    ) AS is_there
FROM tournaments.tournaments t
    JOIN tournaments.members m ON m.tournament_id = t.id AND accepted AND active
    JOIN tournaments.entries e ON e.id = entry_id AND NOT withdrawn
    LEFT JOIN tournaments.tables own ON own.table_id = m.table_id AND opened
WHERE state = 'STATE_RUNNING';

CREATE FUNCTION tournaments.may_direct(of_club text, director bigint, player bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT clubs.role_of(of_club, player) >= 2 OR coalesce(of_club IS NULL AND director = player, false)
$$;

-- The house and the directory

ALTER TABLE house.tables ADD of_tournament boolean NOT NULL DEFAULT false;

CREATE FUNCTION directory.reserve_table() RETURNS bigint LANGUAGE sql AS $$
    SELECT nextval(pg_get_serial_sequence('directory.tables', 'id'))
$$;

-- As `list_house_table`, for a table that is first listed when people come to it. It has no host.
CREATE FUNCTION directory.list_tournament_table(listed bigint, players bigint[], seats text[], note text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF cardinality(players) = 0 THEN
        DELETE FROM directory.tables WHERE id = listed;
        RETURN;
    END IF;
    INSERT INTO directory.tables AS t (id, host_id, game, address, note, ranked, invitation_only)
    OVERRIDING SYSTEM VALUE VALUES (listed, players[1], 'GAME_BRIDGE', '', note, true, true)
    ON CONFLICT (id) DO UPDATE SET host_id = excluded.host_id, version = t.version + 1;
    DELETE FROM directory.occupants WHERE table_id = listed;
    INSERT INTO directory.occupants (table_id, player_id, seat)
    SELECT listed, player, seat FROM unnest(players, seats) AS o (player, seat);
END $$;

-- Makes so many tables that have no events yet, and returns their ids.
CREATE FUNCTION house.make_tournament_tables(wanted integer) RETURNS SETOF bigint LANGUAGE sql AS $$
    INSERT INTO house.tables (id, of_tournament)
    SELECT directory.reserve_table(), true FROM generate_series(1, wanted) RETURNING id
$$;

-- What commits with the events of tournaments' tables.
CREATE FUNCTION house.report_to_tournaments(reports jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    r record;
    note text;
BEGIN
    FOR r IN SELECT * FROM jsonb_to_recordset(reports) AS given (
        id bigint, relisted boolean, closed boolean, players bigint[], seats text[], board integer,
        finished boolean, ready boolean, result jsonb
    ) LOOP
        note := tournaments.report(r.id, r.board, r.finished, r.ready, r.result);
        CONTINUE WHEN NOT r.relisted;
        PERFORM directory.list_tournament_table(r.id, r.players, r.seats, note);
        DELETE FROM house.presence WHERE table_id = r.id AND player_id <> ALL (r.players);
        IF r.closed THEN
            UPDATE house.tables SET closed_at = now() WHERE id = r.id;
        ELSE
            INSERT INTO house.presence (table_id, player_id) SELECT r.id, unnest(r.players)
            ON CONFLICT DO NOTHING;
        END IF;
    END LOOP;
END $$;

CREATE VIEW house.tournament_players AS
SELECT player_id, opened_at FROM directory.presence JOIN house.tables ON id = table_id
WHERE of_tournament AND seat IS NOT NULL;

-- The lobby

-- A round counts as one hand, so that nobody can write to another table about its boards.
CREATE OR REPLACE VIEW duplicate.playing AS
SELECT player_id, min(since) AS since FROM (
    SELECT player_id, dealt_at FROM duplicate.plays p, unnest(players) AS player_id
    WHERE state = 'under way'
        AND (house OR EXISTS (SELECT FROM directory.presence WHERE table_id = p.table_id))
    UNION ALL
    SELECT player_id, opened_at FROM house.tournament_players
) AS hands (player_id, since)
GROUP BY player_id;

CREATE VIEW lobby.blocks AS SELECT player_id, other_id FROM lobby.contacts WHERE blocked;

-- Events

ALTER TABLE events.events
    ADD provisional_until timestamptz,
    -- Each entrant played alone with robots.
    ADD is_solo boolean NOT NULL DEFAULT false;

-- What a team got for the rounds that it sat out, in the units of `duplicate.credits`.
ALTER TABLE events.teams ADD sit_outs bigint NOT NULL DEFAULT 0;

CREATE OR REPLACE VIEW events.session_days AS
SELECT event_id, number AS session, title, played_on,
    coalesce(played_on::timestamp AT TIME ZONE 'UTC', imported_at) AS played_at, name, club, series,
    is_solo
FROM events.sessions JOIN events.events ON id = event_id;

-- A second account could rehearse a solo game's boards, so they count on no ladder but their own.
CREATE OR REPLACE VIEW events.nights AS
SELECT e.id, e.club, e.title, e.series, e.method = 'mp' AS is_matchpoints,
    CASE WHEN e.fingerprint IS NULL THEN 'SOURCE_HOUSE' ELSE 'SOURCE_IMPORTED' END AS source,
    coalesce(s.played_on, (e.imported_at AT TIME ZONE coalesce(c.time_zone, 'UTC'))::date) AS day,
    is_solo
FROM events.events e JOIN events.sessions s ON s.event_id = e.id AND s.number = 1
    LEFT JOIN clubs.settings c ON c.id = e.club;

CREATE OR REPLACE VIEW events.rated AS
SELECT id, club, method, imported_at FROM events.events WHERE NOT is_solo;

-- No organiser's ladder can have `_` in its id. A solo ladder is listed once a game has counted on it.
CREATE OR REPLACE VIEW duplicate.ladders AS
SELECT ladder, title, unit, coalesce(l.min_boards, scorer.min_boards) AS min_played, batch
FROM (
    VALUES ('imp', 'IMPs', 'IMPs', NULL::integer), ('imp-robots', 'IMPs with robots', 'IMPs', NULL),
        ('mp', 'Matchpoints', '%', NULL), ('mp-robots', 'Matchpoints with robots', '%', NULL)
    UNION ALL
    SELECT * FROM (
        VALUES ('solo_imp', 'IMPs in solo games', 'IMPs', NULL::integer),
            ('solo_mp', 'Matchpoints in solo games', '%', NULL)
    ) AS solo (id)
    -- EXISTS would be planned as a scan of every total.
    WHERE (SELECT max(batch) FROM duplicate.totals WHERE ladder = id) IS NOT NULL
    UNION ALL
    SELECT id, title, CASE part_of WHEN 'mp' THEN '%' ELSE 'IMPs' END, min_boards
    FROM events.club_ladders WHERE coalesce(club, '') = '' AND NOT is_season
) AS l (ladder, title, unit, min_boards), duplicate.scorer;

CREATE FUNCTION events.reserve_event() RETURNS bigint LANGUAGE sql AS $$
    SELECT nextval(pg_get_serial_sequence('events.events', 'id'))
$$;

CREATE FUNCTION duplicate.reserve_board() RETURNS bigint LANGUAGE sql AS $$
    SELECT nextval(pg_get_serial_sequence('duplicate.boards', 'id'))
$$;

-- Clubs

CREATE VIEW tournaments.calendar AS
SELECT id, club, title, starts_at, repeat = 'REPEAT_WEEKLY' AS weekly, ended_at IS NOT NULL AS has_ended,
    coalesce(
        extract(epoch FROM coalesce(ended_at, deadline) - starts_at)::integer / 60,
        rounds * boards_per_round * minutes_per_board
    ) AS minutes
FROM tournaments.tournaments WHERE state <> 'STATE_CANCELLED';

ALTER FUNCTION clubs.calendar RENAME TO fixture_calendar;
CREATE FUNCTION clubs.calendar(of_club text, since date, until date)
RETURNS TABLE (
    fixture bigint, title text, note text, weekly boolean, starts_at timestamptz, minutes integer,
    path text
) LANGUAGE sql STABLE AS $$
    SELECT * FROM clubs.fixture_calendar(of_club, since, until)
    UNION ALL
    SELECT NULL, t.title, '', t.weekly, t.starts_at, t.minutes, '/tournaments/' || t.id
    FROM tournaments.calendar t JOIN clubs.settings c ON c.id = club
    WHERE club = of_club AND (t.starts_at AT TIME ZONE time_zone)::date BETWEEN since AND until
$$;

-- A player's own data. No deal or result is here, since it may still be secret.

CREATE FUNCTION tournaments.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'tournament made', to_jsonb(t) - 'robot_seed' FROM tournaments.tournaments t
    WHERE player IN (director_id, challenger_id)
    UNION ALL
    SELECT 'tournament entry', to_jsonb(m) || jsonb_build_object('entry', to_jsonb(e))
    FROM tournaments.members m JOIN tournaments.entries e ON e.id = entry_id WHERE player_id = player
    UNION ALL
    SELECT 'tournament partner wanted', to_jsonb(w) FROM tournaments.partners_wanted w
    WHERE player_id = player
    UNION ALL
    SELECT 'tournament visit', to_jsonb(v) FROM tournaments.visitors v WHERE player_id = player
    UNION ALL
    SELECT 'tournament ruling', to_jsonb(r) FROM tournaments.rulings r WHERE director_id = player
    UNION ALL
    SELECT 'director call', to_jsonb(c) FROM tournaments.calls c WHERE player_id = player
$$;

-- An entry that has played stays, by their id alone, since others' scores rest on it.
CREATE FUNCTION tournaments.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    DELETE FROM tournaments.partners_wanted WHERE player_id = player;
    DELETE FROM tournaments.calls WHERE player_id = player;
    DELETE FROM tournaments.entries
    WHERE number IS NULL AND id IN (SELECT entry_id FROM tournaments.members WHERE player_id = player);
    UPDATE tournaments.entries SET name = ''
    WHERE id IN (SELECT entry_id FROM tournaments.members WHERE player_id = player);
    UPDATE tournaments.members SET card = '' WHERE player_id = player;
$$;
