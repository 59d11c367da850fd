// Clients play through the page's own upload queue and a bad network, reloading now and then,
// while the server is killed again and again. The seed fixes what is played and the run of faults.
import { setMaxListeners } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore } from '../support/memory-store.ts';
import { openQueue } from '../../client/participant/queue.ts';
import { send } from '../../client/participant/api.ts';
import type { StartReply } from '../../core/api/participant.ts';
import { applyMove, legalMoves } from '../../core/puzzle/state.ts';
import { pick, seededRandom, type Random } from '../../core/random.ts';
import { withDatabase } from '../../db/database.ts';
import { readReceivedEvents } from '../../db/events.ts';
import { listSessions } from '../../db/session-reader.ts';
import { numbered } from '../support/events.ts';
import { startProxy, type Mishap } from '../support/proxy.ts';
import { spawnServer } from '../support/serve.ts';

export interface Storm {
  seed: number;
  clients: number;
  /** For each client. */
  events: number;
  kills: number;
}

const STUDY = 'id: storm\ntitle: Storm\nblocks: [{ name: test, problems: [{ disks: 10 }] }]\n';
const RELOAD_CHANCE = 0.01;
const GIVE_UP_MS = 20 * 60_000;

function mishapFrom(random: Random): Mishap {
  return {
    dropRequest: random() < 0.1,
    dropReply: random() < 0.1,
    // The longest delays outlast the client's patience, so these arrive after their own retry.
    requestDelayMs: random() < 0.1 ? random() * 700 : 0,
    replyDelayMs: random() < 0.1 ? random() * 100 : 0,
    repeatAfterMs: random() < 0.1 ? 1 + random() * 500 : 0,
  };
}

function walk(length: number, random: Random) {
  let state = 'A'.repeat(10);
  let time_ms = 0;
  return Array.from({ length }, () => {
    const move = pick(legalMoves(state), random);
    state = applyMove(state, move);
    return { type: 'move' as const, trial: 1, time_ms: (time_ms += random() * 3000), ...move };
  });
}

/** `share` says how far the storm has come. Play keeps pace, so that every kill meets traffic. */
async function play(
  api: string,
  random: Random,
  length: number,
  share: () => number,
  signal: AbortSignal,
) {
  const key = Array.from({ length: 32 }, () => Math.floor(random() * 16).toString(16)).join('');
  const connection = { api, key, fetch, timeoutMs: 500 };
  async function start() {
    const answer = await send<StartReply>(connection, {
      path: 'studies/storm/sessions',
      body: { key, params: {} },
      expects: 'session',
    });
    return answer.kind === 'reply' ? answer.reply : null;
  }
  let reply = await start();
  while (!reply) reply = await sleep(50, null, { signal }).then(start);

  const { session } = reply;
  const store = memoryStore();
  const readLog = async () => (await start())?.events ?? null;
  const open = async () =>
    openQueue({
      connection,
      session,
      store,
      serverEvents: await readLog(),
      readLog,
      delays: { firstMs: 20, longestMs: 200 },
    });
  let queue = await open();
  signal.addEventListener('abort', () => queue.stop());
  let reloads = 0;
  const played = walk(length, random);
  for (const [index, event] of played.entries()) {
    do await sleep(random() * 20, null, { signal });
    while (index / length > share());
    queue.add(event);
    if (random() >= RELOAD_CHANCE) continue;
    queue.stop();
    queue = await open();
    reloads++;
  }
  return { session, played: numbered(played), reloads, status: await queue.settled() };
}

export async function runStorm(folder: string, { seed, clients, events, kills }: Storm) {
  const file = join(folder, 'storm.db');
  const args = [join(folder, 'storm.yaml'), '--db', file];
  writeFileSync(args[0], STUDY);
  const [network, killer] = [seededRandom(seed), seededRandom(seed + 1)];
  let server = await spawnServer(args);
  let requests = 0;
  const proxy = await startProxy(server.url, { mishap: () => (requests++, mishapFrom(network)) });
  const over = new AbortController();
  const deadline = setTimeout(() => over.abort(), GIVE_UP_MS);
  setMaxListeners(0, over.signal);

  let killed = 0;
  async function killRepeatedly() {
    for (; killed < kills; killed++) {
      await sleep(100 + killer() * 400);
      // Whatever was acknowledged before this instant must be on disk.
      const gone = server.stop('SIGKILL');
      proxy.retarget(null);
      await gone;
      server = await spawnServer(args);
      proxy.retarget(server.url);
    }
  }

  try {
    const share = () => (killed + 1) / (kills + 1);
    const playing = Array.from({ length: clients }, (_, client) =>
      play(`${proxy.url}/api/`, seededRandom(seed + 2 + client), events, share, over.signal),
    );
    const [players] = await Promise.all([Promise.all(playing), killRepeatedly()]);
    await server.stop('SIGKILL');
    return await withDatabase(file, { mode: 'read' }, (db) => ({
      requests,
      reloads: players.reduce((sum, player) => sum + player.reloads, 0),
      statuses: new Set(players.map(({ status }) => status)),
      played: new Map(players.map(({ session, played }) => [session, played])),
      stored: new Map(
        Array.from(listSessions(db, 'storm'), ({ id, code }) => [
          code,
          readReceivedEvents(db, id).map(({ body }) => JSON.parse(body)),
        ]),
      ),
      integrity: db.connection.pragma('integrity_check', { simple: true }),
    }));
  } finally {
    clearTimeout(deadline);
    over.abort();
    proxy.close();
    await server.stop('SIGKILL');
  }
}
