import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeSync } from '../../electron/disk/retry.mjs'
import { attempt, ROOT, say, SetupError } from './process.mjs'

const CONFIGURATION = ['package.json', 'package-lock.json', 'electron.vite.config.ts', 'tsconfig.json']

/** The folders that each part of `out/` is made from. `main` also holds the server, its job thread and the command. */
const SOURCES = {
  main: ['electron', 'preload', 'resources', 'docs/manual'],
  preload: ['preload', 'electron/domain'],
  renderer: ['renderer', 'preload', 'electron/domain', 'resources', 'docs/manual'],
}

/** @typedef {keyof typeof SOURCES} Part */

const PARTS = /** @type {Part[]} */ (Object.keys(SOURCES))

/** @param {Part} part */
const stampOf = (part) => join(ROOT, 'out', `${part}.sha256`)

export const ELECTRON_VITE = join(ROOT, 'node_modules', 'electron-vite', 'bin', 'electron-vite.js')

export function fingerprint(parts = PARTS) {
  const inFolders = [...new Set(parts.flatMap((part) => SOURCES[part]))].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  const hash = createHash('sha256')
  for (const name of [...CONFIGURATION, ...inFolders].sort()) {
    const path = join(ROOT, name)
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(name).update(readFileSync(path))
  }
  return hash.digest('hex')
}

export function forgetBundle(parts = PARTS) {
  for (const part of parts) removeSync(stampOf(part))
}

/**
 * Builds those of `parts` that were not made from these very sources.
 * @param {NodeJS.ProcessEnv} env
 */
export function ensureBundle(env, parts = PARTS) {
  const stale = parts
    .map((part) => ({ part, stamp: stampOf(part), sources: fingerprint([part]) }))
    .filter(({ stamp, sources }) => !existsSync(stamp) || readFileSync(stamp, 'utf8') !== sources)
  if (stale.length === 0) return
  const names = stale.map(({ part }) => part)
  say(`Building ${names.join(', ')}…`)
  forgetBundle(names)
  const build = [ELECTRON_VITE, 'build', '--logLevel', 'warn', '--ignoreConfigWarning']
  if (!attempt(process.execPath, build, { env: { ...env, BIONABIO_BUILD_PARTS: names.join(',') } }))
    throw new SetupError('The build failed.')
  for (const { stamp, sources } of stale) writeFileSync(stamp, sources)
}
