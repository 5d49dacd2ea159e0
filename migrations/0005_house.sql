-- The tables that the service itself runs. Other services use only the view at the end.
CREATE SCHEMA house;

-- The id is the directory's. A row outlives the listing by a day, so that those who come back
-- learn how the table ended.
CREATE TABLE house.tables (
    id          bigint PRIMARY KEY,
    -- An append raises it from the number that it expects, which settles races between replicas.
    last_event  integer NOT NULL DEFAULT 0,
    opened_at   timestamptz NOT NULL DEFAULT now(),
    closed_at   timestamptz
);
CREATE INDEX ON house.tables (closed_at);

CREATE TABLE house.events (
    table_id   bigint REFERENCES house.tables ON DELETE CASCADE,
    number     integer,
    audience   bigint[] NOT NULL,
    -- A gps.v1.TableEvent, encoded.
    body       bytea NOT NULL,
    -- On the first event that a command made.
    command_by bigint,
    command_id text,
    PRIMARY KEY (table_id, number)
);

-- The replica that drives each open table's timers. A lease that lapsed shows an outage, and
-- silence is counted only from `held_since`. A crash of Postgres empties an unlogged table.
CREATE UNLOGGED TABLE house.leases (
    table_id   bigint PRIMARY KEY,
    holder     bigint NOT NULL,
    held_since timestamptz NOT NULL,
    held_until timestamptz NOT NULL
);

CREATE TABLE house.presence (
    table_id  bigint REFERENCES house.tables ON DELETE CASCADE,
    player_id bigint,
    heard_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (table_id, player_id)
);

-- The ends of ranked boards, which commit with their last event and wait here until the duplicate
-- service has them.
CREATE TABLE house.outbox (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    table_id bigint NOT NULL,
    play_id  bigint NOT NULL,
    -- A gps.inner.FinishRequest, encoded.
    body     bytea NOT NULL
);

-- The plays that have ended, however long ago, and so must not expire.
CREATE VIEW house.undelivered AS
SELECT play_id FROM house.outbox;
