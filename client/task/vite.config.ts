import { defineConfig, type Plugin } from 'vite';

/** Nearly all of jsPsych's stylesheet is an embedded font, of 350 kB. */
const withoutFonts: Plugin = {
  name: 'without-fonts',
  enforce: 'pre',
  transform: {
    filter: { id: /jspsych\.css/ },
    handler: (css) => css.replace(/@font-face\s*{[^}]*}/g, ''),
  },
};

// One classic script, which the server puts inside the frame's page.
export default defineConfig({
  publicDir: false,
  plugins: [withoutFonts],
  build: {
    outDir: 'dist/public/task',
    emptyOutDir: true,
    target: ['es2022', 'safari15.4'],
    modulePreload: false,
    rolldownOptions: {
      input: 'client/task/frame.ts',
      output: { format: 'iife', entryFileNames: 'frame.js' },
    },
  },
});
