/** What the server accepts. Each limit is far above what real use needs. */
export const LIMITS = {
  bodyBytes: 256 * 1024,
  /** Levels of objects and arrays, counting the body itself. */
  nesting: 8,
  /** Characters in any one text. */
  fieldLength: 4000,
  eventsPerBatch: 500,
  eventsPerSession: 100_000,
  bytesPerSession: 20_000_000,
  /** Beyond that, for small events alone, so that a full session can still be played to its end. */
  spareBytes: 1_000_000,
  smallEventBytes: 500,
  /** Of a researcher's own task. They leave most of a session's room to the rest of the study. */
  taskRowBytes: 16_000,
  rowsPerTask: 5000,
  taskBytesPerSession: 4_000_000,
  rescueFileBytes: 30_000_000,
  linkParameters: 50,
  recruiterIdLength: 200,
  /** From one address. A lecture hall behind one router needs about 500. */
  newSessionsPerMinute: 3000,
  sessionsPerPayment: 5000,
  exportsAtOnce: 6,
  /** A paused download keeps a process, and may keep deleted data in the write-ahead log. */
  downloadIdleMs: 60_000,
  /** Ten years. */
  timeMs: 10 * 365 * 24 * 3600 * 1000,
} as const;
