import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.{spec,test}.ts',
  outputDir: '../test-results',
  // One display and one keyboard focus.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  // A journey that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})
