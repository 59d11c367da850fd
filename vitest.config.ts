import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/browser.ts'],
    setupFiles: ['test/support/seed-properties.ts'],
    // Tests speak only to loopback, and Node 20 would read these certificates at every start.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Generous, because tests start real servers and browsers on machines of unknown speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Browser tests spend half their time waiting, so even two cores keep three files going.
    maxWorkers: 3,
  },
});
