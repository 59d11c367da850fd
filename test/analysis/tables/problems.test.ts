import { expect, test } from 'vitest';
import { csvChunks } from '../../../analysis/formats/csv.ts';
import { describeSummary } from '../../../analysis/report/describe-summary.ts';
import { movesTable } from '../../../analysis/tables/moves.ts';
import { participantRow, problemRows, readLogs, scoreSession, summarise } from '../../../index.ts';
import { assessed } from '../../support/assessed.ts';
import { bytesOf, lines } from '../../support/logs.ts';

async function verdictsIn(bytes: Uint8Array) {
  const rows = [];
  for await (const log of readLogs([{ name: 'log.csv', bytes }]))
    rows.push(...problemRows(scoreSession(log)));
  return rows.map((row) => `${row.problem_verdict} ${row.attempts}`);
}

test('three problems passed and two given up are reported as such', () => {
  const session = scoreSession(assessed('p', 7));
  expect(problemRows(session).map((row) => [row.passed, row.attempts, row.total_ms])).toEqual([
    [true, 2, 2000],
    [true, 2, 6000],
    [true, 2, 14_000],
    [false, 5, 5000],
    [false, 5, 5000],
  ]);
  expect(participantRow(session)).toMatchObject({
    solved_rate: 0.375,
    problems: 5,
    problems_passed: 3,
    hardest_passed: 7,
    stopped_at: 'AAAAA-CCCCC',
    stopped_at_minimum: 31,
    stopped_in_block: 'test',
  });
  const { headlines } = describeSummary(summarise([session]));
  expect(headlines[1]).toMatchObject({ label: 'Problems passed', value: '60%' });
  expect(headlines.map(({ value }) => value)).not.toContain('38%');
});

test('one solution where two are needed decides nothing, in an exported log too', async () => {
  const rows = movesTable.rowsOf(scoreSession(assessed('p', 7, 3)));
  const csv = await bytesOf(csvChunks({ name: 'moves', columns: movesTable.columns, rows }));
  expect(await verdictsIn(csv)).toEqual(['passed 2', 'undecided 1']);
});

test('in an outside log any solution passes, and only the attempt column joins trials', async () => {
  const log = (heading: string) =>
    Buffer.from(
      lines(
        `participant,trial,${heading},start,goal,from,to`,
        'p,1,1,A,C,A,B',
        'p,2,2,A,C,A,C',
        'p,3,1,A,C,A,B',
      ),
    );
  expect(await verdictsIn(log('attempt'))).toEqual(['passed 2', 'failed 1']);
  expect(await verdictsIn(log('remark'))).toEqual(['failed 1', 'passed 1', 'failed 1']);
});
