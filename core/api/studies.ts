// What the researcher's routes say about studies. Moments are in ms since 1970.
import type { StudyFiles } from '../study/files.ts';
import type { Readiness } from '../study/readiness.ts';
import type { Study, StudyLinks, StudyStatus } from '../study/study.ts';
import type { SessionKind } from '../trial-log.ts';
import type { SessionPlan } from './participant.ts';
import type { Stage } from './sessions.ts';

/** A study's sessions of one kind. */
export interface SessionCount {
  count: number;
  last_seen_at: number | null;
  /** Changes whenever an analysis of these sessions might. */
  revision: string;
}

export interface StudyListing {
  id: string;
  status: StudyStatus;
  /** The current version. Null for a study that only holds outside logs. */
  version: number | null;
  title: string;
  sessions: Record<SessionKind, SessionCount>;
}

export interface BackupStatus {
  folder: string;
  /** Null until there is one. */
  last_at: number | null;
  every_hours: number;
}

export interface StudiesReply {
  studies: StudyListing[];
  /** Null if the server keeps no backups. Only owners are told. */
  backups: BackupStatus | null;
  warnings: string[];
}

export interface Recruiting {
  recruiter: string;
  /** The links are paths under the server's address, which only the caller knows for sure. */
  link: string;
  group_links: StudyLinks['group_links'];
  preview: string;
  conditions: (string | null)[];
  visits: string[];
  max_participants: number | null;
  /** As many have finished or are playing as `max_participants` allows. */
  is_full: boolean;
  idle_after_s: number;
  readiness: Readiness;
}

export interface StudyDetail extends StudyListing {
  /** Null for a study that only holds outside logs. */
  recruiting: Recruiting | null;
  warnings: string[];
}

export interface ListedVersion {
  version: number;
  origin: 'file' | 'dashboard';
  created_at: number;
  /** The text, as the researcher wrote it. */
  source: string;
  files: StudyFiles;
}

export interface VersionsReply {
  /** Oldest first. The last is the current one. */
  versions: ListedVersion[];
  /** The file that the study was last served from, and whether it has the current version's text. */
  file: { path: string; matches: boolean } | null;
}

export interface SavedReply {
  id: string;
  version: number;
  status: StudyStatus;
}

/** What can be previewed by itself, besides a block. */
export const PREVIEW_PARTS = [
  'consent',
  'instructions',
  'questions_before',
  'questions_after',
  'debrief',
] as const;

/** Without a block or a part, it asks for the whole study. */
export interface PreviewRequest {
  source: string;
  files?: StudyFiles;
  /** Its place among the conditions, from 0. */
  condition?: number;
  visit?: string;
  block?: string;
  part?: (typeof PREVIEW_PARTS)[number];
}

export interface PreviewReply extends Pick<Study, 'title' | 'language' | 'direction'> {
  consent_html: string | null;
  plan: SessionPlan;
}

export interface StageCount {
  condition: string | null;
  /** An excluded session is counted only as that. */
  stage: Stage | 'excluded';
  sessions: number;
}

export interface DropOut {
  condition: string | null;
  /** The last trial begun; 0 before the first. */
  trial: number;
  sessions: number;
}

/** The totals up to a moment. */
export interface Arrivals {
  at: number;
  started: number;
  finished: number;
}

export type IncidentKind = 'browser_error' | 'refused_upload' | 'task_error';

export interface Incident {
  session: string;
  participant: string;
  kind: IncidentKind;
  /** The latest of this kind in this session. */
  message: string;
  count: number;
  last_at: number;
}

export interface ProgressReply {
  stages: StageCount[];
  drop_outs: DropOut[];
  arrivals: Arrivals[];
  /** Of those who finished and are not excluded. */
  median_duration_ms: number | null;
  /** Participants' finished sessions that are not marked as paid, whichever kind was asked for. */
  unpaid: number;
  incidents: Incident[];
}
