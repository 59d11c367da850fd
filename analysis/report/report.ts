// One HTML file with no script, which asks no server for anything.
import { InputError } from '../../core/errors.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { SIMULATED_STAMP } from '../charts/chart.ts';
import { trafficOf, type Traffic } from '../charts/traffic.ts';
import { escapeMarkup, MISSING, count } from '../wording.ts';
import {
  leftOutNote,
  openTrialsNote,
  simulatedNote,
  type AnalysisOptions,
} from '../measures/sample.ts';
import { summarise, type Summary } from '../measures/summarise.ts';
import { scoreEach } from '../scoring/score.ts';
import { analyseStrategies } from '../strategies/analyse.ts';
import type { StrategyAnalysis } from '../strategies/results.ts';
import { verdictLabel } from '../strategies/strategies.ts';
import { conflictExhibit } from './conflict-exhibit.ts';
import type { Exhibit } from './exhibit.ts';
import { briefsOf, type ParticipantBrief } from './participant-brief.ts';
import { reliabilityExhibit } from './reliability-exhibit.ts';
import { exhibitsMarkup, headlinesMarkup, paragraph } from './report-markup.ts';
import { REPORT_STYLE } from './report-style.ts';
import {
  ADHERENCE_NOTE,
  adherenceText,
  changeExhibits,
  evidenceExhibit,
  groupExhibits,
  predictionHeadlines,
  STRATEGY_GLOSSARY,
} from './strategy-exhibits.ts';
import {
  GROUPINGS,
  hasConditions,
  headlinesOf,
  methodNote,
  performanceExhibits,
  type Grouping,
} from './summary-exhibits.ts';
import { trafficExhibit } from './traffic-exhibit.ts';

interface ReportOptions extends AnalysisOptions {
  title: string;
  /** Of Hanoi Lab. */
  version: string;
}

const TODAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });
const MAX_TRIANGLES = 6;
const MAX_ROWS_IN_PLACE = 24;
/** As many as fit on one page. */
const MAX_CHARTED_PARTICIPANTS = 48;

interface Section {
  title: string;
  /** HTML, before the exhibits. */
  opening?: string[];
  exhibits: Exhibit[];
}

function performanceSections(summary: Summary): Section[] {
  const groupings = Object.keys(GROUPINGS) as Grouping[];
  return groupings
    .filter((grouping) => grouping !== 'condition' || hasConditions(summary))
    .map((grouping) => ({
      title: `By ${GROUPINGS[grouping].toLowerCase()}`,
      exhibits: performanceExhibits(summary, grouping),
    }));
}

/** Tables that run over pages go last, so that the figures can be read together. */
function withAppendix(sections: readonly Section[]): Section[] {
  const isBulky = ({ table }: Exhibit): boolean => (table?.rows.length ?? 0) > MAX_ROWS_IN_PLACE;
  return [
    ...sections.map((section) => ({
      ...section,
      exhibits: section.exhibits.filter((one) => !isBulky(one)),
    })),
    {
      title: 'Long tables',
      exhibits: sections.flatMap(({ exhibits }) => exhibits.filter(isBulky)),
    },
  ];
}

function participantsTable(participants: readonly ParticipantBrief[]): Exhibit {
  return {
    title: 'Strategy of each participant',
    note: ADHERENCE_NOTE,
    wide: true,
    table: {
      headings: ['Participant', 'Condition', 'Best', 'Adherence', 'Latencies suggest', 'Moves'],
      wordColumns: 5,
      rows: participants.map((one) => [
        one.name,
        one.condition ?? MISSING,
        verdictLabel(one.best),
        adherenceText(one),
        one.latency_account ?? MISSING,
        count(one.moves),
      ]),
    },
  };
}

function strategySection(analysis: StrategyAnalysis): Section {
  const { group, prediction } = analysis;
  const participants = briefsOf(analysis.participants);
  const isCharted = participants.length <= MAX_CHARTED_PARTICIPANTS;
  return {
    title: 'Strategies',
    opening: [
      ...group.notes.map((note) => paragraph(note, 'warning')),
      headlinesMarkup(predictionHeadlines(prediction)),
    ],
    exhibits: [
      ...groupExhibits(group),
      STRATEGY_GLOSSARY,
      ...changeExhibits(group),
      ...(isCharted ? [{ ...evidenceExhibit(participants), wide: true }] : []),
      participantsTable(participants),
    ],
  };
}

function spaceSection(traffic: readonly Traffic[]): Section {
  const cut = `The ${MAX_TRIANGLES} most played are drawn. The dashboard has them all.`;
  return {
    title: 'Problem space',
    opening: traffic.length > MAX_TRIANGLES ? [paragraph(cut, 'note')] : [],
    exhibits: traffic.slice(0, MAX_TRIANGLES).map(trafficExhibit),
  };
}

function sectionMarkup({ title, opening = [], exhibits }: Section, stamp?: string): string {
  if (exhibits.length === 0) return '';
  return `<section><h2>${title}</h2>${opening.join('')}\n${exhibitsMarkup(exhibits, stamp)}</section>`;
}

export function reportOf(logs: readonly SessionLog[], options: ReportOptions): string {
  const summary = summarise(scoreEach(logs), options);
  const stamp = summary.simulated ? SIMULATED_STAMP : undefined;
  if (summary.overall.trials === 0) {
    throw new InputError(
      `There is no test trial to report on. ${leftOutNote(summary.left_out)}`.trim(),
    );
  }
  const sections: Section[] = [
    ...performanceSections(summary),
    {
      title: 'Conflict and reliability',
      exhibits: [conflictExhibit(summary), reliabilityExhibit(summary)],
    },
    spaceSection(trafficOf(scoreEach(logs))),
    strategySection(analyseStrategies(scoreEach(logs), options)),
  ];
  const title = escapeMarkup(options.title);
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title}</title><link rel="icon" href="data:,"><style>${REPORT_STYLE}</style></head>`,
    `<body><main><h1>${title}</h1>`,
    paragraph(`Made by Hanoi Lab ${options.version} on ${TODAY.format()}.`, 'note'),
    paragraph(simulatedNote(summary), 'warning'),
    paragraph(openTrialsNote(summary), 'warning'),
    headlinesMarkup(headlinesOf(summary)),
    paragraph(methodNote(summary), 'note'),
    ...withAppendix(sections).map((section) => sectionMarkup(section, stamp)),
    '</main></body></html>\n',
  ].join('\n');
}
