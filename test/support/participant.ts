// Drives the participant's page in Chromium, by what a participant can see and touch.
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { solve } from '../../core/puzzle/solve.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import { accessibilityFaults, launchHeadlessShell } from './browser.ts';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };

/** One browser for the test file. Each call of the result gives a new profile, as a page. */
export function useChromium(args: string[] = []) {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchHeadlessShell(args)));
  afterAll(() => browser.close());

  return async function newVisitor(options: BrowserContextOptions = DESKTOP) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(60_000);
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('console', (message) => {
      const isExpected =
        /Failed to load resource|Cross-Origin-Opener|Origin-Agent-Cluster|file:|Blocked autofocusing/;
      const isFault = ['error', 'warning'].includes(message.type());
      if (isFault && !isExpected.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults.filter((fault) => !fault.includes('on purpose'))).toEqual([]);
    });
    return context.newPage();
  };
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).click();
export const peg = (page: Page, name: string) => page.locator(`[data-trial] [data-peg="${name}"]`);
export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export async function seeBoard(page: Page, trial: number, state?: string) {
  await page.locator(`[data-trial="${trial}"]${state ? `[data-state="${state}"]` : ''}`).waitFor();
}

export async function startTrial(page: Page, trial: number) {
  await press(page, 'Start');
  await seeBoard(page, trial);
}

/** From the link of a study without consent, past the screen that waits for a first press. */
export async function openLink(page: Page, link: string) {
  await page.goto(link);
  await press(page, 'Continue');
}

/** From the link, past the built-in instructions, to the first board. */
export async function openFirstTrial(page: Page, link: string) {
  await openLink(page, link);
  await press(page, 'Continue');
  await startTrial(page, 1);
}

export async function centreOf(page: Page, name: string) {
  const box = (await peg(page, name).boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Moves are written as in `AC AB CB`. */
export async function drag(page: Page, moves: string) {
  for (const [from, to] of moves.split(' ')) {
    const [start, end] = [await centreOf(page, from!), await centreOf(page, to!)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up();
  }
}

export async function tap(page: Page, moves: string) {
  for (const name of moves.replaceAll(' ', '')) await peg(page, name).tap();
}

export const type = (page: Page, moves: string) => page.keyboard.type(moves.replaceAll(' ', ''));

const solutionOf = (problem: Problem) =>
  Array.from(solve(problem), ({ from, to }) => from + to).join(' ');

/** Reads the problem off the screen, as a screen reader gives it, and solves it by keyboard. */
export async function solveOnScreen(page: Page) {
  const start = (await page.locator('[data-trial]').getAttribute('data-state'))!;
  const picture = page.getByRole('figure', { name: 'Goal' }).getByRole('img');
  const pegs = (await picture.getAttribute('aria-label'))!.split('Peg ').slice(1);
  const goal = Array.from(
    start,
    (_, index) => pegs.find((text) => text.includes(`${start.length - index}`))![0],
  ).join('');
  await type(page, solutionOf({ start, goal, pegs: pegs.length }));
}

/**
 * Runs axe, and checks that nothing sticks out sideways. With HANOI_LAB_SCREENSHOTS set to a
 * folder, it also saves pictures at phone and desktop size there.
 */
export async function checkScreen(page: Page, name: string) {
  expect(await accessibilityFaults(page), name).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, name).toBeLessThanOrEqual(0);

  const folder = process.env.HANOI_LAB_SCREENSHOTS;
  if (!folder) return;
  const own = page.viewportSize()!;
  for (const { viewport } of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: join(folder, `${name}-${viewport.width}.png`) });
  }
  await page.setViewportSize(own);
}

/** Table rows as one line each, for comparing the named columns at a glance. */
export const linesOf = (rows: Record<string, string>[], columns: string) =>
  rows.map((row) =>
    columns
      .split(' ')
      .map((column) => (row[column] === '' ? '-' : row[column]))
      .join(' '),
  );

/** A study of the given problems. `top` is further lines of YAML. */
export const studyOf = (problems: string, top = '') =>
  `id: pilot\ntitle: Pilot study\n${top}\nblocks:\n  - name: test\n    problems: [${problems}]\n`;
