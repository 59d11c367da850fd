import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { planWithDefaults, studyWithDefaults } from '../../core/study/defaults.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import { openDatabase } from '../../db/database.ts';
import { readSessions } from '../../db/session-reader.ts';
import { listVersions, readVersion } from '../../db/studies.ts';
import { scratchFolder } from '../support/scratch.ts';

const plain = parseStudy(`
id: a
title: A
questions_before: [{ id: age, text: Age? }]
questions_after: [{ id: why, text: Why? }]
blocks: [{ name: test, problems: [{ disks: 2 }] }]
`);
const problem = { start: 'AA', goal: 'CC', pegs: 3, optimal_moves: 3 };

test('a stored study that lacks keys, at any depth, reads as a file that leaves them out', () => {
  const stored = {
    id: 'a',
    title: 'A',
    recruiter: { type: 'open' },
    device: { min_width_px: 0 },
    questions_before: [{ id: 'age', text: 'Age?', type: 'text' }],
    questions_after: [{ id: 'why', text: 'Why?', type: 'text' }],
    conditions: [{ blocks: [{ name: 'test', problems: [problem] }] }],
  };
  expect(studyWithDefaults(stored)).toStrictEqual(plain);
});

test('a stored trial that lacks keys reads as one planned today', () => {
  const stored = { ...problem, trial: 1, block: 'test', item: 1, attempt: 1 };
  expect(planWithDefaults({ trials: [stored] })).toStrictEqual(
    planSession(plain, assignmentsOf(plain)[0], 1),
  );
});

test('the defaults are those that version 1.0.0 stored', () => {
  expect(plain).toMatchObject({
    id: 'a',
    title: 'A',
    description: null,
    status: 'open',
    max_participants: null,
    idle_after_s: 1800,
    recruiter: {
      type: 'open',
      id_param: null,
      completion_code: null,
      return_url: null,
      declined_code: null,
      declined_url: null,
      keep_params: [],
    },
    language: 'en',
    direction: 'ltr',
    texts: {},
    device: { allow: ['phone', 'tablet', 'computer'], min_width_px: 0, min_height_px: 0 },
    fullscreen: false,
    consent: null,
    comprehension: [],
    questions_before: [
      { id: 'age', text: 'Age?', type: 'text', choices: [], min: null, max: null, required: true },
    ],
    questions_after: [
      { id: 'why', text: 'Why?', type: 'text', choices: [], min: null, max: null, required: true },
    ],
    debrief: null,
    withdrawal: 'keep-data',
    block_order: 'fixed',
    conditions: [
      {
        name: null,
        instructions: [],
        blocks: [
          {
            name: 'test',
            practice: false,
            instructions: [],
            order: 'fixed',
            stop_after_failures: null,
            problems: [
              {
                start: 'AA',
                goal: 'CC',
                pegs: 3,
                optimal_moves: 3,
                time_limit_s: null,
                move_limit: null,
                show_countdown: true,
                show_move_count: true,
                show_minimum: false,
                planning_s: 0,
                allow_give_up: false,
                pause_s: 0,
                feedback: 'none',
                subgoal: null,
                attempts: 1,
                pass: 'solved',
                pass_streak: 1,
              },
            ],
          },
        ],
      },
    ],
  });
});

test.each(['demo', 'prolific-feedback', 'lab-assessment'])('%s keeps what it stored', (name) => {
  const study = parseStudy(readFileSync(`studies/${name}.yaml`, 'utf8'));
  const plan = planSession(study, assignmentsOf(study).at(-1), 1);
  expect(studyWithDefaults(structuredClone(study))).toStrictEqual(study);
  expect(planWithDefaults(structuredClone(plan))).toStrictEqual(plan);
  expect(planWithDefaults({ trials: plan.trials })).toStrictEqual(plan);
});

test("the released database's studies and plans get the keys that they lack when read", () => {
  const file = join(scratchFolder(), 'lab.db');
  copyFileSync('test/compatibility/1.0.0/lab.db', file);
  const db = openDatabase(file, { mode: 'create' });
  onTestFinished(() => db.close());
  const read = () => ({
    versions: listVersions(db, 'kept'),
    second: readVersion(db, 'kept', 2),
    plans: Array.from(readSessions(db, 'kept'), ({ trials }) => trials),
  });
  const whole = read();
  expect(whole.second.study).toMatchObject(
    JSON.parse(
      db.sql("SELECT definition FROM study_versions WHERE study = 'kept' AND version = 2").get()
        .definition,
    ),
  );

  // As if the release had not known these keys.
  const remove = (table: string, column: string, pair: string) =>
    db
      .sql(
        `UPDATE ${table} SET ${column} = replace(${column}, :pair, '') WHERE instr(${column}, :pair)`,
      )
      .run({ pair }).changes;
  expect(remove('study_versions', 'definition', '"idle_after_s":1800,')).toBeGreaterThan(0);
  expect(remove('study_versions', 'definition', '"show_countdown":true,')).toBeGreaterThan(0);
  expect(remove('session_plans', 'trials', '"show_countdown":true,')).toBeGreaterThan(0);
  expect(read()).toStrictEqual(whole);
});
