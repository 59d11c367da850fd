// What simulated players answer. It has nothing to do with how they play, so any correlation that an
// analysis finds between the two is chance. All are eligible, and a lapse can fail an attention check.
import { range } from 'd3-array';
import { answersOf, type Answer } from '../../core/answers.ts';
import type { EventOf } from '../../core/events.ts';
import { stepsOf, type Plan } from '../../core/procedure/procedure.ts';
import { asksQuestions } from '../../core/procedure/questions.ts';
import type { TrialResult } from '../../core/procedure/trials.ts';
import { pick, shuffled, type Random } from '../../core/random.ts';
import {
  answerKindOf,
  hasPoints,
  itemKey,
  type Given,
  type Passing,
  type Question,
} from '../../core/study/questions.ts';
import { logNormal } from './player.ts';

const TYPICAL_ANSWER_MS = 2500;
const ANSWER_SPREAD = 0.4;
/** How far from its one limit an open-ended number can be. */
const OPEN_RANGE = 50;
/** How much of a rating is the person's own standing, and not noise. */
const OWN_SHARE = 0.55;

interface Answerer {
  lapse: number;
  random: Random;
}

function numberIn({ type, min, max }: Question, random: Random): number {
  const low = min ?? (max ?? OPEN_RANGE) - OPEN_RANGE;
  const high = max ?? low + OPEN_RANGE;
  const [first, last] = [Math.ceil(low), Math.floor(high)];
  if (answerKindOf(type) === 'number' && last - first < 2) return low + random() * (high - low);
  return first + Math.floor(random() * (last - first + 1));
}

function anyAnswer(question: Question, random: Random): Given {
  const { type, choices, min, max } = question;
  const kind = answerKindOf(type);
  if (kind === 'words') return 'Simulated';
  if (kind === 'choice') return pick(choices, random);
  if (kind !== 'choices') return numberIn(question, random);
  const counts = range(Math.max(min ?? 1, 1), Math.min(max ?? Infinity, choices.length) + 1);
  return shuffled(choices, random).slice(0, pick(counts, random));
}

function passingAnswer(question: Question, passing: Passing, random: Random): Given {
  if (Array.isArray(passing))
    return answerKindOf(question.type) === 'choices' ? passing.map(String) : pick(passing, random);
  const known = (...limits: (number | null)[]): number[] => limits.filter((one) => one !== null);
  const [lows, highs] = [known(question.min, passing.min), known(question.max, passing.max)];
  const min = lows.length > 0 ? Math.max(...lows) : null;
  const max = highs.length > 0 ? Math.min(...highs) : null;
  return numberIn({ ...question, min, max }, random);
}

/** `standing` is from 0 to 1. It is what makes a scale's items agree. */
function answersTo(question: Question, standing: number, answerer: Answerer): [string, Given][] {
  const { id, type, items, eligible, min, max } = question;
  const { lapse, random } = answerer;

  function answer(expect: Passing | null, reverse = false): Given {
    if (eligible) return passingAnswer(question, eligible, random);
    if (expect && random() >= lapse) return passingAnswer(question, expect, random);
    if (expect || !hasPoints(type)) return anyAnswer(question, random);
    const share = OWN_SHARE * (reverse ? 1 - standing : standing) + (1 - OWN_SHARE) * random();
    return (min ?? 0) + Math.floor(share * ((max ?? 0) - (min ?? 0) + 1));
  }

  if (type !== 'scale') return [[id, answer(question.expect)]];
  return items.map(({ expect, reverse }, at) => [itemKey(id, at + 1), answer(expect, reverse)]);
}

/** Fills in each form that the procedure comes to, after these trials. */
export function simulatedAnswers(
  plan: Plan,
  results: readonly TrialResult[],
  answerer: Answerer,
): Answer[] {
  if (!asksQuestions(plan)) return [];
  const { random } = answerer;
  const standings = new Map<string, number>();
  const forms = stepsOf(plan, { events: [], results }).filter((step) => step.kind === 'questions');
  const events = forms.map(({ name, questions }, at): EventOf<'answers'> => {
    const given = questions.flatMap((question) => {
      const standing = standings.get(question.id) ?? random();
      standings.set(question.id, standing);
      return answersTo(question, standing, answerer);
    });
    let elapsedMs = 0;
    const times = given.map(([key]) => {
      elapsedMs += Math.round(logNormal(TYPICAL_ANSWER_MS, ANSWER_SPREAD, random));
      return [key, elapsedMs] as const;
    });
    const sent = { answers: Object.fromEntries(given), rt_ms: Object.fromEntries(times) };
    return { seq: at + 1, type: 'answers', ...name, ...sent };
  });
  return answersOf(plan, events);
}
