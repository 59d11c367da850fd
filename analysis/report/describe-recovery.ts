// What a recovery check says: how precisely a design measures a profile, which strategies it cannot
// tell apart, and then the counts.
import { RELIABLE } from '../profiles/fit.ts';
import {
  CONFUSED_SHARE,
  type Confusion,
  type Recovery,
  type RecoveryRow,
} from '../simulation/recovery.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import { STRATEGY_NAMES } from '../strategies/strategies.ts';
import { counted, decimal, listed, percent } from '../wording.ts';
import type { Description, Exhibit } from './description.ts';

/** A reliability from which individuals can be ranked with some confidence. */
const GOOD_RELIABILITY = 0.8;

function precisionVerdict(reliability: number | null): string {
  if (reliability === null)
    return 'Reliability cannot be worked out: that needs two or more test trials a person.';
  if (reliability >= GOOD_RELIABILITY)
    return 'This design measures the planned share well enough to tell individuals apart.';
  const advice = 'Add test problems, above all ones that need 8 or more moves to place a disk.';
  return reliability >= RELIABLE
    ? `This design measures the planned share well enough to compare groups, and individuals only roughly. ${advice}`
    : `This design cannot tell individuals apart by their planned share. ${advice}`;
}

function precisionExhibit({ profiles }: Recovery): Exhibit {
  const title = 'How precisely will a profile be measured?';
  if (!profiles)
    return {
      title,
      sentences: [`Too few players make the ${MIN_MOVES} moves that a profile needs.`],
    };
  const { planned_share: share, horizon, skill, moves, too_few } = profiles;
  const margins = {
    'Planned share': [share, `${decimal(100 * share.margin, 0)} points`],
    Horizon: [horizon, `${decimal(horizon.margin, 1)} moves`],
    Skill: [skill, `${decimal(skill.margin, 1)} SD`],
  } as const;
  return {
    title,
    note: `From switching players who differ about as much as people do, and make about ${counted(Math.round(moves), 'move')} each.`,
    sentences: [
      precisionVerdict(share.reliability),
      ...(too_few > 0 ? [`${percent(too_few)} of them make too few moves for a profile.`] : []),
    ],
    table: {
      headings: ['measure', '95% interval', 'reliability', 'correlation with the truth'],
      wordColumns: 1,
      rows: Object.entries(margins).map(([label, [{ reliability, correlation }, margin]]) => [
        label,
        `± ${margin}`,
        decimal(reliability),
        decimal(correlation),
      ]),
    },
  };
}

/** The suggested problems are lines of YAML, ready to paste into the study file. */
function confusionSentences({ strategies, share, suggested }: Confusion): string[] {
  return [
    `This design cannot separate ${listed(strategies)}: ${percent(share)} of one's players have the other among their best.`,
    ...(suggested.length > 0 ? ['They part ways on these problems:'] : []),
    ...suggested.map(
      ({ start, goal, optimal_moves }) =>
        `  - { start: ${start}, goal: ${goal} } # ${counted(optimal_moves, 'move')}`,
    ),
  ];
}

function conclusion({ rows, inseparable }: Recovery): Exhibit {
  const short = rows.filter((row) => row.too_few > CONFUSED_SHARE).map((row) => row.strategy);
  const sentences = inseparable.flatMap(confusionSentences);
  if (short.length > 0) {
    sentences.push(
      `Players of ${listed(short)} often make fewer than the ${MIN_MOVES} moves that a fit needs. Add test problems, or longer ones.`,
    );
  }
  if (sentences.length === 0) sentences.push('This design separates every pair of strategies.');
  return { title: 'Can the strategies be told apart?', sentences };
}

function confusionTable(rows: readonly RecoveryRow[]): Exhibit {
  return {
    title: 'Strategy played and strategy found',
    note: "A strategy's column is the share recovered as that strategy alone. A wrong tie leaves out the one played.",
    table: {
      headings: ['played', ...STRATEGY_NAMES, 'tie', 'wrong tie', 'too few'],
      wordColumns: 1,
      rows: rows.map(({ strategy, alone, tied, tied_wrongly, too_few }) => [
        strategy,
        ...[...STRATEGY_NAMES.map((name) => alone[name]), tied, tied_wrongly, too_few].map(percent),
      ]),
    },
  };
}

export function describeRecovery(recovery: Recovery): Description {
  const { rows, participants, lapse, seed, more_pegs } = recovery;
  const nothing: Description = {
    subject: 'Strategies are defined for three pegs, and no test problem here has three.',
    // These players test a design, and cannot be mistaken for a study's results.
    simulated: false,
    warnings: [],
    leftOut: '',
    headlines: [],
    sections: [],
    method: [],
  };
  if (rows.length === 0) return nothing;
  return {
    ...nothing,
    subject: `Strategy recovery: ${counted(participants, 'simulated player')} a strategy, lapse ${lapse}, seed ${seed}.`,
    leftOut: more_pegs ? 'Problems with more than three pegs are left out.' : '',
    sections: [
      {
        title: 'Recovery',
        exhibits: [precisionExhibit(recovery), conclusion(recovery), confusionTable(rows)],
      },
    ],
  };
}
