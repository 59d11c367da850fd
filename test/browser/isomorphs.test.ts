import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { TowerData } from '../../client/plugin/plugin.ts';
import { expectAccessible, openDashboard } from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import { scoreLogs } from '../support/logs.ts';
import {
  button,
  centreOf,
  checkScreen,
  drag,
  linesOf,
  openLink,
  peg,
  PHONE,
  press,
  see,
  seeBoard,
  startTrial,
  tap,
  type,
  useChromium,
} from '../support/participant.ts';

const newVisitor = useChromium();

/** Also holds that neither the screen nor a screen reader names disks or pegs. */
async function checkIsomorph(page: Page, name: string) {
  await checkScreen(page, name);
  const body = page.locator('body');
  expect(`${await body.ariaSnapshot()} ${await body.textContent()}`).not.toMatch(
    /\b(disk|peg)s?\b/i,
  );
}

const piece = (page: Page, size: string) =>
  page.getByRole('button', { name: new RegExp(`^(Orange|Globe) ${size},`) });

/** Moves are a piece's size, from the smallest, and where it goes: `3C 2B`. */
async function tapPieces(page: Page, moves: string) {
  for (const [size, to] of moves.split(' ')) {
    await piece(page, size!).tap();
    const { x, y } = await centreOf(page, to!);
    await page.touchscreen.tap(x, y);
  }
}

async function dragPieces(page: Page, moves: string) {
  for (const [size, to] of moves.split(' ')) {
    await piece(page, size!).hover();
    await page.mouse.down();
    const { x, y } = await centreOf(page, to!);
    await page.mouse.move(x, y, { steps: 3 });
    await page.mouse.up();
  }
}

test('the example of transfer between isomorphs, from the link to the export and the replay', async () => {
  const lab = await startLab([readFileSync('studies/isomorph-transfer.yaml', 'utf8')]);
  // Two newcomers get the two conditions, in either order.
  const pages = [await newVisitor(PHONE), await newVisitor(PHONE)];
  for (const page of pages) {
    await openLink(page, `${lab.url}/s/isomorph-transfer`);
    await see(page, 'How the puzzle works');
  }
  if (await pages[0]!.getByText('Move the oranges').isVisible()) pages.reverse();
  const [cups, page] = pages as [Page, Page];

  await checkIsomorph(cups, 'cups-instructions');
  await press(cups, 'Continue');
  await startTrial(cups, 1);
  await tap(cups, 'AC AC');
  await see(cups, 'That cup would sink into the larger one');
  await checkIsomorph(cups, 'cups');
  await drag(cups, 'AB CB AC BA BC AC');
  await see(cups, 'Puzzle 2 of 4');

  await checkIsomorph(page, 'oranges-instructions');
  await press(page, 'Continue');
  await startTrial(page, 1);
  // Neither the order nor the names of the pieces say which may leave, and a plate lifts none.
  expect(
    await page
      .getByRole('button', { name: /^Orange/ })
      .evaluateAll((all) => all.map((each) => each.ariaLabel)),
  ).toEqual(['Orange 2, on plate A', 'Orange 3, on plate A', 'Orange 1, on plate A']);
  await peg(page, 'A').dispatchEvent('click');
  await see(page, 'Choose the orange to lift.');
  await piece(page, '2').tap();
  await tapPieces(page, '1B');
  await see(page, 'Only the largest orange on a plate may leave it.');
  await checkIsomorph(page, 'oranges');
  await tapPieces(page, '3C 2C');
  await see(page, 'An orange cannot go to a plate that has a larger one.');
  await piece(page, '1').tap();
  await page.reload();
  await seeBoard(page, 1, 'AAC');
  await tapPieces(page, '2B 3B 1C 3A 2C 3C');
  await startTrial(page, 2);
  await dragPieces(page, '3B 2A 1C 3C 2A 3B');

  await see(page, 'These monsters have mixed up their crystal globes');
  await page.reload();
  await see(page, 'A monster gives away only the largest globe');
  await checkIsomorph(page, 'monsters-instructions');
  await press(page, 'Continue');
  await startTrial(page, 3);
  await type(page, '1\n3');
  await see(page, 'A monster gives away only its largest globe.');
  await checkIsomorph(page, 'monsters');
  await type(page, '11\n3 1\n2 3\n2 1\n3 22\n1 2\n3 1\n3');
  await startTrial(page, 4);
  await press(page, 'Give up');
  await press(page, 'Press again to give up');
  await see(page, 'Your results are saved.');

  const exported = async (table: string) =>
    (await lab.stored('isomorph-transfer', table)).toSorted((a, b) =>
      a.condition!.localeCompare(b.condition!),
    );
  const trials = await exported('trials');
  expect(
    linesOf(trials, 'condition block appearance outcome moves optimal_moves violations putbacks'),
  ).toEqual([
    'rules-remembered training oranges solved 7 7 2 1',
    'rules-remembered training oranges solved 5 5 1 0',
    'rules-remembered transfer monsters solved 7 7 1 0',
    'rules-remembered transfer monsters gave_up 0 5 0 0',
    'rules-shown training cups solved 7 7 1 0',
  ]);
  const moves = await exported('moves');
  expect(moves).toHaveLength(31);
  const illegal = moves.filter(({ violation }) => violation);
  expect(linesOf(illegal, 'trial move from to disk violation state_after input')).toEqual([
    '1 1 A B 3 covered_disk AAA touch',
    '1 3 A C 2 larger_on_smaller AAC touch',
    '2 2 B A 2 covered_disk ABB mouse',
    '3 1 A C 2 covered_disk AAA keyboard',
    '1 2 A C 2 larger_on_smaller AAC touch',
  ]);
  const { text } = await lab.admin('GET', '/studies/isomorph-transfer/export?table=moves');
  const readBack = (await scoreLogs(text)).moves.filter(({ violation }) => violation);
  expect(readBack.map(({ disk, violation }) => `${disk} ${violation}`).toSorted()).toEqual(
    linesOf(illegal, 'disk violation').toSorted(),
  );

  const dashboard = await openDashboard(
    await newVisitor(),
    lab,
    `studies/isomorph-transfer/sessions/${trials[0]!.session}`,
  );
  await button(dashboard, 'Next move').click();
  await see(
    dashboard,
    'Piece 3 (1 is the largest) from A to B: illegal, as a larger piece had to leave first.',
  );
  await dashboard.getByRole('img', { name: /^Plate A, with oranges: 2, 3, 1\./ }).waitFor();
  await expectAccessible(dashboard);
});

test('the standalone plugin draws, simulates and limits an isomorph, and `score` reads its data', async () => {
  const page = await newVisitor(PHONE);
  await page.setContent(
    '<!doctype html><html lang="en"><title>Study</title><meta name="viewport" content="width=device-width"><main><h1>Study</h1><div id="task"></div></main>',
  );
  await page.addScriptTag({ path: 'node_modules/jspsych/dist/index.browser.min.js' });
  await page.addScriptTag({ path: 'dist/plugin/index.browser.js' });
  const run = (parameters: object, method = 'run') =>
    page.evaluate<TowerData[]>(`{
      const jsPsych = initJsPsych({ display_element: 'task' });
      const trial = { type: jsPsychTowerOfHanoi, start: 'AA', goal: 'CC', pause_s: 0, ...${JSON.stringify(parameters)} };
      jsPsych.${method}([trial], 'visual').then(() => jsPsych.data.get().values());
    }`);

  const donuts = run({ appearance: 'donuts' });
  await seeBoard(page, 1);
  await tap(page, 'AB AB');
  await see(page, 'A donut cannot go on a larger one.');
  await checkIsomorph(page, 'donuts');
  await type(page, 'AC BC');
  expect(await donuts).toMatchObject([{ outcome: 'solved', moves: 3, violations: 1 }]);

  const hinted = run({ appearance: 'oranges', hints: 1, goal: 'AB' });
  await seeBoard(page, 1, 'AA');
  await page.keyboard.press('h');
  const marked = await page
    .locator('[data-trial] .hanoi-piece-ring')
    .evaluateAll((rings) =>
      rings
        .filter((ring) => getComputedStyle(ring).stroke !== 'none')
        .map((ring) => ring.parentElement!.ariaLabel),
    );
  expect(marked).toEqual(['Orange 2, on plate A']);
  await button(page, 'Orange 2, on plate A').tap();
  await tap(page, 'B');
  await hinted;

  const events = ['AC2', 'AB1', 'AC2', 'BC1'].map(([from, to, disk], at) => ({
    type: 'move',
    time_ms: 20 * (at + 1),
    from,
    to,
    disk: Number(disk),
  }));
  const data = await run(
    { appearance: 'monsters', simulation_options: { data: { events } } },
    'simulate',
  );
  const { trials, moves } = await scoreLogs({ 'p.json': JSON.stringify(data) });
  expect(trials).toMatchObject([{ appearance: 'monsters', outcome: 'solved' }]);
  expect(moves.map(({ violation }) => violation)).toEqual(['covered_disk', null, null, null]);

  await expect(run({ appearance: 'oranges', start: 'AAAAA', goal: 'CCCCC' })).rejects.toThrow(
    '"oranges" shows at most 4',
  );
});
