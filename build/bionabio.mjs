#!/usr/bin/env node
// The `bionabio` command of a global npm install: with no arguments it opens the app, and otherwise runs a subcommand.
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { removeSync, renameSync } from '../electron/disk/retry.mjs'
import { fingerprint } from './setup/bundle.mjs'
import { ROOT } from './setup/process.mjs'

/** A global install may be read-only, so each user sets up a copy of it, named after its contents. */
async function workingCopy() {
  const { version, files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const cache = join(
    process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'),
    'bionabio',
  )
  const copy = join(cache, `${version}-${fingerprint().slice(0, 12)}`)
  if (existsSync(copy)) return copy
  mkdirSync(cache, { recursive: true })
  const partial = mkdtempSync(`${copy}.partial-`)
  try {
    for (const name of ['package.json', ...files])
      await cp(join(ROOT, name), join(partial, name), { recursive: true })
    renameSync(partial, copy)
  } catch (error) {
    removeSync(partial, { recursive: true })
    if (!existsSync(copy)) throw error
  }
  return copy
}

const isCheckout = existsSync(join(ROOT, 'package-lock.json'))
const [first] = process.argv.slice(2)
// Other options than these are Electron's own, such as --disable-gpu.
const opensApp =
  first === undefined || (first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first))
process.argv.splice(2, 0, opensApp ? 'start' : 'cli')
await import(pathToFileURL(join(isCheckout ? ROOT : await workingCopy(), 'build', 'run.mjs')).href)
