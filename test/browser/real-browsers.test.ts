// What participants' own browsers and devices do to the page.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';
import {
  button,
  centreOf,
  checkScreen,
  linesOf,
  openFirstTrial,
  openLink,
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

/** As Chrome does: each text is replaced by two nested `<font>` elements, now and as it appears. */
function translatePage() {
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement!.closest('font, textarea, [translate=no]'))
        continue;
      const [outer, inner] = [document.createElement('font'), document.createElement('font')];
      inner.textContent = `«${text.data}»`;
      outer.append(inner);
      text.replaceWith(outer);
    }
  }
  translate();
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
}

test('a translated page works and is flagged, and a form keeps its answers through a reload', async () => {
  const lab = await startLab([
    studyOf(
      '{ disks: 2, time_limit_s: 600, allow_give_up: true }',
      `consent: May we?
questions_before:
  - { id: age, text: Age?, type: number }
  - { id: hand, text: Hand?, choices: [Left, Right] }
  - { id: why, text: Why? }`,
    ),
  ]);
  const page = await newVisitor();
  const clickWord = (word: string) => page.getByText(`«${word}»`, { exact: true }).click();
  await page.goto(`${lab.url}/s/pilot`);
  await page.evaluate(translatePage);
  await clickWord('I agree to take part');
  await clickWord('Continue');
  await page.getByLabel('Age?').fill('२५');
  await clickWord('Right');
  await page.getByLabel('Why?').fill('A long story');

  await page.reload();
  await page.evaluate(translatePage);
  expect(await page.getByLabel('Why?').inputValue()).toBe('A long story');
  await clickWord('Continue');
  await clickWord('Withdraw');
  await clickWord('No, stay');
  await clickWord('Start');
  await seeBoard(page, 1);
  const label = await page.getByText('«Time left»').elementHandle();
  await see(page, /^9:5\d$/);
  expect(await label!.evaluate((node) => node.isConnected)).toBe(true);
  await type(page, 'AB');
  await clickWord('Give up');
  await clickWord('Press again to give up');
  await see(page, 'Your results are saved.');

  const sessions = await lab.stored('pilot', 'sessions');
  expect(linesOf(sessions, 'answer_age answer_hand answer_why')).toEqual(['25 Right A long story']);
  expect(sessions[0]!.flags).toContain('translated');
  const trials = await lab.stored('pilot', 'trials');
  expect(linesOf(trials, 'outcome moves flags')).toEqual(['gave_up 1 translated']);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('"values');
});

test.each([
  ['a lost script', (page: Page) => page.route('**/*.js', (route) => route.abort())],
  ['a lost stylesheet', (page: Page) => page.route('**/*.css', (route) => route.abort())],
  ['an old browser', (page: Page) => page.addInitScript('delete Array.prototype.findLast')],
])('%s gets a message in the language of the study, and takes no ID', async (name, spoil) => {
  const lab = await startLab([studyOf('{ disks: 2 }', 'language: es\nrecruiter: { type: lab }')]);
  const page = await newVisitor(PHONE);
  await spoil(page);
  await page.goto(`${lab.url}/s/pilot?id=p1`);
  await see(page, 'abra el enlace en un navegador actualizado');
  expect(await lab.stored('pilot', 'sessions')).toEqual([]);
  if (name !== 'a lost script') return;

  await page.evaluate(() => document.getAnimations().forEach((each) => each.finish()));
  await checkScreen(page, 'not-started');
  await page.unrouteAll();
  await page.getByRole('link').click();
  await page.locator('.jspsych-btn').waitFor();
  expect(await page.getByText('navegador').count()).toBe(0);
});

test('each disturbance leaves an event, and a flag on its own trial', async () => {
  const top = 'fullscreen: true\ndevice: { min_width_px: 800 }\ntime_limit_s: 600';
  const lab = await startLab([studyOf(Array(5).fill('{ start: AB, goal: AC }').join(), top)]);
  const page = await newVisitor();
  const logged = async () => (await lab.stored('pilot', 'events')).map((row) => row.type);
  const untilLogged = (name: string, times = 1) =>
    expect.poll(async () => (await logged()).filter((each) => each === name)).toHaveLength(times);
  await openLink(page, `${lab.url}/s/pilot`);
  await press(page, 'Use full screen');
  await press(page, 'Continue');
  await startTrial(page, 1);
  await page.evaluate(() => ['blur', 'focus'].forEach((name) => dispatchEvent(new Event(name))));
  await type(page, 'BC');

  await startTrial(page, 2);
  await page.evaluate('{ const now = Date.now; Date.now = () => now() + 3_600_000; }');
  await untilLogged('sleep');
  await type(page, 'BC');

  await startTrial(page, 3);
  await page.evaluate(() => document.exitFullscreen());
  await untilLogged('fullscreen', 2);
  await type(page, 'BC');

  await startTrial(page, 4);
  await page.setViewportSize({ width: 700, height: 720 });
  await untilLogged('small_window');
  await page.setViewportSize({ width: 900, height: 720 });
  await untilLogged('small_window', 2);
  await type(page, 'BC');

  // The clock is still an hour ahead, and the next page has the right time again.
  await startTrial(page, 5);
  await untilLogged('trial_start', 5);
  await page.goto('about:blank');
  await page.waitForTimeout(1500);
  await page.addInitScript("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })");
  await page.goto(`${lab.url}/s/pilot`);
  await seeBoard(page, 5);
  await type(page, 'BC');
  await untilLogged('trial_end', 5);

  const trials = await lab.stored('pilot', 'trials');
  expect(trials.map(({ outcome, flags }) => `${outcome} ${flags}`)).toEqual([
    'solved lost_focus',
    'solved slept',
    'solved left_fullscreen',
    'solved left_fullscreen small_window',
    expect.stringMatching(/^solved .*interrupted .*clock_set_back left_fullscreen$/),
  ]);
  expect(Number(trials[1]!.slept_ms)).toBeGreaterThan(3_599_000);
  expect(Number(trials[4]!.total_ms)).toBeGreaterThan(1500);
});

/** A stroke across the board in a few milliseconds, which Chrome takes for a fling. */
async function flick(page: Page, from: string, to: string) {
  const touch = await page.context().newCDPSession(page);
  const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
  const now = Date.now() / 1000;
  for (let step = 0; step <= 6; step++) {
    await touch.send('Input.dispatchTouchEvent', {
      type: step === 0 ? 'touchStart' : step < 6 ? 'touchMove' : 'touchEnd',
      touchPoints: step < 6 ? [{ x: start.x + ((end.x - start.x) * step) / 5, y: start.y }] : [],
      timestamp: now + step * 0.004,
    });
  }
}

test('a fast drag costs no tap, a held Enter gives nothing up, and a failure is not "Solved"', async () => {
  const lab = await startLab([
    studyOf(
      '{ start: BA, goal: BC }, { start: AB, goal: AC, pass: optimal, feedback: after-trial }',
      'allow_give_up: true',
    ),
  ]);
  const page = await newVisitor(PHONE);
  await openFirstTrial(page, `${lab.url}/s/pilot`);
  await flick(page, 'A', 'C');
  await button(page, 'Start').tap();
  await seeBoard(page, 2);

  await button(page, 'Give up').focus();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await tap(page, 'BA AC');
  await page.locator('.result').getByText('Too many moves').waitFor();
  await press(page, 'Continue');
});

const CROWDED = studyOf(
  '{ start: ABCDABCD, goal: DCBADCAB, pegs: 4, subgoal: halfway }',
  `language: de
time_limit_s: 600
move_limit: 2x
feedback: every-move
show_minimum: true
allow_give_up: true`,
);

test('on a zoomed phone, or with a large font, the goal and the disks can be seen and touched', async () => {
  const lab = await startLab([CROWDED]);
  const page = await newVisitor({ ...PHONE, viewport: { width: 188, height: 333 } });
  const browser = await page.context().newCDPSession(page);
  const folder = process.env.HANOI_LAB_SCREENSHOTS;
  await page.goto(`${lab.url}/s/pilot`);
  await page.locator('.jspsych-btn').tap();
  for (const screen of ['.example', '.limits']) {
    await page.locator(screen).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(188);
    if (folder) await page.screenshot({ path: `${folder}/zoomed${screen}.png`, fullPage: true });
    await page.locator('.jspsych-btn').tap();
  }

  for (const [width, height, fontPx] of [
    [188, 333, 16],
    [333, 188, 16],
    [568, 232, 16],
    [360, 640, 32],
    [640, 360, 24],
  ] as const) {
    const size = `${width}x${height}-${fontPx}`;
    await seeBoard(page, 1);
    await page.setViewportSize({ width, height });
    await browser.send('Page.setFontSizes', { fontSizes: { standard: fontPx } });
    await page.reload();
    await seeBoard(page, 1);
    const found = await page.evaluate(() => {
      const boxes = (selector: string) =>
        [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
      const parts = boxes('.hanoi-meter > *, figure, [data-trial], .hanoi-message, .hanoi-give-up');
      const overlap = (one: DOMRect, other: DOMRect) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
        Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
      return {
        width: document.documentElement.scrollWidth,
        unseen: boxes('.hanoi-disk').filter(({ top, bottom }) => top < 0 || bottom > innerHeight),
        overlaps: parts.filter((one) =>
          parts.some((other) => one !== other && overlap(one, other)),
        ),
        diskPx: boxes('[data-trial] .hanoi-disk')[0]!.height,
        goalDiskPx: boxes('figure .hanoi-disk')[0]!.height,
        pegPx: boxes('[data-peg]')[0]!.width,
      };
    });
    await tap(page, 'DA');
    if (folder) await page.screenshot({ path: `${folder}/crowded-${size}.png` });
    await seeBoard(page, 1, 'ABCDABCA');
    await tap(page, 'AD');
    expect.soft(found, size).toMatchObject({ width, unseen: [], overlaps: [] });
    expect.soft(found.diskPx / fontPx, size).toBeGreaterThan(0.6);
    expect.soft(found.goalDiskPx / fontPx, size).toBeGreaterThan(0.37);
    expect.soft(found.pegPx, size).toBeGreaterThan(44);
  }
});
