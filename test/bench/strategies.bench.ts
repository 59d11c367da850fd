// The whole `strategies` command on simulated logs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { inScratchFolder, interleaved, measureCommand, type Figure } from './measure.ts';

const generated = (disks: number, count: number, min_moves: number) => ({
  generate: { disks, count, min_moves },
});

function studyText(move_limit: string, ...problems: object[]) {
  const conditions = [{ name: 'one' }, { name: 'two' }];
  const blocks = [{ name: 'test', problems }];
  return JSON.stringify({ id: 'bench', title: 'Bench', move_limit, conditions, blocks });
}

async function commandFigures(folder: string): Promise<Figure[]> {
  // Fifteen trials and about 360 moves a person.
  const study = join(folder, 'study.json');
  writeFileSync(study, studyText('1.5x', generated(4, 10, 8), generated(5, 5, 20)));
  const logOf = (people: number) => join(folder, `${people}.csv`);
  for (const people of [30, 300]) {
    await measureCommand([
      'simulate',
      study,
      '--participants',
      `${people}`,
      '--out',
      logOf(people),
    ]);
  }
  const out = join(folder, 'fits.json');
  const secondsFor = (people: number) => async () =>
    (await measureCommand(['strategies', logOf(people), '--json', '--out', out])).seconds;
  const times = await interleaved(3, { few: secondsFor(30), many: secondsFor(300) });
  const [few, many] = [median(times.few), median(times.many)];
  return [
    {
      measure: '`strategies` on 30 people, 15 trials each',
      result: `${few.toFixed(1)} s`,
      target: 'under 5 s',
      met: few < 5,
    },
    {
      measure: '`strategies` on 300 people',
      result: `${many.toFixed(1)} s, ${(many / few).toFixed(1)} times as long`,
      target: 'at most 10 times',
      met: many <= 10 * few,
    },
  ];
}

async function profileFigures(folder: string): Promise<Figure[]> {
  // About 500 moves a person, as in the largest public data set, which has 101 people.
  const study = join(folder, 'long.json');
  writeFileSync(study, studyText('3x', generated(4, 25, 10)));
  const logOf = (people: number) => join(folder, `switching-${people}.csv`);
  for (const people of [100, 1000]) {
    const players = ['--strategy', 'switching', '--participants', `${people}`];
    await measureCommand(['simulate', study, ...players, '--out', logOf(people)]);
  }
  const out = join(folder, 'profiles.csv');
  const secondsFor = (people: number) => async () =>
    (await measureCommand(['strategies', logOf(people), '--out', out])).seconds;
  const times = await interleaved(3, { few: secondsFor(100), many: secondsFor(1000) });
  const [few, many] = [median(times.few), median(times.many)];
  return [
    {
      measure: 'profiles of 100 people, about 50,000 moves',
      result: `${few.toFixed(1)} s`,
      target: 'under 5 s',
      met: few < 5,
    },
    {
      measure: 'profiles of 1,000 people',
      result: `${many.toFixed(1)} s, ${(many / few).toFixed(1)} times as long`,
      target: 'at most 10 times',
      met: many <= 10 * few,
    },
  ];
}

export default async (): Promise<Figure[]> => [
  ...(await inScratchFolder(commandFigures)),
  ...(await inScratchFolder(profileFigures)),
];
