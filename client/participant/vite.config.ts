import { defineConfig, type Plugin } from 'vite';

/** The page needs each setting's kind and default, but not the words that explain it. */
const settingsWithoutHelp: Plugin = {
  name: 'settings-without-help',
  enforce: 'pre',
  transform: {
    filter: { id: /core\/study\/settings\.ts$/ },
    handler: (code) => code.replace(/^ +(label|help):\s+(['"]).*\2,$/gm, ''),
  },
};

export default defineConfig({
  base: './',
  publicDir: false,
  plugins: [settingsWithoutHelp],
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
