import { expect, test } from 'vitest';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { classicProblem } from '../../core/puzzle/state.ts';
import { structureOf } from '../../core/puzzle/structure.ts';
import { formsMatchedTo, generateProblems } from '../../core/study/generate.ts';
import { parseStudy } from '../../core/study/parse.ts';

test.each([
  { disks: 4, count: 8, seed: 3 },
  { disks: 5, count: 4, separates: true },
  { disks: 4, pegs: 4, count: 3 },
])('forms that are added to %j leave the earlier ones as they were', (request) => {
  const [first] = generateProblems(request);
  const two = generateProblems({ ...request, forms: 2, keep_first: true });
  const three = generateProblems({ ...request, forms: 3, keep_first: true });
  expect(two[0]).toEqual(first);
  expect(three.slice(0, 2)).toEqual(two);
  for (const form of three) expect(form.map(structureOf)).toEqual(first.map(structureOf));
  expect(new Set(three.flat().map(problemLabel)).size).toBe(3 * request.count);
});

test('a study file can add a retest to a block that is in use', () => {
  const { blocks } = parseStudy(`id: a
title: A
blocks:
  - { name: pre, problems: [generate: { disks: 4, count: 5 }] }
  - { name: post, problems: [generate: { disks: 4, count: 5, forms: 2, form: 2, keep_first: true }] }
`).conditions[0];
  const [pre, post] = blocks.map(({ problems }) => problems);
  expect(post.map(structureOf)).toEqual(pre.map(structureOf));
  expect(new Set([...pre, ...post].map(problemLabel)).size).toBe(10);
});

test('a problem with too few matches is named', () => {
  // One disk on three pegs makes six problems.
  expect(formsMatchedTo([classicProblem(1)], { forms: 6 })).toHaveLength(6);
  expect(() => formsMatchedTo([classicProblem(1)], { forms: 7 })).toThrow(
    /No match for A.*C is left for form 7/,
  );
});
