-- Events for teams and individuals, rankings with no boards, rulings that give each side a score of
-- its own, and member numbers that count only with their issuer.

-- A guest is found by name and number, and `guest_key` only marks them as a guest. The issuer is the
-- club whose own number it is, and null for a number that a file gave as the federation's.
ALTER TABLE players.members ADD member_number text, ADD issuer text;
UPDATE players.members SET member_number = substring(guest_key FROM '^member:(.*)')
WHERE guest_key LIKE 'member:%';
CREATE INDEX ON players.members (lower(member_number COLLATE "C")) WHERE member_number IS NOT NULL;

CREATE VIEW players.guests AS
SELECT id, name, name_key, member_number, lower(member_number COLLATE "C") AS number_key, issuer
FROM players.members WHERE guest_key IS NOT NULL;

DROP FUNCTION players.enrol_guests;

-- It returns their ids in the order given.
CREATE FUNCTION players.add_guests(names text[], name_keys text[], numbers text[], issuers text[])
RETURNS SETOF bigint LANGUAGE sql AS $$
    WITH made AS (
        INSERT INTO players.members (guest_key, name, name_key, member_number, issuer)
        SELECT gen_random_uuid(), name, name_key, number, issuer
        FROM unnest(names, name_keys, numbers, issuers)
            WITH ORDINALITY AS g (name, name_key, number, issuer, place)
        ORDER BY place
        RETURNING id
    )
    SELECT id FROM made ORDER BY id
$$;

CREATE FUNCTION players.rename_guests(ids bigint[], names text[], name_keys text[]) RETURNS void
LANGUAGE sql AS $$
    WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
    UPDATE players.members m SET name = g.name, name_key = g.name_key, revision = next.number
    FROM unnest(ids, names, name_keys) AS g (id, name, name_key), next
    WHERE m.id = g.id AND guest_key IS NOT NULL
$$;

-- `kind` and `team_scoring` are the names of the API's values. The file of hands is evidence too.
ALTER TABLE events.events
    ADD kind text NOT NULL DEFAULT 'EVENT_KIND_PAIRS',
    ADD team_scoring text NOT NULL DEFAULT 'TEAM_SCORING_UNSPECIFIED',
    ADD club_name text,
    ADD club_number text,
    ADD hands_file bytea;

CREATE OR REPLACE VIEW events.headings AS
SELECT id, title, played_on, s.name AS session, method, boards, results, imported_by, imported_at,
       kind, team_scoring
FROM events.events JOIN events.sessions s ON event_id = id AND s.number = 1;

CREATE OR REPLACE VIEW events.session_days AS
SELECT event_id, number AS session, title, played_on,
       coalesce(played_on::timestamp AT TIME ZONE 'UTC', imported_at) AS played_at, name
FROM events.sessions JOIN events.events ON id = event_id;

-- The last four columns here and in `teams` are what the file's own ranking says. Figures, IMPs and
-- victory points are in the units of `duplicate.credits`.
ALTER TABLE events.entries
    DROP ranked,
    ADD team integer,
    ADD rank integer,
    ADD figure bigint,
    ADD boards integer,
    ADD master_points text;
CREATE INDEX ON events.entries USING gin (members);

CREATE TABLE events.teams (
    event_id      bigint REFERENCES events.events ON DELETE CASCADE,
    -- From 1, with no gaps.
    number        integer,
    label         text NOT NULL,
    name          text NOT NULL,
    -- As entered, before any merge.
    members       bigint[] NOT NULL,
    rank          integer,
    figure        bigint,
    boards        integer,
    master_points text,
    PRIMARY KEY (event_id, number)
);

-- Each array has the home team's value and then the other's. IMPs and victory points are the file's.
CREATE TABLE events.matches (
    event_id       bigint REFERENCES events.events ON DELETE CASCADE,
    -- From 1, with no gaps.
    number         integer,
    round          integer,
    teams          integer[] NOT NULL,
    boards         integer,
    imps           bigint[],
    victory_points bigint[],
    carry_over     bigint[] NOT NULL,
    PRIMARY KEY (event_id, number)
);

-- A ruling decides the points, and the score or awards beside it are the nearest to it.
ALTER TABLE duplicate.results
    ADD ruling text,
    ADD match_number integer,
    ADD home_side text;
ALTER TABLE duplicate.rulings ADD ruling text;

-- An assigned score is a ruling, and is marked as one.
UPDATE duplicate.results r SET ruling = format('NS %s; EW %s', r.score_ns, -r.score_ns)
FROM duplicate.rulings first
WHERE result_id = r.id AND r.score_ns IS NOT NULL AND r.score_ns IS DISTINCT FROM first.score_ns;

-- Gives each board of an event its field: how many tables played the fullest board of its session.
-- It marks those that change.
CREATE FUNCTION duplicate.count_fields(event bigint) RETURNS void LANGUAGE sql AS $$
    WITH counted AS (
        SELECT id, max((SELECT coalesce(sum(tables), 0) FROM duplicate.results WHERE board_id = b.id))
                   OVER (PARTITION BY session) AS field
        FROM duplicate.boards b WHERE event_id = event
    ), changed AS (
        UPDATE duplicate.boards b SET field = counted.field
        FROM counted WHERE b.id = counted.id AND b.field <> counted.field
        RETURNING b.id
    )
    INSERT INTO duplicate.marks (board_id) SELECT id FROM changed
$$;

-- A void result is no part of the field.
SELECT duplicate.count_fields(event_id) FROM (
    SELECT DISTINCT event_id FROM duplicate.rulings JOIN duplicate.results r ON r.id = result_id
    JOIN duplicate.boards b ON b.id = board_id WHERE r.tables = 0 AND event_id IS NOT NULL
) AS with_voids;
