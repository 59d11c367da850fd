export type { SessionIdentity as Player } from './score.ts';
