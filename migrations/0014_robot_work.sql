-- The robots service plays the robot field and does the analysis. It has no schema of its own: these
-- functions are all that it uses of `duplicate`.
--
-- Each `claim_` function takes one piece of work that is due, and moves its due time on by `seconds`.
-- So another process takes it only if this one has not stored the answer by then.

CREATE FUNCTION duplicate.claim_deal(is_imported boolean, seconds float8)
RETURNS TABLE (deal text) LANGUAGE sql AS $$
    UPDATE duplicate.analyses SET due_at = now() + make_interval(secs => seconds)
    WHERE deal = (
        SELECT deal FROM duplicate.analyses
        WHERE tricks IS NULL AND imported = is_imported AND due_at <= now()
        ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    )
    RETURNING deal
$$;

CREATE FUNCTION duplicate.store_analysis(solved text, makeable bytea) RETURNS void LANGUAGE sql AS $$
    UPDATE duplicate.analyses SET tricks = makeable WHERE deal = solved
$$;

-- What a review is worked out from. A correction to an event can change it in place.
CREATE VIEW duplicate.review_inputs AS
SELECT r.id AS result, deal, contract, declarer, cards,
       concat_ws('|', deal, contract, declarer, cards) AS inputs
FROM duplicate.results r JOIN duplicate.boards b ON b.id = r.board_id;

CREATE FUNCTION duplicate.claim_review(is_imported boolean, seconds float8)
RETURNS SETOF duplicate.review_inputs LANGUAGE sql AS $$
    UPDATE duplicate.reviews SET due_at = now() + make_interval(secs => seconds)
    FROM duplicate.review_inputs i
    WHERE i.result = result_id AND result_id = (
        SELECT result_id FROM duplicate.reviews
        WHERE body IS NULL AND imported = is_imported AND due_at <= now()
        ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    )
    RETURNING i.*
$$;

-- It stores nothing if the result has been corrected since it was claimed.
CREATE FUNCTION duplicate.store_review(reviewed bigint, claimed_inputs text, review bytea)
RETURNS void LANGUAGE sql AS $$
    UPDATE duplicate.reviews SET body = review FROM duplicate.review_inputs
    WHERE result_id = reviewed AND result = reviewed AND inputs = claimed_inputs
$$;

-- An open board that fewer than `most_tables` of the field have played. Every board gets its first
-- table before any gets its second. A board with three other results needs no robots, since
-- travellers then leave their lines out of the comparison.
CREATE FUNCTION duplicate.claim_field_table(most_tables integer, seconds float8)
RETURNS TABLE (board bigint, tables_played integer, deal text, dealer text, vulnerable text, method text)
LANGUAGE sql AS $$
    UPDATE duplicate.open_boards o SET robots_due_at = now() + make_interval(secs => seconds)
    FROM duplicate.boards b
    WHERE b.id = o.board_id AND o.board_id = (
        SELECT board_id FROM duplicate.open_boards
        WHERE robot_tables < most_tables AND finished < 3 AND robots_due_at <= now()
        ORDER BY robot_tables, board_id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    )
    RETURNING b.id, o.robot_tables, b.deal, b.dealer, b.vulnerable, b.method
$$;

-- Stores a result of the field with its mark for the scorer. It stores nothing if the board has
-- closed, or if another process has stored this table. The robots are clockwise from North.
CREATE FUNCTION duplicate.store_field_table(
    board bigint, tables_played integer, robots bigint[],
    contract text, declarer text, tricks integer, score_ns integer, lead text, calls text, cards text
) RETURNS void LANGUAGE sql AS $$
    WITH counted AS (
        UPDATE duplicate.open_boards SET robot_tables = robot_tables + 1, robots_due_at = now()
        WHERE board_id = board AND robot_tables = tables_played RETURNING board_id
    ), result AS (
        INSERT INTO duplicate.results (
            board_id, source, north, east, south, west,
            contract, declarer, tricks, score_ns, lead, calls, cards, played_at
        )
        SELECT board_id, 'SOURCE_HOUSE', robots[1], robots[2], robots[3], robots[4],
               contract, declarer, tricks, score_ns, lead, calls, cards, now()
        FROM counted
    )
    INSERT INTO duplicate.marks (board_id) SELECT board_id FROM counted
$$;
