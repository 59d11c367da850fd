import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { connect } from '../../db/driver.ts';
import { recentIncidents } from '../../db/incidents.ts';
import { withDatabase } from '../../db/database.ts';
import { movesOf, numbered, optimalEvents, trialEvents } from '../support/events.ts';
import { newKey, startLab } from '../support/lab.ts';

const EVENTS = numbered(trialEvents(1, movesOf('AC AB CB')));
const move = (fields: object) => ({ ...EVENTS[1], ...fields });

test('the documented events become scored rows', async () => {
  const lab = await startLab();
  const session = await lab.start();
  expect(session).toMatchObject({
    condition: null,
    acked: 0,
    trials: [
      { trial: 1, start: 'AAA', goal: 'CCC' },
      { trial: 2, pegs: 4 },
    ],
  });
  const reply = await session.send([
    { seq: 1, type: 'trial_start', trial: 1, time_ms: 0 },
    { seq: 2, type: 'pickup', trial: 1, time_ms: 1830.4, from: 'A' },
    { seq: 3, type: 'move', trial: 1, time_ms: 2411.9, from: 'A', to: 'C', mine: { kept: true } },
    { seq: 4, type: 'trial_end', trial: 1, time_ms: 120_000, reason: 'timeout' },
  ]);
  expect(reply.body).toEqual({ acked: 4 });
  expect(await lab.exported('pilot', 'moves')).toMatchObject([
    {
      session: session.session,
      participant: session.participant,
      progress: 'closer',
      latency_ms: '2411.9',
      carrying_ms: '581.5',
      state_after: 'AAC',
    },
  ]);
  expect(await lab.exported('pilot', 'trials')).toMatchObject([
    {
      outcome: 'timeout',
      solved: 'false',
      excess_moves: '',
      final_distance: '6',
      first_pickup_ms: '1830.4',
      total_ms: '120000',
    },
  ]);
  expect(JSON.parse((await lab.exported('pilot', 'events'))[2].event).mine).toEqual({ kept: true });
});

test('the same key gives the same session, with its log', async () => {
  const lab = await startLab();
  const key = newKey();
  const [first, second] = await Promise.all([
    lab.start('pilot', { key }),
    lab.start('pilot', { key }),
  ]);
  expect(second.session).toBe(first.session);
  await first.send([EVENTS[0], EVENTS[1], EVENTS[3]]);
  expect(await lab.start('pilot', { key })).toMatchObject({ acked: 2, events: EVENTS.slice(0, 2) });
});

test('duplicate, overlapping, late and out-of-order batches end in one correct log', async () => {
  const lab = await startLab();
  const events = optimalEvents((await lab.start()).trials);
  const batches = fc.array(fc.shuffledSubarray(events), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(
      batches,
      fc.shuffledSubarray(events, { minLength: events.length }),
      async (early, rest) => {
        const session = await lab.start();
        const sent = new Set<number>();
        for (const batch of [...early, rest.slice(0, 9), rest.slice(9)]) {
          for (const { seq } of batch) sent.add(seq);
          const firstGap = events.findIndex(({ seq }) => !sent.has(seq));
          expect((await session.send(batch)).body).toEqual({
            acked: firstGap < 0 ? events.length : firstGap,
          });
          expect((await session.completion()).status).toBe(firstGap < 0 ? 200 : 409);
        }
        expect((await lab.start('pilot', { key: session.key })).events).toEqual(events);
      },
    ),
    { numRuns: 20 },
  );
});

test('the order of fields does not make an event another', async () => {
  const session = await (await startLab()).start();
  await session.send(EVENTS);
  expect(
    (await session.send([Object.fromEntries(Object.entries(EVENTS[1]).reverse())])).body,
  ).toEqual({ acked: 4 });
});

test('a different event under a used seq is kept aside with its batch, and blocks nothing', async () => {
  const lab = await startLab();
  const session = await lab.start();
  await session.send(EVENTS.slice(0, 2));
  const reply = await session.send([move({ to: 'B' }), move({ seq: 3 })]);
  expect([reply.status, reply.body]).toMatchObject([
    409,
    { code: 'seq_conflict', seq: 2, acked: 2 },
  ]);
  expect((await session.send(EVENTS)).body).toEqual({ acked: 4 });
  expect((await lab.exported('pilot', 'moves')).map(({ from, to }) => from + to)).toEqual([
    'AC',
    'AB',
    'CB',
  ]);
  const aside = (await lab.exported('pilot', 'events')).filter((row) => row.set_aside === 'true');
  expect(aside.map(({ seq, to }) => seq + to)).toEqual(['2B', '3C']);
});

describe('a bad batch', () => {
  const nested = (levels: number) => (levels === 0 ? 1 : [nested(levels - 1)]);
  test.each([
    [{ from: 'Z' }, 'body.events[1].from'],
    [{ to: 'D' }, 'body.events[1].to: the pegs of trial 1 are A, B, C'],
    [{ trial: 3 }, 'trials are 1 to 2'],
    [{ time_ms: -1 }, 'body.events[1].time_ms'],
    [{ type: 'dance' }, 'body.events[1].type'],
    [{ note: 'x'.repeat(LIMITS.fieldLength + 1) }, 'limit of 4000 characters'],
    [{ note: nested(LIMITS.nesting) }, 'limit of 8 levels'],
  ])('names the place and the cause, and changes nothing: %#', async (fields, cause) => {
    const lab = await startLab();
    const session = await lab.start();
    const reply = await session.send([EVENTS[0], move(fields)]);
    expect([reply.status, reply.body]).toMatchObject([
      400,
      { code: 'invalid_event', seq: 2, message: expect.stringContaining(cause) },
    ]);
    expect((await session.send([])).body).toEqual({ acked: 0 });
    expect(
      await withDatabase(lab.db, { mode: 'read' }, (db) => recentIncidents(db, 'pilot', 5)),
    ).toMatchObject([{ kind: 'refused_upload', count: 1 }]);
  });

  test('over a limit is refused, and the limit is named', async () => {
    const session = await (await startLab()).start();
    const many = (count: number, fields = {}) =>
      Array.from({ length: count }, (_, index) => move({ seq: index + 1, ...fields }));
    const refusal = async (events: object[]) => {
      const { status, body } = await session.send(events);
      return `${status} ${body.message}`;
    };
    expect(await refusal(many(LIMITS.eventsPerBatch + 1))).toMatch(
      /^400 .*limit of 500 events a batch/,
    );
    expect(await refusal([move({ seq: LIMITS.eventsPerSession + 1 })])).toMatch(
      /^400 .*limit of 100000 events a session/,
    );
    expect(await refusal(many(100, { note: 'x'.repeat(3000) }))).toMatch(
      /^413 .*limit of 262144 bytes/,
    );
    expect((await session.send(many(LIMITS.eventsPerBatch))).body).toEqual({ acked: 500 });
  });
});

test('a locked database gives a retryable error, and the retry succeeds', async () => {
  const lab = await startLab();
  const session = await lab.start();
  const other = connect(lab.db, {});
  other.exec('BEGIN IMMEDIATE');
  const reply = await session.send(EVENTS);
  expect([reply.status, reply.body.code, reply.headers.get('retry-after')]).toEqual([
    503,
    'storage_unavailable',
    '1',
  ]);
  expect(lab.logged.join()).toContain('database is locked');

  const waiting = session.send(EVENTS);
  expect((await session.completion()).status).toBe(409);
  other.close();
  expect((await waiting).body).toEqual({ acked: 4 });
});
