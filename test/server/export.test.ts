import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { scoreSession } from '../../analysis/scoring/score.ts';
import { SESSIONS_WRITTEN_ALONE } from '../../lab/export/two-threads.ts';
import { readStoredLogs } from '../../lab/stored-logs.ts';
import { buildLargeDatabase } from '../bench/large-database.ts';
import { CLI, hanoiLab } from '../support/cli.ts';
import { movesOf, numbered, trialEvents } from '../support/events.ts';
import { startLab } from '../support/lab.ts';
import { scoreLogs } from '../support/logs.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const SHORT_STUDY =
  '{ id: s, title: S, blocks: [{ name: b, problems: [{ disks: 2 }, { disks: 1 }] }] }';

test.each([1, 40, 75])(
  'with %i sessions beyond the first thread, every row comes once and in order',
  async (more) => {
    const db = join(scratchFolder(), 'lab.db');
    const sessions = SESSIONS_WRITTEN_ALONE + more;
    const study = scratchFile('s.yaml', SHORT_STUDY);
    await hanoiLab(['simulate', study, '--participants', String(sessions), '--db', db]);
    const rows = Array.from(readStoredLogs(db), scoreSession).flatMap(({ trials }) =>
      trials.map(({ row }) => row),
    );
    expect(rows).toHaveLength(2 * sessions);
    const exported = async (format: string) =>
      (await hanoiLab(['export', '--db', db, '--table', 'trials', '--format', format])).stdout;
    expect(
      (await exported('jsonl'))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(rows);
    expect(parse(await exported('csv'), { columns: true }).map(({ total_ms }) => total_ms)).toEqual(
      rows.map(({ total_ms }) => String(total_ms)),
    );
  },
);

test('the exported moves, scored as a log, give the same trials, endings included', async () => {
  const lab = await startLab([
    '{ id: s, title: S, time_limit_s: 30, allow_give_up: true, blocks: [{ name: b, problems: [{ set: bishop-2001 }] }] }',
  ]);
  const session = await lab.start('s');
  await session.send(
    numbered([
      ...trialEvents(1, movesOf('AB AC BC'), 'solved'),
      ...trialEvents(2, movesOf('BA AB')),
      { type: 'trial_end', trial: 2, time_ms: 30_000, reason: 'timeout' },
      ...trialEvents(3, movesOf('AC AC')),
      { type: 'trial_end', trial: 3, time_ms: 7250.125, reason: 'gave_up' },
      ...trialEvents(4, movesOf('CB')),
    ]),
  );
  const { stdout } = await hanoiLab(['export', '--db', lab.db]);
  const { trials, warnings } = await scoreLogs(stdout);
  expect(trials.map((row) => [row.outcome, row.total_ms, row.execution_ms])).toEqual([
    ['solved', 3000, 2000],
    ['timeout', 30_000, 29_000],
    ['gave_up', 7250.125, 6250.125],
    ['unfinished', 1000, 0],
  ]);
  expect(warnings).toEqual([]);
});

test('a large export ends quietly when its reader leaves', () => {
  const script = 'set -o pipefail; { "$0" "$1" export --db "$2" | head -n 25000 | wc -l; } 2>&1';
  const db = join(scratchFolder(), 'large.db');
  buildLargeDatabase(db, 2 * SESSIONS_WRITTEN_ALONE);
  const args = ['-c', script, process.execPath, CLI, db];
  expect(execFileSync('bash', args, { encoding: 'utf8' }).trim()).toBe('25000');
});
