-- What `check` needs to prove the Set ladder, a way past slow fleets, the robot field's explanations, and
-- quicker ways to list nights and store results.

-- Each player's place in each rated game, with what was believed of them before it. Games are known by
-- their batches. An erased player's rows lose their id, since the others' ratings rest on them.
CREATE TABLE set_ratings.results (
    batch       bigint NOT NULL,
    seat        integer NOT NULL,
    player_id   bigint,
    place       integer NOT NULL,
    skill       float8 NOT NULL,
    uncertainty float8 NOT NULL,
    PRIMARY KEY (batch, seat)
);
CREATE INDEX ON set_ratings.results (player_id);

-- The ratings from before games were kept, which are taken on trust.
CREATE TABLE set_ratings.brought_forward (
    player_id   bigint PRIMARY KEY,
    skill       float8 NOT NULL,
    uncertainty float8 NOT NULL,
    games       integer NOT NULL
);
INSERT INTO set_ratings.brought_forward
SELECT player_id, skill, uncertainty, games FROM set_ratings.players WHERE games > 0;

CREATE OR REPLACE FUNCTION set_ratings.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'set rating', to_jsonb(p) FROM set_ratings.players p WHERE player_id = player
    UNION ALL
    SELECT 'set result', to_jsonb(r) FROM set_ratings.results r WHERE player_id = player
$$;

CREATE OR REPLACE FUNCTION set_ratings.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE set_ratings.players SET skill = 0, uncertainty = 0, games = 0 WHERE player_id = player;
    UPDATE set_ratings.results SET player_id = NULL WHERE player_id = player;
    DELETE FROM set_ratings.brought_forward WHERE player_id = player;
$$;

-- A challenger whose battles have proved slow. It has its turn only while no other waits.
CREATE TABLE hill.slow_fleets (fleet_id bigint PRIMARY KEY REFERENCES hill.fleets ON DELETE CASCADE);

DROP FUNCTION duplicate.store_field_table;

-- Stores a result of the field with its mark for the scorer. It stores nothing if the board has
-- closed, or if another process has stored this table. The robots are clockwise from North.
CREATE FUNCTION duplicate.store_field_table(
    board bigint, tables_played integer, robots bigint[], contract text, declarer text, tricks integer,
    score_ns integer, lead text, calls text, cards text, alerts text[]
) RETURNS void LANGUAGE sql AS $$
    WITH counted AS (
        UPDATE duplicate.open_boards SET robot_tables = robot_tables + 1, robots_due_at = now()
        WHERE board_id = board AND robot_tables = tables_played RETURNING board_id
    ), result AS (
        INSERT INTO duplicate.results (
            board_id, source, north, east, south, west,
            contract, declarer, tricks, score_ns, lead, calls, cards, alerts, played_at
        )
        SELECT board_id, 'SOURCE_HOUSE', robots[1], robots[2], robots[3], robots[4],
               contract, declarer, tricks, score_ns, lead, calls, cards, alerts, now()
        FROM counted
    )
    INSERT INTO duplicate.marks (board_id) SELECT board_id FROM counted
$$;

-- A join had Postgres read every club to list the nights of one.
CREATE OR REPLACE VIEW events.nights AS
SELECT e.id, e.club, e.title, e.series, e.method = 'mp' AS is_matchpoints,
    CASE WHEN e.fingerprint IS NULL THEN 'SOURCE_HOUSE' ELSE 'SOURCE_IMPORTED' END AS source,
    coalesce(s.played_on, (
        e.imported_at AT TIME ZONE coalesce((SELECT time_zone FROM clubs.settings c WHERE c.id = e.club), 'UTC')
    )::date) AS day,
    is_solo
FROM events.events e JOIN events.sessions s ON s.event_id = e.id AND s.number = 1;

-- A congress stores tens of thousands of results at once, and work for each row was most of that time.
DROP TRIGGER await_review ON duplicate.results;
CREATE OR REPLACE FUNCTION duplicate.await_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO duplicate.reviews (result_id, imported)
    SELECT id, source = 'SOURCE_IMPORTED' FROM added WHERE cards <> '' AND declarer IS NOT NULL;
    RETURN NULL;
END
$$;
CREATE TRIGGER await_review AFTER INSERT ON duplicate.results REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION duplicate.await_review();

-- These rows are written beside a result or a play, whose own key holds the board.
ALTER TABLE duplicate.played DROP CONSTRAINT played_board_id_fkey;
CREATE FUNCTION duplicate.forget_played() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM duplicate.played WHERE board_id = OLD.id;
    RETURN NULL;
END
$$;
CREATE TRIGGER forget_played AFTER DELETE ON duplicate.boards
FOR EACH ROW EXECUTE FUNCTION duplicate.forget_played();
