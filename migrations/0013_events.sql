-- An event is rows: its sessions, its entries, and results that name their entries. Other services
-- use only the views `headings`, `session_days` and `ladder_rules`, and the function `label_of`.
CREATE SCHEMA events;

ALTER TABLE duplicate.events SET SCHEMA events;
ALTER TABLE duplicate.club_ladders SET SCHEMA events;

-- The file is kept as evidence of what was uploaded. An event need not have one.
ALTER TABLE events.events ALTER file DROP NOT NULL, ALTER fingerprint DROP NOT NULL;

CREATE TABLE events.sessions (
    event_id  bigint REFERENCES events.events ON DELETE CASCADE,
    -- From 1, in the order of play.
    number    integer,
    name      text NOT NULL,
    played_on date,
    PRIMARY KEY (event_id, number)
);
INSERT INTO events.sessions SELECT id, 1, session, played_on FROM events.events;
ALTER TABLE events.events DROP session, DROP played_on;

-- Whatever is ranked as one: a pair today, and with more or fewer members a team or an individual.
CREATE TABLE events.entries (
    event_id        bigint REFERENCES events.events ON DELETE CASCADE,
    -- From 1, perhaps with gaps. Entries that tie are listed in this order.
    number          integer,
    -- What the organiser calls it, such as `7` or `B-12`. Two entries may share one.
    label           text NOT NULL,
    -- Such a label is not shown, since its names may later be corrected or erased.
    label_has_names boolean NOT NULL,
    -- The ranking that it is in, in an event with two winners.
    direction       text CHECK (direction IN ('NS', 'EW')),
    -- As entered. `players.same_as` gives whoever stands for each after merges.
    members         bigint[] NOT NULL,
    -- If not, its results are compared but it has no place.
    ranked          boolean NOT NULL,
    PRIMARY KEY (event_id, number)
);

-- Ids outlive a correction, so they no longer give the order of an event's boards or lines.
ALTER TABLE duplicate.boards ADD session integer, ADD position integer;
UPDATE duplicate.boards b SET session = 1, position = ordered.position
FROM (
    SELECT id, row_number() OVER (PARTITION BY event_id ORDER BY id) AS position
    FROM duplicate.boards WHERE event_id IS NOT NULL
) AS ordered WHERE ordered.id = b.id;
ALTER TABLE duplicate.boards
    DROP CONSTRAINT boards_event_id_fkey,
    ADD FOREIGN KEY (event_id, session) REFERENCES events.sessions MATCH FULL ON DELETE CASCADE;

-- The entries are numbers within the event of the result's board. All three are null on other boards.
ALTER TABLE duplicate.results ADD entry_ns integer, ADD entry_ew integer, ADD position integer;

-- The entries of the events that exist, as far as their results tell. A pair is a label together
-- with its people. An event has two winners if most of its boards have a label on both sides.
WITH lines AS (
    SELECT r.id, event_id, board_id, pair_ns, pair_ew,
           coalesce(named, ARRAY[north, east, south, west]) AS seats,
           row_number() OVER (PARTITION BY board_id ORDER BY r.id) AS position
    FROM duplicate.results r JOIN duplicate.boards b ON b.id = board_id WHERE event_id IS NOT NULL
), sides AS (
    SELECT lines.id, event_id, board_id, side, label, one, other,
           coalesce(label LIKE '% & %' OR strpos(label, a.name) > 0 OR strpos(label, b.name) > 0, false)
               AS has_names
    FROM lines, LATERAL (
        VALUES ('NS', pair_ns, seats[1], seats[3]), ('EW', pair_ew, seats[2], seats[4])
    ) AS s (side, label, one, other)
    LEFT JOIN players.members a ON a.id = one LEFT JOIN players.members b ON b.id = other
    WHERE label IS NOT NULL
), labels AS (
    SELECT event_id, board_id, min(side) <> max(side) AS both_ways
    FROM sides WHERE NOT has_names AND label NOT LIKE '?%' GROUP BY event_id, board_id, label
), winners AS (
    SELECT event_id,
           2 * count(DISTINCT board_id) FILTER (WHERE both_ways) > count(DISTINCT board_id) AS two
    FROM labels GROUP BY event_id
), numbered AS (
    SELECT sides.*, direction,
           bool_or(coalesce(one, other) IS NOT NULL) OVER (PARTITION BY event_id) AS anyone_named,
           dense_rank() OVER (
               PARTITION BY event_id
               ORDER BY direction DESC, length(label), label COLLATE "C",
                        least(one, other), greatest(one, other)
           ) AS number
    FROM sides LEFT JOIN winners USING (event_id),
         LATERAL (SELECT CASE WHEN two THEN side END) AS d (direction)
), entered AS (
    INSERT INTO events.entries
    SELECT DISTINCT ON (event_id, number)
           event_id, number, label, has_names, direction, array_remove(ARRAY[one, other], NULL),
           coalesce(one, other) IS NOT NULL OR NOT anyone_named AND label NOT LIKE '?%'
    FROM numbered ORDER BY event_id, number, id
)
UPDATE duplicate.results r SET position = lines.position, entry_ns = ns, entry_ew = ew
FROM lines LEFT JOIN (
    SELECT id, min(number) FILTER (WHERE side = 'NS') AS ns, min(number) FILTER (WHERE side = 'EW') AS ew
    FROM numbered GROUP BY id
) AS entries USING (id)
WHERE r.id = lines.id;

ALTER TABLE duplicate.results DROP pair_ns, DROP pair_ew;

-- Only an event's file has the order of its pairs and of their names, and says for certain whether
-- it has two winners. `gps_events::finish_upgrade` follows the migrations, takes those facts from
-- the files of these events, and empties this table in the same transaction.
CREATE TABLE events.awaiting_upgrade (
    event_id bigint PRIMARY KEY REFERENCES events.events ON DELETE CASCADE
);
INSERT INTO events.awaiting_upgrade SELECT id FROM events.events;

ANALYZE events.events, events.sessions, events.entries;

-- An event as it is listed, with the date and name of its first session.
CREATE VIEW events.headings AS
SELECT id, title, played_on, s.name AS session, method, boards, results, imported_by, imported_at
FROM events.events JOIN events.sessions s ON event_id = id AND s.number = 1;

-- When each session's boards count as played: on its date, or else at its import.
CREATE VIEW events.session_days AS
SELECT event_id, number AS session, title, played_on,
       coalesce(played_on::timestamp AT TIME ZONE 'UTC', imported_at) AS played_at
FROM events.sessions JOIN events.events ON id = event_id;

-- What each organiser's ladder counts.
CREATE VIEW events.ladder_rules AS
SELECT id, part_of, first_day, last_day, sources, series FROM events.club_ladders;

CREATE FUNCTION events.label_of(event bigint, entry integer) RETURNS text LANGUAGE sql STABLE STRICT AS $$
    SELECT label FROM events.entries WHERE event_id = event AND number = entry
$$;

-- A player's entries are exported as the labels on their results, which keep their fields. An entry
-- holds people only by id, so erasure leaves nothing to take from it.
CREATE OR REPLACE FUNCTION duplicate.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'bridge result', to_jsonb(r) - '{entry_ns, entry_ew, position}'::text[] || jsonb_build_object(
        'pair_ns', events.label_of(b.event_id, entry_ns),
        'pair_ew', events.label_of(b.event_id, entry_ew),
        'board', to_jsonb(b) - '{session, position}'::text[]
    )
    FROM duplicate.played p
    JOIN duplicate.boards b ON b.id = p.board_id
    JOIN duplicate.results r ON r.board_id = p.board_id AND player IN (north, east, south, west)
    WHERE p.player_id = player
    UNION ALL
    SELECT 'bridge total', to_jsonb(s) FROM duplicate.standings s WHERE player_id = player
    UNION ALL
    SELECT 'unfinished board', to_jsonb(q) FROM duplicate.quits q WHERE player_id = player
$$;

-- A correction changes boards and results in place, so what was worked out from them is redone.
CREATE TRIGGER await_new_analysis AFTER UPDATE OF deal ON duplicate.boards
FOR EACH ROW WHEN (NEW.deal IS NOT NULL AND NEW.deal IS DISTINCT FROM OLD.deal)
EXECUTE FUNCTION duplicate.await_analysis();

CREATE FUNCTION duplicate.review_again(changed bigint[]) RETURNS void LANGUAGE sql AS $$
    DELETE FROM duplicate.reviews WHERE result_id = ANY (changed);
    INSERT INTO duplicate.reviews (result_id, imported)
    SELECT id, source = 'SOURCE_IMPORTED' FROM duplicate.results
    WHERE id = ANY (changed) AND cards <> '' AND declarer IS NOT NULL;
$$;

-- Whether this is one of the service's own robots, and not a person or someone's bot.
CREATE FUNCTION players.is_robot(player bigint) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT player < 0
$$;

CREATE OR REPLACE FUNCTION duplicate.admit(to_table bigint, player bigint) RETURNS boolean
LANGUAGE sql AS $$
    SELECT CASE WHEN players.is_robot(player) THEN true ELSE duplicate.admit_person(to_table, player) END
$$;
