import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { hanoiLab } from '../../support/cli.ts';
import { downloaded, expectAccessible, openDashboard } from '../../support/dashboard.ts';
import { startLab } from '../../support/lab.ts';
import { PHONE, useChromium } from '../../support/participant.ts';
import { asMoveLog, SIX_PLAYERS } from '../../support/played-logs.ts';
import { takePart, TOWERS } from '../../support/researcher.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';

const newVisitor = useChromium();

test('every format downloads, with recruiter IDs only when asked for', async () => {
  const lab = await startLab([TOWERS]);
  const { participant } = await takePart(lab, 'secret-id');
  const page = await openDashboard(await newVisitor(), lab, 'studies/towers/export');
  async function download(...choices: string[]) {
    for (const choice of choices) await page.getByLabel(new RegExp(`^${choice}`)).check();
    return downloaded(page, 'Download data');
  }

  const plain = await download('Sessions');
  expect(plain.name).toBe('towers-real-sessions.csv');
  expect(plain.text).toContain(participant);
  expect(plain.text).not.toContain('secret-id');
  await expectAccessible(page);
  expect((await download('Include recruiter IDs')).text).toContain('secret-id');
  expect((await download('Moves', 'JSON Lines')).text.trim().split('\n')).toHaveLength(14);
  expect(unzipSync((await download('Excel')).bytes)).toHaveProperty(['xl/workbook.xml']);
  expect(Object.keys(unzipSync((await download('Psych-DS')).bytes)).join()).toContain(
    'dataset_description.json',
  );

  const report = await downloaded(page, 'Download report');
  expect(report.text).toContain('<h1>Two towers</h1>');
  expect(report.text).not.toContain('secret-id');
  expect((await hanoiLab(['report', '--db', lab.db])).stdout).toBe(report.text);
});

test("a log's report opens offline, asks for nothing, and prints", async () => {
  const out = join(scratchFolder(), 'report.html');
  const { code, stdout } = await hanoiLab([
    'report',
    scratchFile('old.csv', asMoveLog(SIX_PLAYERS)),
    '--out',
    out,
  ]);
  expect([code, stdout]).toEqual([0, '']);
  expect(readFileSync(out, 'utf8')).not.toContain('<script');

  const page = await newVisitor({ ...PHONE, offline: true });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(out).href);
  expect(requests).toEqual([pathToFileURL(out).href]);
  expect(await page.title()).toBe('old.csv');
  await expectAccessible(page);
  const pages = (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)!;
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.length).toBeLessThan(10);
});
