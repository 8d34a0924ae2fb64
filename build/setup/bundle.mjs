import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, ROOT, say, SetupError } from './process.mjs'

const SOURCE_FOLDERS = ['electron', 'preload', 'renderer', 'resources', 'docs/manual']
const SOURCE_FILES = [
  'build/code-cache.ts',
  'build/left-out.ts',
  'build/native-crc32.ts',
  'package.json',
  'package-lock.json',
  'electron.vite.config.ts',
  'tsconfig.json',
]
const STAMP = join(ROOT, 'out', 'sources.sha256')

export const ELECTRON_VITE = join(ROOT, 'node_modules', 'electron-vite', 'bin', 'electron-vite.js')

export function fingerprint() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  const hash = createHash('sha256')
  for (const name of [...SOURCE_FILES, ...inFolders].sort()) {
    const path = join(ROOT, name)
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(name).update(readFileSync(path))
  }
  return hash.digest('hex')
}

export function forgetBundle() {
  rmSync(STAMP, { force: true })
}

/**
 * Builds `out/` unless it was made from these very sources.
 * @param {NodeJS.ProcessEnv} env
 */
export function ensureBundle(env) {
  const sources = fingerprint()
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources) return
  say('Building…')
  forgetBundle()
  if (!attempt(process.execPath, [ELECTRON_VITE, 'build', '--logLevel', 'warn'], { env }))
    throw new SetupError('The build failed.')
  writeFileSync(STAMP, sources)
}
