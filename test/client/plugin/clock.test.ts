import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { minutesAndSeconds, stampOf, startClock } from '../../../client/plugin/clock.ts';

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

test.each([
  ['was right', WALL - 60_000, 59_500, 60_000, 0],
  ['was a little behind', WALL - 60_000, 60_900, 60_900, 0],
  ['was set back a minute', WALL - 10_000, 70_000, 70_000, 60_000],
  ['was set back an hour, with no server', WALL + 3_600_000, 0, 900, 3_600_900],
])('a resumed trial whose wall clock %s', (_, onset_at_ms, leastMs, nowMs, setBackMs) => {
  const clock = startClock(5000, [started(onset_at_ms), { type: 'hidden', time_ms: 900 }], leastMs);
  expect([clock.now(), clock.setBackMs]).toEqual([nowMs, setBackMs]);
});

test('each jump of the wall clock is told once, and moves the trial only when added', () => {
  const clock = startClock(5000, []);
  vi.advanceTimersByTime(200);
  sleep(30_000);
  expect([clock.takeJump(), clock.takeJump(), clock.now()]).toEqual([30_000, 0, 200]);
  clock.add(30_000);
  expect(clock.at(5200)).toBe(30_200);
});

test.each([1000, -60_000])('a wall clock adjusted by %d ms is no sleep, and hides none', (ms) => {
  const clock = startClock(5000, []);
  sleep(ms);
  expect(clock.takeJump()).toBe(0);
  sleep(1001);
  expect(clock.takeJump()).toBe(1001);
});

test.each([
  [64_200.25, 64_200.25],
  [0, 65_000],
  [12, 65_000],
  [WALL, 65_000],
  [Number.NaN, 65_000],
])('an input stamped %d at 65,000 was made at %d', (timeStamp, expected) => {
  vi.advanceTimersByTime(60_000);
  expect(stampOf({ timeStamp })).toBe(expected);
});

test('the countdown reads 0:00 only when the time is up', () => {
  const shown = [-1500, 0, 0.1, 59_001, 65_000, 600_000].map(minutesAndSeconds);
  expect(shown).toEqual(['0:00', '0:00', '0:01', '1:00', '1:05', '10:00']);
});
