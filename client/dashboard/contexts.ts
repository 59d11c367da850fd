// What any part of a page may need to know: who is signed in, and whether its data is simulated.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { hasRole, type Researcher, type Role } from '../../core/api/members.ts';

export const SignedIn = createContext<Researcher | null>(null);

/** Charts print it, so that a download still says so. */
export const IsSimulated = createContext(false);

/** For leaving out what the server would refuse. */
export function useHasRole(role: Role): boolean {
  const researcher = useContext(SignedIn);
  return researcher !== null && hasRole(researcher, role);
}
