-- Open tables and who is at them. Other services use only the view and the function at the end.
CREATE SCHEMA directory;

-- Whatever changes a table or its occupants first locks its row here.
CREATE TABLE directory.tables (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    host_id   bigint NOT NULL,
    game      text NOT NULL,
    address   text NOT NULL,
    note      text NOT NULL,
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
SELECT table_id, player_id, seat FROM directory.occupants;

-- The host of a table, or null if it has closed. Nobody comes or goes until the transaction ends.
CREATE FUNCTION directory.hold_table(table_id bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT host_id FROM directory.tables WHERE id = table_id FOR NO KEY UPDATE
$$;
