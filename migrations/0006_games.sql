-- The games whose ladders the scoreboard service shows. A game publishes the views `ladders` and
-- `standings` in its own schema, in the form of the duplicate service's, and calls `enlist`.
CREATE TABLE scoreboard.games (
    owner text PRIMARY KEY,
    -- More numeric columns of its standings, which are shown beside the figure that ranks.
    beside text[] NOT NULL
);

CREATE FUNCTION scoreboard.enlist(new_owner text, new_beside text[] DEFAULT '{}') RETURNS void
LANGUAGE plpgsql AS $$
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

SELECT scoreboard.enlist('duplicate');
