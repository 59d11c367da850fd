import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';
import {
  button,
  centreOf,
  checkScreen,
  DESKTOP,
  drag,
  linesOf,
  openFirstTrial,
  openLink,
  peg,
  PHONE,
  press,
  see,
  seeBoard,
  startTrial,
  studyOf,
  tap,
  type,
  useChromium,
} from '../support/participant.ts';

const newVisitor = useChromium();

/** As when a phone is locked: the wall clock goes on, and the page's own clock does not. */
function sleepDevice(page: Page, seconds: number) {
  return page.evaluate((sleptMs) => {
    const setHidden = (value: boolean) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    const wallClock = Date.now.bind(Date);
    setHidden(true);
    Date.now = () => wallClock() + sleptMs;
    setHidden(false);
  }, seconds * 1000);
}

test('a study played by mouse, touch and keyboard is exported move for move', async () => {
  const lab = await startLab([
    studyOf(
      '{ disks: 2 }, { start: AAA, goal: CCC }, { start: AB, goal: CC }, { disks: 3, time_limit_s: 300 }',
    ),
  ]);
  const page = await newVisitor({ ...DESKTOP, hasTouch: true });
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await openFirstTrial(page, `${lab.url}/s/pilot`);

  await drag(page, 'AB AB');
  await see(page, 'A disk cannot go on a smaller one.');
  await seeBoard(page, 1, 'AB');
  await expect.poll(async () => (await lab.stored('pilot', 'moves')).length).toBe(2);
  await drag(page, 'AC BC');

  await startTrial(page, 2);
  await tap(page, 'AA AB BC AB CB AC BA BC AC');

  await startTrial(page, 3);
  const keys = ['ArrowRight', 'Enter', 'Escape', 'Enter', 'ArrowLeft', 'Space', '2', '3'];
  for (const key of keys) await page.keyboard.press(key);

  await startTrial(page, 4);
  await type(page, 'AC A');
  // The last second runs out by itself, with a disk in the air.
  await sleepDevice(page, 299);
  await page.locator('[data-trial]').waitFor({ state: 'detached' });
  await type(page, 'B');
  await see(page, 'Your results are saved.');

  const moves = await lab.stored('pilot', 'moves');
  const columns =
    'trial from to disk legal state_after distance_after progress counterintuitive input';
  expect(linesOf(moves, columns)).toEqual([
    '1 A B 1 true AB 2 closer false mouse',
    '1 A B 2 false AB 2 - false mouse',
    '1 A C 2 true CB 1 closer false mouse',
    '1 B C 1 true CC 0 closer false mouse',
    '2 A B 1 true AAB 7 sideways false touch',
    '2 B C 1 true AAC 6 closer false touch',
    '2 A B 2 true ABC 5 closer false touch',
    '2 C B 1 true ABB 4 closer true touch',
    '2 A C 3 true CBB 3 closer false touch',
    '2 B A 1 true CBA 2 closer false touch',
    '2 B C 2 true CCA 1 closer false touch',
    '2 A C 1 true CCC 0 closer false touch',
    '3 A C 2 true CB 1 closer false keyboard',
    '3 B C 1 true CC 0 closer false keyboard',
    '4 A C 1 true AAC 6 closer false keyboard',
  ]);
  const trials = await lab.stored('pilot', 'trials');
  expect(
    linesOf(trials, 'outcome optimal moves excess_moves violations putbacks final_distance'),
  ).toEqual([
    'solved true 3 0 1 0 0',
    'solved false 8 1 0 1 0',
    'solved true 2 0 0 1 0',
    'timeout false 1 - 0 0 6',
  ]);
  const lastMoveTimes = [3, 11, 13].map((at) => expect.closeTo(Number(moves[at]!.time_ms), 2));
  expect(trials.map((row) => Number(row.total_ms))).toEqual([...lastMoveTimes, 300_000]);
  expect(trials.map((row) => row.flags).join()).not.toMatch(/disagrees|synthetic|backwards/);
  expect([...origins]).toEqual([lab.url]);
});

async function dragByTouch(page: Page, from: string, to: string) {
  const touch = await page.context().newCDPSession(page);
  const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [start] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [end] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('planning, feedback, the pause, the move limit and giving up', async () => {
  const lab = await startLab([
    studyOf(
      '{ disks: 3, planning_s: 300, move_limit: 7, pause_s: 600 }, { disks: 3, allow_give_up: true }',
      'feedback: every-move',
    ),
  ]);
  const page = await newVisitor(PHONE);
  await openFirstTrial(page, `${lab.url}/s/pilot`);
  await page.keyboard.press('A');
  await see(page, 'Not yet.');
  await sleepDevice(page, 300);
  await see(page, 'You can start now.');

  await dragByTouch(page, 'A', 'C');
  await see(page, 'That move brought you closer.');
  await tap(page, 'B');
  await see(page, 'That peg has no disk.');
  await tap(page, 'CA');
  await see(page, 'That move took you further away.');
  await tap(page, 'AB');
  await see(page, 'That move brought you no closer.');
  await see(page, '3 of 7');
  await type(page, 'BC AB CB AC');
  await see(page, 'A short pause');
  expect(await button(page, 'Start').isDisabled()).toBe(true);
  await see(page, 'Your moves: 7. Moves still needed: 3.');
  await checkScreen(page, 'pause');
  await page.addInitScript('{ const now = Date.now; Date.now = () => now() + 899_000; }');
  await page.reload();

  await startTrial(page, 2);
  await peg(page, 'A').evaluate((element: HTMLElement) => element.click());
  await peg(page, 'C').evaluate((element: HTMLElement) => element.click());
  await press(page, 'Give up');
  await press(page, 'Press again to give up');
  await button(page, 'Continue').waitFor();
  await checkScreen(page, 'result');
  await press(page, 'Continue');
  await see(page, 'Your results are saved.');

  const trials = await lab.stored('pilot', 'trials');
  expect(linesOf(trials, 'outcome moves')).toEqual(['move_limit 7', 'gave_up 1']);
  expect(trials[1]!.flags).toBe('synthetic_input');
  const events = await lab.stored('pilot', 'events');
  const refused = events.filter((row) => row.type === 'refused_pickup');
  expect(linesOf(refused, 'from reason')).toEqual(['A planning', 'B empty_peg']);
  expect(JSON.parse(events.find((row) => row.type === 'move')!.event!)).toMatchObject({
    input: 'touch',
    gesture: 'drag',
  });
});

test('hidden time is logged, and the limit holds while timers stand still', async () => {
  const lab = await startLab([studyOf('{ disks: 3, time_limit_s: 60 }')]);
  const page = await newVisitor();
  await openFirstTrial(page, `${lab.url}/s/pilot`);
  await sleepDevice(page, 600);
  await see(page, 'Your results are saved.');
  const [trial] = await lab.stored('pilot', 'trials');
  expect(trial).toMatchObject({ outcome: 'timeout', total_ms: '60000', flags: 'hidden' });
});

const SIZES = [
  [360, 640],
  [640, 360],
  [320, 480],
  [1280, 720],
] as const;
const EVERYTHING = 'time_limit_s: 600\nmove_limit: 2x\nshow_minimum: true\nallow_give_up: true';

test.each([
  ['three-disks', '{ disks: 3 }', 'time_limit_s: 600'],
  ['ten-disks', '{ disks: 10, pegs: 4, subgoal: ABBBBBBBBB }', `${EVERYTHING}\nlanguage: de`],
  [
    'five-pegs',
    '{ disks: 8, pegs: 5, subgoal: ABBBCCDD }',
    `${EVERYTHING}\nlanguage: ar\ntexts: { goal: الهدف, moves: الحركات }`,
  ],
])('the board with %s fits every screen without scrolling', async (name, problem, top) => {
  const lab = await startLab([studyOf(problem, top)]);
  const page = await newVisitor({ ...DESKTOP, reducedMotion: 'reduce' });
  await page.goto(`${lab.url}/s/pilot`);
  await page.locator('.jspsych-btn').click();
  await page.locator('.example').waitFor();
  await page.locator('.jspsych-btn').click();
  await page.locator('.jspsych-btn').click();
  await seeBoard(page, 1);
  await type(page, 'AC A');
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await checkScreen(page, name);

  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      const parts = [
        ...document.querySelectorAll('[data-peg], figure, .hanoi-meter, .hanoi-give-up'),
      ];
      const outside = parts.filter((part) => {
        const { left, right, top: above, bottom } = part.getBoundingClientRect();
        return left < 0 || above < 30 || right > innerWidth || bottom > innerHeight;
      });
      return {
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
        outside: outside.length,
      };
    });
    expect(faults, `${width} x ${height}`).toEqual({ scrolls: false, outside: 0 });
    expect((await peg(page, 'A').boundingBox())!.width).toBeGreaterThan(44);
    if (process.env.HANOI_LAB_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.HANOI_LAB_SCREENSHOTS}/${name}-${width}.png` });
  }
  expect((await centreOf(page, 'A')).x).toBeLessThan((await centreOf(page, 'B')).x);
});

test('a double click skips no screen, lifts no disk and gives nothing up', async () => {
  const top = 'instructions: [One, Two]\nallow_give_up: true';
  const lab = await startLab([studyOf('{ start: BBB, goal: CCC }', top)]);
  const page = await newVisitor();
  const doubleClick = (name: string) => button(page, name).dblclick({ delay: 20 });
  await openLink(page, `${lab.url}/s/pilot`);
  await see(page, 'One');
  await doubleClick('Continue');
  await see(page, 'Two');
  await press(page, 'Continue');
  await doubleClick('Start');
  await doubleClick('Give up');
  await type(page, 'BC');
  await seeBoard(page, 1, 'BBC');
});
