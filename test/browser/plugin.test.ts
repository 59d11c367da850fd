import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import type { TowerData } from '../../client/plugin/plugin.ts';
import { hanoiLab } from '../support/cli.ts';
import {
  centreOf,
  drag,
  linesOf,
  peg,
  PHONE,
  press,
  seeBoard,
  type,
  useChromium,
} from '../support/participant.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const newVisitor = useChromium();
const EXAMPLE = pathToFileURL('examples/plain-experiment.html').href;

/** Runs one trial of the script-tag build, as `window.jsPsych`. `data` is what it saves. */
async function runTrial(parameters: object, method = 'run', mode?: string) {
  const page = await newVisitor({ ...PHONE, isMobile: false });
  await page.addScriptTag({ path: 'node_modules/jspsych/dist/index.browser.min.js' });
  await page.addScriptTag({ path: 'dist/plugin/index.browser.js' });
  const trial = JSON.stringify({ start: 'AA', goal: 'CC', pause_s: 0, ...parameters });
  const data = page.evaluate<TowerData>(`
    window.seen = [];
    window.jsPsych = initJsPsych();
    const trial = { type: jsPsychTowerOfHanoi, on_event: (event) => seen.push(event.type), ...${trial} };
    jsPsych.${method}([trial], '${mode}').then(() => jsPsych.data.get().values()[0]);
  `);
  return { page, data };
}

test('`score` reads the JSON and the CSV that the example saves', async () => {
  const page = await newVisitor();
  await page.goto(`${EXAMPLE}?participant=007`);
  await press(page, 'Start');
  await seeBoard(page, 1);
  await drag(page, 'AB AB AC BC');
  await seeBoard(page, 2);
  await type(page, 'AC BC BA CA CB');

  for (const format of ['JSON', 'CSV']) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(page, `Save as ${format}`),
    ]);
    const file = join(scratchFolder(), download.suggestedFilename());
    await download.saveAs(file);
    const { stdout } = await hanoiLab(['score', file]);
    expect(
      linesOf(
        parse(stdout, { columns: true }),
        'participant trial outcome moves optimal_moves violations',
      ),
    ).toEqual(['007 1 solved 3 3 1', '007 2 solved 5 5 0']);
  }
});

test('the module `hanoi-lab/plugin` runs, with its styles', async () => {
  const asModule = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;
  const imports = {
    jspsych: asModule('export const { ParameterType } = jsPsychModule;'),
    plugin: asModule(
      readFileSync(createRequire(import.meta.url).resolve('hanoi-lab/plugin'), 'utf8'),
    ),
  };
  const page = await newVisitor();
  await page.addScriptTag({ path: 'node_modules/jspsych/dist/index.browser.min.js' });
  await page.addScriptTag({ type: 'importmap', content: JSON.stringify({ imports }) });
  await page.addScriptTag({
    type: 'module',
    content: `import type from 'plugin'; initJsPsych().run([{ type, start: 'aa', goal: 'cc' }]);`,
  });
  await drag(page, 'AC');
  await seeBoard(page, 1, 'AC');
  expect((await peg(page, 'A').boundingBox())!.height).toBeGreaterThan(200);
});

test('a disk that is let go far away, or on its own peg, is put back', async () => {
  const { page, data } = await runTrial({ pass: 'optimal' });
  const { x, y } = await centreOf(page, 'A');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y);
  await page.mouse.move(x - 300, y);
  await page.mouse.up();
  await peg(page, 'A').dblclick();
  await type(page, 'AC CB AC BC');

  const saved = await data;
  expect(saved).toMatchObject({
    trial_type: 'tower-of-hanoi',
    outcome: 'solved',
    passed: false,
    moves: 4,
  });
  const declared = await page.evaluate<string[]>('Object.keys(jsPsychTowerOfHanoi.info.data)');
  const usual = ['trial_type', 'trial_index', 'plugin_version', 'time_elapsed'];
  const onlyWhenSet = ['hints', 'points', 'attempt'];
  const always = declared.filter((name) => !onlyWhenSet.includes(name));
  expect(Object.keys(saved)).toEqual([...always, ...usual]);
  expect(saved.events.slice(1, 5)).toMatchObject([
    { type: 'pickup' },
    { type: 'putback', gesture: 'drag' },
    { type: 'pickup' },
    { type: 'putback', gesture: 'tap' },
  ]);
});

test('a screen reader is told the board, the goal and each move', async () => {
  const { page, data } = await runTrial({ time_limit_s: 60 });
  await peg(page, 'A').press('Enter');
  await peg(page, 'B').press('Enter');
  const spoken = await page.locator('body').ariaSnapshot();
  expect(spoken).toContain('Peg A, empty. Peg B, empty. Peg C, from the bottom up: 2, 1.');
  expect(spoken).toContain('button "Peg B, from the bottom up: 1."');
  expect(spoken).toContain('status: Moved disk 1 to peg B.');
  await type(page, 'AC BC');
  await data;
});

test('a prompt is HTML below the board, which shrinks to leave it room', async () => {
  const prompt = '<p>Use <b>few</b> moves.</p><label>Notes <input></label>';
  const tall = { start: 'A'.repeat(10), goal: 'C'.repeat(10), allow_give_up: true };
  const { page, data } = await runTrial({ prompt, ...tall });
  await seeBoard(page, 1);
  expect(await page.locator('.hanoi-prompt b').textContent()).toBe('few');
  for (const size of [
    { width: 360, height: 560 },
    { width: 740, height: 340 },
  ]) {
    await page.setViewportSize(size);
    const board = (await page.locator('.hanoi-board-live').boundingBox())!;
    const shown = (await page.locator('.hanoi-prompt').boundingBox())!;
    expect(shown.y).toBeGreaterThanOrEqual(board.y + board.height);
    expect(shown.y + shown.height).toBeLessThanOrEqual(size.height);
  }

  await page.getByLabel('Notes').pressSequentially('a 2');
  expect(await page.getByLabel('Notes').inputValue()).toBe('a 2');
  await page.locator('.hanoi-give-up').click();
  await page.locator('.hanoi-give-up').press('Enter');
  expect((await data).events.map((event) => event.type)).toEqual(['trial_start', 'trial_end']);
});

test('a trial that is ended from outside saves its moves, and leaves nothing running', async () => {
  const { page, data } = await runTrial({ time_limit_s: 60 });
  await seeBoard(page, 1);
  await type(page, 'AB');
  await page.evaluate(`jsPsych.abortExperiment('', { participant: 'p1' })`);
  const saved = await data;
  expect(saved).toMatchObject({ participant: 'p1', outcome: 'unfinished', final_state: 'AB' });
  await type(page, 'AC');
  await page.evaluate(`document.dispatchEvent(new Event('visibilitychange'))`);
  expect(await page.evaluate('seen')).toEqual(['trial_start', 'pickup', 'move']);

  const { stdout, stderr } = await hanoiLab([
    'score',
    scratchFile('p.json', JSON.stringify([saved])),
  ]);
  expect(linesOf(parse(stdout, { columns: true }), 'outcome moves')).toEqual(['unfinished 1']);
  expect(stderr).not.toContain('warning');
});

test('simulation keeps to the rules, and plays given events on the board', async () => {
  const limits = { start: 'AAAAA', goal: 'CCCCC', planning_s: 3, time_limit_s: 10 };
  const simulated = await (await runTrial(limits, 'simulate', 'data-only')).data;
  expect(simulated).toMatchObject({ outcome: 'timeout', rt: 10_000, violations: 0 });
  expect(simulated.events[1]!.time_ms).toBeGreaterThan(3000);

  const events = ['AB', 'AB', 'AC', 'BC'].map(([from, to], at) => ({
    type: 'move',
    from,
    to,
    time_ms: 50 * at,
  }));
  const scripted = await runTrial(
    { simulation_options: { data: { events } } },
    'simulate',
    'visual',
  );
  expect(await scripted.data).toMatchObject({ outcome: 'solved', moves: 3, violations: 1 });
  const free = await runTrial({ start: 'CA' }, 'simulate', 'visual');
  expect(await free.data).toMatchObject({ outcome: 'solved', final_state: 'CC' });
});

test.each([
  [{ goal: 'CCC' }, 'The start AA has 2 disks but the goal CCC has 3'],
  [{ time_limit_s: 5, planning_s: 5 }, 'The "planning_s" parameter of tower-of-hanoi must be less'],
])('a mistake in %j is named', async (parameters, message) => {
  await expect((await runTrial(parameters)).data).rejects.toThrow(message);
});
