import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { startLab } from '../support/lab.ts';
import {
  button,
  checkScreen,
  linesOf,
  openFirstTrial,
  PHONE,
  press,
  see,
  seeBoard,
  startTrial,
  tap,
  type,
  useChromium,
} from '../support/participant.ts';
import { scratchFolder } from '../support/scratch.ts';

const newVisitor = useChromium();

/** Keeps the pitch of each sound, and when it is due on the audio clock. */
function listenIn() {
  window.sounds = [];
  OscillatorNode.prototype.start = function (at_s) {
    window.sounds.push({ hertz: this.frequency.value, at_s });
    AudioScheduledSourceNode.prototype.start.call(this, at_s);
  };
}

async function countBeeps(page: Page, miscount = 0) {
  await press(page, 'Play the beeps');
  await press(page, `${(await page.evaluate(() => window.sounds.splice(0).length)) + miscount}`);
}

const untilFree = (page: Page) => page.locator('.hanoi-locked').waitFor({ state: 'detached' });

const STUDY = `
id: pilot
title: Pilot study
blocks:
  - name: test
    problems:
      - { disks: 2, time_limit_s: 600, interrupt: { after_moves: [1, 2], duration_s: 4, task: arithmetic } }
      - { disks: 2, input: typed, lockout_s: 2 }
      - { disks: 2, goal_view: on-request, goal_delay_s: 0.3 }
`;

test('sums, a reload in an interruption, typed moves, a lock-out and a hidden goal, by touch', async () => {
  const lab = await startLab([STUDY]);
  const page = await newVisitor(PHONE);
  const scripts = new Set<string>();
  page.on('request', (request) => scripts.add(/\/([a-z-]+)-[^/]{8}\.js$/.exec(request.url())?.[1]));
  await openFirstTrial(page, `${lab.url}/s/pilot`);
  expect(scripts).toContain('interrupt');
  expect(scripts).not.toContain('secondary');

  await tap(page, 'AB');
  // Within the page, so that a slow machine cannot miss the sum.
  const sum = await page.waitForFunction(() => {
    const text = document.querySelector('.hanoi-sum')?.textContent;
    if (text) document.querySelectorAll('.hanoi-interruption button')[1].click();
    return (
      text && { text, board: getComputedStyle(document.querySelector('.hanoi-disk')).visibility }
    );
  });
  const { text, board } = await sum.jsonValue();
  expect(board).toBe('hidden');
  await seeBoard(page, 1, 'AB');
  await tap(page, 'AC');
  await page.reload();
  await seeBoard(page, 1, 'CB');
  await tap(page, 'BC');

  await startTrial(page, 2);
  await checkScreen(page, 'typed');
  for (const key of ['A', 'C', 'Delete', 'B', 'Enter']) await button(page, key).tap();
  await seeBoard(page, 2, 'AB');
  await untilFree(page);
  await page.keyboard.type('a to d\n');
  await see(page, 'Type where from and where to, such as AC.');
  // The last key comes during the lock-out, and is not kept for later.
  await page.keyboard.type('a c\nb');
  await untilFree(page);
  await page.getByRole('textbox', { name: 'Your move' }).fill('');
  await page.keyboard.type('23\n');

  await startTrial(page, 3);
  const goal = page.getByRole('figure', { name: 'Goal' }).getByRole('img');
  expect(await goal.count()).toBe(0);
  expect(await page.locator('#hanoi-briefing').textContent()).not.toContain('Peg C');
  await checkScreen(page, 'goal-hidden');
  await button(page, 'Hold to see the goal').hover();
  await page.mouse.down();
  await goal.waitFor();
  await page.mouse.up();
  await goal.waitFor({ state: 'hidden' });
  await page.keyboard.down('g');
  await goal.waitFor();
  await tap(page, 'AB');
  await goal.waitFor({ state: 'hidden' });
  await tap(page, 'AC BC');
  await see(page, 'Thank you');

  const trials = await lab.stored('pilot', 'trials');
  expect(linesOf(trials, 'outcome moves resumptions interruptions goal_views input')).toEqual([
    'solved 3 2 1 - direct',
    'solved 3 0 0 - typed',
    'solved 3 0 0 2 direct',
  ]);
  expect(trials.map(({ flags }) => flags).join()).not.toContain('disagrees');
  expect(Number(trials[0].waited_ms)).toBeGreaterThanOrEqual(8000);
  expect(Number(trials[1].waited_ms)).toBeCloseTo(4000);

  const moves = await lab.stored('pilot', 'moves');
  expect(linesOf(moves.slice(1, 6), 'after_interruption interrupted input')).toEqual([
    'true false touch',
    'true true touch',
    'false false touch',
    'false false keyboard',
    'false false keyboard',
  ]);
  expect(moves[1].resumption_lag_ms).toBe(moves[1].net_latency_ms);
  expect(moves[2].resumption_lag_ms).toBe('');

  const [left, right, shown] = text.match(/\d+/g).map(Number);
  expect((await lab.stored('pilot', 'probes'))[0]).toMatchObject({
    stimulus: text,
    outcome: left + right === shown ? 'hit' : 'false_alarm',
  });
});

test('the plugin checks the sound, plays tones and a metronome, and `score` reads them', async () => {
  const page = await newVisitor();
  await page.evaluate(listenIn);
  await page.addScriptTag({ path: 'node_modules/jspsych/dist/index.browser.min.js' });
  await page.addScriptTag({ path: 'dist/plugin/index.browser.js' });
  const saved = page.evaluate(async () => {
    const jsPsych = initJsPsych();
    window.tones = 0;
    await jsPsych.run([
      {
        type: jsPsychTowerOfHanoi,
        start: 'AA',
        goal: 'CC',
        pause_s: 0,
        on_event: ({ type: what }) => (window.tones += Number(what === 'tone')),
        timeline: [
          { secondary: { task: 'tones', every_s: 0.5, target_share: 1 } },
          {
            secondary: { task: 'metronome', every_s: 0.25 },
            interrupt: { at_random: 1, duration_s: 0.2 },
          },
        ],
      },
    ]);
    return jsPsych.data.get().csv();
  });

  await countBeeps(page, 1);
  await see(page, 'That was not the number');
  await countBeeps(page);
  await press(page, 'Start the puzzle');
  await seeBoard(page, 1);
  await page.waitForFunction(() => window.tones >= 2);
  // The space bar is a response, and does not put the lifted disk back.
  await page.keyboard.type('a bacbc');

  await see(page, 'Speak while you solve');
  const tones = await page.evaluate(() => window.sounds.splice(0));
  expect(new Set(tones.map(({ hertz }) => hertz))).toEqual(new Set([880]));
  await press(page, 'Start the puzzle');
  await page.waitForFunction(() => window.sounds.length >= 3);
  for (const move of ['AB', 'AC', 'BC']) {
    await seeBoard(page, 2);
    await type(page, move);
  }

  const file = join(scratchFolder(), 'p1.csv');
  writeFileSync(file, await saved);
  const scored = async (table: string) =>
    parse((await hanoiLab(['score', file, '--table', table])).stdout, { columns: true });
  expect(linesOf(await scored('trials'), 'moves putbacks tone_hits resumptions')).toEqual([
    '3 0 1 0',
    '3 0 - 1',
  ]);
  const probes = await scored('probes');
  expect(probes[0]).toMatchObject({ trial: '1', stimulus: 'high', outcome: 'miss' });
});
