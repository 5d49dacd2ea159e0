-- The people of the lobby: who is here, talk, friends and reports.
-- Older servers can keep running.

ALTER TABLE duplicate.plays ADD dealt_at timestamptz NOT NULL DEFAULT now();

-- Who is playing a ranked hand, and since when. A play is stored before anyone sees its cards. One
-- whose self-hosted table has closed stays under way until it expires, but nobody is playing it.
CREATE VIEW duplicate.playing AS
SELECT player_id, min(dealt_at) AS since
FROM duplicate.plays p, unnest(players) AS player_id
WHERE state = 'under way'
  AND (house OR EXISTS (SELECT FROM directory.presence WHERE table_id = p.table_id))
GROUP BY player_id;

CREATE SCHEMA lobby;

-- Whatever changes a player's messages or contacts raises their revision, so a process reads again
-- only what has changed, and needs no cursor. The row's lock also keeps their limits exact.
CREATE TABLE lobby.members (
    player_id bigint PRIMARY KEY,
    revision  bigint NOT NULL DEFAULT 1
);

-- Each process renews the rows of those who watch through it, so those of a dead one lapse.
CREATE UNLOGGED TABLE lobby.presence (
    player_id bigint PRIMARY KEY,
    heard_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE lobby.partners_wanted (
    player_id bigint PRIMARY KEY,
    note      text NOT NULL,
    since     timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE lobby.messages (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sender_id    bigint NOT NULL,
    -- Null for lobby talk.
    recipient_id bigint,
    text         text NOT NULL,
    said_at      timestamptz NOT NULL,
    -- Null while it waits for the end of its sender's ranked hand.
    sent_at      timestamptz,
    is_read      boolean NOT NULL DEFAULT false
);
CREATE INDEX ON lobby.messages (sender_id, said_at);
CREATE INDEX ON lobby.messages (recipient_id) WHERE recipient_id IS NOT NULL;
CREATE INDEX ON lobby.messages (sent_at, id) WHERE recipient_id IS NULL;
CREATE INDEX ON lobby.messages (sender_id) WHERE sent_at IS NULL;

-- What one player has chosen about another. Two are friends when each has a row that says so.
CREATE TABLE lobby.contacts (
    player_id bigint,
    other_id  bigint,
    friend    boolean NOT NULL,
    muted     boolean NOT NULL,
    blocked   boolean NOT NULL,
    PRIMARY KEY (player_id, other_id),
    CHECK (NOT (friend AND blocked))
);
CREATE INDEX ON lobby.contacts (other_id);

CREATE TABLE lobby.reports (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz NOT NULL DEFAULT now(),
    reporter_id bigint NOT NULL,
    player_id   bigint NOT NULL,
    reason      text NOT NULL,
    closed_at   timestamptz,
    closed_by   bigint,
    outcome     text NOT NULL DEFAULT ''
);
CREATE INDEX ON lobby.reports (reporter_id, at);

-- Copies, since the messages themselves are soon dropped.
CREATE TABLE lobby.reported_words (
    report_id bigint NOT NULL REFERENCES lobby.reports ON DELETE CASCADE,
    place     text NOT NULL,
    text      text NOT NULL,
    said_at   timestamptz NOT NULL
);
CREATE INDEX ON lobby.reported_words (report_id);

-- The one rule of which private messages have reached a player. What was said before their hand
-- was dealt can tell them nothing of it, so it arrives even if they go straight on to the next.
CREATE FUNCTION lobby.received(player bigint) RETURNS SETOF lobby.messages LANGUAGE sql STABLE AS $$
    SELECT * FROM lobby.messages
    WHERE recipient_id = player AND sent_at IS NOT NULL
      AND said_at < coalesce((SELECT since FROM duplicate.playing WHERE player_id = player), 'infinity')
$$;

-- A report's words are left out: they could show a player who reported them, or show the reporter
-- talk that waits for the end of a hand.
CREATE FUNCTION lobby.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'message sent', to_jsonb(m) - 'is_read' FROM lobby.messages m WHERE sender_id = player
    UNION ALL
    SELECT 'message received', to_jsonb(m) FROM lobby.received(player) m
    UNION ALL
    SELECT 'contact', to_jsonb(c) FROM lobby.contacts c WHERE player_id = player
    UNION ALL
    SELECT 'partner wanted', to_jsonb(w) FROM lobby.partners_wanted w WHERE player_id = player
    UNION ALL
    SELECT 'lobby presence', to_jsonb(p) FROM lobby.presence p WHERE player_id = player
    UNION ALL
    SELECT 'report made', to_jsonb(r) - '{closed_by, outcome}'::text[]
    FROM lobby.reports r WHERE reporter_id = player
    UNION ALL
    SELECT 'report closed', jsonb_build_object('closed_at', closed_at, 'outcome', outcome)
    FROM lobby.reports WHERE player_id = player AND closed_at IS NOT NULL
$$;

-- A report that they made stays without their own words, since it is about someone else's.
CREATE FUNCTION lobby.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    DELETE FROM lobby.members WHERE player_id = player;
    DELETE FROM lobby.presence WHERE player_id = player;
    DELETE FROM lobby.partners_wanted WHERE player_id = player;
    DELETE FROM lobby.messages WHERE sender_id = player OR recipient_id = player;
    DELETE FROM lobby.contacts WHERE player_id = player OR other_id = player;
    DELETE FROM lobby.reports WHERE player_id = player;
    UPDATE lobby.reports SET reason = '' WHERE reporter_id = player;
$$;
