// No session and no download can take the server for itself.
import { once } from 'node:events';
import { get } from 'node:http';
import { Readable } from 'node:stream';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { openQueue } from '../../client/participant/queue.ts';
import { LIMITS } from '../../core/limits.ts';
import { withDatabase } from '../../db/database.ts';
import { readSessions, requireStoredSession } from '../../db/session-reader.ts';
import { sendDownload } from '../../server/http/download.ts';
import { drain, httpServerFor, listen } from '../../server/http/http-server.ts';
import { numbered, optimalEvents } from '../support/events.ts';
import { startLab } from '../support/lab.ts';
import { memoryStore } from '../support/memory-store.ts';

const TEXT = 'x'.repeat(LIMITS.fieldLength);
const LARGE = { type: 'answers', form: 'after', answers: { a: TEXT, b: TEXT } } as const;

test('a full session refuses large events, and can be finished, excluded and deleted', async () => {
  const lab = await startLab();
  const session = await lab.start();
  let acked = 0;
  let reply;
  do {
    reply = await session.send(numbered(Array(30).fill(LARGE), acked + 1));
    acked = reply.body.acked ?? acked;
  } while (reply.status === 200 && acked < 5000);
  expect(reply.body).toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('20 MB a session'),
  });
  expect(reply.body.seq).toBe(
    Math.ceil(LIMITS.bytesPerSession / JSON.stringify({ seq: 1000, ...LARGE }).length),
  );
  const contradicting = numbered(Array(30).fill({ ...LARGE, form: 'before' }));
  expect((await session.send(contradicting)).status).toBe(413);

  const queue = openQueue({
    connection: { api: `${lab.url}/api/`, key: session.key, fetch },
    session: session.session,
    store: memoryStore(),
    serverEvents: (await lab.start('pilot', { key: session.key })).events,
    readLog: async () => null,
  });
  onTestFinished(() => queue.stop());
  for (let count = 0; count < 40; count++) queue.add(LARGE);
  for (const { seq: _, ...event } of optimalEvents(session.trials)) queue.add(event);
  expect(await queue.settled()).toBe('saved');
  expect((await session.completion()).status).toBe(200);

  const path = `/sessions/${session.session}`;
  expect((await lab.admin('PUT', `${path}/exclusion`, { reason: 'Junk' })).status).toBe(200);
  expect((await lab.admin('GET', '/studies/pilot/sessions')).body.total).toBe(1);
  expect((await lab.admin('DELETE', path)).status).toBe(200);
  expect((await lab.admin('GET', path)).status).toBe(404);
});

test('a larger session, from before the limit, is exported whole and shown in part', async () => {
  const lab = await startLab();
  const { session } = await lab.start();
  await withDatabase(lab.db, { mode: 'write' }, (db) => {
    const insert = db.sql('INSERT INTO events VALUES (1, ?, 0, ?)');
    const events = numbered(Array(22).fill({ type: 'screen_done', screen: 'x'.repeat(1e6) }));
    for (const event of events) insert.run(event.seq, JSON.stringify(event));
    db.sql('UPDATE sessions SET bytes = 22e6').run();
    expect([...readSessions(db, 'pilot')][0]!.events).toHaveLength(22);
    expect(requireStoredSession(db, session).events).toHaveLength(20);
  });
});

test('one download too many is refused', async () => {
  const lab = await startLab();
  const downloads = Array.from({ length: LIMITS.exportsAtOnce + 1 }, () => {
    const request = get(`${lab.url}/api/admin/studies/pilot/export`, {
      headers: { authorization: `Bearer ${lab.token}` },
    });
    return request.on('error', () => null);
  });
  const [first] = await Promise.race(downloads.map((request) => once(request, 'response')));
  expect(first.statusCode).toBe(429);
  for (const request of downloads) request.destroy();
  await expect.poll(async () => (await lab.admin('GET', '/studies/pilot/export')).status).toBe(200);
});

test('a download that nobody takes is ended, with its job', async () => {
  const app = express();
  const cancelled = new Promise((resolve) => {
    function* endless() {
      for (;;) yield TEXT;
    }
    app.get('/', (_, response) =>
      sendDownload(
        response,
        'moves.csv',
        async ({ onOutput, signal }) => {
          onOutput!(Readable.from(endless()));
          resolve(await once(signal!, 'abort'));
        },
        50,
      ),
    );
  });
  const server = httpServerFor(app);
  onTestFinished(() => drain(server));
  const request = get(await listen(server, '127.0.0.1', 0), (reply) =>
    reply.on('error', () => null),
  );
  await expect(cancelled).resolves.toBeDefined();
  request.destroy();
});
