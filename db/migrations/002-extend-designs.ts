export const extendDesigns = `
  ALTER TABLE sessions ADD COLUMN visit TEXT;
  -- JSON: the planned blocks. Null in a plan of the first format, whose trials imply them.
  ALTER TABLE session_plans ADD COLUMN blocks TEXT;
`;
