import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { diagnosticDesign } from '../support/players.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

function studyFile() {
  const problems = diagnosticDesign().map(({ start, goal }) => ({ start, goal }));
  const blocks = [
    { name: 'warm-up', practice: true, problems: [{ disks: 2 }] },
    { name: 'test', move_limit: '2x', problems },
  ];
  return scratchFile('study.json', JSON.stringify({ id: 'pilot', title: 'Pilot', blocks }));
}

it('simulates a study, and analyses the log and the database alike', async () => {
  const folder = scratchFolder();
  const [log, db] = [join(folder, 'moves.csv'), join(folder, 'lab.db')];
  const simulate = ['simulate', studyFile(), '--strategy', 'subgoaling', '--participants', '3'];
  await hanoiLab([...simulate, '--lapse', '0.05', '--seed', '7', '--out', log]);
  const stored = await hanoiLab([...simulate, '--lapse', '0.05', '--seed', '7', '--db', db]);
  expect(stored.stderr).toContain('Added 3 simulated sessions to "pilot"');

  const fromLog = await hanoiLab(['strategies', log, '--json']);
  const fromDatabase = await hanoiLab(['strategies', '--db', db, '--study', 'pilot', '--json']);
  const result = JSON.parse(fromLog.stdout);
  expect(result.participants).toMatchObject(
    [1, 2, 3].map((n) => ({
      participant: `sim7-subgoaling-lapse0.05-00${n}`,
      best: ['subgoaling'],
    })),
  );
  expect(result.prediction.bits_per_move).toBeLessThan(0.5);
  expect(result.left_out.practice_trials).toBe(3);
  expect(fromLog.stderr).toContain('Predicting moves');
  expect(fromDatabase.stderr).toContain('These sessions are simulated.');
  expect(JSON.parse(fromDatabase.stdout).prediction).toEqual(result.prediction);

  const summary = await hanoiLab(['summary', '--db', db]);
  expect(summary.stdout).toContain(
    '3 participants, 30 test trials.\nThese participants are simulated. None is a real result.\nLeft out: 3 practice trials.',
  );
});

it('writes profiles as tables, and scores later people against a saved fit', async () => {
  const folder = scratchFolder();
  const [log, table, fit] = ['moves.csv', 's.csv', 'fit.json'].map((name) => join(folder, name));
  await hanoiLab([
    'simulate',
    studyFile(),
    '--strategy',
    'switching',
    '--participants',
    '6',
    '--out',
    log,
  ]);
  await hanoiLab(['strategies', log, '--out', table, '--save-fit', fit]);
  const profiles = readFileSync(table, 'utf8');
  expect(profiles).toMatch(/^participant,condition,planned_share,.*\n(sim1-switching.*\n){6}$/);
  const [again, moves] = await Promise.all(
    ['profiles', 'moves'].map((name) =>
      hanoiLab(['strategies', log, '--fit', fit, '--table', name]),
    ),
  );
  expect(again.stdout).toBe(profiles);
  expect(moves.stdout).toMatch(/^participant,trial,move,p_planned,.*\nsim1-[^,]+,2,1,\d/);
});

it('refuses a missing or double source, and a lapse that is no probability', async () => {
  const failures = await Promise.all([
    hanoiLab(['strategies']),
    hanoiLab(['summary', 'moves.csv', '--db', 'lab.db']),
    hanoiLab(['simulate', studyFile(), '--lapse', '10']),
  ]);
  expect(failures).toMatchObject(
    ['Name log files', 'not both', 'from 0 to 1'].map((message) => ({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    })),
  );
});
