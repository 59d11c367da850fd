import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { summarise } from '../../analysis/measures/summarise.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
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

test('the adaptive test ends at the top for faultless players, and near the bottom for random ones', () => {
  const study = parseStudy(new Map(recipes as [string, string][]).get('adaptive'));
  const levelOf = (strategy) =>
    summarise(scoreEach(simulateSessions(study, { participants: 6, strategy, lapse: 0 }))).overall
      .level_reached.value;
  expect(levelOf('optimal')).toBe(15);
  expect(levelOf('random')).toBeLessThan(3.5);
});
