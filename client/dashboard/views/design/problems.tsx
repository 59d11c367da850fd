// A checked study's problems, each pictured with its minimum and its limits.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { levelCounts, sittingsOf } from '../../../../analysis/report/describe-design.ts';
import { conditionName, counted } from '../../../../analysis/wording.ts';
import { problemLabel } from '../../../../core/puzzle/problem.ts';
import type { Block, StudyProblem } from '../../../../core/study/study.ts';
import { Card } from '../../components/layout.tsx';
import { Select } from '../../components/fields.tsx';
import { ProblemPicture } from '../../components/pictures.tsx';
import type { Check } from './use-check.ts';

function limitsOf({ time_limit_s, move_limit, attempts }: StudyProblem): string {
  const limits = [
    time_limit_s !== null && `${time_limit_s} s`,
    move_limit !== null && `up to ${counted(move_limit, 'move')}`,
    attempts > 1 && counted(attempts, 'attempt'),
  ];
  return limits.filter(Boolean).join(', ') || 'No limits';
}

/** A pool can have hundreds, and is drawn again at each edit. */
const PICTURED_AT_FIRST = 24;

export function BlockProblems({ block }: { block: Block }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const { problems } = block;
  const shown = showsAll ? problems : problems.slice(0, PICTURED_AT_FIRST);
  const levels = levelCounts(block);
  return (
    <div class="stack tight">
      {levels && <p class="muted small">Levels, with their numbers of problems: {levels}</p>}
      <ol class="problems">
        {shown.map((problem) => (
          <li>
            <ProblemPicture problem={problem} />
            <div class="small">
              <b>Minimum {counted(problem.optimal_moves, 'move')}</b>
              <div class="muted">{problemLabel(problem)}</div>
              <div class="muted">{limitsOf(problem)}</div>
            </div>
          </li>
        ))}
      </ol>
      {shown.length < problems.length && (
        <button class="button quiet" onClick={() => setShowsAll(true)}>
          Show all {problems.length}
        </button>
      )}
    </div>
  );
}

export function Problems({ study, mistakes }: Check): VNode {
  const [chosen, setChosen] = useState(0);
  const conditions = study?.conditions ?? [];
  const condition = conditions[chosen] ?? conditions[0];
  const choice = conditions.length > 1 && (
    <Select
      label="Condition"
      choices={conditions.map(({ name }, value) => ({ value, label: conditionName(name) }))}
      value={conditions[chosen] ? chosen : 0}
      onChange={setChosen}
    />
  );
  const outdated = study
    ? 'As they were before the mistakes.'
    : 'They are pictured once the text has no mistakes.';
  return (
    <Card title="Problems" note={mistakes.length > 0 && outdated} actions={choice}>
      {study &&
        condition &&
        sittingsOf(study, condition).flatMap(({ visit, condition: { blocks } }) =>
          blocks
            .filter(({ kind }) => kind === 'problems')
            .map((block) => (
              <div>
                <h3>{visit ? `${visit.name}: ${block.name}` : block.name}</h3>
                <BlockProblems block={block} />
              </div>
            )),
        )}
    </Card>
  );
}
