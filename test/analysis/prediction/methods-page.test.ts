import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ALL_FEATURES } from '../../../analysis/prediction/predict.ts';
import { STRATEGY_NAMES } from '../../../analysis/strategies/strategies.ts';

const page = readFileSync(new URL('../../../docs/methods.md', import.meta.url), 'utf8');

/** The rows of the table with this header, as name and text. */
function tableUnder(first: string, second: string) {
  const [, body] = new RegExp(`^\\| ${first} +\\| ${second} +\\|\\n([^]*?)\\n\\n`, 'm').exec(page)!;
  return Array.from(body!.matchAll(/^\| `(.+?)` +\| (.+?) +\|$/gm), (row) => [row[1], row[2]]);
}

it("the methods page lists the model's features and the strategies as the code has them", () => {
  expect(tableUnder('feature', 'meaning')).toEqual(
    ALL_FEATURES.map(([name, { meaning }]) => [name, meaning]),
  );
  expect(tableUnder('name', 'allows').map(([name]) => name)).toEqual(STRATEGY_NAMES);
});
