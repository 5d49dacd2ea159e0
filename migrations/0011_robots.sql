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
