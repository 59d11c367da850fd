export const extendDesigns = `
  -- A visit is a session. A person's visits share their participant code and their recruiter ID.
  ALTER TABLE sessions ADD COLUMN visit TEXT;
  ALTER TABLE sessions ADD COLUMN days_since_last_visit REAL;
  CREATE INDEX sessions_by_participant ON sessions (participant);
  DROP INDEX sessions_by_recruiter_id;
  CREATE UNIQUE INDEX sessions_by_recruiter_id
    ON sessions (study, recruiter_id COLLATE NOCASE, coalesce(visit, ''))
    WHERE recruiter_id IS NOT NULL;

  -- JSON: the planned blocks. Null in a plan of the first format, whose trials imply them.
  ALTER TABLE session_plans ADD COLUMN blocks TEXT;
  -- JSON: what a simulated player answered. People's answers are events.
  ALTER TABLE session_plans ADD COLUMN logged_answers TEXT;

  -- The size of the session's events, those set aside included.
  ALTER TABLE sessions ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET bytes =
    (SELECT total(octet_length(body)) FROM events WHERE session = id) +
    (SELECT total(octet_length(body)) FROM set_aside_events WHERE session = id);

  -- What each upload of logs changed, so that it can be undone.
  CREATE TABLE uploads (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    study       TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    uploaded_at INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE uploaded_sessions (
    upload        INTEGER NOT NULL REFERENCES uploads (id) ON DELETE CASCADE,
    session       INTEGER NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    logged_before TEXT, -- JSON; null if the upload added the session
    PRIMARY KEY (session, upload)
  ) STRICT;
  CREATE INDEX uploaded_sessions_by_upload ON uploaded_sessions (upload);

  -- So that no browser or rescue file brings a deleted session back. A code is random, and says
  -- nothing of a person.
  CREATE TABLE deleted_sessions (code_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

  -- One row: the key of this lab's keyed hashes. It opens nothing, so backups may share it.
  CREATE TABLE lab_key (key BLOB NOT NULL) STRICT;
  INSERT INTO lab_key VALUES (randomblob(32));

  -- Set also for someone who had finished, whose status and ended_at then stay as they were.
  ALTER TABLE sessions ADD COLUMN withdrawn_at INTEGER;
  UPDATE sessions SET withdrawn_at = ended_at WHERE status = 'withdrawn';

  -- When the researcher marked the session as paid.
  ALTER TABLE sessions ADD COLUMN paid_at INTEGER;

  -- Keyed hashes of the IDs that withdrawals deleted. No time or order ties one to a session.
  CREATE TABLE withdrawn_ids (
    study   TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    id_hash BLOB NOT NULL,
    PRIMARY KEY (study, id_hash)
  ) STRICT, WITHOUT ROWID;

  -- IDs with a space, a question mark or anything beyond ASCII, which SQLite cannot compare for us.
  CREATE INDEX sessions_with_unusual_ids ON sessions (study) WHERE recruiter_id GLOB '*[^!->@-~]*';

  CREATE TABLE members (
    code        TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    role        TEXT NOT NULL,
    secret_hash BLOB NOT NULL UNIQUE,
    added_at    INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE given_studies (
    member TEXT NOT NULL REFERENCES members (code) ON DELETE CASCADE,
    study  TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    PRIMARY KEY (member, study)
  ) STRICT, WITHOUT ROWID;

  -- An entry outlasts its member and its study, but keeps nothing of a deleted session.
  CREATE TABLE activity (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    member  TEXT,
    name    TEXT NOT NULL,
    action  TEXT NOT NULL,
    study   TEXT,
    session INTEGER REFERENCES sessions (id) ON DELETE SET NULL
  ) STRICT;
  CREATE INDEX activity_by_session ON activity (session);

  -- Studies that were deleted while a file served them.
  CREATE TABLE deleted_studies (id_hash BLOB PRIMARY KEY) STRICT;

  -- Pictures, sounds and tasks, by the SHA-256 of their content. A version's definition names them.
  CREATE TABLE files (
    hash      TEXT PRIMARY KEY,
    stored_at INTEGER NOT NULL,
    content   BLOB NOT NULL
  ) STRICT;
  CREATE TABLE used_files (
    hash  TEXT NOT NULL REFERENCES files (hash),
    study TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    PRIMARY KEY (hash, study)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER delete_file_with_its_last_study AFTER DELETE ON used_files
  WHEN NOT EXISTS (SELECT 1 FROM used_files WHERE hash = old.hash)
  BEGIN DELETE FROM files WHERE hash = old.hash; END;
  -- JSON: the files that lay beside the study file when it was last served.
  ALTER TABLE studies ADD COLUMN served_files TEXT NOT NULL DEFAULT '{}';

  -- JSON: the rows of other jsPsych plugins in an imported log.
  ALTER TABLE session_plans ADD COLUMN logged_tasks TEXT;
`;
