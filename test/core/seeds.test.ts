// A published seed must give the same problems and orders for ever. These values were printed by
// version 1.0.0: if one fails, the code is wrong.
import { expect, test } from 'vitest';
import { pick, seededRandom, shuffled } from '../../core/random.ts';
import { generateProblems } from '../../core/study/generate.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, balancedLatinSquare, planSession } from '../../core/study/plan.ts';

test('random numbers', () => {
  const random = seededRandom(1);
  expect([random(), random(), random()]).toEqual([
    0.6270739405881613, 0.002735721180215478, 0.5274470399599522,
  ]);
});

test('shuffles and picks', () => {
  const random = seededRandom(9);
  const letters = 'abcdefgh'.split('');
  expect(shuffled(letters, random).join('')).toBe('cagfedbh');
  expect(letters.map(() => pick(letters, random)).join('')).toBe('bffechcf');
});

test.each([
  [{ disks: 3 }, ['BBC-BCB']],
  [{ disks: 4, count: 4, seed: 7 }, ['BBCA-AABB BBAB-AACC CCCB-AAAA BBCC-ABBA']],
  [{ disks: 4, count: 3, ending: 'tower', seed: 0 }, ['BCCB-AAAA BBCC-CCCC ABAC-BBBB']],
  [{ disks: 4, count: 3, separates: true, seed: 4294967295 }, ['CAAA-ACBC BCCB-CCAA BAAA-AACB']],
  [
    { disks: 5, count: 3, min_moves: 16, max_moves: 20, ending: 'flat', counterintuitive: 3 },
    ['AAACC-BCCAA ABAAB-BCBCC AAABA-BCCAB'],
  ],
  [
    { disks: 4, count: 2, forms: 3, seed: 2 },
    ['CBCB-AABA BACB-ACBB', 'CABA-BCAC CCCA-ABCB', 'CCBB-ABAC CABA-BBAA'],
  ],
  [{ disks: 4, count: 3, start: 'AABC' }, ['AABC-BCCA AABC-BCCB AABC-BCBC']],
  [
    { disks: 2, count: 9, ending: 'tower' },
    ['CA-CC AB-AA CA-BB AC-BB AB-CC BC-AA CC-BB AC-CC CA-AA'],
  ],
  [{ disks: 4, pegs: 4, count: 3 }, ['CABD-CCAA CBDA-CCAC DDBD-CCAB']],
  [{ disks: 3, pegs: 5, count: 2 }, ['EEB-DAE CDA-DAD']],
  [{ disks: 10, count: 2 }, ['BBCACABBBC-BCBCCBABAC CCCABACCBB-BCCAAAABAA']],
] as const)('the problems generated for %j', (request, forms) => {
  const labels = generateProblems(request).map((form) =>
    form.map(({ start, goal }) => `${start}-${goal}`).join(' '),
  );
  expect(labels).toEqual(forms);
});

test.each([
  [1, '0'],
  [2, '01 10'],
  [3, '012 120 201 210 021 102'],
  [4, '0132 1203 2310 3021'],
  [5, '01423 12034 23140 34201 40312 32410 43021 04132 10243 21304'],
])('the Latin square of %i', (size, rows) => {
  expect(
    balancedLatinSquare(size)
      .map((row) => row.join(''))
      .join(' '),
  ).toBe(rows);
});

const design = (block_order) => ({
  id: 'x',
  title: 'X',
  block_order,
  blocks: ['p', 'a', 'b', 'c'].map((name) => ({
    name,
    practice: name === 'p',
    order: name === 'b' ? 'fixed' : 'shuffled',
    problems: [{ set: 'classic' }],
  })),
});

test.each([
  ['fixed', 0, 1, 'p3 p4 p2 p5 a3 a4 a5 a2 b2 b3 b4 b5 c2 c4 c5 c3'],
  ['shuffled', 0, 1, 'p4 p5 p3 p2 b2 b3 b4 b5 c3 c5 c2 c4 a3 a5 a4 a2'],
  ['shuffled', 0, 3000000000, 'p5 p2 p3 p4 b2 b3 b4 b5 a2 a4 a3 a5 c5 c4 c2 c3'],
  ['latin-square', 1, 5, 'p4 p5 p2 p3 b2 b3 b4 b5 c2 c5 c3 c4 a3 a5 a4 a2'],
  ['latin-square', 4, 5, 'p4 p5 p2 p3 a2 a5 a3 a4 c3 c5 c4 c2 b2 b3 b4 b5'],
])(
  'the order under block_order %s, assignment %i and seed %i',
  (blockOrder, assignment, seed, order) => {
    const study = parseStudy(JSON.stringify(design(blockOrder)));
    const { trials } = planSession(study, assignmentsOf(study)[assignment], seed);
    expect(trials.map(({ block, start }) => block + start.length).join(' ')).toBe(order);
  },
);
