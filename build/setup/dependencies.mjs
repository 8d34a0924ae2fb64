import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, ROOT, say, SetupError } from './process.mjs'

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesOf(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {}
}

/** npm writes its record of the installed tree last, so an interrupted install does not pass for a whole one. */
function isCurrent() {
  const installed = packagesOf(join(ROOT, 'node_modules', '.package-lock.json'))
  return Object.entries(packagesOf(join(ROOT, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  )
}

export function ensureDependencies() {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return
  // npm leaves the lock file out of a package, so a global install resolves the pinned versions itself.
  const locked = existsSync(join(ROOT, 'package-lock.json'))
  if (locked && isCurrent()) return
  say('Installing dependencies…')
  // The native modules ship their binaries; their install scripts would only try to compile them.
  const args = [
    locked ? 'ci' : 'install',
    '--ignore-scripts',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--global=false',
    // Some libraries ask for a newer Node than 20. They run on Electron's, or not at all.
    '--engine-strict=false',
    // Also under `npm run -s`, which would hide why the install failed.
    '--loglevel=error',
  ]
  // On Windows npm is a script, which only a shell runs.
  if (!attempt(`npm ${args.join(' ')}`, [], { shell: true }))
    throw new SetupError(
      `npm ${args[0]} failed, for the reason above. Check the connection to the npm registry.`,
    )
}
