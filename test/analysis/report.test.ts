import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { duration } from '../../analysis/wording.ts';
import { reportOf } from '../../analysis/report/report.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { PERFECT, playedLog, SIX_PLAYERS } from '../support/played-logs.ts';

const reportOn = (logs: SessionLog[], title = 'Pilot') =>
  reportOf(logs, { title, version: '1.0.0' });
const documentOf = (html: string) => parseHTML(html).document;
const textsOf = (parent, selector: string) =>
  [...parent.querySelectorAll(selector)].map((one) => one.textContent);

test('a report has every section, and the numbers worked out by hand', () => {
  const page = documentOf(reportOn(SIX_PLAYERS));
  expect(textsOf(page, 'h2')).toEqual([
    'By condition',
    'By trial position',
    'Conflict and reliability',
    'The sample',
    'For the paper',
    'Problem space',
    'Strategies',
    'Appendix',
  ]);
  expect(textsOf(page, 'summary')).toEqual(
    expect.arrayContaining(['By condition', 'By problem', 'Six fixed rules']),
  );
  // 17 of 24 trials are solved, 10 optimally. Excess is the mean of 0, 0.75, 1.5, 2 and 3.
  expect(textsOf(page.querySelector('dl'), '.value')).toEqual(['6', '71%', '42%', '1.4', '1.0 s']);
  expect(textsOf(page.querySelector('tbody tr'), 'td').slice(0, 4)).toEqual([
    'control',
    '3',
    '12',
    expect.stringMatching(/^83% \[\d+, 100\]$/),
  ]);
});

test("users' text stays text", () => {
  const markup = '<img src=x>&"';
  const logs = SIX_PLAYERS.map((log) => ({
    ...log,
    participant: markup + log.participant,
    condition: markup + log.condition,
  }));
  const page = documentOf(reportOn(logs, markup));
  expect(page.querySelector('img')).toBeNull();
  expect(textsOf(page, 'h1')).toEqual([markup]);
  expect(textsOf(page, 'td')).toContain(`${markup}p1`);
});

test('simulated participants are marked on every figure, and never mixed with people', () => {
  const simulated = SIX_PLAYERS.map((log) => ({ ...log, kind: 'simulated' as const }));
  const figures = textsOf(documentOf(reportOn(simulated)), 'svg');
  expect(figures.length).toBeGreaterThan(15);
  for (const text of figures) expect(text).toContain('Simulated data');
  expect(() => reportOn([...simulated, SIX_PLAYERS[0]!])).toThrow(
    'Analyse simulated sessions apart',
  );
});

test('one short, untimed trial on four pegs gives a report that says what is missing', () => {
  const log = playedLog('p', ['AD']);
  Object.assign(log.trials[0]!, { pegs: 4, moves: [{ from: 'A', to: 'D', time_ms: null }] });
  const html = reportOn([log]);
  expect(html).not.toMatch(/NaN|undefined|null|⚠/);
  expect(html).not.toContain('Planning time by');
  expect(html).toContain('reliability needs at least 5 participants');
});

test('a test of a group at the floor comes with a caveat', () => {
  const caveat = 'Everyone in floor scored the same';
  const floor = ['a', 'b', 'c'].map((id) => playedLog(id, ['AB'], { condition: 'floor' }));
  const mixed = ['AB', PERFECT, PERFECT].map((moves, at) =>
    playedLog(`p${at}`, [moves], { condition: 'mixed' }),
  );
  expect(textsOf(documentOf(reportOn([...floor, ...mixed])), '.findings')[0]).toContain(caveat);
});

test('with nothing to count, it says what was left out', () => {
  expect(() => reportOn([playedLog('p', [PERFECT], { excluded: true })])).toThrow(
    'There is no test trial to report on. Left out: 1 excluded session.',
  );
});

test('a preview is left out of the problem space too', () => {
  const html = reportOn([playedLog('p', [PERFECT]), playedLog('q', ['AB'], { kind: 'preview' })]);
  expect(html).toContain('Left out: 1 preview.');
  expect(html).toContain('>1 trial. Each corner is a state');
});

test('durations round into the next unit', () => {
  expect([59_940, 59_960, 119_600, 3_599_600].map(duration)).toEqual([
    '59.9 s',
    '1 min 0 s',
    '2 min 0 s',
    '1 h 0 min',
  ]);
});
