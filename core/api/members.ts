// Who may use the dashboard, and the log of what they did. Moments are in ms since 1970.

/** Each may do all that the roles before it may. */
export const ROLES = ['viewer', 'editor', 'owner'] as const;
export type Role = (typeof ROLES)[number];

/** Whoever is signed in. */
export interface Researcher {
  /** Null for someone who has the lab's own secret. */
  member: string | null;
  name: string;
  role: Role;
}

export interface Member extends Researcher {
  member: string;
  /** The ids of the studies given to them. An owner has every study, listed or not. */
  studies: string[];
  added_at: number;
}

export function hasRole({ role }: Researcher, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export interface Activity {
  at: number;
  member: string | null;
  /** As it was then, since the member may have gone. */
  name: string;
  /** Such as "excluded a session". */
  action: string;
  study: string | null;
  /** This and `participant` are null once the session is deleted. */
  session: string | null;
  participant: string | null;
}

export interface ActivityReply {
  /** Newest first. */
  activity: Activity[];
  total: number;
  page: number;
  page_size: number;
}
