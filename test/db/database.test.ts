import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseStudy } from '../../core/study/parse.ts';
import { createCommitter } from '../../db/committer.ts';
import { openDatabase, formatOf, migrate, MIGRATIONS } from '../../db/database.ts';
import { connect, isStorageFailure } from '../../db/driver.ts';
import { importSessionLogs } from '../../lab/imports.ts';
import { readSessions } from '../../db/session-reader.ts';
import {
  ensureStudy,
  listStudies,
  listVersions,
  saveVersion,
  syncStudyFile,
} from '../../db/studies.ts';
import { PILOT } from '../support/lab.ts';
import { scratchFolder } from '../support/scratch.ts';

const newFile = () => join(scratchFolder(), 'lab.db');

function newDatabase(file = newFile()) {
  const db = openDatabase(file, { mode: 'create' });
  onTestFinished(db.close);
  return db;
}

describe('opening', () => {
  test('syncs every commit, also on a reopened file', () => {
    const { file, close } = newDatabase();
    close();
    const { connection } = newDatabase(file);
    expect(
      ['synchronous', 'journal_mode'].map((name) => connection.pragma(name, { simple: true })),
    ).toEqual([2, 'wal']);
  });

  test.each([
    [
      'a text file',
      (file) => writeFileSync(file, 'participant,trial\n'.repeat(20)),
      'is not a Hanoi Lab database',
    ],
    [
      "another program's database",
      (file) => connect(file, {}).exec('CREATE TABLE notes (text)').close(),
      'is not a Hanoi Lab database',
    ],
    [
      'a newer format',
      (file) => newDatabase(file).connection.exec('PRAGMA user_version = 99').close(),
      'newer Hanoi Lab (format 99',
    ],
  ])('refuses %s untouched', (_, make, cause) => {
    const file = newFile();
    make(file);
    const before = readFileSync(file);
    for (const mode of ['create', 'write', 'read'] as const)
      expect(() => openDatabase(file, { mode })).toThrow(cause);
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  test('does not make a file when asked to read one', () => {
    const file = newFile();
    expect(() => openDatabase(file, { mode: 'read' })).toThrow('There is no database at');
    expect(existsSync(file)).toBe(false);
  });

  test('brings the released database up to date, with every value that it had', () => {
    const file = newFile();
    copyFileSync(join(import.meta.dirname, '../compatibility/1.0.0/lab.db'), file);
    const released = connect(file, {});
    const tables = released.prepare('SELECT name FROM sqlite_schema WHERE type = ?').pluck();
    const names = tables.all('table').filter((name) => name !== 'sqlite_sequence') as string[];
    const rowsIn = (connection) =>
      names.map((name) => connection.prepare(`SELECT * FROM ${name}`).all());
    const before = rowsIn(released);
    released.close();

    const { connection, sql } = newDatabase(file);
    expect(formatOf(connection)).toBe(MIGRATIONS.length);
    expect(rowsIn(connection)).toMatchObject(before);
    expect(connection.pragma('foreign_key_check')).toEqual([]);
    const bodies = sql('SELECT body FROM events UNION ALL SELECT body FROM set_aside_events');
    expect(sql('SELECT sum(bytes) FROM sessions').pluck().get()).toBe(
      Buffer.byteLength(bodies.pluck().all().join('')),
    );
  });

  test('runs only the migrations that are due, all or none', () => {
    const db = newDatabase();
    ensureStudy(db, 'kept');
    const next = [...MIGRATIONS, 'ALTER TABLE studies ADD COLUMN note TEXT'];
    expect(() => migrate(db.connection, [...next, 'NOT SQL'])).toThrow('syntax error');
    expect(formatOf(db.connection)).toBe(MIGRATIONS.length);
    migrate(db.connection, next);
    expect([formatOf(db.connection), listStudies(db)]).toMatchObject([
      next.length,
      [{ id: 'kept', note: null }],
    ]);
  });
});

describe('committing together', () => {
  test('one failure undoes only its own work', async () => {
    const db = newDatabase();
    const { write } = createCommitter(db);
    const failing = () => {
      ensureStudy(db, 'b');
      throw new Error('no');
    };
    const results = await Promise.allSettled([
      write(() => ensureStudy(db, 'a')),
      write(failing),
      write(() => ensureStudy(db, 'c')),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(listStudies(db).map(({ id }) => id)).toEqual(['a', 'c']);
  });

  test('a full database reports success for exactly what it kept', async () => {
    const db = newDatabase();
    const { write } = createCommitter(db);
    db.connection.pragma(
      `max_page_count = ${Number(db.connection.pragma('page_count', { simple: true })) + 3}`,
    );
    const results = [];
    for (const batch of ['a', 'bcdefgh']) {
      results.push(
        ...(await Promise.allSettled(
          batch.split('').map((letter) => write(() => ensureStudy(db, letter.repeat(3000)).id)),
        )),
      );
    }
    const failures = results.filter((result) => result.status === 'rejected');
    expect(new Set(failures.map(({ reason }) => isStorageFailure(reason)))).toEqual(
      new Set([true]),
    );
    expect(listStudies(db).map(({ id }) => id)).toEqual(
      results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])),
    );
  });
});

describe('study versions', () => {
  const text = (source: string) => ({ file: 'pilot.yaml', source, study: parseStudy(source) });

  test('a dashboard edit outlasts an unchanged file, and stays in the history under a changed one', () => {
    const db = newDatabase();
    syncStudyFile(db, text(PILOT));
    saveVersion(db, text(`${PILOT}pause_s: 1`), 'dashboard');
    expect(syncStudyFile(db, text(PILOT))).toMatchObject({ version: 2, origin: 'dashboard' });
    syncStudyFile(db, text(`${PILOT}pause_s: 2`));
    expect(listVersions(db, 'pilot').map(({ origin }) => origin)).toEqual([
      'file',
      'dashboard',
      'file',
    ]);
  });
});

test("simulated sessions are never read together with people's", async () => {
  const db = newDatabase();
  const log = (participant: string) => ({
    session: null,
    participant,
    condition: null,
    trials: [],
  });
  const read = () => Array.from(readSessions(db, 'mixed'), ({ participant }) => participant);
  await importSessionLogs(db, 'mixed', [log('robot')], 'simulated');
  expect(read()).toEqual(['robot']);
  expect(
    await importSessionLogs(
      db,
      'mixed',
      [log('007'), log('007'), { ...log('marked'), kind: 'simulated' }],
      'imported',
    ),
  ).toEqual({ added: 2, extended: 0, duplicates: 1, upload: 1, warnings: [] });
  expect(read()).toEqual(['007']);
});
