import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { median, quantile } from 'simple-statistics';
import { launchChromium } from '../support/browser.ts';
import { optimalEvents } from '../support/events.ts';
import { spawnServer, TOKEN } from '../support/serve.ts';
import { buildLargeDatabase, LARGE_STUDY } from './large-database.ts';
import { inScratchFolder, interleaved, type Figure } from './measure.ts';
import { gatherCrowd } from './server/crowd.ts';
import { addPlayers } from './server/players.ts';

const SESSIONS = 10_000;
const PLAYERS = 1000;
const EVERY_MS = 2000;
/** A slow view is to be reported as slow, and not to end the run. */
const PATIENCE_MS = 180_000;
const STUDY = `studies/${LARGE_STUDY}`;

async function ask(url: string, path: string, method = 'GET') {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const response = await fetch(`${url}/api/admin/${path}`, { method, headers });
  assert.equal(response.status, 200);
  return response.json();
}

async function openView(browser: Browser, url: string, view: string, selector: string) {
  const context = await browser.newContext();
  context.setDefaultTimeout(PATIENCE_MS);
  await context.request.post(`${url}/api/admin/sign-in`, { data: { token: TOKEN } });
  const page = await context.newPage();
  await page.goto(`${url}/admin#/${STUDY}/${view}`, { waitUntil: 'commit' });
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  return page;
}

/** From the start of navigation, with nothing cached, to the frame after `selector` appears. */
async function timeToShow(browser: Browser, url: string, view: string, selector: string) {
  const page = await openView(browser, url, view, selector);
  const shownAt = await page.evaluate<number>(
    'new Promise((done) => requestAnimationFrame(() => done(performance.now())))',
  );
  await page.context().close();
  return shownAt;
}

async function measureViews(url: string): Promise<Figure[]> {
  const { sessions } = await ask(url, `${STUDY}/sessions?page=100`);
  const browser = await launchChromium();
  // Another page and another session each time, so that no score is known already.
  let turn = 0;
  const times = await interleaved(5, {
    overview: () => timeToShow(browser, url, 'overview', '.plot svg'),
    'session list': () =>
      timeToShow(browser, url, `sessions?page=${++turn * 30}`, 'tbody tr:nth-child(50)'),
    replay: () =>
      timeToShow(
        browser,
        url,
        `sessions/${sessions[turn].session}`,
        '.card:nth-child(4) .plot svg',
      ),
  }).finally(() => browser.close());
  return Object.entries(times).map(([view, runs]) => ({
    measure: `the ${view} in Chromium, with 10,000 sessions and 1,000,000 moves`,
    result: `${median(runs).toFixed(0)} ms`,
    target: 'under 1 s',
    met: median(runs) < 1000,
  }));
}

/** From a press of Update on the open page to the frame after the new figures are drawn. */
async function timeToUpdate(page: Page, url: string) {
  await finishOneMore(url);
  const update = page.getByRole('button', { name: 'Update' });
  await update.waitFor();
  return update.evaluate(async (button: HTMLElement) => {
    const old = document.querySelector('.plot svg');
    const started = performance.now();
    button.click();
    while ((document.querySelector('.plot svg') ?? old) === old)
      await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - started;
  });
}

/** The first time, every session is read. After that, only the newcomer's is. */
async function measurePerformance(url: string): Promise<Figure[]> {
  const browser = await launchChromium();
  const show = () => timeToShow(browser, url, 'performance', '.plot svg');
  const figure = (when: string, runs: number[], limit: number) => ({
    measure: `Performance in Chromium, with 10,000 sessions and 1,000,000 moves, ${when}`,
    result: `${(median(runs) / 1000).toFixed(2)} s`,
    target: `under ${limit} s`,
    met: median(runs) < limit * 1000,
  });
  try {
    const first = await show();
    const { loaded } = await interleaved(5, { loaded: () => finishOneMore(url).then(show) });
    const page = await openView(browser, url, 'performance', '.plot svg');
    const { updated } = await interleaved(5, { updated: () => timeToUpdate(page, url) });
    return [
      figure('at first', [first], 5),
      figure('in a new browser after one more has finished', loaded, 1),
      figure('on Update after one more has finished', updated, 1),
    ];
  } finally {
    await browser.close();
  }
}

async function finishOneMore(url: string) {
  async function post(path: string, key: string, body: object) {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const response = await fetch(url + path, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    assert.equal(response.status, 200);
    return response.json();
  }
  const key = randomBytes(16).toString('hex');
  const { session, trials } = await post(`/api/${STUDY}/sessions`, key, { key, params: {} });
  await post(`/api/sessions/${session}/events`, key, { events: optimalEvents(trials) });
}

async function analyse(url: string, name: string) {
  let job = await ask(url, `${STUDY}/analyses?name=${name}`, 'POST');
  while (job.state === 'running') job = await sleep(200).then(() => ask(url, `jobs/${job.job}`));
  await ask(url, `jobs/${job.job}/result`);
}

async function sortByScore(url: string) {
  while ((await ask(url, `${STUDY}/sessions?sort=optimal`)).unscored > 0) await sleep(4000);
}

/** Each is run once, as the server keeps its result. */
async function measureLongReads(url: string, players): Promise<Figure[]> {
  const crowd = await gatherCrowd(url, players);
  // As in the crowd benchmark, the first seconds only warm the server up.
  await crowd.play(EVERY_MS, sleep(4000));
  const reads = {
    'first sort by a score': () => sortByScore(url),
    'problem space': () => analyse(url, 'traffic'),
    profiles: () => analyse(url, 'profiles'),
    'strategy analysis': () => analyse(url, 'strategies'),
  };
  const figures: Figure[] = [];
  for (const [name, read] of Object.entries(reads)) {
    const started = performance.now();
    const { latencies, failures } = await crowd.play(EVERY_MS, read());
    const p99 = quantile(latencies, 0.99);
    figures.push({
      measure: `the ${name} of that study, while ${PLAYERS} participants play`,
      result: `${((performance.now() - started) / 1000).toFixed(0)} s; their p99 ${p99.toFixed(0)} ms`,
      target: 'p99 under 200 ms',
      met: p99 < 200 && failures === 0,
    });
  }
  crowd.leave();
  return figures;
}

async function measure(file: string): Promise<Figure[]> {
  buildLargeDatabase(file, SESSIONS);
  const players = await addPlayers(file, PLAYERS);
  const server = await spawnServer(['--db', file]);
  try {
    return [
      ...(await measureViews(server.url)),
      ...(await measurePerformance(server.url)),
      ...(await measureLongReads(server.url, players)),
    ];
  } finally {
    await server.stop();
  }
}

export default (): Promise<Figure[]> =>
  inScratchFolder((folder) => measure(join(folder, 'lab.db')));
