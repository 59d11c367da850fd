// No test here follows a recruiter's address. They only read where it leads.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { RECRUITERS } from '../../core/recruiters/recruiters.ts';
import { withDatabase } from '../../db/database.ts';
import { grantReentry } from '../../db/sessions.ts';
import { requireStoredSession } from '../../db/session-reader.ts';
import { launchChromium } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';
import {
  button,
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
  type,
  useChromium,
} from '../support/participant.ts';

const newVisitor = useChromium();
const PROLIFIC = 'recruiter: { type: prolific, completion_code: DONE1, declined_code: NOPE1 }';
const PID = '5f3a9c0e7b1d2a4c6e8f0a1b';

async function begin(top: string, device?: typeof PHONE) {
  const lab = await startLab([studyOf('{ disks: 2 }', top)]);
  return { lab, page: await newVisitor(device), link: `${lab.url}/s/pilot` };
}

async function typeId(page: Page, id: string) {
  await page.getByLabel('Participant ID').fill(id);
  await press(page, 'Continue');
}

async function playFromInstructions(page: Page) {
  await see(page, 'How the puzzle works');
  await press(page, 'Continue');
  await startTrial(page, 1);
  await type(page, 'AB AC BC');
}

const storedIn = (page: Page) =>
  page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie, history.state]);

test('a placeholder asks for the ID, and nothing is stored before consent', async () => {
  const { lab, page, link } = await begin(`${PROLIFIC}\nconsent: May we?`);
  const id = '<img src=x onerror=alert(1)> é';
  await page.goto(`${link}?PROLIFIC_PID={{%PROLIFIC_PID%}}`);
  await typeId(page, ' ');
  await see(page, 'Please type your ID.');
  await typeId(page, '[ID]');
  await see(page, 'without brackets');
  await checkScreen(page, 'id');
  await typeId(page, id);
  await see(page, 'Please check your ID');
  await checkScreen(page, 'id-check');
  await press(page, 'Continue');
  await press(page, 'I do not agree');
  await see(page, 'NOPE1');
  await checkScreen(page, 'declined');
  expect(await storedIn(page)).toEqual([0, 0, '', null]);
  expect(await lab.stored('pilot', 'sessions')).toEqual([]);

  await press(page, 'Go back');
  await press(page, 'I agree to take part');
  await see(page, 'How the puzzle works');
  await page.reload();
  await playFromInstructions(page);
  await see(page, 'DONE1');
  expect(await lab.stored('pilot', 'sessions', { recruiter_ids: true })).toMatchObject([
    { recruiter_id: id },
  ]);
});

test('an ID opens no session in another browser, until re-entry is granted', async () => {
  const { lab, page, link } = await begin(PROLIFIC);
  await openFirstTrial(page, `${link}?PROLIFIC_PID=${PID}`);
  await type(page, 'AB');
  await expect.poll(() => lab.stored('pilot', 'moves')).toHaveLength(1);
  const other = await newVisitor();
  await openLink(other, `${link}?PROLIFIC_PID=${PID}`);
  await see(other, 'This ID has already been used');
  await checkScreen(other, 'id-taken');
  await openLink(other, `${link}?reentry=wrong`);
  await see(other, 'This link does not work');

  const [{ session }] = (await lab.stored('pilot', 'sessions')) as [Record<string, string>];
  const token = await withDatabase(lab.db, { mode: 'write' }, (db) =>
    grantReentry(db, requireStoredSession(db, session!).id),
  );
  const mailScanner = await newVisitor();
  await mailScanner.goto(`${link}?reentry=${token}`);
  await see(mailScanner, 'carry on with your session');
  await openLink(other, `${link}?reentry=${token}`);
  await seeBoard(other, 1, 'AB');
  await type(page, 'B');
  await see(page, 'You can no longer continue here');
  await checkScreen(page, 'moved');
  await page.reload();
  await see(page, 'You can no longer continue here');
  await other.goto(`${link}?PROLIFIC_PID=${PID.toUpperCase()}`);
  await seeBoard(other, 1, 'AB');
  await type(other, 'AC BC');
  await see(other, 'DONE1');
  expect(await lab.stored('pilot', 'trials')).toMatchObject([{ optimal: 'true' }]);
});

test('a link that is opened twice before consent leads to one session', async () => {
  const { lab, page, link } = await begin(`${PROLIFIC}\nconsent: May we?`);
  const second = await page.context().newPage();
  for (const tab of [page, second]) {
    await tab.goto(`${link}?PROLIFIC_PID=${PID}`);
    await see(tab, 'May we?');
  }
  for (const tab of [page, second]) {
    await press(tab, 'I agree to take part');
    await see(tab, 'How the puzzle works');
  }
  expect(await lab.stored('pilot', 'sessions')).toHaveLength(1);
});

test("in the lab, the next participant neither drops nor continues the last one's record", async () => {
  const { lab, page, link } = await begin('recruiter: { type: lab }');
  await page.route('**/events', (route) => route.abort());
  await page.goto(link);
  await typeId(page, 'first');
  await playFromInstructions(page);
  await see(page, 'Your results have not arrived yet');
  await press(page, 'Next participant');
  await see(page, 'An earlier participant’s results are still waiting');
  await page.reload();
  await page.unrouteAll();

  await typeId(page, 'second');
  await playFromInstructions(page);
  await see(page, 'Your results are saved.');
  const sessions = async () =>
    linesOf(await lab.stored('pilot', 'sessions', { recruiter_ids: true }), 'recruiter_id status');
  await expect.poll(sessions).toEqual(['first finished', 'second finished']);
  await press(page, 'Next participant');
  await typeId(page, 'second');
  await see(page, 'This ID has already been used');
});

test('in the lab, a session that was abandoned is not walked into', async () => {
  const { page, link } = await begin('recruiter: { type: lab }', PHONE);
  await page.goto(link);
  await typeId(page, 'P01');
  await press(page, 'Continue');
  await see(page, 'P01');
  await checkScreen(page, 'lab');
  await press(page, 'Next participant');
  await typeId(page, 'P02');
  await see(page, 'How the puzzle works');

  await page.goto('about:blank');
  await page.goto(link);
  await typeId(page, 'p01');
  await startTrial(page, 1);
  await type(page, 'AB AC BC');
  await see(page, 'Your results are saved.');
  expect(await button(page, 'Withdraw').count()).toBe(0);
  await openLink(page, `${link}?id=P01`);
  await see(page, 'check it with the researcher');
  await press(page, 'Try again');
  await page.getByLabel('Participant ID').waitFor();
});

test('in the lab, neither Back nor Forward nor a reload after them leads into a session', async () => {
  const { lab, page, link } = await begin('recruiter: { type: lab }');
  const idField = page.getByLabel('Participant ID');
  await openFirstTrial(page, `${link}?id=P10`);
  await type(page, 'AB');
  await page.goto(`${link}?id=P11`);
  await see(page, 'P11');
  await checkScreen(page, 'welcome');
  await press(page, 'Continue');
  await see(page, 'How the puzzle works');
  for (const step of ['goBack', 'reload', 'goForward', 'reload'] as const) {
    await page[step]();
    await idField.waitFor();
  }
  await typeId(page, 'Ｐ１０');
  await seeBoard(page, 1, 'AB');
  expect(await lab.stored('pilot', 'sessions')).toHaveLength(2);
});

test('in the lab, a page from the back-forward cache asks for the ID too', async () => {
  const lab = await startLab([studyOf('{ disks: 2 }', 'recruiter: { type: lab }')]);
  const browser = await launchChromium({ backForwardCache: true });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await openFirstTrial(page, `${lab.url}/s/pilot?id=P10`);
  await page.evaluate(() => document.body.classList.add('never-reloaded'));
  await openLink(page, `${lab.url}/s/pilot?id=P11`);
  await page.evaluate(() => history.back());
  // Playwright loses track of a page that comes from the cache.
  const devtools = await page.context().newCDPSession(page);
  const expression = `document.querySelector('.never-reloaded main')?.innerText`;
  const shown = async () => (await devtools.send('Runtime.evaluate', { expression })).result.value;
  await expect.poll(shown).toContain('Type the ID');
});

test('a deleted session comes back only by choice, and with new consent', async () => {
  const { lab, page, link } = await begin(`${PROLIFIC}\nconsent: May we?`);
  await page.goto(`${link}?PROLIFIC_PID=${PID}`);
  await press(page, 'I agree to take part');
  await see(page, 'How the puzzle works');
  const [row] = await lab.stored('pilot', 'sessions');
  await lab.admin('DELETE', `/sessions/${row!.session}`);
  await page.reload();
  await press(page, 'Start again');
  await see(page, 'May we?');
  expect(await lab.stored('pilot', 'sessions')).toEqual([]);
});

test('someone who has finished never gets the code for declining', async () => {
  const { page, link } = await begin(`${PROLIFIC}\nmax_participants: 1`);
  await openLink(page, `${link}?PROLIFIC_PID=${PID}`);
  await playFromInstructions(page);
  await see(page, 'DONE1');
  const other = await newVisitor();
  await other.goto(page.url());
  await see(other, 'This ID has already been used');

  await press(page, 'Withdraw');
  await press(page, 'Yes, withdraw');
  await see(page, 'You have withdrawn');
  await page.reload();
  await see(page, 'DONE1');
});

test('someone who finishes offline and then withdraws their data is still credited', async () => {
  const { lab, page, link } = await begin(`withdrawal: delete-data\ndebrief: That was all.
recruiter: { type: sona, return_url: "https://sona.example/?survey_code=XXXX" }`);
  await page.goto(`${link}?id=4821.`);
  await see(page, 'Please check your ID');
  await typeId(page, '4821');
  await see(page, 'How the puzzle works');
  await page.route('**/api/**', (route) => route.abort());
  await playFromInstructions(page);
  await see(page, 'That was all.');
  await press(page, 'Withdraw');
  await see(page, 'A scrambled form of your ID is kept');
  await checkScreen(page, 'withdraw-deletes');
  await press(page, 'Yes, withdraw');
  await page.unrouteAll();

  await page.reload();
  await see(page, 'Your data has been deleted.');
  expect(await page.getByText('Return to finish').getAttribute('href')).toContain('code=4821');
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([
    { status: 'finished', data_deleted: 'true' },
  ]);
});

test.each([
  ['keep-data', ['A B']],
  ['delete-data', []],
])('withdrawing offline in the lab, with %s, leaves a file and a way on', async (policy, moves) => {
  const { lab, page, link } = await begin(`recruiter: { type: lab }\nwithdrawal: ${policy}`);
  await openFirstTrial(page, `${link}?id=P01`);
  await page.route('**/api/**', (route) => route.abort());
  await type(page, 'AB');
  await press(page, 'Withdraw');
  await press(page, 'Yes, withdraw');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download the file'),
  ]);
  await checkScreen(page, 'withdrawal-unsent');
  await press(page, 'Next participant');
  await page.getByLabel('Participant ID').waitFor();

  const file = JSON.parse(readFileSync(await download.path(), 'utf8'));
  expect(file.events.length > 0).toBe(policy === 'keep-data');
  expect((await lab.admin('POST', '/rescue-files', file)).body.withdrawal).toBe(policy);
  expect(await lab.stored('pilot', 'sessions')).toMatchObject([{ status: 'withdrawn' }]);
  expect(linesOf(await lab.stored('pilot', 'moves'), 'from to')).toEqual(moves);
});

test('a refused move that turns out to leave another attempt due is no dead end', async () => {
  const { page, link } = await begin('attempts: 2');
  await openFirstTrial(page, link);
  await page.route('**/events', (route) => route.abort());
  await type(page, 'AB AC BC');
  await see(page, 'Sending your results');
  await page.route('**/events', (route) => {
    const { events } = route.request().postDataJSON();
    const spoilt = events.map((event) =>
      event.type === 'move' && event.trial === 1 ? { ...event, to: 'Z' } : event,
    );
    return route.continue({ postData: { events: spoilt } });
  });
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await startTrial(page, 2);
  await type(page, 'AB AC BC');
  await see(page, 'Your results are saved.');
});

test('a withdrawal that could not be sent is delivered at the next visit', async () => {
  const { lab, page, link } = await begin('recruiter: { type: lab }\nwithdrawal: delete-data');
  await openFirstTrial(page, `${link}?${RECRUITERS.lab.idParam}=first`);
  await page.route('**/withdrawal', (route) => route.abort());
  await press(page, 'Withdraw');
  await press(page, 'Yes, withdraw');
  await page.close();

  await (await page.context().newPage()).goto(link);
  const sessions = () => lab.stored('pilot', 'sessions');
  await expect.poll(sessions).toMatchObject([{ status: 'withdrawn', data_deleted: 'true' }]);
});

test('a paused study turns newcomers away, but not its preview', async () => {
  const { lab, page, link } = await begin(`${PROLIFIC}\nstatus: paused\nfullscreen: true`);
  await openLink(page, lab.studies[0]!.preview);
  await see(page, 'Preview: nothing counts');
  await button(page, 'Use full screen').waitFor();
  await checkScreen(page, 'fullscreen');
  await press(page, 'Use full screen');
  await page.waitForFunction(() => document.fullscreenElement !== null);
  await playFromInstructions(page);
  await see(page, 'You can close this page.');
  await press(page, 'Restart');
  await press(page, 'Continue');
  await press(page, 'Continue without');
  await see(page, 'How the puzzle works');

  await page.goto(`${link}?PROLIFIC_PID=${PID}`);
  await see(page, 'This study is paused');
  await checkScreen(page, 'paused');
  expect(await lab.stored('pilot', 'trials')).toEqual([]);
});

test('a study that fills up during consent says so, and keeps no key', async () => {
  const { lab, page, link } = await begin('max_participants: 1\nconsent: May we?');
  await page.goto(link);
  await lab.start('pilot', { consented_version: 1 });
  await press(page, 'I agree to take part');
  await see(page, 'This study is full');
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test('consent to a wording that has changed is asked again', async () => {
  const { lab, page, link } = await begin('consent: May we?');
  await page.goto(link);
  const [file] = lab.files as [string];
  writeFileSync(file, readFileSync(file, 'utf8').replace('May we?', 'May we really?'));
  await expect.poll(async () => (await fetch(link)).text()).toContain('really');
  await press(page, 'I agree to take part');
  await see(page, 'May we really?');
});

test("a table in a researcher's text breaks no word on a phone, and never widens the page", async () => {
  const table = (heading: string) => `consent: |
  | Result | ${heading} | Bonus |
  | --- | --- | --- |
  | Perfect | 0 | 0.50 |`;
  const { page, link } = await begin(table('Moves beyond the minimum'), PHONE);
  await page.goto(link);
  const lines = await page.getByRole('cell', { name: 'Perfect' }).evaluate((cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    return text.getClientRects().length;
  });
  expect(lines).toBe(1);
  await checkScreen(page, 'table');

  await page.goto((await begin(table('W'.repeat(60)))).link);
  await see(page, 'Perfect');
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBe(PHONE.viewport.width);
});

test('a device or window that will not do is no dead end', async () => {
  const { page, link } = await begin(
    'device: { allow: [computer], min_width_px: 1400 }\nrecruiter: { type: open, declined_code: NOPE1 }',
    PHONE,
  );
  await page.goto(link);
  await see(page, 'This study works on: a computer.');
  await see(page, link);
  await checkScreen(page, 'device');
  await page.getByText('I cannot take part').click();
  await see(page, 'NOPE1');

  const computer = await newVisitor();
  await computer.goto(link);
  await see(computer, 'This study needs a larger window.');
  await computer.setViewportSize({ width: 1400, height: 800 });
  await press(computer, 'Try again');
  await see(computer, 'Welcome');
});

test.each([
  ['keep-data', 'What you did so far has been kept.', ['A B', 'A C']],
  ['delete-data', 'Your data has been deleted.', []],
])('withdrawing in mid-trial while offline, with %s', async (withdrawal, message, moves) => {
  const { lab, page, link } = await begin(`withdrawal: ${withdrawal}`);
  await openFirstTrial(page, link);
  await page.evaluate(() => localStorage.setItem('hanoi-lab:/s/pilot:results:earlier', '{}'));
  await page.route('**/api/**', (route) => route.abort());
  await type(page, 'AB');
  await press(page, 'Withdraw');
  await type(page, 'BA');
  await checkScreen(page, 'withdraw');
  await press(page, 'No, stay');
  await page.locator('[data-trial]:focus').waitFor();
  await type(page, 'AC');
  await press(page, 'Withdraw');
  await press(page, 'Yes, withdraw');
  await page.unrouteAll();

  await page.reload();
  await see(page, message);
  await checkScreen(page, 'withdrawn');
  expect(linesOf(await lab.stored('pilot', 'moves'), 'from to')).toEqual(moves);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(
    /event:|results:/,
  );
});
