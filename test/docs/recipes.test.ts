import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { designWarnings } from '../../analysis/report/describe-design.ts';
import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import { parseStudy } from '../../core/study/parse.ts';

const recipes = Array.from(
  readFileSync('docs/recipes.md', 'utf8').matchAll(/```yaml\n(id: (\S+)[^]*?)```/g),
  ([, source, id]) => [id, source],
);

test.each(recipes)('the recipe %s has no mistake, and can be played', (_, source) => {
  const study = parseStudy(source);
  expect(designWarnings(study)).toEqual([]);
  const [{ trials }] = simulateSessions(study, { participants: 1, strategy: 'optimal', lapse: 0 });
  expect(trials.at(-1).block).toBe(
    study.conditions[0].blocks.findLast(({ kind }) => kind === 'problems').name,
  );
});
