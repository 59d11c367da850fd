import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';
import {
  button,
  checkScreen,
  linesOf,
  PHONE,
  openLink,
  press,
  see,
  solveOnScreen,
  startTrial,
  studyOf,
  useChromium,
} from '../support/participant.ts';

const newVisitor = useChromium();
const example = (name: string) => readFileSync(`studies/${name}.yaml`, 'utf8');

test('the demo, under a base path', async () => {
  const lab = await startLab([example('demo')], { basePath: '/lab/hanoi' });
  const page = await newVisitor(PHONE);
  await openLink(page, `${lab.url}/s/demo`);
  await see(page, 'How the puzzle works');
  await checkScreen(page, 'instructions');
  await press(page, 'Continue');
  await see(page, 'Try an easy one first.');
  await press(page, 'Continue');
  await see(page, 'Practice 1 of 1');
  await solveTrial(1);
  await press(page, 'Continue');
  await see(page, 'Three timed puzzles');
  await checkScreen(page, 'block');
  await press(page, 'Continue');
  await solveTrial(2);
  await see(page, 'Puzzle 2 of 3');
  await see(page, 'Your moves: 7. That is the fewest possible.');
  await checkScreen(page, 'ready');
  await solveTrial(3);
  await solveTrial(4);
  await press(page, 'Continue');
  await see(page, 'About this demo');
  await checkScreen(page, 'debrief');
  await press(page, 'Continue');
  await see(page, 'Your results are saved.');
  await checkScreen(page, 'saved');

  expect(linesOf(await lab.exported('demo', 'trials'), 'practice optimal moves')).toEqual([
    'true true 3',
    'false true 7',
    'false true 5',
    'false true 9',
  ]);

  async function solveTrial(trial: number) {
    await startTrial(page, trial);
    await solveOnScreen(page);
  }
});

test('the Prolific study, from consent to the completion code', async () => {
  const lab = await startLab([example('prolific-feedback')]);
  const page = await newVisitor(PHONE);
  await page.goto(
    `${lab.url}/s/prolific-feedback?PROLIFIC_PID=${'5f3a'.repeat(6)}&STUDY_ID=s1&SESSION_ID=x1`,
  );
  await button(page, 'I agree to take part').waitFor();
  await checkScreen(page, 'consent');
  await press(page, 'I agree to take part');
  await press(page, 'Continue');

  await page.getByLabel('On any disk').check();
  await press(page, 'Continue');
  await see(page, 'That is not right.');
  await checkScreen(page, 'comprehension');
  await press(page, 'Read the instructions again');
  await see(page, 'How the puzzle works');
  await press(page, 'Continue');
  await page.getByLabel('On an empty peg or a larger disk').check();
  await press(page, 'Continue');

  await page.getByLabel('How old are you').fill('17');
  await press(page, 'Continue');
  await see(page, 'Please type 18 or more.');
  await see(page, 'Please answer this question.');
  await checkScreen(page, 'questions');
  await page.getByLabel('Not sure').check();
  await page.getByLabel('How old are you').fill('34');
  await page.keyboard.press('Enter');

  for (let trial = 1; trial <= 15; trial++) {
    await passText();
    await startTrial(page, trial);
    await solveOnScreen(page);
  }
  await page.getByLabel('How did you go about').fill('<b>Größte</b> zuerst');
  await press(page, 'Continue');
  await see(page, 'About this study');
  expect(await page.content()).not.toContain('REPLACE1');
  await press(page, 'Continue');
  await see(page, 'REPLACE1');
  await checkScreen(page, 'completion');
  expect(await page.getByRole('link', { name: 'Return to finish' }).getAttribute('href')).toBe(
    'https://app.prolific.com/submissions/complete?cc=REPLACE1',
  );

  const trials = await lab.exported('prolific-feedback', 'trials');
  expect(trials.filter((row) => row.optimal === 'true')).toHaveLength(15);
  const [session] = await lab.exported('prolific-feedback', 'sessions');
  expect(session).toMatchObject({ status: 'finished', comprehension_tries: '2', device: 'phone' });
  expect(Object.values(session!)).toEqual(
    expect.arrayContaining(['34', 'Not sure', '<b>Größte</b> zuerst']),
  );

  /** Which screens come before a trial depends on the condition. */
  async function passText() {
    while ((await page.locator('.jspsych-btn').textContent()) === 'Continue')
      await press(page, 'Continue');
  }
});

test('the lab assessment stops after two failed problems running', async () => {
  const lab = await startLab([example('lab-assessment')]);
  const page = await newVisitor();
  await page.goto(`${lab.url}/s/lab-assessment`);
  await page.getByLabel('Participant ID').fill('007');
  await checkScreen(page, 'lab-id');
  await press(page, 'Continue');
  await see(page, 'How the puzzle works');
  await press(page, 'Continue');
  await startTrial(page, 1);
  await solveOnScreen(page);
  await press(page, 'Continue');
  await see(page, 'twice in a row');
  await press(page, 'Continue');

  for (let played = 1; played <= 12; played++) {
    await press(page, 'Start');
    if (played <= 2) {
      await solveOnScreen(page);
    } else {
      await press(page, 'Give up');
      await press(page, 'Press again to give up');
    }
  }
  await press(page, 'Continue');
  await button(page, 'Next participant').waitFor();
  await see(page, 'Your results are saved.');
  await checkScreen(page, 'lab-end');

  const fiveFailures = (start: string) =>
    [1, 2, 3, 4, 5].map((attempt) => `${start} ${attempt} gave_up`);
  expect(linesOf(await lab.exported('lab-assessment', 'trials'), 'start attempt outcome')).toEqual([
    'AA 1 solved',
    'AA 1 solved',
    'AA 2 solved',
    ...fiveFailures('ABB'),
    ...fiveFailures('AAA'),
  ]);
});

test('a whole study in Firefox, by drag, click and keyboard, with a reload', async () => {
  const lab = await startLab([
    studyOf(
      '{ disks: 2 }, { disks: 2 }',
      'consent: May we?\nquestions_after: [{ id: how, text: How? }]',
    ),
  ]);
  const firefox = await launchFirefox();
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  const choose = (label: string) => page.locator(`button::-p-text(${label})`).click();
  const pegOf = async (name: string) =>
    (await page.waitForSelector(`[data-trial] [data-peg="${name}"]`))!;
  await page.goto(`${lab.url}/s/pilot`);
  await choose('I agree');
  await choose('Continue');
  await choose('Start');

  await (await pegOf('A')).hover();
  await page.mouse.down();
  await (await pegOf('B')).hover();
  await page.mouse.up();
  await page.reload();
  await page.waitForSelector('[data-trial="1"][data-state="AB"]');
  for (const name of 'ACBC') await (await pegOf(name)).click();

  await choose('Start');
  await page.waitForSelector('[data-trial="2"]');
  for (const name of 'ABACBC') await (await pegOf(name)).press(' ');
  await page.locator('textarea').fill('By hand');
  await choose('Continue');
  await page.waitForSelector('::-p-text(Your results are saved.)');

  expect(linesOf(await lab.exported('pilot', 'moves'), 'trial from to input interrupted')).toEqual([
    '1 A B mouse false',
    '1 A C mouse true',
    '1 B C mouse false',
    '2 A B keyboard false',
    '2 A C keyboard false',
    '2 B C keyboard false',
  ]);
  expect(linesOf(await lab.exported('pilot', 'trials'), 'putbacks violations')).toEqual([
    '0 0',
    '0 0',
  ]);
});
