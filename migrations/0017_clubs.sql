-- Clubs with their members, calendars, seasons and logs; corrections of results; and e-mail.
-- Whatever has a null `club` belongs to no club.
CREATE SCHEMA clubs;

CREATE TABLE clubs.clubs (
    id           text PRIMARY KEY,
    name         text NOT NULL,
    -- A name in pg_timezone_names.
    time_zone    text NOT NULL,
    members_only boolean NOT NULL DEFAULT false,
    -- The sites that may read and frame its public results.
    origins      text[] NOT NULL DEFAULT '{}'
);

-- A member with no account is one of the club's guests. Whoever changes these rows first locks the
-- club's own.
CREATE TABLE clubs.members (
    club         text REFERENCES clubs.clubs ON DELETE CASCADE,
    player_id    bigint,
    -- As the API numbers them: member, director, manager.
    role         integer NOT NULL CHECK (role BETWEEN 1 AND 3),
    -- An account that has not accepted has no rights.
    invited      boolean NOT NULL DEFAULT false,
    number       text NOT NULL DEFAULT '',
    -- As the manager gave it, to send an invitation to.
    email        text NOT NULL DEFAULT '',
    mail_results boolean NOT NULL DEFAULT false,
    PRIMARY KEY (club, player_id)
);
CREATE INDEX ON clubs.members (player_id);

-- A member's request for a guest's results. It is deleted when it is decided.
CREATE TABLE clubs.claims (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club      text NOT NULL REFERENCES clubs.clubs ON DELETE CASCADE,
    player_id bigint NOT NULL,
    guest_id  bigint NOT NULL,
    UNIQUE (club, player_id, guest_id)
);

CREATE TABLE clubs.news (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club      text NOT NULL REFERENCES clubs.clubs ON DELETE CASCADE,
    text      text NOT NULL,
    posted_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON clubs.news (club, id);

-- A fixture comes weekly from its first day to its last, at the same time by the club's clock.
CREATE TABLE clubs.fixtures (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club      text NOT NULL REFERENCES clubs.clubs ON DELETE CASCADE,
    title     text NOT NULL,
    note      text NOT NULL,
    first_day date NOT NULL,
    -- Null if it has no end.
    last_day  date,
    starts    time NOT NULL,
    minutes   integer NOT NULL,
    cancelled date[] NOT NULL DEFAULT '{}'
);
CREATE INDEX ON clubs.fixtures (club);

-- What is on in these days of the club's. `path` is the address of its page, if it has one.
CREATE FUNCTION clubs.calendar(of_club text, since date, until date)
RETURNS TABLE (
    fixture bigint, title text, note text, weekly boolean, starts_at timestamptz, minutes integer,
    path text
) LANGUAGE sql STABLE AS $$
    SELECT f.id, f.title, f.note, last_day IS DISTINCT FROM first_day,
        (day + starts) AT TIME ZONE time_zone, f.minutes, ''
    FROM clubs.fixtures f JOIN clubs.clubs c ON c.id = f.club,
        generate_series(greatest(0, (since - first_day + 6) / 7), (until - first_day) / 7) AS week,
        LATERAL (SELECT first_day + 7 * week) AS d (day)
    WHERE f.club = of_club AND day <= least(until, last_day) AND day <> ALL (cancelled)
$$;

-- People

ALTER TABLE players.members
    -- A guest's club.
    ADD club text REFERENCES clubs.clubs ON DELETE SET NULL,
    -- The club whose invitation made this account.
    ADD made_by_club text REFERENCES clubs.clubs ON DELETE SET NULL,
    -- Only those inside an event's club see this person's name in it.
    ADD unnamed boolean NOT NULL DEFAULT false,
    ADD email_confirmed boolean NOT NULL DEFAULT false,
    ADD email_hidden boolean NOT NULL DEFAULT false;
CREATE INDEX ON players.members (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX ON players.members (lower(email)) WHERE email_confirmed;
CREATE INDEX ON players.members (coalesce(club, ''), name_key) WHERE guest_key IS NOT NULL;
DROP INDEX players.members_lower_idx;
CREATE INDEX ON players.members (coalesce(club, ''), lower(member_number COLLATE "C"))
    WHERE guest_key IS NOT NULL;

CREATE OR REPLACE VIEW players.people AS
SELECT id, name, name_key, guest_key IS NOT NULL AS guest, bot, role,
    ban_reason IS NOT NULL AS banned, revision, merged_into, club, unnamed, deleted,
    CASE WHEN bot THEN '' ELSE full_name END AS full_name, made_by_club,
    CASE WHEN email_confirmed AND ban_reason IS NULL THEN email END AS confirmed_email
FROM players.members;

-- An erased guest is matched with nobody.
CREATE OR REPLACE VIEW players.guests AS
SELECT id, name, name_key, member_number, lower(member_number COLLATE "C") AS number_key, issuer,
    club, merged_into, unnamed
FROM players.members WHERE guest_key IS NOT NULL AND NOT deleted;

CREATE VIEW clubs.settings AS SELECT id, name, time_zone, members_only, origins FROM clubs.clubs;

CREATE VIEW clubs.memberships AS
SELECT club, player_id, role FROM clubs.members WHERE NOT invited;

-- It is 0 for an outsider. An admin is a manager of every club.
CREATE FUNCTION clubs.role_of(in_club text, player bigint) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF EXISTS (SELECT FROM players.people WHERE id = player AND role = 'admin') THEN
        RETURN 3;
    END IF;
    RETURN coalesce(
        (SELECT role FROM clubs.memberships WHERE club = in_club AND player_id = player), 0
    );
END $$;

-- The one rule of who may see a club's results. A visitor is null.
CREATE FUNCTION clubs.may_read(of_club text, viewer bigint) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN of_club IS NULL
        OR NOT (SELECT members_only FROM clubs.clubs WHERE id = of_club)
        OR clubs.role_of(of_club, viewer) > 0;
END $$;

-- Whether someone sees the names that are withheld from the public. With no club, organisers do.
CREATE FUNCTION clubs.is_inside(of_club text, viewer bigint) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN clubs.role_of(of_club, viewer) > 0 OR of_club IS NULL
        AND EXISTS (SELECT FROM players.people WHERE id = viewer AND role = 'organiser');
END $$;

-- The one rule of whether a person is named to a viewer among a club's results.
CREATE FUNCTION clubs.may_name(person bigint, in_club text, viewer bigint) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
DECLARE
    holder bigint := players.same_as(person);
BEGIN
    RETURN NOT EXISTS (SELECT FROM players.people WHERE id = holder AND unnamed)
        OR holder IS NOT DISTINCT FROM viewer
        OR clubs.is_inside(in_club, viewer);
END $$;

-- A person, and every guest whose results they have.
CREATE FUNCTION players.with_merged(person bigint) RETURNS bigint[] LANGUAGE sql STABLE AS $$
    WITH RECURSIVE merged (id) AS (
        SELECT person
        UNION
        SELECT m.id FROM players.members m JOIN merged ON m.merged_into = merged.id
    )
    SELECT array_agg(id) FROM merged
$$;

-- For an account that gives no full name: that of a guest who is merged into it, and who is public
-- or of this club.
CREATE FUNCTION players.guest_name_of(account bigint, in_club text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT coalesce((
        SELECT name FROM players.guests
        WHERE merged_into = account AND (club = in_club OR clubs.may_read(club, NULL))
        ORDER BY id LIMIT 1
    ), '')
$$;

-- Makes scoreboards and caches read these people again.
CREATE FUNCTION players.revise(people bigint[]) RETURNS void LANGUAGE sql AS $$
    WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
    UPDATE players.members SET revision = next.number FROM next WHERE id = ANY (people)
$$;

CREATE OR REPLACE FUNCTION players.merge_guest(guest bigint, host bigint) RETURNS void
LANGUAGE sql AS $$
    SELECT players.revise(ARRAY[host, merged_into]) FROM players.members WHERE id = guest;
    UPDATE players.members SET merged_into = host WHERE id = guest;
$$;

DROP FUNCTION players.add_guests;
-- It returns their ids in the order given.
CREATE FUNCTION players.add_guests(
    names text[], name_keys text[], numbers text[], issuers text[], to_club text
) RETURNS SETOF bigint LANGUAGE sql AS $$
    WITH made AS (
        INSERT INTO players.members (guest_key, name, name_key, member_number, issuer, club)
        SELECT gen_random_uuid(), name, name_key, number, issuer, to_club
        FROM unnest(names, name_keys, numbers, issuers) WITH ORDINALITY
            AS g (name, name_key, number, issuer, place)
        ORDER BY place
        RETURNING id
    )
    SELECT id FROM made ORDER BY id
$$;

CREATE FUNCTION players.number_guest(guest bigint, number text, issued_by text) RETURNS void
LANGUAGE sql AS $$
    UPDATE players.members SET member_number = number, issuer = issued_by
    WHERE id = guest AND guest_key IS NOT NULL
$$;

-- E-mail

-- Whether the players role has a mail server. It says so as it starts.
CREATE TABLE players.mail (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    is_on    boolean NOT NULL
);
INSERT INTO players.mail (is_on) VALUES (false);

CREATE FUNCTION players.sends_mail() RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT is_on FROM players.mail
$$;

-- Mail commits with what it tells of, and waits here until the mail server has taken it.
CREATE TABLE players.outbox (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    player_id bigint NOT NULL,
    address   text NOT NULL,
    subject   text NOT NULL,
    body      text NOT NULL,
    -- The page that it leads to. The sender puts the service's public address before it.
    path      text NOT NULL,
    tries     integer NOT NULL DEFAULT 0,
    due_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON players.outbox (due_at);

CREATE FUNCTION players.send_mail(player bigint, address text, subject text, body text, path text)
RETURNS void LANGUAGE sql AS $$
    INSERT INTO players.outbox (player_id, address, subject, body, path)
    SELECT $1, $2, $3, $4, $5 WHERE players.sends_mail()
$$;

-- Links that expire and work once. Other services use them through `gps_platform::links`.
CREATE TABLE players.links (
    -- SHA-256 of the token.
    hash       bytea PRIMARY KEY,
    purpose    text NOT NULL CHECK (purpose IN ('invitation', 'password', 'address')),
    -- For an invitation, the guest who is invited.
    player_id  bigint NOT NULL,
    -- The account that was made with an invitation, and alone can now accept it.
    made_account bigint,
    -- The club whose manager asked for it.
    club       text REFERENCES clubs.clubs ON DELETE CASCADE,
    -- Set if it went by mail alone, so that using it proves the address.
    address    text,
    made_at    timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON players.links (player_id);

-- Whether a club's manager may hand this account a link to a new password.
CREATE FUNCTION clubs.keeps_account(of_club text, account bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM players.people
        WHERE id = account AND made_by_club = of_club AND role = 'player' AND NOT banned
    ) AND ARRAY(SELECT club FROM clubs.memberships WHERE player_id = account) = ARRAY[of_club]
$$;

-- Events

ALTER TABLE events.events
    ADD club text REFERENCES clubs.clubs,
    -- With none, the event is in each series whose name its title holds.
    ADD series text,
    DROP CONSTRAINT events_fingerprint_key;
CREATE UNIQUE INDEX one_of_a_file ON events.events (fingerprint, coalesce(club, ''));
DROP INDEX events.events_heading_key_idx;
CREATE INDEX ON events.events (coalesce(club, ''), heading_key);
CREATE INDEX ON events.teams USING gin (members);

CREATE OR REPLACE VIEW events.headings AS
SELECT id, title, played_on, s.name AS session, method, boards, results, imported_by, imported_at,
    kind, team_scoring, club, series
FROM events.events JOIN events.sessions s ON event_id = id AND s.number = 1;

CREATE OR REPLACE VIEW events.session_days AS
SELECT event_id, number AS session, title, played_on,
    coalesce(played_on::timestamp AT TIME ZONE 'UTC', imported_at) AS played_at, name, club, series
FROM events.sessions JOIN events.events ON id = event_id;

-- The events that a season may count, each on the day of its first session.
CREATE VIEW events.nights AS
SELECT e.id, e.club, e.title, e.series, e.method = 'mp' AS is_matchpoints,
    CASE WHEN e.fingerprint IS NULL THEN 'SOURCE_HOUSE' ELSE 'SOURCE_IMPORTED' END AS source,
    coalesce(s.played_on, (e.imported_at AT TIME ZONE coalesce(c.time_zone, 'UTC'))::date) AS day
FROM events.events e JOIN events.sessions s ON s.event_id = e.id AND s.number = 1
    LEFT JOIN clubs.settings c ON c.id = e.club;

CREATE FUNCTION duplicate.club_of(board bigint) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT club FROM duplicate.boards b JOIN events.events e ON e.id = event_id
        WHERE b.id = board
    );
END $$;

CREATE OR REPLACE FUNCTION duplicate.may_see(board bigint, viewer bigint) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        NOT EXISTS (SELECT FROM duplicate.secret_boards WHERE board_id = board)
        OR EXISTS (SELECT FROM duplicate.played WHERE board_id = board AND player_id = viewer)
    ) AND clubs.may_read(duplicate.club_of(board), viewer);
END $$;

-- A line as it came in, before a director corrected it. `duplicate.rulings` then has the corrected
-- score, if a ruling has followed.
CREATE TABLE duplicate.corrections (
    result_id bigint PRIMARY KEY REFERENCES duplicate.results ON DELETE CASCADE,
    entries   integer[] NOT NULL,
    home_side text,
    -- As entered, clockwise from North.
    players   bigint[] NOT NULL,
    contract  text,
    declarer  text,
    tricks    integer,
    score_ns  integer,
    awards    text[] NOT NULL,
    ruling    text,
    tables    integer NOT NULL,
    lead      text,
    calls     text NOT NULL,
    cards     text NOT NULL,
    alerts    text[] NOT NULL
);

-- A label that holds names is not shown.
CREATE FUNCTION events.shown_label(event bigint, entry integer) RETURNS text
LANGUAGE sql STABLE STRICT AS $$
    SELECT CASE WHEN label_has_names THEN number::text ELSE label END FROM events.entries
    WHERE event_id = event AND number = entry
$$;

CREATE VIEW events.entered AS SELECT event_id, members FROM events.entries;

-- The events in which any of these people is entered or seated, before or after merges.
CREATE FUNCTION events.of_people(people bigint[]) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    SELECT event_id FROM events.entries WHERE members && people
    UNION
    SELECT event_id FROM events.teams WHERE members && people
    UNION
    SELECT event_id FROM duplicate.played JOIN duplicate.boards ON id = board_id
    WHERE player_id = ANY (people) AND event_id IS NOT NULL
$$;

-- Seasons

-- A season is a ladder that is worked out from whole events, and not by the scorer. Every ladder of
-- a club's is one.
ALTER TABLE events.club_ladders
    ADD club text REFERENCES clubs.clubs ON DELETE CASCADE,
    ADD is_season boolean NOT NULL DEFAULT false,
    ADD best integer,
    ADD min_events integer,
    ADD of_pairs boolean NOT NULL DEFAULT false,
    ADD by_slams boolean NOT NULL DEFAULT false,
    -- The name of the API's value.
    ADD handicap text NOT NULL DEFAULT 'HANDICAP_UNSPECIFIED',
    -- Fixed handicaps, in the units of `duplicate.credits`, as two arrays of one length.
    ADD handicapped bigint[] NOT NULL DEFAULT '{}',
    ADD handicaps bigint[] NOT NULL DEFAULT '{}',
    ADD closed boolean NOT NULL DEFAULT false;
CREATE INDEX ON events.club_ladders (coalesce(club, ''));

CREATE OR REPLACE VIEW events.ladder_rules AS
SELECT id, part_of, first_day, last_day, sources, series FROM events.club_ladders
WHERE coalesce(club, '') = '' AND NOT is_season;

CREATE OR REPLACE VIEW duplicate.ladders AS
SELECT ladder, title, unit, coalesce(l.min_boards, scorer.min_boards) AS min_played, batch
FROM (
    VALUES ('imp', 'IMPs', 'IMPs', NULL::integer), ('imp-robots', 'IMPs with robots', 'IMPs', NULL),
        ('mp', 'Matchpoints', '%', NULL), ('mp-robots', 'Matchpoints with robots', '%', NULL)
    UNION ALL
    SELECT id, title, CASE part_of WHEN 'mp' THEN '%' ELSE 'IMPs' END, min_boards
    FROM events.club_ladders WHERE coalesce(club, '') = '' AND NOT is_season
) AS l (ladder, title, unit, min_boards), duplicate.scorer;

-- Each season's terms, with their defaults. It is ranked by nights or else by boards.
CREATE VIEW events.seasons AS
SELECT id, club, title, part_of = 'mp' AS is_matchpoints, first_day, last_day, sources, series, best,
    of_pairs, by_slams, handicap, handicapped, handicaps, closed, by_nights,
    coalesce(min_events, CASE WHEN l.min_boards IS NULL AND NOT by_slams THEN best END, 1) AS min_events,
    coalesce(l.min_boards, CASE WHEN by_nights THEN 0 ELSE scorer.min_boards END) AS min_boards
FROM events.club_ladders l, duplicate.scorer,
    LATERAL (SELECT best IS NOT NULL OR min_events IS NOT NULL OR by_slams) AS n (by_nights)
WHERE is_season;

-- What has changed since the seasons were worked out: an event, one season's terms, or with neither
-- anything in the club. As with `duplicate.marks`, writers only append.
CREATE TABLE clubs.marks (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club     text,
    event_id bigint,
    ladder   text,
    -- Members have still to be told of the event.
    is_new   boolean NOT NULL DEFAULT false
);

CREATE FUNCTION clubs.mark_season(of_club text, season text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO clubs.marks (club, ladder) VALUES (of_club, season)
$$;

-- Whoever changes an event, or is about to delete one, calls this in the same transaction.
CREATE FUNCTION events.changed(event bigint, is_new boolean DEFAULT false) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO clubs.marks (club, event_id, is_new)
    SELECT club, id, is_new FROM events.events WHERE id = event
$$;

-- Each player's score in an event, kept so that a season need not rank every event again. Whoever
-- writes it, or the standings, first locks this table.
CREATE TABLE clubs.scores (
    event_id bigint PRIMARY KEY,
    scores   jsonb NOT NULL
);

-- The events that a season counts. Like its standings, this stays as it is while it is closed.
CREATE TABLE clubs.season_nights (
    ladder   text REFERENCES events.club_ladders ON DELETE CASCADE,
    event_id bigint,
    title    text NOT NULL,
    day      date NOT NULL,
    PRIMARY KEY (ladder, event_id)
);

CREATE TABLE clubs.standings (
    ladder      text NOT NULL REFERENCES events.club_ladders ON DELETE CASCADE,
    player_id   bigint NOT NULL,
    -- In a season for pairs. It is the greater id.
    partner_id  bigint,
    sort_key    bigint NOT NULL,
    figure      float8 NOT NULL,
    played      integer NOT NULL,
    provisional boolean NOT NULL,
    -- The score of each night, and whether it counts.
    nights      jsonb NOT NULL
);
CREATE INDEX ON clubs.standings (ladder);
CREATE INDEX ON clubs.standings (player_id);
CREATE INDEX ON clubs.standings (partner_id) WHERE partner_id IS NOT NULL;

-- The ladders that are read when asked for, and for one viewer. No process keeps them, so they cost
-- other clubs nothing.
CREATE VIEW scoreboard.club_ladders AS
SELECT id AS ladder, club, title,
    CASE WHEN by_slams THEN 'slams' WHEN is_matchpoints THEN '%' ELSE 'IMPs' END AS unit,
    CASE WHEN by_nights THEN min_events ELSE min_boards END AS min_played,
    '{}'::text[] AS beside, true AS is_season, by_nights, closed
FROM events.seasons;

CREATE VIEW scoreboard.club_standings AS
SELECT ladder, player_id, partner_id, sort_key, figure, played, provisional, '{}'::float8[] AS beside
FROM clubs.standings;

-- Makes a club's events public or private on the service's ladders, after its setting has changed.
CREATE FUNCTION events.rescore_club(of_club text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO duplicate.marks (board_id)
    SELECT b.id FROM events.events e JOIN duplicate.boards b ON event_id = e.id
    WHERE coalesce(club, '') = of_club;
    INSERT INTO clubs.marks (club) VALUES (of_club);
    SELECT players.revise(ARRAY(
        SELECT merged_into FROM players.guests WHERE coalesce(club, '') = of_club
    ));
$$;

CREATE FUNCTION players.set_unnamed(person bigint, is_unnamed boolean) RETURNS void
LANGUAGE sql AS $$
    SELECT players.revise(ARRAY[person]);
    UPDATE players.members SET unnamed = is_unnamed WHERE id = person;
    INSERT INTO duplicate.marks (board_id)
    SELECT id FROM duplicate.played JOIN duplicate.boards ON id = board_id
    WHERE player_id = person AND event_id IS NOT NULL;
$$;

-- Gives a club events that had none, with their guests. Guests who are merged with each other go
-- together. If one of them is also in an event that stays, the club gets copies, and a later move
-- finds those copies by their keys.
CREATE FUNCTION events.move_into(to_club text, moving bigint[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    root bigint;
    family bigint[];
    originals bigint[] := '{}';
    copies bigint[];
    prefix text := 'copy:' || to_club || ':';
    staying bigint[];
BEGIN
    UPDATE events.events SET club = to_club WHERE id = ANY (moving);
    SELECT array_agg(DISTINCT id) INTO staying FROM events.named_people
    WHERE event_id IN (SELECT id FROM events.events WHERE club IS NULL);
    FOR root IN
        WITH RECURSIVE above (id) AS (
            SELECT id FROM events.named_people WHERE event_id = ANY (moving)
            UNION
            SELECT m.merged_into FROM players.members m JOIN above USING (id)
        )
        SELECT id FROM above JOIN players.members m USING (id)
        WHERE guest_key IS NOT NULL AND club IS NULL AND NOT EXISTS (
            SELECT FROM players.members host WHERE host.id = m.merged_into AND guest_key IS NOT NULL
        )
    LOOP
        family := players.with_merged(root);
        IF family && staying OR EXISTS (SELECT FROM players.members WHERE guest_key = prefix || root) THEN
            originals := originals || family;
        ELSE
            UPDATE players.members SET club = to_club WHERE id = ANY (family);
        END IF;
    END LOOP;

    WITH made AS (
        INSERT INTO players.members (
            guest_key, club, name, name_key, member_number, issuer, ban_reason, deleted, unnamed,
            merged_into
        )
        SELECT prefix || id, to_club, name, name_key, member_number, issuer, ban_reason, deleted,
            unnamed, merged_into
        FROM players.members WHERE id = ANY (originals) ORDER BY id
        ON CONFLICT (guest_key) DO NOTHING
        RETURNING id
    )
    SELECT array_agg(id) INTO copies FROM made;
    UPDATE players.members SET merged_into = (events.as_copies(ARRAY[merged_into], prefix))[1]
    WHERE id = ANY (copies);

    UPDATE events.entries SET members = events.as_copies(members, prefix) WHERE event_id = ANY (moving);
    UPDATE events.teams SET members = events.as_copies(members, prefix) WHERE event_id = ANY (moving);
    UPDATE duplicate.results r
    SET named = events.as_copies(coalesce(named, ARRAY[north, east, south, west]), prefix)
    FROM duplicate.boards b
    WHERE b.id = board_id AND event_id = ANY (moving)
        AND coalesce(named, ARRAY[north, east, south, west]) && originals;
    UPDATE duplicate.corrections SET players = events.as_copies(players, prefix)
    FROM duplicate.results r JOIN duplicate.boards b ON b.id = board_id
    WHERE r.id = result_id AND event_id = ANY (moving);
    INSERT INTO clubs.marks (club, event_id) SELECT NULL, unnest(moving);
    PERFORM events.rescore_club(to_club);
END $$;

CREATE FUNCTION events.as_copies(people bigint[], prefix text) RETURNS bigint[]
LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT coalesce((SELECT id FROM players.members WHERE guest_key = prefix || person), person)
        FROM unnest(people) WITH ORDINALITY AS p (person, place) ORDER BY place
    )
$$;

-- Everyone whom each event names, before any merge.
CREATE VIEW events.named_people (event_id, id) AS
SELECT event_id, unnest(members) FROM events.entries
UNION ALL
SELECT event_id, unnest(members) FROM events.teams
UNION ALL
SELECT event_id, unnest(coalesce(named, ARRAY[north, east, south, west]))
FROM duplicate.results JOIN duplicate.boards b ON b.id = board_id WHERE event_id IS NOT NULL;

-- The log

-- People are named only by id, and in `detail` and `saved`, which erasure empties.
CREATE TABLE clubs.changes (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club      text NOT NULL REFERENCES clubs.clubs ON DELETE CASCADE,
    at        timestamptz NOT NULL DEFAULT now(),
    actor_id  bigint NOT NULL,
    action    text NOT NULL,
    -- Whom it was done to, and in a merge whom they were merged into.
    people    bigint[] NOT NULL,
    event_id  bigint,
    detail    text NOT NULL,
    -- What it changed: a kind of `clubs.parts` or else `guest`, and the ids of those things.
    kind      text,
    keys      text[] NOT NULL,
    -- Those things as they were before. It is null if the change cannot be undone.
    saved     jsonb,
    undone    boolean NOT NULL DEFAULT false
);
CREATE INDEX ON clubs.changes (club, id);

-- The rows that make up each kind of thing, parents first. In a condition, $1 is the club and $2 the
-- keys. A row that `stays` is put back in place, since other rows refer to it.
CREATE FUNCTION clubs.parts(of_kind text)
RETURNS TABLE (place bigint, name text, condition text, stays boolean) LANGUAGE sql IMMUTABLE AS $$
    WITH shared (event, boards) AS (
        VALUES (
            'event_id = $2[1]::bigint',
            CASE of_kind WHEN 'board' THEN 'board_id = $2[1]::bigint'
            ELSE 'board_id IN (SELECT id FROM duplicate.boards WHERE event_id = $2[1]::bigint)' END
        )
    )
    SELECT place, name, condition, name IN ('events.events', 'clubs.clubs')
    FROM shared, LATERAL (
        VALUES
            (1, 'event', 'events.events', 'id = $2[1]::bigint'),
            (2, 'event', 'events.sessions', event),
            (3, 'event', 'events.entries', event),
            (4, 'event', 'events.teams', event),
            (5, 'event', 'events.matches', event),
            (6, 'event', 'duplicate.boards', event),
            (7, 'event board', 'duplicate.results', boards),
            (8, 'event board', 'duplicate.rulings',
                format('result_id IN (SELECT id FROM duplicate.results WHERE %s)', boards)),
            (9, 'event board', 'duplicate.corrections',
                format('result_id IN (SELECT id FROM duplicate.results WHERE %s)', boards)),
            (1, 'ladder', 'events.club_ladders', 'club = $1 AND id = $2[1]'),
            (2, 'ladder', 'clubs.season_nights',
                'ladder = (SELECT id FROM events.club_ladders WHERE club = $1 AND id = $2[1])'),
            (3, 'ladder', 'clubs.standings',
                'ladder = (SELECT id FROM events.club_ladders WHERE club = $1 AND id = $2[1])'),
            (1, 'members', 'clubs.members', 'club = $1 AND player_id = ANY ($2::bigint[])'),
            (1, 'settings', 'clubs.clubs', 'id = $1'),
            (1, 'news', 'clubs.news', 'club = $1 AND id = $2[1]::bigint'),
            (1, 'fixture', 'clubs.fixtures', 'club = $1 AND id = $2[1]::bigint')
    ) AS parts (place, kinds, name, condition)
    WHERE of_kind = ANY (string_to_array(kinds, ' '))
$$;

-- A thing as it is now: each of its tables, with its rows there.
CREATE FUNCTION clubs.save(of_club text, kind text, keys text[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    part record;
    found jsonb;
    saved jsonb := '{}';
BEGIN
    IF kind = 'guest' THEN
        RETURN (
            SELECT jsonb_build_object('name', name, 'unnamed', unnamed, 'merged_into', merged_into)
            FROM players.people WHERE id = keys[1]::bigint
        );
    END IF;
    FOR part IN SELECT * FROM clubs.parts(kind) LOOP
        EXECUTE format('SELECT jsonb_agg(t) FROM %s t WHERE %s', part.name, part.condition)
        INTO found USING of_club, keys;
        saved := saved || jsonb_strip_nulls(jsonb_build_object(part.name, found));
    END LOOP;
    RETURN saved;
END $$;

-- Makes a thing what `save` found. A column that was null, or has been added since, takes its default.
CREATE FUNCTION clubs.put_back(of_club text, kind text, keys text[], saved jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    part record;
    columns text;
    overwrite text;
BEGIN
    FOR part IN SELECT * FROM clubs.parts(kind) WHERE NOT (stays AND saved ? name) ORDER BY place DESC
    LOOP
        EXECUTE format('DELETE FROM %s WHERE %s', part.name, part.condition) USING of_club, keys;
    END LOOP;
    FOR part IN SELECT * FROM clubs.parts(kind) WHERE saved ? name ORDER BY place LOOP
        SELECT string_agg(quote_ident(attname), ', ') FILTER (WHERE attname::text IN (
                SELECT jsonb_object_keys(one) FROM jsonb_array_elements(saved -> part.name) AS one
            )),
            string_agg(format('%I = excluded.%1$I', attname), ', ') FILTER (WHERE attname <> 'id')
        INTO columns, overwrite
        FROM pg_attribute WHERE attrelid = part.name::regclass AND attnum > 0 AND NOT attisdropped;
        EXECUTE format(
            'INSERT INTO %1$s (%2$s) OVERRIDING SYSTEM VALUE
            SELECT %2$s FROM jsonb_populate_recordset(NULL::%1$s, $1) %3$s',
            part.name, columns,
            CASE WHEN part.stays THEN 'ON CONFLICT (id) DO UPDATE SET ' || overwrite END
        ) USING saved -> part.name;
    END LOOP;
END $$;

-- Any service calls this in the transaction of the change, and before it. `undo` is `restore`,
-- `remove` for a thing that has just been made, or `never`.
CREATE FUNCTION clubs.record_change(
    in_club text, actor bigint, action text, people bigint[], event bigint, detail text, kind text,
    keys text[], undo text
) RETURNS void LANGUAGE sql AS $$
    INSERT INTO clubs.changes (club, actor_id, action, people, event_id, detail, kind, keys, saved)
    SELECT $1, $2, $3, $4, $5, $6, $7, $8, CASE undo
        WHEN 'restore' THEN clubs.save($1, $7, $8) WHEN 'remove' THEN '{}'
    END
$$;

-- The latest change that stands in the way of undoing this one.
CREATE FUNCTION clubs.later_change(change bigint) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT max(later.id) FROM clubs.changes c JOIN clubs.changes later USING (club)
    WHERE c.id = change AND later.id > change AND NOT later.undone AND (
        later.kind = c.kind AND later.keys && c.keys
        OR later.event_id = c.event_id AND 'event' IN (later.kind, c.kind)
    )
$$;

-- A player's own data

-- A regular expression for a person's names in free text. A single word could be anyone's.
CREATE FUNCTION players.name_pattern(person bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT '(?<!\w)(' || string_agg(regexp_replace(known, '\W', '\\\&', 'g'), '|') || ')(?!\w)'
    FROM players.members, unnest(ARRAY[name, full_name]) AS known
    WHERE id = ANY (players.with_merged(person)) AND known LIKE '_% %_'
$$;

-- Each `erase_player` takes a guest too. That of `players` runs last, as the others need the names.
CREATE FUNCTION events.erase_player(player bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    people bigint[];
    guest record;
BEGIN
    -- No import may match or name them meanwhile.
    PERFORM pg_advisory_xact_lock(1728, 3);
    people := players.with_merged(player);
    UPDATE events.entries SET label = number WHERE members && people AND label_has_names;
    FOR guest IN SELECT id, name, club FROM players.guests WHERE id = ANY (people) LOOP
        -- A team is often called after its captain.
        UPDATE events.teams SET
            name = CASE WHEN events.shares_a_word(name, guest.name) THEN '' ELSE name END,
            label = CASE WHEN events.shares_a_word(label, guest.name) THEN number::text ELSE label END
        WHERE members @> ARRAY[guest.id];
        -- A file may also list someone who did not play.
        UPDATE events.events SET file = NULL, hands_file = CASE WHEN hands_file IS NOT NULL THEN ''::bytea END
        WHERE coalesce(club, '') = coalesce(guest.club, '') AND (
            id IN (SELECT events.of_people(people))
            OR position(convert_to(guest.name, 'UTF8') IN coalesce(file, '') || coalesce(hands_file, '')) > 0
        );
    END LOOP;
    UPDATE events.club_ladders SET (handicapped, handicaps) = (
        SELECT coalesce(array_agg(who), '{}'), coalesce(array_agg(points), '{}')
        FROM unnest(handicapped, handicaps) AS h (who, points) WHERE who <> ALL (people)
    ) WHERE handicapped && people;
    PERFORM events.changed(id) FROM events.of_people(people) AS id;
END $$;

CREATE FUNCTION events.shares_a_word(one text, other text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT array_remove(regexp_split_to_array(lower(one), '[\s,.;&/-]+'), '')
        && regexp_split_to_array(lower(other), '[\s,.;&/-]+')
$$;

CREATE FUNCTION clubs.erase_player(player bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    erased bigint[] := players.with_merged(player);
    pattern text := players.name_pattern(player);
    own_clubs text[] := ARRAY(
        SELECT club FROM players.people WHERE id = ANY (erased)
        UNION SELECT club FROM clubs.members WHERE player_id = ANY (erased)
        UNION SELECT club FROM clubs.changes WHERE people && erased
    );
BEGIN
    DELETE FROM clubs.members WHERE player_id = ANY (erased);
    DELETE FROM clubs.claims WHERE player_id = ANY (erased) OR guest_id = ANY (erased);
    UPDATE clubs.changes SET detail = '' WHERE club = ANY (own_clubs) AND people && erased;
    -- What would bring back their name, their file or their address can no longer be undone.
    UPDATE clubs.changes SET saved = NULL
    WHERE club = ANY (own_clubs) AND saved <> '{}' AND (
        kind IN ('members', 'guest') AND (keys && erased::text[] OR people && erased)
        OR kind = 'event' AND (
            event_id IN (SELECT events.of_people(erased))
            OR EXISTS (
                SELECT FROM players.guests g,
                    LATERAL (SELECT jsonb_build_array(jsonb_build_object('members', ARRAY[g.id]))) AS e (entered)
                WHERE g.id = ANY (erased) AND (
                    saved -> 'events.entries' @> entered OR saved -> 'events.teams' @> entered
                    OR strpos(saved ->> 'events.events', encode(convert_to(g.name, 'UTF8'), 'hex')) > 0
                )
            )
        )
        OR kind IN ('news', 'fixture') AND saved::text ~* pattern
    );
    UPDATE clubs.changes SET detail = regexp_replace(detail, pattern, '(erased)', 'gi')
    WHERE club = ANY (own_clubs) AND detail ~* pattern;
    UPDATE clubs.news SET text = regexp_replace(text, pattern, '(erased)', 'gi')
    WHERE club = ANY (own_clubs) AND text ~* pattern;
    UPDATE clubs.fixtures SET title = regexp_replace(title, pattern, '(erased)', 'gi'),
        note = regexp_replace(note, pattern, '(erased)', 'gi')
    WHERE club = ANY (own_clubs) AND (title ~* pattern OR note ~* pattern);
END $$;

CREATE OR REPLACE FUNCTION players.erase_player(player bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    people bigint[] := players.with_merged(player);
    pattern text := players.name_pattern(player);
BEGIN
    PERFORM players.revise(people);
    UPDATE players.members SET name = 'deleted-' || id, name_key = '~' || id, full_name = '',
        email = '', email_confirmed = false, member_number = NULL, issuer = NULL, unnamed = false,
        password_hash = NULL, ban_reason = '', muted_until = NULL, deleted = true,
        role = CASE WHEN guest_key IS NULL THEN 'player' END,
        -- A guest's key from before migration 15 holds their name or number.
        guest_key = CASE WHEN guest_key IS NOT NULL THEN 'erased:' || id END
    WHERE id = ANY (people);
    UPDATE players.logins SET ended = true, label = NULL WHERE player_id = player;
    DELETE FROM players.links WHERE player_id = ANY (people) OR made_account = player;
    DELETE FROM players.outbox WHERE player_id = ANY (people);
    UPDATE players.audit SET detail = ''
    WHERE subject_id = ANY (people) OR substring(detail FROM '\(~([0-9]+)\)$') = ANY (people::text[]);
    UPDATE players.audit SET detail = regexp_replace(detail, pattern, '(erased)', 'gi')
    WHERE detail ~* pattern;
END $$;

-- Accounts that were deleted with their guests left standing.
SELECT events.erase_player(id) FROM players.members WHERE deleted;
SELECT players.erase_player(id) FROM players.members WHERE deleted;

CREATE FUNCTION clubs.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'club membership', to_jsonb(m) FROM clubs.members m
    WHERE player_id = ANY (players.with_merged(player))
    UNION ALL
    SELECT 'claim', to_jsonb(c) FROM clubs.claims c WHERE player_id = player
    UNION ALL
    SELECT 'season standing', to_jsonb(s) FROM clubs.standings s
    WHERE player_id = ANY (players.with_merged(player)) OR partner_id = ANY (players.with_merged(player))
    UNION ALL
    SELECT 'club change', to_jsonb(c) - '{saved, kind, keys}'::text[] FROM clubs.changes c
    WHERE people && players.with_merged(player)
$$;
