import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  build: {
    outDir: '../../dist/public/dashboard',
    emptyOutDir: true,
    assetsDir: '',
    manifest: 'manifest.json',
    // The bundle is mostly Observable Plot, zod and yaml, and only researchers load it.
    chunkSizeWarningLimit: 1200,
    rolldownOptions: { input: `${import.meta.dirname}/main.tsx` },
  },
});
