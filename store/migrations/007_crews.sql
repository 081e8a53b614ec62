ALTER TABLE sessions ADD COLUMN agent TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;

-- Each bridge's last word on the files that it has. The files come last, so that a list does not read them.
CREATE TABLE definitions (
    id INTEGER PRIMARY KEY,
    bridge TEXT NOT NULL,
    revision TEXT NOT NULL,
    body TEXT NOT NULL,
    files TEXT NOT NULL
) STRICT;

CREATE TABLE dispatches (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL,
    sender INTEGER NOT NULL,
    target INTEGER NOT NULL REFERENCES sessions,
    agent TEXT NOT NULL,
    turn INTEGER NOT NULL,
    message INTEGER NOT NULL,
    first_message INTEGER NOT NULL,
    spec TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX dispatches_message ON dispatches (message);
CREATE INDEX dispatches_sender ON dispatches (sender);
CREATE INDEX dispatches_agent ON dispatches (agent);
