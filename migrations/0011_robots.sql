-- The service's own robots are the members with ids below zero. One robot sits at many tables at
-- once and remembers nothing, so it has no rows in `duplicate.seen`, `played` or `quits`.
--
-- Someone who already has one of these names keeps it, and that robot is then found only by its id.
INSERT INTO players.members (id, name, name_key, full_name, role, bot) OVERRIDING SYSTEM VALUE
SELECT -number, robot,
       CASE WHEN EXISTS (SELECT FROM players.members WHERE name_key = robot AND guest_key IS NULL)
            THEN '~-' || number ELSE robot END,
       'A robot of this service', 'player', true
FROM generate_series(1, 8) AS number, LATERAL (SELECT 'robot-' || number) AS names (robot);

-- A table of four robots takes none of a board's places.
ALTER TABLE duplicate.plays ADD takes_place boolean NOT NULL DEFAULT true;

-- The sides for which a robot finished the hand.
ALTER TABLE duplicate.results ADD deserted text[] NOT NULL DEFAULT '{}';

-- A robot may always come in.
ALTER FUNCTION duplicate.admit RENAME TO admit_person;
CREATE FUNCTION duplicate.admit(to_table bigint, player bigint) RETURNS boolean LANGUAGE sql AS $$
    SELECT CASE WHEN player < 0 THEN true ELSE duplicate.admit_person(to_table, player) END
$$;

-- How many tables of the robot field have played an open board, and when the next may be begun.
ALTER TABLE duplicate.open_boards
    ADD robot_tables integer NOT NULL DEFAULT 0,
    ADD robots_due_at timestamptz NOT NULL DEFAULT now();

-- A row of these two tables is work that waits, until its answer is filled in. Whoever begins it
-- moves `due_at` on, so that another process takes it up only if the first has died.
CREATE TABLE duplicate.analyses (
    deal     text COLLATE "C" PRIMARY KEY,
    -- From clubs up to no trump, each for North, East, South and West as declarer.
    tricks   bytea CHECK (length(tricks) = 20),
    imported boolean NOT NULL,
    due_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON duplicate.analyses (imported, due_at) WHERE tricks IS NULL;

CREATE TABLE duplicate.reviews (
    result_id bigint PRIMARY KEY REFERENCES duplicate.results ON DELETE CASCADE,
    -- A gps.v1.Review, encoded.
    body      bytea,
    imported  boolean NOT NULL,
    due_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON duplicate.reviews (imported, due_at) WHERE body IS NULL;

CREATE FUNCTION duplicate.await_analysis() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO duplicate.analyses (deal, imported) VALUES (NEW.deal, NEW.event_id IS NOT NULL)
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;
CREATE TRIGGER await_analysis AFTER INSERT ON duplicate.boards
FOR EACH ROW WHEN (NEW.deal IS NOT NULL) EXECUTE FUNCTION duplicate.await_analysis();

CREATE FUNCTION duplicate.await_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO duplicate.reviews (result_id, imported) VALUES (NEW.id, NEW.source = 'SOURCE_IMPORTED');
    RETURN NULL;
END
$$;
CREATE TRIGGER await_review AFTER INSERT ON duplicate.results
FOR EACH ROW WHEN (NEW.cards <> '' AND NEW.declarer IS NOT NULL) EXECUTE FUNCTION duplicate.await_review();

INSERT INTO duplicate.analyses (deal, imported)
SELECT deal, bool_and(event_id IS NOT NULL) FROM duplicate.boards WHERE deal IS NOT NULL GROUP BY deal;
INSERT INTO duplicate.reviews (result_id, imported)
SELECT id, source = 'SOURCE_IMPORTED' FROM duplicate.results WHERE cards <> '' AND declarer IS NOT NULL;
