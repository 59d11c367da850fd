import { expect, test } from 'vitest';
import { expectAccessible, expectText, follow, openDashboard } from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import {
  checkScreen,
  linesOf,
  PHONE,
  press,
  see,
  solveOnScreen,
  useChromium,
} from '../support/participant.ts';

const newVisitor = useChromium();

const STUDY = `
id: adaptive
title: Adaptive assessment
recruiter: { type: lab }
assign_by: group
allow_give_up: true
end_test_after_failures: 2
debrief: That was all.
conditions:
  - { name: patients, factors: { lesion: frontal } }
  - { name: controls, blocks: { practice: { skip: true } } }
blocks:
  - name: practice
    practice: true
    repeat: { max_rounds: 3 }
    problems: [{ disks: 1 }]
  - { name: rest, instructions: Take a breath., texts: { continue: Rested } }
  - name: stairs
    staircase: { start: 2, trials: 6 }
    problems: [{ generate: { disks: 3, count: 16, max_moves: 4 } }]
  - { name: never, instructions: Never shown., problems: [{ disks: 2 }] }
`;

test('a group, a criterion, a break, a staircase and the end of the test, through reloads and offline', async () => {
  const lab = await startLab([STUDY]);
  const page = await newVisitor(PHONE);

  async function begin(title: string) {
    await see(page, title);
    await press(page, 'Start');
    await page.locator('[data-trial]').waitFor();
  }
  async function giveUp() {
    await press(page, 'Give up');
    await press(page, 'Press again to give up');
  }

  await page.goto(`${lab.url}/s/adaptive?id=P1`);
  await press(page, 'Continue');
  await see(page, 'Please answer this question.');
  await checkScreen(page, 'group');
  await page.getByLabel('patients').check();
  await press(page, 'Continue');
  await see(page, 'P1');
  await press(page, 'Continue');
  await see(page, 'How the puzzle works');
  await press(page, 'Continue');

  await begin('Practice 1 of 1');
  await giveUp();
  await see(page, 'Round 2');
  await page.reload();
  await see(page, 'Round 2');
  await checkScreen(page, 'round');
  await begin('Practice 1 of 1');
  await solveOnScreen(page);
  await see(page, 'Take a breath.');
  await page.reload();
  await press(page, 'Rested');

  await begin('Puzzle 1 of 7');
  await page.context().setOffline(true);
  await solveOnScreen(page);
  await begin('Puzzle 2 of 7');
  await solveOnScreen(page);
  await begin('Puzzle 3 of 7');
  const trial = await page.locator('[data-trial]').getAttribute('data-trial');
  // The page loads again, and still cannot ask the server where it was.
  await page.route('**/api/**', (route) => route.abort());
  await page.context().setOffline(false);
  await page.reload();
  await page.locator(`[data-trial="${trial}"]`).waitFor();
  await giveUp();
  await begin('Puzzle 4 of 7');
  await page.unroute('**/api/**');
  await giveUp();
  await see(page, 'That was all.');
  await press(page, 'Continue');
  await see(page, 'Your results are saved.');

  expect(
    linesOf(
      await lab.exported('adaptive', 'trials'),
      'block round optimal_moves outcome level_reached',
    ),
  ).toEqual([
    'practice 1 1 gave_up -',
    'practice 2 1 solved -',
    'stairs - 2 solved 3',
    'stairs - 3 solved 4',
    'stairs - 4 gave_up 3',
    'stairs - 3 gave_up 2',
  ]);
  expect(
    linesOf(
      await lab.exported('adaptive', 'participants'),
      'condition factor_lesion level_reached',
    ),
  ).toEqual(['patients frontal 2']);
  const [session] = await lab.exported('adaptive', 'sessions');
  expect(session.status).toBe('finished');

  const dashboard = await openDashboard(
    await newVisitor(),
    lab,
    `studies/adaptive/sessions/${session.session}`,
  );
  await expectText(
    dashboard.getByRole('table', { name: 'Trials' }),
    /practice, round 2[^]*stairs, to level 4/,
  );
  await checkScreen(dashboard, 'session-structure');
  await follow(dashboard, 'Design');
  await press(dashboard, 'Diagram');
  await expectText(
    dashboard.getByRole('list', { name: 'Sequence' }),
    /stairs\s+6 problems picked from 16/,
  );
  await expectAccessible(dashboard);
  await checkScreen(dashboard, 'design-structure');
});
