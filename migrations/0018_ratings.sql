-- The rating. All that this schema holds but `left_out` and `robot_versions` can be worked out again
-- from the results. Other services use only its ladders and the functions `rating_of`, `before`
-- and `is_behind`.
CREATE SCHEMA ratings;

-- An organiser's ladder that has the id `rating` keeps all else, under the first of these ids that is free.
DO $$
DECLARE
    new_id text;
BEGIN
    IF NOT EXISTS (SELECT FROM events.club_ladders WHERE id = 'rating') THEN
        RETURN;
    END IF;
    SELECT 'rating-' || n INTO new_id
    FROM generate_series(1, (SELECT count(*) FROM events.club_ladders)) AS n
    WHERE NOT EXISTS (SELECT FROM events.club_ladders WHERE id = 'rating-' || n) ORDER BY n LIMIT 1;
    -- What a removed ladder of that id has left.
    DELETE FROM duplicate.credits WHERE ladder = new_id;
    DELETE FROM duplicate.totals WHERE ladder = new_id;
    UPDATE events.club_ladders SET id = new_id WHERE id = 'rating';
    UPDATE duplicate.credits SET ladder = new_id WHERE ladder = 'rating';
    UPDATE duplicate.totals SET ladder = new_id WHERE ladder = 'rating';
    PERFORM players.record_action(NULL, 'rename ladder', made_by, 'rating is now ' || new_id)
    FROM events.club_ladders WHERE id = new_id;
END $$;
-- The same, of one that was removed.
DELETE FROM duplicate.credits WHERE ladder = 'rating';
DELETE FROM duplicate.totals WHERE ladder = 'rating';

-- What is rated

CREATE VIEW events.rated AS SELECT id, club, method, imported_at FROM events.events;

-- A date more than a year after the import is a slip, and would make every other result fade.
CREATE VIEW events.rated_sessions AS
SELECT e.id AS event_id, s.number AS session, club, method, day
FROM events.rated e JOIN events.sessions s ON s.event_id = e.id
    JOIN events.sessions first ON first.event_id = e.id AND first.number = 1,
    LATERAL (SELECT (imported_at AT TIME ZONE 'UTC')::date) AS i (imported_on),
    LATERAL (SELECT coalesce(s.played_on, first.played_on, imported_on)) AS d (day)
WHERE day <= imported_on + interval '1 year';

-- The pairs of the events that have no results. Their members are as entered, before any merge.
CREATE VIEW events.rated_entries AS
SELECT event_id, members, direction, figure, entries.boards
FROM events.entries JOIN events.events e ON e.id = event_id WHERE results = 0 AND figure IS NOT NULL;

-- A self-hosted table's host could see every hand, so its result is not even compared with others.
CREATE VIEW duplicate.rated_results AS
SELECT board_id, north, east, south, west, score_ns, award_ns, award_ew, ruling, tables, played_at,
    nullif(deserted, '{}') AS deserted
FROM duplicate.results WHERE source <> 'SOURCE_SELF_HOSTED';

CREATE VIEW duplicate.rated_boards AS SELECT id, event_id, session, method, field FROM duplicate.boards;

-- The batch rises after any result has changed. Until then the result is waiting.
CREATE VIEW duplicate.progress AS
SELECT batch, EXISTS (SELECT FROM duplicate.marks) AS has_waiting FROM duplicate.scorer;

-- Each version of the robots is a player of its own. A release that changes how well they play adds
-- a row, with the time of its migration.
CREATE TABLE ratings.robot_versions (
    version integer PRIMARY KEY CHECK (version > 0),
    since   timestamptz NOT NULL
);
INSERT INTO ratings.robot_versions VALUES (1, '1970-01-01 UTC');

-- The clubs that an admin has left out of the service's rating.
CREATE TABLE ratings.left_out (
    club text PRIMARY KEY REFERENCES clubs.clubs ON DELETE CASCADE
);

-- What is to be fitted

CREATE FUNCTION ratings.ladder_of(club text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(club || '.', '') || 'rating'
$$;

-- As with `duplicate.marks`, writers only append, and a fit deletes only those that it has seen.
CREATE TABLE ratings.marks (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Null for the service's rating.
    club text
);
INSERT INTO ratings.marks (club) SELECT NULL UNION SELECT club FROM events.rated;

-- Whatever tells the seasons of a change to events tells the ratings too.
CREATE FUNCTION ratings.follow_seasons() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ratings.marks (club)
    SELECT DISTINCT unnest(ARRAY[club, NULL]) FROM marked WHERE ladder IS NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER follow_seasons AFTER INSERT ON clubs.marks REFERENCING NEW TABLE AS marked
FOR EACH STATEMENT EXECUTE FUNCTION ratings.follow_seasons();

-- What has been fitted

CREATE TABLE ratings.fits (
    ladder       text PRIMARY KEY,
    club         text,
    -- The last day of play.
    day          date,
    fitted_at    timestamptz,
    -- It rises with every fit that changes a rating.
    batch        bigint NOT NULL DEFAULT 0,
    -- The scorer's batch when the results were read.
    scorer_batch bigint NOT NULL DEFAULT 0,
    -- When the rests that its fits have earned are over.
    rest_until   timestamptz NOT NULL DEFAULT now(),
    -- Set after a failure. Nothing starts a fit before it.
    retry_at     timestamptz
);
INSERT INTO ratings.fits (ladder) VALUES ('rating');

-- A row stays when its boards fall to 0, so that scoreboards learn of the removal.
CREATE TABLE ratings.players (
    ladder      text,
    player_id   bigint,
    rating      float8 NOT NULL,
    uncertainty float8 NOT NULL,
    boards      integer NOT NULL,
    -- The number of the API's value for why it is provisional, or 0.
    provisional integer NOT NULL,
    batch       bigint NOT NULL,
    PRIMARY KEY (ladder, player_id)
);
CREATE INDEX ON ratings.players (player_id);

-- A player's nights, with an element of each array for each partner on each night. A night is foretold
-- from earlier ones, so a new one changes only the rows of those who played. Figures are in hundredths.
CREATE TABLE ratings.histories (
    ladder        text,
    player_id     bigint,
    -- As `digest_of` gives it, so that a fit need not read the rest to see that it is the same.
    digest        bytea NOT NULL,
    days          date[] NOT NULL,
    -- 0 for a day's ranked boards.
    events        bigint[] NOT NULL,
    -- 0 for a partner who is not named, and below 0 for a version of the robots.
    partners      bigint[] NOT NULL,
    boards        integer[] NOT NULL,
    strengths     integer[] NOT NULL,
    expected      integer[] NOT NULL,
    deviations    integer[] NOT NULL,
    actual        integer[] NOT NULL,
    before        integer[] NOT NULL,
    after         integer[] NOT NULL,
    uncertainties integer[] NOT NULL,
    PRIMARY KEY (ladder, player_id)
);

CREATE FUNCTION ratings.digest_of(h ratings.histories) RETURNS bytea LANGUAGE sql STABLE AS $$
    SELECT sha256(convert_to(concat_ws(
        E'\t', h.days, h.events, h.partners, h.boards, h.strengths, h.expected, h.deviations, h.actual,
        h.before, h.after, h.uncertainties
    ), 'UTF8'))
$$;

CREATE VIEW ratings.nights AS
SELECT ladder, player_id, day, nullif(event, 0) AS event_id, nullif(partner, 0) AS partner_id, n.boards,
    strength / 100::float8 AS strength, n.expected / 100::float8 AS expected,
    deviation / 100::float8 AS deviation, n.actual / 100::float8 AS actual,
    n.before / 100::float8 AS before, n.after / 100::float8 AS after,
    uncertainty / 100::float8 AS uncertainty
FROM ratings.histories h, unnest(
    days, events, partners, h.boards, strengths, h.expected, deviations, h.actual, h.before, h.after,
    uncertainties
) AS n (day, event, partner, boards, strength, expected, deviation, actual, before, after, uncertainty);

-- What is published

-- To seed by: the rating in a club, or else the service's, or else average.
CREATE FUNCTION ratings.rating_of(player bigint, of_club text) RETURNS float8 LANGUAGE sql STABLE AS $$
    SELECT coalesce((
        SELECT rating FROM ratings.players
        WHERE player_id = players.same_as(player) AND ladder IN (ratings.ladder_of(of_club), 'rating')
            AND boards > 0
        ORDER BY ladder = 'rating' LIMIT 1
    ), 50)
$$;

-- To handicap by: each of these players' rating before each event that they played in.
CREATE FUNCTION ratings.before(of_club text, people bigint[])
RETURNS TABLE (player_id bigint, event_id bigint, rating float8) LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON (player_id, event_id) player_id, event_id, before FROM ratings.nights
    WHERE ladder = ratings.ladder_of(of_club) AND player_id = ANY (people) AND event_id IS NOT NULL
    ORDER BY player_id, event_id, day
$$;

CREATE FUNCTION ratings.is_behind(of_club text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM ratings.marks WHERE club IS NOT DISTINCT FROM of_club)
$$;

CREATE VIEW ratings.ladders AS
SELECT ladder, 'Rating' AS title, '%' AS unit, 72 AS min_played, batch
FROM ratings.fits WHERE ladder = 'rating';

-- The service's ladder is public, so it lacks those whose names are withheld.
CREATE VIEW ratings.standings AS
SELECT ladder, player_id, round(rating * 10000)::bigint AS sort_key, rating AS figure,
    CASE WHEN unnamed THEN 0 ELSE boards END AS played, provisional > 0 AS provisional, batch, uncertainty
FROM ratings.players JOIN players.people ON id = player_id WHERE ladder = 'rating';

SELECT scoreboard.enlist('ratings', '{uncertainty}');

ALTER VIEW scoreboard.club_ladders RENAME TO season_ladders;
CREATE VIEW scoreboard.club_ladders AS
SELECT * FROM scoreboard.season_ladders
UNION ALL
SELECT ratings.ladder_of(id), id, 'Rating at ' || name, '%', 72, '{uncertainty}', false, false, false
FROM clubs.settings;
CREATE INDEX ON clubs.clubs (ratings.ladder_of(id));
CREATE INDEX ON clubs.clubs (coalesce(id, ''));

ALTER VIEW scoreboard.club_standings RENAME TO season_standings;
CREATE VIEW scoreboard.club_standings AS
SELECT * FROM scoreboard.season_standings
UNION ALL
SELECT ladder, player_id, NULL, round(rating * 10000)::bigint, rating, boards, provisional > 0,
    ARRAY[uncertainty]
FROM ratings.players WHERE ladder <> 'rating' AND boards > 0;

-- Has those of a club's seasons worked out again whose handicaps come from its rating.
CREATE FUNCTION clubs.mark_rated_seasons(of_club text) RETURNS void LANGUAGE sql AS $$
    SELECT clubs.mark_season(club, id) FROM events.seasons
    WHERE coalesce(club, '') = coalesce(of_club, '') AND handicap = 'HANDICAP_RATING' AND NOT closed
$$;

-- A player's own data

CREATE FUNCTION ratings.export_player(player bigint) RETURNS TABLE (kind text, item jsonb)
LANGUAGE sql STABLE AS $$
    SELECT 'rating', to_jsonb(p) - 'batch' FROM ratings.players p WHERE player_id = player AND boards > 0
    UNION ALL
    SELECT 'rated night', to_jsonb(n) FROM ratings.nights n
    WHERE player_id = player AND ladder IN (SELECT ladder FROM ratings.players WHERE player_id = player)
$$;

-- Their results stay in every fit, since others' ratings rest on them, but nothing is kept of their own.
-- The marks are for a fit that is under way, which would write it again.
CREATE FUNCTION ratings.erase_player(player bigint) RETURNS void LANGUAGE sql AS $$
    WITH erased AS (
        UPDATE ratings.players SET rating = 0, uncertainty = 0, boards = 0, provisional = 0
        WHERE player_id = ANY (players.with_merged(player)) RETURNING ladder, player_id
    ), forgotten AS (
        DELETE FROM ratings.histories WHERE (ladder, player_id) IN (SELECT * FROM erased)
    )
    INSERT INTO ratings.marks (club) SELECT NULL UNION SELECT club FROM erased JOIN ratings.fits USING (ladder)
$$;
