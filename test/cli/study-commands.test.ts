import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/study/parse.ts';
import { withDatabase } from '../../db/database.ts';
import { requireStudy } from '../../db/studies.ts';
import { storeRehearsedDesign } from '../../lab/study-files.ts';
import { hanoiLab } from '../support/cli.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

test('init writes a study that passes, as does every setting that it suggests, and never overwrites', async () => {
  const cwd = scratchFolder();
  await hanoiLab(['init'], { cwd });
  expect((await hanoiLab(['check', 'study.yaml'], { cwd })).stdout).toContain('no mistakes found');
  expect(JSON.parse(readFileSync(join(cwd, 'hanoi-lab.schema.json'), 'utf8'))).toMatchObject({
    required: ['id', 'title', 'blocks'],
    properties: {
      feedback: { enum: ['none', 'after-trial', 'every-move', 'on-request'] },
      planning_s: { type: 'number' },
    },
  });

  const switchedOn = readFileSync(join(cwd, 'study.yaml'), 'utf8')
    .replace(/^( *)#(?=[a-z_]+:| {2}|- )/gm, '$1')
    .replace(/^#$/gm, '');
  expect(parseStudy(switchedOn)).toMatchObject({
    language: 'de',
    recruiter: { type: 'prolific' },
    conditions: [{ name: 'control' }, { name: 'feedback' }],
  });
  expect(await hanoiLab(['init'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists already'),
  });
});

test('check lists each minimum, the longest duration and the link', async () => {
  const file = scratchFile(
    's.yaml',
    `${PILOT}attempts: 2\npause_s: 5\nrecruiter: { type: sona, return_url: 'https://example.org/credit' }`,
  );
  const { stdout } = await hanoiLab(['check', file, '--url', 'https://lab.example.org/hanoi/']);
  expect(stdout).toMatch(/AAA +CCC +3 +7 +1 +tower +1 +no +120 s/);
  expect(stdout).toMatch(/AAAA +DDDD +4 +9 /);
  expect(stdout).toContain('Longest duration: 8 min 20 s');
  expect(stdout).toContain('https://lab.example.org/hanoi/s/pilot?id=%SURVEY_CODE%');
});

test("check prints each condition's sequence, settings and link", async () => {
  const conditions = `assign_by: g
conditions:
  - { name: helped, blocks: { test: { subgoal: halfway } } }
  - { name: brief, factors: { dose: low }, blocks: { test: { sample: 1, repeat: { max_rounds: 3 } } } }`;
  const { stdout } = await hanoiLab(['check', scratchFile('s.yaml', PILOT + conditions)]);
  expect(stdout).toMatch(/Block test \(for helped\)\n.* subgoal\n +AAA .* CBB\n/);
  expect(stdout).toContain(`Sequence for brief (dose: low):
  1. Instructions: built in
  2. Block test: 1 problem drawn from 2 (up to 3 rounds, until 1 passed in one)
`);
  expect(stdout).toContain('Longest duration for brief: 6 min 0 s');
  expect(stdout).toMatch(/brief: +http:.*\/s\/pilot\?g=brief/);
});

test('check names the file and line of every mistake', async () => {
  const file = scratchFile(
    's.yaml',
    PILOT.replace('time_limit_s', 'time_limit').replace('CCC', 'AAA'),
  );
  const { code, stdout, stderr } = await hanoiLab(['check', file]);
  expect([code, stdout]).toEqual([1, '']);
  expect(
    stderr
      .trimEnd()
      .split('\n')
      .map((line) => line.replace(file, 'FILE').slice(0, 26)),
  ).toEqual([
    'error: FILE has 2 mistakes',
    'FILE:6:5: "time_limit" is ',
    'FILE:8:9: The start and th',
  ]);
});

test("generate's output is what the same request gives in a study file", async () => {
  const { stdout } = await hanoiLab('generate --disks 4 --count 3 --separates --seed 9'.split(' '));
  const study = (problems: string) =>
    parseStudy(
      `id: a\ntitle: A\nblocks:\n- name: b\n  problems:\n${problems.replace(/^/gm, '  ')}`,
    );
  expect(study(stdout)).toEqual(
    study('- generate: { disks: 4, count: 3, separates: true, seed: 9 }'),
  );
});

test("generate warns that --forms changes form 1, and matches a study's own problems", async () => {
  const { stderr } = await hanoiLab('generate --disks 3 --count 2 --forms 2'.split(' '));
  expect(stderr).toContain('add --keep-first');
  const { stdout } = await hanoiLab([
    'generate',
    '--match',
    scratchFile('pilot.yaml', PILOT),
    '--json',
  ]);
  expect(JSON.parse(stdout).forms).toMatchObject([
    [
      { start: 'AAA', goal: 'CCC' },
      { start: 'AAAA', goal: 'DDDD' },
    ],
    [
      { optimal_moves: 7, ending: 'tower' },
      { optimal_moves: 9, pegs: 4 },
    ],
  ]);
});

test('export says when a table has no recruiter IDs to add', async () => {
  const { db } = await startLab();
  const { stderr } = await hanoiLab(['export', '--db', db, '--table', 'trials', '--recruiter-ids']);
  expect(stderr).toContain('the trials table has no recruiter IDs');
});

test("init carries an example's files, which check lists and simulate passes by", async () => {
  const cwd = scratchFolder();
  await hanoiLab(['init', '--example', 'battery'], { cwd });
  const { stdout } = await hanoiLab(['check', 'study.yaml'], { cwd });
  expect(stdout).toMatch(/the task tasks\/stroop\.js[^]*tasks\/stroop\.svg +1 kB/);
  const simulated = await hanoiLab(['simulate', 'study.yaml', '--db', 'lab.db'], { cwd });
  expect(simulated.stderr).toContain('Added 30 simulated sessions');
});

test('a rehearsal is analysed with its design, and opens only when it is served', async () => {
  const source = `${PILOT}\nprimary_outcome: error_rate\n`;
  const db = join(scratchFolder(), 'rehearsal.db');
  await hanoiLab([
    'simulate',
    scratchFile('study.yaml', source),
    '--participants',
    '4',
    '--db',
    db,
  ]);
  expect((await hanoiLab(['summary', '--db', db])).stdout).toContain('Primary outcome: the error');
  const stored = () => withDatabase(db, { mode: 'read' }, (open) => requireStudy(open, 'pilot'));
  expect(await stored()).toMatchObject({ status: 'closed', version: 1 });

  await startLab([source], { db });
  await storeRehearsedDesign(db, scratchFile('edited.yaml', PILOT), expect.unreachable);
  expect(await stored()).toMatchObject({ status: 'open', version: 1 });
});
