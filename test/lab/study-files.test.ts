import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDatabase, withDatabase } from '../../db/database.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { syncStudyFile } from '../../db/studies.ts';
import { looksCut } from '../../lab/study-files.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { jobResult, type Lab } from '../support/researcher.ts';

const said = (lab: Lab, text: string) => expect.poll(() => lab.logged.join('\n')).toContain(text);
const described = async (lab: Lab) => (await lab.admin('GET', '/studies/pilot')).body;

/** Stops the server, and starts another on its database with this text in the file. */
async function restart(lab: Lab, source: string) {
  await lab.close();
  return startLab([source], { db: lab.db });
}

test('a file looks cut wherever it is cut, even after an edit, and a whole edit does not', () => {
  const whole = `${PILOT}consent: Do you agree?\n`;
  const edited = whole.replace('Pilot study', 'Main study');
  for (let length = 0; length < edited.length - 1; length++)
    expect(looksCut(whole, edited.slice(0, length)), edited.slice(0, length)).toBe(true);
  for (const text of [
    edited,
    whole.trimEnd(),
    whole.replaceAll('\n', '\r\n'),
    whole.replace('    time_limit_s: 120\n', ''),
    whole.replace('Do you', 'Will you'),
    `${whole}debrief: Thanks`,
  ])
    expect(looksCut(whole, text), text).toBe(false);
});

test('neither a half-written file nor a locked database loses an edit or makes a wrong version', async () => {
  const whole = `${PILOT}debrief: Thanks\n`;
  const edited = whole.replace('Pilot study', 'Main study');
  const lab = await startLab([whole]);
  const other = openDatabase(lab.db, { mode: 'write' });
  writeFileSync(lab.files[0], edited.replace('debrief: Thanks\n', ''));
  await said(lab, 'may be half-written');
  other.connection.exec('BEGIN IMMEDIATE');
  writeFileSync(lab.files[0], edited);
  await said(lab, 'tried again until it is stored');
  other.close();
  await said(lab, 'get version 2');
  const { versions } = (await lab.admin('GET', '/studies/pilot/versions')).body;
  expect(versions.map(({ source }) => source)).toEqual([whole, edited]);
  expect((await described(lab)).warnings.join()).not.toContain('goes on');
});

test('only an edit that writes a new status changes it, and says so', async () => {
  let lab = await startLab();
  const save = async (source: string, base_version: number) =>
    (await lab.admin('POST', '/studies/pilot/versions', { source, base_version })).body.status;
  expect(await save(`${PILOT}status: closed`, 1)).toBe('closed');
  lab = await restart(lab, `${PILOT}# A comment`);
  expect(await described(lab)).toMatchObject({ version: 3, status: 'closed' });
  await said(lab, 'The study stays closed');
  expect(await save(`${PILOT}status: paused`, 3)).toBe('paused');
  expect(await save(PILOT, 4)).toBe('paused');

  lab = await restart(lab, `${PILOT}status: Open`);
  await said(lab, 'The study is now open');
  expect(await save(`${PILOT}status: closed`, 6)).toBe('closed');
  lab = await restart(lab, `${PILOT}status: Open # as before`);
  expect(await described(lab)).toMatchObject({ version: 8, status: 'closed' });
});

test('a deleted study comes back from its file closed, until it is opened', async () => {
  let lab = await startLab();
  await jobResult(lab, 'DELETE', '/studies/pilot?confirm=pilot');
  lab = await restart(lab, PILOT);
  await said(lab, 'empty and closed');
  expect((await lab.tryStart('pilot')).body.code).toBe('study_closed');
  await lab.admin('PUT', '/studies/pilot/status', { status: 'open' });
  expect((await described(await restart(lab, PILOT))).status).toBe('open');
});

test("a file that was stored runs on with a warning, though today's checks refuse it", async () => {
  const source = `${PILOT}questions_before:\n`;
  const first = await startLab([]);
  await withDatabase(first.db, { mode: 'write' }, (db) =>
    syncStudyFile(db, { file: 'pilot.yaml', source, study: parseStudy(PILOT) }),
  );
  const lab = await restart(first, source);
  await lab.start();
  expect((await described(lab)).warnings.join()).toContain('"questions_before" is empty');
  await expect(restart(lab, `${source}# Edited`)).rejects.toThrow('"questions_before" is empty');
});
