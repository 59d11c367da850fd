import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible, follow, openDashboard } from '../../support/dashboard.ts';
import { PILOT, startLab } from '../../support/lab.ts';
import { openLink, PHONE, press, see, useChromium } from '../../support/participant.ts';

const newVisitor = useChromium();
const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });
const part = (page: Page, name: string) =>
  page
    .getByRole('navigation', { name: 'Outline' })
    .locator('.part', { hasText: new RegExp(`^${name}`) })
    .first();
const add = (page: Page, what: string, kind = `Add ${what}`) =>
  page
    .getByRole('group', { name: `Add ${what}` })
    .getByRole('button', { name: kind, exact: true })
    .click();
const blockNames = (page: Page) =>
  page.locator('[data-part^="blocks."] > :first-child').allInnerTexts();

async function rename(page: Page, name: string) {
  await field(page, 'Name').fill(name);
  await page.keyboard.press('Enter');
}

test('from signing in to a two-condition Prolific study with consent and a scale, without YAML', async () => {
  const lab = await startLab([]);
  const page = await openDashboard(await newVisitor(), lab);
  await follow(page, 'New study');
  await see(page, /About \d+ min · 3 conditions/);
  await expectAccessible(page);
  await press(page, 'Starter');
  await field(page, 'Title').fill('Planning: a puzzle #2');

  await part(page, 'Recruiter').click();
  await field(page, 'Recruiter').selectOption('Prolific');
  await see(page, 'Participants need a way back to Prolific. Add “Completion code”');
  await expectAccessible(page);
  await field(page, 'Completion code').pressSequentially('C7K2M9QX');
  await part(page, 'Consent').click();
  await field(page, 'Consent text').fill('## Taking part\n\nYou can stop at any time.');

  await add(page, 'a condition');
  await rename(page, 'control');
  await add(page, 'a condition');
  await rename(page, 'guided');
  await field(page, 'Feedback').selectOption('Every move');
  await page.getByText('In “test”').click();
  await see(page, 'Inherited from the condition “guided”.');
  await expectAccessible(page);

  await part(page, 'Questions after').click();
  await add(page, 'a question', 'Scale');
  await field(page, 'Items').fill('I like puzzles\nThinking tires me');
  await page.getByRole('group', { name: 'Thinking tires me' }).getByRole('checkbox').check();
  await expectAccessible(page);

  await press(page, 'Diagram');
  await page
    .getByRole('list', { name: 'Sequence of guided' })
    .getByText('Feedback: Every move')
    .first()
    .waitFor();
  await expectAccessible(page);
  await page
    .getByRole('list', { name: 'Sequence of guided' })
    .getByText('practice')
    .first()
    .click();
  await expectAccessible(page);
  await press(page, 'Preview this block');
  await field(page, 'Condition').selectOption('guided');
  await press(page, 'Phone');
  const frame = page.frameLocator('iframe');
  await frame.getByRole('button', { name: 'Start', exact: true }).click();
  await frame.locator('[data-trial="1"][data-state="AA"]').waitFor();
  expect(await frame.locator('html').evaluate(() => innerWidth)).toBe(375);
  await expectAccessible(page);
  await frame.locator('[data-trial]').focus();
  await page.keyboard.type('ABACBC');
  await frame.getByRole('button', { name: 'Continue' }).click();
  await frame.getByText('End of the preview').waitFor();
  await press(page, 'Close');

  await press(page, 'Create study…');
  await expect
    .poll(() => page.getByRole('list', { name: 'Checklist' }).locator('.badge').allInnerTexts())
    .toEqual(['Done', 'Done', 'To do', 'Done']);
  await expectAccessible(page);
  await press(page, 'Create');
  await see(page, 'asked to come back later');
  expect(await field(page, 'Link for participants').inputValue()).toContain('PROLIFIC_PID');
  await press(page, 'Open');
  await see(page, 'Anyone with the link can start');

  const arrive = (id: string) =>
    lab.start('my-study', { params: { PROLIFIC_PID: id.repeat(24) }, consented_version: 1 });
  const people = [await arrive('a'), await arrive('b')];
  expect(
    people.map(({ condition, trials }) => `${condition} ${trials[1]!.feedback}`).toSorted(),
  ).toEqual(['control none', 'guided every-move']);
  expect(people[0]!.content.questions_after).toMatchObject([
    { type: 'scale', items: [{ reverse: false }, { text: 'Thinking tires me', reverse: true }] },
  ]);
  const { versions } = (await lab.admin('GET', '/studies/my-study/versions')).body;
  expect(versions[0].source).toContain('# One peg letter a disk, largest disk first');
  expect(
    await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    ),
  ).not.toContain('source-editor');
});

test('blocks and problems are made, moved and taken back, on a phone and by keyboard', async () => {
  const lab = await startLab([]);
  await lab.admin('POST', '/studies', {
    source:
      'id: towers\ntitle: Towers\ntime_limit_s: 90\nblocks: [{ name: test, problems: [{ disks: 2 }] }]',
  });
  const page = await openDashboard(await newVisitor(PHONE), lab, 'studies/towers/design');
  await part(page, 'test').click();
  await see(page, 'Inherited from the study.');
  await field(page, 'Time limit').fill('soon');
  await see(page, /“Time limit” must be a number of seconds/);
  await field(page, 'Time limit').fill('30');
  await see(page, 'Overrides the study (90)');

  await add(page, 'problems', 'Arrange disks…');
  await page.getByRole('slider', { name: 'Start, disk 3' }).press('ArrowRight');
  await page.getByRole('slider', { name: 'Start, disk 3' }).press('ArrowRight');
  await page.getByRole('slider', { name: 'Goal, disk 2' }).tap();
  // From CAA to CAC, only the smallest disk has to move.
  await page.getByRole('dialog').getByText('1 move', { exact: true }).waitFor();
  await expectAccessible(page);
  await press(page, 'Add this problem');
  await add(page, 'problems', 'Pick by picture…');
  await page.getByRole('dialog').getByRole('checkbox').nth(3).check();
  await expectAccessible(page);
  await press(page, 'Add 1 problem');
  await press(page, 'Move up: Entry 2');
  await page.getByText('More settings').click();
  await expectAccessible(page);

  await press(page, 'Duplicate: test');
  await add(page, 'a block', 'Instructions');
  await part(page, 'instructions').press('Alt+ArrowUp');
  await expect.poll(() => blockNames(page)).toEqual(['test', 'instructions', 'test-2']);
  await part(page, 'test').press('Delete');
  await expect.poll(() => blockNames(page)).toEqual(['instructions', 'test-2']);
  await page.keyboard.press('Control+z');
  await expect.poll(() => blockNames(page)).toEqual(['test', 'instructions', 'test-2']);
  await press(page, 'Save as a new version');
  await see(page, 'Newcomers get version 2.');

  const { trials } = await lab.start('towers', { params: {} });
  expect(trials).toMatchObject(
    ['test', 'test-2'].flatMap((block) => [
      { block, start: 'CAA', goal: 'CAC', time_limit_s: 30 },
      { block, start: 'AA' },
      { block, start: expect.stringMatching(/^[ABC]{4}$/) },
    ]),
  );
});

test("an example brings its task's file, and is previewed, rearranged by mouse and created", async () => {
  const lab = await startLab([]);
  const page = await openDashboard(await newVisitor(), lab, 'new');
  await press(page, 'Battery');
  await part(page, 'stroop').click();
  await page.getByRole('cell', { name: 'In use' }).first().waitFor();
  await expectAccessible(page);
  await press(page, 'Preview this block');
  const frame = page.frameLocator('iframe');
  await frame.getByRole('img', { name: /^The word RED/ }).waitFor();
  await frame.getByRole('button').click();
  await frame
    .frameLocator('iframe.running')
    .getByText(/^(RED|GREEN|BLUE)$/)
    .waitFor();
  await press(page, 'Close');

  const [first, second, ...others] = await blockNames(page);
  await part(page, first!).dragTo(part(page, second!));
  await expect.poll(() => blockNames(page)).toEqual([second, first, ...others]);
  await add(page, 'problems', 'Arrange disks…');
  const lastPeg = page.getByRole('group', { name: 'Start' }).locator('.peg').last();
  await page.getByRole('slider', { name: 'Start, disk 3' }).dragTo(lastPeg);
  // From CAA to CCC, only the two smaller disks have to move.
  await page.getByRole('dialog').getByText('3 moves', { exact: true }).waitFor();
  await press(page, 'Cancel');

  await press(page, 'Create study…');
  await press(page, 'Create');
  await see(page, 'Before you recruit');
  await expectAccessible(page);
  const { versions } = (await lab.admin('GET', '/studies/battery/versions')).body;
  expect(Object.keys(versions[0].files)).toContain('tasks/stroop.js');
  await follow(page, 'Write one');
  await field(page, 'Consent text').waitFor();
});

test('a picture uploaded into a saved study reaches its participants', async () => {
  const lab = await startLab([PILOT]);
  const page = await openDashboard(await newVisitor(), lab, 'studies/pilot/design');
  await press(page, 'Text');
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText("\ninstructions: '![A square](square.svg)'\n");
  await press(page, 'Forms');
  await part(page, 'Pictures and files').click();
  await see(page, 'Missing: upload it');
  const square = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';
  await field(page, 'Add files').setInputFiles({
    name: 'square.svg',
    mimeType: 'image/svg+xml',
    buffer: Buffer.from(square),
  });
  await see(page, 'In use');
  await press(page, 'Save as a new version');
  const version = async () => (await lab.admin('GET', '/studies/pilot')).body.version;
  await expect.poll(version, { timeout: 60_000 }).toBe(2);

  const participant = await newVisitor(PHONE);
  await openLink(participant, `${lab.url}/s/pilot`);
  const picture = participant.getByRole('img', { name: 'A square' });
  const width = () => picture.evaluate((image: HTMLImageElement) => image.naturalWidth);
  await expect.poll(width, { timeout: 60_000 }).toBe(40);
});
