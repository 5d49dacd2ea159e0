-- One owner for each house table, dealing with no lock that all tables share, and a log of changes for
-- the processes that keep copies in memory.

-- The house

DROP TABLE house.leases, house.presence;

-- The processes that run tables. A crash of Postgres empties an unlogged table, and they enrol again.
CREATE UNLOGGED TABLE house.replicas (
    id         bigint PRIMARY KEY,
    -- As host:port.
    address    text NOT NULL,
    -- The Postgres process that renews its lease. Its end shows a death sooner than the lease does.
    session    integer NOT NULL,
    leaving    boolean NOT NULL,
    held_until timestamptz NOT NULL
);

-- A shard gets a higher term whenever it gets a holder.
CREATE SEQUENCE house.terms;
CREATE UNLOGGED TABLE house.shards (
    shard  integer PRIMARY KEY,
    holder bigint NOT NULL REFERENCES house.replicas ON DELETE CASCADE,
    term   bigint NOT NULL DEFAULT nextval('house.terms')
);

-- The term of the last holder to load the table. An append must name it, so no earlier holder's succeeds.
ALTER TABLE house.tables ADD term bigint NOT NULL DEFAULT 0;
-- Every move updates the row, and with room on its page that touches no index.
ALTER TABLE house.tables SET (fillfactor = 70);

-- What a table knew after one of its events, so that loading it reads only the later ones.
CREATE TABLE house.snapshots (
    table_id   bigint PRIMARY KEY REFERENCES house.tables ON DELETE CASCADE,
    last_event integer NOT NULL,
    -- A gps.inner.TableSnapshot, encoded.
    body       bytea NOT NULL
);

CREATE OR REPLACE VIEW directory.presence AS
SELECT table_id, player_id, seat, address = '' AS house, heard_at
FROM directory.occupants JOIN directory.tables ON id = table_id;

CREATE OR REPLACE FUNCTION house.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'presence', jsonb_build_object('table_id', table_id, 'player_id', player_id, 'heard_at', heard_at)
    FROM directory.presence WHERE house AND player_id = player
$$;

CREATE OR REPLACE FUNCTION house.report_to_tournaments(reports jsonb) RETURNS void LANGUAGE plpgsql AS $$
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
        UPDATE house.tables SET closed_at = now() WHERE id = r.id AND r.closed;
    END LOOP;
END $$;

DROP FUNCTION tournaments.claim_orders;
CREATE VIEW tournaments.due_orders AS SELECT id, table_id, body FROM tournaments.orders WHERE due_at <= now();

-- Lists a house table, under an id from `reserve_table`, with only its host at it.
DROP FUNCTION directory.open_house_table;
CREATE FUNCTION directory.open_house_table(reserved bigint, host bigint, game text, note text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO directory.tables (id, host_id, game, address, note) OVERRIDING SYSTEM VALUE
    VALUES (reserved, host, game, '', note);
    INSERT INTO directory.occupants (table_id, player_id) VALUES (reserved, host);
$$;

-- Jobs look for these every second, among many tables and plays.
CREATE INDEX ON directory.tables (id) WHERE address <> '';
-- Only a query about expiry implies this condition. Else, with statistics from a quiet hour, a search by
-- table may read all of this index.
CREATE INDEX ON duplicate.plays (expires_at) WHERE state = 'under way' AND expires_at IS NOT NULL;

-- Dealing

-- Until the transaction ends, nobody else shows these people a board.
CREATE FUNCTION duplicate.lock_people(people bigint[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    key integer;
BEGIN
    FOR key IN SELECT DISTINCT hashint8(person) FROM unnest(people) AS person ORDER BY 1 LOOP
        PERFORM pg_advisory_xact_lock(1730, key);
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION duplicate.admit_person(to_table bigint, player bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    on_table bigint[] := ARRAY(
        SELECT board_id FROM duplicate.plays WHERE table_id = to_table AND state = 'under way'
    );
BEGIN
    IF cardinality(on_table) = 0 THEN
        RETURN true;
    END IF;
    PERFORM duplicate.lock_people(ARRAY[player]);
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
END $$;

DROP FUNCTION duplicate.lock_dealing;

-- The log of changes. Triggers write it, so no way of changing a row can leave a copy stale.
CREATE SCHEMA feed;

-- A reader asks for the rows that its last snapshot could not see. Unlike a serial number, that misses
-- none that commits late.
CREATE UNLOGGED TABLE feed.changes (
    -- `table` or `person`.
    kind text NOT NULL,
    -- With 0, all of them.
    id   bigint NOT NULL,
    xid  xid8 NOT NULL DEFAULT pg_current_xact_id()
);
CREATE INDEX ON feed.changes (kind, xid);

-- Whatever empties the log empties this too, and the next reader makes another.
CREATE UNLOGGED TABLE feed.epoch (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    id       text NOT NULL DEFAULT gen_random_uuid()
);

-- Its arguments are a kind, and the columns that hold ids of that kind. With no column, all have changed.
CREATE FUNCTION feed.note() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_NARGS = 1 THEN
        INSERT INTO feed.changes (kind, id) VALUES (TG_ARGV[0], 0);
    ELSE
        INSERT INTO feed.changes (kind, id)
        SELECT DISTINCT TG_ARGV[0], (version ->> name)::bigint
        FROM unnest(ARRAY[to_jsonb(OLD), to_jsonb(NEW)]) AS version, unnest(TG_ARGV[1:]) AS name
        WHERE version ->> name IS NOT NULL;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON directory.tables
FOR EACH ROW EXECUTE FUNCTION feed.note('table', 'id');

-- All that whois is made from.
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON players.members
FOR EACH ROW EXECUTE FUNCTION feed.note('person', 'id', 'merged_into');
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON duplicate.quits
FOR EACH ROW EXECUTE FUNCTION feed.note('person', 'player_id');
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OF role, invited, player_id OR DELETE ON clubs.members
FOR EACH ROW EXECUTE FUNCTION feed.note('person', 'player_id');
CREATE TRIGGER note_change AFTER UPDATE OF members_only ON clubs.clubs
FOR EACH ROW WHEN (OLD.members_only <> NEW.members_only) EXECUTE FUNCTION feed.note('person');
-- Whois keeps only whether someone is on a club's ladder. One who has left it costs a query and no more.
CREATE TRIGGER note_change AFTER INSERT OR UPDATE OF player_id ON clubs.standings
FOR EACH ROW EXECUTE FUNCTION feed.note('person', 'player_id');
CREATE TRIGGER note_arrival AFTER INSERT ON ratings.players
FOR EACH ROW WHEN (NEW.ladder <> 'rating') EXECUTE FUNCTION feed.note('person', 'player_id');
CREATE TRIGGER note_return AFTER UPDATE ON ratings.players
FOR EACH ROW WHEN (NEW.ladder <> 'rating' AND OLD.boards = 0 AND NEW.boards > 0)
EXECUTE FUNCTION feed.note('person', 'player_id');
