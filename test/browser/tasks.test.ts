import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { expectAccessible, openDashboard } from '../support/dashboard.ts';
import { startLab } from '../support/lab.ts';
import {
  checkScreen,
  linesOf,
  openLink,
  PHONE,
  press,
  see,
  solveOnScreen,
  startTrial,
  useChromium,
} from '../support/participant.ts';
import { scratchFolder } from '../support/scratch.ts';

const newVisitor = useChromium();
const taskIn = (page: Page) => page.frameLocator('iframe.running');

/** Answers by the word, which is right half of the time. It never clicks, so the frame must have the keys. */
async function answerStroop(page: Page, trials: number) {
  for (let trial = 0; trial < trials; trial++) {
    const word = await taskIn(page)
      .getByText(/^(RED|GREEN|BLUE)$/)
      .elementHandle();
    await page.keyboard.press((await word!.textContent())![0].toLowerCase());
    // The last answer takes the frame away.
    await word!.waitForElementState('hidden').catch(() => {});
  }
}

test('the example battery plays to its end, through a reload and an offline spell in the task', async () => {
  const lab = await startLab([], { studies: ['studies/battery.yaml'] });
  const page = await newVisitor();

  async function tower() {
    await press(page, 'Continue');
    for (const trial of [1, 2]) {
      await startTrial(page, trial);
      await solveOnScreen(page);
    }
  }

  async function stroop() {
    await page.context().setOffline(true);
    const picture = page.getByRole('img', { name: /RED in blue/ });
    await expect
      .poll(() => picture.evaluate((img: HTMLImageElement) => img.naturalWidth))
      .toBe(320);
    await checkScreen(page, 'task-instructions');
    await press(page, 'Continue');
    await answerStroop(page, 2);
    await taskIn(page).getByText('R, G or B').waitFor();
    const reach = await taskIn(page)
      .locator('body')
      .evaluate(() =>
        [() => localStorage, () => parent.localStorage, () => document.cookie].map((read) => {
          try {
            return typeof read();
          } catch (error) {
            return (error as Error).name;
          }
        }),
      );
    expect(reach).toEqual(['SecurityError', 'SecurityError', 'SecurityError']);

    await page.context().setOffline(false);
    await page.reload();
    await see(page, 'This task starts again');
    await checkScreen(page, 'task-restart');
    await page.context().setOffline(true);
    await press(page, 'Continue');
    await answerStroop(page, 1);
    await press(page, 'Withdraw');
    await press(page, 'No, stay');
    await answerStroop(page, 11);
    await page.context().setOffline(false);
  }

  await openLink(page, `${lab.url}/s/battery`);
  await press(page, 'Continue');
  const first = await page.getByRole('heading', { name: /Puzzles|Colours/ }).textContent();
  for (const block of first === 'Puzzles' ? [tower, stroop] : [stroop, tower]) await block();
  await see(page, 'How far do you agree?');
  for (const radio of await page.getByRole('radio', { name: /\bAgree$/ }).all())
    await radio.check();
  await press(page, 'Continue');
  await see(page, 'Your results are saved.');
  expect(await lab.stored('battery', 'answers')).toHaveLength(3);

  const rows = await lab.stored('battery', 'tasks');
  expect(linesOf(rows, 'run restarted run_outcome')).toEqual([
    ...Array(2).fill('1 false interrupted'),
    ...Array(12).fill('2 true completed'),
  ]);
  expect(linesOf(rows.slice(2), 'congruent correct').sort()).toEqual([
    ...Array(6).fill('false false'),
    ...Array(6).fill('true true'),
  ]);
  expect(rows.every(({ rt }) => Number(rt) > 0)).toBe(true);

  await page.goto(`${lab.url}/task-frame`);
  expect(await page.evaluate(() => origin)).toBe('null');
  await openDashboard(page, lab, `studies/battery/sessions/${rows[0].session}`);
  await page.getByText('stroop, run 2, completed: 12 rows').click();
  await expectAccessible(page);
});

const PIXEL = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
const SILENCE = 'UklGRiwAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQgAAACAgICAgICAgA==';

const TASKS = {
  stock: `export default ({ plugins }) => [
    { type: jsPsychPreload, auto_preload: true, record_data: false },
    { type: jsPsychImageButtonResponse, stimulus: 'dot.gif', choices: ['Seen'] },
    { type: plugins.audioButtonResponse, stimulus: 'beep.wav', choices: ['Heard'] },
    { type: jsPsychSurveyText, preamble: '<img src="dot.gif">', questions: [{ prompt: 'Why?' }] },
  ];`,
  throws: `export default () => [{
    type: jsPsychCallFunction,
    func() { throw new Error('on purpose'); },
  }];`,
  mistyped: 'export default () => [{]',
  unlisted: `export default () => [{ type: jsPsychImageKeyboardResponse, stimulus: 'other.gif' }];`,
  endless: `export default () => [{
    timeline: [{ type: jsPsychCallFunction, func: () => 'x'.repeat(5000), data: Object.fromEntries(
      ['a', 'b'].map((name) => [name, 'y'.repeat(4000)])) }],
    loop_function: () => ++window.rows < 1000,
  }]; window.rows = 0;`,
  hangs: `export default () => [{ type: jsPsychHtmlKeyboardResponse, stimulus: 'Stuck', choices: 'NO_KEYS' }];`,
};

test('stock plugins find their files offline, and no fault of a task is a dead end', async () => {
  const folder = scratchFolder();
  const write = (name: string, content: string | Buffer) =>
    writeFileSync(join(folder, name), content);
  for (const [name, code] of Object.entries(TASKS)) write(`${name}.js`, code);
  write('dot.gif', Buffer.from(PIXEL, 'base64'));
  write('beep.wav', Buffer.from(SILENCE, 'base64'));
  const names = ['stock', 'hangs', 'throws', 'mistyped', 'unlisted', 'endless'];
  const blocks = names.map((name) => ({
    name,
    task: `${name}.js`,
    files: name === 'stock' ? ['dot.gif', 'beep.wav'] : [],
  }));
  write(
    'study.json',
    JSON.stringify({ id: 'faults', title: 'Faults', instructions: 'Go.', blocks }),
  );
  const lab = await startLab([], { studies: [join(folder, 'study.json')] });
  const page = await newVisitor(PHONE);

  await openLink(page, `${lab.url}/s/faults`);
  await see(page, 'Go.');
  await page.context().setOffline(true);
  await press(page, 'Continue');
  const task = taskIn(page);
  await task.getByRole('button', { name: 'Seen' }).click();
  await task.getByRole('button', { name: 'Heard' }).click();
  await task.getByRole('textbox').fill('Because');
  await expect
    .poll(() => task.locator('img').evaluate((img: HTMLImageElement) => img.naturalWidth))
    .toBe(1);
  await page.keyboard.press('Enter');
  await task.getByText('Stuck').waitFor();
  await page.context().setOffline(false);

  await page.reload();
  await press(page, 'Continue');
  await task.getByText('Stuck').waitFor();
  await page.reload();
  await press(page, 'It does not work: skip it');
  for (const name of names.slice(2)) {
    await see(page, 'This task had to stop');
    if (name === 'throws') await checkScreen(page, 'task-failed');
    await press(page, 'Continue');
  }
  await see(page, 'Your results are saved.');

  const rows = await lab.stored('faults', 'tasks');
  expect(linesOf(rows.slice(0, 3), 'stimulus response')).toEqual([
    'dot.gif 0',
    'beep.wav 0',
    '- {"Q0":"Because"}',
  ]);
  expect(rows.at(-1)).toMatchObject({ run_outcome: 'too_much_data', cut_fields: 'value' });
  expect(rows.length).toBeLessThan(LIMITS.taskBytesPerSession / 12_000 + 3);
  const events = (await lab.stored('faults', 'events')).map(({ event }) => JSON.parse(event));
  const of = (type: string) => events.filter((event) => event.type === type);
  expect(of('refused')).toEqual([]);
  expect(
    of('task_end')
      .map(({ outcome }) => outcome)
      .join(),
  ).toBe('completed,skipped,error,error,error,too_much_data');
  expect(of('task_error').map(({ message }) => message)).toEqual([
    'Line 3: on purpose',
    expect.stringContaining('Unexpected token'),
    expect.stringContaining('The task has no file "other.gif"'),
    expect.stringContaining('more than the limit'),
  ]);
  const { incidents } = (await lab.admin('GET', '/studies/faults/progress')).body;
  expect(incidents).toMatchObject([{ kind: 'task_error', count: 4 }]);
});
