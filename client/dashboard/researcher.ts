// Who is signed in. Views use it to leave out what the server would refuse.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { hasRole, type Researcher, type Role } from '../../core/api/members.ts';

export const SignedIn = createContext<Researcher | null>(null);

export function useHasRole(role: Role): boolean {
  const researcher = useContext(SignedIn);
  return researcher !== null && hasRole(researcher, role);
}
