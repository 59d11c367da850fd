import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  expectAccessible,
  expectRows,
  expectText,
  follow,
  openDashboard,
} from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import {
  checkScreen,
  linesOf,
  openLink,
  PHONE,
  press,
  see,
  solveOnScreen,
  useChromium,
} from '../support/participant.ts';
import { letDaysPass } from '../support/researcher.ts';

const newVisitor = useChromium();

async function begin(page: Page, title: string) {
  await see(page, title);
  await press(page, 'Start');
  await page.locator('[data-trial]').waitFor();
}

async function solve(page: Page, title: string) {
  await begin(page, title);
  await solveOnScreen(page);
}

async function giveUp(page: Page, title: string) {
  await begin(page, title);
  await press(page, 'Give up');
  await press(page, 'Press again to give up');
}

async function read(page: Page, text: string) {
  await see(page, text);
  await press(page, 'Continue');
}

test('the adaptive assessment over two visits, on two devices, through a reload and offline', async () => {
  const lab = await startLab([readFileSync('studies/two-visits.yaml', 'utf8')]);
  const phone = await newVisitor(PHONE);
  await openLink(phone, `${lab.url}/s/two-visits`);
  await read(phone, 'How the puzzle works');
  await solve(phone, 'Practice 1 of 1');
  await read(phone, 'Six puzzles');
  await solve(phone, 'Puzzle 1 of 6');
  for (const number of [2, 3, 4, 5, 6]) await giveUp(phone, `Puzzle ${number} of 6`);
  await see(phone, /Visit 2 of 2 opens on \w+day/);
  await checkScreen(phone, 'visit-end');
  const personalLink = (await phone.locator('code').textContent())!;

  const laptop = await newVisitor();
  await laptop.goto(personalLink);
  await see(laptop, 'It is not time yet');
  await checkScreen(laptop, 'visit-early');
  await letDaysPass(lab, 7);
  const dashboard = await openDashboard(await newVisitor(), lab, 'studies/two-visits');
  await expectRows(dashboard, 'People by visit', [
    ['test', '0', '0', '0', '0', '1'],
    ['retest', '1', '0', '0', '0', '0'],
  ]);
  await expectText(
    dashboard.getByRole('table', { name: 'People by their next visit' }),
    personalLink,
  );
  await expectAccessible(dashboard, 'visits-overview');

  // The first browser needs only the plain link.
  await phone.goto(`${lab.url}/s/two-visits`);
  await see(phone, 'Welcome back');
  await checkScreen(phone, 'visit-due');
  await press(laptop, 'Try again');
  await read(laptop, 'This is visit 2 of 2.');
  await read(laptop, 'How the puzzle works');
  await press(phone, 'Continue');
  await see(phone, 'This ID has already been used');
  await read(laptop, 'Six puzzles');
  await solve(laptop, 'Puzzle 1 of 6');
  await begin(laptop, 'Puzzle 2 of 6');
  await laptop.reload();
  await laptop.locator('[data-trial]').waitFor();
  await laptop.context().setOffline(true);
  await solveOnScreen(laptop);
  await giveUp(laptop, 'Puzzle 3 of 6');
  await giveUp(laptop, 'Puzzle 4 of 6');
  await laptop.context().setOffline(false);
  await giveUp(laptop, 'Puzzle 5 of 6');
  await solve(laptop, 'Puzzle 6 of 6');
  await see(laptop, 'Your results are saved.');
  await phone.goto(personalLink);
  await see(phone, 'You have done every visit');

  const people = await lab.stored('two-visits', 'participants');
  expect(people[1].participant).toBe(people[0].participant);
  expect(linesOf(people, 'visit level_reached')).toEqual(['test 3', 'retest 5']);
  expect(Number(people[1].days_since_last_visit)).toBeCloseTo(7, 1);
  const trials = await lab.stored('two-visits', 'trials');
  const [first, second] = ['test', 'retest'].map((visit) =>
    linesOf(
      trials.filter((row) => row.visit === visit),
      'start goal',
    ),
  );
  expect(second.filter((problem) => first.includes(problem))).toEqual([]);
  await follow(dashboard, 'Performance');
  await see(dashboard, 'Test–retest reliability, test to retest');
});

const twoVisits = (top: string) => `
id: pilot
title: Pilot
consent: May we?
max_participants: 1
${top}
blocks: [{ name: test, problems: [{ disks: 1 }] }]
visits:
  - { name: pre, blocks: [test], completion_code: WAVEONE }
  - { name: post, blocks: [test], after_days: 7, within_days: 3, completion_code: WAVETWO }
`;

async function playVisit(page: Page) {
  await read(page, 'How the puzzle works');
  await solve(page, 'Puzzle 1 of 1');
  await see(page, 'Your results are saved.');
}

test("Prolific's second wave is too early, too late or due, and never shows the first code", async () => {
  const lab = await startLab([twoVisits('recruiter: { type: prolific }')]);
  const wave = (number: number) =>
    `${lab.url}/s/pilot?PROLIFIC_PID=${'5f3a'.repeat(6)}&STUDY_ID=s${number}&SESSION_ID=x${number}`;
  const page = await newVisitor(PHONE);
  await page.goto(wave(1));
  await press(page, 'I agree to take part');
  await playVisit(page);
  await see(page, 'WAVEONE');
  await page.goto(wave(2));
  await see(page, 'It is not time yet');
  expect(await page.content()).not.toContain('WAVEONE');
  await letDaysPass(lab, 11);
  await press(page, 'Try again');
  await see(page, 'This visit is no longer open');
  await letDaysPass(lab, -3);
  await press(page, 'Try again');
  await read(page, 'This is visit 2 of 2.');
  await playVisit(page);
  await page.reload();
  await see(page, 'WAVETWO');
  expect(await page.content()).not.toContain('WAVEONE');
});

test('in the lab, a typed ID leads to the next visit, without group or consent, in a full study', async () => {
  const groups = 'assign_by: group\nconditions: [{ name: patients }, { name: controls }]';
  const lab = await startLab([twoVisits(`recruiter: { type: lab }\n${groups}`)]);
  const params = { id: 'P1', group: 'controls' };
  await (await lab.start('pilot', { params, consented_version: 1 })).finish();
  await letDaysPass(lab, 7);
  const page = await newVisitor();
  await page.goto(`${lab.url}/s/pilot`);
  await page.getByLabel('Participant ID').fill('p1');
  await press(page, 'Continue');
  await read(page, 'This is visit 2 of 2.');
  await playVisit(page);
  expect(linesOf(await lab.stored('pilot', 'sessions'), 'condition visit status')).toEqual([
    'controls pre finished',
    'controls post finished',
  ]);
});
