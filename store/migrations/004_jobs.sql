-- A scheduler can use an id again, so a job is known by its id and time of submission together.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY,
    job TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    task INTEGER NOT NULL REFERENCES tasks,
    status TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (job, submitted_at)
) STRICT;
CREATE INDEX jobs_task ON jobs (task);
CREATE INDEX jobs_status ON jobs (status);
