import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { startLab } from '../support/lab.ts';
import {
  button,
  checkScreen,
  linesOf,
  openFirstTrial,
  openLink,
  press,
  see,
  seeBoard,
  startTrial,
  studyOf,
  type,
  useChromium,
} from '../support/participant.ts';

// A name that is not localhost makes the page an insecure context, as on a lab's network.
const newVisitor = useChromium([
  '--host-resolver-rules=MAP lab.test 127.0.0.1',
  '--no-proxy-server',
]);
const SOLUTION = ['A B', 'A C', 'B C'];

async function begin(problems = '{ disks: 2 }', prepare?: (page: Page) => Promise<unknown>) {
  const lab = await startLab([
    studyOf(problems, 'recruiter: { type: open, completion_code: WELLDONE }'),
  ]);
  const page = await newVisitor();
  const link = `${lab.url.replace('127.0.0.1', 'lab.test')}/s/pilot`;
  await prepare?.(page);
  await openFirstTrial(page, link);
  const moves = async () => linesOf(await lab.stored('pilot', 'moves'), 'from to');
  return { lab, page, link, moves };
}

const cutOff = (page: Page, routes = '**/api/**') => page.route(routes, (route) => route.abort());

test('play goes on offline, and is called saved only when it is', async () => {
  const { page, moves } = await begin('{ disks: 2 }, { disks: 2 }');
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.context().setOffline(true);
  await type(page, 'AB AC BC');
  await see(page, 'No connection.');
  await checkScreen(page, 'offline');
  await startTrial(page, 2);
  await type(page, 'AB AC BC');
  await see(page, 'Your results have not arrived yet');
  await checkScreen(page, 'unsaved');
  expect(await moves()).toEqual([]);

  await page.context().setOffline(false);
  await see(page, 'WELLDONE');
  expect(await moves()).toEqual([...SOLUTION, ...SOLUTION]);
  const kept = await page.evaluate(() => Object.keys(localStorage).map((key) => key.split(':')[2]));
  expect(kept.toSorted()).toEqual(['results', 'ticket']);
  await page.reload();
  await see(page, 'WELLDONE');
});

test('the rescue file is imported once, however often it is given', async () => {
  const { lab, page, moves } = await begin();
  await type(page, 'AB');
  await expect.poll(moves).toHaveLength(1);
  await cutOff(page);
  await type(page, 'AC BC');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download my results'),
  ]);
  const file = join(lab.folder, download.suggestedFilename());
  await download.saveAs(file);
  await page.close();

  for (const time of ['first', 'second']) {
    expect(await hanoiLab(['import', file, '--db', lab.db]), time).toMatchObject({ code: 0 });
  }
  expect(await moves()).toEqual(SOLUTION);
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([{ status: 'finished' }]);
});

test('a reload or a reopened tab comes back to the same board and clock', async () => {
  const { lab, page, link } = await begin('{ disks: 2, time_limit_s: 100 }');
  const onset = Date.now();
  await cutOff(page);
  // The page goes away in the very task that made the move, and the server is out of reach.
  await page.evaluate(() => {
    for (const name of 'ABA') document.querySelector<HTMLElement>(`[data-peg="${name}"]`)!.click();
    location.reload();
  });
  await see(page, 'Welcome back.');
  await seeBoard(page, 1, 'AB');
  await type(page, 'AC');
  await page.close();

  const reopened = await page.context().newPage();
  await reopened.goto(link);
  await seeBoard(reopened, 1, 'CB');
  const elapsed = Date.now() - onset;
  await type(reopened, 'BC');
  await see(reopened, 'WELLDONE');

  const moves = await lab.stored('pilot', 'moves');
  expect(linesOf(moves, 'from to interrupted')).toEqual(['A B false', 'A C true', 'B C true']);
  expect(Number(moves[2]!.time_ms)).toBeGreaterThan(elapsed - 5);
  const [trial] = await lab.stored('pilot', 'trials');
  expect(trial).toMatchObject({
    optimal: 'true',
    interruptions: '2',
    flags: expect.stringContaining('interrupted'),
  });
});

test('time runs out while the page is away', async () => {
  const { lab, page } = await begin('{ disks: 2, time_limit_s: 100 }');
  await page.addInitScript('{ const now = Date.now; Date.now = () => now() + 100_000; }');
  await page.reload();
  await see(page, 'WELLDONE');
  expect(await lab.stored('pilot', 'trials')).toMatchObject([
    { outcome: 'timeout', total_ms: '100000', interruptions: '1' },
  ]);
});

test('of two tabs only the newer plays, and the older can take over again', async () => {
  const { lab, page, link, moves } = await begin();
  await type(page, 'AB');
  const second = await page.context().newPage();
  await second.goto(link);
  await seeBoard(second, 1, 'AB');
  await see(page, 'The study is open in another tab');
  await checkScreen(page, 'other-tab');
  await type(page, 'BA');
  await type(second, 'AC');

  await press(page, 'Continue here');
  await seeBoard(page, 1, 'CB');
  await button(second, 'Continue here').waitFor();
  await type(page, 'BC');
  await see(page, 'WELLDONE');
  expect(await moves()).toEqual(SOLUTION);
  expect(linesOf(await lab.stored('pilot', 'events'), 'set_aside')).not.toContain('true');
});

const BLOCKED = `for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
  Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });`;
const FULL = `for (let size = 2 ** 23; size >= 1; size /= 2)
  try { localStorage.setItem(size, 'x'.repeat(size)); } catch {}`;

test.each([
  ['blocked', BLOCKED],
  ['full', FULL],
])('with storage %s, unsent moves still outlive a reload', async (_, script) => {
  const { lab, page, moves } = await begin(undefined, (fresh) => fresh.addInitScript(script));
  await cutOff(page, '**/events');
  await type(page, 'AB');
  await page.reload();
  await seeBoard(page, 1, 'AB');
  await page.unrouteAll();
  await type(page, 'AC BC');
  await see(page, 'WELLDONE');
  expect(await moves()).toEqual(SOLUTION);
  expect(await lab.stored('pilot', 'sessions')).toHaveLength(1);
});

test("a finished study's results make room for a session in play", async () => {
  const earlier = 'hanoi-lab:/s/other:results:abc';
  const { page } = await begin(undefined, (fresh) =>
    fresh.addInitScript(`localStorage['${earlier}'] = 'x'.repeat(200_000); ${FULL}`),
  );
  const kept = await page.evaluate(() => Object.keys(localStorage));
  expect(kept).not.toContain(earlier);
  expect(kept.join()).toContain(':event:');
});

test("a page that someone else has written past goes on from the server's log", async () => {
  const { lab, page, moves } = await begin(undefined, (fresh) => fresh.addInitScript(BLOCKED));
  const { key } = JSON.parse(
    await page.evaluate(() => history.state.overflow['ticket:open']),
  ).request;
  await expect.poll(() => lab.stored('pilot', 'trials')).toHaveLength(1);
  const twin = await lab.start('pilot', { key });
  await twin.send([
    { seq: twin.acked + 1, type: 'move', trial: 1, time_ms: 1, from: 'A', to: 'B' },
  ]);

  await type(page, 'A');
  await seeBoard(page, 1, 'AB');
  await type(page, 'AC BC');
  await see(page, 'WELLDONE');
  expect(await moves()).toEqual(SOLUTION);
  const aside = (await lab.stored('pilot', 'events')).filter((row) => row.set_aside === 'true');
  expect(aside).toMatchObject([{ type: 'pickup', from: 'A' }]);
});

test('errors in the page are logged, but only so many', async () => {
  const { lab, page } = await begin();
  await page.evaluate(() => {
    for (let count = 0; count < 60; count++) reportError(new Error(`on purpose ${count >> 1}`));
  });
  await type(page, 'AB AC BC');
  await see(page, 'WELLDONE');
  const errors = (await lab.stored('pilot', 'events')).filter(
    (row) => row.type === 'browser_error',
  );
  expect(errors).toHaveLength(20);
});

test('a start whose reply is lost is asked for again, and makes one session', async () => {
  const lab = await startLab();
  const page = await newVisitor();
  let isLost = true;
  await page.route('**/sessions', async (route) => {
    const response = await route.fetch();
    await (isLost ? route.abort() : route.fulfill({ response }));
  });
  await openLink(page, `${lab.url}/s/pilot`);
  await see(page, 'This is taking longer than usual.');
  await checkScreen(page, 'connecting');
  isLost = false;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await see(page, 'How the puzzle works');
  expect(await lab.stored('pilot', 'sessions')).toHaveLength(1);
});

test('a failure in the page is reported, and trying again carries on', async () => {
  const lab = await startLab();
  const page = await newVisitor();
  await openLink(page, `${lab.url}/s/pilot`);
  await press(page, 'Continue');
  await see(page, 'The puzzle appears');
  // Breaks something that every trial needs, once.
  await page.evaluate(() => {
    const { prototype } = MutationObserver;
    const working = Object.getOwnPropertyDescriptor(prototype, 'observe')!;
    prototype.observe = () => {
      Object.defineProperty(prototype, 'observe', working);
      throw new Error('on purpose');
    };
  });
  await press(page, 'Start');
  await see(page, 'Something went wrong');
  await checkScreen(page, 'error');
  await press(page, 'Try again');
  await startTrial(page, 1);
  const types = async () => linesOf(await lab.stored('pilot', 'events'), 'type');
  await expect.poll(types).toContain('browser_error');
});

test('a reload goes on from the browser, where the server does not answer', async () => {
  const lab = await startLab([studyOf('{ disks: 2 }')]);
  const page = await newVisitor();
  await openFirstTrial(page, `${lab.url}/s/pilot`);
  await type(page, 'AB');
  await page.route('**/sessions', () => {});
  // The request never times out either, so the page cannot be waiting for that.
  await page.addInitScript(
    '{ const real = fetch; fetch = (url, init) => real(url, { ...init, signal: null }); }',
  );
  await page.reload();
  await seeBoard(page, 1, 'AB');
  await type(page, 'AC BC');
  await see(page, 'Your results are saved.');
  expect(await lab.stored('pilot', 'trials')).toMatchObject([{ outcome: 'solved' }]);
});
