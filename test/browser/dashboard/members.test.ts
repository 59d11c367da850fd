import { expect, test } from 'vitest';
import { expectText, follow, openDashboard } from '../../support/dashboard.ts';
import { startLab } from '../../support/lab.ts';
import { checkScreen, PHONE, useChromium } from '../../support/participant.ts';
import { takePart, TOWERS } from '../../support/researcher.ts';
import { scratchFolder } from '../../support/scratch.ts';

const newVisitor = useChromium();

test('an owner adds a viewer, who reads without IDs until they are removed', async () => {
  const lab = await startLab([TOWERS], { backupDir: scratchFolder() });
  const { participant } = await takePart(lab, 'person-4711');
  const owner = await openDashboard(await newVisitor(), lab);
  await expectText(owner.locator('main'), 'The last backup was made');

  await follow(owner, 'Members');
  await owner.getByRole('button', { name: 'Add a member' }).click();
  await owner.getByLabel('Name').fill('Statistician');
  await owner.getByLabel('Two towers').check();
  await checkScreen(owner, 'members-add');
  await owner.getByRole('button', { name: 'Add', exact: true }).click();
  const link = await owner.getByRole('textbox', { name: 'Sign-in link for' }).inputValue();
  await expectText(owner.getByRole('table', { name: 'Activity' }), 'added Statistician as viewer');
  await checkScreen(owner, 'members');

  const viewer = await newVisitor(PHONE);
  await viewer.goto(link);
  await follow(viewer, 'Two towers');
  await viewer.getByText('Time to finish').waitFor();
  await checkScreen(viewer, 'members-viewer');
  const offered = await viewer.locator('a, button').allInnerTexts();
  expect(offered.filter((text) => /Members|Payments|Upload|Delete|Closed/.test(text))).toEqual([]);
  await follow(viewer, 'Design');
  await viewer.getByText('Feedback: Every move').click();
  await viewer.getByText('Minimum 7 moves').first().waitFor();
  await follow(viewer, 'Sessions');
  await follow(viewer, participant);
  await viewer.getByText('About this session').waitFor();
  expect(await viewer.locator('main').innerText()).not.toMatch(/person-4711|Exclude|re-entry/);
  expect(await viewer.getByRole('alert').count()).toBe(0);
  await viewer.goto(`${lab.url}/admin#/new`);
  await viewer.getByText('This page is for editors').waitFor();
  await viewer.goBack();

  await owner.getByRole('button', { name: 'Remove… Statistician' }).click();
  await owner.getByRole('button', { name: 'Remove', exact: true }).click();
  await viewer.getByRole('heading', { name: 'Sign in' }).waitFor();

  await lab.admin('PUT', '/studies/towers/status', { status: 'closed' });
  await owner.goto(`${lab.url}/admin#/studies/towers`);
  await owner.getByRole('button', { name: 'Remove recruiter IDs' }).click();
  await owner.getByText('Not marked as paid: 1 finished session.').waitFor();
  await owner.getByLabel('To confirm').fill('towers');
  await owner.getByRole('button', { name: 'Remove for good' }).click();
  await owner.getByText('Removed 1 recruiter ID').waitFor();
});
