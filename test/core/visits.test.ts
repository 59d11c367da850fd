import { expect, test } from 'vitest';
import { designWarnings } from '../../analysis/report/describe-design.ts';
import { problemLabel } from '../../core/puzzle/problem.ts';
import { recruiterAtVisit } from '../../core/recruiters/recruiters.ts';
import { outlineOf } from '../../core/study/outline.ts';
import { parseStudy, type StudyError } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';

const studyWith = (visits: string[], top = '') => `id: pilot
title: Pilot
blocks:
  - { name: a, sample: 3, problems: [{ generate: { disks: 3, count: 6 } }] }
  - { name: b, problems: [{ generate: { disks: 3, forms: 2 } }] }
  - { name: c, problems: [{ disks: 2 }] }
visits:
${visits.map((visit) => `  - { ${visit} }`).join('\n')}
${top}`;

function mistakesIn(source: string) {
  try {
    parseStudy(source);
    return [];
  } catch (error) {
    return (error as StudyError).mistakes.map(({ line, message }) => `${line}: ${message}`);
  }
}

const ALL = 'name: pre, blocks: [a, b, c]';

test('a block in no visit, and a weight that nothing balances, are warned of and do no harm', () => {
  const groups = 'assign_by: group\nconditions: [{ name: x, weight: 2 }, { name: y }]';
  const study = parseStudy(studyWith(['name: pre, blocks: [a, c]'], groups));
  expect(designWarnings(study)).toEqual([
    expect.stringContaining('The block "b" is in no visit'),
    expect.stringContaining('a weight does nothing'),
  ]);
  expect(outlineOf(study).conditions[0].blocks.map(({ name }) => name)).toEqual(['a', 'c']);
  expect(designWarnings(parseStudy(studyWith([ALL])))).toEqual([]);
});

test.each([
  [[ALL, 'name: post, blocks: []'], '', /^9: The visit "post" names no block/],
  [[ALL, 'name: post'], '', /^9: .*blocks/],
  [[ALL, 'name: post, blocks: [aa]'], '', /^9: There is no block "aa". Did you mean "a"/],
  [[ALL, 'name: post, blocks: [a, a]'], '', /^9: "a" is listed twice/],
  [[ALL, ALL], '', /^9: "pre" is used for two visits/],
  [[`${ALL}, after_days: 2`], '', /^8: The first visit follows no other/],
  [
    [`${ALL}, completion_code: WAVE2`],
    'debrief: Type WAVE2.',
    /^9: "debrief" gives the completion_code away/,
  ],
  [[`${ALL}, return_url: "https://example.org/{who}"`], '', /^8: \{who\} is never filled in/],
  [
    [`${ALL}, completion_code: A1`, 'name: post, blocks: [a]'],
    'recruiter: { type: prolific }',
    /^9: Participants need a way back/,
  ],
  [
    [ALL, 'name: post, blocks: [a]'],
    'conditions: [{ name: x, blocks: { a: { skip: true } } }]',
    /^9: People in "x" would have nothing/,
  ],
])('the mistake in %j %s is named at its line', (visits, top, mistake) => {
  expect(mistakesIn(studyWith(visits, top))).toEqual([expect.stringMatching(mistake)]);
});

test('a later visit draws problems that the person has not had, and takes the next form', () => {
  const study = parseStudy(
    studyWith([ALL, 'name: post, blocks: [b, a]', 'name: last, blocks: [b]']),
  );
  for (let seed = 0; seed < 10; seed++) {
    const [pre, post, last] = study.visits.map(({ name }) =>
      planSession(study, assignmentsOf(study)[0], seed, name),
    );
    const met = (plans, name: string) =>
      plans.flatMap(({ trials }) => trials.filter(({ block }) => block === name).map(problemLabel));
    expect(post.blocks.map(({ name }) => name)).toEqual(['b', 'a']);
    expect(new Set(met([pre, post], 'a')).size).toBe(6);
    expect(met([post], 'b')).not.toEqual(met([pre], 'b'));
    expect(met([last], 'b')).toEqual(met([pre], 'b'));
  }
});

test("every visit's Latin square is balanced, whatever its size", () => {
  const study = parseStudy(
    studyWith(
      ['name: pre, blocks: [a, b]', 'name: post, blocks: [a, b, c]'],
      'block_order: latin-square',
    ),
  );
  const firsts = (visit: string) =>
    assignmentsOf(study)
      .map((each) => planSession(study, each, 1, visit).blocks[0].name)
      .toSorted()
      .join('');
  expect([firsts('pre'), firsts('post')]).toEqual(['aaabbb', 'aabbcc']);
});

test("a visit's code replaces the one in Prolific's address", () => {
  const address = 'https://app.prolific.com/submissions/complete?cc=';
  const { recruiter } = parseStudy(
    studyWith([ALL], `recruiter: { type: prolific, return_url: "${address}ONE" }`),
  );
  expect(recruiterAtVisit(recruiter, { completion_code: 'TWO' }).return_url).toBe(`${address}TWO`);
});
