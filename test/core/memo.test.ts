import { expect, test } from 'vitest';
import { boundedMemo } from '../../core/memo.ts';

function computationsOf(
  memo: ReturnType<typeof boundedMemo<number>>,
  keys: number,
  rounds: number,
) {
  let count = 0;
  for (let turn = 0; turn < keys * rounds; turn++) {
    expect(memo(String(turn % keys), () => (count++, turn % keys))).toBe(turn % keys);
  }
  return count;
}

test('going round one key more than fits still finds nearly all of them', () => {
  expect(computationsOf(boundedMemo(48), 48, 20)).toBe(48);
  // About two a round are expected; forgetting the oldest, or all, would make it 980.
  expect(computationsOf(boundedMemo(48), 49, 20)).toBeLessThan(200);
});

test('heavy values leave room for fewer', () => {
  expect(
    computationsOf(
      boundedMemo(48, () => 30),
      2,
      5,
    ),
  ).toBe(10);
});
