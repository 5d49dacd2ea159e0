-- Moderation, key rotation, and a player's right to their own data.

ALTER TABLE players.members
    ADD muted_until timestamptz,
    -- The row stays, nameless and banned, since others' scores rest on its results.
    ADD deleted boolean NOT NULL DEFAULT false;
CREATE INDEX ON players.members (muted_until) WHERE muted_until IS NOT NULL;

CREATE VIEW players.muted AS
SELECT id FROM players.members WHERE muted_until > now();

CREATE TABLE players.registration (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    open     boolean NOT NULL
);
INSERT INTO players.registration (open) VALUES (true);

-- Wrong passwords and new accounts, counted here so that every replica shares the count.
CREATE UNLOGGED TABLE players.attempts (
    key   text COLLATE "C" PRIMARY KEY,
    count integer NOT NULL,
    until timestamptz NOT NULL
);

CREATE TABLE players.audit (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at         timestamptz NOT NULL DEFAULT now(),
    -- Null for the operator, who acts through gps-server.
    actor_id   bigint,
    action     text NOT NULL,
    subject_id bigint,
    detail     text NOT NULL
);
CREATE INDEX ON players.audit (subject_id, id);

-- Any service calls this in the transaction of the action itself.
CREATE FUNCTION players.record_action(actor bigint, action text, subject bigint, detail text)
RETURNS void LANGUAGE sql AS $$
    INSERT INTO players.audit (actor_id, action, subject_id, detail) VALUES ($1, $2, $3, $4)
$$;

-- A key that has been replaced loses its secret, and vouches only for the logins that it had then.
ALTER TABLE players.signing_keys ALTER secret_key DROP NOT NULL;
CREATE TABLE players.kept_logins (
    key_id   integer REFERENCES players.signing_keys ON DELETE CASCADE,
    login_id bigint REFERENCES players.logins ON DELETE CASCADE,
    until    timestamptz NOT NULL,
    PRIMARY KEY (login_id, key_id)
);

CREATE OR REPLACE VIEW players.public_keys AS
SELECT k.id, public_key, secret_key IS NULL AS replaced,
       coalesce(kept.logins, '{}') AS logins, coalesce(kept.players, '{}') AS players
FROM players.signing_keys k, LATERAL (
    SELECT array_agg(l.id) AS logins, array_agg(l.player_id) AS players
    FROM players.kept_logins JOIN players.logins l ON l.id = login_id
    WHERE key_id = k.id AND until > now()
) AS kept;

-- A result as it was before an admin first ruled on it. A void result is one that no table had.
CREATE TABLE duplicate.rulings (
    result_id bigint PRIMARY KEY REFERENCES duplicate.results ON DELETE CASCADE,
    score_ns  integer,
    award_ns  text,
    award_ew  text,
    tables    integer NOT NULL
);

-- A schema that keeps anything about a player publishes `export_player`, and `erase_player` if
-- something must go with their account. The players service finds both in the catalogue. Being
-- banned, a deleted account leaves tables, scoreboards and the hill with no help from these.

CREATE FUNCTION players.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'account', to_jsonb(m) - '{password_hash, name_key, guest_key, revision}'::text[]
    FROM players.members m WHERE id = player OR merged_into = player
    UNION ALL
    SELECT 'login', to_jsonb(l) FROM players.logins l WHERE player_id = player
    UNION ALL
    SELECT 'moderation', to_jsonb(a) - 'actor_id' FROM players.audit a WHERE subject_id = player
$$;

CREATE FUNCTION players.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
    UPDATE players.members
    SET name = 'deleted-' || id, name_key = '~' || id, full_name = '', email = '', role = 'player',
        password_hash = NULL, ban_reason = '', muted_until = NULL, deleted = true,
        revision = (SELECT number FROM next)
    WHERE id = player;
    UPDATE players.logins SET ended = true, label = NULL WHERE player_id = player;
    UPDATE players.audit SET detail = '' WHERE subject_id = player;
$$;

CREATE FUNCTION directory.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'table', to_jsonb(t) || jsonb_build_object('seat', seat)
    FROM directory.occupants JOIN directory.tables t ON id = table_id WHERE player_id = player
$$;

-- Events are left out: a table streams them to those who were there, and they go a day after it.
CREATE FUNCTION house.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'presence', to_jsonb(p) FROM house.presence p WHERE player_id = player
$$;

CREATE FUNCTION duplicate.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'bridge result', to_jsonb(r) || jsonb_build_object('board', to_jsonb(b))
    FROM duplicate.played p
    JOIN duplicate.boards b ON b.id = p.board_id
    JOIN duplicate.results r ON r.board_id = p.board_id AND player IN (north, east, south, west)
    WHERE p.player_id = player
    UNION ALL
    SELECT 'bridge total', to_jsonb(s) FROM duplicate.standings s WHERE player_id = player
    UNION ALL
    SELECT 'unfinished board', to_jsonb(q) FROM duplicate.quits q WHERE player_id = player
$$;

CREATE FUNCTION archive.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'yahtzee game', to_jsonb(g) - '{player_key, fingerprint}'::text[]
    FROM archive.games g WHERE owner_id = $1
    UNION ALL
    SELECT 'yahtzee review', to_jsonb(g) FROM archive.house_games g WHERE player_id = $1
    UNION ALL
    SELECT 'yahtzee total', to_jsonb(t) FROM archive.totals t WHERE player_id = $1
$$;

-- Waiting games go first, since the reviewer would archive them. The total stays as a row of
-- noughts, so that scoreboards learn of the removal.
CREATE FUNCTION archive.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    DELETE FROM archive.house_games WHERE player_id = $1;
    DELETE FROM archive.owners WHERE id = $1;
    DELETE FROM archive.games WHERE owner_id = $1;
    UPDATE archive.totals SET finished = 0, given_away = 0, points = 0, best = 0 WHERE player_id = $1;
$$;

CREATE FUNCTION set_ratings.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'set rating', to_jsonb(p) FROM set_ratings.players p WHERE player_id = player
$$;

CREATE FUNCTION set_ratings.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE set_ratings.players SET skill = 0, uncertainty = 0, games = 0 WHERE player_id = player
$$;

CREATE FUNCTION hill.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'fleet', to_jsonb(f) FROM hill.fleets f WHERE player_id = player
$$;
