// An open-loop crowd: each player has a connection of their own and sends on schedule, whether or
// not the server keeps up. Latency counts from the scheduled time, so a stall cannot hide.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom, shuffled } from '../../../core/random.ts';
import { nextBody, REQUESTS_PER_MOVE, type LoadSession } from './players.ts';

const STRAGGLER_MS = 120_000;

/** A phone's browser sends about this much with every request, and the server has to parse it. */
const BROWSER_HEADERS = [
  'Host: lab.example',
  'Connection: keep-alive',
  'User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36',
  'Content-Type: application/json',
  'Accept: */*',
  'Origin: https://lab.example',
  'Sec-Fetch-Site: same-origin',
  'Sec-Fetch-Mode: cors',
  'Sec-Fetch-Dest: empty',
  'Accept-Encoding: gzip, deflate, br, zstd',
  'Accept-Language: en-GB,en;q=0.9',
].join('\r\n');

export async function gatherCrowd(url: string, players: LoadSession[]) {
  const port = Number(new URL(url).port);
  const buffer = Buffer.alloc(65_536);
  let latencies: number[] = [];
  let failures = 0;
  let waiting = 0;

  // Bare sockets, so that the crowd takes little of the processor that it shares with the server.
  async function join(player: LoadSession) {
    const dueTimes: number[] = [];
    function callback(length: number) {
      for (const [, status] of buffer.toString('latin1', 0, length).matchAll(/HTTP\/1\.1 (\d+)/g)) {
        latencies.push(performance.now() - dueTimes.shift()!);
        failures += Number(status !== '200');
        waiting--;
      }
      return true;
    }
    const socket = connect({
      host: '127.0.0.1',
      port,
      noDelay: true,
      onread: { buffer, callback },
    });
    socket.on('error', () => failures++);
    await once(socket, 'connect');
    const opening = `POST ${player.path} HTTP/1.1\r\n${BROWSER_HEADERS}\r\nAuthorization: ${player.authorization}`;
    function send(due: number) {
      const body = nextBody(player);
      dueTimes.push(due);
      waiting++;
      socket.write(`${opening}\r\nContent-Length: ${body.length}\r\n\r\n${body}`, 'latin1');
    }
    return { socket, send };
  }

  // Shuffled, or the sessions of one commit would be neighbours on disk, as real ones are not.
  const members = [];
  for (const player of shuffled(players, seededRandom(1))) members.push(await join(player));

  /** Everyone makes a move in each `moveEveryMs`, evenly spread, until `until` settles. */
  async function play(moveEveryMs: number, until: Promise<unknown>) {
    latencies = [];
    failures = 0;
    const state = { playing: true };
    void Promise.allSettled([until]).then(() => (state.playing = false));
    const started = performance.now();
    const gapMs = moveEveryMs / REQUESTS_PER_MOVE / members.length;
    const dueOf = (turn: number) => started + turn * gapMs;
    for (let turn = 0; state.playing; await sleep(1)) {
      for (const now = performance.now(); dueOf(turn) <= now; turn++)
        members[turn % members.length].send(dueOf(turn));
    }
    await until;
    const deadline = performance.now() + STRAGGLER_MS;
    while (waiting > 0 && performance.now() < deadline) await sleep(10);
    return { latencies, failures: failures + waiting };
  }

  return { play, leave: () => members.forEach(({ socket }) => socket.destroy()) };
}
