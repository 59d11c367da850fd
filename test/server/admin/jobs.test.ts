import { expect, test } from 'vitest';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { describeSummary } from '../../../analysis/report/describe-summary.ts';
import { scoreEach } from '../../../analysis/scoring/score.ts';
import { SESSIONS_READ_ALONE } from '../../../lab/jobs/summarise.ts';
import { readStoredLogs } from '../../../lab/stored-logs.ts';
import { createJobTracker } from '../../../lab/jobs/tracker.ts';
import { startLab } from '../../support/lab.ts';
import { asMoveLog, SIX_PLAYERS, WANDERING } from '../../support/played-logs.ts';
import { jobResult, takePart, TOWERS, type Lab } from '../../support/researcher.ts';

async function upload(lab: Lab, path: string, body: string) {
  const headers = { authorization: `Bearer ${lab.token}` };
  const started = await (
    await fetch(`${lab.url}/api/admin/studies/${path}`, { method: 'POST', headers, body })
  ).json();
  return started.job ? (await lab.admin('GET', `/jobs/${started.job}/result`)).body : started;
}

test('an analysis is reused until its data changes, and never mixes kinds', async () => {
  const lab = await startLab([TOWERS]);
  const path = '/studies/towers/analyses?name=summary';
  const overall = async (query = '') => (await jobResult(lab, 'POST', path + query)).body.overall;
  await takePart(lab, 'a');
  const { session } = await takePart(lab, 'b', [WANDERING, WANDERING]);
  expect(await overall()).toMatchObject({ participants: 2, optimal_rate: { value: 0.5 } });

  expect((await jobResult(lab, 'POST', '/studies/towers/simulation')).body).toEqual({
    added: 36,
    extended: 0,
    duplicates: 0,
  });
  expect((await lab.admin('POST', path)).body.state).toBe('done');
  await lab.admin('PUT', `/sessions/${session}/exclusion`, { reason: 'Asleep' });
  expect(await overall()).toMatchObject({ participants: 1, optimal_rate: { value: 1 } });
  expect(await overall('&kind=simulated')).toMatchObject({ participants: 36 });

  expect((await jobResult(lab, 'DELETE', '/studies/towers/simulation')).body).toEqual({
    deleted: 36,
  });
  expect((await lab.admin('GET', '/studies/towers')).body.sessions).toMatchObject({
    real: { count: 2 },
    simulated: { count: 0 },
  });
});

test.for([
  ['keep-data', { reason: 'rule', rule: 'withdrawn' }],
  ['delete-data', { reason: 'data_deleted' }],
] as const)(
  'a withdrawal under %s reaches a summary that was cached',
  async ([policy, standing]) => {
    const lab = await startLab([
      `${TOWERS}withdrawal: ${policy}\nexclude_if: [{ status: withdrawn }]`,
    ]);
    const summary = async () =>
      (await jobResult(lab, 'POST', '/studies/towers/analyses?name=summary')).body;
    await takePart(lab, 'a');
    const leaver = await takePart(lab, 'b', [WANDERING, WANDERING]);
    expect((await summary()).overall).toMatchObject({ participants: 2 });
    await leaver.withdraw();
    const { overall, flow } = await summary();
    expect(overall).toMatchObject({ participants: 1, optimal_rate: { value: 1 } });
    expect(flow).toMatchObject([{ reason: null }, { ...standing, status: 'withdrawn' }]);
  },
);

test.for([
  'primary_outcome: excess_moves',
  'primary_outcome: solved_rate\nexclude_if: [{ status: withdrawn }]',
])('results say when %j was written after people had begun', async (plan) => {
  const lab = await startLab([TOWERS]);
  const save = (source: string, base_version: number) =>
    lab.admin('POST', '/studies/towers/versions', { source, base_version });
  const warnings = () => describeSummary(summarise(scoreEach(readStoredLogs(lab.db)))).warnings;
  await save(`${TOWERS}primary_outcome: solved_rate\n`, 1);
  await takePart(lab, 'a');
  await save(`${TOWERS}primary_outcome: solved_rate\ndebrief: Thank you.\n`, 2);
  expect(warnings()).toEqual([]);
  await save(`${TOWERS}${plan}\n`, 3);
  expect(warnings()).toEqual([expect.stringContaining('were changed in version 4, after')]);
});

test('a summary read on two threads, and then brought up to date, equals a fresh one', async () => {
  const lab = await startLab([TOWERS]);
  const logs = Array.from({ length: SESSIONS_READ_ALONE + 10 }, (_, index) => ({
    ...SIX_PLAYERS[index % 6]!,
    participant: `p${index}`,
  }));
  const halfway = { ...logs[0]!, trials: logs[0]!.trials.slice(0, 2) };
  for (const part of [
    [halfway, ...logs.slice(1, -1)],
    [logs[0]!, logs.at(-1)!],
  ]) {
    await upload(lab, 'old/logs?name=old.csv', asMoveLog(part));
    const { body } = await jobResult(
      lab,
      'POST',
      '/studies/old/analyses?name=summary&kind=imported',
    );
    expect(body).toEqual(summarise(scoreEach(readStoredLogs(lab.db, 'old'))));
  }
});

test('a log with one bad row stores nothing; a good one is stored once, under a name of its own', async () => {
  const lab = await startLab([TOWERS]);
  const log = asMoveLog(SIX_PLAYERS);
  const refusal = await upload(lab, 'old/logs?name=old.csv', `${log}p7,hints,1,AAA,CCCC,A,C,1\n`);
  expect(refusal.message).toContain(`old.csv, line ${log.split('\n').length}`);
  expect((await lab.admin('GET', '/studies/old')).status).toBe(404);

  expect((await upload(lab, 'towers/logs', log)).code).toBe('id_taken');
  expect((await upload(lab, 'two words/logs', log)).code).toBe('invalid_request');
  expect(await upload(lab, 'old/logs', log)).toEqual({
    added: 6,
    extended: 0,
    duplicates: 0,
    upload: 1,
    warnings: [],
  });
  expect(await upload(lab, 'old/logs', log)).toEqual({
    added: 0,
    extended: 0,
    duplicates: 6,
    upload: null,
    warnings: [],
  });
  expect(
    (await lab.admin('PUT', '/studies/old/status', { status: 'open' })).body.message,
  ).toContain('no design');
});

test('work on newer data stops the older, and only so much runs at once', () => {
  const tracker = createJobTracker();
  const signals: AbortSignal[] = [];
  const endless = ({ signal }) => new Promise<string>(() => signals.push(signal));
  const first = tracker.start('pilot', endless, { name: 'summary', revision: '1' });
  tracker.start('pilot', endless, { name: 'summary', revision: '1' });
  expect(tracker.start('pilot', endless, { name: 'summary', revision: '2' }).job).toBe(first.job);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);

  for (let more = 0; more < 5; more++) tracker.start('pilot', endless);
  expect(() => tracker.start('pilot', endless)).toThrow('6 long tasks are under way');
});
