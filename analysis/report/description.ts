// What a result says, as plain data. Each analysis has one `describe…` function, and the terminal
// (terminal.ts), the report (html.ts) and the dashboard each render whatever it returns.
import type { Chart } from '../charts/draw.ts';
import type { LeftOut } from '../measures/sample.ts';
import { counted, listed } from '../wording.ts';

export interface Description {
  /** What was analysed, in a sentence, for the terminal, which has no title to say so. */
  subject: string;
  simulated: boolean;
  /** To be read before any number. */
  warnings: string[];
  /** A sentence, or empty if everything counted. */
  leftOut: string;
  /** The answer to the study's question. It comes before any other result. */
  findings?: Findings;
  headlines: Headline[];
  /** The most important first. */
  sections: Section[];
  /** Sentences on how the numbers were reached. They come last, or folded away. */
  method: string[];
}

export interface Findings {
  title: string;
  sentences: string[];
  /** What to keep in mind. */
  note?: string;
}

export interface Headline {
  label: string;
  value: string;
  note?: string;
}

export interface Section {
  title: string;
  headlines?: Headline[];
  exhibits: Exhibit[];
  /** Sections with a tab are alternatives, of which the dashboard shows one at a time. */
  tab?: { key: string; label: string };
  /** It lists one page of the participants. */
  page?: PageOfRows;
  /** Last in the terminal, folded away in the dashboard, and left out of the report. */
  detail?: boolean;
}

export interface PageOfRows {
  /** From 1. */
  page: number;
  size: number;
  total: number;
}

/** Any of sentences, a chart and a table, under one title. */
export interface Exhibit {
  title: string;
  /** How to read it. */
  note?: string;
  /** What it shows, or what to make of it. */
  sentences?: string[];
  /** Running text, for the reader to copy. */
  paragraph?: string;
  chart?: Chart;
  table?: TextTable;
  /** Replaces the chart and the table in the terminal, which can neither draw nor scroll. */
  terminalTable?: TextTable;
  /** For looking things up: the report folds it away, at its end. */
  appendix?: boolean;
  /** It needs the whole width of the page. */
  wide?: boolean;
}

export interface TextTable {
  headings: string[];
  rows: string[][];
  /** How many columns, from the left, hold words. The others hold numbers. */
  wordColumns: number;
  /** Its words may wrap. */
  prose?: boolean;
  /** The session that each row is about, for the dashboard to link to. */
  sessions?: (string | null)[];
  /** A sentence under the table. */
  footnote?: string;
}

/** A sentence. Empty if everything counted. */
export function leftOutNote(left: LeftOut): string {
  const parts = [
    { count: left.practice_trials, noun: 'practice trial' },
    { count: left.excluded_sessions, noun: 'excluded session' },
    { count: left.rule_sessions, noun: 'session', detail: " by the study's rules" },
    { count: left.preview_sessions, noun: 'preview' },
    { count: left.screened_out_sessions, noun: 'screened-out session' },
    { count: left.empty_sessions, noun: 'session', detail: ' without a test trial' },
  ]
    .filter(({ count }) => count > 0)
    .map(({ count, noun, detail = '' }) => counted(count, noun) + detail);
  return parts.length > 0 ? `Left out: ${listed(parts)}.` : '';
}

export const inAppendix = (exhibit: Exhibit): Exhibit => ({ ...exhibit, appendix: true });

export const SIMULATED_NOTE = 'These participants are simulated. None is a real result.';
