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

CREATE TABLE topics (
    id TEXT PRIMARY KEY,
    chat TEXT NOT NULL,
    user TEXT NOT NULL,
    session INTEGER NOT NULL,
    started INTEGER NOT NULL,
    closed INTEGER NOT NULL
) STRICT;
CREATE INDEX topics_session ON topics (session);

CREATE TABLE topic_subjects (subject TEXT PRIMARY KEY, topic TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE topic_cards (
    id INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    place TEXT NOT NULL,
    uuid TEXT NOT NULL,
    remote TEXT NOT NULL,
    about TEXT NOT NULL,
    revision INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    continued INTEGER NOT NULL
) STRICT;
CREATE INDEX topic_cards_subject ON topic_cards (subject);
CREATE INDEX topic_cards_uuid ON topic_cards (uuid);
