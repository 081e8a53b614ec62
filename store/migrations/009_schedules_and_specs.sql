CREATE TABLE schedules (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    rule TEXT NOT NULL,
    missed TEXT NOT NULL,
    tell TEXT NOT NULL,
    agent TEXT NOT NULL,
    session INTEGER NOT NULL,
    directory TEXT NOT NULL,
    next_at INTEGER NOT NULL,
    start_by INTEGER NOT NULL,
    why TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX schedules_next_at ON schedules (next_at) WHERE next_at != 0;
CREATE INDEX schedules_start_by ON schedules (start_by) WHERE start_by != 0;

CREATE TABLE schedule_runs (
    schedule INTEGER NOT NULL REFERENCES schedules,
    number INTEGER NOT NULL,
    status TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    last_due_at INTEGER NOT NULL,
    count INTEGER NOT NULL,
    asked_by TEXT NOT NULL,
    message INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    why TEXT NOT NULL,
    PRIMARY KEY (schedule, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX schedule_runs_message ON schedule_runs (message) WHERE message != 0;

ALTER TABLE decisions ADD COLUMN signoff TEXT NOT NULL DEFAULT 'null';

CREATE TABLE specs (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    version INTEGER NOT NULL,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    edited TEXT NOT NULL,
    for_spec INTEGER NOT NULL,
    signoff INTEGER NOT NULL,
    approval TEXT NOT NULL,
    superseded_by INTEGER NOT NULL,
    document TEXT NOT NULL,
    UNIQUE (folded_name, version)
) STRICT;

CREATE TABLE spec_texts (
    spec INTEGER PRIMARY KEY REFERENCES specs,
    -- What the text lists, as it was read when it was saved.
    plan TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE TRIGGER spec_texts_stay BEFORE INSERT ON spec_texts
WHEN (SELECT status FROM specs WHERE id = new.spec) != 'draft'
BEGIN
    SELECT raise(ABORT, 'approved text never changes');
END;

CREATE TABLE spec_tasks (
    spec INTEGER NOT NULL REFERENCES specs,
    task INTEGER NOT NULL REFERENCES tasks,
    PRIMARY KEY (spec, task)
) STRICT, WITHOUT ROWID;
CREATE INDEX spec_tasks_reverse ON spec_tasks (task);

CREATE TABLE spec_comments (
    spec INTEGER NOT NULL REFERENCES specs,
    number INTEGER NOT NULL,
    reply_to INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    origin TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (spec, number)
) STRICT;
