import { expect, test } from 'vitest';
import { pointOf } from '../../../analysis/charts/sierpinski.ts';
import {
  downloaded,
  expectAccessible,
  expectRows,
  expectText,
  follow,
  openDashboard,
  stat,
} from '../../support/dashboard.ts';
import { optimalEvents } from '../../support/events.ts';
import { startLab } from '../../support/lab.ts';
import { button, PHONE, press, see, useChromium } from '../../support/participant.ts';
import { asMoveLog, PERFECT, SIX_PLAYERS, WANDERING } from '../../support/played-logs.ts';
import { takePart, TOWERS } from '../../support/researcher.ts';

const newVisitor = useChromium();
const file = (name: string, text: string) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(text),
});

test('a trial replays by step, by scrubber and in real time, with its charts in step', async () => {
  const lab = await startLab([TOWERS]);
  const { session } = await takePart(lab, 'a', [WANDERING, PERFECT]);
  const page = await newVisitor();
  await page.clock.install();
  await openDashboard(page, lab, `studies/towers/sessions/${session}`);
  const board = (state: string) => page.locator(`.replay-board [data-state="${state}"]`).waitFor();
  await board('AAA');

  await press(page, 'Next move');
  await see(page, 'Disk 1 from A to B: sideways.');
  await page.getByRole('slider', { name: 'Move' }).press('ArrowRight');
  await see(page, 'Disk 2 from A to B: illegal.');
  await board('AAB');
  await page.getByRole('slider', { name: 'Move' }).fill('5');
  await see(page, 'Disk 1 from C to B: closer, counterintuitive.');
  await page.getByRole('img', { name: /a path of 4 moves that has reached ABB/ }).waitFor();
  await page.waitForURL(/move=5/);
  await page.reload();
  await board('ABB');
  await expectAccessible(page);

  // The moves were made one a second.
  await page.clock.pauseAt(Date.now() + 600_000);
  await press(page, 'Play');
  await page.clock.runFor(3500);
  await see(page, /^Move 8 of 11/);
  await board('CBB');
  await page.clock.runFor(3000);
  await board('CCC');
  await button(page, 'Play').waitFor();
  await page.clock.resume();

  const { name, text } = await downloaded(page, 'Download SVG: Distance to the goal');
  expect(name).toMatch(/^\w+-trial-1-distance-to-the-goal\.svg$/);
  expect(text).toMatch(/<title>\w+, trial 1: Distance to the goal<\/title>/);
  const labels = await page.evaluate((markup) => {
    const svg = new DOMParser().parseFromString(markup, 'image/svg+xml');
    return [...svg.getElementsByTagNameNS('http://www.w3.org/2000/svg', 'text')].map(
      (one) => one.textContent,
    );
  }, text);
  expect(labels).toEqual(
    expect.arrayContaining([
      'Distance to the goal (moves)',
      'Time since onset (s)',
      'Optimal',
      'Away',
    ]),
  );

  await follow(page, 'Trial 2');
  await see(page, /^Move 0 of 7/);
});

test('an outside log is uploaded with the option that it asks for, and gets every view', async () => {
  const lab = await startLab([]);
  const page = await openDashboard(await newVisitor(), lab, 'upload');
  const logs = [SIX_PLAYERS.slice(0, 3), SIX_PLAYERS.slice(3)].map((some) =>
    asMoveLog(some)
      .replace(',from,', ',whence,')
      .replace('p6,hints,2,AAA,CCC,C,B,3000', 'p6,hints,2,AAA,CCC,C,B,5'),
  );
  await page
    .getByLabel('Files')
    .setInputFiles([file('Étude 1.csv', logs[0]!), file('more.csv', logs[1]!)]);
  await press(page, 'Upload');
  await expectText(page.getByRole('alert'), '--columns');
  await expectAccessible(page);
  await page.getByLabel('Column names').fill('from=whence');
  await press(page, 'Upload');
  await see(page, 'Added 6 sessions to Etude-1.');
  await see(page, /more\.csv, line \d+: The clock runs backwards/);

  await follow(page, 'See the results');
  await expectText(stat(page, 'Solved'), '71%');
  await expectRows(page, 'Results by condition', [
    expect.arrayContaining(['control', '3', '12', expect.stringMatching(/^83% \[/)]),
    expect.arrayContaining(['hints', '3', '12', expect.stringMatching(/^58% \[/)]),
  ]);
  await page.getByRole('img', { name: /^Reliability/ }).waitFor();
  await expectAccessible(page);
  await press(page, 'Trial position');
  await page.getByRole('img', { name: 'Planning time (s, log scale) by trial position' }).waitFor();

  await follow(page, 'Strategies');
  await page
    .getByRole('img', { name: 'Chance of planning (%) by moves from the subgoal' })
    .waitFor();
  expect((await downloaded(page, 'Download profiles (CSV)')).text).toMatch(
    /^participant,condition,planned_share,/,
  );
  expect((await downloaded(page, 'Download planned moves (CSV)')).text).toMatch(
    /^participant,trial,move,p_planned,.*\n[^,]+,\d+,\d+,0\.\d+,/,
  );
  await expectAccessible(page);
  await press(page, 'Six fixed rules');
  await page
    .getByRole('cell', { name: /^optimal = subgoaling/ })
    .first()
    .waitFor();
  await expectAccessible(page);

  await follow(page, 'Problem space');
  const triangle = page.getByRole('img', { name: /moves and errors of 24 trials/ });
  await triangle.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await triangle.boundingBox())!;
  const [across, up] = pointOf('ABB');
  const [margin, side] = [34, width - 68];

  await page.mouse.move(x + margin + across * side, y + height - margin - up * side);
  await page.locator('.pointed').getByRole('img', { name: 'State ABB' }).waitFor();
  await expectText(page.locator('.pointed'), /4 from the goal\s+7 errors in 24 moves/);
  await expectAccessible(page);
  await press(page, 'Shortest paths');
  await see(page, '1 path of 7 moves');
});

test('simulated participants load with one click, are marked, and stay out of real results', async () => {
  const lab = await startLab([TOWERS]);
  const page = await openDashboard(await newVisitor(PHONE), lab, 'studies/towers');
  await press(page, 'Load simulated participants');
  await expectText(stat(page, 'Participants'), /^36$/);
  await see(page, 'They are kept apart from real results');
  await expectAccessible(page);
  expect((await downloaded(page, 'Download SVG: Solved by condition')).text).toContain(
    'Simulated data',
  );
  await see(page, 'No primary outcome was named');
  const picture = await downloaded(page, 'Download PNG: Solved by condition');
  expect([picture.text.slice(1, 4), picture.bytes.readUInt32BE(16)]).toEqual(['PNG', 2848]);

  await follow(page, 'Strategies');
  await press(page, 'Next');
  await see(page, '31–36 of 36');
  await page.getByRole('link', { name: /^sim/ }).first().click();
  await see(page, /^Move 0 of/);
  await page.getByRole('img', { name: /moves were probably planned$/ }).waitFor();
  await expectAccessible(page);
  // An address that does not say so still shows the session as simulated.
  await page.goto(page.url().replace(/\?.*/, ''));
  await page.waitForURL(/data=simulated/);
  await see(page, /^Move 0 of/);
  await expectAccessible(page);

  await takePart(lab, 'a');
  await page.getByLabel('Whose data to show').selectOption('real');
  await follow(page, 'Performance');
  await expectText(stat(page, 'Participants'), /^1$/);
  expect(await page.getByText('Simulated data').count()).toBe(0);
  await takePart(lab, 'b');
  await press(page, 'Update');
  await expectText(stat(page, 'Participants'), /^2$/);

  await page.getByLabel('Whose data to show').selectOption('simulated');
  await press(page, 'Remove them');
  await page.getByLabel('Whose data to show').waitFor({ state: 'detached' });
});

test("a session's page follows a participant who is still playing", async () => {
  const lab = await startLab([TOWERS]);
  const session = await lab.start('towers', { params: { id: 'a' } });
  const events = optimalEvents(session.trials);
  await session.send(events.slice(0, 3));
  const view = `studies/towers/sessions/${session.session}`;
  const page = await openDashboard(await newVisitor(), lab, view);
  await see(page, '2 moves; the minimum is 7');
  await session.send(events);
  await see(page, '7 moves; the minimum is 7');
  await see(page, 'Finished');
});
