import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectText, openDashboard } from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import {
  checkScreen,
  linesOf,
  openLink,
  PHONE,
  press,
  see,
  solveOnScreen,
  startTrial,
  useChromium,
} from '../support/participant.ts';
import { jobResult } from '../support/researcher.ts';

const newVisitor = useChromium();

test('the example of problem order is played to its end, through reloads and offline', async () => {
  const lab = await startLab([readFileSync('studies/problem-order.yaml', 'utf8')]);
  const page = await newVisitor(PHONE);
  const point = (name: string | RegExp, group: string | RegExp = /./) =>
    page.getByRole('group', { name: group }).getByRole('radio', { name });

  await page.goto(`${lab.url}/s/problem-order`);
  await press(page, 'I agree to take part');
  await press(page, 'Continue');
  await page.getByLabel('How old are you?').fill('30.5');
  await press(page, 'Continue');
  await see(page, 'Please type a whole number.');
  await page.getByLabel('How old are you?').fill('30');
  await press(page, 'Continue');

  await startTrial(page, 1);
  await solveOnScreen(page);
  await point('7 Completely sure').check();
  await page.reload();
  await expect.poll(() => point('7').isChecked()).toBe(true);
  await checkScreen(page, 'rating');
  await press(page, 'Continue');

  await page.context().setOffline(true);
  for (const trial of [2, 3, 4, 5, 6]) {
    await startTrial(page, trial);
    await solveOnScreen(page);
    await see(page, 'How sure are you');
    expect(await page.locator(':checked').count()).toBe(0);
    await page.keyboard.press(`${trial}`);
    await page.keyboard.press('Enter');
  }

  await point('Very well', 'I worked out').check();
  await point('Not at all', 'I tried moves').check();
  // The page loads again, and still cannot reach the server.
  await page.route('**/api/**', (route) => route.abort());
  await page.context().setOffline(false);
  await page.reload();
  await press(page, 'Continue');
  await see(page, 'Please answer this question.');
  // The first row without an answer has the focus.
  for (const key of ['ArrowRight', 'Tab', 'ArrowRight', 'ArrowRight'])
    await page.keyboard.press(key);
  await page.getByLabel('I built small towers').check();
  await page.evaluate(() => scrollTo(0, 0));
  await checkScreen(page, 'scale');
  await press(page, 'Continue');
  await see(page, 'Some people met the puzzles');
  await press(page, 'Continue');
  await page.unroute('**/api/**');
  await see(page, 'ORDER-DONE');

  const answers = await lab.stored('problem-order', 'answers');
  expect(
    linesOf(answers, 'question trial item value score scale_total check_passed resumed'),
  ).toEqual([
    'age - - 30 - - true false',
    'confidence 1 - 7 7 - - true',
    ...[2, 3, 4, 5, 6].map((trial) => `confidence ${trial} - ${trial} ${trial} - - false`),
    'planning - 1 4 4 11 - true',
    'planning - 2 1 4 11 - true',
    'planning - 3 2 - 11 true true',
    'planning - 4 3 3 11 - true',
    'methods - 1 0 - - - true',
    'methods - 2 1 - - - true',
    'methods - 3 0 - - - true',
    'report - - - - - - true',
  ]);
  const times = answers
    .filter((row) => row.question === 'planning')
    .map((row) => Number(row.rt_ms));
  expect(times[0]).toBeGreaterThan(0);
  expect(times).toEqual(times.toSorted((a, b) => a - b));

  const view = `studies/problem-order/sessions/${answers[0].session}`;
  const dashboard = await openDashboard(await newVisitor(), lab, view);
  const table = dashboard.getByRole('table', { name: 'Answers' });
  await expectText(table, /Not at all \(1\), reversed to 4[^]*Total of planning\s+11/);
  await table.scrollIntoViewIfNeeded();
  await checkScreen(dashboard, 'session-answers');

  await jobResult(lab, 'POST', '/studies/problem-order/simulation');
  await dashboard.goto(`${lab.url}/admin#/studies/problem-order/performance?data=simulated`);
  await dashboard.reload();
  await dashboard
    .getByText("Cronbach's alpha for the 3 items of planning")
    .scrollIntoViewIfNeeded();
  await checkScreen(dashboard, 'results-scales');
});

test('someone who is screened out offline is thanked, and gets only the code for that', async () => {
  const lab = await startLab([
    `id: pilot
title: Pilot study
recruiter: { type: open, completion_code: FINISHED, screened_out_code: SCREENED }
questions_before:
  - { id: seen, text: Have you seen this puzzle?, choices: [Yes, No], eligible: No }
  - id: likes
    labels: [Strongly disagree, Disagree, Somewhat disagree, Neutral, Somewhat agree, Agree, Strongly agree]
    items: [I like puzzles.]
  - { id: awake, text: How awake are you?, type: rating, min: 0, max: 10 }
blocks: [{ name: test, problems: [{ disks: 2 }] }]`,
  ]);
  const page = await newVisitor(PHONE);
  await openLink(page, `${lab.url}/s/pilot`);
  await see(page, 'How the puzzle works');
  await page.context().setOffline(true);
  await press(page, 'Continue');
  await page.getByLabel('Yes').check();
  await page.getByRole('radio', { name: '5 Somewhat agree' }).check();
  await page.getByRole('radio', { name: '10' }).check();
  await checkScreen(page, 'long-labels');
  await press(page, 'Continue');
  await see(page, 'Sending your results');
  await page.context().setOffline(false);
  await see(page, 'SCREENED');
  await page.reload();
  await see(page, 'You have done nothing wrong');
  await see(page, 'SCREENED');
  await checkScreen(page, 'screened-out');
  expect(
    linesOf(await lab.stored('pilot', 'sessions'), 'status answer_seen total_likes answer_awake'),
  ).toEqual(['screened_out Yes 5 10']);
});
