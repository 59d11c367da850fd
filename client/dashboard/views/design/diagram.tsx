// What each condition goes through, side by side, with what sets it apart.
import type { VNode } from 'preact';
import {
  blockContents,
  blockTraits,
  factorsText,
  sequenceNotes,
  sittingsOf,
  typicalMinutes,
  visitText,
  withoutFactors,
  type Sitting,
} from '../../../../analysis/report/describe-design.ts';
import { conditionName, counted, words } from '../../../../analysis/wording.ts';
import { problemLabel } from '../../../../core/puzzle/problem.ts';
import type { ComprehensionQuestion, Question } from '../../../../core/study/questions.ts';
import { SETTING_ENTRIES, type SettingName } from '../../../../core/study/settings.ts';
import type { Block, Condition, Study } from '../../../../core/study/study.ts';
import { studyAtVisit } from '../../../../core/study/visits.ts';
import { Card } from '../../components/layout.tsx';
import { optionName } from './option-names.ts';

export interface Box {
  /** The id of its part, or null for a block, which goes by its title. */
  part: string | null;
  title: string;
  lines: string[];
  /** What other conditions have otherwise. */
  differences: string[];
  look: string;
  /** What participants meet in it. */
  texts?: string[];
  questions?: (Question | ComprehensionQuestion)[];
  block?: Block;
}

function valueText(value: unknown): string {
  if (value === null) return 'None';
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value !== 'object') return optionName(`${value as string | number | boolean}`);
  const given = Object.entries(value).filter(([, each]) => each && String(each));
  return given.map(([key, each]) => `${words(key)} ${valueText(each)}`.toLowerCase()).join('; ');
}

/** The values that a setting takes on a block's problems. */
export function settingText({ problems }: Block, name: SettingName): string {
  const unit = name.endsWith('_s') ? ' s' : '';
  const values = problems.map(({ [name]: value }) => valueText(value) + (value ? unit : ''));
  return [...new Set(values)].join(' or ');
}

function differencesOf(block: Block, study: Study): string[] {
  const others = study.conditions.map(({ blocks }) => blocks.find((b) => b.name === block.name));
  const varies = (view: (one: Block) => unknown): boolean =>
    others.some((other) => other && JSON.stringify(view(other)) !== JSON.stringify(view(block)));
  const settings = SETTING_ENTRIES.flatMap(([name, { label }]) =>
    block.problems.length > 0 && varies((one) => settingText(one, name))
      ? `${label}: ${settingText(block, name)}`
      : [],
  );
  return [
    ...(others.includes(undefined) ? ['Not in every condition'] : []),
    ...(varies(({ problems }) => problems.map(problemLabel)) ? ['Problems differ'] : []),
    ...(varies(({ instructions }) => instructions) ? ['Instructions differ'] : []),
    ...(varies((one) => [one.questions, one.questions_after_trial]) ? ['Questions differ'] : []),
    ...(varies(({ order }) => order) ? [`Order: ${optionName(block.order)}`] : []),
    ...settings,
  ];
}

export function boxesOf(study: Study, condition: Condition): Box[] {
  const read = (part: string, texts: string[], lines: string[] = []): Box => {
    const textOf = (one: Condition): unknown =>
      part === 'debrief' ? one.debrief : one.instructions;
    const varies =
      part !== 'consent' &&
      new Set(study.conditions.map((one) => JSON.stringify(textOf(one)))).size > 1;
    const differences = varies ? ['Text differs'] : [];
    return { part, title: words(part), lines, differences, look: 'text', texts };
  };
  const asked = (part: string, title: string, questions: Box['questions'] = []): Box | false => {
    const lines = [counted(questions.length, 'question')];
    return (
      questions.length > 0 && { part, title, lines, differences: [], look: 'questions', questions }
    );
  };
  const { instructions, blocks, factors } = condition;
  const debrief = condition.debrief ?? study.debrief;
  return [
    study.consent !== null && read('consent', [study.consent]),
    read('instructions', instructions, [
      instructions.length > 0 ? counted(instructions.length, 'screen') : 'built in',
    ]),
    asked('instructions', 'Comprehension', study.comprehension),
    asked('questions_before', 'Questions', study.questions_before),
    ...blocks.map((block) => ({
      part: null,
      title: block.name,
      lines: [blockContents(block), ...blockTraits(withoutFactors(block, factors))],
      differences: differencesOf(block, study),
      look: block.practice ? 'practice' : block.kind,
      texts: block.instructions,
      questions: [...block.questions, ...block.questions_after_trial],
      block,
    })),
    asked('questions_after', 'Questions', study.questions_after),
    debrief !== null && read('debrief', [debrief]),
  ].filter((each) => each !== false);
}

function Face({ title, lines, differences }: Box): VNode {
  return (
    <>
      <b>{title}</b> <span class="muted small">{lines.join(' · ')}</span>{' '}
      {differences.map((difference) => (
        <mark>{difference}</mark>
      ))}
    </>
  );
}

interface Props {
  study: Study | null;
  note: string;
  /** Wraps the words of a box in whatever pressing it does. */
  children: (box: Box, face: VNode) => VNode;
}

export function Diagram({ study, note, children: wrap }: Props): VNode {
  const title = 'What each condition goes through';
  if (!study) return <Card title={title} note="It is drawn once the study has no mistakes." />;
  const sitting = ({ study: own, condition, visit }: Sitting): VNode => (
    <>
      <p class="sitting small">
        {visit && <b>{visitText(study, visit).replace(/^v/, 'V')}. </b>}
        <span class="muted">About {typicalMinutes(own, condition)} min</span>
      </p>
      <ol aria-label={`Sequence of ${conditionName(condition.name)}`}>
        {boxesOf(
          { ...own, conditions: studyAtVisit(study, visit?.name ?? null).conditions },
          condition,
        ).map((box) => (
          <li>{wrap(box, <Face {...box} />)}</li>
        ))}
      </ol>
      {sequenceNotes(own, condition).map((sentence) => (
        <p class="muted small">{sentence}</p>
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
    <Card title={title} note={note + marked}>
      <div class="lanes">{study.conditions.map(lane)}</div>
    </Card>
  );
}
