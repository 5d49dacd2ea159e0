--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: archive; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA archive;


--
-- Name: directory; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA directory;


--
-- Name: duplicate; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA duplicate;


--
-- Name: hill; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA hill;


--
-- Name: house; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA house;


--
-- Name: players; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA players;


--
-- Name: scoreboard; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA scoreboard;


--
-- Name: set_ratings; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA set_ratings;


--
-- Name: rules; Type: DOMAIN; Schema: archive; Owner: -
--

CREATE DOMAIN archive.rules AS text
	CONSTRAINT rules_check CHECK ((VALUE = ANY (ARRAY['forced'::text, 'free'::text, 'plain'::text])));


--
-- Name: abandon_game(bigint, text, text); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.abandon_game(player bigint, rules text, moves text) RETURNS void
    LANGUAGE sql
    AS $_$
    INSERT INTO archive.house_games (player_id, rules, moves) VALUES ($1, $2, $3)
$_$;


--
-- Name: erase_player(bigint); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.erase_player(player bigint) RETURNS void
    LANGUAGE sql
    AS $_$
    DELETE FROM archive.house_games WHERE player_id = $1;
    DELETE FROM archive.owners WHERE id = $1;
    DELETE FROM archive.games WHERE owner_id = $1;
    UPDATE archive.totals SET finished = 0, given_away = 0, points = 0, best = 0 WHERE player_id = $1;
$_$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $_$
    SELECT 'yahtzee game', to_jsonb(g) - '{player_key, fingerprint}'::text[]
    FROM archive.games g WHERE owner_id = $1
    UNION ALL
    SELECT 'yahtzee review', to_jsonb(g) FROM archive.house_games g WHERE player_id = $1
    UNION ALL
    SELECT 'yahtzee total', to_jsonb(t) FROM archive.totals t WHERE player_id = $1
$_$;


--
-- Name: place(date, bigint); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.place(day date, id bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $_$
    SELECT (($1 - date '2000-01-01')::bigint << 41) + $2
$_$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: games; Type: TABLE; Schema: archive; Owner: -
--

CREATE TABLE archive.games (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    place bigint GENERATED ALWAYS AS (archive.place(played_on, id)) STORED NOT NULL,
    played_on date NOT NULL,
    score integer NOT NULL,
    yahtzees integer NOT NULL,
    house boolean NOT NULL,
    rules archive.rules NOT NULL,
    player text NOT NULL,
    player_key text NOT NULL COLLATE pg_catalog."C",
    fingerprint bytea NOT NULL,
    log bytea NOT NULL
);


--
-- Name: passing(bigint, text, date, date, integer, integer, integer[], text, boolean); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.passing(owner bigint, player_key text, since date, until date, min_score integer, max_score integer, yahtzees integer[], rules text, only_house boolean) RETURNS SETOF archive.games
    LANGUAGE sql STABLE
    AS $_$
    SELECT * FROM archive.games
    WHERE ($1 IS NULL OR owner_id = $1) AND ($2 IS NULL OR player_key = $2)
      AND ($1 IS NOT NULL OR $2 IS NOT NULL OR id > 0)
      AND ($3 IS NULL OR place > archive.place($3, 0))
      AND ($4 IS NULL OR place < archive.place($4 + 1, 0))
      AND ($7 IS NULL OR (yahtzees = ANY ($7) AND score BETWEEN $5 AND $6))
      AND ($8 IS NULL OR rules = $8) AND (NOT $9 OR house)
$_$;


--
-- Name: record_game(bigint, text, bytea); Type: FUNCTION; Schema: archive; Owner: -
--

CREATE FUNCTION archive.record_game(player bigint, rules text, log bytea) RETURNS void
    LANGUAGE sql
    AS $_$
    INSERT INTO archive.house_games (player_id, rules, log) VALUES ($1, $2, $3)
$_$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: directory; Owner: -
--

CREATE FUNCTION directory.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
    SELECT 'table', to_jsonb(t) || jsonb_build_object('seat', seat)
    FROM directory.occupants JOIN directory.tables t ON id = table_id WHERE player_id = player
$$;


--
-- Name: hold_table(bigint); Type: FUNCTION; Schema: directory; Owner: -
--

CREATE FUNCTION directory.hold_table(table_id bigint) RETURNS bigint
    LANGUAGE sql
    AS $$
    SELECT host_id FROM directory.tables WHERE id = table_id FOR NO KEY UPDATE
$$;


--
-- Name: list_house_table(bigint, bigint, bigint[], text[], boolean, boolean); Type: FUNCTION; Schema: directory; Owner: -
--

CREATE FUNCTION directory.list_house_table(listed bigint, host bigint, players bigint[], seats text[], is_ranked boolean, is_private boolean) RETURNS void
    LANGUAGE sql
    AS $$
    DELETE FROM directory.tables WHERE id = listed AND cardinality(players) = 0;
    UPDATE directory.tables
    SET host_id = host, ranked = is_ranked, invitation_only = is_private, version = version + 1
    WHERE id = listed;
    DELETE FROM directory.occupants WHERE table_id = listed;
    INSERT INTO directory.occupants (table_id, player_id, seat)
    SELECT listed, player, seat FROM unnest(players, seats) AS o (player, seat) WHERE player IS NOT NULL;
$$;


--
-- Name: open_house_table(bigint, text, text); Type: FUNCTION; Schema: directory; Owner: -
--

CREATE FUNCTION directory.open_house_table(host bigint, game text, note text) RETURNS bigint
    LANGUAGE sql
    AS $$
    WITH opened AS (
        INSERT INTO directory.tables (host_id, game, address, note) VALUES (host, game, '', note)
        RETURNING id
    )
    INSERT INTO directory.occupants (table_id, player_id) SELECT id, host FROM opened
    RETURNING table_id
$$;


--
-- Name: admit(bigint, bigint); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.admit(to_table bigint, player bigint) RETURNS boolean
    LANGUAGE sql
    AS $$
    SELECT CASE WHEN player < 0 THEN true ELSE duplicate.admit_person(to_table, player) END
$$;


--
-- Name: admit_person(bigint, bigint); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.admit_person(to_table bigint, player bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    on_table bigint[] := ARRAY(
        SELECT board_id FROM duplicate.plays WHERE table_id = to_table AND state = 'under way'
    );
BEGIN
    IF cardinality(on_table) = 0 THEN
        RETURN true;
    END IF;
    PERFORM duplicate.lock_dealing();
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
END
$$;


--
-- Name: await_analysis(); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.await_analysis() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO duplicate.analyses (deal, imported) VALUES (NEW.deal, NEW.event_id IS NOT NULL)
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END
$$;


--
-- Name: await_review(); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.await_review() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO duplicate.reviews (result_id, imported) VALUES (NEW.id, NEW.source = 'SOURCE_IMPORTED');
    RETURN NULL;
END
$$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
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


--
-- Name: lock_dealing(); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.lock_dealing() RETURNS void
    LANGUAGE sql
    AS $$
    SELECT pg_advisory_xact_lock(1728, 1)
$$;


--
-- Name: may_see(bigint, bigint); Type: FUNCTION; Schema: duplicate; Owner: -
--

CREATE FUNCTION duplicate.may_see(board bigint, viewer bigint) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN NOT EXISTS (SELECT FROM duplicate.secret_boards WHERE board_id = board)
        OR EXISTS (SELECT FROM duplicate.played WHERE board_id = board AND player_id = viewer);
END
$$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: hill; Owner: -
--

CREATE FUNCTION hill.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
    SELECT 'fleet', to_jsonb(f) FROM hill.fleets f WHERE player_id = player
$$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: house; Owner: -
--

CREATE FUNCTION house.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
    SELECT 'presence', to_jsonb(p) FROM house.presence p WHERE player_id = player
$$;


--
-- Name: enrol_guests(text[], text[], text[], boolean); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.enrol_guests(guest_keys text[], names text[], name_keys text[], respell boolean) RETURNS TABLE(id bigint, is_new boolean)
    LANGUAGE sql
    AS $$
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


--
-- Name: erase_player(bigint); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.erase_player(player bigint) RETURNS void
    LANGUAGE sql
    AS $$
    WITH next AS (UPDATE players.revision SET number = number + 1 RETURNING number)
    UPDATE players.members
    SET name = 'deleted-' || id, name_key = '~' || id, full_name = '', email = '', role = 'player',
        password_hash = NULL, ban_reason = '', muted_until = NULL, deleted = true,
        revision = (SELECT number FROM next)
    WHERE id = player;
    UPDATE players.logins SET ended = true, label = NULL WHERE player_id = player;
    UPDATE players.audit SET detail = '' WHERE subject_id = player;
$$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
    SELECT 'account', to_jsonb(m) - '{password_hash, name_key, guest_key, revision}'::text[]
    FROM players.members m WHERE id = player OR merged_into = player
    UNION ALL
    SELECT 'login', to_jsonb(l) FROM players.logins l WHERE player_id = player
    UNION ALL
    SELECT 'moderation', to_jsonb(a) - 'actor_id' FROM players.audit a WHERE subject_id = player
$$;


--
-- Name: merge_guest(bigint, bigint); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.merge_guest(guest bigint, host bigint) RETURNS void
    LANGUAGE sql
    AS $$
    UPDATE players.members SET merged_into = host WHERE id = guest
$$;


--
-- Name: record_action(bigint, text, bigint, text); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.record_action(actor bigint, action text, subject bigint, detail text) RETURNS void
    LANGUAGE sql
    AS $_$
    INSERT INTO players.audit (actor_id, action, subject_id, detail) VALUES ($1, $2, $3, $4)
$_$;


--
-- Name: same_as(bigint); Type: FUNCTION; Schema: players; Owner: -
--

CREATE FUNCTION players.same_as(person bigint) RETURNS bigint
    LANGUAGE sql STABLE STRICT
    AS $$
    WITH RECURSIVE chain AS (
        SELECT id, merged_into FROM players.members WHERE id = person
        UNION
        SELECT m.id, m.merged_into FROM players.members m JOIN chain ON m.id = chain.merged_into
    )
    SELECT id FROM chain WHERE merged_into IS NULL
$$;


--
-- Name: enlist(text, text[]); Type: FUNCTION; Schema: scoreboard; Owner: -
--

CREATE FUNCTION scoreboard.enlist(new_owner text, new_beside text[] DEFAULT '{}'::text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO scoreboard.games VALUES (new_owner, new_beside);
    EXECUTE 'CREATE OR REPLACE VIEW scoreboard.ladders AS ' || (
        SELECT string_agg(format(
            'SELECT ladder, title, unit, min_played, batch, %L::text[] AS beside FROM %I.ladders',
            beside, owner
        ), ' UNION ALL ' ORDER BY owner) FROM scoreboard.games
    );
    EXECUTE 'CREATE OR REPLACE VIEW scoreboard.standings AS ' || (
        SELECT string_agg(format(
            'SELECT ladder, player_id, sort_key, figure, played, provisional, batch,
                    ARRAY[%s]::float8[] AS beside FROM %I.standings',
            array_to_string(ARRAY(SELECT quote_ident(name) FROM unnest(beside) AS name), ', '), owner
        ), ' UNION ALL ' ORDER BY owner) FROM scoreboard.games
    );
END
$$;


--
-- Name: erase_player(bigint); Type: FUNCTION; Schema: set_ratings; Owner: -
--

CREATE FUNCTION set_ratings.erase_player(player bigint) RETURNS void
    LANGUAGE sql
    AS $$
    UPDATE set_ratings.players SET skill = 0, uncertainty = 0, games = 0 WHERE player_id = player
$$;


--
-- Name: export_player(bigint); Type: FUNCTION; Schema: set_ratings; Owner: -
--

CREATE FUNCTION set_ratings.export_player(player bigint) RETURNS TABLE(kind text, item jsonb)
    LANGUAGE sql STABLE
    AS $$
    SELECT 'set rating', to_jsonb(p) FROM set_ratings.players p WHERE player_id = player
$$;


--
-- Name: games_id_seq; Type: SEQUENCE; Schema: archive; Owner: -
--

ALTER TABLE archive.games ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME archive.games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: house_games; Type: TABLE; Schema: archive; Owner: -
--

CREATE TABLE archive.house_games (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    rules archive.rules NOT NULL,
    log bytea,
    moves text,
    ended_at timestamp with time zone DEFAULT now() NOT NULL,
    reviewed boolean DEFAULT false NOT NULL,
    given_away bigint,
    score integer,
    CONSTRAINT house_games_check CHECK (((log IS NULL) <> (moves IS NULL)))
);


--
-- Name: house_games_id_seq; Type: SEQUENCE; Schema: archive; Owner: -
--

ALTER TABLE archive.house_games ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME archive.house_games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: reviewer; Type: TABLE; Schema: archive; Owner: -
--

CREATE TABLE archive.reviewer (
    only_row boolean DEFAULT true NOT NULL,
    batch bigint NOT NULL,
    CONSTRAINT reviewer_only_row_check CHECK (only_row)
);


--
-- Name: ladders; Type: VIEW; Schema: archive; Owner: -
--

CREATE VIEW archive.ladders AS
 SELECT 'yahtzee'::text AS ladder,
    'Yahtzee'::text AS title,
    'points given away'::text AS unit,
    5 AS min_played,
    reviewer.batch
   FROM archive.reviewer;


--
-- Name: owners; Type: TABLE; Schema: archive; Owner: -
--

CREATE TABLE archive.owners (
    id bigint NOT NULL,
    uploaded integer NOT NULL
);


--
-- Name: totals; Type: TABLE; Schema: archive; Owner: -
--

CREATE TABLE archive.totals (
    player_id bigint NOT NULL,
    finished integer NOT NULL,
    given_away bigint NOT NULL,
    points bigint NOT NULL,
    best integer NOT NULL,
    batch bigint NOT NULL
);


--
-- Name: standings; Type: VIEW; Schema: archive; Owner: -
--

CREATE VIEW archive.standings AS
 SELECT ladders.ladder,
    totals.player_id,
    (- ((totals.given_away + (50 * g.games)) / (100 * g.games))) AS sort_key,
    ((totals.given_away)::double precision / ((1000000 * g.games))::double precision) AS figure,
    totals.finished AS played,
    (totals.finished < ladders.min_played) AS provisional,
    totals.batch,
    ((totals.points)::double precision / (g.games)::double precision) AS mean,
    totals.best
   FROM archive.totals,
    archive.ladders,
    LATERAL ( SELECT (GREATEST(totals.finished, 1))::bigint AS games) g;


--
-- Name: last_sweep; Type: TABLE; Schema: directory; Owner: -
--

CREATE UNLOGGED TABLE directory.last_sweep (
    only_row boolean DEFAULT true NOT NULL,
    swept_at timestamp with time zone NOT NULL,
    CONSTRAINT last_sweep_only_row_check CHECK (only_row)
);


--
-- Name: occupants; Type: TABLE; Schema: directory; Owner: -
--

CREATE TABLE directory.occupants (
    table_id bigint NOT NULL,
    player_id bigint NOT NULL,
    seat text,
    heard_at timestamp with time zone DEFAULT now() NOT NULL,
    ticket text,
    ticket_expires_at timestamp with time zone
);


--
-- Name: tables; Type: TABLE; Schema: directory; Owner: -
--

CREATE TABLE directory.tables (
    id bigint NOT NULL,
    host_id bigint NOT NULL,
    game text NOT NULL,
    address text NOT NULL,
    note text NOT NULL,
    ranked boolean DEFAULT false NOT NULL,
    invitation_only boolean DEFAULT false NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: presence; Type: VIEW; Schema: directory; Owner: -
--

CREATE VIEW directory.presence AS
 SELECT occupants.table_id,
    occupants.player_id,
        CASE
            WHEN (tables.game = 'GAME_BRIDGE'::text) THEN occupants.seat
            ELSE NULL::text
        END AS seat,
    (tables.address = ''::text) AS house
   FROM (directory.occupants
     JOIN directory.tables ON ((tables.id = occupants.table_id)));


--
-- Name: tables_id_seq; Type: SEQUENCE; Schema: directory; Owner: -
--

ALTER TABLE directory.tables ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME directory.tables_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: analyses; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.analyses (
    deal text NOT NULL COLLATE pg_catalog."C",
    tricks bytea,
    imported boolean NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT analyses_tricks_check CHECK ((length(tricks) = 20))
);


--
-- Name: board_numbers; Type: SEQUENCE; Schema: duplicate; Owner: -
--

CREATE SEQUENCE duplicate.board_numbers
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE;


--
-- Name: boards; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.boards (
    id bigint NOT NULL,
    event_id bigint,
    number integer NOT NULL,
    dealer text NOT NULL,
    vulnerable text NOT NULL,
    deal text,
    method text NOT NULL,
    field integer DEFAULT 0 NOT NULL
);


--
-- Name: boards_id_seq; Type: SEQUENCE; Schema: duplicate; Owner: -
--

ALTER TABLE duplicate.boards ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME duplicate.boards_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: club_ladders; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.club_ladders (
    id text NOT NULL,
    title text NOT NULL,
    part_of text NOT NULL,
    first_day date,
    last_day date,
    sources text[] NOT NULL,
    series text NOT NULL,
    min_boards integer,
    made_by bigint NOT NULL,
    CONSTRAINT club_ladders_part_of_check CHECK ((part_of = ANY (ARRAY['imp'::text, 'mp'::text])))
);


--
-- Name: credits; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.credits (
    board_id bigint NOT NULL,
    ladder text NOT NULL COLLATE pg_catalog."C",
    players bigint[] NOT NULL,
    points bigint[] NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.events (
    id bigint NOT NULL,
    title text NOT NULL,
    played_on date,
    session text NOT NULL,
    heading_key text NOT NULL COLLATE pg_catalog."C",
    fingerprint bytea NOT NULL,
    method text NOT NULL,
    boards integer NOT NULL,
    results integer NOT NULL,
    imported_by bigint NOT NULL,
    file bytea NOT NULL,
    imported_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: duplicate; Owner: -
--

ALTER TABLE duplicate.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME duplicate.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: scorer; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.scorer (
    only_row boolean DEFAULT true NOT NULL,
    batch bigint NOT NULL,
    min_boards integer NOT NULL,
    CONSTRAINT scorer_only_row_check CHECK (only_row)
);


--
-- Name: ladders; Type: VIEW; Schema: duplicate; Owner: -
--

CREATE VIEW duplicate.ladders AS
 SELECT l.ladder,
    l.title,
    l.unit,
    COALESCE(l.min_boards, scorer.min_boards) AS min_played,
    scorer.batch
   FROM ( VALUES ('imp'::text,'IMPs'::text,'IMPs'::text,NULL::integer), ('imp-robots'::text,'IMPs with robots'::text,'IMPs'::text,NULL::integer), ('mp'::text,'Matchpoints'::text,'%'::text,NULL::integer), ('mp-robots'::text,'Matchpoints with robots'::text,'%'::text,NULL::integer)
        UNION ALL
         SELECT club_ladders.id,
            club_ladders.title,
                CASE club_ladders.part_of
                    WHEN 'mp'::text THEN '%'::text
                    ELSE 'IMPs'::text
                END AS "case",
            club_ladders.min_boards
           FROM duplicate.club_ladders) l(ladder, title, unit, min_boards),
    duplicate.scorer;


--
-- Name: marks; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.marks (
    id bigint NOT NULL,
    board_id bigint NOT NULL
);


--
-- Name: marks_id_seq; Type: SEQUENCE; Schema: duplicate; Owner: -
--

ALTER TABLE duplicate.marks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME duplicate.marks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: open_boards; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.open_boards (
    board_id bigint NOT NULL,
    method text NOT NULL,
    places integer NOT NULL,
    taken integer DEFAULT 0 NOT NULL,
    finished integer DEFAULT 0 NOT NULL,
    hand_out_until timestamp with time zone NOT NULL,
    robot_tables integer DEFAULT 0 NOT NULL,
    robots_due_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT within_places CHECK (((0 <= finished) AND (finished <= taken) AND (taken <= places)))
);


--
-- Name: played; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.played (
    board_id bigint NOT NULL,
    player_id bigint NOT NULL,
    played_at timestamp with time zone NOT NULL
);


--
-- Name: plays; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.plays (
    id bigint NOT NULL,
    board_id bigint NOT NULL,
    table_id bigint NOT NULL,
    host_id bigint NOT NULL,
    house boolean NOT NULL,
    players bigint[] NOT NULL,
    state text DEFAULT 'under way'::text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    report bytea,
    reported_by text,
    disputed boolean DEFAULT false NOT NULL,
    misplays text[] DEFAULT '{}'::text[] NOT NULL,
    alerts text[] DEFAULT '{}'::text[] NOT NULL,
    takes_place boolean DEFAULT true NOT NULL,
    CONSTRAINT plays_players_check CHECK ((cardinality(players) = 4)),
    CONSTRAINT plays_state_check CHECK ((state = ANY (ARRAY['under way'::text, 'finished'::text, 'abandoned'::text])))
);


--
-- Name: plays_id_seq; Type: SEQUENCE; Schema: duplicate; Owner: -
--

ALTER TABLE duplicate.plays ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME duplicate.plays_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: quits; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.quits (
    player_id bigint NOT NULL,
    play_id bigint NOT NULL
);


--
-- Name: results; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.results (
    id bigint NOT NULL,
    board_id bigint NOT NULL,
    play_id bigint,
    source text NOT NULL,
    north bigint,
    east bigint,
    south bigint,
    west bigint,
    pair_ns text,
    pair_ew text,
    contract text,
    declarer text,
    tricks integer,
    score_ns integer,
    award_ns text,
    award_ew text,
    tables integer DEFAULT 1 NOT NULL,
    lead text,
    calls text NOT NULL,
    cards text NOT NULL,
    played_at timestamp with time zone,
    alerts text[] DEFAULT '{}'::text[] NOT NULL,
    named bigint[],
    deserted text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT real_or_artificial CHECK ((((score_ns IS NULL) = (award_ns IS NOT NULL)) AND ((award_ns IS NULL) = (award_ew IS NULL))))
);


--
-- Name: results_id_seq; Type: SEQUENCE; Schema: duplicate; Owner: -
--

ALTER TABLE duplicate.results ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME duplicate.results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: reviews; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.reviews (
    result_id bigint NOT NULL,
    body bytea,
    imported boolean NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: rulings; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.rulings (
    result_id bigint NOT NULL,
    score_ns integer,
    award_ns text,
    award_ew text,
    tables integer NOT NULL
);


--
-- Name: secret_boards; Type: VIEW; Schema: duplicate; Owner: -
--

CREATE VIEW duplicate.secret_boards AS
 SELECT open_boards.board_id
   FROM duplicate.open_boards
  WHERE (open_boards.finished < open_boards.places);


--
-- Name: seen; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.seen (
    board_id bigint NOT NULL,
    player_id bigint NOT NULL
);


--
-- Name: totals; Type: TABLE; Schema: duplicate; Owner: -
--

CREATE TABLE duplicate.totals (
    ladder text NOT NULL,
    player_id bigint NOT NULL,
    points bigint NOT NULL,
    boards integer NOT NULL,
    batch bigint NOT NULL
);


--
-- Name: standings; Type: VIEW; Schema: duplicate; Owner: -
--

CREATE VIEW duplicate.standings AS
 SELECT totals.ladder,
    totals.player_id,
    (
        CASE
            WHEN (totals.points < 0) THEN '-1'::integer
            ELSE 1
        END * (((2 * abs(totals.points)) + d.divisor) / (2 * d.divisor))) AS sort_key,
    ((totals.points)::double precision / ((d.divisor * 10000))::double precision) AS figure,
    totals.boards AS played,
    (totals.boards < COALESCE(club.min_boards, scorer.min_boards)) AS provisional,
    totals.batch
   FROM (duplicate.totals
     LEFT JOIN duplicate.club_ladders club ON ((club.id = totals.ladder))),
    duplicate.scorer,
    LATERAL ( SELECT (GREATEST(totals.boards, 1) * (72072)::bigint) AS divisor) d;


--
-- Name: unfinished; Type: VIEW; Schema: duplicate; Owner: -
--

CREATE VIEW duplicate.unfinished AS
 SELECT quits.player_id,
    quits.play_id
   FROM duplicate.quits;


--
-- Name: battles; Type: TABLE; Schema: hill; Owner: -
--

CREATE TABLE hill.battles (
    green bigint NOT NULL,
    red bigint NOT NULL,
    seed integer NOT NULL,
    rule_set integer NOT NULL,
    winner bigint,
    steps integer NOT NULL,
    CONSTRAINT battles_check CHECK (((winner = green) OR (winner = red)))
);


--
-- Name: fleets; Type: TABLE; Schema: hill; Owner: -
--

CREATE TABLE hill.fleets (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    name text NOT NULL,
    paths text[] NOT NULL,
    texts text[] NOT NULL,
    state text DEFAULT 'CHALLENGING'::text NOT NULL,
    submitted_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT fleets_state_check CHECK ((state = ANY (ARRAY['CHALLENGING'::text, 'ON_HILL'::text, 'PUSHED_OFF'::text, 'REPLACED'::text, 'WITHDRAWN'::text, 'SUSPENDED'::text])))
);


--
-- Name: fleets_id_seq; Type: SEQUENCE; Schema: hill; Owner: -
--

ALTER TABLE hill.fleets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hill.fleets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: referee; Type: TABLE; Schema: hill; Owner: -
--

CREATE TABLE hill.referee (
    only_row boolean DEFAULT true NOT NULL,
    batch bigint NOT NULL,
    CONSTRAINT referee_only_row_check CHECK (only_row)
);


--
-- Name: ladders; Type: VIEW; Schema: hill; Owner: -
--

CREATE VIEW hill.ladders AS
 SELECT 'skirmish'::text AS ladder,
    'Skirmish'::text AS title,
    'points a battle'::text AS unit,
    0 AS min_played,
    referee.batch
   FROM hill.referee;


--
-- Name: pairings; Type: TABLE; Schema: hill; Owner: -
--

CREATE TABLE hill.pairings (
    newer bigint NOT NULL,
    older bigint NOT NULL,
    rule_set integer NOT NULL,
    leased_till timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    fought boolean DEFAULT false NOT NULL,
    wins integer DEFAULT 0 NOT NULL,
    draws integer DEFAULT 0 NOT NULL,
    losses integer DEFAULT 0 NOT NULL,
    CONSTRAINT pairings_check CHECK ((older < newer))
);


--
-- Name: meetings; Type: VIEW; Schema: hill; Owner: -
--

CREATE VIEW hill.meetings AS
 SELECT both_ways.fleet,
    both_ways.opponent,
    both_ways.wins,
    both_ways.draws,
    both_ways.losses,
    ((3 * both_ways.wins) + both_ways.draws) AS points
   FROM ( SELECT pairings.newer AS fleet,
            pairings.older AS opponent,
            pairings.wins,
            pairings.draws,
            pairings.losses
           FROM hill.pairings
          WHERE pairings.fought
        UNION ALL
         SELECT pairings.older,
            pairings.newer,
            pairings.losses,
            pairings.draws,
            pairings.wins
           FROM hill.pairings
          WHERE pairings.fought) both_ways;


--
-- Name: places; Type: VIEW; Schema: hill; Owner: -
--

CREATE VIEW hill.places AS
SELECT
    NULL::bigint AS fleet,
    NULL::bigint AS player_id,
    NULL::integer AS wins,
    NULL::integer AS draws,
    NULL::integer AS losses,
    NULL::integer AS points;


--
-- Name: totals; Type: TABLE; Schema: hill; Owner: -
--

CREATE TABLE hill.totals (
    player_id bigint NOT NULL,
    points integer NOT NULL,
    battles integer NOT NULL,
    batch bigint NOT NULL
);


--
-- Name: standings; Type: VIEW; Schema: hill; Owner: -
--

CREATE VIEW hill.standings AS
 SELECT 'skirmish'::text AS ladder,
    totals.player_id,
    (totals.points)::bigint AS sort_key,
    ((totals.points)::double precision / (GREATEST(totals.battles, 1))::double precision) AS figure,
    totals.battles AS played,
    false AS provisional,
    totals.batch
   FROM hill.totals;


--
-- Name: events; Type: TABLE; Schema: house; Owner: -
--

CREATE TABLE house.events (
    table_id bigint NOT NULL,
    number integer NOT NULL,
    audience bigint[] NOT NULL,
    body bytea NOT NULL,
    command_by bigint,
    command_id text
);


--
-- Name: leases; Type: TABLE; Schema: house; Owner: -
--

CREATE UNLOGGED TABLE house.leases (
    table_id bigint NOT NULL,
    holder bigint NOT NULL,
    held_since timestamp with time zone NOT NULL,
    held_until timestamp with time zone NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: house; Owner: -
--

CREATE TABLE house.outbox (
    id bigint NOT NULL,
    table_id bigint NOT NULL,
    play_id bigint NOT NULL,
    body bytea NOT NULL
);


--
-- Name: outbox_id_seq; Type: SEQUENCE; Schema: house; Owner: -
--

ALTER TABLE house.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME house.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: presence; Type: TABLE; Schema: house; Owner: -
--

CREATE TABLE house.presence (
    table_id bigint NOT NULL,
    player_id bigint NOT NULL,
    heard_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: tables; Type: TABLE; Schema: house; Owner: -
--

CREATE TABLE house.tables (
    id bigint NOT NULL,
    last_event integer DEFAULT 0 NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    closed_at timestamp with time zone,
    game text DEFAULT 'GAME_BRIDGE'::text NOT NULL
);


--
-- Name: undelivered; Type: VIEW; Schema: house; Owner: -
--

CREATE VIEW house.undelivered AS
 SELECT outbox.play_id
   FROM house.outbox;


--
-- Name: attempts; Type: TABLE; Schema: players; Owner: -
--

CREATE UNLOGGED TABLE players.attempts (
    key text NOT NULL COLLATE pg_catalog."C",
    count integer NOT NULL,
    until timestamp with time zone NOT NULL
);


--
-- Name: audit; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.audit (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor_id bigint,
    action text NOT NULL,
    subject_id bigint,
    detail text NOT NULL
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: players; Owner: -
--

ALTER TABLE players.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME players.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: logins; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.logins (
    id bigint NOT NULL,
    player_id bigint NOT NULL,
    access_expires_at timestamp with time zone NOT NULL,
    ended boolean DEFAULT false NOT NULL,
    label text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: ended_logins; Type: VIEW; Schema: players; Owner: -
--

CREATE VIEW players.ended_logins AS
 SELECT logins.id
   FROM players.logins
  WHERE (logins.ended AND (logins.access_expires_at > (now() - '00:05:00'::interval)));


--
-- Name: kept_logins; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.kept_logins (
    key_id integer NOT NULL,
    login_id bigint NOT NULL,
    until timestamp with time zone NOT NULL
);


--
-- Name: logins_id_seq; Type: SEQUENCE; Schema: players; Owner: -
--

ALTER TABLE players.logins ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME players.logins_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: members; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.members (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    guest_key text COLLATE pg_catalog."C",
    full_name text DEFAULT ''::text NOT NULL,
    email text DEFAULT ''::text NOT NULL,
    password_hash text,
    role text,
    bot boolean DEFAULT false NOT NULL,
    ban_reason text,
    revision bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    merged_into bigint,
    muted_until timestamp with time zone,
    deleted boolean DEFAULT false NOT NULL,
    CONSTRAINT guests_have_no_role CHECK (((guest_key IS NULL) = (role IS NOT NULL))),
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['player'::text, 'organiser'::text, 'admin'::text]))),
    CONSTRAINT only_guests_merge CHECK (((merged_into IS NULL) OR (guest_key IS NOT NULL)))
);


--
-- Name: members_id_seq; Type: SEQUENCE; Schema: players; Owner: -
--

ALTER TABLE players.members ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME players.members_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: muted; Type: VIEW; Schema: players; Owner: -
--

CREATE VIEW players.muted AS
 SELECT members.id
   FROM players.members
  WHERE (members.muted_until > now());


--
-- Name: people; Type: VIEW; Schema: players; Owner: -
--

CREATE VIEW players.people AS
 SELECT members.id,
    members.name,
    members.name_key,
    (members.guest_key IS NOT NULL) AS guest,
    members.bot,
    members.role,
    (members.ban_reason IS NOT NULL) AS banned,
    members.revision,
    members.merged_into
   FROM players.members;


--
-- Name: signing_keys; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.signing_keys (
    id integer NOT NULL,
    secret_key bytea,
    public_key bytea NOT NULL
);


--
-- Name: public_keys; Type: VIEW; Schema: players; Owner: -
--

CREATE VIEW players.public_keys AS
 SELECT k.id,
    k.public_key,
    (k.secret_key IS NULL) AS replaced,
    COALESCE(kept.logins, '{}'::bigint[]) AS logins,
    COALESCE(kept.players, '{}'::bigint[]) AS players
   FROM players.signing_keys k,
    LATERAL ( SELECT array_agg(l.id) AS logins,
            array_agg(l.player_id) AS players
           FROM (players.kept_logins
             JOIN players.logins l ON ((l.id = kept_logins.login_id)))
          WHERE ((kept_logins.key_id = k.id) AND (kept_logins.until > now()))) kept;


--
-- Name: refresh_tokens; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.refresh_tokens (
    hash bytea NOT NULL,
    login_id bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    spent_at timestamp with time zone,
    salt bytea
);


--
-- Name: registration; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.registration (
    only_row boolean DEFAULT true NOT NULL,
    open boolean NOT NULL,
    CONSTRAINT registration_only_row_check CHECK (only_row)
);


--
-- Name: revision; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.revision (
    only_row boolean DEFAULT true NOT NULL,
    number bigint NOT NULL,
    CONSTRAINT revision_only_row_check CHECK (only_row)
);


--
-- Name: role_key; Type: TABLE; Schema: players; Owner: -
--

CREATE TABLE players.role_key (
    only_row boolean DEFAULT true NOT NULL,
    secret text NOT NULL,
    CONSTRAINT role_key_only_row_check CHECK (only_row)
);


--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: games; Type: TABLE; Schema: scoreboard; Owner: -
--

CREATE TABLE scoreboard.games (
    owner text NOT NULL,
    beside text[] NOT NULL
);


--
-- Name: progress; Type: TABLE; Schema: set_ratings; Owner: -
--

CREATE TABLE set_ratings.progress (
    only_row boolean DEFAULT true NOT NULL,
    batch bigint NOT NULL,
    CONSTRAINT progress_only_row_check CHECK (only_row)
);


--
-- Name: ladders; Type: VIEW; Schema: set_ratings; Owner: -
--

CREATE VIEW set_ratings.ladders AS
 SELECT 'set'::text AS ladder,
    'Set'::text AS title,
    'rating'::text AS unit,
    5 AS min_played,
    progress.batch
   FROM set_ratings.progress;


--
-- Name: ladders; Type: VIEW; Schema: scoreboard; Owner: -
--

CREATE VIEW scoreboard.ladders AS
 SELECT ladders.ladder,
    ladders.title,
    ladders.unit,
    ladders.min_played,
    ladders.batch,
    '{mean,best}'::text[] AS beside
   FROM archive.ladders
UNION ALL
 SELECT ladders.ladder,
    ladders.title,
    ladders.unit,
    ladders.min_played,
    ladders.batch,
    '{}'::text[] AS beside
   FROM duplicate.ladders
UNION ALL
 SELECT ladders.ladder,
    ladders.title,
    ladders.unit,
    ladders.min_played,
    ladders.batch,
    '{}'::text[] AS beside
   FROM hill.ladders
UNION ALL
 SELECT ladders.ladder,
    ladders.title,
    ladders.unit,
    ladders.min_played,
    ladders.batch,
    '{}'::text[] AS beside
   FROM set_ratings.ladders;


--
-- Name: players; Type: TABLE; Schema: set_ratings; Owner: -
--

CREATE TABLE set_ratings.players (
    player_id bigint NOT NULL,
    skill double precision NOT NULL,
    uncertainty double precision NOT NULL,
    games integer NOT NULL,
    batch bigint NOT NULL
);


--
-- Name: standings; Type: VIEW; Schema: set_ratings; Owner: -
--

CREATE VIEW set_ratings.standings AS
 SELECT 'set'::text AS ladder,
    players.player_id,
    (round((r.rating * (10000)::double precision)))::bigint AS sort_key,
    r.rating AS figure,
    players.games AS played,
    (players.games < 5) AS provisional,
    players.batch
   FROM set_ratings.players,
    LATERAL ( SELECT (players.skill - ((3)::double precision * players.uncertainty)) AS rating) r;


--
-- Name: standings; Type: VIEW; Schema: scoreboard; Owner: -
--

CREATE VIEW scoreboard.standings AS
 SELECT standings.ladder,
    standings.player_id,
    standings.sort_key,
    standings.figure,
    standings.played,
    standings.provisional,
    standings.batch,
    ARRAY[standings.mean, (standings.best)::double precision] AS beside
   FROM archive.standings
UNION ALL
 SELECT standings.ladder,
    standings.player_id,
    standings.sort_key,
    standings.figure,
    standings.played,
    standings.provisional,
    standings.batch,
    ARRAY[]::double precision[] AS beside
   FROM duplicate.standings
UNION ALL
 SELECT standings.ladder,
    standings.player_id,
    standings.sort_key,
    standings.figure,
    standings.played,
    standings.provisional,
    standings.batch,
    ARRAY[]::double precision[] AS beside
   FROM hill.standings
UNION ALL
 SELECT standings.ladder,
    standings.player_id,
    standings.sort_key,
    standings.figure,
    standings.played,
    standings.provisional,
    standings.batch,
    ARRAY[]::double precision[] AS beside
   FROM set_ratings.standings;


--
-- Data for Name: games; Type: TABLE DATA; Schema: archive; Owner: -
--

COPY archive.games (id, owner_id, played_on, score, yahtzees, house, rules, player, player_key, fingerprint, log) FROM stdin;
1	1	2026-12-27	47	0	t	forced	ann	ann	\\xd1d40e38ffe577b2ad8d4463d0211569	\\x22003800a00ac03b009b004c01c0044025007400b4015002001b0009000000000000
2	1	2026-01-06	244	0	f	forced	Annie	annie	\\x9bb5af5fcfe7038763735348abeb2443	\\x7687eaa03dbd14ba6d8bd58733774843df48f3286e090fbe8137392ba2ce52ae85e95067f67036462fc4ec2a248524c39f44af54f93788e719d86500
3	1	2026-01-06	231	0	f	forced	Annie	annie	\\x421f6699c295a9335bc71fb4d86e77a8	\\xa64212b132018095f506b554861b51b2c769aee99ede8987c253b843322e86c62215eaa89545b8b1eac323f3d0059fe48cae27647a5f07b16004
4	1	2026-01-06	235	0	f	forced	Annie	annie	\\x0a48b7871c02744c9a8c6c715f5a1ba6	\\xb253368fcb78f8710dc6a3a32b64168da4e09336f64de006dc503dafc65a4767026ea37cd03ef51c0c5893e5c795eb96be293ab830ea503bb01102
\.


--
-- Data for Name: house_games; Type: TABLE DATA; Schema: archive; Owner: -
--

COPY archive.house_games (id, player_id, rules, log, moves, ended_at, reviewed, given_away, score) FROM stdin;
1	1	forced	\\x22003800a00ac03b009b004c01c0044025007400b4015002001b0009000000000000	\N	2025-12-27 13:42:24.108383+00	t	198968120	47
\.


--
-- Data for Name: owners; Type: TABLE DATA; Schema: archive; Owner: -
--

COPY archive.owners (id, uploaded) FROM stdin;
1	3
\.


--
-- Data for Name: reviewer; Type: TABLE DATA; Schema: archive; Owner: -
--

COPY archive.reviewer (only_row, batch) FROM stdin;
t	1
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: archive; Owner: -
--

COPY archive.totals (player_id, finished, given_away, points, best, batch) FROM stdin;
1	1	198968120	47	47	1
\.


--
-- Data for Name: last_sweep; Type: TABLE DATA; Schema: directory; Owner: -
--

COPY directory.last_sweep (only_row, swept_at) FROM stdin;
t	2025-12-27 13:42:59.726504+00
\.


--
-- Data for Name: occupants; Type: TABLE DATA; Schema: directory; Owner: -
--

COPY directory.occupants (table_id, player_id, seat, heard_at, ticket, ticket_expires_at) FROM stdin;
5	48	N	2025-12-27 13:42:50.895446+00	\N	\N
5	49	E	2025-12-27 13:42:50.895446+00	\N	\N
5	50	S	2025-12-27 13:42:50.895446+00	\N	\N
5	-1	W	2025-12-27 13:42:50.895446+00	\N	\N
\.


--
-- Data for Name: tables; Type: TABLE DATA; Schema: directory; Owner: -
--

COPY directory.tables (id, host_id, game, address, note, ranked, invitation_only, version, opened_at) FROM stdin;
5	48	GAME_BRIDGE			t	f	9	2025-12-27 13:42:50.795942+00
\.


--
-- Data for Name: analyses; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.analyses (deal, tricks, imported, due_at) FROM stdin;
N:862.AK72.98.Q432 AQ7543..K532.KJ6 9.J965.AJ74.AT95 KJT.QT843.QT6.87	\\x080508050409040908050705030a030a04070407	t	2025-12-27 13:44:09.725566+00
N:T9.Q73.Q972.KQ98 KQ86543.KJ.K6.T4 J7.T8542.AJ4.J62 A2.A96.T853.A753	\\x060606060607050607060706020b020b020b0209	f	2025-12-27 13:44:18.195235+00
N:8765.QT4.J.QJ653 AJT.KJ63.AK9.AK7 KQ32.75.T8632.92 94.A982.Q754.T84	\\x04090409030a030a010c010b04090409020b020b	t	2025-12-27 13:44:19.872124+00
N:A3.973.KT54.J874 2.AJT852.QJ63.A3 KQJT874..7.KQT92 965.KQ64.A982.65	\\x0a020a0203090309030a030a0b020b0205060506	f	2025-12-27 13:44:22.652923+00
N:J653.52.8765.Q95 QT982.863.KT4.J6 K4.KQT9.Q93.T732 A7.AJ74.AJ2.AK84	\\x030a030a030a030a020a020a020b020b020a030a	t	2025-12-27 13:44:23.59863+00
N:A72.QT75.AJ2.KQ7 943.86.T964.A865 K8.J32.KQ875.T92 QJT65.AK94.3.J43	\\x0705070509030903090409040607060709040904	t	2025-12-27 13:44:28.14253+00
N:K972.QJ2.QJ92.K3 T43.965.A654.865 J.A87.T87.AQJ972 AQ865.KT43.K3.T4	\\x0904090409040904070607060607060708040804	t	2025-12-27 13:44:29.512173+00
N:54.T.AT4.KQJT852 AJT76.K765.63.A9 9.A84.KQJ972.763 KQ832.QJ932.85.4	\\x0b020b020a020a02030903090308030807060706	t	2025-12-27 13:44:31.38626+00
N:K7.K64.T986.JT96 AT842.J3.Q73.Q82 5.A9875.AKJ4.K43 QJ963.QT2.52.A75	\\x090408040a030a03090409030508050707060706	t	2025-12-27 13:44:31.483777+00
N:5.AJ.KJ95.AKJ532 983.QT954.A4.QT7 AKQ7.73.QT873.86 JT642.K862.62.94	\\x0b020b020c010c01070607060705070508030803	t	2025-12-27 13:44:32.441867+00
N:82.A9743.Q73.JT3 AQ93.QJ6.AJ86.A9 JT5.T2.42.K76542 K764.K85.KT95.Q8	\\x07060706020b020b05080508020b020b020b0209	t	2025-12-27 13:44:32.982201+00
N:J32.AJ9.6.AKJ862 K654.853.KJ3.T73 Q987.T76.A9752.Q AT.KQ42.QT84.954	\\x0903090307060706080508050903090308040804	t	2025-12-27 13:44:34.712392+00
N:T962.Q76.K2.KQ54 AKQJ8754.AT8.T.2 .K52.A9876543.63 3.J943.QJ.AJT987	\\x050805080a030a0305070407020a020a03050305	t	2025-12-27 13:44:35.811262+00
N:KJ963.92.J8.8654 QT.T753.762.AQ93 872.KJ6.AQ3.KJ72 A54.AQ84.KT954.T	\\x0706070604090409030a03090706070605080508	t	2025-12-27 13:44:36.086582+00
N:8762.A942.AJT.J8 AQ93.K875.KQ32.A 5.JT63.87.QT9652 KJT4.Q.9654.K743	\\x06070607030a020a05070507020b020b03090309	t	2025-12-27 13:44:37.757956+00
N:T75.AJ3.Q9742.JT 8.KQ762.AKT.AK73 AKJ6.T54.63.Q642 Q9432.98.J85.985	\\x0409040906070607050804080607060705080508	t	2025-12-27 13:44:38.917197+00
N:63.KJ2.AKJ92.J64 KT75.A73.T543.KQ 2.Q654.76.T98532 AQJ984.T98.Q8.A7	\\x0904090407050705070607060409040904090409	t	2025-12-27 13:44:39.673994+00
N:T8.J4.KT64.T6543 AJ9743.963.J3.A7 Q62.A82.A85.KQJ8 K5.KQT75.Q972.92	\\x0805080506060606030803080409040904060506	t	2025-12-27 13:44:40.611089+00
N:.KJT87.J764.QT73 K6542.952.QT3.84 AT987.A3.A82.A52 QJ3.Q64.K95.KJ96	\\x0a030a030a030a030a030a03080508050a030a03	t	2025-12-27 13:44:41.649648+00
N:A32.T842.Q852.65 75.KJ65.AKT73.K3 JT86.AQ.J9.QJ982 KQ94.973.64.AT74	\\x0508050705080508040904090408040805080508	t	2025-12-27 13:44:45.376634+00
N:Q6.AT.AT9542.Q42 J73.Q.Q8763.A976 A9852.986542..T8 KT4.KJ73.KJ.KJ53	\\x0309030905080508070507050607060704090409	t	2025-12-27 13:44:48.020442+00
N:AJ93.Q942.T75.A3 65.875.6.KJT9652 QT74.A6.Q932.Q84 K82.KJT3.AKJ84.7	\\x0408050807060706060507050804090408050805	t	2025-12-27 13:44:49.078272+00
N:QJ83.42.QJ54.KT4 92.AQ5.KT987.Q96 A7654.KJT963..J3 KT.87.A632.A8752	\\x0409040804090409090309030a030a0305080507	t	2025-12-27 13:44:49.694513+00
N:T63.AQJ.863.AKQJ Q752.T543.72.652 AK94.9876.A54.84 J8.K2.KQJT9.T973	\\x0b020b02090409040b020b020b020b020b020b02	t	2025-12-27 13:44:49.815248+00
N:865.QJ8.J953.AK4 QJ942.AKT2.K6.Q6 K.9654.QT84.T753 AT73.73.A72.J982	\\x0309030905080508030a030a020b020b020a020a	t	2025-12-27 13:44:49.929432+00
N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432	\\x000d000d0d000d00000d000d0d000d0000000000	t	2025-12-27 13:44:50.097137+00
N:8742.Q87.74.QT42 AKQ95.9643.Q8.53 T63.KJ.AKJ52.KJ9 J.AT52.T963.A876	\\x0706070607060706040904090508050806070607	f	2025-12-27 13:44:53.488051+00
\.


--
-- Data for Name: boards; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.boards (id, event_id, number, dealer, vulnerable, deal, method, field) FROM stdin;
1	1	1	N	None	N:862.AK72.98.Q432 AQ7543..K532.KJ6 9.J965.AJ74.AT95 KJT.QT843.QT6.87	mp	4
2	1	2	E	NS	N:8765.QT4.J.QJ653 AJT.KJ63.AK9.AK7 KQ32.75.T8632.92 94.A982.Q754.T84	mp	4
3	1	3	S	EW	N:J653.52.8765.Q95 QT982.863.KT4.J6 K4.KQT9.Q93.T732 A7.AJ74.AJ2.AK84	mp	4
4	1	4	W	All	N:A72.QT75.AJ2.KQ7 943.86.T964.A865 K8.J32.KQ875.T92 QJT65.AK94.3.J43	mp	4
5	1	5	N	NS	N:K972.QJ2.QJ92.K3 T43.965.A654.865 J.A87.T87.AQJ972 AQ865.KT43.K3.T4	mp	4
6	1	6	E	EW	N:54.T.AT4.KQJT852 AJT76.K765.63.A9 9.A84.KQJ972.763 KQ832.QJ932.85.4	mp	4
7	1	7	S	All	N:K7.K64.T986.JT96 AT842.J3.Q73.Q82 5.A9875.AKJ4.K43 QJ963.QT2.52.A75	mp	4
8	1	8	W	None	N:5.AJ.KJ95.AKJ532 983.QT954.A4.QT7 AKQ7.73.QT873.86 JT642.K862.62.94	mp	4
9	1	9	N	EW	N:82.A9743.Q73.JT3 AQ93.QJ6.AJ86.A9 JT5.T2.42.K76542 K764.K85.KT95.Q8	mp	4
10	1	10	E	All	N:J32.AJ9.6.AKJ862 K654.853.KJ3.T73 Q987.T76.A9752.Q AT.KQ42.QT84.954	mp	4
11	1	11	S	None	N:T962.Q76.K2.KQ54 AKQJ8754.AT8.T.2 .K52.A9876543.63 3.J943.QJ.AJT987	mp	4
12	1	12	W	NS	N:KJ963.92.J8.8654 QT.T753.762.AQ93 872.KJ6.AQ3.KJ72 A54.AQ84.KT954.T	mp	4
13	1	13	N	All	N:8762.A942.AJT.J8 AQ93.K875.KQ32.A 5.JT63.87.QT9652 KJT4.Q.9654.K743	mp	4
14	1	14	E	None	N:T75.AJ3.Q9742.JT 8.KQ762.AKT.AK73 AKJ6.T54.63.Q642 Q9432.98.J85.985	mp	4
15	1	15	S	NS	N:63.KJ2.AKJ92.J64 KT75.A73.T543.KQ 2.Q654.76.T98532 AQJ984.T98.Q8.A7	mp	4
16	1	16	W	EW	N:T8.J4.KT64.T6543 AJ9743.963.J3.A7 Q62.A82.A85.KQJ8 K5.KQT75.Q972.92	mp	4
17	1	17	N	None	N:.KJT87.J764.QT73 K6542.952.QT3.84 AT987.A3.A82.A52 QJ3.Q64.K95.KJ96	mp	4
18	1	18	E	NS	N:A32.T842.Q852.65 75.KJ65.AKT73.K3 JT86.AQ.J9.QJ982 KQ94.973.64.AT74	mp	4
19	1	19	S	EW	N:Q6.AT.AT9542.Q42 J73.Q.Q8763.A976 A9852.986542..T8 KT4.KJ73.KJ.KJ53	mp	4
20	1	20	W	All	N:AJ93.Q942.T75.A3 65.875.6.KJT9652 QT74.A6.Q932.Q84 K82.KJT3.AKJ84.7	mp	4
21	1	21	N	NS	N:QJ83.42.QJ54.KT4 92.AQ5.KT987.Q96 A7654.KJT963..J3 KT.87.A632.A8752	mp	4
22	2	1	N	None	N:T63.AQJ.863.AKQJ Q752.T543.72.652 AK94.9876.A54.84 J8.K2.KQJT9.T973	imp	2
23	2	2	E	NS	N:865.QJ8.J953.AK4 QJ942.AKT2.K6.Q6 K.9654.QT84.T753 AT73.73.A72.J982	imp	2
24	3	1	N	None	N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432	mp	2
25	3	2	E	NS	\N	mp	2
26	4	1	N	None	\N	imp	3
27	5	1	N	None	\N	imp	3
28	6	1	N	None	\N	butler	3
29	\N	1	N	None	N:T9.Q73.Q972.KQ98 KQ86543.KJ.K6.T4 J7.T8542.AJ4.J62 A2.A96.T853.A753	imp	0
30	\N	2	E	NS	N:A3.973.KT54.J874 2.AJT852.QJ63.A3 KQJT874..7.KQT92 965.KQ64.A982.65	mp	0
31	\N	3	S	EW	N:8742.Q87.74.QT42 AKQ95.9643.Q8.53 T63.KJ.AKJ52.KJ9 J.AT52.T963.A876	imp	0
\.


--
-- Data for Name: club_ladders; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.club_ladders (id, title, part_of, first_day, last_day, sources, series, min_boards, made_by) FROM stdin;
tuesdays	Tuesdays	imp	2026-01-01	2026-01-31	{SOURCE_IMPORTED}	Tuesday pairs	2	2
\.


--
-- Data for Name: credits; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.credits (board_id, ladder, players, points) FROM stdin;
24	mp	{24,25,28,29,26,27,30,31}	{72072000000,72072000000,0,0,0,0,72072000000,72072000000}
25	mp	{24,25,30,31,26,27,28,29}	{43243200000,43243200000,28828800000,28828800000,28828800000,28828800000,43243200000,43243200000}
1	mp	{1,9,22,23,20,21,10,11,12,13,18,19,14,15,16,17}	{72072000000,72072000000,0,0,24024000000,24024000000,48048000000,48048000000,48048000000,48048000000,24024000000,24024000000,0,0,72072000000,72072000000}
30	mp	{40,42,41,43}	{0,0,72072000000,72072000000}
4	mp	{22,23,10,11,1,9,12,13,20,21,14,15,16,17,18,19}	{48048000000,48048000000,24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,0,0,72072000000,72072000000}
5	mp	{10,11,22,23,1,9,12,13,20,21,14,15,18,19,16,17}	{36036000000,36036000000,36036000000,36036000000,0,0,72072000000,72072000000,72072000000,72072000000,0,0,36036000000,36036000000,36036000000,36036000000}
6	mp	{22,23,10,11,1,9,12,13,14,15,20,21,18,19,16,17}	{60060000000,60060000000,12012000000,12012000000,12012000000,12012000000,60060000000,60060000000,12012000000,12012000000,60060000000,60060000000,60060000000,60060000000,12012000000,12012000000}
7	mp	{22,23,12,13,14,15,10,11,1,9,16,17,20,21,18,19}	{12012000000,12012000000,60060000000,60060000000,12012000000,12012000000,60060000000,60060000000,72072000000,72072000000,0,0,48048000000,48048000000,24024000000,24024000000}
8	mp	{22,23,12,13,10,11,14,15,16,17,1,9,20,21,18,19}	{36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000}
9	mp	{22,23,12,13,10,11,14,15,16,17,1,9,20,21,18,19}	{0,0,72072000000,72072000000,60060000000,60060000000,12012000000,12012000000,24024000000,24024000000,48048000000,48048000000,60060000000,60060000000,12012000000,12012000000}
10	mp	{14,15,22,23,12,13,16,17,10,11,18,19,1,9,20,21}	{0,0,72072000000,72072000000,72072000000,72072000000,0,0,24024000000,24024000000,48048000000,48048000000,48048000000,48048000000,24024000000,24024000000}
11	mp	{22,23,14,15,16,17,12,13,10,11,18,19,1,9,20,21}	{24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,48048000000,48048000000,72072000000,72072000000,0,0,24024000000,24024000000,48048000000,48048000000}
12	mp	{22,23,14,15,16,17,12,13,10,11,18,19,1,9,20,21}	{0,0,72072000000,72072000000,24024000000,24024000000,48048000000,48048000000,60060000000,60060000000,12012000000,12012000000,60060000000,60060000000,12012000000,12012000000}
13	mp	{16,17,22,23,14,15,18,19,12,13,20,21,1,9,10,11}	{12012000000,12012000000,60060000000,60060000000,60060000000,60060000000,12012000000,12012000000,12012000000,12012000000,60060000000,60060000000,60060000000,60060000000,12012000000,12012000000}
14	mp	{22,23,16,17,14,15,18,19,12,13,20,21,10,11,1,9}	{12012000000,12012000000,60060000000,60060000000,72072000000,72072000000,0,0,48048000000,48048000000,24024000000,24024000000,12012000000,12012000000,60060000000,60060000000}
15	mp	{16,17,22,23,14,15,18,19,12,13,20,21,10,11,1,9}	{36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000,36036000000}
16	mp	{22,23,18,19,16,17,20,21,1,9,14,15,10,11,12,13}	{72072000000,72072000000,0,0,48048000000,48048000000,24024000000,24024000000,12012000000,12012000000,60060000000,60060000000,12012000000,12012000000,60060000000,60060000000}
17	mp	{22,23,18,19,16,17,20,21,14,15,1,9,12,13,10,11}	{48048000000,48048000000,24024000000,24024000000,24024000000,24024000000,48048000000,48048000000,0,0,72072000000,72072000000,72072000000,72072000000,0,0}
18	mp	{18,19,22,23,16,17,20,21,1,9,14,15,12,13,10,11}	{24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,48048000000,48048000000,72072000000,72072000000,0,0}
19	mp	{20,21,22,23,1,9,18,19,10,11,16,17,14,15,12,13}	{12012000000,12012000000,60060000000,60060000000,72072000000,72072000000,0,0,48048000000,48048000000,24024000000,24024000000,12012000000,12012000000,60060000000,60060000000}
20	mp	{20,21,22,23,18,19,1,9,10,11,16,17,14,15,12,13}	{72072000000,72072000000,0,0,36036000000,36036000000,36036000000,36036000000,0,0,72072000000,72072000000,36036000000,36036000000,36036000000,36036000000}
21	mp	{22,23,20,21,18,19,1,9,10,11,16,17,14,15,12,13}	{24024000000,24024000000,48048000000,48048000000,72072000000,72072000000,0,0,24024000000,24024000000,48048000000,48048000000,24024000000,24024000000,48048000000,48048000000}
2	mp	{1,9,22,23,20,21,10,11,18,19,12,13,14,15,16,17}	{20020000000,20020000000,52052000000,52052000000,43243200000,43243200000,28828800000,28828800000,68068000000,68068000000,4004000000,4004000000,20020000000,20020000000,52052000000,52052000000}
29	imp	{40,42,41,43,44,46,45,47}	{-3243240000,-3243240000,3243240000,3243240000,9009000000,9009000000,-9009000000,-9009000000}
22	imp	{1,9,10,11,12,13,14,15}	{-720720000,-720720000,720720000,720720000,720720000,720720000,-720720000,-720720000}
23	imp	{1,9,10,11,12,13,14,15}	{-4324320000,-4324320000,4324320000,4324320000,4324320000,4324320000,-4324320000,-4324320000}
26	imp	{32,33,26,27,28,29,30,31,34,35,36,37}	{6126120000,6126120000,-6126120000,-6126120000,-5405400000,-5405400000,5405400000,5405400000,-720720000,-720720000,720720000,720720000}
26	tuesdays	{32,33,26,27,28,29,30,31,34,35,36,37}	{6126120000,6126120000,-6126120000,-6126120000,-5405400000,-5405400000,5405400000,5405400000,-720720000,-720720000,720720000,720720000}
27	imp	{32,33,26,27,28,29,30,31,34,35,36,37}	{2522520000,2522520000,-2522520000,-2522520000,-3963960000,-3963960000,3963960000,3963960000,1441440000,1441440000,-1441440000,-1441440000}
27	tuesdays	{32,33,26,27,28,29,30,31,34,35,36,37}	{2522520000,2522520000,-2522520000,-2522520000,-3963960000,-3963960000,3963960000,3963960000,1441440000,1441440000,-1441440000,-1441440000}
28	imp	{32,39,26,27,28,29,30,31,34,35,36,37}	{0,0,0,0,-2162160000,-2162160000,2162160000,2162160000,2162160000,2162160000,-2162160000,-2162160000}
28	tuesdays	{32,39,26,27,28,29,30,31,34,35,36,37}	{0,0,0,0,-2162160000,-2162160000,2162160000,2162160000,2162160000,2162160000,-2162160000,-2162160000}
3	mp	{22,23,1,9,20,21,10,11,16,17,14,15}	{36036000000,36036000000,36036000000,36036000000,4004000000,4004000000,68068000000,68068000000,68068000000,68068000000,4004000000,4004000000}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.events (id, title, played_on, session, heading_key, fingerprint, method, boards, results, imported_by, file, imported_at) FROM stdin;
1	Made-up club night	2026-01-06		made-up club night\n2026-01-06\n	\\x26eb0dc2693715ff794fddef398880163837b282609d5add10277c692c07a8ae	mp	21	84	2	\\x252050424e20322e310a25204d6164652075703a207468697320636c75622c2069747320706c61796572732c20697473206465616c7320616e642069747320726573756c7473206e6576657220657869737465642e0a0a5b4576656e74202223234d6164652d757020636c7562206e69676874225d0a5b4461746520222323323032362e30312e3036225d0a5b53636f72696e67202223234d61746368506f696e7473225d0a5b426f617264202231225d0a5b4465616c657220224e225d0a5b56756c6e657261626c6520224e6f6e65225d0a5b4465616c20224e3a3836322e414b37322e39382e51343332204151373534332e2e4b3533322e4b4a3620392e4a3936352e414a37342e41543935204b4a542e51543834332e5154362e3837225d0a5b546f74616c53636f72655461626c6520225061697249643b4e616d6573225d0a3120224164612046696e657373653b42656e20527566666c65220a322022436c656f205472756d7065723b4465762053717565657a79220a332022456c696e20c3967665726269643b46696e6e20536c616d6d220a34202247697461204475636b696e673b4875676f20456e64706c6179220a352022496ec3a8732044756d6d793b4a6f6e20566f6964736f6e220a3620224b6972612053746f707065723b4c656f2054656e616365220a3720224d696e61204b696269747a3b4e6f6f72205265646f75626c65220a3820224f74746f205061727473636f72653b50696120596172626f726f756768220a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3120382033532020452020390a3720322033532020452020390a3320362033532020452020380a3420352033532020452031300a0a5b426f617264202232225d0a5b4465616c6572202245225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a383736352e5154342e4a2e514a36353320414a542e4b4a36332e414b392e414b37204b5133322e37352e54383633322e39322039342e413938322e513735342e543834225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3120382034482020452031320a3720322036482020452031310a3620332034482020452031310a3420352034482020452031320a0a5b426f617264202233225d0a5b4465616c6572202253225d0a5b56756c6e657261626c6520224557225d0a5b4465616c20224e3a4a3635332e35322e383736352e5139352051543938322e3836332e4b54342e4a36204b342e4b5154392e5139332e543733322041372e414a37342e414a322e414b3834225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203120334e5420572031310a37203220334e5420572031320a36203320334e5420572031310a35203420334e5420572020390a0a5b426f617264202234225d0a5b4465616c6572202257225d0a5b56756c6e657261626c652022416c6c225d0a5b4465616c20224e3a4137322e515437352e414a322e4b5137203934332e38362e543936342e41383635204b382e4a33322e4b513837352e54393220514a5436352e414b39342e332e4a3433225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203220334e54204e2031300a31203320334e54204e2031300a37203420334e54204e2031300a35203620334e54204e2020390a0a5b426f617264202235225d0a5b4465616c657220224e225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a4b3937322e514a322e514a39322e4b33205434332e3936352e413635342e383635204a2e4138372e5438372e41514a3937322041513836352e4b5434332e4b332e5434225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a32203820324e54204e2020390a31203320334e54204e2020380a37203420334e54204e2020390a36203520324e54204e2020390a0a5b426f617264202236225d0a5b4465616c6572202245225d0a5b56756c6e657261626c6520224557225d0a5b4465616c20224e3a35342e542e4154342e4b514a5438353220414a5437362e4b3736352e36332e413920392e4138342e4b514a3937322e373633204b513833322e514a3933322e38352e34225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203220334320204e2020390a31203320344320204e2020390a34203720344320204e2020390a36203520334320204e2020390a0a5b426f617264202237225d0a5b4465616c6572202253225d0a5b56756c6e657261626c652022416c6c225d0a5b4465616c20224e3a4b372e4b36342e543938362e4a5439362041543834322e4a332e5137332e51383220352e41393837352e414b4a342e4b343320514a3936332e5154322e35322e413735225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820332034482020532020390a3420322033482020532020380a3120352032482020532020390a3720362032482020532020380a0a5b426f617264202238225d0a5b4465616c6572202257225d0a5b56756c6e657261626c6520224e6f6e65225d0a5b4465616c20224e3a352e414a2e4b4a39352e414b4a353332203938332e51543935342e41342e51543720414b51372e37332e51543837332e3836204a543634322e4b3836322e36322e3934225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203320334e54204e2031300a32203420334e54204e2031300a35203120334e54204e2031300a37203620334e54204e2031300a0a5b426f617264202239225d0a5b4465616c657220224e225d0a5b56756c6e657261626c6520224557225d0a5b4465616c20224e3a38322e41393734332e5137332e4a543320415139332e514a362e414a38362e4139204a54352e54322e34322e4b3736353432204b3736342e4b38352e4b5439352e5138225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820332034532020452031330a3220342034532020452031310a3520312034532020452031320a3720362034532020452031310a0a5b426f61726420223130225d0a5b4465616c6572202245225d0a5b56756c6e657261626c652022416c6c225d0a5b4465616c20224e3a4a33322e414a392e362e414b4a383632204b3635342e3835332e4b4a332e54373320513938372e5437362e41393735322e512041542e4b5134322e515438342e393534225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a34203820334e54204e2020370a33203520314e54204e2020390a32203620334e54204e2020380a31203720324e54204e2020380a0a5b426f61726420223131225d0a5b4465616c6572202253225d0a5b56756c6e657261626c6520224e6f6e65225d0a5b4465616c20224e3a543936322e5137362e4b322e4b51353420414b514a383735342e4154382e542e32202e4b35322e41393837363534332e363320332e4a3934332e514a2e414a54393837225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820342034532020452031310a3520332034532020452031310a3220362034532020452020390a3120372034532020452031310a0a5b426f61726420223132225d0a5b4465616c6572202257225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a4b4a3936332e39322e4a382e383635342051542e543735332e3736322e41513933203837322e4b4a362e4151332e4b4a3732204135342e415138342e4b543935342e54225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820342032482020572020390a3520332032482020572020380a3220362033482020572020380a3120372032482020572020370a0a5b426f61726420223133225d0a5b4465616c657220224e225d0a5b56756c6e657261626c652022416c6c225d0a5b4465616c20224e3a383736322e413934322e414a542e4a3820415139332e4b3837352e4b5133322e4120352e4a5436332e38372e515439363532204b4a54342e512e393635342e4b373433225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3520382034532020452031310a3420362034532020452031300a3320372034532020452031310a3120322034532020452031300a0a5b426f61726420223134225d0a5b4465616c6572202245225d0a5b56756c6e657261626c6520224e6f6e65225d0a5b4465616c20224e3a5437352e414a332e51393734322e4a5420382e4b513736322e414b542e414b373320414b4a362e5435342e36332e513634322051393433322e39382e4a38352e393835225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203520324e5420452020380a34203620324e5420452020360a33203720324e5420452020370a32203120314e5420452020380a0a5b426f61726420223135225d0a5b4465616c6572202253225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a36332e4b4a322e414b4a39322e4a3634204b5437352e4137332e543534332e4b5120322e513635342e37362e5439383533322041514a3938342e5439382e51382e4137225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3520382034532020572031320a3420362034532020572031320a3320372034532020572031320a3220312034532020572031320a0a5b426f61726420223136225d0a5b4465616c6572202257225d0a5b56756c6e657261626c6520224557225d0a5b4465616c20224e3a54382e4a342e4b5436342e543635343320414a393734332e3936332e4a332e4137205136322e4138322e4138352e4b514a38204b352e4b515437352e513937322e3932225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820362033432020532020390a3520372032432020532020380a3120342033432020532020380a3220332033432020532020380a0a5b426f61726420223137225d0a5b4465616c657220224e225d0a5b56756c6e657261626c6520224e6f6e65225d0a5b4465616c20224e3a2e4b4a5438372e4a3736342e51543733204b363534322e3935322e5154332e38342041543938372e41332e4138322e41353220514a332e5136342e4b39352e4b4a3936225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a38203620324e5420532020390a35203720324e5420532020380a34203120324e5420532020370a33203220334e5420532020390a0a5b426f61726420223138225d0a5b4465616c6572202245225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a4133322e543834322e513835322e36352037352e4b4a36352e414b5437332e4b33204a5438362e41512e4a392e514a393832204b5139342e3937332e36342e41543734225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a36203820314e5420452020380a35203720324e5420452020380a31203420314e5420452020380a33203220334e5420452020380a0a5b426f61726420223139225d0a5b4465616c6572202253225d0a5b56756c6e657261626c6520224557225d0a5b4465616c20224e3a51362e41542e4154393534322e513432204a37332e512e51383736332e413937362041393835322e3938363534322e2e5438204b54342e4b4a37332e4b4a2e4b4a3533225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a37203820324e5420572020390a31203620324e5420572020370a32203520324e5420572020380a34203320324e5420572020390a0a5b426f61726420223230225d0a5b4465616c6572202257225d0a5b56756c6e657261626c652022416c6c225d0a5b4465616c20224e3a414a39332e513934322e5437352e41332036352e3837352e362e4b4a543936353220515437342e41362e513933322e513834204b38322e4b4a54332e414b4a38342e37225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a37203820325320204e2020390a36203120325320204e2020380a32203520335320204e2020380a34203320325320204e2020380a0a5b426f61726420223231225d0a5b4465616c657220224e225d0a5b56756c6e657261626c6520224e53225d0a5b4465616c20224e3a514a38332e34322e514a35342e4b54342039322e4151352e4b543938372e5139362041373635342e4b4a543936332e2e4a33204b542e38372e413633322e4138373532225d0a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b436f6e74726163743b4465636c617265723b526573756c74225d0a3820372034442020452031300a3620312035442020452031300a3220352033442020452031300a3420332033442020452031300a	2025-12-27 13:42:08.962698+00
2	Made-up match	\N		made-up match\n\n	\\x3b9c3026f9be479ea99558c2229bca3d09dfdabf5c2aa9e19cc2faa7b0ee3330	imp	2	4	2	\\x76677c4d6164652d7570206d617463682c2c492c312c322c5265642c302c426c75652c307c0a71787c6f317c706e7c42656e20527566666c652c4465762053717565657a792c4164612046696e657373652c436c656f205472756d7065727c6d647c3353414b39344839383736444135344338342c534a38484b32444b514a543943543937332c535436334841514a4438363343414b514a2c53513735324854353433443732433635327c73767c6f7c0a6d627c314e7c6d627c707c6d627c3243217c616e7c537461796d616e7c6d627c707c6d627c3244217c616e7c6e6f206d616a6f727c6d627c707c6d627c334e7c6d627c707c6d627c707c6d627c707c0a70637c44327c70637c44347c70637c44397c70637c44337c70637c48327c70637c484a7c70637c48337c70637c48367c70637c53337c70637c53327c70637c53347c70637c53387c70637c43337c70637c434a7c70637c43327c70637c43347c70637c53367c70637c53357c70637c534b7c70637c534a7c70637c48377c70637c484b7c70637c48417c70637c48347c70637c44367c70637c44377c70637c44417c70637c44547c70637c43387c70637c43377c70637c43517c70637c43357c70637c48517c70637c48357c70637c48387c70637c43397c70637c434b7c70637c43367c70637c44357c70637c43547c70637c43417c70637c53377c70637c48397c70637c444a7c70637c53547c70637c53517c70637c53417c70637c44517c70637c53397c70637c444b7c70637c44387c70637c48547c0a71787c63317c706e7c46696e6e20536c616d6d2c4875676f20456e64706c61792c456c696e20c3967665726269642c47697461204475636b696e677c6d647c3353414b39344839383736444135344338342c534a38484b32444b514a543943543937332c535436334841514a4438363343414b514a2c53513735324854353433443732433635327c73767c6f7c0a6d627c314e7c6d627c707c6d627c334e7c6d627c707c6d627c707c6d627c707c0a70637c53517c70637c534b7c70637c53387c70637c53337c70637c43347c70637c43547c70637c434a7c70637c43327c70637c44337c70637c44327c70637c44347c70637c44397c70637c48327c70637c484a7c70637c48337c70637c48367c70637c53367c70637c53327c70637c53417c70637c534a7c70637c53347c70637c43337c70637c53547c70637c53357c70637c44367c70637c44377c70637c44417c70637c44547c70637c53397c70637c43377c70637c44387c70637c53377c70637c48377c70637c484b7c70637c48417c70637c48347c70637c43517c70637c43357c70637c43387c70637c43397c70637c48517c70637c48357c70637c48387c70637c444a7c70637c434b7c70637c43367c70637c44357c70637c44517c70637c43417c70637c48547c70637c48397c70637c444b7c0a71787c6f327c706e7c42656e20527566666c652c4465762053717565657a792c4164612046696e657373652c436c656f205472756d7065727c6d647c34534b4839363534445154383443543735332c534154373348373344413732434a3938322c5338363548514a38444a39353343414b342c53514a39343248414b5432444b364351367c73767c6e7c0a6d627c31537c6d627c707c6d627c3353217c616e7c696e76697465732067616d657c6d627c707c6d627c34537c6d627c707c6d627c707c6d627c707c0a70637c43337c70637c43327c70637c434b7c70637c43367c70637c44337c70637c44367c70637c44387c70637c44417c70637c44327c70637c44357c70637c444b7c70637c44347c70637c53327c70637c534b7c70637c53417c70637c53357c70637c48337c70637c48387c70637c48547c70637c48347c70637c53347c70637c48357c70637c53547c70637c53367c70637c53337c70637c53387c70637c53397c70637c43357c70637c534a7c70637c48367c70637c53377c70637c43347c70637c43517c70637c43377c70637c43387c70637c43417c70637c44397c70637c53517c70637c44547c70637c44377c70637c484b7c70637c48397c70637c48377c70637c484a7c70637c48417c70637c43547c70637c43397c70637c48517c70637c48327c70637c44517c70637c434a7c70637c444a7c0a71787c63327c706e7c46696e6e20536c616d6d2c4875676f20456e64706c61792c456c696e20c3967665726269642c47697461204475636b696e677c6d647c34534b4839363534445154383443543735332c534154373348373344413732434a3938322c5338363548514a38444a39353343414b342c53514a39343248414b5432444b364351367c73767c6e7c0a6d627c31537c6d627c707c6d627c32537c6d627c707c6d627c707c6d627c707c0a70637c534b7c70637c53417c70637c53357c70637c53327c70637c44327c70637c444a7c70637c444b7c70637c44347c70637c53347c70637c43337c70637c53547c70637c53367c70637c43327c70637c434b7c70637c43367c70637c43357c70637c44337c70637c44367c70637c44387c70637c44417c70637c48337c70637c48387c70637c48547c70637c48347c70637c53397c70637c48357c70637c53337c70637c53387c70637c534a7c70637c48367c70637c53377c70637c43347c70637c43517c70637c43377c70637c43387c70637c43417c70637c44357c70637c53517c70637c44547c70637c44377c70637c484b7c70637c48397c70637c48377c70637c484a7c70637c48417c70637c43547c70637c43397c70637c48517c70637c48327c70637c44517c70637c434a7c70637c44397c0a	2025-12-27 13:42:09.310076+00
3	Tuesday & more	2026-02-01		tuesday & more\n2026-02-01\n	\\x5c03e438c81268f0eb539a32eb9bedd2e46e45e0bd8dd5f99bfc02569242e988	mp	2	4	2	\\x3c3f786d6c2076657273696f6e3d22312e30223f3e0a3c21444f43545950452055534542494f2053595354454d202275736562696f5f76315f322e647464223e0a3c55534542494f2056657273696f6e3d22312e32223e0a3c4556454e54204556454e545f545950453d224d505f5041495253223e0a20203c4556454e545f4445534352495054494f4e3e547565736461792026616d703b206d6f72653c2f4556454e545f4445534352495054494f4e3e0a20203c444154453e30312f30322f323032363c2f444154453e0a20203c57494e4e45525f545950453e323c2f57494e4e45525f545950453e0a20203c5041525449434950414e54533e0a202020203c504149523e0a2020202020203c504149525f4e554d4245523e314e533c2f504149525f4e554d4245523e0a2020202020203c504c415945523e3c504c415945525f4e414d453ec385736120c396626572673c2f504c415945525f4e414d453e3c4e4154494f4e414c5f49445f4e554d4245523e3030373c2f4e4154494f4e414c5f49445f4e554d4245523e3c2f504c415945523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e426f20456b3c2f504c415945525f4e414d453e3c4e4154494f4e414c5f49445f4e554d4245523e303c2f4e4154494f4e414c5f49445f4e554d4245523e3c2f504c415945523e0a202020203c2f504149523e0a202020203c504149523e0a2020202020203c504149525f4e554d4245523e324e533c2f504149525f4e554d4245523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e43793c2f504c415945525f4e414d453e3c2f504c415945523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e44693c2f504c415945525f4e414d453e3c2f504c415945523e0a202020203c2f504149523e0a202020203c504149523e0a2020202020203c504149525f4e554d4245523e3145573c2f504149525f4e554d4245523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e45643c2f504c415945525f4e414d453e3c2f504c415945523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e466c6f3c2f504c415945525f4e414d453e3c2f504c415945523e0a202020203c2f504149523e0a202020203c504149523e0a2020202020203c504149525f4e554d4245523e3245573c2f504149525f4e554d4245523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e4775733c2f504c415945525f4e414d453e3c2f504c415945523e0a2020202020203c504c415945523e3c504c415945525f4e414d453e48616c3c2f504c415945525f4e414d453e3c2f504c415945523e0a202020203c2f504149523e0a20203c2f5041525449434950414e54533e0a20203c424f4152443e0a202020203c424f4152445f4e554d4245523e313c2f424f4152445f4e554d4245523e0a202020203c54524156454c4c45525f4c494e453e0a2020202020203c4e535f504149525f4e554d4245523e314e533c2f4e535f504149525f4e554d4245523e3c45575f504149525f4e554d4245523e3145573c2f45575f504149525f4e554d4245523e0a2020202020203c434f4e54524143543e34533c2f434f4e54524143543e3c504c415945445f42593e4e3c2f504c415945445f42593e3c4c4541443e3130483c2f4c4541443e3c545249434b533e31333c2f545249434b533e3c53434f52453e3531303c2f53434f52453e0a202020203c2f54524156454c4c45525f4c494e453e0a202020203c54524156454c4c45525f4c494e453e0a2020202020203c4e535f504149525f4e554d4245523e324e533c2f4e535f504149525f4e554d4245523e3c45575f504149525f4e554d4245523e3245573c2f45575f504149525f4e554d4245523e0a2020202020203c434f4e54524143543e504153533c2f434f4e54524143543e3c53434f52453e303c2f53434f52453e0a202020203c2f54524156454c4c45525f4c494e453e0a20203c2f424f4152443e0a20203c424f4152443e0a202020203c424f4152445f4e554d4245523e323c2f424f4152445f4e554d4245523e0a202020203c54524156454c4c45525f4c494e453e0a2020202020203c4e535f504149525f4e554d4245523e314e533c2f4e535f504149525f4e554d4245523e3c45575f504149525f4e554d4245523e3245573c2f45575f504149525f4e554d4245523e0a2020202020203c53434f52453e41363034303c2f53434f52453e0a202020203c2f54524156454c4c45525f4c494e453e0a202020203c54524156454c4c45525f4c494e453e0a2020202020203c4e535f504149525f4e554d4245523e324e533c2f4e535f504149525f4e554d4245523e3c45575f504149525f4e554d4245523e3145573c2f45575f504149525f4e554d4245523e0a2020202020203c53434f52453e41343036303c2f53434f52453e0a202020203c2f54524156454c4c45525f4c494e453e0a20203c2f424f4152443e0a3c2f4556454e543e0a3c48414e445345543e0a20203c424f4152443e0a202020203c424f4152445f4e554d4245523e313c2f424f4152445f4e554d4245523e0a202020203c48414e443e3c444952454354494f4e3e4e6f7274683c2f444952454354494f4e3e3c5350414445533e414b514a5439383736353433323c2f5350414445533e3c2f48414e443e0a202020203c48414e443e3c444952454354494f4e3e456173743c2f444952454354494f4e3e3c4845415254533e414b514a5439383736353433323c2f4845415254533e3c2f48414e443e0a202020203c48414e443e3c444952454354494f4e3e536f7574683c2f444952454354494f4e3e3c4449414d4f4e44533e414b514a5439383736353433323c2f4449414d4f4e44533e3c2f48414e443e0a202020203c48414e443e3c444952454354494f4e3e576573743c2f444952454354494f4e3e3c434c5542533e414b514a5439383736353433323c2f434c5542533e3c2f48414e443e0a20203c2f424f4152443e0a3c2f48414e445345543e0a3c2f55534542494f3e0a	2025-12-27 13:42:09.598309+00
4	Tuesday pairs	2026-01-06		tuesday pairs\n2026-01-06\n	\\x41a86d4c0f37b1f94e99b23c1715c8451d9004c511b8c36b124708cd3d694d2e	imp	1	3	2	\\x5b446174652022323032362e30312e3036225d0a5b4576656e74202254756573646179207061697273225d0a5b426f617264202231225d0a5b53636f72696e672022494d50225d0a5b546f74616c53636f72655461626c6520225061697249643b4e616d6573225d0a3120224976793b426f62220a32202243793b4469220a33202245643b466c6f220a3420224775733b48616c220a3520224b69743b4c75220a3620224d6f3b4e6564220a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b53636f72655f4e53225d0a312032203432300a332034202d35300a352036203134300a	2025-12-27 13:42:09.883153+00
5	Tuesday pairs	2026-01-13		tuesday pairs\n2026-01-13\n	\\xdc5e663ffc80c7e5ed9e2c48093571aad02b76d3b24b8514160ab5e66c716800	imp	1	3	2	\\x5b446174652022323032362e30312e3133225d0a5b4576656e74202254756573646179207061697273225d0a5b426f617264202231225d0a5b53636f72696e672022494d50225d0a5b546f74616c53636f72655461626c6520225061697249643b4e616d6573225d0a312022497669653b426f62220a32202243793b4469220a33202245643b466c6f220a3420224775733b48616c220a3520224b69743b4c75220a3620224d6f3b4e6564220a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b53636f72655f4e53225d0a312032203137300a332034202d35300a352036203134300a	2025-12-27 13:42:10.297888+00
6	Tuesday pairs	2026-01-20		tuesday pairs\n2026-01-20\n	\\x0c4258b76ed964b00225c06a9258ee341c51a33361cd43fa997d20743e1d7fec	butler	1	3	2	\\x5b446174652022323032362e30312e3230225d0a5b4576656e74202254756573646179207061697273225d0a5b426f617264202231225d0a5b53636f72696e672022494d50225d0a5b546f74616c53636f72655461626c6520225061697249643b4e616d6573225d0a3120224976793b4a6f220a32202243793b4469220a33202245643b466c6f220a3420224775733b48616c220a3520224b69743b4c75220a3620224d6f3b4e6564220a5b53636f72655461626c6520225061697249645f4e533b5061697249645f45573b53636f72655f4e53225d0a3120322035300a332034202d35300a352036203134300a	2025-12-27 13:42:10.638977+00
\.


--
-- Data for Name: marks; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.marks (id, board_id) FROM stdin;
\.


--
-- Data for Name: open_boards; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.open_boards (board_id, method, places, taken, finished, hand_out_until, robot_tables, robots_due_at) FROM stdin;
30	mp	2	1	1	2127-01-03 13:42:20.100352+00	1	2025-12-27 13:42:22.651189+00
31	imp	2	1	0	2127-01-03 13:42:50.901816+00	1	2025-12-27 13:42:53.485291+00
\.


--
-- Data for Name: played; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.played (board_id, player_id, played_at) FROM stdin;
24	24	2025-02-01 00:00:00+00
24	25	2025-02-01 00:00:00+00
24	26	2025-02-01 00:00:00+00
24	27	2025-02-01 00:00:00+00
24	28	2025-02-01 00:00:00+00
24	29	2025-02-01 00:00:00+00
24	30	2025-02-01 00:00:00+00
24	31	2025-02-01 00:00:00+00
25	24	2025-02-01 00:00:00+00
25	25	2025-02-01 00:00:00+00
25	26	2025-02-01 00:00:00+00
25	27	2025-02-01 00:00:00+00
25	28	2025-02-01 00:00:00+00
25	29	2025-02-01 00:00:00+00
25	30	2025-02-01 00:00:00+00
25	31	2025-02-01 00:00:00+00
26	26	2025-01-06 00:00:00+00
26	27	2025-01-06 00:00:00+00
26	28	2025-01-06 00:00:00+00
26	29	2025-01-06 00:00:00+00
26	30	2025-01-06 00:00:00+00
26	31	2025-01-06 00:00:00+00
26	32	2025-01-06 00:00:00+00
26	33	2025-01-06 00:00:00+00
26	34	2025-01-06 00:00:00+00
26	35	2025-01-06 00:00:00+00
26	36	2025-01-06 00:00:00+00
26	37	2025-01-06 00:00:00+00
28	26	2025-01-20 00:00:00+00
28	27	2025-01-20 00:00:00+00
28	28	2025-01-20 00:00:00+00
28	29	2025-01-20 00:00:00+00
28	30	2025-01-20 00:00:00+00
28	31	2025-01-20 00:00:00+00
28	32	2025-01-20 00:00:00+00
28	34	2025-01-20 00:00:00+00
28	35	2025-01-20 00:00:00+00
28	36	2025-01-20 00:00:00+00
28	37	2025-01-20 00:00:00+00
28	39	2025-01-20 00:00:00+00
27	26	2025-01-13 00:00:00+00
27	27	2025-01-13 00:00:00+00
27	28	2025-01-13 00:00:00+00
27	29	2025-01-13 00:00:00+00
27	30	2025-01-13 00:00:00+00
27	31	2025-01-13 00:00:00+00
27	32	2025-01-13 00:00:00+00
27	33	2025-01-13 00:00:00+00
27	34	2025-01-13 00:00:00+00
27	35	2025-01-13 00:00:00+00
27	36	2025-01-13 00:00:00+00
27	37	2025-01-13 00:00:00+00
1	1	2025-01-06 00:00:00+00
1	9	2025-01-06 00:00:00+00
1	10	2025-01-06 00:00:00+00
1	11	2025-01-06 00:00:00+00
1	12	2025-01-06 00:00:00+00
1	13	2025-01-06 00:00:00+00
1	14	2025-01-06 00:00:00+00
1	15	2025-01-06 00:00:00+00
1	16	2025-01-06 00:00:00+00
1	17	2025-01-06 00:00:00+00
1	18	2025-01-06 00:00:00+00
1	19	2025-01-06 00:00:00+00
1	20	2025-01-06 00:00:00+00
1	21	2025-01-06 00:00:00+00
1	22	2025-01-06 00:00:00+00
1	23	2025-01-06 00:00:00+00
2	1	2025-01-06 00:00:00+00
2	9	2025-01-06 00:00:00+00
2	10	2025-01-06 00:00:00+00
2	11	2025-01-06 00:00:00+00
2	12	2025-01-06 00:00:00+00
2	13	2025-01-06 00:00:00+00
2	14	2025-01-06 00:00:00+00
2	15	2025-01-06 00:00:00+00
2	16	2025-01-06 00:00:00+00
2	17	2025-01-06 00:00:00+00
2	18	2025-01-06 00:00:00+00
2	19	2025-01-06 00:00:00+00
2	20	2025-01-06 00:00:00+00
2	21	2025-01-06 00:00:00+00
2	22	2025-01-06 00:00:00+00
2	23	2025-01-06 00:00:00+00
3	1	2025-01-06 00:00:00+00
3	9	2025-01-06 00:00:00+00
3	10	2025-01-06 00:00:00+00
3	11	2025-01-06 00:00:00+00
3	12	2025-01-06 00:00:00+00
3	13	2025-01-06 00:00:00+00
3	14	2025-01-06 00:00:00+00
3	15	2025-01-06 00:00:00+00
3	16	2025-01-06 00:00:00+00
3	17	2025-01-06 00:00:00+00
3	18	2025-01-06 00:00:00+00
3	19	2025-01-06 00:00:00+00
3	20	2025-01-06 00:00:00+00
3	21	2025-01-06 00:00:00+00
3	22	2025-01-06 00:00:00+00
3	23	2025-01-06 00:00:00+00
4	1	2025-01-06 00:00:00+00
4	9	2025-01-06 00:00:00+00
4	10	2025-01-06 00:00:00+00
4	11	2025-01-06 00:00:00+00
4	12	2025-01-06 00:00:00+00
4	13	2025-01-06 00:00:00+00
4	14	2025-01-06 00:00:00+00
4	15	2025-01-06 00:00:00+00
4	16	2025-01-06 00:00:00+00
4	17	2025-01-06 00:00:00+00
4	18	2025-01-06 00:00:00+00
4	19	2025-01-06 00:00:00+00
4	20	2025-01-06 00:00:00+00
4	21	2025-01-06 00:00:00+00
4	22	2025-01-06 00:00:00+00
4	23	2025-01-06 00:00:00+00
5	1	2025-01-06 00:00:00+00
5	9	2025-01-06 00:00:00+00
5	10	2025-01-06 00:00:00+00
5	11	2025-01-06 00:00:00+00
5	12	2025-01-06 00:00:00+00
5	13	2025-01-06 00:00:00+00
5	14	2025-01-06 00:00:00+00
5	15	2025-01-06 00:00:00+00
5	16	2025-01-06 00:00:00+00
5	17	2025-01-06 00:00:00+00
5	18	2025-01-06 00:00:00+00
5	19	2025-01-06 00:00:00+00
5	20	2025-01-06 00:00:00+00
5	21	2025-01-06 00:00:00+00
5	22	2025-01-06 00:00:00+00
5	23	2025-01-06 00:00:00+00
6	1	2025-01-06 00:00:00+00
6	9	2025-01-06 00:00:00+00
6	10	2025-01-06 00:00:00+00
6	11	2025-01-06 00:00:00+00
6	12	2025-01-06 00:00:00+00
6	13	2025-01-06 00:00:00+00
6	14	2025-01-06 00:00:00+00
6	15	2025-01-06 00:00:00+00
6	16	2025-01-06 00:00:00+00
6	17	2025-01-06 00:00:00+00
6	18	2025-01-06 00:00:00+00
6	19	2025-01-06 00:00:00+00
6	20	2025-01-06 00:00:00+00
6	21	2025-01-06 00:00:00+00
6	22	2025-01-06 00:00:00+00
6	23	2025-01-06 00:00:00+00
7	1	2025-01-06 00:00:00+00
7	9	2025-01-06 00:00:00+00
7	10	2025-01-06 00:00:00+00
7	11	2025-01-06 00:00:00+00
7	12	2025-01-06 00:00:00+00
7	13	2025-01-06 00:00:00+00
7	14	2025-01-06 00:00:00+00
7	15	2025-01-06 00:00:00+00
7	16	2025-01-06 00:00:00+00
7	17	2025-01-06 00:00:00+00
7	18	2025-01-06 00:00:00+00
7	19	2025-01-06 00:00:00+00
7	20	2025-01-06 00:00:00+00
7	21	2025-01-06 00:00:00+00
7	22	2025-01-06 00:00:00+00
7	23	2025-01-06 00:00:00+00
8	1	2025-01-06 00:00:00+00
8	9	2025-01-06 00:00:00+00
8	10	2025-01-06 00:00:00+00
8	11	2025-01-06 00:00:00+00
8	12	2025-01-06 00:00:00+00
8	13	2025-01-06 00:00:00+00
8	14	2025-01-06 00:00:00+00
8	15	2025-01-06 00:00:00+00
8	16	2025-01-06 00:00:00+00
8	17	2025-01-06 00:00:00+00
8	18	2025-01-06 00:00:00+00
8	19	2025-01-06 00:00:00+00
8	20	2025-01-06 00:00:00+00
8	21	2025-01-06 00:00:00+00
8	22	2025-01-06 00:00:00+00
8	23	2025-01-06 00:00:00+00
9	1	2025-01-06 00:00:00+00
9	9	2025-01-06 00:00:00+00
9	10	2025-01-06 00:00:00+00
9	11	2025-01-06 00:00:00+00
9	12	2025-01-06 00:00:00+00
9	13	2025-01-06 00:00:00+00
9	14	2025-01-06 00:00:00+00
9	15	2025-01-06 00:00:00+00
9	16	2025-01-06 00:00:00+00
9	17	2025-01-06 00:00:00+00
9	18	2025-01-06 00:00:00+00
9	19	2025-01-06 00:00:00+00
9	20	2025-01-06 00:00:00+00
9	21	2025-01-06 00:00:00+00
9	22	2025-01-06 00:00:00+00
9	23	2025-01-06 00:00:00+00
10	1	2025-01-06 00:00:00+00
10	9	2025-01-06 00:00:00+00
10	10	2025-01-06 00:00:00+00
10	11	2025-01-06 00:00:00+00
10	12	2025-01-06 00:00:00+00
10	13	2025-01-06 00:00:00+00
10	14	2025-01-06 00:00:00+00
10	15	2025-01-06 00:00:00+00
10	16	2025-01-06 00:00:00+00
10	17	2025-01-06 00:00:00+00
10	18	2025-01-06 00:00:00+00
10	19	2025-01-06 00:00:00+00
10	20	2025-01-06 00:00:00+00
10	21	2025-01-06 00:00:00+00
10	22	2025-01-06 00:00:00+00
10	23	2025-01-06 00:00:00+00
11	1	2025-01-06 00:00:00+00
11	9	2025-01-06 00:00:00+00
11	10	2025-01-06 00:00:00+00
11	11	2025-01-06 00:00:00+00
11	12	2025-01-06 00:00:00+00
11	13	2025-01-06 00:00:00+00
11	14	2025-01-06 00:00:00+00
11	15	2025-01-06 00:00:00+00
11	16	2025-01-06 00:00:00+00
11	17	2025-01-06 00:00:00+00
11	18	2025-01-06 00:00:00+00
11	19	2025-01-06 00:00:00+00
11	20	2025-01-06 00:00:00+00
11	21	2025-01-06 00:00:00+00
11	22	2025-01-06 00:00:00+00
11	23	2025-01-06 00:00:00+00
12	1	2025-01-06 00:00:00+00
12	9	2025-01-06 00:00:00+00
12	10	2025-01-06 00:00:00+00
12	11	2025-01-06 00:00:00+00
12	12	2025-01-06 00:00:00+00
12	13	2025-01-06 00:00:00+00
12	14	2025-01-06 00:00:00+00
12	15	2025-01-06 00:00:00+00
12	16	2025-01-06 00:00:00+00
12	17	2025-01-06 00:00:00+00
12	18	2025-01-06 00:00:00+00
12	19	2025-01-06 00:00:00+00
12	20	2025-01-06 00:00:00+00
12	21	2025-01-06 00:00:00+00
12	22	2025-01-06 00:00:00+00
12	23	2025-01-06 00:00:00+00
13	1	2025-01-06 00:00:00+00
13	9	2025-01-06 00:00:00+00
13	10	2025-01-06 00:00:00+00
13	11	2025-01-06 00:00:00+00
13	12	2025-01-06 00:00:00+00
13	13	2025-01-06 00:00:00+00
13	14	2025-01-06 00:00:00+00
13	15	2025-01-06 00:00:00+00
13	16	2025-01-06 00:00:00+00
13	17	2025-01-06 00:00:00+00
13	18	2025-01-06 00:00:00+00
13	19	2025-01-06 00:00:00+00
13	20	2025-01-06 00:00:00+00
13	21	2025-01-06 00:00:00+00
13	22	2025-01-06 00:00:00+00
13	23	2025-01-06 00:00:00+00
14	1	2025-01-06 00:00:00+00
14	9	2025-01-06 00:00:00+00
14	10	2025-01-06 00:00:00+00
14	11	2025-01-06 00:00:00+00
14	12	2025-01-06 00:00:00+00
14	13	2025-01-06 00:00:00+00
14	14	2025-01-06 00:00:00+00
14	15	2025-01-06 00:00:00+00
14	16	2025-01-06 00:00:00+00
14	17	2025-01-06 00:00:00+00
14	18	2025-01-06 00:00:00+00
14	19	2025-01-06 00:00:00+00
14	20	2025-01-06 00:00:00+00
14	21	2025-01-06 00:00:00+00
14	22	2025-01-06 00:00:00+00
14	23	2025-01-06 00:00:00+00
15	1	2025-01-06 00:00:00+00
15	9	2025-01-06 00:00:00+00
15	10	2025-01-06 00:00:00+00
15	11	2025-01-06 00:00:00+00
15	12	2025-01-06 00:00:00+00
15	13	2025-01-06 00:00:00+00
15	14	2025-01-06 00:00:00+00
15	15	2025-01-06 00:00:00+00
15	16	2025-01-06 00:00:00+00
15	17	2025-01-06 00:00:00+00
15	18	2025-01-06 00:00:00+00
15	19	2025-01-06 00:00:00+00
15	20	2025-01-06 00:00:00+00
15	21	2025-01-06 00:00:00+00
15	22	2025-01-06 00:00:00+00
15	23	2025-01-06 00:00:00+00
16	1	2025-01-06 00:00:00+00
16	9	2025-01-06 00:00:00+00
16	10	2025-01-06 00:00:00+00
16	11	2025-01-06 00:00:00+00
16	12	2025-01-06 00:00:00+00
16	13	2025-01-06 00:00:00+00
16	14	2025-01-06 00:00:00+00
16	15	2025-01-06 00:00:00+00
16	16	2025-01-06 00:00:00+00
16	17	2025-01-06 00:00:00+00
16	18	2025-01-06 00:00:00+00
16	19	2025-01-06 00:00:00+00
16	20	2025-01-06 00:00:00+00
16	21	2025-01-06 00:00:00+00
16	22	2025-01-06 00:00:00+00
16	23	2025-01-06 00:00:00+00
17	1	2025-01-06 00:00:00+00
17	9	2025-01-06 00:00:00+00
17	10	2025-01-06 00:00:00+00
17	11	2025-01-06 00:00:00+00
17	12	2025-01-06 00:00:00+00
17	13	2025-01-06 00:00:00+00
17	14	2025-01-06 00:00:00+00
17	15	2025-01-06 00:00:00+00
17	16	2025-01-06 00:00:00+00
17	17	2025-01-06 00:00:00+00
17	18	2025-01-06 00:00:00+00
17	19	2025-01-06 00:00:00+00
17	20	2025-01-06 00:00:00+00
17	21	2025-01-06 00:00:00+00
17	22	2025-01-06 00:00:00+00
17	23	2025-01-06 00:00:00+00
18	1	2025-01-06 00:00:00+00
18	9	2025-01-06 00:00:00+00
18	10	2025-01-06 00:00:00+00
18	11	2025-01-06 00:00:00+00
18	12	2025-01-06 00:00:00+00
18	13	2025-01-06 00:00:00+00
18	14	2025-01-06 00:00:00+00
18	15	2025-01-06 00:00:00+00
18	16	2025-01-06 00:00:00+00
18	17	2025-01-06 00:00:00+00
18	18	2025-01-06 00:00:00+00
18	19	2025-01-06 00:00:00+00
18	20	2025-01-06 00:00:00+00
18	21	2025-01-06 00:00:00+00
18	22	2025-01-06 00:00:00+00
18	23	2025-01-06 00:00:00+00
19	1	2025-01-06 00:00:00+00
19	9	2025-01-06 00:00:00+00
19	10	2025-01-06 00:00:00+00
19	11	2025-01-06 00:00:00+00
19	12	2025-01-06 00:00:00+00
19	13	2025-01-06 00:00:00+00
19	14	2025-01-06 00:00:00+00
19	15	2025-01-06 00:00:00+00
19	16	2025-01-06 00:00:00+00
19	17	2025-01-06 00:00:00+00
19	18	2025-01-06 00:00:00+00
19	19	2025-01-06 00:00:00+00
19	20	2025-01-06 00:00:00+00
19	21	2025-01-06 00:00:00+00
19	22	2025-01-06 00:00:00+00
19	23	2025-01-06 00:00:00+00
20	1	2025-01-06 00:00:00+00
20	9	2025-01-06 00:00:00+00
20	10	2025-01-06 00:00:00+00
20	11	2025-01-06 00:00:00+00
20	12	2025-01-06 00:00:00+00
20	13	2025-01-06 00:00:00+00
20	14	2025-01-06 00:00:00+00
20	15	2025-01-06 00:00:00+00
20	16	2025-01-06 00:00:00+00
20	17	2025-01-06 00:00:00+00
20	18	2025-01-06 00:00:00+00
20	19	2025-01-06 00:00:00+00
20	20	2025-01-06 00:00:00+00
20	21	2025-01-06 00:00:00+00
20	22	2025-01-06 00:00:00+00
20	23	2025-01-06 00:00:00+00
21	1	2025-01-06 00:00:00+00
21	9	2025-01-06 00:00:00+00
21	10	2025-01-06 00:00:00+00
21	11	2025-01-06 00:00:00+00
21	12	2025-01-06 00:00:00+00
21	13	2025-01-06 00:00:00+00
21	14	2025-01-06 00:00:00+00
21	15	2025-01-06 00:00:00+00
21	16	2025-01-06 00:00:00+00
21	17	2025-01-06 00:00:00+00
21	18	2025-01-06 00:00:00+00
21	19	2025-01-06 00:00:00+00
21	20	2025-01-06 00:00:00+00
21	21	2025-01-06 00:00:00+00
21	22	2025-01-06 00:00:00+00
21	23	2025-01-06 00:00:00+00
22	1	2025-12-27 13:42:09.310076+00
22	9	2025-12-27 13:42:09.310076+00
22	10	2025-12-27 13:42:09.310076+00
22	11	2025-12-27 13:42:09.310076+00
22	12	2025-12-27 13:42:09.310076+00
22	13	2025-12-27 13:42:09.310076+00
22	14	2025-12-27 13:42:09.310076+00
22	15	2025-12-27 13:42:09.310076+00
23	1	2025-12-27 13:42:09.310076+00
23	9	2025-12-27 13:42:09.310076+00
23	10	2025-12-27 13:42:09.310076+00
23	11	2025-12-27 13:42:09.310076+00
23	12	2025-12-27 13:42:09.310076+00
23	13	2025-12-27 13:42:09.310076+00
23	14	2025-12-27 13:42:09.310076+00
23	15	2025-12-27 13:42:09.310076+00
29	40	2025-12-27 13:42:14.267767+00
29	41	2025-12-27 13:42:14.267767+00
29	42	2025-12-27 13:42:14.267767+00
29	43	2025-12-27 13:42:14.267767+00
29	44	2025-12-27 13:42:20.06227+00
29	45	2025-12-27 13:42:20.06227+00
29	46	2025-12-27 13:42:20.06227+00
29	47	2025-12-27 13:42:20.06227+00
30	40	2025-12-27 13:42:20.127217+00
30	41	2025-12-27 13:42:20.127217+00
30	42	2025-12-27 13:42:20.127217+00
30	43	2025-12-27 13:42:20.127217+00
\.


--
-- Data for Name: plays; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.plays (id, board_id, table_id, host_id, house, players, state, expires_at, report, reported_by, disputed, misplays, alerts, takes_place) FROM stdin;
1	29	1	40	f	{40,41,42,43}	finished	2126-12-27 15:42:14.106157+00	\\xe1af8629b5223c36ddd8f86b18f1a792077bd733662eccc223372c7690ef4114	NS	f	{}	{"0 12 to 14"}	t
2	29	2	44	f	{44,45,46,47}	finished	2126-12-27 15:42:19.994268+00	\\x196e2e6f3b052b487b35c07b64e3c19aa0f86fdd9db603a34c6b33c65474ff33	NS	f	{}	{}	t
3	30	1	40	f	{40,41,42,43}	finished	2126-12-27 15:42:20.100352+00	\\x19fc56c14be4adf0c021a86b8c28e7daf541a2458f7c618cf5cf352b37138905	NS	f	{}	{}	t
4	30	2	44	f	{44,45,46,47}	abandoned	2126-12-27 15:42:23.671336+00	\N	\N	f	{}	{}	t
5	31	5	48	t	{48,49,50,-1}	under way	2126-12-27 13:42:50.901816+00	\N	\N	f	{}	{}	t
\.


--
-- Data for Name: quits; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.quits (player_id, play_id) FROM stdin;
44	4
\.


--
-- Data for Name: results; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.results (id, board_id, play_id, source, north, east, south, west, pair_ns, pair_ew, contract, declarer, tricks, score_ns, award_ns, award_ew, tables, lead, calls, cards, played_at, alerts, named, deserted) FROM stdin;
2	1	\N	SOURCE_IMPORTED	20	10	21	11	7	2	3S	E	9	-140	\N	\N	1	\N			\N	{}	\N	{}
3	1	\N	SOURCE_IMPORTED	12	18	13	19	3	6	3S	E	8	50	\N	\N	1	\N			\N	{}	\N	{}
4	1	\N	SOURCE_IMPORTED	14	16	15	17	4	5	3S	E	10	-170	\N	\N	1	\N			\N	{}	\N	{}
7	2	\N	SOURCE_IMPORTED	18	12	19	13	6	3	4H	E	11	-450	\N	\N	1	\N			\N	{}	\N	{}
8	2	\N	SOURCE_IMPORTED	14	16	15	17	4	5	4H	E	12	-480	\N	\N	1	\N			\N	{}	\N	{}
10	3	\N	SOURCE_IMPORTED	20	10	21	11	7	2	3NT	W	12	-690	\N	\N	1	\N			\N	{}	\N	{}
12	3	\N	SOURCE_IMPORTED	16	14	17	15	5	4	3NT	W	9	-600	\N	\N	1	\N			\N	{}	\N	{}
13	4	\N	SOURCE_IMPORTED	22	10	23	11	8	2	3NT	N	10	630	\N	\N	1	\N			\N	{}	\N	{}
15	4	\N	SOURCE_IMPORTED	20	14	21	15	7	4	3NT	N	10	630	\N	\N	1	\N			\N	{}	\N	{}
16	4	\N	SOURCE_IMPORTED	16	18	17	19	5	6	3NT	N	9	600	\N	\N	1	\N			\N	{}	\N	{}
17	5	\N	SOURCE_IMPORTED	10	22	11	23	2	8	2NT	N	9	150	\N	\N	1	\N			\N	{}	\N	{}
53	14	\N	SOURCE_IMPORTED	22	16	23	17	8	5	2NT	E	8	-120	\N	\N	1	\N			\N	{}	\N	{}
54	14	\N	SOURCE_IMPORTED	14	18	15	19	4	6	2NT	E	6	100	\N	\N	1	\N			\N	{}	\N	{}
55	14	\N	SOURCE_IMPORTED	12	20	13	21	3	7	2NT	E	7	50	\N	\N	1	\N			\N	{}	\N	{}
57	15	\N	SOURCE_IMPORTED	16	22	17	23	5	8	4S	W	12	-480	\N	\N	1	\N			\N	{}	\N	{}
58	15	\N	SOURCE_IMPORTED	14	18	15	19	4	6	4S	W	12	-480	\N	\N	1	\N			\N	{}	\N	{}
59	15	\N	SOURCE_IMPORTED	12	20	13	21	3	7	4S	W	12	-480	\N	\N	1	\N			\N	{}	\N	{}
61	16	\N	SOURCE_IMPORTED	22	18	23	19	8	6	3C	S	9	110	\N	\N	1	\N			\N	{}	\N	{}
62	16	\N	SOURCE_IMPORTED	16	20	17	21	5	7	2C	S	8	90	\N	\N	1	\N			\N	{}	\N	{}
64	16	\N	SOURCE_IMPORTED	10	12	11	13	2	3	3C	S	8	-50	\N	\N	1	\N			\N	{}	\N	{}
65	17	\N	SOURCE_IMPORTED	22	18	23	19	8	6	2NT	S	9	150	\N	\N	1	\N			\N	{}	\N	{}
66	17	\N	SOURCE_IMPORTED	16	20	17	21	5	7	2NT	S	8	120	\N	\N	1	\N			\N	{}	\N	{}
68	17	\N	SOURCE_IMPORTED	12	10	13	11	3	2	3NT	S	9	400	\N	\N	1	\N			\N	{}	\N	{}
19	5	\N	SOURCE_IMPORTED	20	14	21	15	7	4	3NT	N	9	600	\N	\N	1	\N			\N	{}	\N	{}
20	5	\N	SOURCE_IMPORTED	18	16	19	17	6	5	2NT	N	9	150	\N	\N	1	\N			\N	{}	\N	{}
21	6	\N	SOURCE_IMPORTED	22	10	23	11	8	2	3C	N	9	110	\N	\N	1	\N			\N	{}	\N	{}
23	6	\N	SOURCE_IMPORTED	14	20	15	21	4	7	4C	N	9	-50	\N	\N	1	\N			\N	{}	\N	{}
24	6	\N	SOURCE_IMPORTED	18	16	19	17	6	5	3C	N	9	110	\N	\N	1	\N			\N	{}	\N	{}
25	7	\N	SOURCE_IMPORTED	22	12	23	13	8	3	4H	S	9	-100	\N	\N	1	\N			\N	{}	\N	{}
26	7	\N	SOURCE_IMPORTED	14	10	15	11	4	2	3H	S	8	-100	\N	\N	1	\N			\N	{}	\N	{}
28	7	\N	SOURCE_IMPORTED	20	18	21	19	7	6	2H	S	8	110	\N	\N	1	\N			\N	{}	\N	{}
29	8	\N	SOURCE_IMPORTED	22	12	23	13	8	3	3NT	N	10	430	\N	\N	1	\N			\N	{}	\N	{}
30	8	\N	SOURCE_IMPORTED	10	14	11	15	2	4	3NT	N	10	430	\N	\N	1	\N			\N	{}	\N	{}
32	8	\N	SOURCE_IMPORTED	20	18	21	19	7	6	3NT	N	10	430	\N	\N	1	\N			\N	{}	\N	{}
33	9	\N	SOURCE_IMPORTED	22	12	23	13	8	3	4S	E	13	-710	\N	\N	1	\N			\N	{}	\N	{}
34	9	\N	SOURCE_IMPORTED	10	14	11	15	2	4	4S	E	11	-650	\N	\N	1	\N			\N	{}	\N	{}
36	9	\N	SOURCE_IMPORTED	20	18	21	19	7	6	4S	E	11	-650	\N	\N	1	\N			\N	{}	\N	{}
37	10	\N	SOURCE_IMPORTED	14	22	15	23	4	8	3NT	N	7	-200	\N	\N	1	\N			\N	{}	\N	{}
38	10	\N	SOURCE_IMPORTED	12	16	13	17	3	5	1NT	N	9	150	\N	\N	1	\N			\N	{}	\N	{}
39	10	\N	SOURCE_IMPORTED	10	18	11	19	2	6	3NT	N	8	-100	\N	\N	1	\N			\N	{}	\N	{}
41	11	\N	SOURCE_IMPORTED	22	14	23	15	8	4	4S	E	11	-450	\N	\N	1	\N			\N	{}	\N	{}
42	11	\N	SOURCE_IMPORTED	16	12	17	13	5	3	4S	E	11	-450	\N	\N	1	\N			\N	{}	\N	{}
43	11	\N	SOURCE_IMPORTED	10	18	11	19	2	6	4S	E	9	50	\N	\N	1	\N			\N	{}	\N	{}
45	12	\N	SOURCE_IMPORTED	22	14	23	15	8	4	2H	W	9	-140	\N	\N	1	\N			\N	{}	\N	{}
46	12	\N	SOURCE_IMPORTED	16	12	17	13	5	3	2H	W	8	-110	\N	\N	1	\N			\N	{}	\N	{}
47	12	\N	SOURCE_IMPORTED	10	18	11	19	2	6	3H	W	8	50	\N	\N	1	\N			\N	{}	\N	{}
49	13	\N	SOURCE_IMPORTED	16	22	17	23	5	8	4S	E	11	-650	\N	\N	1	\N			\N	{}	\N	{}
50	13	\N	SOURCE_IMPORTED	14	18	15	19	4	6	4S	E	10	-620	\N	\N	1	\N			\N	{}	\N	{}
51	13	\N	SOURCE_IMPORTED	12	20	13	21	3	7	4S	E	11	-650	\N	\N	1	\N			\N	{}	\N	{}
6	2	\N	SOURCE_IMPORTED	20	10	21	11	7	2	6H	E	11	\N	A+	A-	1	\N			\N	{}	\N	{}
11	3	\N	SOURCE_IMPORTED	18	12	19	13	6	3	3NT	W	11	-660	\N	\N	0	\N			\N	{}	\N	{}
69	18	\N	SOURCE_IMPORTED	18	22	19	23	6	8	1NT	E	8	-120	\N	\N	1	\N			\N	{}	\N	{}
70	18	\N	SOURCE_IMPORTED	16	20	17	21	5	7	2NT	E	8	-120	\N	\N	1	\N			\N	{}	\N	{}
72	18	\N	SOURCE_IMPORTED	12	10	13	11	3	2	3NT	E	8	50	\N	\N	1	\N			\N	{}	\N	{}
73	19	\N	SOURCE_IMPORTED	20	22	21	23	7	8	2NT	W	9	-150	\N	\N	1	\N			\N	{}	\N	{}
75	19	\N	SOURCE_IMPORTED	10	16	11	17	2	5	2NT	W	8	-120	\N	\N	1	\N			\N	{}	\N	{}
76	19	\N	SOURCE_IMPORTED	14	12	15	13	4	3	2NT	W	9	-150	\N	\N	1	\N			\N	{}	\N	{}
77	20	\N	SOURCE_IMPORTED	20	22	21	23	7	8	2S	N	9	140	\N	\N	1	\N			\N	{}	\N	{}
79	20	\N	SOURCE_IMPORTED	10	16	11	17	2	5	3S	N	8	-100	\N	\N	1	\N			\N	{}	\N	{}
80	20	\N	SOURCE_IMPORTED	14	12	15	13	4	3	2S	N	8	110	\N	\N	1	\N			\N	{}	\N	{}
81	21	\N	SOURCE_IMPORTED	22	20	23	21	8	7	4D	E	10	-130	\N	\N	1	\N			\N	{}	\N	{}
83	21	\N	SOURCE_IMPORTED	10	16	11	17	2	5	3D	E	10	-130	\N	\N	1	\N			\N	{}	\N	{}
84	21	\N	SOURCE_IMPORTED	14	12	15	13	4	3	3D	E	10	-130	\N	\N	1	\N			\N	{}	\N	{}
86	22	\N	SOURCE_IMPORTED	12	14	13	15	Elin Överbid & Finn Slamm	Gita Ducking & Hugo Endplay	3NT	N	12	490	\N	\N	1	SQ	1NT Pass 3NT Pass Pass Pass	SQ SK S8 S3 C4 CT CJ C2 D3 D2 D4 D9 H2 HJ H3 H6 S6 S2 SA SJ S4 C3 ST S5 D6 D7 DA DT S9 C7 D8 S7 H7 HK HA H4 CQ C5 C8 C9 HQ H5 H8 DJ CK C6 D5 DQ CA HT H9 DK	\N	{}	\N	{}
88	23	\N	SOURCE_IMPORTED	12	14	13	15	Elin Överbid & Finn Slamm	Gita Ducking & Hugo Endplay	2S	E	11	-200	\N	\N	1	SK	1S Pass 2S Pass Pass Pass	SK SA S5 S2 D2 DJ DK D4 S4 C3 ST S6 C2 CK C6 C5 D3 D6 D8 DA H3 H8 HT H4 S9 H5 S3 S8 SJ H6 S7 C4 CQ C7 C8 CA D5 SQ DT D7 HK H9 H7 HJ HA CT C9 HQ H2 DQ CJ D9	\N	{}	\N	{}
89	24	\N	SOURCE_IMPORTED	24	28	25	29	1NS	1EW	4S	N	13	510	\N	\N	1	HT			\N	{}	\N	{}
90	24	\N	SOURCE_IMPORTED	26	30	27	31	2NS	2EW	Pass	\N	\N	0	\N	\N	1	\N			\N	{}	\N	{}
91	25	\N	SOURCE_IMPORTED	24	30	25	31	1NS	2EW	\N	\N	\N	\N	A+	A-	1	\N			\N	{}	\N	{}
92	25	\N	SOURCE_IMPORTED	26	28	27	29	2NS	1EW	\N	\N	\N	\N	A-	A+	1	\N			\N	{}	\N	{}
93	26	\N	SOURCE_IMPORTED	32	26	33	27	1	2	\N	\N	\N	420	\N	\N	1	\N			\N	{}	\N	{}
94	26	\N	SOURCE_IMPORTED	28	30	29	31	3	4	\N	\N	\N	-50	\N	\N	1	\N			\N	{}	\N	{}
95	26	\N	SOURCE_IMPORTED	34	36	35	37	5	6	\N	\N	\N	140	\N	\N	1	\N			\N	{}	\N	{}
97	27	\N	SOURCE_IMPORTED	28	30	29	31	3	4	\N	\N	\N	-50	\N	\N	1	\N			\N	{}	\N	{}
98	27	\N	SOURCE_IMPORTED	34	36	35	37	5	6	\N	\N	\N	140	\N	\N	1	\N			\N	{}	\N	{}
103	29	\N	SOURCE_HOUSE	-5	-6	-7	-8	\N	\N	4S	E	10	-420	\N	\N	1	C2	Pass 1S Pass 2C Pass 2S Pass 2NT Pass 4S Pass Pass Pass	C2 CA C8 C4 H6 H3 HK H2 S3 S7 SA S9 S2 ST SQ SJ CT CJ C3 C9 C6 C5 CQ S4 HJ H4 HA H7 D3 D2 DK DA H5 H9 HQ S5 D6 DJ D5 D7 D4 D8 DQ S6 S8 H8 C7 D9 SK HT DT CK	2025-12-27 13:42:18.182612+00	{}	\N	{}
99	28	\N	SOURCE_IMPORTED	32	26	39	27	1	2	\N	\N	\N	50	\N	\N	1	\N			\N	{}	\N	{}
100	28	\N	SOURCE_IMPORTED	28	30	29	31	3	4	\N	\N	\N	-50	\N	\N	1	\N			\N	{}	\N	{}
101	28	\N	SOURCE_IMPORTED	34	36	35	37	5	6	\N	\N	\N	140	\N	\N	1	\N			\N	{}	\N	{}
96	27	\N	SOURCE_IMPORTED	32	26	33	27	1	2	\N	\N	\N	170	\N	\N	1	\N			\N	{}	{38,26,33,27}	{}
5	2	\N	SOURCE_IMPORTED	1	22	9	23	1	8	4H	E	12	-480	\N	\N	1	\N			\N	{}	{8,22,9,23}	{}
9	3	\N	SOURCE_IMPORTED	22	1	23	9	8	1	3NT	W	11	-660	\N	\N	1	\N			\N	{}	{22,8,23,9}	{}
14	4	\N	SOURCE_IMPORTED	1	12	9	13	1	3	3NT	N	10	630	\N	\N	1	\N			\N	{}	{8,12,9,13}	{}
18	5	\N	SOURCE_IMPORTED	1	12	9	13	1	3	3NT	N	8	-100	\N	\N	1	\N			\N	{}	{8,12,9,13}	{}
22	6	\N	SOURCE_IMPORTED	1	12	9	13	1	3	4C	N	9	-50	\N	\N	1	\N			\N	{}	{8,12,9,13}	{}
27	7	\N	SOURCE_IMPORTED	1	16	9	17	1	5	2H	S	9	140	\N	\N	1	\N			\N	{}	{8,16,9,17}	{}
31	8	\N	SOURCE_IMPORTED	16	1	17	9	5	1	3NT	N	10	430	\N	\N	1	\N			\N	{}	{16,8,17,9}	{}
35	9	\N	SOURCE_IMPORTED	16	1	17	9	5	1	4S	E	12	-680	\N	\N	1	\N			\N	{}	{16,8,17,9}	{}
40	10	\N	SOURCE_IMPORTED	1	20	9	21	1	7	2NT	N	8	120	\N	\N	1	\N			\N	{}	{8,20,9,21}	{}
44	11	\N	SOURCE_IMPORTED	1	20	9	21	1	7	4S	E	11	-450	\N	\N	1	\N			\N	{}	{8,20,9,21}	{}
48	12	\N	SOURCE_IMPORTED	1	20	9	21	1	7	2H	W	7	50	\N	\N	1	\N			\N	{}	{8,20,9,21}	{}
52	13	\N	SOURCE_IMPORTED	1	10	9	11	1	2	4S	E	10	-620	\N	\N	1	\N			\N	{}	{8,10,9,11}	{}
56	14	\N	SOURCE_IMPORTED	10	1	11	9	2	1	1NT	E	8	-120	\N	\N	1	\N			\N	{}	{10,8,11,9}	{}
60	15	\N	SOURCE_IMPORTED	10	1	11	9	2	1	4S	W	12	-480	\N	\N	1	\N			\N	{}	{10,8,11,9}	{}
63	16	\N	SOURCE_IMPORTED	1	14	9	15	1	4	3C	S	8	-50	\N	\N	1	\N			\N	{}	{8,14,9,15}	{}
67	17	\N	SOURCE_IMPORTED	14	1	15	9	4	1	2NT	S	7	-50	\N	\N	1	\N			\N	{}	{14,8,15,9}	{}
71	18	\N	SOURCE_IMPORTED	1	14	9	15	1	4	1NT	E	8	-120	\N	\N	1	\N			\N	{}	{8,14,9,15}	{}
74	19	\N	SOURCE_IMPORTED	1	18	9	19	1	6	2NT	W	7	100	\N	\N	1	\N			\N	{}	{8,18,9,19}	{}
78	20	\N	SOURCE_IMPORTED	18	1	19	9	6	1	2S	N	8	110	\N	\N	1	\N			\N	{}	{18,8,19,9}	{}
82	21	\N	SOURCE_IMPORTED	18	1	19	9	6	1	5D	E	10	50	\N	\N	1	\N			\N	{}	{18,8,19,9}	{}
85	22	\N	SOURCE_IMPORTED	1	10	9	11	Ada Finesse & Ben Ruffle	Cleo Trumper & Dev Squeezy	3NT	N	11	460	\N	\N	1	D2	1NT Pass 2C Pass 2D Pass 3NT Pass Pass Pass	D2 D4 D9 D3 H2 HJ H3 H6 S3 S2 S4 S8 C3 CJ C2 C4 S6 S5 SK SJ H7 HK HA H4 D6 D7 DA DT C8 C7 CQ C5 HQ H5 H8 C9 CK C6 D5 CT CA S7 H9 DJ ST SQ SA DQ S9 DK D8 HT	\N	{"2 Stayman","4 no major"}	{8,10,9,11}	{}
87	23	\N	SOURCE_IMPORTED	1	10	9	11	Ada Finesse & Ben Ruffle	Cleo Trumper & Dev Squeezy	4S	E	11	-450	\N	\N	1	C3	1S Pass 3S Pass 4S Pass Pass Pass	C3 C2 CK C6 D3 D6 D8 DA D2 D5 DK D4 S2 SK SA S5 H3 H8 HT H4 S4 H5 ST S6 S3 S8 S9 C5 SJ H6 S7 C4 CQ C7 C8 CA D9 SQ DT D7 HK H9 H7 HJ HA CT C9 HQ H2 DQ CJ DJ	\N	{"2 invites game"}	{8,10,9,11}	{}
1	1	\N	SOURCE_IMPORTED	1	22	9	23	1	8	3S	E	9	620	\N	\N	1	\N			\N	{}	{8,22,9,23}	{}
102	29	1	SOURCE_SELF_HOSTED	40	41	42	43	\N	\N	1NT	N	1	-300	\N	\N	1	SK	1NT Pass Pass Pass	SK SJ SA ST S2 S9 SQ S7 S8 HT HA HQ S6 H8 H9 H7 S5 H5 H6 H3 S4 H4 DT DQ S3 H2 D8 D9 HK DA D5 D7 HJ DJ D3 D2 DK D4 CA CK D6 CJ C7 CQ CT C6 C5 C9 C4 C2 C3 C8	2025-12-27 13:42:14.267767+00	{"0 12 to 14"}	\N	{}
104	29	2	SOURCE_SELF_HOSTED	44	45	46	47	\N	\N	4S	N	10	420	\N	\N	1	\N	4S Pass Pass Pass		2025-12-27 13:42:20.06227+00	{}	\N	{}
105	30	3	SOURCE_SELF_HOSTED	40	41	42	43	\N	\N	3NT	N	9	600	\N	\N	1	\N	Pass Pass Pass 3NT Pass Pass Pass		2025-12-27 13:42:20.127217+00	{}	\N	{}
106	30	\N	SOURCE_HOUSE	-5	-6	-7	-8	\N	\N	4SX	S	11	990	\N	\N	1	DA	1H 1S 2H Pass 4H 4S X Pass Pass Pass	DA D4 D3 D7 D2 D5 DJ S4 ST S5 S3 S2 SJ S6 SA H2 DK D6 C2 D8 H3 HA S7 H4 SQ S9 C4 C3 C9 C5 CJ CA HJ S8 H6 H7 CT C6 C7 H5 CQ D9 C8 H8 CK HQ H9 HT SK HK DT DQ	2025-12-27 13:42:22.651189+00	{}	\N	{}
107	31	\N	SOURCE_HOUSE	-5	-6	-7	-8	\N	\N	3D	S	9	110	\N	\N	1	SJ	1NT Pass Pass 2S 3D Pass Pass Pass	SJ S2 SQ S3 H3 HK HA H7 H2 H8 H9 HJ DK D3 D4 D8 DA D6 D7 DQ DJ D9 S4 C3 C9 C6 C2 C5 CK C7 C4 S5 CJ C8 CT H4 D2 DT S7 H6 HT HQ S9 S6 S8 SK ST H5 SA D5 CA CQ	2025-12-27 13:42:53.485291+00	{}	\N	{}
\.


--
-- Data for Name: reviews; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.reviews (result_id, body, imported, due_at) FROM stdin;
102	\\x0a1308041201571a02533220012a0248392a0248360a1b081d1201531a02444120012a0244342a02434a2a0243362a0243320a1708211201531a02444a20012a02434a2a0243362a0243320a1708261201571a02434120012a0243372a0243352a0243330a13082b12014e1a02435120012a0243392a024338	f	2025-12-27 13:44:15.614978+00
103	\\x0a0f08061201451a02484b20012a02484a	f	2025-12-27 13:44:19.644933+00
85	\\x	t	2025-12-27 13:44:21.298962+00
106	\\x	f	2025-12-27 13:44:23.563369+00
86	\\x0a351201451a02535120012a0253372a0253352a0253322a0248352a0248342a0248332a0244372a0244322a0243362a0243352a024332	t	2025-12-27 13:44:27.993715+00
87	\\x	t	2025-12-27 13:44:29.465347+00
88	\\x	t	2025-12-27 13:44:31.097398+00
107	\\x0a1308041201451a02483320022a0253412a02534b	f	2025-12-27 13:44:53.708302+00
\.


--
-- Data for Name: rulings; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.rulings (result_id, score_ns, award_ns, award_ew, tables) FROM stdin;
1	-140	\N	\N	1
6	50	\N	\N	1
11	-660	\N	\N	1
\.


--
-- Data for Name: scorer; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.scorer (only_row, batch, min_boards) FROM stdin;
t	19	16
\.


--
-- Data for Name: seen; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.seen (board_id, player_id) FROM stdin;
30	40
30	41
30	42
30	43
30	44
30	45
30	46
30	47
31	48
31	49
31	50
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: duplicate; Owner: -
--

COPY duplicate.totals (ladder, player_id, points, boards, batch) FROM stdin;
imp	9	-5045040000	2	2
imp	10	5045040000	2	2
imp	11	5045040000	2	2
imp	12	5045040000	2	2
imp	13	5045040000	2	2
imp	14	-5045040000	2	2
imp	15	-5045040000	2	2
mp	24	115315200000	2	3
mp	25	115315200000	2	3
mp	26	28828800000	2	3
mp	27	28828800000	2	3
mp	28	43243200000	2	3
mp	29	43243200000	2	3
mp	30	100900800000	2	3
mp	31	100900800000	2	3
imp	33	8648640000	2	5
imp	26	-8648640000	3	6
imp	27	-8648640000	3	6
imp	28	-11531520000	3	6
imp	29	-11531520000	3	6
imp	30	11531520000	3	6
imp	31	11531520000	3	6
imp	34	2882880000	3	6
imp	35	2882880000	3	6
imp	36	-2882880000	3	6
imp	37	-2882880000	3	6
imp	39	0	1	6
imp	32	8648640000	3	7
imp	38	0	0	7
imp	1	-5045040000	2	8
imp	8	0	0	8
mp	8	0	0	8
tuesdays	26	-8648640000	3	10
tuesdays	27	-8648640000	3	10
tuesdays	28	-11531520000	3	10
tuesdays	29	-11531520000	3	10
tuesdays	30	11531520000	3	10
tuesdays	31	11531520000	3	10
tuesdays	32	8648640000	3	10
tuesdays	33	8648640000	2	10
tuesdays	34	2882880000	3	10
tuesdays	35	2882880000	3	10
tuesdays	36	-2882880000	3	10
tuesdays	37	-2882880000	3	10
tuesdays	39	0	1	10
mp	1	848848000000	21	12
mp	9	848848000000	21	12
mp	22	736736000000	21	12
mp	23	736736000000	21	12
mp	10	673472800000	21	13
mp	11	673472800000	21	13
mp	12	988988000000	20	13
mp	13	988988000000	20	13
mp	14	588588000000	21	13
mp	15	588588000000	21	13
mp	16	696696000000	21	13
mp	17	696696000000	21	13
mp	18	596596000000	20	13
mp	19	596596000000	20	13
mp	20	852051200000	21	13
mp	21	852051200000	21	13
imp	40	-3243240000	1	16
imp	41	3243240000	1	16
imp	42	-3243240000	1	16
imp	43	3243240000	1	16
imp	44	9009000000	1	16
imp	45	-9009000000	1	16
imp	46	9009000000	1	16
imp	47	-9009000000	1	16
mp	40	0	1	18
mp	41	72072000000	1	18
mp	42	0	1	18
mp	43	72072000000	1	18
\.


--
-- Data for Name: battles; Type: TABLE DATA; Schema: hill; Owner: -
--

COPY hill.battles (green, red, seed, rule_set, winner, steps) FROM stdin;
2	1	1	1	1	23
1	2	1	1	2	44
2	1	2	1	2	44
1	2	2	1	2	46
2	1	3	1	2	44
1	2	3	1	2	41
2	1	4	1	2	42
1	2	4	1	1	23
2	1	5	1	2	40
1	2	5	1	2	38
2	1	6	1	\N	2000
1	2	6	1	2	50
2	1	7	1	1	23
1	2	7	1	1	23
2	1	8	1	2	46
1	2	8	1	2	49
2	1	9	1	2	49
1	2	9	1	2	51
2	1	10	1	1	26
1	2	10	1	2	43
2	1	11	1	1	23
1	2	11	1	2	43
2	1	12	1	2	42
1	2	12	1	2	47
2	1	13	1	2	40
1	2	13	1	2	53
2	1	14	1	1	23
1	2	14	1	\N	2000
2	1	15	1	2	46
1	2	15	1	1	33
2	1	16	1	2	45
1	2	16	1	2	43
2	1	17	1	1	23
1	2	17	1	2	49
2	1	18	1	2	44
1	2	18	1	2	43
2	1	19	1	2	43
1	2	19	1	2	44
2	1	20	1	2	53
1	2	20	1	2	43
2	1	21	1	1	23
1	2	21	1	2	42
2	1	22	1	2	45
1	2	22	1	2	44
2	1	23	1	\N	2000
1	2	23	1	2	42
2	1	24	1	1	28
1	2	24	1	2	45
2	1	25	1	1	35
1	2	25	1	2	41
\.


--
-- Data for Name: fleets; Type: TABLE DATA; Schema: hill; Owner: -
--

COPY hill.fleets (id, player_id, name, paths, texts, state, submitted_at) FROM stdin;
1	1	Starter	{fleet.toml,autodef.ifs,shoot.ifs,sbomb2.ifs,dodge-al.ifs,hunt.abs,last.ifs,defender.ifs,juggernt.abs}	{"name = \\"Starter\\"\n\n# The field is 640 by 480. Your third is x from 0 to 213, and the enemy is to the east, at angle 0.\n# A fleet is a mothership and up to nine ships. Each has these slots, any of which may be left out:\n#\n#   absolute = \\"FILE\\"              runs over and over, and the other slots are ignored\n#   contingency = [\\"FILE\\", ...]    up to eight; the first whose IF is true runs to its end\n#   default = \\"FILE\\"               runs over and over while no contingency does\n\n[mothership]\nx = 30\ny = 240\ncontingency = [\\"autodef.ifs\\", \\"shoot.ifs\\"]\n\n[[ship]]\nx = 180\ny = 120\ncontingency = [\\"sbomb2.ifs\\", \\"dodge-al.ifs\\"]\ndefault = \\"hunt.abs\\"\n\n[[ship]]\nx = 200\ny = 240\ncontingency = [\\"sbomb2.ifs\\", \\"dodge-al.ifs\\"]\ndefault = \\"hunt.abs\\"\n\n[[ship]]\nx = 180\ny = 360\ncontingency = [\\"sbomb2.ifs\\", \\"dodge-al.ifs\\"]\ndefault = \\"hunt.abs\\"\n\n[[ship]]\nx = 90\ny = 180\ncontingency = [\\"last.ifs\\", \\"defender.ifs\\", \\"shoot.ifs\\"]\n\n[[ship]]\nx = 120\ny = 440\nabsolute = \\"juggernt.abs\\"\n","# When an enemy dives, run at right angles to the attack.\nIF (ENEMY RATE>015)\nBEGIN\n  EVADE ENEMY 90\n  SPEED 10\nEND\n","# Fire at an enemy that comes near, without setting off after it.\nIF (ENEMY RANGE 200)\nBEGIN\n  SEEK ENEMY 0\n  FIRE\nEND\n","# Trade this ship for two or more of theirs, if the blast would catch no ally.\nIF (ENEMY RANGE 050 NUMBER>001) (ALLY RANGE 050 NUMBER 000)\nBEGIN\n  SELFDESTRUCT\nEND\n","# Fall in beside an ally that is about to run into this ship.\nIF (ALLY COLLISION RANGE 040)\nBEGIN\n  EVADE PARALLEL ALLY 0\n  SPEED 5\nEND\n","# Turn to the nearest enemy, move on it and fire, over and over.\nSEEK ENEMY 0\nSPEED 5\nFIRE\n","# Join the hunt once no more than two allies are left.\nIF (ALLY NUMBER 002)\nBEGIN\n  * hunt.abs\nEND\n","# When an enemy dives, open fire.\nIF (ENEMY RATE>015)\nBEGIN\n  SEEK ENEMY 0\n  FIRE\nEND\n","# Get under way once, and hold that course while turning to fire.\nIF (SELF RATE 000)\nBEGIN\n  SPEED 4\nEND\nSEEK ENEMY 0\nFIRE\n"}	ON_HILL	2025-12-27 13:42:25.7599+00
2	2	Wall	{fleet.toml,shoot.ifs,dodge-al.ifs,hunt.abs}	{"# A straight line meets an arrow.\nname = \\"Wall\\"\nmothership = { x = 30, y = 240, contingency = [\\"shoot.ifs\\"] }\nship = [\n  { x = 150, y = 40, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 90, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 140, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 190, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 240, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 290, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 340, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 390, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n  { x = 150, y = 440, contingency = [\\"dodge-al.ifs\\"], default = \\"hunt.abs\\" },\n]\n","# Fire at an enemy that comes near, without setting off after it.\nIF (ENEMY RANGE 200)\nBEGIN\n  SEEK ENEMY 0\n  FIRE\nEND\n","# Fall in beside an ally that is about to run into this ship.\nIF (ALLY COLLISION RANGE 040)\nBEGIN\n  EVADE PARALLEL ALLY 0\n  SPEED 5\nEND\n","# Turn to the nearest enemy, move on it and fire, over and over.\nSEEK ENEMY 0\nSPEED 5\nFIRE\n"}	ON_HILL	2025-12-27 13:42:26.032274+00
\.


--
-- Data for Name: pairings; Type: TABLE DATA; Schema: hill; Owner: -
--

COPY hill.pairings (newer, older, rule_set, leased_till, fought, wins, draws, losses) FROM stdin;
2	1	1	2025-12-27 13:42:36.121523+00	t	35	3	12
\.


--
-- Data for Name: referee; Type: TABLE DATA; Schema: hill; Owner: -
--

COPY hill.referee (only_row, batch) FROM stdin;
t	2
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: hill; Owner: -
--

COPY hill.totals (player_id, points, battles, batch) FROM stdin;
2	108	50	2
1	39	50	2
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: house; Owner: -
--

COPY house.events (table_id, number, audience, body, command_by, command_id) FROM stdin;
3	1	{}	\\x08015a080a013010011a0133	\N	\N
3	2	{}	\\x08025a080a013110011a0133	\N	\N
3	3	{}	\\x0803620a0a01311203616e6e2001	\N	\N
3	4	{1}	\\x0804100152050a01311002	\N	\N
3	5	{1}	\\x080510015a080a013110011a0133	\N	\N
3	6	{1}	\\x08061001620a0a01311203616e6e2001	\N	\N
3	7	{1}	\\x08071001820500	\N	\N
3	8	{1}	\\x0808620d0a01311203616e6e1a01312001	\N	\N
3	9	{1}	\\x0809620f0a01311203616e6e1a013120014801	\N	\N
3	10	{1}	\\x080a620d0a01311203616e6e1a01312001	\N	\N
3	11	{1}	\\x080b82050c080112080a01311203616e6e	\N	\N
3	12	{1}	\\x080c8a050a0a01311a050101020506	\N	\N
3	13	{1}	\\x080d9205090a013112046f6e6573	\N	\N
3	14	{1}	\\x080e8a050a0a01311a050101010306	\N	\N
3	15	{1}	\\x080f9205090a0131120474776f73	\N	\N
3	16	{1}	\\x08108a050a0a01311a050203030606	\N	\N
3	17	{1}	\\x081192050b0a01311206746872656573	\N	\N
3	18	{1}	\\x08128a050a0a01311a050404050606	\N	\N
3	19	{1}	\\x081392050a0a01311205666f757273	\N	\N
3	20	{1}	\\x08148a050a0a01311a050202040506	\N	\N
3	21	{1}	\\x081592050a0a013112056669766573	\N	\N
3	22	{1}	\\x08168a050a0a01311a050102040406	\N	\N
3	23	{1}	\\x081792050a0a013112057369786573	\N	\N
3	24	{1}	\\x08188a050a0a01311a050102030405	\N	\N
3	25	{1}	\\x08199205140a0131120f7468726565206f662061206b696e64	\N	\N
3	26	{1}	\\x081a8a050a0a01311a050202030506	\N	\N
3	27	{1}	\\x081b9205130a0131120e666f7572206f662061206b696e64	\N	\N
3	28	{1}	\\x081c8a050a0a01311a050104040606	\N	\N
3	29	{1}	\\x081d92050f0a0131120a66756c6c20686f757365	\N	\N
3	30	{1}	\\x081e8a050a0a01311a050103050606	\N	\N
3	31	{1}	\\x081f9205130a0131120e736d616c6c207374726169676874	\N	\N
3	32	{1}	\\x08208a050a0a01311a050101030304	\N	\N
3	33	{1}	\\x08219205130a0131120e6c61726765207374726169676874	\N	\N
3	34	{1}	\\x08228a050a0a01311a050103050506	\N	\N
3	35	{1}	\\x082392050b0a013112066368616e6365	\N	\N
3	36	{1}	\\x08248a050a0a01311a050101010205	\N	\N
3	37	{1}	\\x082592050c0a01311207796168747a6565	\N	\N
3	38	{1}	\\x08266a030a0131	\N	\N
3	39	{}	\\x08278a01130a1169747320686f737420686173206c656674	\N	\N
4	1	{}	\\x08015a080a013010011a0134	\N	\N
4	2	{}	\\x08025a080a013110011a0134	\N	\N
4	3	{}	\\x0803620a0a01311203616e6e2001	\N	\N
4	4	{1}	\\x0804100152050a01311003	\N	\N
4	5	{1}	\\x080510015a080a013110011a0134	\N	\N
4	6	{1}	\\x08061001620a0a01311203616e6e2001	\N	\N
4	7	{1}	\\x0807620d0a01311203616e6e1a01312001	\N	\N
4	8	{1}	\\x0808620a0a013212036f72672001	\N	\N
4	9	{2}	\\x0809100152050a01321003	\N	\N
4	10	{2}	\\x080a10015a080a013110011a0134	\N	\N
4	11	{2}	\\x080b1001620d0a01311203616e6e1a01312001	\N	\N
4	12	{2}	\\x080c1001620a0a013212036f72672001	\N	\N
4	13	{1,2}	\\x080d620d0a013212036f72671a01322001	\N	\N
4	14	{1,2}	\\x080e620f0a013212036f72671a013220014801	\N	\N
4	15	{1,2}	\\x080f620f0a01311203616e6e1a013120014801	\N	\N
4	16	{1,2}	\\x0810620d0a01311203616e6e1a01312001	\N	\N
4	17	{1,2}	\\x0811620d0a013212036f72671a01322001	\N	\N
4	18	{1,2}	\\x0812e203100801120c08c0abc4d90610c099bba501	\N	\N
4	19	{1,2}	\\x0813fa03080a01311203616e6e	\N	\N
4	20	{1,2}	\\x0814fa03080a013212036f7267	\N	\N
4	21	{1,2}	\\x0815ea035c0a04323130320a04303132310a04313130310a04323032310a04303130310a04303030320a04303031320a04323231320a04323032300a04313131310a04303232320a04313231300a04313232300a04303130320a04323131301042	\N	\N
4	22	{1,2}	\\x0816fa030a0a01311203616e6e1801	\N	\N
4	23	{1,2}	\\x0817f203150a0131120432303231120431323130120430313032	\N	\N
4	24	{1,2}	\\x0818ea035c0a04323130320a04303132310a04313130310a04323131300a04303130310a04303030320a04303031320a04323231320a04323032300a04313131310a04303232320a04313232300a04303131310a04303232300a0430303230103f	\N	\N
4	25	{1,2}	\\x0819fa030a0a01311203616e6e1802	\N	\N
4	26	{1,2}	\\x081af203150a0131120430313231120430313031120430313131	\N	\N
4	27	{1,2}	\\x081bea034a0a04323130320a04303032300a04313130310a04323131300a04303232300a04303030320a04303031320a04323231320a04323032300a04313131310a04303232320a0431323230103f	\N	\N
4	28	{1,2}	\\x081cfa030a0a013212036f72671801	\N	\N
4	29	{1,2}	\\x081df203150a0132120430303230120431313031120432323132	\N	\N
4	30	{1,2}	\\x081eea034a0a04323130320a04323031300a04323132310a04323131300a04303232300a04303030320a04303031320a04323231310a04323032300a04313131310a04303232320a0431323230103c	\N	\N
4	31	{1,2}	\\x081ffa030a0a01311203616e6e1803	\N	\N
4	32	{1,2}	\\x0820f203150a0131120432313032120432313231120432313130	\N	\N
4	33	{1,2}	\\x0821ea034a0a04303230310a04323031300a04323132300a04313230310a04303232300a04303030320a04303031320a04323231310a04323032300a04313131310a04303232320a04313232301039	\N	\N
4	34	{1,2}	\\x0822fa030a0a01311203616e6e1804	\N	\N
4	35	{1,2}	\\x0823f203150a0131120432313230120431323031120430303132	\N	\N
4	36	{1,2}	\\x0824ea035c0a04303230310a04323031300a04313030310a04313231310a04303232300a04303030320a04303230300a04323231310a04323032300a04313131310a04303232320a04313232300a04313130320a04323230300a04313230301033	\N	\N
4	37	{1,2}	\\x0825fa030a0a013212036f72671802	\N	\N
4	38	{1,2}	\\x0826f203150a0132120431303031120431313032120431323030	\N	\N
4	39	{1,2}	\\x0827ea034a0a04303230310a04323031300a04323230300a04313231310a04303232300a04303030320a04303230300a04323231310a04323032300a04313131310a04303232320a04313232301033	\N	\N
4	40	{1,2}	\\x0828fa030a0a01311203616e6e1805	\N	\N
4	41	{1,2}	\\x0829f203150a0131120432323030120431323131120430323232	\N	\N
4	42	{1,2}	\\x082aea034a0a04303230310a04323031300a04323231300a04303130300a04303232300a04303030320a04303230300a04323231310a04323032300a04313131310a04303231310a04313232301030	\N	\N
4	43	{1,2}	\\x082bfa030a0a01311203616e6e1806	\N	\N
4	44	{1,2}	\\x082cf203150a0131120430323031120430313030120430303032	\N	\N
4	45	{1,2}	\\x082dea034a0a04323131320a04323031300a04323231300a04323031320a04303232300a04313032320a04303230300a04323231310a04323032300a04313131310a04303231310a0431323230102d	\N	\N
4	46	{1,2}	\\x082efa030a0a013212036f72671803	\N	\N
4	47	{1,2}	\\x082ff203150a0132120432313132120432303130120432323131	\N	\N
4	48	{1,2}	\\x0830ea034a0a04323131310a04303131300a04323231300a04323031320a04303232300a04313032320a04303230300a04323130300a04323032300a04313131310a04303231310a0431323230102a	\N	\N
4	49	{1,2}	\\x0831fa030a0a01311203616e6e1807	\N	\N
4	50	{1,2}	\\x0832f203150a0131120432313131120432323130120432303132	\N	\N
4	51	{1,2}	\\x0833ea034a0a04303032320a04303131300a04303231300a04303030310a04303232300a04313032320a04303230300a04323130300a04323032300a04313131310a04303231310a04313232301027	\N	\N
4	52	{1,2}	\\x0834fa030a0a01311203616e6e1808	\N	\N
4	53	{1,2}	\\x0835f203150a0131120430323130120430323230120430323030	\N	\N
4	54	{1,2}	\\x0836ea034a0a04303032320a04303131300a04313132310a04303030310a04323031310a04313032320a04323030300a04323130300a04323032300a04313131310a04303231310a04313232301024	\N	\N
4	55	{1,2}	\\x0837fa030a0a013212036f72671804	\N	\N
4	56	{1,2}	\\x0838f203150a0132120430313130120432303030120431323230	\N	\N
4	57	{1,2}	\\x0839ea034a0a04303032320a04313032300a04313132310a04303030310a04323031310a04313032320a04313032310a04323130300a04323032300a04313131310a04303231310a04313031301021	\N	\N
4	58	{1,2}	\\x083afa030a0a01311203616e6e1809	\N	\N
4	59	{1,2}	\\x083bf203150a0131120430303232120431303231120432303230	\N	\N
4	60	{1,2}	\\x083cea034a0a04323232300a04313032300a04313132310a04303030310a04323031310a04313032320a04313132300a04323130300a04303132300a04313131310a04303231310a0431303130101e	\N	\N
4	61	{1,2}	\\x083dfa030a0a01311203616e6e180a	\N	\N
4	62	{1,2}	\\x083ef203150a0131120432323230120431303230120430313230	\N	\N
4	63	{1,2}	\\x083fea034a0a04313231320a04313232320a04313132310a04303030310a04323031310a04313032320a04313132300a04323130300a04313232310a04313131310a04303231310a0431303130101b	\N	\N
4	64	{1,2}	\\x0840fa030a0a013212036f72671805	\N	\N
4	65	{1,2}	\\x0841f203150a0132120431323132120431313131120431303130	\N	\N
4	66	{1,2}	\\x0842ea034a0a04303032310a04313232320a04313132310a04303030310a04323031310a04313032320a04313132300a04323130300a04313232310a04323232320a04303231310a04303230321018	\N	\N
4	67	{1,2}	\\x0843fa030a0a01311203616e6e180b	\N	\N
4	68	{1,2}	\\x0844f203150a0131120430303231120431313230120432323232	\N	\N
4	69	{1,2}	\\x0845ea034a0a04313132320a04313232320a04313132310a04303030310a04323031310a04313032320a04323030310a04323130300a04313232310a04323232310a04303231310a04303230321015	\N	\N
4	70	{1,2}	\\x0846fa030a0a01311203616e6e180c	\N	\N
4	71	{1,2}	\\x0847f203150a0131120431313232120431323232120431303232	\N	\N
4	72	{1,2}	\\x0848ea034a0a04313031310a04313031320a04313132310a04303030310a04323031310a04303231320a04323030310a04323130300a04313232310a04323232310a04303231310a04303230321012	\N	\N
4	73	{1,2}	\\x0849fa030a0a013212036f72671806	\N	\N
4	74	{1,2}	\\x084af203150a0132120431313231120432303031120430323131	\N	\N
4	75	{1,2}	\\x084bea034a0a04313031310a04313031320a04303031310a04303030310a04323031310a04303231320a04323230320a04323130300a04313232310a04323232310a04313131300a0430323032100f	\N	\N
4	76	{1,2}	\\x084cfa030a0a01311203616e6e180d	\N	\N
4	77	{1,2}	\\x084df203150a0131120431303131120430303131120432303131	\N	\N
4	78	{1,2}	\\x084eea034a0a04313230320a04313031320a04303131320a04303030310a04303132320a04303231320a04323230320a04323130300a04313232310a04323232310a04313131300a0430323032100c	\N	\N
4	79	{1,2}	\\x084ffa030a0a01311203616e6e180e	\N	\N
4	80	{1,2}	\\x0850f203150a0131120431323032120430303031120432313030	\N	\N
4	81	{1,2}	\\x0851ea034a0a04303030300a04313031320a04303131320a04303232310a04303132320a04303231320a04323230320a04323230310a04313232310a04323232310a04313131300a04303230321009	\N	\N
4	82	{1,2}	\\x0852fa030a0a013212036f72671807	\N	\N
4	83	{1,2}	\\x0853f203150a0132120430303030120430313132120430323231	\N	\N
4	84	{1,2}	\\x0854ea034a0a04323130310a04313031320a04303031300a04313130300a04303132320a04303231320a04323230320a04323230310a04313232310a04323232310a04313131300a04303230321006	\N	\N
4	85	{1,2}	\\x0855fa030a0a01311203616e6e180f	\N	\N
4	86	{1,2}	\\x0856f203150a0131120432313031120430313232120431313130	\N	\N
4	87	{1,2}	\\x0857ea034a0a04323030320a04313031320a04303031300a04313130300a04323032320a04303231320a04323230320a04323230310a04313232310a04323232310a04313030300a04303230321003	\N	\N
4	88	{1,2}	\\x0858fa030a0a01311203616e6e1810	\N	\N
4	89	{1,2}	\\x0859f203150a0131120431303132120431313030120431323231	\N	\N
4	90	{1,2}	\\x085aea03480a04323030320a04323132320a04303031300a04313131320a04323032320a04303231320a04323230320a04323230310a04313030320a04323232310a04313030300a0430323032	\N	\N
4	91	{1,2}	\\x085bfa030a0a013212036f72671808	\N	\N
4	92	{1,2}	\\x085cf203150a0132120432313232120430323132120431303032	\N	\N
4	93	{1,2}	\\x085dea03360a04323030320a04303230320a04303031300a04313131320a04323032320a04313030300a04323230320a04323230310a0432323231	\N	\N
4	94	{1,2}	\\x085efa030a0a01311203616e6e1811	\N	\N
4	95	{1,2}	\\x085ff203150a0131120430323032120431313132120432303232	\N	\N
4	96	{1,2}	\\x0860ea03240a04323030320a04323232310a04303031300a04323230310a04323230320a0431303030	\N	\N
4	97	{1,2}	\\x086182040d0a0b08c1abc4d9061080b9dd2e	\N	\N
4	98	{1,2}	\\x08628a01140a12616e2061646d696e20636c6f736564206974	\N	\N
5	1	{}	\\x08015a080a013010011a0135	\N	\N
5	2	{}	\\x08025a090a02343810011a0135	\N	\N
5	3	{}	\\x0803620b0a0234381203682e4e2001	\N	\N
5	4	{48}	\\x0804100152060a0234381001	\N	\N
5	5	{48}	\\x080510015a090a02343810011a0135	\N	\N
5	6	{48}	\\x08061001620b0a0234381203682e4e2001	\N	\N
5	7	{48}	\\x08071001f2010408012801	\N	\N
5	8	{48}	\\x08081001fa01041a002200	\N	\N
5	9	{48}	\\x080910018a0200	\N	\N
5	10	{48}	\\x080a10018202040a024e53	\N	\N
5	11	{48}	\\x080b10018202040a024557	\N	\N
5	13	{48}	\\x080d620b0a0234391203682e452001	\N	\N
5	14	{49}	\\x080e100152060a0234391001	\N	\N
5	15	{49}	\\x080f10015a090a02343810011a0135	\N	\N
5	16	{49}	\\x08101001620e0a0234381203682e4e1a014e2001	\N	\N
5	12	{48}	\\x080c620e0a0234381203682e4e1a014e2001	\N	\N
5	17	{49}	\\x08111001620b0a0234391203682e452001	\N	\N
5	18	{49}	\\x08121001f2010408012801	\N	\N
5	19	{49}	\\x08131001fa01041a002200	\N	\N
5	20	{49}	\\x081410018a0200	\N	\N
5	21	{49}	\\x081510018202040a024e53	\N	\N
5	22	{49}	\\x081610018202040a024557	\N	\N
5	23	{48,49}	\\x0817620e0a0234391203682e451a01452001	\N	\N
5	24	{48,49}	\\x0818620b0a0235301203682e532001	\N	\N
5	25	{50}	\\x0819100152060a0235301001	\N	\N
5	26	{50}	\\x081a10015a090a02343810011a0135	\N	\N
5	27	{50}	\\x081b1001620e0a0234381203682e4e1a014e2001	\N	\N
5	28	{50}	\\x081c1001620e0a0234391203682e451a01452001	\N	\N
5	29	{50}	\\x081d1001620b0a0235301203682e532001	\N	\N
5	30	{50}	\\x081e1001f2010408012801	\N	\N
5	31	{50}	\\x081f1001fa01041a002200	\N	\N
5	32	{50}	\\x082010018a0200	\N	\N
5	33	{50}	\\x082110018202040a024e53	\N	\N
5	34	{50}	\\x082210018202040a024557	\N	\N
5	35	{48,49,50}	\\x0823620e0a0235301203682e531a01532001	\N	\N
5	36	{48,49,50}	\\x0824f20106080110012801	\N	\N
5	37	{48,49,50}	\\x0825fa01041a002200	\N	\N
5	38	{48,49,50}	\\x082662110a022d311207726f626f742d3120012801	\N	\N
5	39	{-1}	\\x0827100152060a022d311001	\N	\N
5	40	{-1}	\\x082810015a090a02343810011a0135	\N	\N
5	41	{-1}	\\x08291001620e0a0234381203682e4e1a014e2001	\N	\N
5	42	{-1}	\\x082a1001620e0a0234391203682e451a01452001	\N	\N
5	43	{-1}	\\x082b1001620e0a0235301203682e531a01532001	\N	\N
5	44	{-1}	\\x082c100162110a022d311207726f626f742d3120012801	\N	\N
5	45	{-1}	\\x082d1001f20106080110012801	\N	\N
5	46	{-1}	\\x082e1001fa01041a002200	\N	\N
5	47	{-1}	\\x082f10018a0200	\N	\N
5	48	{-1}	\\x083010018202040a024e53	\N	\N
5	49	{-1}	\\x083110018202040a024557	\N	\N
5	50	{48,49,50,-1}	\\x083262140a022d311207726f626f742d311a015720012801	\N	\N
5	51	{48,49,50,-1}	\\x083392021808031201531a024557220233312a0135320608daafa3ba12	\N	\N
5	52	{48}	\\x08349a02370a014e12025338120253371202533412025332120248511202483812024837120244371202443412024351120243541202433412024332	\N	\N
5	53	{49}	\\x08359a02370a0145120253411202534b1202535112025339120253351202483912024836120248341202483312024451120244381202433512024333	\N	\N
5	54	{50}	\\x08369a02370a01531202535412025336120253331202484b1202484a120244411202444b1202444a12024435120244321202434b1202434a12024339	\N	\N
5	55	{-1}	\\x08379a02370a01571202534a120248411202485412024835120248321202445412024439120244361202443312024341120243381202433712024336	\N	\N
5	56	{48,49,50,-1}	\\x083872180a03682e4e10011a0f476f6f64206c75636b2c20616c6c2e	\N	\N
5	57	{48,49,50,-1}	\\x0839a202080a01531203314e54	\N	\N
5	58	{48,49,50,-1}	\\x083aa202090a0157120450617373	\N	\N
5	59	{}	\\x083baa02220801121c4e6f7468696e6720746f2073686f773a20302d313420706f696e74732001	\N	\N
5	60	{48,49,50,-1}	\\x083caa02220801121c4e6f7468696e6720746f2073686f773a20302d313420706f696e74732001	\N	\N
5	61	{48,49,50,-1}	\\x083da202090a014e120450617373	\N	\N
5	62	{48,49,50,-1}	\\x083ea202090a0145120450617373	\N	\N
5	63	{50}	\\x083f9a02370a014e12025338120253371202533412025332120248511202483812024837120244371202443412024351120243541202433412024332	\N	\N
5	64	{48,49,50,-1}	\\x0840a202070a015712024336	\N	\N
5	65	{49,-1}	\\x08419a02370a014e12025338120253371202533412025332120248511202483812024837120244371202443412024351120243541202433412024332	\N	\N
5	66	{48,49,50,-1}	\\x0842a202070a014e12024332	\N	\N
5	67	{48,49,50,-1}	\\x0843a202070a014512024333	\N	\N
5	68	{48,49,50,-1}	\\x0844a202070a015312024339	\N	\N
5	69	{48,49,50,-1}	\\x0845a202070a01531202434a	\N	\N
5	70	{48,49,50,-1}	\\x0846a202070a015712024341	\N	\N
5	71	{48,49,50,-1}	\\x0847a202070a014e12024334	\N	\N
5	72	{48,49,50,-1}	\\x0848a202070a014512024335	\N	\N
5	73	{48,49,50,-1}	\\x0849a202070a01571202534a	\N	\N
5	74	{48,49,50,-1}	\\x084aa202070a014e12025332	\N	\N
5	75	{48,49,50,-1}	\\x084ba202070a014512025335	\N	\N
5	76	{48,49,50,-1}	\\x084ca202070a015312025333	\N	\N
5	77	{48,49,50,-1}	\\x084da202070a015712024439	\N	\N
5	78	{48,49,50,-1}	\\x084ea202070a014e12024434	\N	\N
5	79	{48,49,50,-1}	\\x084fa202070a014512024438	\N	\N
5	80	{48,49,50,-1}	\\x0850a202070a015312024432	\N	\N
5	81	{48,49,50,-1}	\\x0851a202070a015712024433	\N	\N
5	82	{48,49,50,-1}	\\x0852a202070a014e12024437	\N	\N
5	83	{48,49,50,-1}	\\x0853a202070a014512024451	\N	\N
5	84	{48,49,50,-1}	\\x0854a202070a015312024435	\N	\N
5	85	{48,49,50,-1}	\\x0855a202070a014512024833	\N	\N
5	86	{48,49,50,-1}	\\x0856a202070a01531202484a	\N	\N
5	87	{48,49,50,-1}	\\x0857a202070a015712024841	\N	\N
5	88	{48,49,50,-1}	\\x0858a202070a014e12024837	\N	\N
5	89	{48,49,50,-1}	\\x0859a202070a015712024454	\N	\N
5	90	{48,49,50,-1}	\\x085aa202070a014e12024354	\N	\N
5	91	{48,49,50,-1}	\\x085ba202070a014512024834	\N	\N
5	92	{48,49,50,-1}	\\x085ca202070a01531202444a	\N	\N
5	93	{48,49,50,-1}	\\x085da202070a01531202434b	\N	\N
5	94	{48,49,50,-1}	\\x085ea202070a015712024337	\N	\N
5	95	{48,49,50,-1}	\\x085fa202070a014e12024351	\N	\N
5	96	{48,49,50,-1}	\\x0860a202070a014512024836	\N	\N
5	97	{48,49,50,-1}	\\x0861a202070a01531202444b	\N	\N
5	98	{48,49,50,-1}	\\x0862a202070a015712024436	\N	\N
5	99	{48,49,50,-1}	\\x0863a202070a014e12024838	\N	\N
5	100	{48,49,50,-1}	\\x0864a202070a014512024839	\N	\N
5	101	{48,49,50,-1}	\\x0865a202070a015312024441	\N	\N
5	102	{48,49,50,-1}	\\x0866a202070a015712024832	\N	\N
5	103	{48,49,50,-1}	\\x0867a202070a014e12024851	\N	\N
5	104	{48,49,50,-1}	\\x0868a202070a014512025339	\N	\N
5	105	{48,49,50,-1}	\\x0869a202070a01531202484b	\N	\N
5	106	{48,49,50,-1}	\\x086aa202070a015712024835	\N	\N
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: house; Owner: -
--

COPY house.leases (table_id, holder, held_since, held_until) FROM stdin;
4	1704074920075727541	2025-12-27 13:42:24.854266+00	2025-12-27 13:42:29.854266+00
5	1704074920075727541	2025-12-27 13:42:51.099319+00	2025-12-27 13:43:04.323901+00
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: house; Owner: -
--

COPY house.outbox (id, table_id, play_id, body) FROM stdin;
\.


--
-- Data for Name: presence; Type: TABLE DATA; Schema: house; Owner: -
--

COPY house.presence (table_id, player_id, heard_at) FROM stdin;
5	-1	2025-12-27 13:42:50.895446+00
5	48	2025-12-27 13:42:57.270079+00
5	50	2025-12-27 13:42:57.270079+00
5	49	2025-12-27 13:42:57.270079+00
\.


--
-- Data for Name: tables; Type: TABLE DATA; Schema: house; Owner: -
--

COPY house.tables (id, last_event, opened_at, closed_at, game) FROM stdin;
5	106	2025-12-27 13:42:50.795942+00	\N	GAME_BRIDGE
3	39	2025-12-27 13:42:23.796772+00	2025-12-27 13:42:24.144992+00	GAME_YAHTZEE
4	98	2025-12-27 13:42:24.202552+00	2025-12-27 13:42:25.224711+00	GAME_SET
\.


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.attempts (key, count, until) FROM stdin;
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.audit (id, at, actor_id, action, subject_id, detail) FROM stdin;
1	2025-12-27 13:42:07.020208+00	\N	set role	1	admin
2	2025-12-27 13:42:07.362329+00	\N	set role	2	organiser
3	2025-12-27 13:42:08.116977+00	1	ban	4	two accounts
4	2025-12-27 13:42:08.269648+00	1	mute	5	24 h rude
5	2025-12-27 13:42:08.292609+00	1	rename	6	from old-name to new-name
6	2025-12-27 13:42:10.943928+00	2	merge guest	32	Ivie (~38)
7	2025-12-27 13:42:11.218271+00	1	merge guest	1	Ada Finesse (~8)
8	2025-12-27 13:42:11.814466+00	1	adjust result	\N	1 on board 1 to +620: misinformation
9	2025-12-27 13:42:12.1261+00	1	adjust result	\N	6 on board 2 to A+/A-
10	2025-12-27 13:42:12.411477+00	1	void result	\N	11 on board 3: fouled
\.


--
-- Data for Name: kept_logins; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.kept_logins (key_id, login_id, until) FROM stdin;
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.logins (id, player_id, access_expires_at, ended, label, created_at) FROM stdin;
1	1	2025-12-27 13:57:06.894406+00	f	\N	2025-12-27 13:42:06.894703+00
2	1	2025-12-27 13:57:07.131087+00	f	\N	2025-12-27 13:42:07.13161+00
3	2	2025-12-27 13:57:07.270866+00	f	\N	2025-12-27 13:42:07.271212+00
4	3	2025-12-27 13:57:07.592875+00	f	\N	2025-12-27 13:42:07.595253+00
5	3	2136-12-27 13:42:07.704977+00	f	laptop	2025-12-27 13:42:07.705155+00
7	5	2025-12-27 13:57:08.031711+00	f	\N	2025-12-27 13:42:08.031862+00
8	6	2025-12-27 13:57:08.091971+00	f	\N	2025-12-27 13:42:08.092106+00
6	4	2025-12-27 13:57:07.90794+00	t	\N	2025-12-27 13:42:07.908114+00
9	7	2025-12-27 13:57:08.726834+00	t	\N	2025-12-27 13:42:08.726978+00
10	40	2025-12-27 13:57:12.823372+00	f	\N	2025-12-27 13:42:12.823736+00
11	41	2025-12-27 13:57:12.923254+00	f	\N	2025-12-27 13:42:12.923454+00
12	42	2025-12-27 13:57:13.005241+00	f	\N	2025-12-27 13:42:13.00543+00
13	43	2025-12-27 13:57:13.132181+00	f	\N	2025-12-27 13:42:13.132402+00
14	44	2025-12-27 13:57:13.417993+00	f	\N	2025-12-27 13:42:13.418128+00
15	45	2025-12-27 13:57:13.558666+00	f	\N	2025-12-27 13:42:13.562292+00
16	46	2025-12-27 13:57:13.715614+00	f	\N	2025-12-27 13:42:13.715776+00
17	47	2025-12-27 13:57:13.845957+00	f	\N	2025-12-27 13:42:13.846184+00
18	2	2025-12-27 13:57:25.95615+00	f	\N	2025-12-27 13:42:25.956775+00
19	48	2025-12-27 13:57:50.695584+00	f	\N	2025-12-27 13:42:50.696089+00
20	49	2025-12-27 13:57:50.740182+00	f	\N	2025-12-27 13:42:50.740377+00
21	50	2025-12-27 13:57:50.785867+00	f	\N	2025-12-27 13:42:50.786034+00
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.members (id, name, name_key, guest_key, full_name, email, password_hash, role, bot, ban_reason, revision, created_at, merged_into, muted_until, deleted) FROM stdin;
-1	robot-1	robot-1	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-2	robot-2	robot-2	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-3	robot-3	robot-3	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
7	deleted-7	~7	\N			\N	player	f		3	2025-12-27 13:42:08.726008+00	\N	\N	t
-4	robot-4	robot-4	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-5	robot-5	robot-5	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-6	robot-6	robot-6	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-7	robot-7	robot-7	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
-8	robot-8	robot-8	\N	A robot of this service		\N	player	t	\N	0	2025-12-27 13:42:05.992052+00	\N	\N	f
1	ann	ann	\N	Ann Åberg	ann@club.example	$argon2id$v=19$m=19456,t=2,p=1$ZMuGHhkCIDfvhcheShANnw$oIh3VP/RU1o7/aEsye7pFCHlvxxBJk32G2er0rOj+NA	admin	f	\N	0	2025-12-27 13:42:06.893514+00	\N	\N	f
2	org	org	\N			$argon2id$v=19$m=19456,t=2,p=1$75ZGFhZ8hdIwvGzuD83riQ$X5nTSHdv+hVFOFEO+Q/Op2x2WW2wm1ojZXE/4VBCmrw	organiser	f	\N	0	2025-12-27 13:42:07.269926+00	\N	\N	f
3	bot	bot	\N			$argon2id$v=19$m=19456,t=2,p=1$RA8gL/bjWkvPY16mIzxTWw$RyDAwem37tx3c3uDFkgE9U5iuYCI9yqeK3cW3MJO/hw	player	t	\N	0	2025-12-27 13:42:07.590672+00	\N	\N	f
4	cheat	cheat	\N			$argon2id$v=19$m=19456,t=2,p=1$I9FzaSYL39LK+7oN3WjCnw$GiGOo/pjoGODlnwClwj11vxxM1mQyRdjCkx8UWrYpi0	player	f	two accounts	1	2025-12-27 13:42:07.907174+00	\N	\N	f
5	loud	loud	\N			$argon2id$v=19$m=19456,t=2,p=1$vRKh+E1f0yLHw00R1aWldw$v6a1dJ2JTRfiZEc5toig08W6lecToCVINiW1GTYpnS0	player	f	\N	0	2025-12-27 13:42:08.031047+00	\N	2126-12-28 13:42:08.269648+00	f
6	new-name	new-name	\N			$argon2id$v=19$m=19456,t=2,p=1$K/xb4f9ueXe0OptYAD+9Xg$phklx26dszYAOw7LvZZ/cLMCdl2UCYp4JKhd2A5/BOU	player	f	\N	2	2025-12-27 13:42:08.091035+00	\N	\N	f
9	Ben Ruffle	ben ruffle	name:ben ruffle			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
10	Cleo Trumper	cleo trumper	name:cleo trumper			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
11	Dev Squeezy	dev squeezy	name:dev squeezy			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
12	Elin Överbid	elin överbid	name:elin överbid			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
13	Finn Slamm	finn slamm	name:finn slamm			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
14	Gita Ducking	gita ducking	name:gita ducking			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
15	Hugo Endplay	hugo endplay	name:hugo endplay			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
16	Inès Dummy	inès dummy	name:inès dummy			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
17	Jon Voidson	jon voidson	name:jon voidson			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
18	Kira Stopper	kira stopper	name:kira stopper			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
19	Leo Tenace	leo tenace	name:leo tenace			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
20	Mina Kibitz	mina kibitz	name:mina kibitz			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
21	Noor Redouble	noor redouble	name:noor redouble			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
22	Otto Partscore	otto partscore	name:otto partscore			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
23	Pia Yarborough	pia yarborough	name:pia yarborough			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	\N	\N	f
24	Åsa Öberg	åsa öberg	member:7			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
25	Bo Ek	bo ek	name:bo ek			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
26	Cy	cy	name:cy			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
27	Di	di	name:di			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
28	Ed	ed	name:ed			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
29	Flo	flo	name:flo			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
30	Gus	gus	name:gus			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
31	Hal	hal	name:hal			\N	\N	f	\N	0	2025-12-27 13:42:09.598309+00	\N	\N	f
32	Ivy	ivy	name:ivy			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
33	Bob	bob	name:bob			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
34	Kit	kit	name:kit			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
35	Lu	lu	name:lu			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
36	Mo	mo	name:mo			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
37	Ned	ned	name:ned			\N	\N	f	\N	0	2025-12-27 13:42:09.883153+00	\N	\N	f
39	Jo	jo	name:jo			\N	\N	f	\N	0	2025-12-27 13:42:10.638977+00	\N	\N	f
38	Ivie	ivie	name:ivie			\N	\N	f	\N	0	2025-12-27 13:42:10.297888+00	32	\N	f
8	Ada Finesse	ada finesse	name:ada finesse			\N	\N	f	\N	0	2025-12-27 13:42:08.962698+00	1	\N	f
40	a.N	a.n	\N			$argon2id$v=19$m=19456,t=2,p=1$7YoDI1YVqDQ+113sjKg/8w$WQWf4+2NFiPUVH7Sb2M75edws3BEE7wVLQE2JGWwuDo	player	f	\N	0	2025-12-27 13:42:12.822287+00	\N	\N	f
41	a.E	a.e	\N			$argon2id$v=19$m=19456,t=2,p=1$YdZp7TGg5g0JayyrIGX7Jg$mcL/bTQrIi/6if2thqhfGLOejIrC/a52EsKddlrq2AQ	player	f	\N	0	2025-12-27 13:42:12.92231+00	\N	\N	f
42	a.S	a.s	\N			$argon2id$v=19$m=19456,t=2,p=1$CqLTYQWq+HkLsC0fofKDYg$mX+o2N2Nc5p/KyB0lTbJeUeKoVupdyUbHBZwY9waYeo	player	f	\N	0	2025-12-27 13:42:13.004368+00	\N	\N	f
43	a.W	a.w	\N			$argon2id$v=19$m=19456,t=2,p=1$bfsbd6gIe/oHQBrZ4g92rQ$wY9QvNHzYbbCFVbmhjxdl4HwW3Kmk4uFNabGSQlT34A	player	f	\N	0	2025-12-27 13:42:13.131612+00	\N	\N	f
44	b.N	b.n	\N			$argon2id$v=19$m=19456,t=2,p=1$lK2FXb6r0CS5jY5cArTyOw$j4ulH5WNqRcUVWwizUHvnfLSKKIy9vP3bemvheVNQOs	player	f	\N	0	2025-12-27 13:42:13.415763+00	\N	\N	f
45	b.E	b.e	\N			$argon2id$v=19$m=19456,t=2,p=1$g2iUG1iCuZK3N3Ge7opVdQ$QNdrRXaKnfl/6Nkh08qTDEwyHYM4QynPLk0E87ws3pM	player	f	\N	0	2025-12-27 13:42:13.553706+00	\N	\N	f
46	b.S	b.s	\N			$argon2id$v=19$m=19456,t=2,p=1$ZPlKCVfCuBw4rkT1hRpbdQ$VwEUW+1Qc/nVv5kUDc43vxBTKqBdvdgsbM8/HulW8YI	player	f	\N	0	2025-12-27 13:42:13.714294+00	\N	\N	f
47	b.W	b.w	\N			$argon2id$v=19$m=19456,t=2,p=1$OYJxMqprY5QyLol/qM9JmA$7HIE4eNQ9wqGrgVTQEmC53klTMKKDy5HpnPzPbvBOB8	player	f	\N	0	2025-12-27 13:42:13.84354+00	\N	\N	f
48	h.N	h.n	\N			$argon2id$v=19$m=19456,t=2,p=1$dn+Za7om/gWgCUoxgjinOw$8CnVuRNhnLMGo5r0dL0keigX7Tt87qRXMzZrWpIlsXc	player	f	\N	0	2025-12-27 13:42:50.69485+00	\N	\N	f
49	h.E	h.e	\N			$argon2id$v=19$m=19456,t=2,p=1$oVWYpk29d24Ix4gLAH4ZCg$y2khaTjYfpJaW9b4xePT3j019bU5NgpLhgqY7K4zNbc	player	f	\N	0	2025-12-27 13:42:50.739387+00	\N	\N	f
50	h.S	h.s	\N			$argon2id$v=19$m=19456,t=2,p=1$lztlKMeFKy+qSFxarXazaw$QCh7cqn/r/UBCmFN7BB/ly7lLFrrbrMSsM2mnes8YYA	player	f	\N	0	2025-12-27 13:42:50.785076+00	\N	\N	f
\.


--
-- Data for Name: refresh_tokens; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.refresh_tokens (hash, login_id, expires_at, spent_at, salt) FROM stdin;
\\x682be458181bc17eb1260a604a70e24bab3925c31d8dd42a599866c99721517e	1	2127-03-27 13:42:06.894406+00	\N	\N
\\x1d3d5c33b791353bec8189ef79d4b6074a0a199ba0dc64af71b572c87cb1d9f4	2	2127-03-27 13:42:07.131087+00	\N	\N
\\x2006da4ba98ca232fad70308a26a7d10433c40ad1a92116322badb64fe20abf0	3	2127-03-27 13:42:07.270866+00	\N	\N
\\xc22557627cc1c9434f3c23122b95c84d09dd693a75e8db5377bee57b0b248714	4	2127-03-27 13:42:07.592875+00	\N	\N
\\x577cd5ef0069060e20b7a80bdc66fa542b4f284da9416137ff96d4140a298ec2	6	2127-03-27 13:42:07.90794+00	\N	\N
\\xbed7475b6083bd5abb41aed29da2c7262630b0c4d4993bf0267a9dd3d479af1f	7	2127-03-27 13:42:08.031711+00	\N	\N
\\x9df61777e2c88a651c9fe3ccb37a9e6e365cdf1770108361414b04bbcb1312f8	8	2127-03-27 13:42:08.091971+00	\N	\N
\\xf418676e0c15607f5f5ea63363a54bd2b6ee7e80ea20a723cb77b35955cdf180	9	2127-03-27 13:42:08.726834+00	\N	\N
\\x0064e097b5bd0a12bdfa940ba6e5cabe50f84a50c380864f61c83f527c536ccf	10	2127-03-27 13:42:12.823372+00	\N	\N
\\xd7774e15e34f66deab314084dcd681febc7d0f3d898203c2ccd192a1e54aaf06	11	2127-03-27 13:42:12.923254+00	\N	\N
\\x3e6f1ad5e211fd58c1c214e36e55776048985df40742a5cbdbc20f1f5726bd15	12	2127-03-27 13:42:13.005241+00	\N	\N
\\x11a85c056289f600a3c29b46feadace8de4829ff06ddf926d982d6f70bc7d419	13	2127-03-27 13:42:13.132181+00	\N	\N
\\x42b08d299689311213ec7e3a0a3848110e63e8b73a53caaff0428473040b009b	14	2127-03-27 13:42:13.417993+00	\N	\N
\\x559ba3c4957742f07753cca5618ffb39fdf032fb69582059c53f49b9b2c4e1ad	15	2127-03-27 13:42:13.558666+00	\N	\N
\\xd5ea63e4e11f272b3d2928edf38ac8cb6c0caf1fde96aa54b3bd1c51dedf6e8e	16	2127-03-27 13:42:13.715614+00	\N	\N
\\x49f4e9c10acd8f2f4ec2c959308da94ee4d24b33523b705cf06052215f5d4c51	17	2127-03-27 13:42:13.845957+00	\N	\N
\\x51df038a09b94cf34b081a4bac554acee6bdc56bc9567d4c28c3668fb94b2bd9	18	2127-03-27 13:42:25.95615+00	\N	\N
\\xe4fc91045bc69cace764296483dfa6cb9bf78c633a6d8a87e26ef512e4d823d7	19	2127-03-27 13:42:50.695584+00	\N	\N
\\x694be4d856afff580768bfa70de2723fa726f207df010c81cb57c59e78608f52	20	2127-03-27 13:42:50.740182+00	\N	\N
\\x3457ea8b07a489b45f05cb5c31ba79591d8325c528dd33fa7ec1e34e3faccbe3	21	2127-03-27 13:42:50.785867+00	\N	\N
\.


--
-- Data for Name: registration; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.registration (only_row, open) FROM stdin;
t	t
\.


--
-- Data for Name: revision; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.revision (only_row, number) FROM stdin;
t	3
\.


--
-- Data for Name: role_key; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.role_key (only_row, secret) FROM stdin;
t	033405ea-02d3-4d1c-99d0-1df934aba93153cdf3f5-527d-414f-a25d-b960b99b5695
\.


--
-- Data for Name: signing_keys; Type: TABLE DATA; Schema: players; Owner: -
--

COPY players.signing_keys (id, secret_key, public_key) FROM stdin;
1	\\x3051020101300506032b657004220420205f3b7be506273e2b5b0fc991e94a4e4413d9bb13d65208cee4cdb578492ffe812100b12b4dc58b509d6ce78822dd1d7195ce48dd5ec3851e43eb753c8fd4bffb722b	\\xb12b4dc58b509d6ce78822dd1d7195ce48dd5ec3851e43eb753c8fd4bffb722b
\.


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	players	2026-12-27 13:42:05.772359+00	t	\\x0077cec9135b35047eb75803016174b6e1f375fa46ba9944c03faf099da7e05c94f6c2f4f50d0e2236b6287fc7a1d727	24089832
2	directory	2026-12-27 13:42:05.79761+00	t	\\x4e52db443526d23f599f1e3b3d79f4942091f4bfa400ded38165e55764ee70b7a217aa0d9d35d0359f4a9099dd90f8db	10932653
3	duplicate	2026-12-27 13:42:05.809181+00	t	\\x93c1e59d43fc2ab06a61cdb95479a85f92e06f2737831d52195334a85a9fb59244a59aeb34a1c17ee18453641be6ec98	44332169
4	scoreboard	2026-12-27 13:42:05.854587+00	t	\\xd02563b3faa521725f158eefdd9a999f5ed395ffc39c486ccfc7bb26bcc34f922ce1c2d829ef4c0a04586180f2db30d2	7087232
5	house	2026-12-27 13:42:05.862117+00	t	\\x55bbb7f98340c2452017052d18f6c460cdb4350d4d52b6b97a317c4c8fda6fb62278d54e6876dd122508183ea0a3fcdb	17364097
6	games	2026-12-27 13:42:05.880309+00	t	\\xc75dacb6f2be39353388c4634919a454c223b93fd104e7fed956ab9d7763f4e24a1c741db5b94f0fc17a57aa0e173133	9424429
7	clubs	2026-12-27 13:42:05.891698+00	t	\\x2b43f26fcc399bdb714e33a381d74d09fdb79a9412fcbd5135439633d7ce9596418ce70086221aec12f6de1f54341893	18850611
8	archive	2026-12-27 13:42:05.91105+00	t	\\xb10c582ed52d3cf640174f656d8494ba0829b28857c82563c56c746951d5081531372d4d39f2bc26d4b0e49e17aa14a3	39963639
9	hill	2026-12-27 13:42:05.953422+00	t	\\x963d1fb4d52e208a2e5b726fe2c8ea5ebd4516eee381e676611088fff4e9ad9e73d24cd4e3d03a5beeeb66950f4a997c	22046706
10	tables for every game	2026-12-27 13:42:05.978585+00	t	\\x369d5a1a24e89e630ab4fc6c4efcd00d5e75155af1a962ed14156bc6f1569ccdfa38919ca579aa3d2d6ca90f7a62af4c	14830443
11	robots	2026-12-27 13:42:05.992052+00	t	\\xd3c95fc28bbdc6803e1618f3958b0022b6ade562a65a0193d8abe80fd573b8944bd17085906552c2d6dd60959921858b	26463437
12	operating	2026-12-27 13:42:06.022301+00	t	\\x348d22c813b946c573bcda5b41593827e5741a02dcc1e1de00775aff9e2acda89f2390ecec04a982ce84e9fc04aa8c8f	65572575
\.


--
-- Data for Name: games; Type: TABLE DATA; Schema: scoreboard; Owner: -
--

COPY scoreboard.games (owner, beside) FROM stdin;
duplicate	{}
archive	{mean,best}
hill	{}
set_ratings	{}
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: set_ratings; Owner: -
--

COPY set_ratings.players (player_id, skill, uncertainty, games, batch) FROM stdin;
1	27.63523138347365	8.065506316323548	1	1
2	22.36476861652635	8.065506316323548	1	1
\.


--
-- Data for Name: progress; Type: TABLE DATA; Schema: set_ratings; Owner: -
--

COPY set_ratings.progress (only_row, batch) FROM stdin;
t	1
\.


--
-- Name: games_id_seq; Type: SEQUENCE SET; Schema: archive; Owner: -
--

SELECT pg_catalog.setval('archive.games_id_seq', 4, true);


--
-- Name: house_games_id_seq; Type: SEQUENCE SET; Schema: archive; Owner: -
--

SELECT pg_catalog.setval('archive.house_games_id_seq', 1, true);


--
-- Name: tables_id_seq; Type: SEQUENCE SET; Schema: directory; Owner: -
--

SELECT pg_catalog.setval('directory.tables_id_seq', 5, true);


--
-- Name: board_numbers; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.board_numbers', 3, true);


--
-- Name: boards_id_seq; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.boards_id_seq', 31, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.events_id_seq', 6, true);


--
-- Name: marks_id_seq; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.marks_id_seq', 64, true);


--
-- Name: plays_id_seq; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.plays_id_seq', 5, true);


--
-- Name: results_id_seq; Type: SEQUENCE SET; Schema: duplicate; Owner: -
--

SELECT pg_catalog.setval('duplicate.results_id_seq', 107, true);


--
-- Name: fleets_id_seq; Type: SEQUENCE SET; Schema: hill; Owner: -
--

SELECT pg_catalog.setval('hill.fleets_id_seq', 2, true);


--
-- Name: outbox_id_seq; Type: SEQUENCE SET; Schema: house; Owner: -
--

SELECT pg_catalog.setval('house.outbox_id_seq', 1, false);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: players; Owner: -
--

SELECT pg_catalog.setval('players.audit_id_seq', 10, true);


--
-- Name: logins_id_seq; Type: SEQUENCE SET; Schema: players; Owner: -
--

SELECT pg_catalog.setval('players.logins_id_seq', 21, true);


--
-- Name: members_id_seq; Type: SEQUENCE SET; Schema: players; Owner: -
--

SELECT pg_catalog.setval('players.members_id_seq', 50, true);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: archive; Owner: -
--

ALTER TABLE ONLY archive.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (owner_id, fingerprint);


--
-- Name: house_games house_games_pkey; Type: CONSTRAINT; Schema: archive; Owner: -
--

ALTER TABLE ONLY archive.house_games
    ADD CONSTRAINT house_games_pkey PRIMARY KEY (id);


--
-- Name: owners owners_pkey; Type: CONSTRAINT; Schema: archive; Owner: -
--

ALTER TABLE ONLY archive.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);


--
-- Name: reviewer reviewer_pkey; Type: CONSTRAINT; Schema: archive; Owner: -
--

ALTER TABLE ONLY archive.reviewer
    ADD CONSTRAINT reviewer_pkey PRIMARY KEY (only_row);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: archive; Owner: -
--

ALTER TABLE ONLY archive.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (player_id);


--
-- Name: last_sweep last_sweep_pkey; Type: CONSTRAINT; Schema: directory; Owner: -
--

ALTER TABLE ONLY directory.last_sweep
    ADD CONSTRAINT last_sweep_pkey PRIMARY KEY (only_row);


--
-- Name: occupants occupants_pkey; Type: CONSTRAINT; Schema: directory; Owner: -
--

ALTER TABLE ONLY directory.occupants
    ADD CONSTRAINT occupants_pkey PRIMARY KEY (table_id, player_id);


--
-- Name: occupants occupants_table_id_seat_key; Type: CONSTRAINT; Schema: directory; Owner: -
--

ALTER TABLE ONLY directory.occupants
    ADD CONSTRAINT occupants_table_id_seat_key UNIQUE (table_id, seat);


--
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: directory; Owner: -
--

ALTER TABLE ONLY directory.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);


--
-- Name: analyses analyses_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.analyses
    ADD CONSTRAINT analyses_pkey PRIMARY KEY (deal);


--
-- Name: boards boards_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.boards
    ADD CONSTRAINT boards_pkey PRIMARY KEY (id);


--
-- Name: club_ladders club_ladders_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.club_ladders
    ADD CONSTRAINT club_ladders_pkey PRIMARY KEY (id);


--
-- Name: credits credits_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.credits
    ADD CONSTRAINT credits_pkey PRIMARY KEY (board_id, ladder);


--
-- Name: events events_fingerprint_key; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.events
    ADD CONSTRAINT events_fingerprint_key UNIQUE (fingerprint);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);


--
-- Name: marks marks_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (id);


--
-- Name: open_boards open_boards_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.open_boards
    ADD CONSTRAINT open_boards_pkey PRIMARY KEY (board_id);


--
-- Name: played played_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.played
    ADD CONSTRAINT played_pkey PRIMARY KEY (board_id, player_id);


--
-- Name: plays plays_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.plays
    ADD CONSTRAINT plays_pkey PRIMARY KEY (id);


--
-- Name: quits quits_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.quits
    ADD CONSTRAINT quits_pkey PRIMARY KEY (player_id, play_id);


--
-- Name: results results_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);


--
-- Name: results results_play_id_key; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.results
    ADD CONSTRAINT results_play_id_key UNIQUE (play_id);


--
-- Name: reviews reviews_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (result_id);


--
-- Name: rulings rulings_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (result_id);


--
-- Name: scorer scorer_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.scorer
    ADD CONSTRAINT scorer_pkey PRIMARY KEY (only_row);


--
-- Name: seen seen_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (board_id, player_id);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (ladder, player_id);


--
-- Name: battles battles_pkey; Type: CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.battles
    ADD CONSTRAINT battles_pkey PRIMARY KEY (green, red, seed);


--
-- Name: fleets fleets_pkey; Type: CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.fleets
    ADD CONSTRAINT fleets_pkey PRIMARY KEY (id);


--
-- Name: pairings pairings_pkey; Type: CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.pairings
    ADD CONSTRAINT pairings_pkey PRIMARY KEY (newer, older);


--
-- Name: referee referee_pkey; Type: CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.referee
    ADD CONSTRAINT referee_pkey PRIMARY KEY (only_row);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (player_id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (table_id, number);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (table_id);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: presence presence_pkey; Type: CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (table_id, player_id);


--
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);


--
-- Name: attempts attempts_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (key);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: kept_logins kept_logins_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.kept_logins
    ADD CONSTRAINT kept_logins_pkey PRIMARY KEY (login_id, key_id);


--
-- Name: logins logins_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (id);


--
-- Name: members members_guest_key_key; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.members
    ADD CONSTRAINT members_guest_key_key UNIQUE (guest_key);


--
-- Name: members members_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);


--
-- Name: refresh_tokens refresh_tokens_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.refresh_tokens
    ADD CONSTRAINT refresh_tokens_pkey PRIMARY KEY (hash);


--
-- Name: registration registration_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.registration
    ADD CONSTRAINT registration_pkey PRIMARY KEY (only_row);


--
-- Name: revision revision_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.revision
    ADD CONSTRAINT revision_pkey PRIMARY KEY (only_row);


--
-- Name: role_key role_key_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.role_key
    ADD CONSTRAINT role_key_pkey PRIMARY KEY (only_row);


--
-- Name: signing_keys signing_keys_pkey; Type: CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.signing_keys
    ADD CONSTRAINT signing_keys_pkey PRIMARY KEY (id);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: scoreboard; Owner: -
--

ALTER TABLE ONLY scoreboard.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (owner);


--
-- Name: players players_pkey; Type: CONSTRAINT; Schema: set_ratings; Owner: -
--

ALTER TABLE ONLY set_ratings.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (player_id);


--
-- Name: progress progress_pkey; Type: CONSTRAINT; Schema: set_ratings; Owner: -
--

ALTER TABLE ONLY set_ratings.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (only_row);


--
-- Name: games_owner_id_place_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_owner_id_place_idx ON archive.games USING btree (owner_id, place);


--
-- Name: games_place_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_place_idx ON archive.games USING btree (place) WHERE (id > 0);


--
-- Name: games_place_idx1; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_place_idx1 ON archive.games USING btree (place) WHERE house;


--
-- Name: games_player_key_place_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_player_key_place_idx ON archive.games USING btree (player_key, place);


--
-- Name: games_rules_place_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_rules_place_idx ON archive.games USING btree (rules, place) WHERE ((rules)::text <> 'forced'::text);


--
-- Name: games_yahtzees_score_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX games_yahtzees_score_idx ON archive.games USING btree (yahtzees, score);


--
-- Name: house_games_id_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX house_games_id_idx ON archive.house_games USING btree (id) WHERE (NOT reviewed);


--
-- Name: house_games_player_id_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX house_games_player_id_idx ON archive.house_games USING btree (player_id);


--
-- Name: totals_batch_idx; Type: INDEX; Schema: archive; Owner: -
--

CREATE INDEX totals_batch_idx ON archive.totals USING btree (batch);


--
-- Name: occupants_player_id_idx; Type: INDEX; Schema: directory; Owner: -
--

CREATE INDEX occupants_player_id_idx ON directory.occupants USING btree (player_id);


--
-- Name: analyses_imported_due_at_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX analyses_imported_due_at_idx ON duplicate.analyses USING btree (imported, due_at) WHERE (tricks IS NULL);


--
-- Name: boards_deal_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX boards_deal_idx ON duplicate.boards USING hash (deal) WHERE (event_id IS NOT NULL);


--
-- Name: boards_event_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX boards_event_id_idx ON duplicate.boards USING btree (event_id) WHERE (event_id IS NOT NULL);


--
-- Name: events_heading_key_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX events_heading_key_idx ON duplicate.events USING btree (heading_key);


--
-- Name: open_boards_method_finished_board_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX open_boards_method_finished_board_id_idx ON duplicate.open_boards USING btree (method, finished DESC, board_id) WHERE (taken < places);


--
-- Name: played_player_id_played_at_board_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX played_player_id_played_at_board_id_idx ON duplicate.played USING btree (player_id, played_at, board_id);


--
-- Name: plays_board_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX plays_board_id_idx ON duplicate.plays USING btree (board_id);


--
-- Name: plays_table_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX plays_table_id_idx ON duplicate.plays USING btree (table_id) WHERE (state = 'under way'::text);


--
-- Name: results_board_id_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX results_board_id_idx ON duplicate.results USING btree (board_id);


--
-- Name: reviews_imported_due_at_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX reviews_imported_due_at_idx ON duplicate.reviews USING btree (imported, due_at) WHERE (body IS NULL);


--
-- Name: totals_ladder_batch_idx; Type: INDEX; Schema: duplicate; Owner: -
--

CREATE INDEX totals_ladder_batch_idx ON duplicate.totals USING btree (ladder, batch);


--
-- Name: fleets_player_id_submitted_at_idx; Type: INDEX; Schema: hill; Owner: -
--

CREATE INDEX fleets_player_id_submitted_at_idx ON hill.fleets USING btree (player_id, submitted_at);


--
-- Name: one_a_player; Type: INDEX; Schema: hill; Owner: -
--

CREATE UNIQUE INDEX one_a_player ON hill.fleets USING btree (state, player_id) WHERE (state = ANY (ARRAY['CHALLENGING'::text, 'ON_HILL'::text, 'SUSPENDED'::text]));


--
-- Name: pairings_older_idx; Type: INDEX; Schema: hill; Owner: -
--

CREATE INDEX pairings_older_idx ON hill.pairings USING btree (older);


--
-- Name: queue; Type: INDEX; Schema: hill; Owner: -
--

CREATE INDEX queue ON hill.pairings USING btree (leased_till) WHERE (NOT fought);


--
-- Name: tables_closed_at_idx; Type: INDEX; Schema: house; Owner: -
--

CREATE INDEX tables_closed_at_idx ON house.tables USING btree (closed_at);


--
-- Name: account_names; Type: INDEX; Schema: players; Owner: -
--

CREATE UNIQUE INDEX account_names ON players.members USING btree (name_key) WHERE (guest_key IS NULL);


--
-- Name: audit_subject_id_id_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX audit_subject_id_id_idx ON players.audit USING btree (subject_id, id);


--
-- Name: logins_access_expires_at_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX logins_access_expires_at_idx ON players.logins USING btree (access_expires_at) WHERE ended;


--
-- Name: logins_player_id_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX logins_player_id_idx ON players.logins USING btree (player_id);


--
-- Name: members_muted_until_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX members_muted_until_idx ON players.members USING btree (muted_until) WHERE (muted_until IS NOT NULL);


--
-- Name: members_name_key_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX members_name_key_idx ON players.members USING btree (name_key);


--
-- Name: members_revision_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX members_revision_idx ON players.members USING btree (revision) WHERE (revision > 0);


--
-- Name: refresh_tokens_login_id_idx; Type: INDEX; Schema: players; Owner: -
--

CREATE INDEX refresh_tokens_login_id_idx ON players.refresh_tokens USING btree (login_id);


--
-- Name: players_batch_idx; Type: INDEX; Schema: set_ratings; Owner: -
--

CREATE INDEX players_batch_idx ON set_ratings.players USING btree (batch);


--
-- Name: places _RETURN; Type: RULE; Schema: hill; Owner: -
--

CREATE OR REPLACE VIEW hill.places AS
 SELECT own.id AS fleet,
    own.player_id,
    (COALESCE(sum(m.wins), (0)::bigint))::integer AS wins,
    (COALESCE(sum(m.draws), (0)::bigint))::integer AS draws,
    (COALESCE(sum(m.losses), (0)::bigint))::integer AS losses,
    (COALESCE(sum(m.points), (0)::bigint))::integer AS points
   FROM ((hill.fleets own
     JOIN hill.fleets other ON ((other.state = 'ON_HILL'::text)))
     LEFT JOIN hill.meetings m ON (((m.fleet = own.id) AND (m.opponent = other.id))))
  WHERE (own.state = 'ON_HILL'::text)
  GROUP BY own.id;


--
-- Name: boards await_analysis; Type: TRIGGER; Schema: duplicate; Owner: -
--

CREATE TRIGGER await_analysis AFTER INSERT ON duplicate.boards FOR EACH ROW WHEN ((new.deal IS NOT NULL)) EXECUTE FUNCTION duplicate.await_analysis();


--
-- Name: results await_review; Type: TRIGGER; Schema: duplicate; Owner: -
--

CREATE TRIGGER await_review AFTER INSERT ON duplicate.results FOR EACH ROW WHEN (((new.cards <> ''::text) AND (new.declarer IS NOT NULL))) EXECUTE FUNCTION duplicate.await_review();


--
-- Name: occupants occupants_table_id_fkey; Type: FK CONSTRAINT; Schema: directory; Owner: -
--

ALTER TABLE ONLY directory.occupants
    ADD CONSTRAINT occupants_table_id_fkey FOREIGN KEY (table_id) REFERENCES directory.tables(id) ON DELETE CASCADE;


--
-- Name: boards boards_event_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.boards
    ADD CONSTRAINT boards_event_id_fkey FOREIGN KEY (event_id) REFERENCES duplicate.events(id) ON DELETE CASCADE;


--
-- Name: open_boards open_boards_board_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.open_boards
    ADD CONSTRAINT open_boards_board_id_fkey FOREIGN KEY (board_id) REFERENCES duplicate.boards(id);


--
-- Name: played played_board_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.played
    ADD CONSTRAINT played_board_id_fkey FOREIGN KEY (board_id) REFERENCES duplicate.boards(id) ON DELETE CASCADE;


--
-- Name: plays plays_board_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.plays
    ADD CONSTRAINT plays_board_id_fkey FOREIGN KEY (board_id) REFERENCES duplicate.boards(id);


--
-- Name: quits quits_play_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.quits
    ADD CONSTRAINT quits_play_id_fkey FOREIGN KEY (play_id) REFERENCES duplicate.plays(id);


--
-- Name: results results_board_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.results
    ADD CONSTRAINT results_board_id_fkey FOREIGN KEY (board_id) REFERENCES duplicate.boards(id) ON DELETE CASCADE;


--
-- Name: results results_play_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.results
    ADD CONSTRAINT results_play_id_fkey FOREIGN KEY (play_id) REFERENCES duplicate.plays(id);


--
-- Name: reviews reviews_result_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.reviews
    ADD CONSTRAINT reviews_result_id_fkey FOREIGN KEY (result_id) REFERENCES duplicate.results(id) ON DELETE CASCADE;


--
-- Name: rulings rulings_result_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.rulings
    ADD CONSTRAINT rulings_result_id_fkey FOREIGN KEY (result_id) REFERENCES duplicate.results(id) ON DELETE CASCADE;


--
-- Name: seen seen_board_id_fkey; Type: FK CONSTRAINT; Schema: duplicate; Owner: -
--

ALTER TABLE ONLY duplicate.seen
    ADD CONSTRAINT seen_board_id_fkey FOREIGN KEY (board_id) REFERENCES duplicate.open_boards(board_id) ON DELETE CASCADE;


--
-- Name: battles battles_green_fkey; Type: FK CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.battles
    ADD CONSTRAINT battles_green_fkey FOREIGN KEY (green) REFERENCES hill.fleets(id);


--
-- Name: battles battles_red_fkey; Type: FK CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.battles
    ADD CONSTRAINT battles_red_fkey FOREIGN KEY (red) REFERENCES hill.fleets(id);


--
-- Name: pairings pairings_newer_fkey; Type: FK CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.pairings
    ADD CONSTRAINT pairings_newer_fkey FOREIGN KEY (newer) REFERENCES hill.fleets(id);


--
-- Name: pairings pairings_older_fkey; Type: FK CONSTRAINT; Schema: hill; Owner: -
--

ALTER TABLE ONLY hill.pairings
    ADD CONSTRAINT pairings_older_fkey FOREIGN KEY (older) REFERENCES hill.fleets(id);


--
-- Name: events events_table_id_fkey; Type: FK CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.events
    ADD CONSTRAINT events_table_id_fkey FOREIGN KEY (table_id) REFERENCES house.tables(id) ON DELETE CASCADE;


--
-- Name: presence presence_table_id_fkey; Type: FK CONSTRAINT; Schema: house; Owner: -
--

ALTER TABLE ONLY house.presence
    ADD CONSTRAINT presence_table_id_fkey FOREIGN KEY (table_id) REFERENCES house.tables(id) ON DELETE CASCADE;


--
-- Name: kept_logins kept_logins_key_id_fkey; Type: FK CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.kept_logins
    ADD CONSTRAINT kept_logins_key_id_fkey FOREIGN KEY (key_id) REFERENCES players.signing_keys(id) ON DELETE CASCADE;


--
-- Name: kept_logins kept_logins_login_id_fkey; Type: FK CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.kept_logins
    ADD CONSTRAINT kept_logins_login_id_fkey FOREIGN KEY (login_id) REFERENCES players.logins(id) ON DELETE CASCADE;


--
-- Name: logins logins_player_id_fkey; Type: FK CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.logins
    ADD CONSTRAINT logins_player_id_fkey FOREIGN KEY (player_id) REFERENCES players.members(id) ON DELETE CASCADE;


--
-- Name: members members_merged_into_fkey; Type: FK CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.members
    ADD CONSTRAINT members_merged_into_fkey FOREIGN KEY (merged_into) REFERENCES players.members(id);


--
-- Name: refresh_tokens refresh_tokens_login_id_fkey; Type: FK CONSTRAINT; Schema: players; Owner: -
--

ALTER TABLE ONLY players.refresh_tokens
    ADD CONSTRAINT refresh_tokens_login_id_fkey FOREIGN KEY (login_id) REFERENCES players.logins(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


