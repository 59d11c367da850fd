import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const MANIFEST = 'hanoi-lab/package.json';

export const { version: VERSION } = require(MANIFEST) as { version: string };

/** A path in this package, the same whether the caller runs from source or from dist/. */
export function packageFile(path: string): string {
  return join(dirname(require.resolve(MANIFEST)), path);
}
