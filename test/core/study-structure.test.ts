import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { recoveryOf } from '../../analysis/simulation/recovery.ts';
import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import { factorsOf } from '../../core/study/analysis-plan.ts';
import { parseStudy, StudyError } from '../../core/study/parse.ts';
import { assignmentsOf, balancedAssignments, planSession } from '../../core/study/plan.ts';

const block = (name: string, fields = {}) => ({ name, problems: [{ disks: 2 }], ...fields });
const studyOf = (design: object) => parseStudy(JSON.stringify({ id: 'x', title: 'X', ...design }));
const plansOf = (study, seed = 1) =>
  assignmentsOf(study).map((each) => planSession(study, each, seed));
const ordersOf = (design: object, seed = 1) =>
  plansOf(studyOf(design), seed).map(({ blocks }) => blocks.map(({ name }) => name).join(' '));

describe('the order of blocks', () => {
  const blocks = [
    block('pre', { pinned: true }),
    block('a'),
    { name: 'rest', instructions: 'Rest' },
    block('b'),
  ];

  test('leaves pinned blocks and breaks where they are', () => {
    expect(ordersOf({ blocks, block_order: 'latin-square' })).toEqual([
      'pre a rest b',
      'pre b rest a',
    ]);
    const shuffled = [1, 2, 3, 4, 5, 6].flatMap((seed) =>
      ordersOf({ blocks, block_order: 'shuffled' }, seed),
    );
    expect(new Set(shuffled)).toEqual(new Set(['pre a rest b', 'pre b rest a']));
  });

  test("can be a condition's own", () => {
    const conditions = [
      { name: 'listed', block_order: ['b', 'a'] },
      { name: 'written', block_order: 'fixed' },
      { name: 'short', blocks: { a: { skip: true } } },
    ];
    expect(ordersOf({ blocks, conditions, block_order: 'latin-square' })).toEqual([
      'pre b rest a',
      'pre a rest b',
      'pre rest b',
    ]);
  });

  test('does not upset the weights of simulated conditions', () => {
    const conditions = [{ name: 'one', weight: 2, block_order: 'fixed' }, { name: 'two' }];
    const turns = balancedAssignments(studyOf({ blocks, conditions, block_order: 'latin-square' }));
    expect(turns.map(({ condition, orderRow }) => condition.name + orderRow).join(' ')).toBe(
      'one0 one0 one0 one0 two0 two1',
    );
  });
});

test('a condition replaces any key of a block, and only for itself', () => {
  const changes = {
    problems: [{ disks: 3, time_limit_s: 9 }, { disks: 4 }],
    practice: true,
    sample: 'none',
    texts: { start: 'Go' },
  };
  const [plain, changed] = plansOf(
    studyOf({
      blocks: [
        block('a', { sample: 1, planning_s: 2, texts: { goal: 'Aim' } }),
        block('extra', { skip: true }),
      ],
      conditions: [
        { name: 'plain' },
        { name: 'changed', time_limit_s: 30, blocks: { a: changes, extra: { skip: false } } },
      ],
    }),
  );
  expect(plain.trials).toMatchObject([{ start: 'AA', practice: false, time_limit_s: null }]);
  expect(changed.trials).toMatchObject([
    { start: 'AAA', practice: true, planning_s: 2, time_limit_s: 9 },
    { start: 'AAAA', time_limit_s: 30 },
    { block: 'extra' },
  ]);
  expect([plain.blocks[0].texts, changed.blocks[0].texts]).toEqual([
    { goal: 'Aim' },
    { goal: 'Aim', start: 'Go' },
  ]);
});

test("a trial has its condition's, its block's and its problem's factors", () => {
  const study = studyOf({
    blocks: [
      {
        name: 'a',
        factors: { load: 'low' },
        problems: [{ disks: 2 }, { disks: 3, factors: { load: 'high' } }],
      },
    ],
    conditions: [
      { name: 'young', factors: { age: 20 } },
      { name: 'old', factors: { age: 70 } },
    ],
  });
  expect(plansOf(study)[1].trials.map(({ factors }) => factors)).toEqual([
    { load: 'low', age: '70' },
    { load: 'high', age: '70' },
  ]);
  expect(factorsOf([study])).toEqual([
    { name: 'age', levels: ['20', '70'], between: true },
    { name: 'load', levels: ['low', 'high'], between: false },
  ]);
});

describe('a sample', () => {
  const problems = [{ generate: { disks: 3, count: 8 } }];
  const study = studyOf({
    blocks: [block('a', { sample: 4, problems }), block('b', { sample: 4, problems })],
  });
  const pool = study.conditions[0].blocks[0].problems.map(({ start, goal }) => start + goal);
  const drawn = (seed: number) =>
    plansOf(study, seed)[0].trials.map(({ start, goal }) => pool.indexOf(start + goal));

  test("follows from the seed, keeps the pool's order, and shares no problem with an earlier one", () => {
    expect(drawn(1)).toEqual(drawn(1));
    expect(drawn(1)).not.toEqual(drawn(2));
    expect(drawn(1).slice(0, 4)).toEqual(
      drawn(1)
        .slice(0, 4)
        .toSorted((a, b) => a - b),
    );
    expect(drawn(1).toSorted((a, b) => a - b)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test('favours no problem', () => {
    const all = Array.from({ length: 1000 }, (_, seed) => drawn(seed).slice(0, 4)).flat();
    // Each count is binomial, with a mean of 500 and an SD of 16.
    for (const at of pool.keys())
      expect(Math.abs(all.filter((each) => each === at).length - 500)).toBeLessThan(60);
  });
});

test.each([
  ['sample: 3', '', /^7: A sample of 3 is more than the 2 .* Lower it/],
  [
    'staircase: { trials: 4 }',
    '',
    /^7: .* can come to level 2, but no problem .* levels: \[1, 3\]/,
  ],
  ['staircase: { trials: 4, start: 9 }', '', /^7: The staircase cannot start at 9/],
  ['staircase: { start: 1 }', '', /^7: "trials" is missing/],
  [
    'staircase: { trials: 4, levels: [1, 3] }',
    'blocks: { a: { sample: 1 } }',
    /^9: .* Remove "sample"/,
  ],
  [
    'sample: 2',
    'blocks: { a: { problems: [{ disks: 2 }] } }',
    /^7: A sample of 2 is more than the 1 /,
  ],
  [
    'repeat: { max_rounds: 2, until_passed: 3 }',
    '',
    /^7: Nobody can pass 3 problems in a round of 2/,
  ],
  ['if_failed: end-test', '', /^7: Nothing says when this block is failed/],
  ['factors: { my load: high }', '', /^7: "my load" cannot name a column/],
  ['texts: { start: "Go {now}" }', '', /^7: \{now\} is never filled in/],
  ['', 'factors: { block: x }', /^9: Every study can be compared by block already/],
  ['', 'block_order: [a]', /^9: The block "b" is not in this list/],
  ['', 'block_order: [a, b, bb]', /^9: There is no block "bb". Did you mean "b"/],
  ['', 'block_order: [a, b, a]', /^9: "a" is listed twice/],
  ['pinned: true', 'block_order: [a, b]', /^9: The block "a" is pinned, but this order moves it/],
  ['skip: true', 'blocks: { b: { skip: true } }', /^9: People in "c" would have nothing to do/],
  ['', 'blocks: { a: { smple: 1 } }', /^9: "smple" is not a key .* Did you mean "sample"/],
])(
  'the mistake in a block with "%s" and a condition with "%s"',
  (inBlock, inCondition, mistake) => {
    expect(
      mistakesIn(`blocks:
  - { name: b, problems: [{ disks: 2 }] }
  - name: a
    problems: [{ disks: 1 }, { disks: 2 }]
    ${inBlock}
conditions:
  - { name: c, ${inCondition} }`),
    ).toEqual([expect.stringMatching(mistake)]);
  },
);

const ONE_BLOCK = 'blocks:\n  - { name: a, problems: [{ disks: 2 }] }';

test.each([
  [`${ONE_BLOCK}\n  - { name: b }`, /^5: The block "b" holds nothing. Add "problems"/],
  [
    `${ONE_BLOCK}\n  - { name: b, instructions: Hi, sample: 2 }`,
    /^5: "sample" is for a block of problems/,
  ],
  [`${ONE_BLOCK}\nassign_by: group`, /^5: There are no groups/],
  [
    `${ONE_BLOCK}\nassign_by: id\nrecruiter: { type: lab }\nconditions: [{ name: c }]`,
    /^5: The link uses "id"/,
  ],
  [
    `${ONE_BLOCK}\nrecruiter: { type: prolific, completion_code: ABC123 }\nquestions_before: [{ id: q, text: Type ABC123 }]`,
    /^6: "questions_before" gives the completion_code away/,
  ],
])('the mistake in %j', (rest, mistake) => {
  expect(mistakesIn(rest)).toEqual([expect.stringMatching(mistake)]);
});

function mistakesIn(rest: string) {
  try {
    parseStudy(`id: x\ntitle: X\n${rest}`);
    return [];
  } catch (error) {
    if (!(error instanceof StudyError)) throw error;
    return error.mistakes.map(({ line, message }) => `${line}: ${message}`);
  }
}

test('the library simulates a study that a caller saved as JSON under the first release', () => {
  const read = (file: string) => readFileSync(`test/compatibility/1.0.0/${file}`, 'utf8');
  const [saved, parsed] = [JSON.parse(read('study.json')), parseStudy(read('study.yaml'))];
  const options = { participants: 2 };
  expect([...simulateSessions(saved, options)]).toEqual([...simulateSessions(parsed, options)]);
  expect(recoveryOf(saved, options).rows).toHaveLength(6);
});
