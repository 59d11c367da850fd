// A backup is restored while people are at the page. A proxy gives the two servers one address.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '../../lab/backup.ts';
import { hanoiLab } from '../support/cli.ts';
import { startLab } from '../support/lab.ts';
import {
  checkScreen,
  linesOf,
  openFirstTrial,
  press,
  see,
  studyOf,
  type,
  useChromium,
} from '../support/participant.ts';
import { startProxy } from '../support/proxy.ts';

const newVisitor = useChromium();
const STUDY = studyOf('{ disks: 2 }', 'recruiter: { type: open, completion_code: WELLDONE }');
const SOLUTION = ['A B', 'A C', 'B C'];
const movesIn = async (lab) => linesOf(await lab.stored('pilot', 'moves'), 'from to');

test('the page resends what each restore has lost, to the last screen and past a closed tab', async () => {
  const first = await startLab([STUDY]);
  const backup = await backUp(first.db);
  const proxy = await startProxy(first.url);
  onTestFinished(proxy.close);
  let restores = 0;
  async function restore() {
    const lab = await startLab([], { db: await backUp(backup, `${backup}.${restores++}`) });
    proxy.retarget(lab.url);
    return lab;
  }
  async function expectFinishedIn(lab) {
    const stages = async () => (await lab.admin('GET', '/studies/pilot/progress')).body.stages;
    await expect.poll(stages).toMatchObject([{ stage: 'finished', sessions: 1 }]);
    expect(await movesIn(lab)).toEqual(SOLUTION);
    await see(page, 'WELLDONE');
  }
  let page = await newVisitor();
  await openFirstTrial(page, `${proxy.url}/s/pilot`);
  await type(page, 'AB');

  const inMidTrial = await restore();
  await type(page, 'AC BC');
  await expectFinishedIn(inMidTrial);

  const onLastScreen = await restore();
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expectFinishedIn(onLastScreen);

  const closed = page;
  page = await closed.context().newPage();
  await closed.close();
  const whileClosed = await restore();
  await page.goto(`${proxy.url}/s/pilot`);
  await expectFinishedIn(whileClosed);

  // A database made anew did not sign the receipt, so it takes the researcher's word.
  const fresh = await startLab([STUDY]);
  proxy.retarget(fresh.url);
  await page.reload();
  await see(page, 'Start again');
  await checkScreen(page, 'session-lost');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download my results'),
  ]);
  const file = join(fresh.folder, download.suggestedFilename());
  await download.saveAs(file);
  expect((await hanoiLab(['import', file, '--db', fresh.db])).stderr).toContain('Rebuilt');
  await page.reload();
  await expectFinishedIn(fresh);
});
