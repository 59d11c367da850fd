// The dashboard's rendering of a result's description.
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Canvas } from '../../../analysis/charts/chart.ts';
import { drawChart } from '../../../analysis/charts/draw.ts';
import type {
  Description,
  Exhibit,
  Findings,
  Section,
  TextTable,
} from '../../../analysis/report/description.ts';
import type { State } from '../../../core/puzzle/state.ts';
import { setQuery } from '../address.ts';
import type { StudyView } from '../views/study-view.tsx';
import { Card, Stats } from './layout.tsx';
import { CopyButton, Segments } from './fields.tsx';
import { Figure, SampleSize, SpaceFigure } from './figure.tsx';
import { Notice } from './notices.tsx';
import { Pager, Table, type TableColumn } from './table.tsx';

type View = Pick<StudyView, 'link' | 'query'>;

function ExhibitTable({
  label,
  table,
  view,
}: {
  label: string;
  table: TextTable;
  view: View;
}): VNode {
  const { headings, rows, wordColumns, prose, sessions, footnote } = table;
  const wordLook = prose ? 'prose' : undefined;
  const columns = headings.map((heading, column): TableColumn<[number, string[]]> => ({
    heading,
    look: column < wordColumns ? wordLook : 'numeric',
    cell([index, cells]) {
      const session = column === 0 && sessions?.[index];
      return session ? <a href={view.link(['sessions', session])}>{cells[0]}</a> : cells[column];
    },
  }));
  return (
    <>
      <Table
        label={label}
        columns={columns}
        rows={[...rows.entries()]}
        look={sessions ? 'dense' : 'capped'}
      />
      {footnote && <p class="muted small">{footnote}</p>}
    </>
  );
}

function Sentences({ sentences }: { sentences: string[] }): VNode {
  return (
    <ul class="notes">
      {sentences.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ul>
  );
}

function Paragraph({ title, text }: { title: string; text: string }): VNode {
  const element = useRef<HTMLParagraphElement>(null);
  function select(): void {
    if (element.current) getSelection()?.selectAllChildren(element.current);
  }
  return (
    <>
      <p ref={element}>{text}</p>
      <div>
        <CopyButton label={title} select={select} />
      </div>
    </>
  );
}

function FindingsCard({ title, sentences, note }: Findings): VNode {
  return (
    <section class="card findings">
      <h2>{title}</h2>
      <Sentences sentences={sentences} />
      {note && <p class="muted small">{note}</p>}
    </section>
  );
}

interface ExhibitProps {
  exhibit: Exhibit;
  view: View;
  /** For a chart of the problem space: words on the state pointed at. */
  describe?: (state: State) => string;
}

export function ExhibitCard({ exhibit, view, describe }: ExhibitProps): VNode {
  const { title, note, wide, sentences = [], paragraph, chart, table } = exhibit;
  const draw = useMemo(() => chart && ((canvas: Canvas) => drawChart(chart, canvas)), [chart]);
  const text = (
    <>
      {sentences.length > 0 && <Sentences sentences={sentences} />}
      {paragraph && <Paragraph title={title} text={paragraph} />}
      {table && <ExhibitTable label={title} table={table} view={view} />}
    </>
  );
  if (!draw) return <Card {...{ title, note, wide }}>{text}</Card>;
  const figure = { title, note, wide, draw, footer: text };
  return describe ? <SpaceFigure {...figure} describe={describe} /> : <Figure {...figure} />;
}

function SectionView({ section, view }: { section: Section; view: View }): VNode {
  const { headlines, exhibits, page } = section;
  return (
    <>
      {headlines && <Stats stats={headlines} />}
      {exhibits.length > 0 && (
        <div class="columns">
          {exhibits.map((exhibit) => (
            <ExhibitCard key={exhibit.title} exhibit={exhibit} view={view} />
          ))}
        </div>
      )}
      {page && <Pager {...page} />}
    </>
  );
}

interface ResultProps {
  description: Description;
  view: View;
  /** A pointer to another view, under the headlines. */
  related?: VNode;
}

/** Charts are redrawn whenever `description` is another object, so memoise it. */
export function Result({ description, view, related }: ResultProps): VNode {
  const { subject, warnings, leftOut, findings, headlines, sections, method } = description;
  const tabs = sections.flatMap(({ tab }) => (tab ? { value: tab.key, label: tab.label } : []));
  const chosen = (tabs.find(({ value }) => value === view.query.by) ?? tabs[0])?.value;
  const shown = sections.filter(({ tab, detail }) => !detail && (!tab || tab.key === chosen));
  return (
    <SampleSize.Provider value={subject}>
      {warnings.map((warning) => (
        <Notice tone="warning">{warning}</Notice>
      ))}
      {findings && <FindingsCard {...findings} />}
      {headlines.length > 0 && <Stats stats={headlines} />}
      {related}
      {chosen && (
        <div class="row">
          <span class="muted">Compare by</span>
          <Segments
            label="Compare by"
            choices={tabs}
            value={chosen}
            onChange={(by) => setQuery({ by })}
          />
        </div>
      )}
      {shown.map((section) => (
        <SectionView key={section.title} section={section} view={view} />
      ))}
      {leftOut && <p class="muted small">{leftOut}</p>}
      {method.length > 0 && (
        <details>
          <summary>Method</summary>
          <p class="muted small">{method.join(' ')}</p>
        </details>
      )}
      {sections
        .filter(({ detail }) => detail)
        .map((section) => (
          <details key={section.title}>
            <summary>{section.title}</summary>
            <SectionView section={section} view={view} />
          </details>
        ))}
    </SampleSize.Provider>
  );
}
