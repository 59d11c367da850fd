// Drives the dashboard in Chromium, by what a researcher can see.
import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { checkScreen } from './participant.ts';
import type { Lab } from './researcher.ts';

/** Follows the link that the server prints, and then goes to a view. */
export async function openDashboard(page: Page, lab: Pick<Lab, 'url' | 'token'>, view = 'studies') {
  await page.goto(`${lab.url}/admin#token=${lab.token}`);
  await page.getByRole('heading', { name: 'Studies', exact: true }).waitFor();
  await page.goto(`${lab.url}/admin#/${view}`);
  return page;
}

export const follow = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).first().click();

/** Waits until the first match has this text. */
export function expectText(locator: Locator, text: string | RegExp) {
  return expect.poll(() => locator.first().innerText()).toMatch(text);
}

export const stat = (page: Page, label: string) =>
  page.locator('.stats > div', { has: page.getByText(label, { exact: true }) }).locator('.value');

export function expectRows(page: Page, label: string, rows: unknown[]) {
  const read = () =>
    page
      .getByRole('table', { name: label })
      .locator('tbody tr')
      .evaluateAll((lines) =>
        lines.map((line) => [...line.children].map((cell) => cell.textContent)),
      );
  return expect.poll(read).toEqual(rows);
}

export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Checks the view as `checkScreen` does, once it has loaded. */
export async function expectAccessible(page: Page, name = 'dashboard') {
  await page.locator('.loading').waitFor({ state: 'detached' });
  await checkScreen(page, name);
}
