ALTER TABLE messages ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE pipelines (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    order_id TEXT NOT NULL,
    title TEXT NOT NULL,
    mode TEXT NOT NULL,
    directory TEXT NOT NULL,
    scratch INTEGER NOT NULL,
    why TEXT NOT NULL,
    rerun_of INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    callback TEXT NOT NULL,
    talk TEXT NOT NULL,
    context TEXT NOT NULL
) STRICT;
CREATE INDEX pipelines_status ON pipelines (status);

-- A step's result is the reply to its message, and is not stored twice.
CREATE TABLE pipeline_steps (
    pipeline INTEGER NOT NULL REFERENCES pipelines,
    number INTEGER NOT NULL,
    status TEXT NOT NULL,
    agent TEXT NOT NULL,
    session INTEGER NOT NULL,
    message INTEGER NOT NULL,
    injected INTEGER NOT NULL,
    reused INTEGER NOT NULL,
    output_as TEXT NOT NULL,
    timeout_seconds INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    heard INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    why TEXT NOT NULL,
    addendum TEXT NOT NULL,
    prompt TEXT NOT NULL,
    UNIQUE (pipeline, number)
) STRICT;
CREATE INDEX pipeline_steps_message ON pipeline_steps (message);
CREATE INDEX pipeline_steps_due_at ON pipeline_steps (due_at) WHERE due_at != 0;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    agent TEXT NOT NULL,
    key TEXT NOT NULL,
    session INTEGER NOT NULL,
    message INTEGER NOT NULL,
    job INTEGER NOT NULL,
    owed INTEGER NOT NULL,
    stopping INTEGER NOT NULL,
    why TEXT NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    callback TEXT NOT NULL
) STRICT;
CREATE INDEX runs_message ON runs (message);
CREATE INDEX runs_session ON runs (session);
CREATE INDEX runs_jobs ON runs (status) WHERE job;

CREATE TABLE sticky_sessions (
    id INTEGER PRIMARY KEY,
    session INTEGER NOT NULL UNIQUE REFERENCES sessions,
    scope TEXT NOT NULL,
    agent TEXT NOT NULL,
    key TEXT NOT NULL,
    directory TEXT NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;

CREATE TABLE shared_files (
    folded_name TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    upload TEXT NOT NULL,
    size INTEGER NOT NULL,
    bridge TEXT NOT NULL,
    path TEXT NOT NULL
) STRICT;
