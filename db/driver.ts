// better-sqlite3 13 ships its binaries, but needs N-API 10 (Node 22.14) and, on Linux, glibc 2.34.
// Version 12 runs on older systems, once its install script has downloaded or compiled it. Both
// are optional dependencies, and the first that works here is used.
import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { InputError, messageOf } from '../core/errors.ts';

export type Connection = BetterSqlite3.Database;
export type Statement<Row> = BetterSqlite3.Statement<unknown[], Row>;

const require = createRequire(import.meta.url);
// On an older N-API version 13 does not throw: it crashes the process.
const RUNS_VERSION_13 = Number(process.versions.napi) >= 10;
const DRIVERS = RUNS_VERSION_13 ? ['better-sqlite3-13', 'better-sqlite3'] : ['better-sqlite3'];

let Driver: typeof BetterSqlite3 | undefined;

function loadDriver(): typeof BetterSqlite3 {
  const failures: string[] = [];
  for (const name of DRIVERS) {
    try {
      const Candidate = require(name) as typeof BetterSqlite3;
      // The binary is only loaded when a database is opened.
      new Candidate(':memory:').close();
      return Candidate;
    } catch (error) {
      failures.push(`  ${name}: ${messageOf(error).split('\n')[0]}`);
    }
  }
  const advice = RUNS_VERSION_13
    ? 'Delete the node_modules folder, and run "npm install --ignore-scripts" beside it.'
    : 'Install the current Node.js from https://nodejs.org, delete the node_modules folder, and install Hanoi Lab again.';
  throw new InputError(
    [`No SQLite driver works with Node ${process.versions.node}. ${advice}`, ...failures].join(
      '\n',
    ),
  );
}

export function connect(file: string, options: BetterSqlite3.Options): Connection {
  Driver ??= loadDriver();
  return new Driver(file, options);
}

/** SQLite's own code for an error, such as `SQLITE_BUSY`, or null for any other error. */
export function sqliteCodeOf(error: unknown): string | null {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  return code.startsWith('SQLITE_') ? code : null;
}

/** The fault is the disk's or a lock's, not the request's, so the same request may work later. */
export function isStorageFailure(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|NOMEM|PROTOCOL)/.test(
    sqliteCodeOf(error) ?? '',
  );
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCodeOf(error) ?? '');
}
