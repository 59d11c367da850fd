import { expect, it } from 'vitest';
import { TABLE_NAMES, tableOfStudy } from '../../../analysis/tables/tables.ts';
import { perfectTower, studyOf } from '../../support/players.ts';

const asking = (id: string) =>
  studyOf([perfectTower(2)], {}, { questions_after: [{ id, text: 'How?', type: 'text' }] });
const versions = [
  { version: 1, study: asking('old') },
  { version: 2, study: asking('new') },
];
const answers = { seq: 1, type: 'answers', form: 'after', answers: { old: 'x', new: 'y' } };
const session = {
  code: 'S1',
  version: 2,
  participant: 'p1',
  recruiter_id: 'R1',
  started_at: 0,
  last_seen_at: 0,
  ended_at: null,
  withdrawn_at: null,
  paid_at: null,
  consented_at: null,
};
const stored = {
  ...session,
  params: {},
  blocks: [],
  trials: [],
  events: [answers],
  content: versions[1].study,
  logged_tasks: [{ rt: 412 }],
  logged: [
    { trial: 1, ...perfectTower(2), side_events: [{ type: 'tone', time_ms: 5, pitch: 'low' }] },
  ],
};
const reader = {
  stored: () => stored,
  received: () => [{ received_at: 0, body: JSON.stringify(answers), set_aside: 0 }],
};

function read(name, recruiter_ids = true, from: object = reader) {
  const table = tableOfStudy(
    name,
    { versions, recruiter_ids, taskFields: [{ name: 'rt', type: 'number' }] },
    [session as never],
    from as never,
  );
  return { columns: Object.keys(table.columns), rows: [...(table.rows as object[])] };
}

it.each(TABLE_NAMES)('describes every cell of the %s table in its columns', (name) => {
  const { columns, rows } = read(name);
  expect(columns).toEqual(expect.arrayContaining(Object.keys(rows[0]!)));
  expect(rows).toHaveLength(name === 'moves' ? 3 : 1);
});

it("has a column for every version's questions, and fills those that the session was asked", () => {
  const { columns, rows } = read('sessions');
  expect(columns.slice(-4)).toEqual(['recruiter_id', 'link_params', 'answer_old', 'answer_new']);
  expect(rows[0]).toMatchObject({ answer_new: 'y' });
  expect(rows[0]).not.toHaveProperty('answer_old');
});

it.each(TABLE_NAMES)("leaves the recruiter's IDs out of the %s table unless asked", (name) => {
  expect(read(name, false).columns).not.toContain('recruiter_id');
});

it.each(TABLE_NAMES)('skips a session deleted while the %s table is written', (name) => {
  expect(read(name, true, { stored: () => null, received: () => [] }).rows).toEqual([]);
});
