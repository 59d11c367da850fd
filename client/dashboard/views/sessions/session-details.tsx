import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { duration, words, decimal, MISSING } from '../../../../analysis/wording.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import { decisionsOf, verdictLabel } from '../../../../analysis/strategies/strategies.ts';
import { evidenceOf } from '../../../../analysis/strategies/evidence.ts';
import { latencyFitOf } from '../../../../analysis/strategies/latency.ts';
import { sessionRow } from '../../../../analysis/tables/sessions.ts';
import type { SessionReply } from '../../../../server/admin/sessions.ts';
import { flagLabel, flagMeaning } from '../../components/badges.tsx';
import { Card } from '../../components/card.tsx';
import { Facts } from '../../components/stats.tsx';
import { Table } from '../../components/table.tsx';
import { momentText } from '../../moments.ts';

export function About({ session, design }: SessionReply): VNode {
  const row = useMemo(() => sessionRow(session, design), [session]);
  const questions = design ? [...design.questions_before, ...design.questions_after] : [];
  const facts = {
    Session: <code>{session.code}</code>,
    'Name in the log': session.label,
    Condition: session.condition,
    'Recruiter ID': session.recruiter_id,
    'Study version': session.version,
    [session.logged ? 'Added' : 'Started']: momentText(session.started_at),
    Duration: session.ended_at && duration(session.ended_at - session.started_at),
    Device: row.device && `${words(row.device)}, ${row.width_px} × ${row.height_px} px`,
    'Comprehension tries': row.comprehension_tries,
  };
  const flags = row.flags?.split(' ') ?? [];
  return (
    <Card title="About this session">
      <Facts facts={facts} />
      {flags.map((flag) => (
        <p>
          <span class="badge tone-warning">{flagLabel(flag)}</span> {flagMeaning(flag)}
        </p>
      ))}
      {questions.length > 0 && (
        <Table
          label="Answers"
          rows={questions}
          columns={[
            { heading: 'Question', cell: ({ text }) => text, look: 'prose' },
            { heading: 'Answer', cell: ({ id }) => row[`answer_${id}`] ?? MISSING, look: 'prose' },
          ]}
        />
      )}
    </Card>
  );
}

export function Strategy({ trials }: { trials: readonly ScoredTrial[] }): VNode {
  const { evidence, latency } = useMemo(() => {
    const tests = trials.filter(({ row }) => !row.practice && row.pegs === 3);
    return { evidence: evidenceOf(tests.flatMap(decisionsOf)), latency: latencyFitOf(tests) };
  }, [trials]);
  return (
    <Card
      title={`Strategy: ${verdictLabel(evidence.best)}`}
      note={`${evidence.reason} ${latency.reason}`}
    >
      {evidence.fits.length > 0 && (
        <Table
          label="Strategy fits"
          rows={evidence.fits}
          columns={[
            {
              heading: 'Strategy',
              cell: ({ strategy }) =>
                evidence.best.includes(strategy) ? <b>{strategy}</b> : strategy,
            },
            { heading: 'Adherence', cell: (fit) => decimal(fit.adherence), look: 'numeric' },
            { heading: 'BIC', cell: (fit) => decimal(fit.bic, 1), look: 'numeric' },
            { heading: 'Weight', cell: (fit) => decimal(fit.weight), look: 'numeric' },
          ]}
        />
      )}
    </Card>
  );
}
