-- Times are milliseconds since 1970, and 0 where there is none. An id of 0 means none.

CREATE TABLE workbench (
    epoch TEXT NOT NULL,
    seen_seq INTEGER NOT NULL
) STRICT;
INSERT INTO workbench VALUES (lower(hex(randomblob(8))), 0);

CREATE TABLE versions (
    name TEXT PRIMARY KEY,
    folded_name TEXT NOT NULL UNIQUE,
    position INTEGER NOT NULL,
    status TEXT NOT NULL,
    goal TEXT NOT NULL,
    due TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    release TEXT NOT NULL
) STRICT;

CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    -- How many prerequisites and children the task waits for.
    unmet INTEGER NOT NULL,
    ready INTEGER NOT NULL GENERATED ALWAYS AS (status = 'todo' AND unmet = 0) STORED,
    priority INTEGER NOT NULL,
    version TEXT NOT NULL,
    assignee TEXT NOT NULL,
    assignee_id INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    stale INTEGER NOT NULL,
    stale_at INTEGER NOT NULL,
    eta INTEGER NOT NULL,
    status_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    created_by TEXT NOT NULL,
    integration TEXT NOT NULL,
    key TEXT NOT NULL,
    folded_key TEXT NOT NULL,
    title TEXT NOT NULL,
    labels TEXT NOT NULL,
    repo TEXT NOT NULL,
    paths TEXT NOT NULL,
    check_name TEXT NOT NULL,
    blocker TEXT NOT NULL,
    report TEXT NOT NULL,
    acceptance TEXT NOT NULL,
    criteria TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX tasks_ready ON tasks (priority, id, assignee) WHERE ready;
CREATE INDEX tasks_status ON tasks (status);
CREATE INDEX tasks_version ON tasks (version, status) WHERE version != '';
CREATE INDEX tasks_assignee ON tasks (assignee_id, status) WHERE assignee != '';
CREATE INDEX tasks_parent ON tasks (parent) WHERE parent != 0;
CREATE INDEX tasks_stale_at ON tasks (stale_at) WHERE stale_at != 0;
CREATE UNIQUE INDEX tasks_key ON tasks (folded_key) WHERE folded_key != '';

CREATE TABLE task_needs (
    task INTEGER NOT NULL REFERENCES tasks,
    needs INTEGER NOT NULL REFERENCES tasks,
    PRIMARY KEY (task, needs)
) STRICT, WITHOUT ROWID;
CREATE INDEX task_needs_reverse ON task_needs (needs);

CREATE TABLE task_records (
    id INTEGER PRIMARY KEY,
    task INTEGER NOT NULL REFERENCES tasks,
    kind TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    -- The session that held the task once this had happened.
    holder_id INTEGER NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX task_records_task ON task_records (task);

-- Totals, kept by the two triggers so that no list has to count rows.
CREATE TABLE task_counts (
    version TEXT NOT NULL,
    status TEXT NOT NULL,
    ready INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (version, status, ready)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER task_counts_insert AFTER INSERT ON tasks BEGIN
    INSERT INTO task_counts VALUES (new.version, new.status, new.ready, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER task_counts_update AFTER UPDATE ON tasks
WHEN old.version != new.version OR old.status != new.status OR old.ready != new.ready BEGIN
    UPDATE task_counts SET count = count - 1 WHERE version = old.version AND status = old.status AND ready = old.ready;
    INSERT INTO task_counts VALUES (new.version, new.status, new.ready, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    role TEXT NOT NULL,
    mode TEXT NOT NULL,
    host TEXT NOT NULL,
    native_id TEXT NOT NULL,
    bridge TEXT NOT NULL,
    directory TEXT NOT NULL,
    registered_at INTEGER NOT NULL,
    replied_at INTEGER NOT NULL,
    verified_at INTEGER NOT NULL,
    problem TEXT NOT NULL,
    problem_detail TEXT NOT NULL
) STRICT;
CREATE INDEX sessions_name ON sessions (folded_name);
CREATE INDEX sessions_native_id ON sessions (native_id);
CREATE INDEX sessions_status ON sessions (status, role);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    session INTEGER NOT NULL REFERENCES sessions,
    holds_queue INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    retry_at INTEGER NOT NULL,
    uuid TEXT NOT NULL,
    order_id TEXT NOT NULL,
    author TEXT NOT NULL,
    author_id INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    settled_at INTEGER NOT NULL,
    why TEXT NOT NULL,
    text TEXT NOT NULL,
    reply TEXT NOT NULL
) STRICT;
CREATE INDEX messages_session ON messages (session);
CREATE INDEX messages_status ON messages (status, session);
CREATE UNIQUE INDEX messages_head ON messages (session) WHERE holds_queue;
CREATE INDEX messages_retry_at ON messages (retry_at) WHERE retry_at != 0;

CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    actor TEXT NOT NULL,
    actor_id INTEGER NOT NULL,
    subject TEXT NOT NULL,
    task INTEGER NOT NULL,
    session INTEGER NOT NULL,
    summary TEXT NOT NULL
) STRICT;
CREATE INDEX events_task ON events (task) WHERE task != 0;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    session INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX tokens_name ON tokens (folded_name) WHERE status = 'active';

CREATE TABLE bridges (
    name TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    since INTEGER NOT NULL,
    hello TEXT NOT NULL
) STRICT;

CREATE TABLE orders (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    bridge TEXT NOT NULL,
    settled INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX orders_unsettled ON orders (bridge) WHERE NOT settled;

CREATE TABLE keyed_results (
    actor TEXT NOT NULL,
    key TEXT NOT NULL,
    at INTEGER NOT NULL,
    request BLOB NOT NULL,
    response BLOB NOT NULL,
    UNIQUE (actor, key)
) STRICT;
CREATE INDEX keyed_results_at ON keyed_results (at);

-- Each row of a search table has the id of its task, message or event. search.go says what it holds.
CREATE VIRTUAL TABLE task_search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2');
CREATE VIRTUAL TABLE message_search USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2');
CREATE VIRTUAL TABLE event_search USING fts5 (words, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
