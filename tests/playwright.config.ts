import { defineConfig } from '@playwright/test'

export default defineConfig({
  outputDir: '../test-results',
  // On Linux each worker has a display and a keychain of its own. Elsewhere there is one keyboard focus.
  workers: process.platform === 'linux' ? 2 : 1,
  // These only end a journey that hangs, so they leave room for a busy machine.
  timeout: 480_000,
  expect: { timeout: 30_000 },
  // A journey that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'journeys', testDir: 'e2e', fullyParallel: true },
    // The two journeys reach states that the sweep of every screen does not, and here scan them in both themes.
    { name: 'release', testMatch: ['release/*.spec.ts', 'e2e/{public-pages,records}.spec.ts'] },
  ],
})
