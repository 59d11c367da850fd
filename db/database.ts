// Opening the lab's one SQLite file, and bringing it up to today's format.
import { chmodSync, copyFileSync, existsSync, mkdtempSync, statfsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { connect, sqliteCodeOf, type Connection, type Statement } from './driver.ts';
import { createTables } from './migrations/001-create-tables.ts';
import { extendDesigns } from './migrations/002-extend-designs.ts';
import { temporary } from './temporary.ts';

/** "HANO", in the file's header. */
const APPLICATION_ID = 0x48414e4f;

/** Reading or rewriting this much takes a few hundredths of a second. */
const SMALL_BYTES = 2_000_000;

/** The file's `user_version` counts how many of these it has had. */
export const MIGRATIONS: readonly string[] = [createTables, extendDesigns];

export interface Database {
  file: string;
  connection: Connection;
  /** Prepares a statement once, and gives the same one for the same text. */
  sql: <Row = never>(text: string) => Statement<Row>;
  /** All or nothing. Inside another transaction, it is a savepoint. */
  transaction: <Result>(work: () => Result) => Result;
  close: () => void;
}

export interface OpenOptions {
  /** `create` makes the file if it is missing; the others need it to exist. */
  mode: 'create' | 'write' | 'read';
}

export function formatOf(connection: Connection): number {
  return Number(connection.pragma('user_version', { simple: true }));
}

/** All or nothing, so a failure leaves the file for the release that made it. */
export function migrate(connection: Connection, migrations = MIGRATIONS): void {
  if (formatOf(connection) === migrations.length) return;
  connection
    .transaction(() => {
      for (const migration of migrations.slice(formatOf(connection))) connection.exec(migration);
      connection.pragma(`application_id = ${APPLICATION_ID}`);
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

/** Looks through a read-only connection, so that a file which is not ours stays untouched. */
function checkIsOurs(file: string, { mode }: OpenOptions): void {
  const notOurs = new InputError(`${file} is not a Hanoi Lab database. It was left as it is.`);
  const connection = connect(file, { readonly: true });
  try {
    const owner = connection.pragma('application_id', { simple: true });
    const isBlank =
      owner === 0 &&
      formatOf(connection) === 0 &&
      !connection.prepare('SELECT 1 FROM sqlite_schema').get();
    if (isBlank && mode === 'create') return;
    if (owner !== APPLICATION_ID) throw notOurs;
    if (formatOf(connection) > MIGRATIONS.length) {
      throw new InputError(
        `${file} was written by a newer Hanoi Lab (format ${formatOf(connection)}; this one reads up to ${MIGRATIONS.length}). Upgrade Hanoi Lab. The file was left as it is.`,
      );
    }
  } catch (error) {
    throw sqliteCodeOf(error) === 'SQLITE_NOTADB' ? notOurs : error;
  } finally {
    connection.close();
  }
}

function openConnection(file: string, options: OpenOptions): Connection {
  if (existsSync(file)) checkIsOurs(file, options);
  else if (options.mode !== 'create')
    throw new InputError(`There is no database at ${file}. Name it with --db.`);
  else if (!existsSync(dirname(file)))
    throw new InputError(`Cannot create ${file}: its folder does not exist.`);

  const connection = connect(file, {});
  try {
    // Not kept in the file: a reopened WAL database would fall back to NORMAL, which can lose commits.
    connection.pragma('synchronous = FULL');
    connection.pragma('fullfsync = ON');
    connection.pragma('foreign_keys = ON');
    connection.pragma('secure_delete = ON');
    // A reader sees each page once, so a large cache would only take memory.
    if (options.mode === 'read') connection.pragma('cache_size = -2000');
    migrate(connection);
    connection.pragma(options.mode === 'read' ? 'query_only = ON' : 'journal_mode = WAL');
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** Even a reader writes: beside the file, and into it if its format is an older one. */
function openCopyOf(file: string): { connection: Connection; remove: () => void } {
  const folder = mkdtempSync(join(tmpdir(), 'hanoi-lab-'));
  const remove = temporary(folder);
  const copy = join(folder, 'copy.db');
  for (const suffix of ['', '-wal'].filter((each) => existsSync(file + each))) {
    copyFileSync(file + suffix, copy + suffix);
    chmodSync(copy + suffix, 0o600);
  }
  return { connection: openConnection(copy, { mode: 'read' }), remove };
}

function openFileOrCopy(
  file: string,
  options: OpenOptions,
): { connection: Connection; remove?: () => void } {
  try {
    return { connection: openConnection(file, options) };
  } catch (error) {
    const code = sqliteCodeOf(error);
    if (code === null) throw error;
    if (
      options.mode === 'read' &&
      /^SQLITE_(READONLY|CANTOPEN)/.test(code) &&
      statSync(file).isFile()
    )
      return openCopyOf(file);
    throw new InputError(`Cannot open ${file}: ${messageOf(error)}.`, { cause: error });
  }
}

export function openDatabase(path: string, options: OpenOptions): Database {
  // Also keeps `:memory:` and the empty name from meaning a database that is never saved.
  const file = resolve(path);
  const { connection, remove } = openFileOrCopy(file, options);
  const statements = new Map<string, Statement<unknown>>();
  const inTransaction = connection.transaction((work: () => unknown) => work());
  return {
    file,
    connection,
    sql: <Row>(text: string) => {
      const statement = statements.get(text) ?? connection.prepare(text);
      statements.set(text, statement);
      return statement as Statement<Row>;
    },
    transaction: <Result>(work: () => Result) =>
      (options.mode === 'read'
        ? inTransaction.deferred(work)
        : inTransaction.immediate(work)) as Result,
    close() {
      connection.close();
      remove?.();
    },
  };
}

export async function withDatabase<Result>(
  file: string,
  options: OpenOptions,
  work: (db: Database) => Result | Promise<Result>,
): Promise<Result> {
  const db = openDatabase(file, options);
  try {
    return await work(db);
  } finally {
    db.close();
  }
}

/** From now until it is closed, the connection sees the database as it is at its next read. */
export function beginSnapshot(db: Database): void {
  db.connection.exec('BEGIN');
}

/** A consistent copy in one file, while others go on writing. */
export function copyInto(db: Database, file: string): void {
  db.sql('VACUUM INTO ?').run(file);
}

/** Writes every page afresh, into the log. No other write can happen meanwhile. */
export function rewrite(db: Database): void {
  db.connection.exec('VACUUM');
}

/** Copies what it can of the write-ahead log into the file, and holds nobody up. */
export function checkpoint(db: Database): void {
  db.connection.pragma('wal_checkpoint(PASSIVE)');
}

/** A commit that leaves the log this long also makes a checkpoint. The default is SQLite's. */
export function limitLog(db: Database, pages = 1000): void {
  db.connection.pragma(`wal_autocheckpoint = ${pages}`);
}

export function limitCache(db: Database, kilobytes: number): void {
  db.connection.pragma(`cache_size = -${kilobytes}`);
}

/** Moves the write-ahead log into the file. False if a reader or a writer was in the way. */
export function emptyLog(db: Database): boolean {
  const [result] = db.connection.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[];
  return result?.busy === 0;
}

export function sizeOf(db: Database): number {
  const size = db.sql<number>(
    'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size',
  );
  return size.pluck().get() ?? 0;
}

export function isSmall(db: Database): boolean {
  return sizeOf(db) <= SMALL_BYTES;
}

/** On the database's disk. Infinite if the drive cannot tell, as some network drives cannot. */
export function freeBytes(db: Database): number {
  try {
    const { bavail, bsize } = statfsSync(db.file);
    return bavail * bsize;
  } catch {
    return Infinity;
  }
}
