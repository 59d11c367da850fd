import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { suggestionsAfter } from '../../../client/dashboard/views/design/completion.ts';
import {
  edited,
  insert,
  move,
  remove,
  set,
  valueAt,
  write,
  writtenStudy,
} from '../../../client/dashboard/views/design/document.ts';
import { layoutOf } from '../../../client/dashboard/views/design/form-layout.ts';
import {
  inheritanceOf,
  overriddenBlocks,
  overriders,
} from '../../../client/dashboard/views/design/inheritance.ts';
import {
  duplicateEntry,
  followBlock,
  moveEntry,
  partAt,
} from '../../../client/dashboard/views/design/parts.ts';
import {
  helpInLabels,
  inLabels,
  shapeAt,
  STUDY_SHAPE,
} from '../../../client/dashboard/views/design/shapes.ts';
import { readYaml } from '../../../core/study/file/yaml.ts';
import { parseStudy } from '../../../core/study/parse.ts';
import { readinessOf } from '../../../core/study/readiness.ts';

const example = (name: string) => readFileSync(`studies/${name}`, 'utf8');
const EXAMPLES = readdirSync('studies').filter((name) => name.endsWith('.yaml'));
const commentsIn = (text: string) => text.match(/#.*/g)?.toSorted() ?? [];

const STUDY = `id: pilot
title: Pilot # as shown
time_limit_s: 60
primary_outcome: solved_rate
primary_block: test
questions_after:
  - { id: how, text: How? }
conditions:
  - name: control
  - name: rushed
    time_limit_s: 20
    block_order: [test, warm]
    blocks:
      test: { feedback: after-trial }
blocks:
  - name: warm
    problems: [{ disks: 2 }]
  # The one that counts.
  - name: test
    time_limit_s: 45
    problems: [{ disks: 3 }]
`;
const written = writtenStudy(STUDY)!;

test.each(EXAMPLES)('an edit of %s keeps its comments and all else that it says', (name) => {
  const source = example(name);
  const after = edited(source, set(['title'], 'Another'));
  expect(writtenStudy(after)).toEqual({ ...writtenStudy(source), title: 'Another' });
  expect(commentsIn(after)).toEqual(commentsIn(source));
});

test('an edit changes only its own line', () => {
  expect(edited(STUDY, set(['title'], 'Main'))).toBe(STUDY.replace('Pilot #', 'Main #'));
});

test('whatever is typed into a field is read back as it was typed', () => {
  const marks = [
    ...Array.from(`#:-,[]{}'"|>&*!%@\`?~\\ \n\ta1é`),
    'null',
    ': ',
    ' #',
    '---',
    '10,000',
  ];
  const typed = fc
    .array(fc.constantFrom(...marks), { minLength: 1, maxLength: 8 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean);
  const paths = [['title'], ['questions_after', 0, 'text'], ['blocks', 0, 'instructions']];
  const choices = ['questions_after', 0, 'choices'];
  fc.assert(
    fc.property(typed, (text) => {
      const edits = paths.map((path) => write(path, text));
      const after = edited(STUDY, ...edits, write(choices, [text, 'b']));
      const study = writtenStudy(after)!;
      expect(paths.map((path) => valueAt(study, path))).toEqual([text, text, text]);
      expect(valueAt(study, choices)).toEqual([text, 'b']);
      expect(readYaml(after).punctuationMistakes).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a cleared field takes its key and its emptied sections away, but no comment above it', () => {
  const feedback = ['conditions', 1, 'blocks', 'test', 'feedback'];
  expect(valueAt(writtenStudy(edited(STUDY, write(feedback, ' ')))!, ['conditions', 1])).toEqual({
    name: 'rushed',
    time_limit_s: '20',
    block_order: ['test', 'warm'],
  });
  const starter = example('starter.yaml');
  const after = edited(starter, remove(['time_limit_s']), remove(['debrief']));
  expect(commentsIn(after)).toEqual(commentsIn(starter));
});

test('a renamed, deleted, moved or duplicated block leaves a study without mistakes', () => {
  const rushed = (source: string) =>
    parseStudy(source).conditions[1]!.blocks.map(({ name, problems }) => [
      name,
      problems[0]!.feedback,
    ]);
  const rename = [...followBlock(written, 'test', 'main'), set(['blocks', 1, 'name'], 'main')];
  expect(rushed(edited(STUDY, ...rename))).toEqual([
    ['main', 'after-trial'],
    ['warm', 'none'],
  ]);
  const deletion = [...followBlock(written, 'warm', null), remove(['blocks', 0])];
  expect(rushed(edited(STUDY, ...deletion))).toEqual([['test', 'after-trial']]);
  expect(edited(STUDY, move(['blocks'], 1, 0))).toContain('# The one that counts.\n  - name: test');

  const copies = [
    ...duplicateEntry(written, ['conditions'], 0),
    ...duplicateEntry(written, ['questions_after'], 0),
  ];
  const study = parseStudy(edited(STUDY, ...copies));
  expect(study.conditions.map(({ name }) => name)).toEqual(['control', 'control-2', 'rushed']);
  expect(study.questions_after.map(({ id }) => id)).toEqual(['how', 'how_2']);
});

test("a moved block moves in the visits that follow the outline's order, and in no others", () => {
  const source = `id: a
title: A
blocks: [${['x', 'y', 'z'].map((name) => `{ name: ${name}, problems: [{ disks: 2 }] }`).join()}]
visits:
  - { name: all, blocks: [x, y, z] }
  - { name: some, blocks: [x, z] }
  - { name: own, blocks: [y, x, z] }
`;
  const { visits } = parseStudy(
    edited(source, ...moveEntry(writtenStudy(source)!, ['blocks'], 2, 0)),
  );
  expect(visits.map(({ blocks }) => blocks.join(''))).toEqual(['zxy', 'zx', 'yxz']);
});

test('JSON, Windows line ends and aliases can be edited, and an alias goes its own way', () => {
  const aliased = STUDY.replace('[{ disks: 2 }]', '&few [{ disks: 2 }]').replace(
    '[{ disks: 3 }]',
    '*few',
  );
  const counts = (source: string) =>
    parseStudy(
      edited(source, insert(['blocks', 0, 'problems'], 1, { disks: '4' })),
    ).conditions[0]!.blocks.map(({ problems }) => problems.length);
  for (const source of [
    aliased,
    JSON.stringify(written),
    `\uFEFF${STUDY.replaceAll('\n', '\r\n')}`,
  ])
    expect(counts(source)).toEqual([2, 1]);
  expect(writtenStudy('id: [')).toBeNull();
});

test('a setting says what it inherits, as the study is run', () => {
  const limit = (...part: (string | number)[]) => inheritanceOf(written, [...part, 'time_limit_s']);
  expect(limit()).toEqual({ value: 'none', from: null });
  expect(limit('blocks', 0)).toEqual({ value: '60', from: 'the study' });
  expect(limit('blocks', 1, 'problems', 0)).toEqual({ value: '45', from: 'the block “test”' });
  expect(limit('conditions', 0, 'blocks', 'test')?.value).toBe('45');
  expect(limit('conditions', 1, 'blocks', 'test')?.from).toBe('the condition “rushed”');
  expect(overriders(written, ['blocks', 1, 'feedback'])).toEqual(['the condition “rushed”']);
  expect(overriders(written, ['blocks', 0, 'feedback'])).toEqual([]);
  expect(overriddenBlocks(written, ['conditions', 1, 'time_limit_s'])).toEqual([
    'the block “test”',
  ]);
  expect(overriddenBlocks(written, ['conditions', 0, 'time_limit_s'])).toEqual([]);
});

test('every key of a study is in the form of some part', () => {
  for (const key of Object.keys(STUDY_SHAPE.keys)) {
    const { path, keys } = partAt({ [key]: [{}] }, [key, 0]);
    expect(keys ?? path, key).toContain(key);
  }
});

test.each([[[]], [['blocks', 0]], [['conditions', 0]], [['conditions', 0, 'blocks', 'test']]])(
  'the instructions of %j are edited a screen at a time, and not a line at a time',
  (part) => expect(shapeAt([...part, 'instructions'])?.kind).toBe('screens'),
);

test('a form does not offer the keys that would be a mistake in it', () => {
  const unfit = (path: (string | number)[], entry = {}) => layoutOf(written, path, entry).unfit;
  expect(unfit(['questions_after', 0], { choices: ['a', 'b'] })).toEqual([
    'min',
    'max',
    'labels',
    'items',
  ]);
  expect(unfit(['questions_after', 0], { type: 'scale' })).toEqual(['choices']);
  expect(unfit(['blocks', 0], { task: 'a.js' })).toEqual(
    expect.arrayContaining(['staircase', 'problems']),
  );
  expect(unfit(['exclude_if', 0], { status: 'unfinished' })).toEqual(
    expect.arrayContaining(['flag', 'measure', 'below', 'above', 'block']),
  );
  expect(unfit(['exclude_if', 0], { flag: 'failed_attention' })).not.toContain('above');
  expect([unfit(['visits', 0]), unfit(['visits', 1])]).toEqual([['after_days', 'within_days'], []]);
});

test("help and mistakes speak in the form's labels, but leave a block's name alone", () => {
  expect(helpInLabels(shapeAt(['feedback'])!, ['feedback'])).toContain('“Every move”');
  expect(inLabels('The block "task" needs "problems".', ['blocks', 0])).toBe(
    'The block "task" needs “Problems”.',
  );
});

test.each([
  ['', 'title'],
  ['blocks:\n  - name: a\n    ', 'practice'],
  ['blocks:\n- name: a\n  problems:\n  - disks: 3\n  - ', 'generate'],
  ['blocks:\n  - name: a\n    problems:\n      - { generate: { disks: 3, ', 'min_moves'],
  ['blocks:\n  - name: a\n    problems:\n      - { generate: { disks: 3 }, ', 'time_limit_s'],
  ['conditions:\n  - name: a\n    blocks:\n      test:\n        feedback: ', 'every-move'],
  ['device:\n  allow: [phone, ', 'tablet'],
  ['recruiter:\n\n  # which\n  type: ', 'prolific'],
])('after %j the text offers %s', (before, offered) => {
  expect(suggestionsAfter(before).map(({ label }) => label)).toContain(offered);
});

test('nothing is offered in a comment or in prose', () => {
  expect([...suggestionsAfter('# a '), ...suggestionsAfter('consent: |\n  ')]).toEqual([]);
});

test("the checklist knows an example's codes from real ones", () => {
  const source = example('prolific-feedback.yaml');
  expect(readinessOf(parseStudy(source))).toMatchObject({
    has_consent: true,
    placeholders: ['REPLACE1', 'REPLACE2'],
  });
  expect(readinessOf(parseStudy(source.replaceAll('REPLACE', 'CX7Q'))).placeholders).toEqual([]);
});
