// Sessions that were under way when the server was upgraded. fixtures/1.0.0 is what that release's
// page left in two Chromium profiles, and its server's database (the study file's path shortened).
// Both participants lost the network after their first move, solved the first puzzle, made a move
// in the second and lifted a disk. The second had localStorage blocked. Never edit these files.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SessionEvent } from '../../core/events.ts';
import { startLab } from '../support/lab.ts';
import {
  linesOf,
  press,
  see,
  seeBoard,
  startTrial,
  type,
  useChromium,
} from '../support/participant.ts';
import { scratchFolder } from '../support/scratch.ts';

const newVisitor = useChromium();
const fixture = (name: string) => join(import.meta.dirname, 'fixtures/1.0.0', name);

interface Kept {
  localStorage: Record<string, string>;
  historyState: { overflow: Record<string, string> };
}

test.each([
  ['local-storage', 'P1'],
  ['history-entry', 'P2'],
])('a session that 1.0.0 left unsent in its %s finishes, whole', async (name, id) => {
  const kept: Kept = JSON.parse(readFileSync(fixture(`${name}.json`), 'utf8'));
  const entries = Object.entries({ ...kept.localStorage, ...kept.historyState.overflow });
  const stored: SessionEvent[] = entries
    .filter(([key]) => key.includes('event:'))
    .map(([, json]) => JSON.parse(json))
    .sort((a, b) => a.seq - b.seq);
  const [ticketKey, ticketJson] = entries.find(([key]) => key.includes('ticket:'))!;
  const ticket = JSON.parse(ticketJson);

  const db = join(scratchFolder(), 'lab.db');
  copyFileSync(fixture('lab.db'), db);
  const lab = await startLab([], { db });
  const serverLog = async (): Promise<SessionEvent[]> =>
    (await lab.start('pilot', ticket.request)).events;
  expect([(await serverLog()).length, stored.at(-1)!.seq]).toEqual([7, 17]);

  const page = await newVisitor();
  await page.addInitScript((left) => {
    Object.assign(localStorage, left.localStorage);
    history.replaceState(left.historyState, '');
  }, kept);
  // The participant is back a minute after the second puzzle began, whenever this test runs.
  const onset = stored.findLast((event) => event.type === 'trial_start')!.onset_at_ms!;
  const shiftMs = onset + 60_000 - Date.now();
  await page.addInitScript(`{ const now = Date.now; Date.now = () => now() + (${shiftMs}); }`);
  await page.goto(`${lab.url}/s/pilot?PROLIFIC_PID=${id}`);

  await seeBoard(page, 2, 'AB');
  await type(page, 'AC BC');
  await startTrial(page, 3);
  await type(page, 'AB AC BC');
  await press(page, 'Continue');
  await see(page, 'That was all.');
  await press(page, 'Continue');
  await see(page, 'WELLDONE');

  const log = await serverLog();
  expect(log.slice(stored[0]!.seq - 1, 17)).toEqual(stored);
  expect(log.filter((event) => event.type === 'screen_done').map(({ screen }) => screen)).toEqual([
    'instructions:1',
    'block:test:1',
    'result:1',
    'result:2',
    'result:3',
    'debrief:1',
  ]);
  const trials = await lab.stored('pilot', 'trials');
  const own = trials.filter((row) => row.session === ticket.session);
  expect(linesOf(own, 'optimal interruptions')).toEqual(['true 0', 'true 1', 'true 0']);

  // This page writes the enrolment under the same name, and only adds to it.
  const left = await page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));
  const key = `hanoi-lab:/s/pilot:ticket:id:${id.toLowerCase()}`;
  expect(key).toContain(ticketKey);
  expect(Object.keys(left).filter((each) => !each.includes(':results:'))).toEqual([key]);
  expect(JSON.parse(left[key]!)).toEqual({
    ...ticket,
    completion: expect.any(Object),
    receipt: expect.any(Object),
  });
});
