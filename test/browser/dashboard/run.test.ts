import { expect, test } from 'vitest';
import {
  expectAccessible,
  expectRows,
  expectText,
  follow,
  openDashboard,
  stat,
} from '../../support/dashboard.ts';
import { movesOf, numbered, trialEvents } from '../../support/events.ts';
import { newKey, startLab } from '../../support/lab.ts';
import { button, DESKTOP, PHONE, press, see, useChromium } from '../../support/participant.ts';
import { PERFECT, WANDERING } from '../../support/played-logs.ts';
import { letIdle, takePart, TOWERS } from '../../support/researcher.ts';

// A name that is not loopback's makes the page an insecure context, as on a lab's network.
const newVisitor = useChromium([
  '--host-resolver-rules=MAP lab.test 127.0.0.1',
  '--no-proxy-server',
]);

test('the link signs in, under a base path over plain HTTP, until signing out', async () => {
  const lab = await startLab([TOWERS], { basePath: '/hanoi', token: 'a+b&c secret/long-enough' });
  const url = lab.url.replace('127.0.0.1', 'lab.test');
  const page = await newVisitor();
  await page.goto(`${url}/admin#token=${encodeURIComponent(lab.token)}`);
  await see(page, 'Two towers');
  expect(page.url()).toBe(`${url}/admin#/`);
  expect(await page.evaluate(() => [document.cookie, isSecureContext])).toEqual(['', false]);
  await expectAccessible(page);

  await follow(page, 'Two towers');
  await press(page, 'Copy Link for participants');
  await see(page, 'Copied');
  await press(page, 'Sign out');
  await see(page, "Researcher's secret");
  await page.reload();
  const secret = page.getByLabel("Researcher's secret");
  await secret.press('ControlOrMeta+v');
  expect(await secret.inputValue()).toBe(`${url}/s/towers?id={ID}`);
  await secret.press('Enter');
  await see(page, "That is not this server's secret.");
  await expectAccessible(page);

  await secret.fill(lab.token);
  await secret.press('Enter');
  await see(page, 'No participants yet');
  await page.goto(`${url}/admin#/studies/nope`);
  await see(page, 'There is no study "nope"');
  await page.goto(`${url}/admin#/nowhere`);
  await see(page, 'There is nothing at this address');
});

test('the overview follows a study live, pauses it, and says when the server is gone', async () => {
  const lab = await startLab([TOWERS]);
  const page = await openDashboard(await newVisitor(PHONE), lab, 'studies/towers');
  await see(page, 'No participants yet');
  await expectAccessible(page);

  const first = await takePart(
    lab,
    'a',
    [PERFECT, PERFECT],
    [{ type: 'browser_error', message: '<b>It broke</b>' }],
  );
  const second = await takePart(lab, 'b', [PERFECT]);
  await second.send([{ seq: 1, type: 'nonsense' }]);
  await letIdle(lab, second.session);
  const rows = [
    [first.condition, '0', '1', '0', '0', '0'],
    [second.condition, '0', '0', '1', '0', '0'],
  ];
  await expectRows(
    page,
    'Sessions by condition',
    first.condition === 'control' ? rows : rows.toReversed(),
  );
  await expectText(stat(page, 'Dropped out'), /^1$/);
  await page.getByRole('img', { name: /^Drop-outs by the last trial/ }).waitFor();
  await see(page, '<b>It broke</b>');
  await page.getByRole('cell', { name: 'Refused upload' }).waitFor();
  await expectAccessible(page);

  const arrive = async (params: object) => (await lab.tryStart('towers', { params })).body;
  const preview = new URL(await page.getByRole('textbox', { name: 'Preview link' }).inputValue());
  await press(page, 'Paused');
  await see(page, 'asked to come back later');
  expect((await arrive({ id: 'c' })).code).toBe('study_paused');
  expect((await arrive(Object.fromEntries(preview.searchParams))).preview).toBe(true);
  await press(page, 'Closed');
  await see(page, 'the study is over');
  expect((await arrive({ id: 'c' })).code).toBe('study_closed');

  await lab.close();
  await press(page, 'Open');
  await see(page, 'The server cannot be reached');
});

test('sessions are found, excluded, included and deleted by keyboard', async () => {
  const lab = await startLab([TOWERS]);
  await takePart(lab, 'ann');
  const hidden = {
    type: 'page_load',
    device: 'phone',
    width_px: 360,
    height_px: 640,
    automated: true,
  };
  const bo = await takePart(lab, 'bo', [WANDERING, PERFECT], [hidden]);
  const page = await openDashboard(await newVisitor(DESKTOP), lab, 'studies/towers/sessions');
  const enter = (name: string) => button(page, name).press('Enter');
  const ids = (...expected: string[]) =>
    expectRows(
      page,
      'Sessions',
      expected.map((id) => expect.arrayContaining([id])),
    );
  await ids('bo', 'ann');
  await expectAccessible(page);

  await enter('Optimal');
  await page.locator('[aria-sort=ascending]').waitFor();
  await page.keyboard.press('Enter');
  await ids('ann', 'bo');
  await page.getByLabel('Show only').selectOption('Flagged');
  await ids('Automated');
  await page.getByLabel('Search sessions').pressSequentially('nobody');
  await see(page, 'No session matches');
  await page.getByLabel('Search sessions').fill('BO');
  await page.waitForURL(/search=BO/);
  await page.reload();
  await ids('bo');

  await page.getByRole('link', { name: bo.participant }).press('Enter');
  await enter('Exclude…');
  await page.getByRole('dialog').waitFor();
  await expectAccessible(page);
  await page.keyboard.type('Used a script');
  await page.keyboard.press('Enter');
  await see(page, 'Excluded: Used a script');
  const excluded = async () =>
    (await lab.stored('towers', 'sessions')).map((row) => row.exclusion_reason);
  expect(await excluded()).toEqual(['', 'Used a script']);
  // The focus is back on the button that opened the dialog, which now undoes it.
  await page.keyboard.press('Enter');
  await button(page, 'Exclude…').waitFor();

  await enter('Delete…');
  await page.getByRole('dialog').press('Escape');
  expect(await excluded()).toEqual(['', '']);
  await enter('Delete…');
  await enter('Delete for good');
  await ids('ann');
});

test('a session is continued by a re-entry link, and completed by a rescue file', async () => {
  const lab = await startLab([TOWERS]);
  const { session, key } = await takePart(lab, 'ann', [PERFECT]);
  const page = await openDashboard(await newVisitor(), lab, `studies/towers/sessions/${session}`);
  await press(page, 'Grant re-entry');
  const link = new URL(await page.getByRole('textbox', { name: 'Re-entry link' }).inputValue());
  const params = Object.fromEntries(link.searchParams);
  expect((await lab.start('towers', { key: newKey(), params })).session).toBe(session);

  const events = numbered(
    [1, 2].flatMap((trial) => trialEvents(trial, movesOf(PERFECT), 'solved')),
  );
  const rescue = { format: 'hanoi-lab-rescue', version: 1, study: 'towers', session, key, events };
  await follow(page, 'Upload a log');
  const choose = (text: string) =>
    page.getByLabel('Rescue file').setInputFiles({
      name: 'rescue.json',
      mimeType: 'application/json',
      buffer: Buffer.from(text),
    });
  await choose(JSON.stringify(rescue).slice(0, -9));
  await see(page, 'cut short');
  await choose(JSON.stringify(rescue));
  await see(page, `Added 9 new events to the session ${session}.`);
});

test('a shared address survives the sign-in link, and the page keeps up with it and with the study', async () => {
  const lab = await startLab([`${TOWERS}max_participants: 1`]);
  const ann = await takePart(lab, 'ann', [PERFECT]);
  await letIdle(lab, ann.session);
  const address = `${lab.url}/admin#/studies/towers/sessions/${ann.session}`;
  const asked = await newVisitor();
  await asked.goto(`${address}?move=2`);
  await see(asked, "Researcher's secret");
  const page = await asked.context().newPage();
  await page.goto(`${lab.url}/admin#token=${lab.token}`);
  await see(page, /^Move 2 of 7/);
  await page.goto(`${address}?move=5`);
  await see(page, /^Move 5 of 7/);
  await page.goto(`${address}?move=99`);
  await page.waitForURL(/move=7$/);
  await page.goto(`${address}?trial=99`);
  await see(page, 'asks for trial 99, but this session has 1 trial');

  await see(page, 'Dropped out');
  await ann.send(
    numbered([1, 2].flatMap((trial) => trialEvents(trial, movesOf(PERFECT), 'solved'))),
  );
  await ann.completion();
  await see(page, 'Finished');

  await page.route('**/reentry', (route) => route.abort());
  await press(page, 'Grant re-entry');
  await see(page, 'The server cannot be reached');
  await press(page, 'Delete…');
  await see(page, `Delete ${ann.participant} (ann)?`);
  await press(page, 'Cancel');
  await press(page, 'Exclude…');
  await page.getByLabel('Reason').fill('A test run');
  await page.keyboard.press('Enter');
  await see(page, 'Excluded: A test run');
  expect(await page.getByText('The server cannot be reached').count()).toBe(0);
  await press(page, 'Include again');
  await button(page, 'Exclude…').waitFor();

  await follow(page, 'Overview');
  await see(page, 'The study is full.');
  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route('**/status', (route) => answered.then(() => route.continue()));
  await press(page, 'Paused');
  await press(page, 'Closed');
  answer();
  await see(page, 'the study is over');
});
