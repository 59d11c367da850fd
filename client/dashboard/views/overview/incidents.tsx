import type { VNode } from 'preact';
import { count, words } from '../../../../analysis/wording.ts';
import type { Incident } from '../../../../db/incidents.ts';
import { Card } from '../../components/card.tsx';
import { Table } from '../../components/table.tsx';
import { momentText } from '../../moments.ts';
import type { StudyView } from '../study-view.ts';

export function Incidents({
  incidents,
  link,
}: { incidents: Incident[] } & Pick<StudyView, 'link'>): VNode {
  const title = 'Browser errors and refused uploads';
  if (incidents.length === 0) return <Card title={title} note="None so far." />;
  return (
    <Card title={title} note="The latest of each kind in a session, previews included.">
      <Table
        label={title}
        look="capped"
        rows={incidents}
        columns={[
          {
            heading: 'Participant',
            cell: (one) => <a href={link(['sessions', one.session])}>{one.participant}</a>,
          },
          { heading: 'Kind', cell: (one) => words(one.kind) },
          { heading: 'Message', cell: (one) => one.message, look: 'prose' },
          { heading: 'Latest', cell: (one) => momentText(one.last_at) },
          { heading: 'Times', cell: (one) => count(one.count), look: 'numeric' },
        ]}
      />
    </Card>
  );
}
