ALTER TABLE workbench ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bridges ADD COLUMN alarm_at INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tasks ADD COLUMN overdue_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tasks_overdue_at ON tasks (overdue_at) WHERE overdue_at != 0;

ALTER TABLE sessions ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN target INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN unmapped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN decision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN wake_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN wake_failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN nudge_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN heard_at INTEGER NOT NULL DEFAULT 0;

ALTER TABLE messages ADD COLUMN wake_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN timeout_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_timeout_at ON messages (timeout_at) WHERE timeout_at != 0;

CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    -- 0 is the person.
    target INTEGER NOT NULL,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    about INTEGER NOT NULL,
    avoid INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    subject TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    other INTEGER NOT NULL,
    once TEXT NOT NULL,
    wake_up INTEGER NOT NULL,
    summary INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    quiet INTEGER NOT NULL,
    shown INTEGER NOT NULL,
    possibly_seen INTEGER NOT NULL,
    skip_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    settled_at INTEGER NOT NULL,
    why TEXT NOT NULL,
    escalation TEXT NOT NULL,
    relay TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX notices_status ON notices (status, target);
CREATE INDEX notices_subject ON notices (subject, status);
CREATE INDEX notices_wake_up ON notices (wake_up, status) WHERE wake_up != 0;
CREATE INDEX notices_summary ON notices (summary, status) WHERE summary != 0;
CREATE INDEX notices_skip_at ON notices (skip_at) WHERE skip_at != 0;
CREATE UNIQUE INDEX notices_once ON notices (once) WHERE once != '';

CREATE TABLE rounds (
    lower INTEGER NOT NULL,
    higher INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (lower, higher)
) STRICT, WITHOUT ROWID;

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    with_person INTEGER NOT NULL,
    asker TEXT NOT NULL,
    asker_id INTEGER NOT NULL,
    asked_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    prompt_id TEXT NOT NULL,
    prompt TEXT NOT NULL,
    consult TEXT NOT NULL,
    acceptance TEXT NOT NULL,
    implementation TEXT NOT NULL,
    why TEXT NOT NULL,
    answer TEXT NOT NULL,
    card TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_status ON decisions (status, asker_id);
CREATE UNIQUE INDEX decisions_prompt ON decisions (prompt_id) WHERE prompt_id != '';

CREATE TABLE decision_tasks (
    task INTEGER NOT NULL REFERENCES tasks,
    decision INTEGER NOT NULL REFERENCES decisions,
    PRIMARY KEY (task, decision)
) STRICT, WITHOUT ROWID;
CREATE INDEX decision_tasks_reverse ON decision_tasks (decision);

CREATE TABLE decision_revisions (
    decision INTEGER NOT NULL REFERENCES decisions,
    number INTEGER NOT NULL,
    editorial INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    why TEXT NOT NULL,
    card TEXT NOT NULL,
    PRIMARY KEY (decision, number)
) STRICT;

CREATE TABLE decision_records (
    id INTEGER PRIMARY KEY,
    decision INTEGER NOT NULL REFERENCES decisions,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX decision_records_decision ON decision_records (decision);

CREATE TABLE incidents (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    level TEXT NOT NULL,
    count INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    rises_at INTEGER NOT NULL,
    recovery TEXT NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX incidents_name ON incidents (folded_name);
CREATE INDEX incidents_status ON incidents (status);
