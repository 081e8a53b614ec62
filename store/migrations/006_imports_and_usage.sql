ALTER TABLE tasks ADD COLUMN origin TEXT NOT NULL DEFAULT 'null';
ALTER TABLE decisions ADD COLUMN origin TEXT NOT NULL DEFAULT 'null';

-- The row with task 0 holds all of a session's turns, and the others each task's share of them.
-- A figure is NULL until a host has reported one.
CREATE TABLE spending (
    task INTEGER NOT NULL,
    session INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    turns_without_tokens INTEGER NOT NULL,
    turns_without_cost INTEGER NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost REAL,
    PRIMARY KEY (task, session)
) STRICT, WITHOUT ROWID;
INSERT INTO spending
SELECT 0, session, count(*), sum(coalesce(usage ->> 'input_tokens', usage ->> 'output_tokens') IS NULL), sum(usage ->> 'cost' IS NULL),
    sum(usage ->> 'input_tokens'), sum(usage ->> 'output_tokens'), sum(usage ->> 'cost')
FROM messages
WHERE settled_at != 0 AND steered_into = 0 AND (order_id != '' OR mirrored) AND (delivered_at != 0 OR status = 'answered')
GROUP BY session;

-- Finds the tasks that a session put down during a turn.
CREATE INDEX task_records_put_down ON task_records (author_id, at) WHERE kind IN ('reported', 'blocked', 'unclaimed');

CREATE TABLE budgets (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    scope TEXT NOT NULL,
    subject TEXT NOT NULL,
    allowance TEXT NOT NULL,
    offer TEXT NOT NULL,
    decision INTEGER NOT NULL
) STRICT;
