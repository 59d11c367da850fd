import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { hasRole, type Researcher, type Role } from '../../core/api/members.ts';
import { linkTo, useAddress, type Address } from './address.ts';
import { apiUrl } from './api.ts';
import { Brand, Empty, Page, NotFound } from './components/layout.tsx';
import { Failure, Loaded, onDemand } from './components/notices.tsx';
import { SignedIn, useHasRole } from './contexts.ts';
import { useReply } from './use-request.ts';
import { useSignIn, SignInForm, type SignIn } from './views/sign-in.tsx';
import { Members } from './views/members.tsx';
import { Studies } from './views/studies.tsx';
import { Study } from './views/study.tsx';

const NewStudy = onDemand(async () => (await import('./views/design/new-study.tsx')).NewStudy);
const Upload = onDemand(async () => (await import('./views/upload.tsx')).Upload);

const ROLE_NEEDED = new Map<string | undefined, Role>([
  ['new', 'editor'],
  ['upload', 'editor'],
  ['members', 'owner'],
]);
const roleFor = (section?: string): Role => ROLE_NEEDED.get(section) ?? 'viewer';

function View({ address }: { address: Address }): VNode {
  const [section, id] = address.path;
  const role = roleFor(section);
  if (!useHasRole(role)) {
    return (
      <Page title="Not available">
        <Empty title={`This page is for ${role}s`}>An owner can change your role.</Empty>
      </Page>
    );
  }
  if (section === 'studies' && id) return <Study key={id} id={id} address={address} />;
  if (section === undefined || section === 'studies') return <Studies />;
  if (section === 'new') return <NewStudy isBuilding={id === 'draft'} />;
  if (section === 'upload') return <Upload />;
  if (section === 'members') return <Members query={address.query} />;
  return (
    <Page title="Not found">
      <NotFound />
    </Page>
  );
}

const SECTIONS = [
  { name: 'studies', label: 'Studies' },
  { name: 'upload', label: 'Upload a log' },
  { name: 'members', label: 'Members' },
];

function Dashboard({ auth }: { auth: SignIn }): VNode {
  const address = useAddress();
  const me = useReply<Researcher>(apiUrl(['me']));
  const main = useRef<HTMLElement>(null);
  const [crash, recover] = useErrorBoundary() as [unknown, () => void];
  const path = address.path.join('/');

  useEffect(() => {
    recover();
    // The followed link went with the old view, so keyboard focus moves to the new one.
    if (document.activeElement !== document.body) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  const researcher = me.reply ?? null;
  const sections = SECTIONS.filter(({ name }) => researcher && hasRole(researcher, roleFor(name)));
  const current = sections.find(({ name }) => name === address.path[0])?.name ?? 'studies';

  return (
    <>
      <header class="top-bar">
        <div class="inset">
          <button class="skip" onClick={() => main.current?.focus()}>
            Skip to content
          </button>
          <Brand />
          <nav aria-label="Main">
            {sections.map(({ name, label }) => (
              <a href={linkTo([name])} aria-current={name === current || undefined}>
                {label}
              </a>
            ))}
          </nav>
          {researcher?.member && (
            <span class="signed-in small">
              {researcher.name}, {researcher.role}
            </span>
          )}
          <button onClick={auth.signOut}>Sign out</button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Failure error={auth.error} />
        {crash ? (
          <Page title="This view failed">
            <Failure
              error={`${messageOf(crash)} Your data is not affected. Reload to try again.`}
            />
          </Page>
        ) : (
          <SignedIn.Provider value={researcher}>
            <Loaded from={me}>{() => <View address={address} />}</Loaded>
          </SignedIn.Provider>
        )}
      </main>
    </>
  );
}

export function App(): VNode {
  const auth = useSignIn();
  if (auth.state === 'trying') return <main />;
  return auth.state === 'out' ? <SignInForm {...auth} /> : <Dashboard auth={auth} />;
}
