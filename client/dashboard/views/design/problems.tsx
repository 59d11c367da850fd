import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  blockTraits,
  designWarnings,
  levelCounts,
  sequenceNotes,
  sequenceOf,
  sittingsOf,
  visitText,
  type Sitting,
} from '../../../../analysis/report/describe-design.ts';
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

function BlockProblems({ block }: { block: Block }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const { name, problems } = block;
  const shown = showsAll ? problems : problems.slice(0, PICTURED_AT_FIRST);
  const levels = levelCounts(block);
  const notes = [
    ...blockTraits(block),
    ...(levels ? [`levels, with their numbers of problems: ${levels}`] : []),
  ];
  return (
    <div class="stack tight">
      <h3>{name}</h3>
      {notes.length > 0 && <p class="muted small">{notes.join('; ')}</p>}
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

function Sequence({ study, condition, visit }: Sitting): VNode {
  const title = visit ? `Sequence of ${visitText(study, visit)}` : 'Sequence';
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      <ol class="small" aria-label={title}>
        {sequenceOf(study, condition).map((step) => (
          <li>{step}</li>
        ))}
      </ol>
      {sequenceNotes(study, condition).map((note) => (
        <p class="muted small">{note}</p>
      ))}
      {designWarnings(study).map((warning) => (
        <p class="small">
          <span class="badge tone-warning">Warning</span> {warning}
        </p>
      ))}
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
        sittingsOf(study, condition).map((sitting) => (
          <>
            <Sequence {...sitting} />
            {sitting.condition.blocks
              .filter(({ kind }) => kind === 'problems')
              .map((block) => (
                <BlockProblems key={block.name} block={block} />
              ))}
          </>
        ))}
    </Card>
  );
}
