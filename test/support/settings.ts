// Values for every setting, made from their table, so that tests cover a new entry too.
import fc from 'fast-check';
import { BAD_COMBINATIONS } from '../../core/study/bad-combinations.ts';
import { DEFAULT_SETTINGS, SETTING_ENTRIES } from '../../core/study/settings.ts';
import { drawInterruptions } from '../../core/study/interruptions.ts';

/** Small, so that limits are reached and interruptions come within a short trial. */
function valuesOfKind(entry): fc.Arbitrary<unknown> {
  const within = (values: number[]) =>
    fc.constantFrom(...values.filter((value) => value >= entry.min && value <= entry.max));
  switch (entry.kind) {
    case 'switch':
      return fc.boolean();
    case 'choice':
      return fc.constantFrom(...entry.options);
    case 'seconds':
      return fc.constantFrom(0.25, 1, 3, 20);
    case 'count':
      return within([0, 1, 2, 3]);
    case 'number':
      return within([-2, 0, 0.5, 1, 3]);
    case 'moves':
      return fc.integer({ min: 7, max: 12 });
    case 'state':
      return fc.constant('ABB');
    case 'list':
      return fc.array(valuesOfKind(entry.of), { minLength: 1, maxLength: 3 });
    case 'section':
      return recordOf(Object.entries(entry.fields));
    default:
      throw new Error(`Add values for the kind "${entry.kind}".`);
  }
}

function recordOf(entries) {
  const valuesOf = (entry) =>
    entry.default === undefined
      ? valuesOfKind(entry)
      : fc.oneof(fc.constant(entry.default), valuesOfKind(entry));
  return fc.record(Object.fromEntries(entries.map(([name, entry]) => [name, valuesOf(entry)])));
}

export const TOWER = { trial: 1, start: 'AAA', goal: 'CCC', pegs: 3, optimal_moves: 7 };

/** A three-disk tower under any settings. One that `check` would refuse goes back to its default. */
export const anyTrial = recordOf(SETTING_ENTRIES).map((settings) => {
  const trial = { ...TOWER, ...settings };
  for (const { setting, applies } of BAD_COMBINATIONS) {
    if (applies(trial)) trial[setting] = DEFAULT_SETTINGS[setting];
  }
  return { ...trial, interrupt: drawInterruptions(trial, 1) };
});
