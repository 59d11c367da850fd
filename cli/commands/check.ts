import { Command } from 'commander';
import { sum } from 'd3-array';
import {
  blockTraits,
  designWarnings,
  factorsText,
  levelCounts,
  longestRun,
  sequenceNotes,
  sequenceOf,
  sittingsOf,
  visitText,
  type Sitting,
  withoutFactors,
} from '../../analysis/report/describe-design.ts';
import { describeRecovery } from '../../analysis/report/describe-recovery.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { recoveryOf, type RecoveryOptions } from '../../analysis/simulation/recovery.ts';
import { alignedTable, counted, fileSize, listed, paragraphs } from '../../analysis/wording.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../core/api/address.ts';
import { structureOf } from '../../core/puzzle/structure.ts';
import { RECRUITERS, recruiterLink } from '../../core/recruiters/recruiters.ts';
import { linksByGroup } from '../../core/study/plan.ts';
import { SETTING_ENTRIES } from '../../core/study/settings.ts';
import type { Block, Study, StudyProblem } from '../../core/study/study.ts';
import { readStudyFile } from '../../lab/study-files.ts';
import { findStudyFile } from '../find-files.ts';
import { examples, outOption, probability, seed, wholeNumber } from '../options.ts';
import { tell, withProgress, writeOutput } from '../output.ts';

interface Options extends RecoveryOptions {
  url: string;
  recovery?: boolean;
  out?: string;
}

/** These have a column in every table. Any other setting has one where it is not at its default. */
const ALWAYS_SHOWN = ['time_limit_s', 'move_limit', 'attempts', 'feedback'];

function settingText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value === null) return '-';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A problem's cells, by their headings. */
function problemCells(problem: StudyProblem): Record<string, string | number> {
  const structure = structureOf(problem);
  return {
    start: problem.start,
    goal: problem.goal,
    pegs: problem.pegs,
    minimum: structure.optimal_moves,
    paths: structure.shortest_paths,
    ending: structure.ending,
    counterintuitive: structure.counterintuitive_required,
    separates: settingText(structure.separates),
    time: problem.time_limit_s === null ? '-' : `${problem.time_limit_s} s`,
    'move limit': problem.move_limit ?? '-',
    attempts: problem.attempts,
    feedback: problem.feedback,
  };
}

function problemTable({ problems, factors: ofBlock }: Block): string[] {
  const settings = SETTING_ENTRIES.filter(
    ([name, setting]) =>
      !ALWAYS_SHOWN.includes(name) && problems.some((problem) => problem[name] !== setting.default),
  ).map(([name]) => name);
  const factors = new Set(
    problems.flatMap((problem) =>
      Object.keys(problem.factors).filter((name) => problem.factors[name] !== ofBlock[name]),
    ),
  );
  const rows = problems.map((problem) => [
    ...Object.entries(problemCells(problem)),
    ...settings.map((name) => [name, settingText(problem[name])] as const),
    ...Array.from(factors, (name) => [`factor_${name}`, problem.factors[name] ?? '-'] as const),
  ]);
  const header = (rows[0] ?? []).map(([heading]) => heading);
  return alignedTable([header, ...rows.map((row) => row.map(([, cell]) => cell))]);
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const bracketed = (notes: readonly string[]): string =>
  notes.length > 0 ? ` (${notes.join('; ')})` : '';

function blockTable(block: Block, sittings: Sitting[]): string[] {
  const named = [...new Set(sittings.flatMap(({ condition }) => condition.name ?? []))];
  const visits = [...new Set(sittings.flatMap(({ visit }) => visit?.name ?? []))];
  const notes = [
    ...blockTraits(block),
    ...(named.length > 0 ? [`for ${listed(named)}`] : []),
    ...(visits.length > 0 ? [`at ${listed(visits)}`] : []),
  ];
  const levels = levelCounts(block);
  return [
    `Block ${block.name}${bracketed(notes)}`,
    ...indented([
      ...problemTable(block),
      ...(levels ? [`Levels, with their numbers of problems: ${levels}`] : []),
    ]),
  ];
}

/** Conditions and visits that meet a block alike share one table. */
function blockTables(sittings: Sitting[]): string[][] {
  const variants = new Map<string, { block: Block; index: number; metIn: Sitting[] }>();
  for (const sitting of sittings) {
    const { blocks, factors } = sitting.condition;
    blocks.forEach((whole, at) => {
      if (whole.kind !== 'problems') return;
      const block = withoutFactors(whole, factors);
      const key = blockTable(block, []).join('\n');
      const metIn = [...(variants.get(key)?.metIn ?? []), sitting];
      const index = sitting.visit ? (variants.get(key)?.index ?? variants.size) : at;
      variants.set(key, { block, index, metIn });
    });
  }
  return [...variants.values()]
    .sort((a, b) => a.index - b.index)
    .map(({ block, metIn }) => blockTable(block, metIn));
}

function durationLine({ condition: { name, blocks }, visit }: Sitting): string {
  function total(each: (problem: StudyProblem) => number): number {
    const cost = (problem: StudyProblem): number => problem.attempts * each(problem);
    return sum(
      blocks.flatMap((block) => longestRun(block, cost)),
      cost,
    );
  }
  const seconds = Math.ceil(total(({ time_limit_s, pause_s }) => (time_limit_s ?? 0) + pause_s));
  const untimed = total(({ time_limit_s }) => Number(time_limit_s === null));
  const parts = [
    seconds > 0 && `${Math.floor(seconds / 60)} min ${seconds % 60} s`,
    untimed > 0 && `${counted(untimed, 'trial')} without a time limit`,
    ...blocks.flatMap(({ task }) => task ?? []),
    'reading',
  ];
  const trials = counted(
    total(() => 1),
    'trial',
  );
  const which = `${name === null ? '' : ` for ${name}`}${visit ? ` at visit ${visit.name}` : ''}`;
  return `Longest duration${which}: ${parts.filter((part) => part !== false).join(', plus ')} (up to ${trials}).`;
}

function sequenceLines(whole: Study, { study, condition, visit }: Sitting): string[] {
  const { name, weight, factors } = condition;
  const isWeighted = whole.conditions.some((each) => each.weight !== weight);
  const notes = [
    ...(isWeighted ? [`weight ${weight}`] : []),
    ...factorsText(factors),
    ...(visit ? [visitText(whole, visit)] : []),
  ];
  const steps = sequenceOf(study, condition).map((step, at) => `${at + 1}. ${step}`);
  return [
    `Sequence${name === null ? '' : ` for ${name}`}${bracketed(notes)}:`,
    ...indented([...steps, ...sequenceNotes(study, condition)]),
  ];
}

function linkLines(study: Study, serverUrl: string): string[] {
  const { id, recruiter, assign_by } = study;
  const link = recruiterLink(serverUrl, id, recruiter);
  const byGroup = linksByGroup(study, link).map((group) => [`${group.name}:`, group.link]);
  const from = RECRUITERS[recruiter.type].name;
  if (byGroup.length > 0)
    return [`Links to give out (${from}):`, ...indented(alignedTable(byGroup))];
  const asks = assign_by === null ? [] : ["The page asks the examiner for each person's group."];
  return [`Link to give out (${from}):`, ...indented([link, ...asks])];
}

/** A picture is one of the study's files, or at a path on the same site, where a proxy serves it. */
function pictureWarnings(study: Study): string[] {
  const sources = JSON.stringify(study).matchAll(/!\[[^\]]*\]\(((?:\w\w+:|\/\/)[^\s)]+)/g);
  return [...new Set(Array.from(sources, ([, source]) => source))].map(
    (source) =>
      `warning: the picture ${source} will not show. The page loads only what your own site serves: put the file beside the study file, and write its name.`,
  );
}

function fileLines({ files }: Study): string[] {
  const rows = Object.entries(files).map(([path, { bytes }]) => [path, fileSize(bytes)]);
  const total = fileSize(sum(Object.values(files), ({ bytes }) => bytes));
  return rows.length > 0 ? [`Files (${total} to load):`, ...indented(alignedTable(rows))] : [];
}

function studyOverview(study: Study, serverUrl: string): string {
  const { id, title, conditions } = study;
  const sittings = conditions.flatMap((condition) => sittingsOf(study, condition));
  return paragraphs([
    [`${title} (${id}): no mistakes found.`],
    pictureWarnings(study),
    designWarnings(study).map((warning) => `warning: ${warning}`),
    ...blockTables(sittings),
    [
      'paths: shortest solutions. counterintuitive: moves that must take a disk off its goal peg.',
      'separates: subgoaling takes more than the minimum.',
    ],
    ...sittings.map((sitting) => sequenceLines(study, sitting)),
    sittings.map(durationLine),
    fileLines(study),
    linkLines(study, serverUrl),
  ]);
}

async function run(file: string, { url, recovery, out, ...simulation }: Options): Promise<void> {
  const { study } = readStudyFile(await findStudyFile(file, out), tell);
  const parts = [studyOverview(study, url.replace(/\/+$/, ''))];
  if (recovery) {
    const found = withProgress((onProgress) => recoveryOf(study, { ...simulation, onProgress }));
    parts.push(terminalText(describeRecovery(found)));
  }
  await writeOutput(parts.join('\n'), out);
}

export const command = new Command('check')
  .description(
    "find a study file's mistakes, and list its problems, each condition's sequence, its duration and its link",
  )
  .argument('<study>', 'the study file')
  .option(
    '--url <address>',
    'the address at which participants will reach the server',
    `http://${DEFAULT_HOST}:${DEFAULT_PORT}`,
  )
  .option('--recovery', 'simulate each strategy on these problems, and see which can be told apart')
  .option(
    '--participants <n>',
    'with --recovery: players for each strategy (default: 100)',
    wholeNumber(1, 100_000),
  )
  .option('--lapse <p>', 'with --recovery: the chance of a random move (default: 0.1)', probability)
  .option('--seed <s>', 'with --recovery: the seed (default: 1)', seed)
  .addOption(outOption())
  .addHelpText(
    'after',
    examples('check study.yaml --url https://lab.example.org', 'check study.yaml --recovery'),
  )
  .action(run);
