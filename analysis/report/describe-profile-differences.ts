// How conditions, blocks and other factors differ in the profile's measures.
import type { Comparisons } from '../measures/contrasts.ts';
import type { Factor } from '../measures/factors.ts';
import type { ProfileAnalysis, ProfileMeasure } from '../profiles/results.ts';
import { conditionName, counted } from '../wording.ts';
import { findingsOf, type Compared } from './describe-contrasts.ts';
import { testTables } from './describe-tests.ts';
import type { Exhibit, Section } from './description.ts';

type Differences = Comparisons & { factors: Factor[] };

const COMPARED: Record<ProfileMeasure, Compared & { measure: ProfileMeasure }> = {
  planned_share: {
    measure: 'planned_share',
    label: 'Planned share',
    noun: 'the planned share',
    unit: {
      name: '% of moves',
      suffix: '%',
      difference: 'points',
      factor: 100,
      digits: 0,
      domain: [0, 100],
    },
  },
  horizon: {
    measure: 'horizon',
    label: 'Horizon',
    noun: 'the planning horizon',
    unit: { name: 'moves', suffix: '', difference: 'moves', factor: 1, digits: 1 },
  },
  skill: {
    measure: 'skill',
    label: 'Skill',
    noun: 'skill',
    unit: { name: 'log odds', suffix: '', difference: 'log odds', factor: 1, digits: 2 },
  },
};
const MEASURES = Object.values(COMPARED);

/** Everyone as a dot, by condition. */
export function dotsExhibit(analysis: ProfileAnalysis, measure: ProfileMeasure): Exhibit {
  const { participants, by_condition, conditions } = analysis;
  const { label, unit } = COMPARED[measure];
  const scaled = (value: number | null): number | null => value && value * unit.factor;
  const rows = by_condition.flatMap(({ condition, [measure]: { value, low, high } }) => {
    if (value === null) return [];
    const own = participants.filter((one) => one.condition === condition);
    const name = conditionName(condition);
    const values = own.flatMap((one) => scaled(one[measure]) ?? []);
    const group = by_condition.length > 1 ? name : 'Everyone';
    return {
      group,
      series: name,
      mean: value * unit.factor,
      low: scaled(low),
      high: scaled(high),
      values,
    };
  });
  const axes = {
    measure: `${label} (${unit.name})`,
    groups: 'Condition',
    domain: unit.domain,
    series: conditions.map(conditionName),
    key: 'Mean and 95% interval',
  };
  return {
    title: by_condition.length > 1 ? `${label} by condition` : label,
    note: `Each dot is one of ${counted(analysis.overall[measure].n, 'participant')}.`,
    chart: { kind: 'dots', data: { rows, axes } },
  };
}

/** The first factor's difference in horizon over all blocks, if there is a factor. */
export function leadingFinding(differences: Differences): string {
  const [factor] = differences.factors;
  return (factor && findingsOf(differences, COMPARED.horizon, factor.name).get(null)) ?? '';
}

/** A sentence for each factor and measure over all blocks, and every test as the detail. */
export function differenceSections(differences: Differences): Section[] {
  const { factors, contrasts } = differences;
  if (contrasts.length === 0) return [];
  const findings = factors.map(({ name }) => ({
    title: `Differences by ${name}`,
    note:
      name === 'block'
        ? 'Harder problems lower the planned share. Only skill allows for that.'
        : undefined,
    wide: true,
    sentences: MEASURES.flatMap((shown) => findingsOf(differences, shown, name).get(null) ?? []),
  }));
  const tables = factors.flatMap(({ name }) => testTables(differences, MEASURES, name));
  return [
    { title: 'Differences', exhibits: findings.filter(({ sentences }) => sentences.length > 0) },
    { title: 'Every contrast of the profiles, block by block', detail: true, exhibits: tables },
  ];
}
