import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreSession } from '../../../analysis/scoring/score.ts';
import { simulateSessions } from '../../../analysis/simulation/simulate.ts';
import { stepsOf } from '../../../core/procedure/procedure.ts';
import { disksOn, PEGS, topDisk } from '../../../core/puzzle/state.ts';
import { allowedBy, inWordsOf, ISOMORPH_NAMES } from '../../../core/study/appearances.ts';
import { parseStudy } from '../../../core/study/parse.ts';
import { balancedAssignments, planSession } from '../../../core/study/plan.ts';
import { VARIATION_NAMES } from '../../../core/study/variations.ts';
import { textsFor } from '../../../core/texts/texts.ts';
import { createGame } from '../../../core/trial/game.ts';
import { replayTrial } from '../../../core/trial/replay.ts';
import { lines, scoreLogs } from '../../support/logs.ts';
import { anyProblem } from '../../support/problems.ts';

const TOWER = { trial: 1, start: 'AAA', goal: 'CCC', pegs: 3 };

function scored(rules, events) {
  const log = replayTrial(rules, events);
  const session = { session: null, participant: 'p', condition: null, trials: [log] };
  return { log, ...scoreSession(session).trials[0]! };
}

/** Chooses each peg in turn. `diskOf` names the disk to lift, if any. */
function play(rules, choices, diskOf) {
  const game = createGame(rules, []);
  game.begin(0);
  choices.forEach((choice, at) => {
    const peg = PEGS[choice % rules.pegs]!;
    game.choose(peg, { time_ms: 100 * (at + 1) }, diskOf(game.now.state, peg, choice));
  });
  return { game, ...scored(rules, game.events) };
}

const unsolved = anyProblem.filter(({ start, goal }) => start !== goal);
const anyChoices = fc.array(fc.nat(599), { maxLength: 60, size: 'max' });

test('every appearance scores a sequence as disks does', () => {
  fc.assert(
    fc.property(unsolved, anyChoices, (problem, choices) => {
      const rules = { ...problem, trial: 1, move_limit: 12 };
      const disks = play({ ...rules, appearance: 'disks' }, choices, () => undefined);
      for (const appearance of ISOMORPH_NAMES) {
        const diskOf = allowedBy(appearance).anyPiece ? topDisk : () => undefined;
        const { row, moves } = play({ ...rules, appearance }, choices, diskOf);
        expect({ row, moves }).toEqual({ row: disks.row, moves: disks.moves });
      }
    }),
  );
});

test('whichever pieces are tried, the board, the replay and the rules as told agree', () => {
  const seen = new Set();
  const anyPiece = (state, peg, choice) => {
    const there = disksOn(state, peg);
    return there[Math.floor(choice / 60) % there.length];
  };
  fc.assert(
    fc.property(unsolved, anyChoices, (problem, choices) => {
      const rules = { ...problem, trial: 1, appearance: 'oranges' };
      const { game, log, moves } = play(rules, choices, anyPiece);
      expect(log).toMatchObject({ state: game.now.state, observed: { disagreements: 0 } });
      expect(moves.at(-1)?.state_after ?? problem.start).toBe(game.now.state);
      for (const { state_before, from, to, disk, violation, legal } of moves) {
        const hasLarger = (peg) => disksOn(state_before, peg).some((other) => other < disk!);
        const broken = hasLarger(from) ? 'covered_disk' : hasLarger(to) && 'larger_on_smaller';
        expect([violation, legal]).toEqual([broken || null, !broken]);
        seen.add(violation);
      }
    }),
  );
  expect(seen.size).toBe(3);
});

test('the replay decides, whatever the browser claims of a piece', () => {
  const move = { type: 'move', trial: 1, time_ms: 9, from: 'A', to: 'C', legal: true };
  const pickup = { type: 'pickup', trial: 1, time_ms: 5, from: 'A', disk: 3 };
  const verdict = (appearance, ...events) => {
    const { moves, log } = scored({ ...TOWER, appearance }, events);
    return [moves[0]!.disk, moves[0]!.violation, log.state, log.observed.disagreements];
  };
  expect(verdict('monsters', { ...move, disk: 2 })).toEqual([2, 'covered_disk', 'AAA', 1]);
  expect(verdict('monsters', pickup, move)).toEqual([3, 'covered_disk', 'AAA', 1]);
  expect(verdict('monsters', move)).toEqual([1, null, 'AAC', 0]);
  expect(verdict('monsters', { ...move, from: 'B', disk: 1 })).toEqual([1, 'empty_peg', 'AAA', 1]);
  // A client of the first release could store a `disk` that meant anything.
  expect(verdict('disks', { ...move, disk: 3 })).toEqual([1, null, 'AAC', 0]);
});

test("an outside log gets its violations, and its `disk` counts only beside an export's verdict", async () => {
  const log = (...rows) =>
    lines(
      'participant,trial,start,goal,from,to,disk,violation',
      ...rows.map((row) => `p,1,AAA,CCC,${row}`),
    );
  const { moves } = await scoreLogs(
    log('A,B,3,covered_disk', 'A,C,3,', 'B,C,,', 'A,C,2,', 'A,B,2,'),
  );
  expect(moves.map(({ disk, violation }) => `${disk} ${violation}`)).toEqual([
    '3 covered_disk',
    '1 null',
    'null empty_peg',
    '2 larger_on_smaller',
    '2 null',
  ]);
  await expect(scoreLogs(log('A,B,1,covered_disk'))).rejects.toThrow('needs a disk of 2 or more');
});

const studyOf = (problems, top = '') =>
  parseStudy(`id: s\ntitle: S\n${top}\nblocks:\n  - { name: test, problems: [${problems}] }\n`);

test.each([
  [
    '{ disks: 5, appearance: oranges }',
    '"oranges" shows at most 4 pieces, and AAAAA to CCCCC has 5',
  ],
  ['{ disks: 7, appearance: donuts }', 'at most 6 pieces'],
  ['{ disks: 3, pegs: 5, appearance: cups }', '"cups" shows at most 4 places'],
  ['{ disks: 3, appearance: monsters, input: typed }', 'A typed command names no piece'],
])('%s is a mistake', (problem, mistake) => {
  expect(() => studyOf(problem)).toThrow(mistake);
});

test('each appearance is explained once, before it is first played', () => {
  function screensOf(appearances, instructions_html: string[] | null) {
    const study = studyOf(appearances.map((name) => `{ disks: 2, appearance: ${name} }`).join());
    const plan = planSession(study, balancedAssignments(study)[0]!, 1);
    const results = plan.trials.map((planned) => ({ ...replayTrial(planned, []), closed: true }));
    return stepsOf({ ...plan, content: { instructions_html } }, { events: [], results })
      .map((step) => (step.kind === 'text' ? (step.appearance ?? 'opening') : step.kind))
      .join(' ');
  }
  expect(screensOf(['cups', 'disks', 'cups', 'disks'], null)).toBe(
    'opening trial disks trial trial trial',
  );
  expect(screensOf(['cups', 'cups'], ['Own'])).toBe('opening trial trial');
  expect(screensOf(['cups', 'oranges'], ['Own'])).toBe('opening cups trial oranges trial');
});

test('simulated players play an isomorph as they play disks', () => {
  const [disks, monsters] = ['disks', 'monsters'].map((name) => {
    const study = studyOf('{ disks: 4 }', `appearance: ${name}`);
    return scoreSession([...simulateSessions(study, { participants: 1 })][0]!).trials[0]!;
  });
  expect(monsters!.moves).toEqual(disks!.moves);
  expect(monsters!.row).toEqual({ ...disks!.row, appearance: 'monsters' });
});

test.each([
  ['en', /\b(dis[ck]|peg)s?\b/i],
  ['de', /scheibe|\bst[aä]b/i],
  ['es', /\bdiscos?\b|varilla/i],
  ['fr', /disque|\btiges?\b/i],
])('in %s, no text of an isomorph names disks or pegs', (language, forbidden) => {
  const all = textsFor(language, {}, VARIATION_NAMES);
  const naming = (appearance) =>
    Object.values(inWordsOf(appearance, all)).filter((text) =>
      forbidden.test(text.replace(/\{\w+\}/g, '')),
    );
  expect(naming('disks')).not.toEqual([]);
  for (const appearance of ISOMORPH_NAMES) expect(naming(appearance)).toEqual([]);
});
