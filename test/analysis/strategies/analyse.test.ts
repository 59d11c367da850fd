import { describe, expect, it } from 'vitest';
import { analyseStrategies } from '../../../analysis/strategies/analyse.ts';
import { strategiesText } from '../../support/results.ts';
import {
  diagnosticDesign,
  perfectTower,
  sessionOf,
  simulated,
  studyOf,
  trialOf,
} from '../../support/players.ts';

const analysed = (trials: Parameters<typeof sessionOf>[0], window?: number) =>
  analyseStrategies([sessionOf(trials)], { window }).participants[0]!;

const wandering = [
  trialOf('AAA-CCC', 'AB AC BC AB CA CB AB BC BA CA BC AB'),
  trialOf('AAA-CCC', 'AC AB CB AC BA AB BA BC AC'),
];

describe('fits', () => {
  it('agree with R', () => {
    const { fits, moves } = analysed(wandering);
    const fit = (name: string) => fits.find(({ strategy }) => strategy === name)!;
    expect(moves).toBe(21);
    // With a row for each legal move: g <- glm(chosen ~ factor(move) + closer + same, poisson);
    // coef(g); sum(log(fitted(g)[chosen == 1])). Our weak prior moves the estimates by 0.02.
    expect(fit('optimal').pull).toBeCloseTo(0.6401, 1);
    expect(fit('optimal').reluctance).toBeCloseTo(2.1347, 1);
    expect(fit('optimal').bic).toBeCloseTo(2 * 13.69177 + 2 * Math.log(21), 2);
    // The same without closer; then sum(chosen * closer) and sum(fitted(g) * closer).
    expect(fit('no-repeat').log_likelihood).toBeCloseTo(-14.44267, 2);
    expect(fit('optimal').adherence).toBeCloseTo((13 - 10.66289) / (21 - 10.66289), 2);
    // -sum(log(table(move)))
    expect(fit('random')).toMatchObject({ pull: null, bic: expect.closeTo(2 * 21.854463, 4) });
    expect(fits.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 9);
  });

  it('report the tie on a perfect classic solution, and why', () => {
    expect(analysed([perfectTower(4), perfectTower(4)])).toMatchObject({
      best: ['optimal', 'subgoaling', 'move-pattern'],
      adherence: 1,
      strength: 'firm',
      reason:
        'optimal, subgoaling and move-pattern tie: they allow the same choices on all 30 moves.',
    });
  });

  it('keep a rule among the best when the moves never put it to the test', () => {
    // Toward this goal, neither first move changes the number of misplaced disks.
    const aimless = ['AB AC', 'AC AB'].map((moves) => trialOf('AAA-ABA', moves));
    const { best, reason } = analysed(Array(20).fill(aimless).flat());
    expect(best).toEqual(['no-repeat', 'hill-climbing']);
    expect(reason).toContain('they allow the same choices on all 80 moves');
  });

  it('give no strategy a negative parameter for doing its opposite', () => {
    const { best, fits } = analysed([trialOf('AAA-CCC', 'AB BA '.repeat(20))]);
    expect(best).toContain('random');
    expect(fits.flatMap((fit) => [fit.pull ?? 0, fit.reluctance ?? 0])).toEqual(Array(12).fill(0));
  });

  it('pass over illegal moves, and moves after the goal', () => {
    const untidy = trialOf('AAA-CCC', 'BC AC AC AB CB AC BA AB BA BC AC CA AB');
    expect(analysed([wandering[0]!, untidy]).fits).toEqual(analysed(wandering).fits);
  });

  it('are not guessed from too few moves or more pegs', () => {
    expect(analysed([perfectTower(3)])).toMatchObject({
      best: [],
      fits: [],
      reason: expect.stringContaining('Too few moves to tell: 7'),
      prediction: null,
    });
    const result = analyseStrategies([sessionOf([perfectTower(6, 4)])]);
    expect(result.participants[0]).toMatchObject({ best: [], more_peg_trials: 1 });
    expect(result.prediction).toMatchObject({ bits_per_move: null, moves: 0 });
    expect(strategiesText(result)).toContain('Every trial has more than three pegs');
  });
});

describe('latency', () => {
  const newlySet = [4, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1];
  const depth = [4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1];

  it('agrees with R, with the first move apart', () => {
    const y = [12, 7.1, 7.9, 7.4, 8.3, 7.0, 7.7, 7.2, 8.6, 7.3, 7.5, 6.9, 8.1, 7.2, 7.8];
    // coef(summary(lm(y[-1] ~ newlySet[-1] + depth[-1])))
    expect(analysed([perfectTower(4, 3, (at) => Math.exp(y[at]!))]).latency).toMatchObject({
      moves: 14,
      account: 'goal-stack',
      subgoals_new: { estimate: expect.closeTo(0.483559, 5), se: expect.closeTo(0.053422, 5) },
      subgoal_depth: { estimate: expect.closeTo(0.047776, 5), se: expect.closeTo(0.066395, 5) },
    });
  });

  it.each([
    ['goal-stack', (at: number) => 0.3 * newlySet[at]!],
    ['replanning', (at: number) => 0.3 * depth[at]!],
    ['both', (at: number) => 0.3 * (depth[at]! + newlySet[at]!)],
    ['neither', () => 0],
  ])('tells %s where the choices tie', (account, effect) => {
    const trials = [0.05, -0.05].map((noise) =>
      perfectTower(4, 3, (at) => 1000 * Math.exp(effect(at) + noise)),
    );
    expect(analysed(trials).latency.account).toBe(account);
  });

  it('leaves out interrupted, backward and missing times', () => {
    const trial = perfectTower(5, 3, (at) => (at === 9 ? -500 : 1000));
    Object.assign(trial.moves[4]!, { interrupted: true });
    expect(analysed([trial]).latency).toMatchObject({ moves: 28, account: 'neither' });
    const untimed = { ...trial, moves: trial.moves.map((move) => ({ ...move, time_ms: null })) };
    const { latency, best, phases } = analysed([untimed]);
    expect(latency).toMatchObject({ account: null, reason: 'The moves have no times.' });
    expect(best).toContain('optimal');
    expect(phases[0]).toMatchObject({ wandering_ms: null, final_run_ms: null });
  });
});

describe('change', () => {
  it('splits a trial after its last error', () => {
    expect(analysed([wandering[1]!, perfectTower(3)]).phases).toMatchObject([
      { solved: true, wandering_moves: 6, final_run: 3, wandering_ms: 6000, final_run_ms: 3000 },
      { wandering_moves: 0, final_run: 7, wandering_ms: 0, final_run_ms: 7000 },
    ]);
  });

  it('shows a player who learns, by block and by window', () => {
    const study = studyOf(diagnosticDesign(), { move_limit: 30 });
    const [early] = simulated(study, { strategy: 'hill-climbing', participants: 1 });
    const [late] = simulated(study, { strategy: 'optimal', participants: 1 });
    const inBlock = (block: string, { trials }: NonNullable<typeof early>) =>
      trials.map(({ row, moves }) => ({ ...row, moves, block }));
    const session = sessionOf([...inBlock('early', early!), ...inBlock('late', late!)]);
    const { participants, group } = analyseStrategies([session], { window: 10 });
    const { by_block, by_window } = participants[0]!;
    expect(by_block).toMatchObject([
      { period: 'early', best: ['hill-climbing'] },
      { period: 'late', best: ['optimal'] },
    ]);
    expect(by_window).toHaveLength(11);
    expect(by_window.at(-1)).toEqual({ ...by_block[1], period: '11-20' });
    expect(group.by_block.map(({ shares }) => shares.optimal)).toEqual([0, 1]);
  });
});

describe('the group', () => {
  it('explains a label that nearly everyone has', () => {
    const study = studyOf(diagnosticDesign(), { move_limit: 30 });
    const result = analyseStrategies(
      [0.1, 0.3, 0.5].flatMap((lapse) =>
        simulated(study, { strategy: 'optimal', participants: 2, lapse }),
      ),
    );
    expect(result.group.notes[0]).toMatch(
      /optimal is among the best for 6 of 6.*from 0\.[45]\d to 0\.[89]\d/,
    );
    expect(result.group.notes[1]).toContain('do not follow it firmly');
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  it('leaves out practice, excluded sessions and previews', () => {
    const { participants, left_out } = analyseStrategies([
      sessionOf([{ ...perfectTower(5), practice: true }, perfectTower(4)]),
      sessionOf([perfectTower(4)], { excluded: true }),
      sessionOf([perfectTower(4)], { kind: 'preview' }),
    ]);
    expect(participants).toMatchObject([{ moves: 15 }]);
    expect(left_out).toMatchObject({
      practice_trials: 1,
      excluded_sessions: 1,
      preview_sessions: 1,
    });
  });

  it('may be empty', () => {
    expect(strategiesText(analyseStrategies([]))).toContain('There are no moves');
  });
});
