import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { startLab } from '../../support/lab.ts';

test('the page and all that it loads are at most 60 kB gzipped, in one language', async () => {
  const lab = await startLab([readFileSync('studies/prolific-feedback.yaml', 'utf8')]);
  const link = `${lab.url}/s/prolific-feedback`;
  const html = await (await fetch(link)).text();
  const addresses = Array.from(
    html.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g),
    ([, path]) => new URL(path!, link),
  );
  expect(addresses.map(({ origin }) => origin)).toEqual([lab.url, lab.url]);

  const files = await Promise.all(addresses.map(async (address) => (await fetch(address)).text()));
  const bytes = [html, ...files].reduce((sum, text) => sum + gzipSync(text).length, 0);
  expect(bytes).toBeGreaterThan(30_000);
  expect(bytes).toBeLessThanOrEqual(60_000);
  expect(html + files.join()).not.toMatch(/Scheibe|inputmode|hanoi-locked|short wait/);
});

test('the page uses nothing that Firefox 115 or Safari 15.4 lacks', () => {
  const folder = 'dist/public/participant';
  const built = readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  const tooNew =
    /(?<!\.choice):has\(|@container|color-mix\(|light-dark\(|\.to(Sorted|Reversed|Spliced|WellFormed)\(|\.groupBy\(|\.withResolvers\(|\.fromAsync\(|AbortSignal\.(any|timeout)\(|URL\.(canParse|parse)\(|Intl\.Segmenter|\.(union|intersection|isSubsetOf|requestSubmit|checkVisibility|showPopover)\(|\(\?<[=!]/g;
  expect(built.join().match(tooNew)).toBeNull();
});
