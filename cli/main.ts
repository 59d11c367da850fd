#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../core/errors.ts';
import { VERSION } from '../lab/package-files.ts';
import { refuseToReplaceInput, tell } from './output.ts';

// Loaded on demand, so that a command starts without the libraries of all the others.
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  init: () => import('./commands/init.ts'),
  check: () => import('./commands/check.ts'),
  generate: () => import('./commands/generate.ts'),
  serve: () => import('./commands/serve.ts'),
  export: () => import('./commands/export.ts'),
  report: () => import('./commands/report.ts'),
  backup: () => import('./commands/backup.ts'),
  import: () => import('./commands/import.ts'),
  score: () => import('./commands/score.ts'),
  summary: () => import('./commands/summary.ts'),
  power: () => import('./commands/power.ts'),
  strategies: () => import('./commands/strategies.ts'),
  simulate: () => import('./commands/simulate.ts'),
  solve: () => import('./commands/solve.ts'),
};

function fail(error: unknown): void {
  // A reader such as `head` has seen enough.
  if (error instanceof Error && 'code' in error && error.code === 'EPIPE') return;
  tell(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

async function main(): Promise<void> {
  const program = new Command('hanoi-lab')
    .description('Run timed Tower of Hanoi experiments, score every move and analyse strategies.')
    .version(VERSION)
    .hook('preAction', (_, command) =>
      refuseToReplaceInput(command.args, command.opts<{ out?: string }>().out),
    );
  const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) {
    program.addCommand((await load()).command);
  }
  await program.parseAsync();
}

// A failed write reaches the command that made it, which can then close what it has open.
process.stdout.on('error', () => null);
await main().catch(fail);
