import { expect, it } from 'vitest';
import { sessionAnswerColumns } from '../../../analysis/tables/answers.ts';
import { eventRow } from '../../../analysis/tables/events.ts';
import { sessionRow } from '../../../analysis/tables/sessions.ts';
import { assignmentsOf, planSession } from '../../../core/study/plan.ts';
import { numbered } from '../../support/events.ts';
import { perfectTower, studyOf } from '../../support/players.ts';

const asking = (type: string) =>
  studyOf(
    [perfectTower(2), perfectTower(3)],
    {},
    { consent: 'I agree.', questions_before: [{ id: 'age', text: 'Age?', type }] },
  );
const study = asking('number');

const BLANK = {
  code: 'S1',
  study: 'pilot',
  version: 2,
  kind: 'real',
  participant: 'p1',
  label: null,
  recruiter_id: null,
  condition: 'b',
  seed: 7,
  status: 'playing',
  consented_at: null,
  started_at: 1000,
  last_seen_at: 2000,
  ended_at: null,
  excluded_reason: null,
  withdrawn_at: null,
  erased_at: null,
  params: {},
  blocks: [],
  trials: [],
  events: [],
  logged: null,
  content: study,
};
const rowOf = (fields: object) => sessionRow({ ...BLANK, ...fields } as never, study);

it('leaves empty what a session has not told', () => {
  expect(rowOf({})).toMatchObject({
    excluded: false,
    data_deleted: false,
    ended_at: null,
    consented_at: null,
    block_order: null,
    trials_started: 0,
    device: null,
    page_loads: 0,
    hidden_ms: 0,
    comprehension_tries: null,
    flags: null,
    link_params: null,
  });
});

it("gives the server's record of a session", () => {
  const row = rowOf({
    label: 'post',
    status: 'withdrawn',
    recruiter_id: 'R1',
    params: { site: 'north' },
    consented_at: 0,
    ended_at: 3000,
    erased_at: 4000,
    excluded_reason: '',
  });
  expect(row).toMatchObject({
    session: 'S1',
    participant: 'p1',
    condition: 'b',
    study: 'pilot',
    status: 'withdrawn',
    session_label: 'post',
    kind: 'real',
    study_version: 2,
    excluded: true,
    exclusion_reason: '',
    data_deleted: true,
    consented_at: '1970-01-01T00:00:00.000Z',
    started_at: '1970-01-01T00:00:01.000Z',
    last_seen_at: '1970-01-01T00:00:02.000Z',
    ended_at: '1970-01-01T00:00:03.000Z',
    consent_text: 'I agree.',
    seed: 7,
    recruiter_id: 'R1',
    link_params: '{"site":"north"}',
  });
});

it('takes the device from the first page load, and answers from the forms but not the check', () => {
  const row = rowOf({
    ...planSession(study, assignmentsOf(study)[0]!, 7),
    events: numbered([
      { type: 'page_load', device: 'phone', width_px: 390, height_px: 800 },
      { type: 'answers', form: 'before', answers: { age: 0 } },
      { type: 'answers', form: 'comprehension', answers: { age: 1 } },
      { type: 'answers', form: 'comprehension', answers: { age: 2 } },
      { type: 'page_load', device: 'computer', width_px: 1200, height_px: 900, automated: true },
      { type: 'trial_start', trial: 1, time_ms: 0 },
    ]),
  });
  expect(row).toMatchObject({
    block_order: 'test',
    trials_started: 1,
    events: 6,
    device: 'phone',
    width_px: 390,
    height_px: 800,
    page_loads: 2,
    comprehension_tries: 2,
    flags: 'automated',
    answer_age: 0,
  });
});

it('sums hidden time and interruptions over every trial, practice included', () => {
  const logged = [
    { ...perfectTower(2), practice: true, observed: { hidden_ms: 1000.1, interruptions: 2 } },
    { ...perfectTower(2), observed: { hidden_ms: 0.2, interruptions: 1 } },
  ];
  expect(rowOf({ logged })).toMatchObject({
    hidden_ms: 1000.3,
    interruptions: 3,
    flags: 'hidden interrupted',
  });
});

it.each([
  [['number', 'number'], 'number'],
  [['text', 'number'], 'text'],
  [['number', 'text'], 'text'],
])('a question asked as %j has a column of %s', (types, type) => {
  expect(sessionAnswerColumns(types.map(asking)).answer_age!.type).toBe(type);
});

it("copies an event's fields only where they have the column's type", () => {
  const rowFor = (event: object, set_aside: 0 | 1) =>
    eventRow(BLANK as never, { received_at: 5000, body: JSON.stringify(event), set_aside });
  const move = { seq: 4, type: 'move', trial: 2, time_ms: 0, from: 'A', to: 'C', input: 'pen' };
  expect(rowFor(move, 0)).toMatchObject({
    ...move,
    session: 'S1',
    reason: null,
    received_at: '1970-01-01T00:00:05.000Z',
    set_aside: false,
    event: JSON.stringify(move),
  });
  expect(rowFor({ seq: 5, type: 'refused', trial: '2', from: {}, reason: 'x' }, 1)).toMatchObject({
    trial: null,
    from: null,
    reason: 'x',
    set_aside: true,
  });
});
