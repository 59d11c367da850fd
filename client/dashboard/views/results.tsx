// The views that show an analysis of the whole study.
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Summary } from '../../../analysis/measures/summarise.ts';
import { describeSummary } from '../../../analysis/report/describe-summary.ts';
import type { AnalysisName, AnalysisResult } from '../../../analysis/analyses.ts';
import { Empty } from '../components/layout.tsx';
import { Loaded, Notice, Progress } from '../components/notices.tsx';
import { Result } from '../components/result.tsx';
import { useJob } from '../use-request.ts';
import { NoSessions, type StudyView } from './study-view.tsx';

interface Props<Name extends AnalysisName> {
  view: StudyView;
  name: Name;
  children: (result: AnalysisResult<Name>) => VNode;
}

export const NO_TRIALS = (
  <Empty title="No test trials yet">
    Practice trials and excluded sessions are left out, and there is nothing else so far.
  </Empty>
);

function Running<Name extends AnalysisName>({ view, name, children }: Props<Name>): VNode {
  const job = useJob<AnalysisResult<Name>>(view.api(['analyses'], { name, kind: view.kind }));
  const { revision } = view.study.sessions[view.kind];
  const analysed = useRef(revision);
  const update = (): void => {
    analysed.current = revision;
    job.reload();
  };
  const action = (
    <button class="button" onClick={update}>
      Update
    </button>
  );
  return (
    <>
      {job.reply !== undefined && analysed.current !== revision && (
        <Notice tone="info" actions={action}>
          The data has changed since these results were worked out.
        </Notice>
      )}
      <Loaded from={job} waiting={<Progress progress={job.progress} />}>
        {children}
      </Loaded>
    </>
  );
}

/** Has the server analyse the study, and shows the progress and then the result. */
export function Analysed<Name extends AnalysisName>(props: Props<Name>): VNode {
  const { view } = props;
  if (view.kind === 'preview') {
    return (
      <Empty title="Previews are not analysed">
        They count toward nothing. You can still replay them, under Sessions.
      </Empty>
    );
  }
  return view.study.sessions[view.kind].count === 0 ? (
    <NoSessions {...view} />
  ) : (
    <Running {...props} />
  );
}

function SummaryResult({ summary, view }: { summary: Summary; view: StudyView }): VNode {
  const description = useMemo(() => describeSummary(summary), [summary]);
  const related = summary.factors[0] && (
    <p class="muted">
      Did people differ in how far ahead they planned, or in skill?{' '}
      <a href={view.link(['strategies'])}>Strategies compares their profiles</a>.
    </p>
  );
  return (
    <>
      {summary.overall.trials === 0 && NO_TRIALS}
      <Result description={description} view={view} related={related} />
    </>
  );
}

export function Performance(view: StudyView): VNode {
  return (
    <Analysed view={view} name="summary">
      {(summary) => <SummaryResult summary={summary} view={view} />}
    </Analysed>
  );
}
