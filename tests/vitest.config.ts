import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const API = ['tests/api/**/*.test.ts']

/** These test a command, a file format, a rule or SQLite's plans. Other files run the same queries on PostgreSQL. */
const NO_SQL_OF_THEIR_OWN = [
  'any-server',
  'certificates',
  'deposit/rules',
  'example',
  'export-command',
  'export-publication',
  'import-command',
  'imports/base-api',
  'imports/halves',
  'imports/repeats',
  'lent-console',
  'long-selection',
  'read-plans',
  'readme',
  'recovery-code',
  'sharing',
  'sharing-move',
  'sharing-switch',
].map((name) => `tests/api/${name}.test.ts`)

/** Node 24.14 goes on reading a form's file after its request is aborted, and then throws where nothing can catch it. The app logs that. */
const isAbortedForm = (error) =>
  error.code === 'ERR_INVALID_STATE' && /Controller\.enqueue .*\n.*deps\/undici/.test(error.stack ?? '')

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    // These only end a test that hangs, so they leave room for a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: availableParallelism(),
    // Loading the server takes longer than most files' tests, so a worker loads it once for all its files.
    isolate: false,
    onUnhandledError: (error) => !isAbortedForm(error),
    experimental: { fsModuleCache: true },
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.ts'] } },
      { extends: true, test: { name: 'api-sqlite', include: API } },
      {
        extends: true,
        test: {
          name: 'api-postgres',
          include: API,
          exclude: NO_SQL_OF_THEIR_OWN,
          // Without a key, one would be made in the home folder.
          env: {
            BIONABIO_TEST_DIALECT: 'postgres',
            BIONABIO_SECRET_KEY: 'uma chave que serve apenas para os testes',
          },
          globalSetup: ['tests/support/postgres-setup.ts'],
        },
      },
    ],
  },
})
