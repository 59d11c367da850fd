import { expect, test } from 'vitest';
import { parseCommand } from '../../../client/plugin/variations/typed.ts';

function read(command: string, names = 'A B C') {
  const labels = new Map(names.split(' ').map((name, index) => ['ABC'[index], name]));
  const move = parseCommand(command, labels);
  return move && move.from + move.to;
}

test.each(['AC', ' a c ', '13', '1-3', 'A to C', 'a a c', 'A→C', 'ＡＣ'])(
  '%j is a move',
  (command) => {
    expect(read(command)).toBe('AC');
  },
);

test.each(['', 'A', 'AA', 'AD', 'ABC', 'A B C', 'AC AB', '14'])('%j is none', (command) => {
  expect(read(command)).toBeNull();
});

test("a study's own names come before letters and numbers", () => {
  expect(read('left to right', 'Left Middle Right')).toBe('AC');
  expect(read('13', '3 2 1')).toBe('CA');
});
