// What each condition goes through, side by side, with what sets it apart.
import type { VNode } from 'preact';
import {
  blockContents,
  blockTraits,
  designWarnings,
  factorsText,
  sequenceNotes,
  sittingsOf,
  typicalMinutes,
  visitText,
  withoutFactors,
  type Sitting,
} from '../../../../analysis/report/describe-design.ts';
import { conditionName, counted } from '../../../../analysis/wording.ts';
import { problemLabel } from '../../../../core/puzzle/problem.ts';
import { SETTING_ENTRIES } from '../../../../core/study/settings.ts';
import type { Block, Condition, Study } from '../../../../core/study/study.ts';
import { studyAtVisit } from '../../../../core/study/visits.ts';
import { Card } from '../../components/layout.tsx';
import { Notice } from '../../components/notices.tsx';

export interface Box {
  /** The id of its part, or null for a block, which goes by its title. */
  part: string | null;
  title: string;
  lines: string[];
  /** What other conditions have otherwise. */
  differences: string[];
  look: string;
}

function valueText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  return value ? Object.values(value).flat().filter(Boolean).join(', ') : 'none';
}

function differencesOf(block: Block, study: Study): string[] {
  const others = study.conditions.map(({ blocks }) => blocks.find((b) => b.name === block.name));
  const varies = (view: (one: Block) => unknown): boolean =>
    others.some((other) => other && JSON.stringify(view(other)) !== JSON.stringify(view(block)));
  const settings = SETTING_ENTRIES.flatMap(([name, { label }]) => {
    const values = ({ problems }: Block): string[] => [
      ...new Set(problems.map((problem) => valueText(problem[name]))),
    ];
    return block.problems.length > 0 && varies(values)
      ? `${label}: ${values(block).join(' or ')}`
      : [];
  });
  return [
    ...(others.includes(undefined) ? ['Not in every condition'] : []),
    ...(varies(({ problems }) => problems.map(problemLabel)) ? ['Problems differ'] : []),
    ...(varies(({ instructions }) => instructions) ? ['Instructions differ'] : []),
    ...(varies((one) => [one.questions, one.questions_after_trial]) ? ['Questions differ'] : []),
    ...(varies(({ order }) => order) ? [`Order: ${block.order}`] : []),
    ...settings,
  ];
}

export function boxesOf(study: Study, condition: Condition): Box[] {
  const box = (part: string, title: string, line?: string, isOwn = false): Box => ({
    part,
    title,
    lines: line ? [line] : [],
    differences: isOwn ? ['Text differs'] : [],
    look: part.startsWith('questions') ? 'questions' : 'text',
  });
  const asked = (part: string, title: string, { length }: readonly unknown[]): Box | false =>
    length > 0 && box(part, title, counted(length, 'question'));
  const varies = (key: 'instructions' | 'debrief'): boolean =>
    study.conditions.some((other) => String(other[key]) !== String(condition[key]));
  const screens = condition.instructions.length;
  return [
    study.consent !== null && box('consent', 'Consent'),
    box(
      'instructions',
      'Instructions',
      screens > 0 ? counted(screens, 'screen') : 'built in',
      varies('instructions'),
    ),
    asked('instructions', 'Comprehension', study.comprehension),
    asked('questions_before', 'Questions', study.questions_before),
    ...condition.blocks.map((block) => ({
      part: null,
      title: block.name,
      lines: [blockContents(block), ...blockTraits(withoutFactors(block, condition.factors))],
      differences: differencesOf(block, study),
      look: block.practice ? 'practice' : block.kind,
    })),
    asked('questions_after', 'Questions', study.questions_after),
    (condition.debrief ?? study.debrief) !== null &&
      box('debrief', 'Debrief', undefined, varies('debrief')),
  ].filter((each) => each !== false);
}

interface Props {
  study: Study | null;
  isOutdated: boolean;
  onSelect: (box: Box) => void;
}

export function Diagram({ study, isOutdated, onSelect }: Props): VNode {
  const title = 'What each condition goes through';
  if (!study) return <Card title={title} note="It is drawn once the study has no mistakes." />;
  const sitting = ({ study: own, condition, visit }: Sitting): VNode => (
    <>
      <p class="small">
        {visit && <b>{visitText(study, visit).replace(/^v/, 'V')}. </b>}
        <span class="muted">About {typicalMinutes(own, condition)} min</span>
      </p>
      <ol aria-label={`Sequence of ${conditionName(condition.name)}`}>
        {boxesOf(
          { ...own, conditions: studyAtVisit(study, visit?.name ?? null).conditions },
          condition,
        ).map((box) => (
          <li>
            <button class={`box look-${box.look}`} onClick={() => onSelect(box)}>
              <b>{box.title}</b> <span class="muted small">{box.lines.join(' · ')}</span>{' '}
              {box.differences.map((difference) => (
                <mark>{difference}</mark>
              ))}
            </button>
          </li>
        ))}
      </ol>
      {sequenceNotes(own, condition).map((note) => (
        <p class="muted small">{note}</p>
      ))}
    </>
  );
  const lane = (condition: Condition): VNode => {
    const { name, weight, factors } = condition;
    const traits = [...(weight > 1 ? [`weight ${weight}`] : []), ...factorsText(factors)];
    return (
      <div class="lane stack tight">
        <h3>
          {name ?? 'Everyone'}{' '}
          {traits.length > 0 && <span class="muted">({traits.join(', ')})</span>}
        </h3>
        {sittingsOf(study, condition).map(sitting)}
      </div>
    );
  };
  const marked = study.conditions.length > 1 ? ' What differs between conditions is marked.' : '';
  return (
    <Card
      title={title}
      note={isOutdated ? 'As it was before the mistakes.' : `Select a part to edit it.${marked}`}
    >
      {designWarnings(study).map((warning) => (
        <Notice tone="warning">{warning}</Notice>
      ))}
      <div class="lanes">{study.conditions.map(lane)}</div>
    </Card>
  );
}
