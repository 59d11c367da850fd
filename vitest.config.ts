import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/browser.ts'],
    setupFiles: ['test/support/seed-properties.ts'],
    // Generous, because tests start real servers and browsers on machines of unknown speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Browser tests spend half their time waiting, so even two cores keep three files going.
    maxWorkers: 3,
  },
});
