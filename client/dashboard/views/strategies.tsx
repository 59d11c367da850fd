// The Strategies view: everyone's profile, and the six fixed rules as its detail.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { csvChunks } from '../../../analysis/formats/csv.ts';
import type { ProfileAnalysis } from '../../../analysis/profiles/results.ts';
import { PROFILE_COLUMNS, profileRow } from '../../../analysis/profiles/tables.ts';
import { describeProfiles } from '../../../analysis/report/describe-profiles.ts';
import { describeStrategyOverview } from '../../../analysis/report/describe-strategies.ts';
import type { Description, PageOfRows } from '../../../analysis/report/description.ts';
import { setQuery } from '../address.ts';
import { runJob, saveFile } from '../api.ts';
import { Segments } from '../components/fields.tsx';
import { Failure } from '../components/notices.tsx';
import { Result } from '../components/result.tsx';
import { pageIn } from '../components/table.tsx';
import { useAction } from '../use-request.ts';
import { Analysed, NO_TRIALS } from './results.tsx';
import type { StudyView } from './study-view.tsx';

const PAGE_SIZE = 30;

interface PagedProps<Analysis> {
  analysis: Analysis;
  describe: (analysis: Analysis, page: PageOfRows) => Description;
  view: StudyView;
}

function Paged<Analysis extends { participants: unknown[] }>(props: PagedProps<Analysis>): VNode {
  const { analysis, describe, view } = props;
  const total = analysis.participants.length;
  const page = Math.min(pageIn(view.query), Math.ceil(total / PAGE_SIZE));
  const description = useMemo(
    () => describe(analysis, { page, size: PAGE_SIZE, total }),
    [analysis, page],
  );
  return total > 0 ? <Result description={description} view={view} /> : NO_TRIALS;
}

function Downloads({ analysis, view }: { analysis: ProfileAnalysis; view: StudyView }): VNode {
  const { participants, fit, simulated } = analysis;
  const name = `${view.study.id}-${view.kind}`;
  const action = useAction();

  async function saveTable(): Promise<void> {
    const rows = participants.map((profile) => profileRow(profile, fit, simulated));
    const chunks: string[] = [];
    for await (const chunk of csvChunks({ name: 'profiles', columns: PROFILE_COLUMNS, rows }))
      chunks.push(chunk);
    saveFile(`${name}-profiles.csv`, new Blob(chunks, { type: 'text/csv' }));
  }
  async function saveMoves(): Promise<void> {
    const url = view.api(['analyses'], { name: 'planned-moves', kind: view.kind });
    const csv = await runJob<string>(url);
    saveFile(`${name}-planned-moves.csv`, new Blob([csv], { type: 'text/csv' }));
  }
  const saveFit = (): void =>
    saveFile(`${name}-fit.json`, new Blob([JSON.stringify(fit)], { type: 'application/json' }));

  return (
    <>
      <div class="row">
        <button class="button" onClick={() => void saveTable()}>
          Download profiles (CSV)
        </button>
        <button class="button" aria-disabled={action.busy} onClick={() => action.run(saveMoves)}>
          {action.busy ? 'Scoring each move…' : 'Download planned moves (CSV)'}
        </button>
        <button class="button" onClick={saveFit}>
          Save this sample's fit
        </button>
        <span class="muted small">
          With a saved fit, <code>strategies --fit</code> scores later people against this sample.
        </span>
      </div>
      <Failure error={action.error} />
    </>
  );
}

const SHOWN = [
  { value: null, label: 'Profiles' },
  { value: 'rules', label: 'Six fixed rules' },
];

export function Strategies(view: StudyView): VNode {
  const show = view.query.show === 'rules' ? 'rules' : null;
  return (
    <>
      <div class="row">
        <Segments
          label="Analysis"
          choices={SHOWN}
          value={show}
          onChange={(chosen) => setQuery({ show: chosen, page: null })}
        />
      </div>
      {show === 'rules' ? (
        <Analysed key="rules" view={view} name="strategies">
          {(analysis) => (
            <Paged analysis={analysis} describe={describeStrategyOverview} view={view} />
          )}
        </Analysed>
      ) : (
        <Analysed key="profiles" view={view} name="profiles">
          {(analysis) => (
            <>
              <Paged analysis={analysis} describe={describeProfiles} view={view} />
              {analysis.fit && <Downloads analysis={analysis} view={view} />}
            </>
          )}
        </Analysed>
      )}
    </>
  );
}
