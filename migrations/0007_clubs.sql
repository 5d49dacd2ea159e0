-- Alerts on results, merged guests, and the ladders that organisers define.

-- Each is a call's place in the auction, a space and the explanation.
ALTER TABLE duplicate.plays ADD alerts text[] NOT NULL DEFAULT '{}';
ALTER TABLE duplicate.results ADD alerts text[] NOT NULL DEFAULT '{}';

-- A merged guest keeps their row, so that later files find it and the merge can be undone.
ALTER TABLE players.members
    ADD merged_into bigint REFERENCES players.members,
    ADD CONSTRAINT only_guests_merge CHECK (merged_into IS NULL OR guest_key IS NOT NULL);

-- Whom the file named, clockwise from North. It is null until a merge seats someone else.
ALTER TABLE duplicate.results ADD named bigint[];

CREATE OR REPLACE VIEW players.people AS
SELECT id, name, name_key, guest_key IS NOT NULL AS guest, bot, role,
       ban_reason IS NOT NULL AS banned, revision, merged_into
FROM players.members;

-- Whoever has this person's results, after every merge.
CREATE FUNCTION players.same_as(person bigint) RETURNS bigint LANGUAGE sql STABLE STRICT AS $$
    WITH RECURSIVE chain AS (
        SELECT id, merged_into FROM players.members WHERE id = person
        UNION
        SELECT m.id, m.merged_into FROM players.members m JOIN chain ON m.id = chain.merged_into
    )
    SELECT id FROM chain WHERE merged_into IS NULL
$$;

-- With a null host it undoes the merge. The caller makes sure that the host is not merged.
CREATE FUNCTION players.merge_guest(guest bigint, host bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE players.members SET merged_into = host WHERE id = guest
$$;

CREATE TABLE duplicate.club_ladders (
    id         text PRIMARY KEY,
    title      text NOT NULL,
    -- The ladder of all time, of which this counts a part.
    part_of    text NOT NULL CHECK (part_of IN ('imp', 'mp')),
    first_day  date,
    last_day   date,
    sources    text[] NOT NULL,
    series     text NOT NULL,
    -- Null follows the operator's setting.
    min_boards integer,
    made_by    bigint NOT NULL
);

CREATE OR REPLACE VIEW duplicate.ladders AS
SELECT ladder, title, unit, coalesce(l.min_boards, scorer.min_boards) AS min_played, batch
FROM (
    VALUES ('imp', 'IMPs', 'IMPs', NULL::integer), ('imp-robots', 'IMPs with robots', 'IMPs', NULL),
           ('mp', 'Matchpoints', '%', NULL), ('mp-robots', 'Matchpoints with robots', '%', NULL)
    UNION ALL
    SELECT id, title, CASE part_of WHEN 'mp' THEN '%' ELSE 'IMPs' END, min_boards
    FROM duplicate.club_ladders
) AS l (ladder, title, unit, min_boards), duplicate.scorer;

CREATE OR REPLACE VIEW duplicate.standings AS
SELECT ladder, player_id,
       (CASE WHEN points < 0 THEN -1 ELSE 1 END)
           * ((2 * abs(points) + divisor) / (2 * divisor)) AS sort_key,
       points::float8 / (divisor * 10000)::float8 AS figure,
       boards AS played, boards < coalesce(club.min_boards, scorer.min_boards) AS provisional,
       totals.batch
FROM duplicate.totals LEFT JOIN duplicate.club_ladders club ON club.id = ladder, duplicate.scorer,
     LATERAL (SELECT greatest(boards, 1) * 72072::bigint AS divisor) AS d;
