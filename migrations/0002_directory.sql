-- Open tables and who is at them. Other services use only the view and the functions at the end.
CREATE SCHEMA directory;

-- Whatever changes a table or its occupants first locks its row here.
CREATE TABLE directory.tables (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    host_id   bigint NOT NULL,
    game      text NOT NULL,
    -- Empty for a house table, whose occupants the house alone changes.
    address   text NOT NULL,
    note      text NOT NULL,
    ranked    boolean NOT NULL DEFAULT false,
    invitation_only boolean NOT NULL DEFAULT false,
    -- Raised with each change, so that watchers find what changed without reading every table.
    version   bigint NOT NULL DEFAULT 1,
    opened_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE directory.occupants (
    table_id  bigint NOT NULL REFERENCES directory.tables ON DELETE CASCADE,
    player_id bigint NOT NULL,
    -- Null for an observer.
    seat      text,
    heard_at  timestamptz NOT NULL DEFAULT now(),
    ticket    text,
    ticket_expires_at timestamptz,
    PRIMARY KEY (table_id, player_id),
    UNIQUE (table_id, seat)
);
CREATE INDEX ON directory.occupants (player_id);

-- When any replica last looked for silent players. A gap shows an outage, in which nobody could be
-- heard. A crash of Postgres empties an unlogged table, which reads as a gap too.
CREATE UNLOGGED TABLE directory.last_sweep (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    swept_at timestamptz NOT NULL
);

CREATE VIEW directory.presence AS
SELECT table_id, player_id, seat, address = '' AS house
FROM directory.occupants JOIN directory.tables ON id = table_id;

-- The host of a table, or null if it has closed. Nobody comes or goes until the transaction ends.
CREATE FUNCTION directory.hold_table(table_id bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT host_id FROM directory.tables WHERE id = table_id FOR NO KEY UPDATE
$$;

-- Lists a house table with only its host at it, and returns its id.
CREATE FUNCTION directory.open_house_table(host bigint, game text, note text) RETURNS bigint
LANGUAGE sql AS $$
    WITH opened AS (
        INSERT INTO directory.tables (host_id, game, address, note) VALUES (host, game, '', note)
        RETURNING id
    )
    INSERT INTO directory.occupants (table_id, player_id) SELECT id, host FROM opened
    RETURNING table_id
$$;

-- Makes a house table's listing say this, and holds the table. With no players it closes.
CREATE FUNCTION directory.list_house_table(
    listed bigint, host bigint, players bigint[], seats text[], is_ranked boolean, is_private boolean
) RETURNS void LANGUAGE sql AS $$
    DELETE FROM directory.tables WHERE id = listed AND cardinality(players) = 0;
    UPDATE directory.tables
    SET host_id = host, ranked = is_ranked, invitation_only = is_private, version = version + 1
    WHERE id = listed;
    DELETE FROM directory.occupants WHERE table_id = listed;
    INSERT INTO directory.occupants (table_id, player_id, seat)
    SELECT listed, player, seat FROM unnest(players, seats) AS o (player, seat) WHERE player IS NOT NULL;
$$;
