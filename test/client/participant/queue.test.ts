import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryStore } from '../../support/memory-store.ts';
import {
  mergeLogs,
  openQueue,
  PICKUP_WAIT_MS,
  type QueueOptions,
} from '../../../client/participant/queue.ts';
import { linesOf } from '../../support/participant.ts';
import { startLab } from '../../support/lab.ts';

type Network = (forward: () => Promise<Response>, request: RequestInit) => Promise<Response>;

const note = (screen: string) => ({ type: 'screen_done', screen }) as const;
const notes = (...screens: string[]) =>
  screens.map((screen, at) => ({ seq: at + 1, ...note(screen) }));
const down: Network = () => Promise.reject(new TypeError('Failed to fetch'));

/** A real server and session, and queues that reach it through a network of the test's making. */
async function setUp() {
  const lab = await startLab();
  const session = await lab.start();
  const serverLog = async () => (await lab.start('pilot', { key: session.key })).events;
  function open(network: Network = (forward) => forward(), options: Partial<QueueOptions> = {}) {
    const queue = openQueue({
      connection: {
        api: `${lab.url}/api/`,
        key: session.key,
        fetch: (url, request) => network(() => fetch(url, request), request!),
        timeoutMs: 1000,
      },
      session: session.session,
      store: memoryStore(),
      serverEvents: [],
      readLog: serverLog,
      delays: { firstMs: 1, longestMs: 5 },
      ...options,
    });
    onTestFinished(() => queue.stop());
    return queue;
  }
  return { lab, session, open, serverLog };
}

test('only our own reply counts as saved', async () => {
  const { open, serverLog } = await setUp();
  const faults: Network[] = [
    down,
    async () => new Response('<h1>Welcome to the hotel</h1>'),
    async () => Response.json({ ok: true }),
    async () => Response.json({ acked: 'all' }),
    async () => Response.json({ code: 'storage_unavailable' }, { status: 503 }),
    async () => new Response('Sign in to the proxy', { status: 401 }),
    (_, { signal }) => new Promise((__, fail) => signal!.addEventListener('abort', fail)),
    (forward, request) => forward().then(() => down(forward, request)),
  ];
  const queue = open((forward, request) => faults.shift()?.(forward, request) ?? forward());
  queue.add(note('a'));
  expect(await queue.settled()).toBe('saved');
  expect(faults).toEqual([]);
  expect(await serverLog()).toEqual(notes('a'));
});

test('a later queue sends what an earlier one stored, and waking ends the back-off', async () => {
  const { open, serverLog } = await setUp();
  const store = memoryStore();
  const first = open(down, { store });
  first.add(note('a'));
  first.stop();

  let online = false;
  const second = open((forward, request) => (online ? forward() : down(forward, request)), {
    store,
    delays: { firstMs: 1e9, longestMs: 1e9 },
  });
  second.add(note('b'));
  await expect.poll(() => second.status()).toBe('retrying');
  online = true;
  second.wake();
  expect(await second.settled()).toBe('saved');
  expect(await serverLog()).toEqual(notes('a', 'b'));
});

test("batches are bounded, and are split to pass a proxy's limit", async () => {
  const { open, serverLog } = await setUp();
  const sizes: number[] = [];
  const queue = open(async (forward, { body }) => {
    sizes.push(Buffer.byteLength(body as string));
    return sizes.at(-1)! > 10_000 ? new Response('Too large', { status: 413 }) : forward();
  });
  const screens = Array.from({ length: 300 }, (_, index) => `${index}`.padEnd(100, 'ü'));
  for (const screen of screens) queue.add(note(screen));
  await queue.settled();
  expect(Math.max(...sizes)).toBeLessThan(31_000);
  expect(await serverLog()).toEqual(notes(...screens));
});

test('a pick-up is stored at once, and sent with its move or after a wait', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const requests: string[] = [];
  const store = memoryStore();
  const queue = openQueue({
    connection: {
      api: '',
      key: '',
      async fetch(_, request) {
        const { events } = JSON.parse(request!.body as string);
        requests.push(events.map(({ type }: { type: string }) => type).join(' '));
        return Response.json({ acked: events.at(-1).seq });
      },
    },
    session: '',
    store,
    serverEvents: [],
    readLog: async () => [],
  });
  const input = { trial: 1, time_ms: 5, from: 'A' } as const;

  queue.add({ type: 'pickup', ...input });
  expect(store.load()).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(PICKUP_WAIT_MS - 1);
  expect(requests).toEqual([]);
  queue.add({ type: 'move', ...input, to: 'B' });
  await vi.advanceTimersByTimeAsync(0);
  expect(requests.splice(0)).toEqual(['pickup move']);

  queue.add({ type: 'pickup', ...input });
  await vi.advanceTimersByTimeAsync(PICKUP_WAIT_MS - 1);
  expect(requests).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(requests.splice(0)).toEqual(['pickup']);

  // A page that is closing does not wait.
  queue.add({ type: 'pickup', ...input });
  queue.flush();
  expect(requests).toEqual(['pickup']);
  queue.stop();
});

test('a refused event gets a stand-in, and those after it go on', async () => {
  const { open, serverLog } = await setUp();
  const queue = open();
  queue.add(note('a'));
  queue.add({ type: 'move', trial: 1, time_ms: 5, from: 'A', to: 'E' });
  queue.add(note('x'.repeat(5000)));
  queue.add(note('b'));
  await queue.settled();
  const log = await serverLog();
  expect(log).toMatchObject([
    note('a'),
    { type: 'refused', refused_type: 'move', original: expect.stringContaining('"to":"E"') },
    { type: 'refused', refused_type: 'screen_done' },
    note('b'),
  ]);
  expect(queue.events()).toEqual(log);
});

test("in a conflict all our events are kept aside, and we go on from the server's log", async () => {
  const { lab, session, open, serverLog } = await setUp();
  await session.send(notes('shared', 'theirs'));
  const onLogReplaced = vi.fn();
  const queue = open(undefined, { serverEvents: notes('shared'), onLogReplaced });
  for (let count = 0; count < 450; count++) queue.add(note(`ours ${count}`));
  await queue.settled();
  expect(onLogReplaced).toHaveBeenCalledOnce();

  queue.add(note('next'));
  await queue.settled();
  expect(await serverLog()).toEqual(notes('shared', 'theirs', 'next'));
  const rows = await lab.exported('pilot', 'events');
  expect(linesOf(rows, 'set_aside').filter((aside) => aside === 'true')).toHaveLength(450);
});

test('an acknowledgement beyond our own events does not cover our next one', async () => {
  const { session, open } = await setUp();
  await session.send(notes('shared', 'theirs'));
  const queue = open();
  queue.add(note('shared'));
  await queue.settled();
  queue.add(note('ours'));
  await queue.settled();
  expect(queue.events()).toEqual(notes('shared', 'theirs'));
});

test('a server that has lost events is sent them again', async () => {
  const { open, serverLog } = await setUp();
  const queue = open(undefined, { serverEvents: notes('a', 'b') });
  queue.add(note('c'));
  await queue.settled();
  expect(await serverLog()).toEqual(notes('a', 'b', 'c'));
});

test('a key that the server does not take stops the queue, which keeps its events', async () => {
  const { lab, open } = await setUp();
  const store = memoryStore();
  const queue = open(undefined, {
    session: (await lab.start()).session,
    store,
    readLog: async () => 'refused',
  });
  queue.add(note('a'));
  expect(await queue.settled()).toBe('unauthorized');
  expect(store.load()).toEqual(notes('a'));
});

test("stored events join the server's, and one that differs counts as unsent", () => {
  const [a, b, c] = notes('a', 'b', 'c');
  expect(mergeLogs([a!, b!], [b!, c!])).toEqual({ events: [a, b, c], acked: 2 });
  expect(mergeLogs(notes('a', 'other'), [b!, c!])).toEqual({ events: [a, b, c], acked: 1 });
  expect(mergeLogs(null, [a!, c!])).toEqual({ events: [c], acked: 2 });
});
