import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { leftOutNote } from '../../../analysis/measures/sample.ts';
import {
  ADHERENCE_NOTE,
  adherenceText,
  changeExhibits,
  evidenceExhibit,
  groupExhibits,
  predictionHeadlines,
  STRATEGY_GLOSSARY,
} from '../../../analysis/report/strategy-exhibits.ts';
import { verdictLabel } from '../../../analysis/strategies/strategies.ts';
import { MISSING } from '../../../analysis/wording.ts';
import type { AnalysisResult } from '../../../lab/jobs/analyse-job.ts';
import { Card } from '../components/card.tsx';
import { ExhibitCard, Exhibits } from '../components/exhibits.tsx';
import { pageIn, Pager } from '../components/pager.tsx';
import { Stats } from '../components/stats.tsx';
import { Table } from '../components/table.tsx';
import { Analysed, NO_TRIALS } from './analysed.tsx';
import type { StudyView } from './study-view.ts';

const PAGE_SIZE = 30;

function Results({
  result,
  view,
}: {
  result: AnalysisResult<'strategies'>;
  view: StudyView;
}): VNode {
  const { group, participants, prediction, left_out } = result;
  const page = Math.min(pageIn(view.query), Math.ceil(participants.length / PAGE_SIZE));
  const shown = participants.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const overview = useMemo(() => groupExhibits(group), [group]);
  const evidence = useMemo(() => evidenceExhibit(shown), [participants, page]);

  return (
    <>
      <Stats stats={predictionHeadlines(prediction)} />
      <Exhibits exhibits={overview} />
      {group.notes.length > 0 && (
        <Card title="Before you report these labels">
          <ul class="notes">
            {group.notes.map((note) => (
              <li>{note}</li>
            ))}
          </ul>
        </Card>
      )}
      <div class="columns">
        <ExhibitCard exhibit={evidence} />
        <Card title="Verdict for each participant" note={ADHERENCE_NOTE}>
          <Table
            label="Verdicts"
            look="dense"
            rows={shown}
            columns={[
              {
                heading: 'Participant',
                cell: (one) => <a href={view.link(['sessions', one.session ?? ''])}>{one.name}</a>,
              },
              group.by_condition.length > 0 && {
                heading: 'Condition',
                cell: (one) => one.condition,
              },
              { heading: 'Best', cell: (one) => verdictLabel(one.best), look: 'prose' },
              { heading: 'Adherence', cell: adherenceText },
              { heading: 'Latencies', cell: (one) => one.latency_account ?? MISSING },
            ]}
          />
          <Pager page={page} size={PAGE_SIZE} total={participants.length} />
        </Card>
      </div>
      <Exhibits exhibits={[...changeExhibits(group), STRATEGY_GLOSSARY]} />
      <p class="muted small">{leftOutNote(left_out)}</p>
    </>
  );
}

export function Strategies(view: StudyView): VNode {
  return (
    <Analysed view={view} name="strategies">
      {(result) =>
        result.participants.length === 0 ? NO_TRIALS : <Results result={result} view={view} />
      }
    </Analysed>
  );
}
