-- The Skirmish hill. Other services use only `ladders` and `standings`.
CREATE SCHEMA hill;

-- A fleet is never deleted and its files never change, so that any battle can be fought again.
CREATE TABLE hill.fleets (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    player_id    bigint NOT NULL,
    name         text NOT NULL,
    paths        text[] NOT NULL,
    texts        text[] NOT NULL,
    -- As the API names it, without the prefix.
    state        text NOT NULL DEFAULT 'CHALLENGING' CHECK (state IN (
        'CHALLENGING', 'ON_HILL', 'PUSHED_OFF', 'REPLACED', 'WITHDRAWN', 'SUSPENDED'
    )),
    submitted_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON hill.fleets (player_id, submitted_at);
CREATE UNIQUE INDEX one_a_player ON hill.fleets (state, player_id)
WHERE state IN ('CHALLENGING', 'ON_HILL', 'SUSPENDED');

-- Those that are not yet fought are the queue. The counts are the newer fleet's.
CREATE TABLE hill.pairings (
    newer       bigint REFERENCES hill.fleets,
    older       bigint REFERENCES hill.fleets CHECK (older < newer),
    rule_set    integer NOT NULL,
    -- Until then, a worker has it.
    leased_till timestamptz NOT NULL DEFAULT '-infinity',
    fought      boolean NOT NULL DEFAULT false,
    wins        integer NOT NULL DEFAULT 0,
    draws       integer NOT NULL DEFAULT 0,
    losses      integer NOT NULL DEFAULT 0,
    PRIMARY KEY (newer, older)
);
CREATE INDEX ON hill.pairings (older);
CREATE INDEX queue ON hill.pairings (leased_till) WHERE NOT fought;

CREATE TABLE hill.battles (
    green    bigint REFERENCES hill.fleets,
    red      bigint REFERENCES hill.fleets,
    seed     integer,
    rule_set integer NOT NULL,
    -- Null in a draw.
    winner   bigint CHECK (winner IN (green, red)),
    steps    integer NOT NULL,
    PRIMARY KEY (green, red, seed)
);

-- Each pairing that has been fought, as each of its fleets sees it.
CREATE VIEW hill.meetings AS
SELECT *, 3 * wins + draws AS points
FROM (
    SELECT newer AS fleet, older AS opponent, wins, draws, losses FROM hill.pairings WHERE fought
    UNION ALL
    SELECT older, newer, losses, draws, wins FROM hill.pairings WHERE fought
) AS both_ways;

CREATE VIEW hill.places AS
SELECT own.id AS fleet, own.player_id,
       coalesce(sum(m.wins), 0)::integer AS wins,
       coalesce(sum(m.draws), 0)::integer AS draws,
       coalesce(sum(m.losses), 0)::integer AS losses,
       coalesce(sum(m.points), 0)::integer AS points
FROM hill.fleets own
JOIN hill.fleets other ON other.state = 'ON_HILL'
LEFT JOIN hill.meetings m ON m.fleet = own.id AND m.opponent = other.id
WHERE own.state = 'ON_HILL'
GROUP BY own.id;

-- Whoever changes the state of a fleet locks this table first, so batches commit in order.
CREATE TABLE hill.referee (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    batch    bigint NOT NULL
);
INSERT INTO hill.referee (batch) VALUES (0);

-- `places` as the scoreboards last heard of it. A player who has left keeps a row with no battles.
CREATE TABLE hill.totals (
    player_id bigint PRIMARY KEY,
    points    integer NOT NULL,
    battles   integer NOT NULL,
    batch     bigint NOT NULL
);

CREATE VIEW hill.ladders AS
SELECT text 'skirmish' AS ladder, text 'Skirmish' AS title, text 'points a battle' AS unit,
       0 AS min_played, batch
FROM hill.referee;

-- Every fleet on the hill has fought as many battles, so the sum ranks as the mean does.
CREATE VIEW hill.standings AS
SELECT text 'skirmish' AS ladder, player_id, points::bigint AS sort_key,
       points::float8 / greatest(battles, 1) AS figure, battles AS played, false AS provisional, batch
FROM hill.totals;

SELECT scoreboard.enlist('hill');
