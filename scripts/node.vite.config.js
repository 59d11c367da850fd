// The library and the command, bundled: Node takes far longer to find and link a thousand small
// modules than to run them, and every command, job and thread would pay for that again.
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vite';

/** Whatever is started or imported by its path, which stays the same under dist/. */
const ENTRIES = [
  'index.ts',
  'cli/main.ts',
  'db/driver.ts',
  'lab/jobs/child.ts',
  'lab/**/*thread.ts',
];

export default defineConfig({
  // The HTTP libraries stay outside, so that their security fixes need no release of ours.
  ssr: { noExternal: true, external: ['cookie', 'express', 'express-rate-limit', 'helmet'] },
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    license: { fileName: 'licenses.txt' },
    rolldownOptions: {
      input: Object.fromEntries(globSync(ENTRIES).map((file) => [file.replace(/\.ts$/, ''), file])),
      preserveEntrySignatures: 'strict',
      output: { chunkFileNames: 'chunks/[name].js' },
    },
  },
});
