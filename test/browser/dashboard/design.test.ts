import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  downloaded,
  expectAccessible,
  expectRows,
  follow,
  openDashboard,
} from '../../support/dashboard.ts';
import { startLab } from '../../support/lab.ts';
import { button, press, see, useChromium } from '../../support/participant.ts';
import { jobResult, TOWERS } from '../../support/researcher.ts';

const newVisitor = useChromium();
const editor = (page: Page) => page.getByRole('textbox', { name: 'Study file' });
const textOf = (page: Page) =>
  editor(page).evaluate((lines) => [...lines.children].map((line) => line.textContent).join('\n'));
async function retype(page: Page, text: string) {
  await editor(page).press('Control+a');
  await page.keyboard.insertText(text);
}
const titled = (title: string) => TOWERS.replace('Two towers', title);

test('a study is written with its mistakes at their lines, created, played and deleted', async () => {
  const lab = await startLab([]);
  const page = await openDashboard(await newVisitor(), lab);
  await see(page, 'No studies yet');
  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', ({ blockedURI }) =>
      console.error(`Blocked: ${blockedURI}`),
    ),
  );
  await follow(page, 'New study');
  await press(page, 'Starter');
  await press(page, 'Text');
  await see(page, 'Minimum 7 moves');

  await retype(page, `${TOWERS}      - { start: ABB, gaol: BAA }\n`);
  await see(page, 'Did you mean "goal"?');
  expect(await page.locator('.cm-line:has(.cm-lintRange)').allTextContents()).toEqual([
    '      - { start: ABB, gaol: BAA }',
  ]);
  expect(await button(page, 'Create study…').isDisabled()).toBe(true);
  await expectAccessible(page);

  await page
    .getByRole('listitem')
    .filter({ hasText: '"gaol"' })
    .getByRole('button', { name: 'Line 10' })
    .click();
  for (const _ of 'gaol: ') await page.keyboard.press('Delete');
  await page.keyboard.type('goa');
  await page.getByRole('option', { name: /^goal/ }).first().click();
  await page.locator('.cm-line').getByText('title', { exact: true }).hover();
  await see(page, 'Title. Participants see this.');
  await page.reload();
  await see(page, 'Minimum 5 moves');
  await page.getByRole('img', { name: 'State BAA' }).waitFor();
  await press(page, 'Create study…');
  await page.getByLabel('Now').check();
  await press(page, 'Create');
  await see(page, 'No participants yet');
  expect((await lab.start('towers', { params: { id: 'a' } })).trials[2]).toMatchObject({
    start: 'ABB',
    goal: 'BAA',
  });
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  await press(page, 'Delete this study…');
  await page.getByLabel('To confirm, type towers').fill('tower');
  await press(page, 'Delete for good');
  await see(page, 'Nothing was deleted');
  await page.getByLabel('To confirm, type towers').fill('towers');
  await press(page, 'Delete for good');
  await see(page, 'No studies yet');
});

test('no edit is lost between two editors and a file', async () => {
  const lab = await startLab([TOWERS]);
  const page = await openDashboard(await newVisitor(), lab, 'studies/towers/design');
  await see(page, 'This study is served from');
  await press(page, 'Text');
  await retype(page, titled('Mine'));
  await lab.admin('POST', '/studies/towers/versions', {
    source: titled('Theirs'),
    base_version: 1,
  });

  // Forced, as the page may have noticed the other version by itself already.
  await button(page, 'Save as a new version').click({ force: true });
  await see(page, 'Version 2 was saved from the dashboard while you were editing.');
  await see(page, '+ title: Theirs');
  expect(await textOf(page)).toBe(titled('Mine'));
  await expectAccessible(page);
  await press(page, 'Go on with my text');
  await press(page, 'Save as a new version');
  await see(page, 'Version 3 was saved here, and differs from');
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
  expect(readFileSync(lab.files[0]!, 'utf8')).toBe(TOWERS);

  writeFileSync(lab.files[0]!, titled('Filed'));
  await see(page, 'has replaced version 3');
  expect(await textOf(page)).toBe(titled('Filed'));
  await expectRows(
    page,
    'Versions',
    ['file', 'dashboard', 'dashboard', 'file'].map((origin) =>
      expect.arrayContaining([`The ${origin}`]),
    ),
  );
  expect((await downloaded(page, 'Download version 2')).text).toBe(titled('Theirs'));

  await retype(page, titled('Unsaved'));
  await press(page, 'Open in the editor version 3');
  await press(page, 'Discard');
  await expect.poll(() => textOf(page)).toBe(titled('Mine'));
});

test("each tab keeps its own draft, reopening asks first, and a deleted study's draft stays away", async () => {
  const lab = await startLab([]);
  await lab.admin('POST', '/studies', { source: `${TOWERS}status: closed` });
  const one = await openDashboard(await newVisitor(), lab, 'studies/towers/design');
  await press(one, 'Text');
  const shows = (page: Page, text: string) => expect.poll(() => textOf(page)).toBe(text);
  // As the first release kept it.
  await one.evaluate(
    (source) =>
      localStorage.setItem('hanoi-lab:draft:/admin:towers', JSON.stringify({ source, base: 1 })),
    titled('Old'),
  );
  await one.reload();
  await shows(one, titled('Old'));
  await retype(one, titled('One'));
  const two = await one.context().newPage();
  await two.goto(one.url());
  await press(two, 'Text');
  await shows(two, titled('One'));
  await retype(two, `${titled('Two')}status: open`);
  await see(two, 'unsaved text from another tab');
  await expectAccessible(two);
  await one.reload();
  await shows(one, titled('One'));
  await one.close();

  await press(two, 'Save as a new version');
  await see(two, 'Reopen the study?');
  await press(two, 'Save and reopen');
  await see(two, 'Newcomers get version 2.');
  await two.getByRole('button', { name: /^Open the draft/ }).click();
  await shows(two, titled('One'));

  await jobResult(lab, 'DELETE', '/studies/towers?confirm=towers');
  await lab.admin('POST', '/studies', { source: TOWERS });
  await two.reload();
  await shows(two, TOWERS);
});
