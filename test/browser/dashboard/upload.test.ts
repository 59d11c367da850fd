import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { expectAccessible, expectText, follow, openDashboard } from '../../support/dashboard.ts';
import { startLab } from '../../support/lab.ts';
import { press, see, useChromium } from '../../support/participant.ts';
import { lines } from '../../support/logs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const newVisitor = useChromium();

test('a folder is uploaded without its bad trial, and the upload is undone', async () => {
  const folder = join(scratchFolder(), 'pilot');
  mkdirSync(join(folder, 'week-1'), { recursive: true });
  const rows = ['p1,1,A,C,A,C,700', 'p2,1,A,C,A,C,900', 'p2,2,A,C,A,X,400'];
  writeFileSync(
    join(folder, 'week-1/log.csv'),
    lines('participant,trial,start,goal,from,to,time_ms', ...rows),
  );
  writeFileSync(join(folder, 'notes.txt'), 'Run in March');

  const page = await openDashboard(await newVisitor(), await startLab([]), 'upload');
  await page.getByLabel('Choose a whole folder').check();
  await page.getByLabel('Folder', { exact: true }).setInputFiles(folder);
  await press(page, 'Upload');
  await expectText(page.getByRole('alert'), 'pilot/week-1/log.csv, line 4');
  await page.getByLabel('Skip bad trials').check();
  await press(page, 'Upload');
  await see(page, 'Added 2 sessions to pilot.');
  await see(page, /Left out 1 trial in all/);
  await expectAccessible(page);

  await follow(page, 'See the results');
  await follow(page, 'Overview');
  await see(page, 'p1, p2');
  await press(page, 'Undo upload 1');
  await see(page, /This deletes the 2 sessions that it added/);
  await expectAccessible(page);
  await press(page, 'Undo the upload');
  await see(page, 'No participants yet');
});
