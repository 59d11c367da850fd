// What a recovery check says: which strategies a design cannot tell apart, and then the counts.
import {
  CONFUSED_SHARE,
  type Confusion,
  type Recovery,
  type RecoveryRow,
} from '../simulation/recovery.ts';
import { MIN_MOVES } from '../strategies/evidence.ts';
import { STRATEGY_NAMES } from '../strategies/strategies.ts';
import { counted, listed, percent } from '../wording.ts';
import type { Description, Exhibit } from './description.ts';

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
    sections: [{ title: 'Recovery', exhibits: [conclusion(recovery), confusionTable(rows)] }],
  };
}
