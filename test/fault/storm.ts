// Clients play through the page's own upload queue and a bad network, reloading now and then, while
// the server is killed again and again, backups are restored and other sessions are deleted. Some
// lose the network for good, and hand in a rescue file. The seed fixes what is played and the faults.
import assert from 'node:assert/strict';
import { setMaxListeners } from 'node:events';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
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
import { backUp } from '../../lab/backup.ts';
import { hanoiLab } from '../support/cli.ts';
import { numbered } from '../support/events.ts';
import { startProxy, type Mishap } from '../support/proxy.ts';
import { contentsOf } from '../support/scratch.ts';
import { spawnServer, TOKEN } from '../support/serve.ts';

export interface Storm {
  seed: number;
  clients: number;
  /** For each client. */
  events: number;
  kills: number;
  /** A backup is restored at each kill that is a multiple of this. */
  restoreEvery: number;
}

const STUDY = 'id: storm\ntitle: Storm\nblocks: [{ name: test, problems: [{ disks: 10 }] }]\n';
const RELOAD_CHANCE = 0.01;
const STRANDED_ONE_IN = 5;
const TO_BE_DELETED = 'to-be-deleted';
/** Longer than the network keeps any request. */
const NETWORK_CLEARS_MS = 1000;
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

/** A browser with a session. `open` gives its queue, as after a reload. */
async function enrol(api: string, random: Random, signal: AbortSignal, network = fetch) {
  const key = Array.from({ length: 32 }, () => Math.floor(random() * 16).toString(16)).join('');
  const connection = { api, key, fetch: network, timeoutMs: 500 };
  const start = (known = {}) =>
    send<StartReply>(connection, {
      path: 'studies/storm/sessions',
      body: { key, params: {}, ...known },
      expects: 'session',
    });
  let started = await start();
  while (started.kind !== 'reply') started = await sleep(50, null, { signal }).then(() => start());

  const { session, receipt, blocks, trials } = started.reply;
  const store = memoryStore();
  async function readLog() {
    const result = await start({ session, receipt });
    if (result.kind === 'failure') return null;
    const isOurs = result.kind === 'reply' && result.reply.session === session;
    return isOurs ? result.reply.events : 'refused';
  }
  async function open() {
    const log = await readLog();
    const serverEvents = Array.isArray(log) ? log : null;
    const delays = { firstMs: 20, longestMs: 200 };
    const queue = openQueue({ connection, session, store, serverEvents, readLog, delays });
    signal.addEventListener('abort', () => queue.stop());
    return queue;
  }
  const header = { format: 'hanoi-lab-rescue', version: 1, study: 'storm' };
  const rescueFile = () => ({
    ...header,
    session,
    key,
    receipt,
    blocks,
    trials,
    events: store.load(),
  });
  return { session, open, rescueFile };
}

/** `share` says how far the storm has come. Play keeps pace, so that every kill meets traffic. */
async function play(
  browser: Awaited<ReturnType<typeof enrol>>,
  random: Random,
  length: number,
  share: () => number,
  signal: AbortSignal,
) {
  let queue = await browser.open();
  let reloads = 0;
  const played = walk(length, random);
  for (const [index, event] of played.entries()) {
    do await sleep(random() * 20, null, { signal });
    while (index / length > share());
    queue.add(event);
    if (random() >= RELOAD_CHANCE) continue;
    queue.stop();
    queue = await browser.open();
    reloads++;
  }
  return { ...browser, queue, played: numbered(played), reloads };
}

function readBack(file: string) {
  return withDatabase(file, { mode: 'read' }, (db) => ({
    stored: new Map(
      Array.from(listSessions(db, 'storm'), ({ id, code }) => [
        code,
        readReceivedEvents(db, id).map(({ body }) => JSON.parse(body)),
      ]),
    ),
    integrity: db.connection.pragma('integrity_check', { simple: true }),
  }));
}

export async function runStorm(folder: string, storm: Storm) {
  const { seed, clients, events, kills, restoreEvery } = storm;
  const [file, backup] = [join(folder, 'storm.db'), join(folder, 'backup.db')];
  const args = [join(folder, 'storm.yaml'), '--db', file];
  writeFileSync(args[0], STUDY);
  const [network, killer] = [seededRandom(seed), seededRandom(seed + 1)];
  let server = await spawnServer(args);
  const counts = { requests: 0, kills: 0, restores: 0 };
  const proxy = await startProxy(server.url, {
    mishap: () => (counts.requests++, mishapFrom(network)),
  });
  const api = `${proxy.url}/api/`;
  const over = new AbortController();
  const { signal } = over;
  const deadline = setTimeout(() => over.abort(), GIVE_UP_MS);
  setMaxListeners(0, signal);
  const share = () => (counts.kills + 1) / (kills + 1);

  const deleted: string[] = [];
  const remove = (session: string) =>
    fetch(`${server.url}/api/admin/sessions/${session}`, {
      method: 'DELETE',
      headers: { authorization: `Bearer ${TOKEN}` },
    });

  /** Its browser goes on sending, and must not bring it back. */
  async function deleteOneInPlay() {
    const { session, open } = await enrol(api, killer, signal);
    // A late copy of its first request has no receipt, and would start another session for the key.
    await sleep(NETWORK_CLEARS_MS);
    const queue = await open();
    queue.add({ type: 'screen_done', screen: TO_BE_DELETED });
    await queue.settled();
    if (counts.kills % restoreEvery === 1) await backUpAgain();
    assert.equal((await remove(session)).status, 200);
    deleted.push(session);
    queue.add({ type: 'screen_done', screen: TO_BE_DELETED });
    assert.equal(await queue.settled(), 'unauthorized');
  }

  /** The first backup stays until it is restored, as it is from before anyone began. */
  async function backUpAgain() {
    if (counts.restores === 0) return;
    rmSync(backup, { force: true });
    await backUp(file, backup);
  }

  async function killAndRestart(restoring: boolean) {
    // Whatever was acknowledged before this instant must be on disk.
    const gone = server.stop('SIGKILL');
    proxy.retarget(null);
    await gone;
    if (restoring) {
      for (const suffix of ['-wal', '-shm']) rmSync(file + suffix, { force: true });
      renameSync(backup, file);
      counts.restores++;
      await sleep(NETWORK_CLEARS_MS);
    }
    server = await spawnServer(args);
    // A backup holds those who were deleted after it was made.
    if (restoring) for (const session of deleted) await remove(session);
    proxy.retarget(server.url);
  }

  async function rage() {
    for (; counts.kills < kills; counts.kills++) {
      await deleteOneInPlay();
      await sleep(100 + killer() * 400);
      await killAndRestart((counts.kills + 1) % restoreEvery === 0);
    }
  }

  function enrolClient(client: number) {
    const random = seededRandom(seed + 2 + client);
    const isStranded = client % STRANDED_ONE_IN === 0;
    // The first is stranded before any restore, so that only its rescue file can bring it back.
    const onlineUntil = isStranded ? 1 + (client / clients) * kills : Infinity;
    const own: typeof fetch = (...request) =>
      counts.kills < onlineUntil ? fetch(...request) : Promise.reject(new TypeError('Offline'));
    return enrol(api, random, signal, own).then((browser) => ({ browser, random, isStranded }));
  }

  try {
    await backUp(file, backup);
    const enrolled = await Promise.all(
      Array.from({ length: clients }, (_, client) => enrolClient(client)),
    );
    const playing = enrolled.map(({ browser, random }) =>
      play(browser, random, events, share, signal),
    );
    const [players] = await Promise.all([Promise.all(playing), rage()]);

    const rescueFiles: string[] = [];
    const statuses = new Set<string>();
    for (const [index, { session, queue, rescueFile }] of players.entries()) {
      if (enrolled[index].isStranded) {
        queue.stop();
        rescueFiles.push(join(folder, `${session}.json`));
        writeFileSync(rescueFiles.at(-1)!, JSON.stringify(rescueFile()));
      } else {
        // As the last screen does.
        queue.recheck();
        statuses.add(await queue.settled());
      }
    }
    const imported = await hanoiLab(['import', ...rescueFiles, '--db', file]);
    assert.equal(imported.code, 0, imported.stderr);
    await killAndRestart(false);
    // A last deletion's rewrite is due at shutdown.
    await server.stop();
    rmSync(backup, { force: true });

    return {
      ...counts,
      ...(await readBack(file)),
      played: new Map(players.map(({ session, played }) => [session, played])),
      statuses,
      reloads: players.reduce((sum, player) => sum + player.reloads, 0),
      deletions: deleted.length,
      hasTraces: contentsOf(folder).includes(TO_BE_DELETED),
      rescued: rescueFiles.length,
      rebuilt: imported.stderr.split('Rebuilt').length - 1,
    };
  } finally {
    clearTimeout(deadline);
    over.abort();
    proxy.close();
    await server.stop('SIGKILL');
  }
}
