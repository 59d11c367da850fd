import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { conditionName, counted } from '../../../../analysis/wording.ts';
import { problemLabel } from '../../../../core/puzzle/problem.ts';
import type { StudyProblem } from '../../../../core/study/study.ts';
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
      {condition?.blocks.map(({ name, practice, order, problems }) => (
        <div>
          <h3>
            {name} {practice && <span class="badge">Practice</span>}{' '}
            {order === 'shuffled' && <span class="badge">Shuffled</span>}
          </h3>
          <ol class="problems">
            {problems.map((problem) => (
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
        </div>
      ))}
    </Card>
  );
}
