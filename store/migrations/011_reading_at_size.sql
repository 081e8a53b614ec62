-- Lists the words of event_search, so that a search can name those that start with what was typed.
CREATE VIRTUAL TABLE event_words USING fts5vocab (event_search, instance);

-- By itself FTS5 merges segments in bursts, which hold up one commit in 64. search_index.go merges a little in each.
INSERT INTO task_search (task_search, rank) VALUES ('automerge', 0), ('usermerge', 16), ('crisismerge', 32);
INSERT INTO message_search (message_search, rank) VALUES ('automerge', 0), ('usermerge', 16), ('crisismerge', 32);
INSERT INTO event_search (event_search, rank) VALUES ('automerge', 0), ('usermerge', 16), ('crisismerge', 32);

-- The sums of spending by task and by version, so that a report adds nothing up.
CREATE TABLE task_spending (
    task INTEGER PRIMARY KEY,
    turns INTEGER NOT NULL,
    turns_without_tokens INTEGER NOT NULL,
    turns_without_cost INTEGER NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost REAL
) STRICT;
CREATE INDEX task_spending_dearest ON task_spending
    (coalesce(cost, 0) DESC, coalesce(input_tokens, 0) + coalesce(output_tokens, 0) DESC, turns DESC, 'T-' || task);
INSERT INTO task_spending
SELECT task, sum(turns), sum(turns_without_tokens), sum(turns_without_cost), sum(input_tokens), sum(output_tokens), sum(cost)
FROM spending WHERE task != 0 GROUP BY task;

CREATE TABLE version_spending (
    version TEXT PRIMARY KEY,
    turns INTEGER NOT NULL,
    turns_without_tokens INTEGER NOT NULL,
    turns_without_cost INTEGER NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost REAL
) STRICT, WITHOUT ROWID;
CREATE VIEW summed_version_spending AS
SELECT version, sum(turns), sum(turns_without_tokens), sum(turns_without_cost), sum(input_tokens), sum(output_tokens), sum(cost)
FROM tasks CROSS JOIN task_spending ON task = id WHERE version != '' GROUP BY version;
INSERT INTO version_spending SELECT * FROM summed_version_spending;

-- Both versions are summed afresh, since a subtraction could not make a figure unknown again.
CREATE TRIGGER version_spending_move AFTER UPDATE OF version ON tasks
WHEN old.version != new.version AND EXISTS (SELECT 1 FROM task_spending WHERE task = new.id) BEGIN
    DELETE FROM version_spending WHERE version IN (old.version, new.version);
    INSERT INTO version_spending SELECT * FROM summed_version_spending WHERE version IN (old.version, new.version);
END;
