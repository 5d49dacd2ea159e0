-- Accounts, guests and logins. Other services use only `role_key`, the views and the function.
CREATE SCHEMA players;

-- Accounts and guests share one range of ids, so a result or a rank can name either.
CREATE TABLE players.members (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text NOT NULL,
    -- The name folded by the service, so that matching does not depend on the database's locale.
    name_key      text COLLATE "C" NOT NULL,
    -- What makes a guest the same person in another file. An account has none.
    guest_key     text COLLATE "C" UNIQUE,
    full_name     text NOT NULL DEFAULT '',
    email         text NOT NULL DEFAULT '',
    password_hash text,
    role          text CHECK (role IN ('player', 'organiser', 'admin')),
    -- Chosen on registering, and never changed.
    bot           boolean NOT NULL DEFAULT false,
    -- Set, though perhaps empty, for as long as the member is banned.
    ban_reason    text,
    -- The value of players.revision when something that scoreboards show last changed.
    revision      bigint NOT NULL DEFAULT 0,
    created_at    timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT guests_have_no_role CHECK ((guest_key IS NULL) = (role IS NOT NULL))
);
CREATE UNIQUE INDEX account_names ON players.members (name_key) WHERE guest_key IS NULL;
CREATE INDEX ON players.members (name_key);
CREATE INDEX ON players.members (revision) WHERE revision > 0;

-- A row and not a sequence: its lock makes revisions commit in order, so a follower misses none.
CREATE TABLE players.revision (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    number   bigint NOT NULL
);
INSERT INTO players.revision (number) VALUES (0);

CREATE TABLE players.logins (
    id                bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    player_id         bigint NOT NULL REFERENCES players.members ON DELETE CASCADE,
    -- When the last of its access tokens expires.
    access_expires_at timestamptz NOT NULL,
    ended             boolean NOT NULL DEFAULT false,
    -- Set for a bot's key, which has no refresh token.
    label             text,
    created_at        timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON players.logins (player_id);
CREATE INDEX ON players.logins (access_expires_at) WHERE ended;

CREATE TABLE players.refresh_tokens (
    -- SHA-256 of the token.
    hash       bytea PRIMARY KEY,
    login_id   bigint NOT NULL REFERENCES players.logins ON DELETE CASCADE,
    expires_at timestamptz NOT NULL,
    spent_at   timestamptz,
    -- With the token itself and the request id, this makes the next token again for a retry.
    salt       bytea
);
CREATE INDEX ON players.refresh_tokens (login_id);

-- Ed25519 keys. The newest signs; any verifies.
CREATE TABLE players.signing_keys (
    id         integer PRIMARY KEY,
    secret_key bytea NOT NULL,
    public_key bytea NOT NULL
);

-- What one role shows another. Each UUID has 122 random bits.
CREATE TABLE players.role_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    secret   text NOT NULL
);
INSERT INTO players.role_key (secret) VALUES (gen_random_uuid()::text || gen_random_uuid()::text);

CREATE VIEW players.people AS
SELECT id, name, name_key, guest_key IS NOT NULL AS guest, bot, role,
       ban_reason IS NOT NULL AS banned, revision
FROM players.members;

CREATE VIEW players.public_keys AS
SELECT id, public_key FROM players.signing_keys;

-- The logins whose access tokens must be refused. The margin covers clocks that differ.
CREATE VIEW players.ended_logins AS
SELECT id FROM players.logins WHERE ended AND access_expires_at > now() - interval '5 minutes';

-- The id of each guest, in the order given, and whether this call made them. With `respell`, those
-- who are known take the names given.
CREATE FUNCTION players.enrol_guests(
    guest_keys text[], names text[], name_keys text[], respell boolean
) RETURNS TABLE (id bigint, is_new boolean) LANGUAGE sql AS $$
    WITH given AS (
        SELECT * FROM unnest(guest_keys, names, name_keys)
            WITH ORDINALITY AS g (guest_key, name, name_key, place)
    ), next AS (
        UPDATE players.revision SET number = number + 1 WHERE respell RETURNING number
    ), respelt AS (
        UPDATE players.members m
        SET name = given.name, name_key = given.name_key, revision = next.number
        FROM given, next WHERE m.guest_key = given.guest_key AND m.name <> given.name
    ), made AS (
        INSERT INTO players.members (guest_key, name, name_key)
        SELECT guest_key, name, name_key FROM given
        WHERE NOT EXISTS (SELECT FROM players.members m WHERE m.guest_key = given.guest_key)
        ORDER BY place
        RETURNING id, guest_key
    )
    SELECT coalesce(made.id, known.id), made.id IS NOT NULL
    FROM given
    LEFT JOIN made ON made.guest_key = given.guest_key
    LEFT JOIN players.members known ON known.guest_key = given.guest_key
    ORDER BY place
$$;
