// The library. Every name here is kept working in later releases; docs/library.md describes them.

export { InputError } from './core/errors.ts';

export {
  checkedDistance as distance,
  checkedMinimumMoves as minimumMoves,
} from './core/puzzle/distance.ts';
export { parseProblem } from './core/puzzle/problem.ts';
export { solutionLength, solve } from './core/puzzle/solve.ts';
export {
  applyMove,
  classicProblem,
  isLegal,
  legalMoves,
  type Move,
  type Peg,
  type Problem,
  type State,
} from './core/puzzle/state.ts';
export { structureOf, type Structure } from './core/puzzle/structure.ts';

export { generateProblems, type GenerateRequest } from './core/study/generate.ts';
export { parseStudy, StudyError } from './core/study/parse.ts';
export type { Study } from './core/study/study.ts';

export type { LoggedMove, SessionLog, TrialLog } from './core/trial-log.ts';
export { readLogs, type LogSource, type ReadLogsOptions } from './analysis/logs/read-logs.ts';
export { scoreSession, type ScoredSession, type ScoredTrial } from './analysis/scoring/score.ts';
export type { MoveRow } from './analysis/tables/moves.ts';
export { participantRow, type ParticipantRow } from './analysis/tables/participants.ts';
export { problemRows, type ProblemRow } from './analysis/tables/problems.ts';
export type { TrialRow } from './analysis/tables/trials.ts';

export type { Contrast, Interaction, OmnibusTest } from './analysis/measures/contrasts.ts';
export {
  analysePower,
  pilotOf,
  type Pilot,
  type PowerAnalysis,
  type PowerQuestion,
} from './analysis/measures/sample-size.ts';
export { summarise, type Summary } from './analysis/measures/summarise.ts';
export { analyseProfiles, type ProfileOptions } from './analysis/profiles/analyse.ts';
export type { Profile, ProfileAnalysis, ProfileFit } from './analysis/profiles/results.ts';
export { parseFit } from './analysis/profiles/saved-fit.ts';
export { summariseWithProfiles } from './analysis/profiles/summary.ts';
export { plannedMoves, type PlannedMove } from './analysis/profiles/tables.ts';
export { paragraphsOf, type Paragraphs } from './analysis/report/paragraphs.ts';
export { recoveryOf, type Recovery } from './analysis/simulation/recovery.ts';
export { simulateSessions, type SimulationOptions } from './analysis/simulation/simulate.ts';
export { analyseStrategies } from './analysis/strategies/analyse.ts';
export type { StrategyAnalysis } from './analysis/strategies/results.ts';
export { STRATEGY_NAMES, type StrategyName } from './analysis/strategies/strategies.ts';

export { readStoredLogs } from './lab/stored-logs.ts';
export { startServer, type RunningServer, type ServerOptions } from './server/server.ts';
