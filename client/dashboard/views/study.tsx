import type { VNode } from 'preact';
import { count, words } from '../../../analysis/wording.ts';
import type { SessionKind } from '../../../core/trial-log.ts';
import type { StudyDetail } from '../../../core/api/studies.ts';
import { linkTo, type Address } from '../address.ts';
import { apiUrl } from '../api.ts';
import { Badge } from '../components/labels.tsx';
import { Select } from '../components/fields.tsx';
import { Loaded, Failure, onDemand } from '../components/notices.tsx';
import { Page, NotFound } from '../components/layout.tsx';
import { IsSimulated, useHasRole } from '../contexts.ts';
import { LIVE_MS, useReply } from '../use-request.ts';
import { SimulationNotice, KIND_NAMES, type StudyView } from './study-view.tsx';

const Design = onDemand(async () => (await import('./design/design.tsx')).Design);
const ReadOnlyDesign = onDemand(
  async () => (await import('./design/read-only.tsx')).ReadOnlyDesign,
);

const TABS = new Map<string, (view: StudyView) => VNode>([
  ['overview', onDemand(async () => (await import('./overview.tsx')).Overview)],
  ['sessions', onDemand(async () => (await import('./sessions/sessions.tsx')).Sessions)],
  ['performance', onDemand(async () => (await import('./results.tsx')).Performance)],
  ['strategies', onDemand(async () => (await import('./strategies.tsx')).Strategies)],
  ['problem-space', onDemand(async () => (await import('./problem-space.tsx')).ProblemSpace)],
  [
    'design',
    (view) => (useHasRole('editor') ? <Design {...view} /> : <ReadOnlyDesign {...view} />),
  ],
  ['payments', onDemand(async () => (await import('./payments.tsx')).Payments)],
  ['export', onDemand(async () => (await import('./export.tsx')).Export)],
]);

/** These are about the study itself, whichever data is shown. Uploaded logs have neither. */
const RECRUITING_TABS = ['design', 'payments'];

const tabLabel = (tab: string): string => words(tab.replace('-', ' '));

/** The kinds of data that there are to see. The first is shown unless the address names another. */
function kindsOf({ sessions, recruiting }: StudyDetail): SessionKind[] {
  const others = (['imported', 'simulated', 'preview'] as const).filter(
    (kind) => sessions[kind].count > 0,
  );
  return recruiting ? ['real', ...others] : others;
}

function viewOf(study: StudyDetail, { path, query }: Address, reloadStudy: () => void): StudyView {
  const kinds = kindsOf(study);
  const kind = kinds.find((known) => known === query.data) ?? kinds[0] ?? 'imported';
  const data = kind === kinds[0] ? null : kind;
  return {
    study,
    kind,
    path: path.slice(3),
    query,
    link: (to, more) => linkTo(['studies', study.id, ...to], { data, ...more }),
    api: (to, more) => apiUrl(['studies', study.id, ...to], more),
    reloadStudy,
  };
}

function StudyPage({ view, tab, error }: { view: StudyView; tab: string; error?: string }): VNode {
  const { study, kind, link } = view;
  const View = TABS.get(tab) ?? NotFound;
  const showsData = !RECRUITING_TABS.includes(tab);
  const kinds = kindsOf(study).map((value) => ({
    value,
    label: `${KIND_NAMES[value]} (${count(study.sessions[value].count)})`,
  }));
  const isEditor = useHasRole('editor');
  const tabs = [...TABS.keys()]
    .filter((name) => study.recruiting !== null || !RECRUITING_TABS.includes(name))
    .filter((name) => isEditor || name !== 'payments');
  return (
    <Page
      title={study.title}
      view={tabLabel(tab)}
      badge={<Badge name={study.recruiting ? study.status : 'uploaded_log'} />}
      actions={
        showsData &&
        kinds.length > 1 && (
          <Select
            label="Whose data to show"
            choices={kinds}
            value={kind}
            onChange={(data) => location.assign(link([tab], { data }))}
          />
        )
      }
      tabs={
        <nav class="tabs" aria-label="Study">
          {tabs.map((name) => (
            <a href={link([name])} aria-current={name === tab ? 'page' : undefined}>
              {tabLabel(name)}
            </a>
          ))}
        </nav>
      }
    >
      <Failure error={error ?? study.warnings.join('\n')} />
      {showsData && kind === 'simulated' && <SimulationNotice {...view} />}
      <IsSimulated.Provider value={kind === 'simulated'}>
        <View key={showsData && kind} {...view} />
      </IsSimulated.Provider>
    </Page>
  );
}

export function Study({ id, address }: { id: string; address: Address }): VNode {
  const fetched = useReply<StudyDetail>(apiUrl(['studies', id]), LIVE_MS);
  if (!fetched.reply) {
    return (
      <Page title={id}>
        <Loaded from={fetched}>{() => null}</Loaded>
      </Page>
    );
  }
  const view = viewOf(fetched.reply, address, fetched.reload);
  return <StudyPage view={view} tab={address.path[2] ?? 'overview'} error={fetched.error} />;
}
