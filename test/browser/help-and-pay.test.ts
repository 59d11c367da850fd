import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { expectAccessible, expectText, follow, openDashboard, stat } from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import {
  button,
  checkScreen,
  DESKTOP,
  drag,
  linesOf,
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
const STUDY = 'interruptions-and-bonus';
const ID = '5f3a'.repeat(6);

test('the example with interruptions, hints and a bonus, from its first screen to the payment', async () => {
  const source = readFileSync(`studies/${STUDY}.yaml`, 'utf8');
  const lab = await startLab([source.replaceAll('duration_s: 5', 'duration_s: 1.5')]);
  const page = await newVisitor(PHONE);
  const hint = page.getByRole('button', { name: /^Hint/ });
  const board = page.locator('.hanoi-board-live');
  async function sitThroughInterruption() {
    await board.waitFor({ state: 'hidden' });
    await board.waitFor({ state: 'visible' });
  }

  await page.goto(`${lab.url}/s/${STUDY}?PROLIFIC_PID=${ID}&STUDY_ID=s1&SESSION_ID=x1`);
  await press(page, 'I agree to take part');
  await press(page, 'Continue');
  await see(page, 'The puzzle will solve itself');
  await startTrial(page, 1);
  await type(page, 'AC');
  await checkScreen(page, 'demonstration');
  await page.reload();
  await see(page, 'A point adds 5 cents');
  await press(page, 'Continue');

  await see(page, 'Puzzle 1 of 2');
  await startTrial(page, 2);
  await hint.tap();
  await hint.tap();
  await see(page, 'Hint: move from A to C.');
  await page.reload();
  await see(page, 'Hint: move from A to C.');
  expect(await hint.textContent()).toBe('Hint (1 left) Points: −2H');
  await checkScreen(page, 'hint');
  await tap(page, 'AC AB CB AC');
  await sitThroughInterruption();
  await type(page, 'H BA H');
  await see(page, 'No hints are left.');
  await type(page, 'BC AC');
  await see(page, 'Points earned: 6. In all: 6.');
  await see(page, 'Puzzle 2 of 2');
  await checkScreen(page, 'points');

  await startTrial(page, 3);
  await expectText(page.locator('.hanoi-meter').last(), 'Points\n6');
  await drag(page, 'AB CA AB AC');
  await sitThroughInterruption();
  await drag(page, 'BA BC AC');
  await button(page, 'Continue').waitFor();
  await see(page, 'Points earned: 9. In all: 15.');
  await press(page, 'Continue');
  await see(page, 'REPLACE1');

  const trials = await lab.exported(STUDY, 'trials');
  expect(
    linesOf(trials, 'trial position outcome moves excess_moves hints resumptions points'),
  ).toEqual(['2 1 solved 7 0 2 1 6', '3 2 solved 7 1 0 1 9']);
  const moves = await lab.exported(STUDY, 'moves');
  expect(linesOf(moves, 'trial from to input hinted after_interruption')).toEqual([
    '2 A C touch true false',
    '2 A B touch false false',
    '2 C B touch false false',
    '2 A C touch false false',
    '2 B A keyboard true true',
    '2 B C keyboard false false',
    '2 A C keyboard false false',
    '3 A B mouse false false',
    '3 C A mouse false false',
    '3 A B mouse false false',
    '3 A C mouse false false',
    '3 B A mouse false true',
    '3 B C mouse false false',
    '3 A C mouse false false',
  ]);
  for (const move of moves.filter(({ resumption_lag_ms }) => resumption_lag_ms !== '')) {
    expect(move.latency_ms - move.resumption_lag_ms).toBeGreaterThanOrEqual(1499);
  }
  const events = await lab.exported(STUDY, 'events');
  expect(
    linesOf(
      events.filter((event) => event.type === 'hint'),
      'trial input',
    ),
  ).toEqual(['2 touch', '2 keyboard']);
  expect(
    linesOf(
      events.filter((event) => event.type === 'move' && event.trial === '1'),
      'from to input',
    ),
  ).toEqual(['A B demonstration', 'A C demonstration', 'B C demonstration']);
  expect(
    linesOf(await lab.exported(STUDY, 'payments'), 'recruiter_id finished points bonus'),
  ).toEqual([`${ID} true 15 0.75`]);

  const view = `studies/${STUDY}/payments`;
  const tab = await openDashboard(await newVisitor(DESKTOP), lab, view);
  const otherTab = await openDashboard(await newVisitor(PHONE), lab, view);
  const pay = 'Mark 1 as paid and get the lists';
  await button(otherTab, pay).waitFor();
  await expectText(stat(tab, 'Bonuses to pay'), '0.75');
  await checkScreen(tab, 'payments');
  await press(tab, pay);
  expect(await tab.getByRole('textbox', { name: 'Approval list' }).inputValue()).toBe(ID);
  await tab.context().grantPermissions(['clipboard-read']);
  await press(tab, 'Copy Bonus list');
  expect(await tab.evaluate(() => navigator.clipboard.readText())).toBe(`${ID},0.75`);
  await checkScreen(tab, 'payment');

  await press(otherTab, pay);
  await see(otherTab, 'has already been marked as paid');
  await expectText(stat(otherTab, 'Bonuses paid'), '0.75');
  expect(await otherTab.getByRole('textbox').count()).toBe(0);
  await expectAccessible(otherTab);

  await press(tab, 'Undo');
  await press(tab, 'Mark as unpaid');
  await button(tab, pay).waitFor();
  await follow(tab, trials[0].participant);
  await press(tab, 'Next move');
  await see(tab, 'It followed a hint.');
}, 180_000);

test('the plugin demonstrates, gives feedback on request and counts points, and score reads it', async () => {
  const page = await newVisitor({ ...PHONE, isMobile: false });
  await page.addScriptTag({ path: 'node_modules/jspsych/dist/index.browser.min.js' });
  await page.addScriptTag({ path: 'dist/plugin/index.browser.js' });
  const saved = page.evaluate<string>(`
    const jsPsych = initJsPsych();
    const shared = { type: jsPsychTowerOfHanoi, pause_s: 0, feedback: 'on-request', hints: 1,
      points: { solved: 5, per_excess_move: -1, by_attempt: [3, 2] }, attempt: 2 };
    jsPsych.run([
      { ...shared, start: 'A', goal: 'B', demonstrate: true, time_limit_s: 0.1 },
      { ...shared, start: 'AA', goal: 'CC' },
    ]).then(() => jsPsych.data.get().json());
  `);
  await seeBoard(page, 2);
  await press(page, 'Check my last move');
  await see(page, 'Make a move first.');
  await type(page, 'AC');
  expect(await page.locator('.hanoi-message').textContent()).not.toContain('closer');
  await type(page, 'F');
  await see(page, 'That move brought you no closer.');
  await type(page, 'CB AC BC');
  expect(JSON.parse(await saved)).toMatchObject([
    { outcome: 'demonstrated', moves: 0, final_state: 'B' },
    { outcome: 'solved', hints: 0, points: 6 },
  ]);

  const file = join(scratchFolder(), 'p1.json');
  writeFileSync(file, await saved);
  const { stdout } = await hanoiLab(['score', file, '--table', 'trials', '--format', 'jsonl']);
  expect(JSON.parse(stdout)).toMatchObject({ trial: 2, feedback_requests: 1, points: 6 });
});
