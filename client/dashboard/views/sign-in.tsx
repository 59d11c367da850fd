import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { ApiError, apiUrl, request, SIGNED_OUT, tryStorage } from '../api.ts';
import { Brand } from '../components/layout.tsx';
import { Field } from '../components/fields.tsx';
import { Failure } from '../components/notices.tsx';
import { useAction } from '../use-request.ts';

export interface SignIn {
  /** Until the server says otherwise, a cookie from earlier is taken to be good. */
  state: 'in' | 'out' | 'trying';
  error: string | null;
  signIn: (token: string) => void;
  signOut: () => void;
}

/** The secret in a sign-in link, such as `#token=SECRET`. */
function tokenIn(link: string): string | null {
  const token = /#token=(.*)$/.exec(link)?.[1];
  return token ? new URLSearchParams(`token=${token.replaceAll('+', '%2B')}`).get('token') : null;
}

// The sign-in link often opens in another tab than the address that asked for it.
const WANTED_KEY = `hanoi-lab:wanted-address:${location.pathname}`;
const WANTED_MS = 15 * 60_000;

function rememberAddress(): void {
  if (!location.hash.startsWith('#/')) return;
  const wanted = JSON.stringify([location.hash, Date.now()]);
  tryStorage(() => localStorage.setItem(WANTED_KEY, wanted));
}

/** The view that last asked for a sign-in, if that was a moment ago. */
function wantedAddress(): string {
  const read = (): [string, number] =>
    JSON.parse(localStorage.getItem(WANTED_KEY) ?? '') as [string, number];
  const [address, at] = tryStorage(read) ?? ['', 0];
  return Date.now() - at < WANTED_MS ? address : '#/';
}

export function useSignIn(): SignIn {
  const [state, setState] = useState<SignIn['state']>(tokenIn(location.hash) ? 'trying' : 'in');
  const [error, setError] = useState<string | null>(null);

  async function signIn(token: string): Promise<void> {
    setError(null);
    try {
      await request('POST', apiUrl(['sign-in']), { token });
      tryStorage(() => localStorage.removeItem(WANTED_KEY));
      setState('in');
    } catch (failure) {
      const isWrong = failure instanceof ApiError && failure.code === 'unauthorized';
      setError(isWrong ? "That is not this server's secret." : messageOf(failure));
      setState('out');
    }
  }

  const leaving = useAction();
  const signOut = (): void =>
    leaving.run(() => request('POST', apiUrl(['sign-out'])).then(() => setState('out')));

  useEffect(() => {
    const followLink = (): void => {
      const token = tokenIn(location.hash);
      if (token === null) return;
      // Takes the secret out of the address bar and the history, before anyone copies or projects it.
      location.replace(/^(#\/.*)#token=/.exec(location.hash)?.[1] ?? wantedAddress());
      setState('trying');
      void signIn(token);
    };
    const expire = (): void => setState('out');
    followLink();
    addEventListener('hashchange', followLink);
    addEventListener(SIGNED_OUT, expire);
    return () => {
      removeEventListener('hashchange', followLink);
      removeEventListener(SIGNED_OUT, expire);
    };
  }, []);

  useEffect(() => {
    if (state !== 'out') return undefined;
    rememberAddress();
    addEventListener('hashchange', rememberAddress);
    return () => removeEventListener('hashchange', rememberAddress);
  }, [state]);

  return {
    state,
    error: leaving.error ? `You are still signed in. ${leaving.error}` : error,
    signIn: (token) => void signIn(token),
    signOut,
  };
}

export function SignInForm({ signIn, error }: SignIn): VNode {
  const [secret, setSecret] = useState('');
  return (
    <main class="sign-in">
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          signIn(tokenIn(secret.trim()) ?? secret.trim());
        }}
      >
        <Brand />
        <h1>Sign in</h1>
        <Field
          label="Researcher's secret"
          hint="The server prints a sign-in link when it starts. Open that link, or the one that an owner gave you, or paste it here."
        >
          {(labelling) => (
            <input
              {...labelling}
              type="password"
              autoComplete="current-password"
              required
              value={secret}
              onInput={({ currentTarget }) => setSecret(currentTarget.value)}
            />
          )}
        </Field>
        <Failure error={error} />
        <button class="button primary">Sign in</button>
      </form>
    </main>
  );
}
