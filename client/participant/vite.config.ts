import { defineConfig, type Plugin } from 'vite';

/** jsPsych brings a 7 kB list of words for `randomWords`, which only a task's own bundle may need. */
const withoutRandomWords: Plugin = {
  name: 'without-random-words',
  load: { filter: { id: /node_modules\/random-words\// }, handler: () => 'export default null;' },
};

export default defineConfig({
  base: './',
  publicDir: false,
  plugins: [withoutRandomWords],
  build: {
    outDir: 'dist/public/participant',
    emptyOutDir: true,
    assetsDir: '',
    manifest: 'manifest.json',
    // The oldest Safari that jsPsych 8 runs on.
    target: ['es2022', 'safari15.4'],
    modulePreload: false,
    rolldownOptions: { input: 'client/participant/main.ts' },
  },
});
