import { describe, expect, test } from 'vitest';
import { designWarnings } from '../../analysis/report/describe-design.ts';
import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import { answersOf, attentionFailures, byAsking, scaleTotal } from '../../core/answers.ts';
import { historyOf, isFinished, isScreenedOut, stepsLeft } from '../../core/procedure/procedure.ts';
import { formKey } from '../../core/procedure/questions.ts';
import { parseStudy, StudyError } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import { movesOf, numbered, refused, trialEvents } from '../support/events.ts';

const studyOf = (rest: string) => parseStudy(`id: x\ntitle: X\n${rest}`);

function planOf(rest: string) {
  const study = studyOf(rest);
  return { ...planSession(study, assignmentsOf(study)[0], 1), content: study };
}

const solved = (trial: number) => trialEvents(trial, movesOf('AC'), 'solved');
const inBlock = (block: string, answers = {}) => ({
  type: 'answers',
  form: 'block',
  block,
  answers,
});
const afterTrial = (after_trial: number) => ({
  type: 'answers',
  form: 'trial',
  after_trial,
  answers: { sure: 3 },
});

describe('the procedure', () => {
  const plan = planOf(`
blocks:
  - name: 'who "are" you'
    questions: [{ id: age, text: Age?, type: integer, eligible: { min: 18 } }]
  - name: test
    feedback: after-trial
    attempts: 2
    questions_after_trial: [{ id: sure, text: Sure?, type: rating, max: 5 }]
    problems: [{ disks: 1 }, { disks: 1 }]
  - { name: last, questions: [{ id: why, text: Why? }] }`);
  const aged = (age: unknown) => inBlock('who "are" you', { age });
  const left = (events) =>
    stepsLeft(plan, historyOf(plan, numbered(events)))
      .filter(({ id }) => id !== 'instructions:1')
      .map((step) => step.id ?? step.planned?.trial ?? formKey(step.name));

  test('asks after each trial that is played, before its feedback', () => {
    expect(left([aged(18), ...solved(1)]).slice(0, 3)).toEqual(['trial:1', 'result:1', 3]);
    expect(left([aged(18), ...solved(1), afterTrial(1), ...solved(3)])).toEqual([
      'trial:3',
      'result:3',
      'block:"last"',
    ]);
  });

  const whole = [
    aged(30),
    ...solved(1),
    afterTrial(1),
    ...solved(3),
    afterTrial(3),
    inBlock('last'),
  ];
  const forms = whole.filter(({ type }) => type === 'answers');

  test.each(forms)('needs the form %j, or its refusal', (form) => {
    const replaced = (by) => numbered(whole.flatMap((event) => (event === form ? by : event)));
    expect(isFinished(plan, replaced([]))).toBe(false);
    expect(isFinished(plan, replaced(form))).toBe(true);
    expect(isFinished(plan, replaced(refused(form)))).toBe(true);
    expect(isFinished(plan, replaced({ ...refused(form), original: '' }))).toBe(true);
  });

  test.each([undefined, '', '{"type":"answers","form":"trial","after_'])(
    'a refusal with the original %j stands for one form only',
    (original) => {
      const refusal = { ...refused(afterTrial(1)), ...(original !== undefined && { original }) };
      expect(left([aged(18), ...solved(1), refusal, ...solved(3)])[0]).toBe('trial:3');
    },
  );

  test.each([17, 18.5, '30', null, undefined])('screens out the age %j, for good', (age) => {
    expect(left([aged(age)])).toEqual([]);
    expect(isScreenedOut(plan, numbered([aged(age), ...whole]))).toBe(true);
    expect(isScreenedOut(plan, numbered(whole))).toBe(false);
  });

  test('a block that screens keeps its place, and one that only asks is counterbalanced', () => {
    const { blocks } = plan.content.conditions[0];
    expect(blocks.map(({ pinned }) => pinned)).toEqual([true, false, false]);
  });
});

const SURVEY = `blocks:
  - name: survey
    questions:
      - id: effort
        labels: [Never, Seldom, Often, Always]
        items: [One, { text: Two, reverse: true }, { text: Choose Seldom, expect: Seldom }]
      - { id: mood, min: -2, max: 2, labels: [Bad, Good], items: [{ text: Low, reverse: yes }, High] }
      - { id: games, text: Which?, type: multi-select, choices: [Go, Chess, Bridge], max: 2 }
      - { id: both, text: Tick a and c, type: multi-select, choices: [a, b, c], expect: [a, c] }
      - { id: word, text: Type blue, expect: Blue }
      - { id: cups, text: How many?, choices: [0, 1, 2] }
      - { id: age, text: Age?, type: integer, min: 0, max: 120, eligible: { min: 18, max: 20 } }
      - { id: share, text: Share?, min: 0.2, max: 0.4 }
      - { id: constructor, text: Anything else?, required: false }
  - { name: test, problems: [{ disks: 3 }] }`;

describe('answers', () => {
  const plan = planOf(SURVEY);
  const read = (answers) => answersOf(plan, numbered([inBlock('survey', answers)]));
  const to = (id: string, answers) => read(answers).filter(({ question }) => question === id);

  test('a total reverses items within their own range, and leaves the attention check out', () => {
    const answers = read({ effort_1: 3, effort_2: 1, effort_3: 2, mood_1: -2, mood_2: 1 });
    expect(byAsking(answers).slice(0, 2).map(scaleTotal)).toEqual([7, 3]);
    expect(answers.slice(0, 5).map(({ value, text, score }) => [value, text, score])).toEqual([
      [3, 'Often', 3],
      [1, 'Never', 4],
      [2, 'Seldom', null],
      [-2, 'Bad', 2],
      [1, null, 1],
    ]);
    expect(scaleTotal(to('effort', { effort_1: 3, effort_2: null }))).toBeNull();
  });

  test('several choices are ones and zeros, and numerals are numbers', () => {
    expect(to('games', { games: ['Bridge', 'Go'] }).map(({ value }) => value)).toEqual([1, 0, 1]);
    expect(to('cups', { cups: '0' })).toMatchObject([{ value: 0, text: '0' }]);
    expect(to('constructor', {})).toMatchObject([{ text: null, out_of_range: false }]);
  });

  test.each([
    ['effort', { effort_1: 5 }],
    ['effort', { effort_1: 0 }],
    ['effort', { effort_1: 1.5 }],
    ['effort', { effort_1: 'Never' }],
    ['games', { games: ['Go', 'Chess', 'Bridge'] }],
    ['games', { games: ['Go', 'Go'] }],
    ['games', { games: ['Poker'] }],
    ['games', { games: 'Go' }],
    ['cups', { cups: '3' }],
    ['word', { word: ['blue'] }],
    ['age', { age: 121 }],
    ['share', { share: 0.41 }],
  ])('%s counts %j as none', (id, answers) => {
    expect(to(id, answers)[0]).toMatchObject({
      out_of_range: true,
      value: null,
      text: null,
      score: null,
    });
  });

  test.each([
    [{}, 0],
    [{ effort_3: 3 }, 1],
    [{ both: ['a'] }, 1],
    [{ both: ['a', 'b', 'c'], word: null }, 2],
  ])('%j fails %i attention checks', (wrong, failures) => {
    const right = { effort_3: 2, both: ['c', 'a'], word: 'bLUE' };
    expect(attentionFailures(read({ ...right, ...wrong }))).toBe(failures);
  });

  test('simulated players give allowed answers, are eligible, and fail checks only by a lapse', () => {
    const simulated = (lapse: number) =>
      [...simulateSessions(plan.content, { participants: 30, lapse })].flatMap(
        (log) => log.answers,
      );
    const answers = simulated(0);
    expect(answers).toHaveLength(30 * 16);
    expect(answers.filter((one) => one.out_of_range || one.passed === false || !one.rt_ms)).toEqual(
      [],
    );
    expect(attentionFailures(simulated(0.5))).toBeGreaterThan(10);
  });

  test('a question changes no simulated move', () => {
    const played = (rest: string) =>
      Array.from(simulateSessions(studyOf(rest), { participants: 3 }), ({ trials }) => trials);
    expect(played(SURVEY)).toEqual(played('blocks: [{ name: test, problems: [{ disks: 3 }] }]'));
  });
});

test('a condition can reword the questions of a block, or drop those after its trials', () => {
  const { conditions } = studyOf(`blocks:
  - { name: ask, questions: [{ id: a, text: Gain? }] }
  - { name: one, problems: [{ disks: 1 }], questions_after_trial: &sure [{ id: s, text: Sure? }] }
  - { name: two, problems: [{ disks: 1 }], questions_after_trial: *sure }
conditions:
  - name: gain
  - name: loss
    blocks: { ask: { questions: [{ id: a, text: Loss? }] }, one: { questions_after_trial: [] } }`);
  const asked = conditions.map(({ blocks }) =>
    blocks.map((block) => [...block.questions, ...block.questions_after_trial][0]?.text),
  );
  expect(asked).toEqual([
    ['Gain?', 'Sure?', 'Sure?'],
    ['Loss?', undefined, 'Sure?'],
  ]);
});

test.each([
  ['', 1],
  [', screened_out_code: SCREENED', 0],
  [', declined_code: DECLINED', 0],
])('screening with a completion code%s has %i warnings', (more, warnings) => {
  const study = studyOf(
    `recruiter: { type: prolific, completion_code: FINISHED${more} }\n${SURVEY}`,
  );
  expect(designWarnings(study)).toHaveLength(warnings);
});

function mistakesIn(rest: string) {
  try {
    studyOf(rest);
    return [];
  } catch (error) {
    if (!(error instanceof StudyError)) throw error;
    return error.mistakes.map(({ line, message }) => `${line}: ${message}`);
  }
}

test.each([
  ['type: rating', '', /^6: A rating question needs "labels"/],
  ['type: rating', 'max: 100', /^9: A row has 2 to 11 buttons, and this has 100/],
  ['max: 5', 'labels: [a, b, c]', /^9: There are 3 labels for the 5 points from 1 to 5/],
  ['type: scale', 'max: 5', /^6: A scale needs "items"/],
  ['type: integer', 'min: 0.5', /^9: An integer question needs a whole number as its "min"/],
  ['type: text', 'items: [a]', /^9: A text question has no "items"/],
  ['labels: [a, b]', 'items: [{ text: c, reversed: true }]', /^9: "reversed" .* mean "reverse"/],
  ['labels: [a, b]', 'items: [c, { text: d, expect: 3 }]', /^9: Nobody can answer "3"/],
  ['labels: [a, b]', 'items: [c, { text: d, expect: a, reverse: true }]', /^9: .* has no score/],
  ['labels: [a, b]', 'items: [{ text: d, expect: a }]', /^9: Every item is an attention check/],
  ['choices: [Yes, No]', 'eligible: Yess', /^9: "Yess" is not among the choices/],
  ['choices: [Yes, No]', 'eligible: { min: 1 }', /^9: A choice question has no range/],
  ['max: 10', 'eligible: { min: 18 }', /^9: No answer that the question allows is in this range/],
  ['max: 10', 'eligible: { minimum: 8 }', /^9: "minimum" .* mean "min"/],
  ['max: 10', 'expect: ten', /^9: Nobody can answer "ten"/],
  ['', 'eligible: English', /^9: A text question cannot screen/],
  ['type: multi-select', 'choices: [a, b]\n        min: 3', /^10: Nobody can tick 3 of 2/],
  ['min: 0', 'eligible: 1\n        required: false', /^9: A screening question must be answered/],
])('the mistake in a question with "%s" and %j', (first, second, mistake) => {
  expect(
    mistakesIn(`blocks:
  - name: ask
    questions:
      - id: q
        text: Q
        ${first}
        ${second}`),
  ).toEqual([expect.stringMatching(mistake)]);
});

const PUZZLE = 'blocks:\n  - { name: test, problems: [{ disks: 1 }] }\n';
const Q = '[{ id: q, text: Q }]';

test.each([
  [`  - { name: b, questions: ${Q}, problems: [{ disks: 1 }] }`, /^5: A block holds only one of/],
  [
    `  - { name: b, instructions: Hi, questions_after_trial: ${Q} }`,
    /^5: .* for a block of problems/,
  ],
  [`  - { name: b, questions: [{ id: q }] }`, /^5: "text" is missing/],
  [`  - { name: b, questions: ${Q} }\n  - { name: c, questions: ${Q} }`, /^6: "q" is used for two/],
  [
    'questions_after:\n  - { id: q_2, text: Q }\n  - { id: q, max: 3, items: [a, b] }',
    /^7: "q_2" is used for two questions, as the items of "q" are numbered/,
  ],
  ['questions_after: [{ id: q, text: Q, min: 0, eligible: 1 }]', /^5: Screening is too late/],
  ['exclude_if: [{ flag: failed_attention }]', /^5: The study has no attention check/],
  [
    'conditions:\n  - name: c\n    blocks: { test: { questions_after_trial: [{ id: q, text: Q, type: rating }] } }',
    /^7: A rating question needs/,
  ],
])('the mistake in %j', (rest, mistake) => {
  expect(mistakesIn(PUZZLE + rest)).toEqual([expect.stringMatching(mistake)]);
});
