import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { minutesAndSeconds, startClock } from '../../../client/plugin/clock.ts';

const WALL = 1_700_000_000_000;
const started = (onset_at_ms?: number) => ({ type: 'trial_start', time_ms: 0, onset_at_ms });
const sleep = (ms: number) => vi.setSystemTime(Date.now() + ms);

// At the start of each test the page is 5 s old, and the wall clock reads WALL.
beforeEach(() => {
  vi.useFakeTimers({ now: WALL - 5000, toFake: ['Date', 'performance'] });
  vi.advanceTimersByTime(5000);
});
afterEach(() => vi.useRealTimers());

test('time runs from the frame that shows the board, unrounded', () => {
  const clock = startClock(4990, []);
  expect(clock.onsetAtMs).toBe(WALL - 10);
  expect(clock.now()).toBe(10);
  expect(clock.at(5240.25)).toBe(250.25);
});

test('after a reload, the clock has run on since the first onset', () => {
  const clock = startClock(5000, [started(WALL - 60_000), { type: 'hidden', time_ms: 900 }]);
  expect(clock.onsetAtMs).toBe(WALL - 60_000);
  expect(clock.at(5100)).toBe(60_100);
});

test.each([
  ['was set back', WALL + 3_600_000],
  ['was not logged', undefined],
])('if the wall clock %s, the trial goes on from its latest event', (_, onset_at_ms) => {
  const later = [900, 800].map((time_ms) => ({ type: 'hidden', time_ms }));
  expect(startClock(5000, [started(onset_at_ms), ...later]).now()).toBe(900);
});

test('each sleep is added once, and only when asked for', () => {
  const clock = startClock(5000, []);
  vi.advanceTimersByTime(200);
  sleep(30_000);
  expect(clock.now()).toBe(200);
  clock.catchUp();
  clock.catchUp();
  expect(clock.now()).toBe(30_200);
  sleep(1001);
  clock.catchUp();
  expect(clock.at(5200)).toBe(31_201);
});

test.each([1000, -60_000])('a wall clock that is adjusted by %d ms is not a sleep', (ms) => {
  const clock = startClock(5000, []);
  sleep(ms);
  clock.catchUp();
  expect(clock.now()).toBe(0);
});

test('the countdown reads 0:00 only when the time is up', () => {
  const shown = [-1500, 0, 0.1, 59_001, 65_000, 600_000].map(minutesAndSeconds);
  expect(shown).toEqual(['0:00', '0:00', '0:01', '1:00', '1:05', '10:00']);
});
