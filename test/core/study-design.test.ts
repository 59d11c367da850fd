import { describe, expect, test } from 'vitest';
import { generateProblems } from '../../core/study/generate.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { balancedLatinSquare, assignmentsOf, planSession } from '../../core/study/plan.ts';

function planOf(design: object, { assignment = 0, seed = 1 } = {}) {
  const study = parseStudy(JSON.stringify({ id: 'x', title: 'X', ...design }));
  return planSession(study, assignmentsOf(study)[assignment], seed).trials;
}
const block = (name: string, fields = {}) => ({ name, problems: [{ disks: 2 }], ...fields });

describe('settings', () => {
  const design = {
    time_limit_s: 10,
    blocks: [
      block('a'),
      block('b', {
        time_limit_s: 20,
        problems: [
          { disks: 2 },
          { disks: 2, time_limit_s: 30 },
          { disks: 2, time_limit_s: 'none' },
        ],
      }),
    ],
    conditions: [
      { name: 'plain' },
      { name: 'short', time_limit_s: 5, blocks: { a: { time_limit_s: 7 } } },
    ],
  };

  test('inherit from study to block to problem', () => {
    expect(planOf(design).map((trial) => trial.time_limit_s)).toEqual([10, 20, 30, null]);
  });

  test('are overridden by a condition', () => {
    expect(planOf(design, { assignment: 1 }).map((trial) => trial.time_limit_s)).toEqual([
      7, 5, 5, 5,
    ]);
  });

  test.each([
    ['1.5x', 'AAA', 'CCC', 11],
    ['1.1x', 'AAAA', 'CCAB', 15],
    ['1.1x', 'ABCB', 'BCBC', 11],
    ['9', 'AAA', 'CCC', 9],
  ])('a move limit of %s on %s to %s is %i', (move_limit, start, goal, moves) => {
    expect(
      planOf({ blocks: [block('a', { problems: [{ start, goal, move_limit }] })] })[0].move_limit,
    ).toBe(moves);
  });

  test('a halfway subgoal lies on a shortest solution', () => {
    expect(
      planOf({ subgoal: 'halfway', blocks: [block('a', { problems: [{ disks: 3 }] })] })[0].subgoal,
    ).toBe('CBB');
  });
});

describe('order', () => {
  test('a shuffle depends on the seed alone', () => {
    const order = (seed: number) =>
      planOf(
        { blocks: [block('a', { order: 'shuffled', problems: [{ set: 'bishop-2001' }] })] },
        { seed },
      ).map(({ start, goal }) => start + goal);
    expect(order(1)).toEqual(order(1));
    expect(order(1)).not.toEqual(order(2));
    expect(order(1).toSorted()).toEqual(order(2).toSorted());
  });

  test.each([2, 3, 4, 5, 6])('a Latin square of %i balances positions and neighbours', (size) => {
    const rows = balancedLatinSquare(size);
    const tally = (keys: string[]) =>
      [...new Set(keys)].map((key) => keys.filter((other) => other === key).length);
    const each = rows.length / size;
    expect(tally(rows.flatMap((row) => row.map((item, at) => `${item}@${at}`)))).toEqual(
      Array(size * size).fill(each),
    );
    expect(
      tally(rows.flatMap((row) => row.slice(1).map((item, at) => `${row[at]}>${item}`))),
    ).toEqual(Array(size * (size - 1)).fill(each));
  });

  test('practice keeps its place while test blocks trade theirs', () => {
    const design = {
      block_order: 'latin-square',
      blocks: [block('p', { practice: true }), block('a'), block('b')],
    };
    expect(
      [0, 1].map((assignment) =>
        planOf(design, { assignment })
          .map((trial) => trial.block)
          .join(''),
      ),
    ).toEqual(['pab', 'pba']);
  });
});

describe('generating', () => {
  test('gives distinct problems with all that was asked for, the same for the same seed', () => {
    const request = {
      disks: 4,
      count: 8,
      min_moves: 10,
      max_moves: 13,
      ending: 'flat',
      counterintuitive: 2,
      separates: true,
      seed: 7,
    } as const;
    const [problems] = generateProblems(request);
    expect(new Set(problems.map(({ start, goal }) => start + goal)).size).toBe(8);
    for (const problem of problems) {
      expect(problem).toMatchObject({
        ending: 'flat',
        counterintuitive_required: 2,
        separates: true,
      });
      expect([10, 11, 12, 13]).toContain(problem.optimal_moves);
    }
    expect(generateProblems(request)).toEqual([problems]);
    expect(generateProblems({ ...request, seed: 8 })).not.toEqual([problems]);
  });

  test('matches parallel forms problem by problem, and shares none', () => {
    const forms = generateProblems({ disks: 4, count: 6, forms: 3 });
    const structures = forms.map((form) =>
      form.map((problem) => ({ ...problem, start: '', goal: '' })),
    );
    expect(structures).toEqual([structures[0], structures[0], structures[0]]);
    expect(new Set(forms.flat().map(({ start, goal }) => start + goal)).size).toBe(18);
  });

  test('gives no problem twice with its pegs renamed, while there are others', () => {
    const renamings = ['ABC', 'ACB', 'BAC', 'BCA', 'CAB', 'CBA'];
    const problems = generateProblems({ disks: 4, count: 5, forms: 2, ending: 'tower' }).flat();
    const renamed = problems.flatMap(({ start, goal }) =>
      renamings.map((pegs) => (start + goal).replace(/./g, (peg) => pegs['ABC'.indexOf(peg)]!)),
    );
    expect(new Set(renamed).size).toBe(60);
  });

  test('reaches every problem there is, and says when there are too few', () => {
    expect(generateProblems({ disks: 4, separates: true, count: 294 })[0]).toHaveLength(294);
    expect(() => generateProblems({ disks: 4, separates: true, count: 295 })).toThrow(
      'only 294 times, not 295',
    );
    expect(() => generateProblems({ disks: 3, counterintuitive: 7 })).toThrow(
      'No problem satisfies this request.',
    );
    expect(() => generateProblems({ disks: 3, min_moves: 8 })).toThrow('never need more than 7');
  });
});
