// Every view has an address after the hash, such as #/studies/demo/sessions?page=2, so that the
// dashboard works under any base path.
import { useEffect, useState } from 'preact/hooks';

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Address {
  path: string[];
  query: Record<string, string>;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function currentAddress(): Address {
  const [path = '', ...query] = location.hash.slice(1).split('?');
  return {
    path: path.split('/').filter(Boolean).map(decoded),
    query: Object.fromEntries(new URLSearchParams(query.join('?'))),
  };
}

/** Leaves out what is empty or switched off. */
export function pathWithQuery(path: readonly (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return path.map(encodeURIComponent).join('/') + (given.length > 0 ? `?${search}` : '');
}

export const linkTo = (path: readonly (string | number)[], query?: Query): string =>
  `#/${pathWithQuery(path, query)}`;

/** Changes the current view's settings at once, without a step in the browser's history. */
export function setQuery(changes: Query): void {
  const { path, query } = currentAddress();
  history.replaceState(null, '', linkTo(path, { ...query, ...changes }));
  dispatchEvent(new Event('hashchange'));
}

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useEffect(() => {
    const follow = (): void => setAddress(currentAddress());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return address;
}

/** A path under the server's address, as this browser reaches it. */
export function fullLink(path: string): string {
  return new URL('.', location.href).href + path.slice(1);
}
