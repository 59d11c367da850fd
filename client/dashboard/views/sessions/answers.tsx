// What one participant answered, in the order given.
import type { VNode } from 'preact';
import { duration, MISSING } from '../../../../analysis/wording.ts';
import { byAsking, scaleTotal, type Answer } from '../../../../core/answers.ts';
import { Card } from '../../components/layout.tsx';
import { Table, type TableColumn } from '../../components/table.tsx';

interface Line {
  asked: string;
  question: string;
  answer: string;
  /** The answer whose time and check are shown. A total has none. */
  source?: Answer;
}

function whenAsked({ form, block, trial }: Answer): string {
  if (form === 'trial') return `After trial ${trial}`;
  return block ?? (form === 'before' ? 'At the start' : 'At the end');
}

function answerText({ type, value, text, reversed, score }: Answer): string {
  if (type === 'choice' || value === null) return text ?? MISSING;
  const point = text === null ? `${value}` : `${text} (${value})`;
  return reversed ? `${point}, reversed to ${score}` : point;
}

function linesOf(asking: [Answer, ...Answer[]]): Line[] {
  const [first] = asking;
  const asked = whenAsked(first);
  if (first.type === 'multi-select') {
    const answer = asking.flatMap(({ text }) => text ?? []).join('; ') || MISSING;
    return [{ asked, question: first.question_text, answer, source: first }];
  }
  const lines = asking.map((source) => ({
    asked,
    question: source.item_text ?? source.question_text,
    answer: answerText(source),
    source,
  }));
  if (first.type !== 'scale') return lines;
  const total = `${scaleTotal(asking) ?? MISSING}`;
  return [...lines, { asked, question: `Total of ${first.question}`, answer: total }];
}

function verdictOf({ out_of_range, check, passed }: Answer): VNode | null {
  if (out_of_range) return <span class="badge tone-warning">Out of range</span>;
  if (check === null) return null;
  const [good, bad] =
    check === 'attention' ? ['Check passed', 'Check failed'] : ['Eligible', 'Not eligible'];
  return <span class={`badge tone-${passed ? 'good' : 'warning'}`}>{passed ? good : bad}</span>;
}

const COLUMNS: TableColumn<Line>[] = [
  { heading: 'Asked', cell: ({ asked }) => asked },
  {
    heading: 'Question',
    look: 'prose',
    cell: ({ question, source }) => (source ? question : <b>{question}</b>),
  },
  {
    heading: 'Answer',
    look: 'prose',
    cell: ({ answer, source }) => (
      <>
        {answer} {source && verdictOf(source)}
      </>
    ),
  },
  { heading: 'Given at', look: 'numeric', cell: ({ source }) => duration(source?.rt_ms ?? null) },
];

export function Answers({ answers }: { answers?: readonly Answer[] }): VNode | null {
  if (!answers) return null;
  return (
    <Card title="Answers" note="Times run from the appearance of each screen of questions.">
      <Table label="Answers" rows={byAsking(answers).flatMap(linesOf)} columns={COLUMNS} />
    </Card>
  );
}
