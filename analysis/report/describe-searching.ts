// What a group's searching is made of, whether it climbs hills, and whether it pauses to plan.
import type {
  Ingredient,
  Interval,
  Pause,
  ProfileAnalysis,
  Searching,
} from '../profiles/results.ts';
import { MIN_PARTICIPANTS } from '../statistics/resampling.ts';
import { decimal, listed } from '../wording.ts';
import type { Exhibit } from './description.ts';

const ratio = ({ value, low, high }: Interval): string =>
  `${decimal(value)} [${decimal(low)}, ${decimal(high)}]`;

const INGREDIENTS: Record<keyof Searching, string> = {
  avoiding_last_disk: 'avoiding the last disk',
  move_pattern: 'the move pattern',
  hill_climbing: 'hill climbing',
};
const INGREDIENT_NAMES = Object.keys(INGREDIENTS) as (keyof Searching)[];

function ingredientsSentence(searching: Searching): string {
  const named = (adds: boolean): string[] =>
    INGREDIENT_NAMES.filter((name) => searching[name].adds === adds).map(
      (name) => INGREDIENTS[name],
    );
  const [adding, others] = [named(true), named(false)];
  if (adding.length === 0) return `Searching is not predicted better by any of ${listed(others)}.`;
  const rest =
    others.length > 0 ? `; ${listed(others)} ${others.length > 1 ? 'add' : 'adds'} nothing` : '';
  return `Searching is made of ${listed(adding)}${rest}.`;
}

function hillClimbingAnswer({ adds, odds_ratio: { low, high } }: Ingredient): string {
  if (high < 1) return 'No, such moves were made less than others';
  if (low <= 1) return 'There is no clear sign of it';
  return adds ? 'Yes' : 'Too little to improve prediction';
}

function pauseSentence({ ratio: found, note }: Pause): string {
  const question = 'Do people pause as a plan begins?';
  if (!found) return `${question} Not known. ${note}`;
  const unclear = found.high < 1 ? 'No' : 'There is no clear sign of it';
  return `${question} ${found.low > 1 ? 'Yes' : unclear}: its first move takes ${ratio(found)} times as long as later ones.`;
}

export function searchingFindings({ fit, saved_fit, pause }: ProfileAnalysis): string[] {
  const { searching } = fit ?? {};
  if (!searching)
    return [
      `To say what searching is made of takes ${MIN_PARTICIPANTS} participants.`,
      pauseSentence(pause),
    ];
  const { hill_climbing } = searching;
  const sentences = [
    ingredientsSentence(searching),
    `Do people hill-climb? ${hillClimbingAnswer(hill_climbing)}: odds ratio ${ratio(hill_climbing.odds_ratio)}.`,
  ];
  return [
    ...sentences.map((one) => (saved_fit ? `In the saved fit's sample: ${one}` : one)),
    pauseSentence(pause),
  ];
}

export function searchingExhibit(analysis: ProfileAnalysis): Exhibit {
  const { searching } = analysis.fit ?? {};
  const bits = ({ value, low, high }: Interval): string =>
    `${decimal(value, 3)} [${decimal(low, 3)}, ${decimal(high, 3)}]`;
  const table = searching && {
    headings: ['When searching', 'Adds something', 'Odds ratio', 'Bits saved a move'],
    wordColumns: 2,
    rows: INGREDIENT_NAMES.map((name) => {
      const { adds, odds_ratio, bits_saved } = searching[name];
      return [INGREDIENTS[name], adds ? 'yes' : 'no', ratio(odds_ratio), bits(bits_saved)];
    }),
    footnote:
      'The move pattern circles the smallest disk on alternate moves, and hill climbing leaves the fewest disks misplaced. An odds ratio of 1 is no preference. A habit adds something if such moves are preferred, and it saves bits in predicting people who were left out of the fit. The times played no part in the fit, so a pause is a check on it.',
  };
  return {
    title: 'Searching and pausing',
    wide: true,
    sentences: searchingFindings(analysis),
    table: table ?? undefined,
  };
}
