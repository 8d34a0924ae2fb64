// The npm scripts. Each command does the set-up that it needs, and skips what is already in place.
import { mkdtempSync, readdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { removeSync } from '../electron/disk/retry.mjs'
import { ELECTRON_VITE, ensureBundle, forgetBundle } from './setup/bundle.mjs'
import { runOnLentConsole } from './setup/console.mjs'
import { ensureDependencies } from './setup/dependencies.mjs'
import { ensureElectron, runtimeEnvironment } from './setup/electron-runtime.mjs'
import { attempt, IS_ROOT_USER, ROOT, run, say, SetupError } from './setup/process.mjs'
import { ensureSystemPackages, RUNTIME_PACKAGES, TEST_PACKAGES } from './setup/system-packages.mjs'
import { runStages } from './stages.mjs'

/** Chromium refuses to start its sandbox as root. */
const SANDBOX_FLAGS = IS_ROOT_USER ? ['--no-sandbox'] : []

const SOURCE = ['electron', 'preload', 'renderer']

/** Tests start hundreds of processes and threads, which then compile the bundle only once. */
const SHARED_COMPILE_CACHE = { NODE_COMPILE_CACHE: join(ROOT, 'node_modules/.cache/compiled') }

/** @param {string} path */
const tool = (path) => join(ROOT, 'node_modules', path)

/** @param {string[]} systemPackages */
async function prepare(systemPackages = []) {
  ensureSystemPackages([...RUNTIME_PACKAGES, ...systemPackages])
  ensureDependencies()
  const runtime = await ensureElectron()
  const env = runtimeEnvironment(runtime)
  // better-sqlite3 needs a newer Node than the one that may be running this script.
  return { electron: runtime.executable, env, nodeEnv: { ...env, ELECTRON_RUN_AS_NODE: '1' } }
}

/** @param {string[]} commandLine */
function onDesktop(commandLine) {
  return process.platform === 'linux'
    ? ['sh', join(ROOT, 'build/setup/desktop-session.sh'), ...commandLine]
    : commandLine
}

/**
 * Runs every step even after one fails, so that a single run shows all that is wrong.
 * @param {[string, () => Promise<number>][]} steps
 */
async function runAll(steps) {
  const failed = []
  for (const [name, step] of steps) {
    say(name)
    const code = await step()
    if (code > 128) return code
    if (code !== 0) failed.push(name)
  }
  if (failed.length > 0) say(`Failed: ${failed.join(', ')}`)
  return failed.length > 0 ? 1 : 0
}

/** @param {string[]} args */
async function start(args) {
  const { electron, env } = await prepare()
  ensureBundle(env)
  return run([electron, ROOT, ...SANDBOX_FLAGS, ...args], { env })
}

/** @param {string[]} args */
async function dev(args) {
  const { env } = await prepare()
  forgetBundle()
  return run([process.execPath, ELECTRON_VITE, 'dev', '--watch', '--', ...SANDBOX_FLAGS, ...args], { env })
}

async function bundle() {
  ensureBundle((await prepare()).env)
  return 0
}

/** @param {string[]} args */
async function cli(args) {
  const { electron, nodeEnv } = await prepare()
  // npm runs scripts in the package's folder; relative paths are meant from where the person is.
  const cwd = (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) || process.cwd()
  const launch = process.platform === 'win32' ? runOnLentConsole : run
  return launch([electron, join(ROOT, 'electron/cli/main.ts'), ...args], { env: nodeEnv, cwd })
}

/** @param {string[]} args */
async function dist(args) {
  const { env } = await prepare()
  ensureBundle(env)
  const { makeInstallers } = await import('./dist/installers.mjs')
  await makeInstallers(args)
  return 0
}

/** @param {string[]} paths */
function lint(paths) {
  ensureDependencies()
  const targets = paths.length > 0 ? paths : ['.']
  const node = (/** @type {string[]} */ ...args) => run([process.execPath, ...args])
  return runAll([
    [
      'ESLint',
      () =>
        node(tool('eslint/bin/eslint.js'), '-c', 'build/eslint.config.mjs', '--max-warnings=0', ...targets),
    ],
    [
      'Import rules',
      () =>
        node(tool('dependency-cruiser/bin/dependency-cruise.mjs'), '-c', 'build/import-rules.mjs', ...SOURCE),
    ],
    ['Prettier', () => node(tool('prettier/bin/prettier.cjs'), '--check', '--ignore-unknown', ...targets)],
  ])
}

function typecheck() {
  ensureDependencies()
  return run([process.execPath, tool('typescript/bin/tsc'), '-p', '.'])
}

/** @param {string[]} args */
async function vitest(args) {
  const { electron, env, nodeEnv } = await prepare(TEST_PACKAGES)
  ensureBundle(env, ['main'])
  return run([electron, tool('vitest/vitest.mjs'), 'run', '-c', 'tests/vitest.config.ts', ...args], {
    env: { ...nodeEnv, ...SHARED_COMPILE_CACHE },
  })
}

/**
 * Chromium raises its own priority when root, and two windows then starve their servers into timeouts. No user's can.
 * @param {string[]} commandLine
 */
function atUserPriority(commandLine) {
  const option = '--bounding-set=-sys_nice'
  const applies = IS_ROOT_USER && attempt('setpriv', [option, 'true'], { stdio: 'ignore' })
  return applies ? ['setpriv', option, ...commandLine] : commandLine
}

/**
 * @param {string} project
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [variables]
 */
async function playwright(project, args, variables) {
  const { env } = await prepare(TEST_PACKAGES)
  ensureBundle(env)
  const options = ['-c', 'tests/playwright.config.ts', `--project=${project}`, ...args]
  return run(atUserPriority([process.execPath, tool('@playwright/test/cli.js'), 'test', ...options]), {
    env: { ...env, ...variables },
  })
}

/** @param {string[]} args */
const e2e = (args) => playwright('journeys', args, SHARED_COMPILE_CACHE)

/** @param {string[]} args */
const release = (args) => playwright('release', args)

/** @param {string[]} args Names of benches, then options for them. */
async function bench(args) {
  const firstOption = args.findIndex((arg) => arg.startsWith('-'))
  const names = firstOption < 0 ? args : args.slice(0, firstOption)
  const known = readdirSync(join(ROOT, 'tests/bench')).flatMap(
    (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
  )
  const unknown = names.filter((name) => !known.includes(name))
  if (unknown.length > 0)
    throw new SetupError(`No bench named ${unknown.join(', ')}. There are: ${known.join(', ')}.`)

  const { electron, env, nodeEnv } = await prepare(TEST_PACKAGES)
  ensureBundle(env)
  const script = (/** @type {string} */ name) => [
    electron,
    `tests/bench/${name}.bench.ts`,
    ...args.slice(names.length),
  ]
  return runAll(
    (names.length > 0 ? names : known).map((name) => [
      name,
      () => run(onDesktop(script(name)), { env: nodeEnv }),
    ]),
  )
}

async function screenshots() {
  const { electron, env, nodeEnv } = await prepare(TEST_PACKAGES)
  ensureBundle(env)
  return run(onDesktop([electron, 'tests/screenshots.ts']), { env: nodeEnv })
}

async function test() {
  await prepare(TEST_PACKAGES)
  const reports = mkdtempSync(join(tmpdir(), 'bionabio-reports-'))
  const [ofVitest, ofJourneys] = [join(reports, 'vitest.xml'), join(reports, 'journeys.xml')]
  process.env.PLAYWRIGHT_JUNIT_OUTPUT_FILE = ofJourneys
  const vitestReporters = ['--reporter=default', '--reporter=junit', `--outputFile.junit=${ofVitest}`]
  // Lint and Types take one core each. The test runners take every core by themselves.
  return runStages([
    [
      { name: 'Lint', run: () => lint([]) },
      { name: 'Types', run: typecheck },
    ],
    [{ name: 'Vitest', run: () => vitest(vitestReporters), report: ofVitest }],
    [{ name: 'Journeys', run: () => e2e(['--reporter=list,junit']), report: ofJourneys }],
  ]).finally(() => removeSync(reports, { recursive: true }))
}

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const COMMANDS = {
  start,
  dev,
  bundle,
  dist,
  cli,
  lint,
  typecheck,
  vitest,
  e2e,
  bench,
  screenshots,
  test,
  release,
}

try {
  const [name = '', ...args] = process.argv.slice(2)
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major * 100 + minor < 2019)
    throw new SetupError(`Node 20.19 or later is needed; this is ${process.version}.`)
  const command = COMMANDS[name]
  if (!command) throw new SetupError(`Usage: node build/run.mjs ${Object.keys(COMMANDS).join('|')}`)
  process.exitCode = await command(args)
} catch (error) {
  if (!(error instanceof SetupError)) throw error
  say(error.message)
  process.exitCode = 1
}
