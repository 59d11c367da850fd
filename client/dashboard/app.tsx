import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { linkTo, useAddress, type Address } from './address.ts';
import { Brand, Page, NotFound } from './components/layout.tsx';
import { Failure } from './components/notices.tsx';
import { useSignIn, SignInForm } from './views/sign-in.tsx';
import { NewStudy } from './views/design/new-study.tsx';
import { Studies } from './views/studies.tsx';
import { Study } from './views/study.tsx';
import { Upload } from './views/upload.tsx';

function View({ address }: { address: Address }): VNode {
  const [section, id] = address.path;
  if (section === 'studies' && id) return <Study key={id} id={id} address={address} />;
  if (section === undefined || section === 'studies') return <Studies />;
  if (section === 'new') return <NewStudy isBuilding={id === 'draft'} />;
  if (section === 'upload') return <Upload />;
  return (
    <Page title="Not found">
      <NotFound />
    </Page>
  );
}

export function App(): VNode {
  const address = useAddress();
  const auth = useSignIn();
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

  if (auth.state === 'trying') return <main />;
  if (auth.state === 'out') return <SignInForm {...auth} />;
  const section = address.path[0] === 'upload' ? 'upload' : 'studies';
  const link = (to: typeof section, label: string): VNode => (
    <a href={linkTo([to])} aria-current={to === section || undefined}>
      {label}
    </a>
  );

  return (
    <>
      <header class="top-bar">
        <div class="inset">
          <button class="skip" onClick={() => main.current?.focus()}>
            Skip to content
          </button>
          <Brand />
          <nav aria-label="Main">
            {link('studies', 'Studies')}
            {link('upload', 'Upload a log')}
          </nav>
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
          <View address={address} />
        )}
      </main>
    </>
  );
}
