import { expect, test } from 'vitest';
import { HAS_WEBKIT } from '../support/browser.ts';
import { startLab } from '../support/lab.ts';
import { linesOf, studyOf } from '../support/participant.ts';
import { openWebKit } from '../support/webkit.ts';

const button = (label: string) => `//button[contains(., "${label}") and not(@disabled)]`;
const board = (trial: number, state: string) =>
  `//*[@data-trial=${trial} and @data-state="${state}"]`;
const peg = (name: string) => `//*[@data-trial]//*[@data-peg="${name}"]`;

test.runIf(HAS_WEBKIT)(
  'a whole study in WebKit, by drag, click and keyboard, with a reload',
  async () => {
    const lab = await startLab([
      studyOf(
        '{ disks: 2 }, { disks: 2 }',
        'consent: May we?\nquestions_after: [{ id: how, text: How? }]',
      ),
    ]);
    const page = await openWebKit();
    await page.goto(`${lab.url}/s/pilot`);
    for (const label of ['I agree', 'Continue', 'Start']) await page.click(button(label));

    await page.find(board(1, 'AA'));
    await page.drag(peg('A'), peg('B'));
    await page.find(board(1, 'AB'));
    await page.reload();
    await page.find(board(1, 'AB'));
    for (const name of 'ACBC') await page.click(peg(name));

    await page.click(button('Start'));
    await page.find(board(2, 'AA'));
    await page.type('abacbc');
    await page.fill('//textarea', 'By hand');
    await page.click(button('Continue'));
    await page.find('//*[contains(text(), "Your results are saved.")]');

    expect(linesOf(await lab.stored('pilot', 'moves'), 'trial from to input interrupted')).toEqual([
      '1 A B mouse false',
      '1 A C mouse true',
      '1 B C mouse false',
      '2 A B keyboard false',
      '2 A C keyboard false',
      '2 B C keyboard false',
    ]);
    const [session] = await lab.stored('pilot', 'sessions');
    expect(session!.status).toBe('finished');
    expect(Object.values(session!)).toContain('By hand');
  },
);
