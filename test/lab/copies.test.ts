// No trial counts twice however it is labelled, no two are taken for one, and an upload can be undone.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sessionLogOf } from '../../core/session.ts';
import { openDatabase } from '../../db/database.ts';
import { readSessions } from '../../db/session-reader.ts';
import { importSessionLogs } from '../../lab/imports.ts';
import { undoUpload, uploadsOf } from '../../lab/uploads.ts';
import { lines, scoreLogs } from '../support/logs.ts';
import { scratchFolder } from '../support/scratch.ts';

const HEADER = 'participant,condition,trial,start,goal,from,to,time_ms';
const FIRST = ['07,a,1,AA,CC,A,B,811.5', '07,a,1,AA,CC,A,C,1420', '07,a,1,AA,CC,B,C,2105'];
const SECOND = ['07,a,2,AA,BB,A,C,930', '07,a,2,AA,BB,A,B,1777'];
const LOG = lines(HEADER, ...FIRST, ...SECOND);
const UNTIMED = LOG.replace(/,[^,\n]+$/gm, '');
const PER_FILE = { sessionPerFile: true };

function newStudy() {
  const db = openDatabase(join(scratchFolder(), 'lab.db'), { mode: 'create' });
  onTestFinished(() => db.close());
  return {
    db,
    add: async (...args: Parameters<typeof scoreLogs>) =>
      importSessionLogs(db, 's', (await scoreLogs(...args)).sessions, 'imported'),
    undo: (upload: number) => undoUpload(db, { study: 's', upload }),
    /** The number of moves in each trial of each session. */
    moves: () =>
      Array.from(readSessions(db, 's', ['imported']), (stored) =>
        sessionLogOf(stored).trials.map(({ moves }) => moves.length),
      ),
  };
}

test.for<[string, ...Parameters<typeof scoreLogs>]>([
  ['as a session of its own', LOG, PER_FILE],
  ['with a condition renamed', LOG.replaceAll(',a,', ',b,')],
  ['without its conditions', LOG, { columns: { condition: '' } }],
  ['with a condition for each trial', LOG.replaceAll('a,2', 'b,2')],
  ['with its trials renumbered', LOG.replaceAll('a,2', 'a,3').replaceAll('a,1', 'a,2')],
  ['without its leading zeros', LOG.replaceAll('07,', '7,')],
  ['with its ID saved as a decimal', LOG.replaceAll('07,', '7.0,')],
  ['with its ID in full width', LOG.replaceAll('07,', '０７,')],
  ['with its times rounded', LOG.replace('811.5', '812'), PER_FILE],
])('a log is known again %s', async ([, ...again]) => {
  const { add, moves } = newStudy();
  await add(LOG);
  expect(await add(...again)).toMatchObject({ added: 0, extended: 0, upload: null });
  expect(moves()).toEqual([[3, 2]]);
});

test('a copy within one upload is known too', async () => {
  const { add, moves } = newStudy();
  const { warnings } = await add({ 'a.csv': LOG, 'copy.csv': LOG }, PER_FILE);
  expect(warnings).toEqual([expect.stringContaining('Skipped 2 trials')]);
  expect(moves()).toEqual([[3, 2]]);
});

test('someone whom the first release called "data" is known under their own name', async () => {
  const { add, moves } = newStudy();
  await add(LOG.replaceAll('07,', 'data,'));
  await add(LOG);
  expect(moves()).toEqual([[3, 2]]);
});

test('a log that has both grown and been renamed adds only what is new', async () => {
  const { add, moves } = newStudy();
  await add(lines(HEADER, ...FIRST.slice(0, 2)));
  await add(LOG, PER_FILE);
  expect(moves()).toEqual([[3, 2]]);
});

test('a correction under another label is refused', async () => {
  const { add } = newStudy();
  await add(LOG);
  await expect(add(LOG.replace('A,C,930', 'A,B,930'), PER_FILE)).rejects.toThrow('their trial 2');
});

test.for<[string, string, string, number]>([
  ['a retest with other times', LOG, LOG.replaceAll(/\d$/gm, '$&1'), 0],
  ['a retest without times', UNTIMED, UNTIMED, 1],
  ['two people without times', UNTIMED, UNTIMED.replaceAll('07,', '08,'), 0],
  ['two people with the same times', LOG, LOG.replaceAll('07,', '08,'), 1],
])('%s stays apart', async ([, one, other, warnings]) => {
  const { add, moves } = newStudy();
  await add({ 'pre.csv': one }, PER_FILE);
  expect((await add({ 'post.csv': other }, PER_FILE)).warnings).toHaveLength(warnings);
  expect(moves()).toEqual([
    [3, 2],
    [3, 2],
  ]);
});

test('one time in whole seconds is no proof against a trial that differs', async () => {
  const { add, moves } = newStudy();
  await add({ 'pre.csv': lines(HEADER, 'p,a,1,A,C,A,C,2000', 'p,a,2,A,B,A,B,1000') }, PER_FILE);
  await add({ 'post.csv': lines(HEADER, 'p,a,1,A,C,A,C,2000', 'p,a,2,A,B,A,B,3000') }, PER_FILE);
  expect(moves().flat()).toHaveLength(4);
});

test('uploads are undone, the latest first, and can then be made again', async () => {
  const { db, add, undo, moves } = newStudy();
  await add(lines(HEADER, ...FIRST));
  await add(`${LOG}q,a,1,A,C,A,C,5\n`);
  expect(uploadsOf(db, 's')).toMatchObject([
    { upload: 2, added: 1, extended: 1, participants: ['07', 'q'] },
    { upload: 1, added: 1, extended: 0 },
  ]);
  await expect(undo(1)).rejects.toThrow('Upload 2 has added to sessions of upload 1');
  expect(await undo(2)).toEqual({ deleted: 1, restored: 1 });
  expect(moves()).toEqual([[3]]);
  await expect(undo(2)).rejects.toThrow('no upload 2');
  await undo(1);
  expect(moves()).toEqual([]);
  expect(await add(LOG)).toMatchObject({ added: 1, upload: 3 });
});
