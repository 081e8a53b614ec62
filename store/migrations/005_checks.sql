ALTER TABLE tasks ADD COLUMN proof TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN worktree TEXT NOT NULL DEFAULT 'null';
ALTER TABLE tasks ADD COLUMN intent TEXT NOT NULL DEFAULT 'null';
ALTER TABLE tasks ADD COLUMN sent_back TEXT NOT NULL DEFAULT 'null';
ALTER TABLE tasks ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;

-- The rows that are waiting or running are the queue of checks and integrations.
CREATE TABLE check_runs (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    attempt INTEGER NOT NULL,
    integrating INTEGER NOT NULL,
    check_name TEXT NOT NULL,
    repo TEXT NOT NULL,
    bridge TEXT NOT NULL,
    order_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    status TEXT NOT NULL,
    branch TEXT NOT NULL,
    outcome TEXT NOT NULL
) STRICT;
CREATE INDEX check_runs_task ON check_runs (task);
CREATE INDEX check_runs_open ON check_runs (id) WHERE status IN ('waiting', 'running');
CREATE INDEX check_runs_merged ON check_runs (branch) WHERE status = 'merged';

CREATE TABLE task_diffs (
    task INTEGER PRIMARY KEY REFERENCES tasks,
    status TEXT NOT NULL,
    order_id TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
