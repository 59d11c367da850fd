// The example studies to start from: every study file in studies/.
import { greatest } from 'd3-array';
import type { VNode } from 'preact';
import { sittingsOf, typicalMinutes } from '../../../../analysis/report/describe-design.ts';
import { counted, words } from '../../../../analysis/wording.ts';
import type { Study } from '../../../../core/study/study.ts';
import { ProblemPicture } from '../../components/pictures.tsx';
import { boxesOf } from './diagram.tsx';
import { asText, writtenStudy } from './document.ts';
import { useCheck } from './use-check.ts';

const FILES = import.meta.glob<string>('../../../../studies/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const STARTER = 'starter';
const PICTURED_CONDITIONS = 4;

const EXAMPLES = Object.entries(FILES)
  .map(([path, source]) => ({ name: path.replace(/^.*\/|\.yaml$/g, ''), source }))
  .toSorted((one, other) => Number(other.name === STARTER) - Number(one.name === STARTER));

/** Its longest problem, over a row of its parts for each condition. */
function Picture({ study }: { study: Study }): VNode {
  const problems = study.conditions[0]?.blocks.flatMap((block) => block.problems) ?? [];
  const longest = greatest(problems, ({ optimal_moves }) => optimal_moves);
  return (
    <>
      {longest && <ProblemPicture problem={longest} scale={0.7} />}
      <div class="strips">
        {study.conditions.slice(0, PICTURED_CONDITIONS).map((condition) => (
          <div>
            {boxesOf(study, condition).map(({ look, part }) => (
              <i class={`look-${look} ${part ? '' : 'long'}`} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

function factsOf(study: Study): string {
  const { conditions } = study;
  const sittings = conditions.flatMap((condition) => sittingsOf(study, condition));
  const minutes = Math.max(...sittings.map((one) => typicalMinutes(one.study, one.condition)));
  const visits = study.visits.length > 1 ? ` at each of ${study.visits.length} visits` : '';
  const groups = conditions.length > 1 ? ` · ${counted(conditions.length, 'condition')}` : '';
  return `About ${minutes} min${visits}${groups}`;
}

interface ExampleProps {
  name: string;
  source: string;
  onChoose: (source: string) => void;
}

function Example({ name, source, onChoose }: ExampleProps): VNode {
  const { study } = useCheck(source);
  const description = asText(writtenStudy(source)?.description);
  return (
    <li class="card example">
      <div class="example-picture" aria-hidden="true">
        {study && <Picture study={study} />}
      </div>
      <h2>
        <button onClick={() => onChoose(source)}>{words(name.replaceAll('-', ' '))}</button>
      </h2>
      <p>
        {description || 'A plain study to build on: one practice problem, and a few timed ones.'}
      </p>
      <p class="muted small">{study ? factsOf(study) : '…'}</p>
    </li>
  );
}

export function Gallery({ onChoose }: Pick<ExampleProps, 'onChoose'>): VNode {
  return (
    <ul class="gallery" aria-label="Examples">
      {EXAMPLES.map((example) => (
        <Example key={example.name} {...example} onChoose={onChoose} />
      ))}
    </ul>
  );
}
