CREATE TABLE channels (
    name TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    worked_at INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    problem TEXT NOT NULL
) STRICT;

-- A post is deleted once it is sent or given up. Its id is never used again, since a try may still hold it.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL,
    channel TEXT NOT NULL,
    address TEXT NOT NULL,
    kind TEXT NOT NULL,
    ref INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    bridge_order TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX posts_line ON posts (channel, address);
CREATE INDEX posts_ref ON posts (kind, ref);
