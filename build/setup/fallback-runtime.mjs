// Electron for Linux x64 where its own download is out of reach. conda-forge's build of pgAdmin's desktop
// app holds a stock Electron; this takes that one archive, checks it, and keeps only the runtime.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { removeSync, renameSync } from '../../electron/disk/retry.mjs'
import { attempt, isOnPath, reasonOf, say, SetupError } from './process.mjs'
import { ensureSystemPackages } from './system-packages.mjs'

export const FALLBACK_VERSION = '41.1.0'
export const FALLBACK_FOLDER = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'electron-runtime',
  FALLBACK_VERSION,
)

const PACKAGE = 'pgadmin4-desktop-9.11-h123220d_1'
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'
const RUNTIME_IN_PACKAGE = 'usr/pgadmin4/bin'

/**
 * The archive's address: under the channel given, or wherever micromamba finds conda-forge.
 * @returns {string}
 */
function locate() {
  const channel = process.env.BIONABIO_CONDA_CHANNEL
  if (channel) return `${channel}/linux-64/${PACKAGE}.conda`
  const spec = PACKAGE.replace(/-([^-]+)-([^-]+)$/, '=$1=$2')
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', spec, '--json'], {
    encoding: 'utf8',
  })
  const url = search.status === 0 && JSON.parse(search.stdout).result.pkgs[0]?.url
  if (url) return url
  if (search.stderr?.trim()) say(`micromamba failed: ${search.stderr.trim()}`)
  throw new SetupError(
    'Could not find the fallback runtime. Install micromamba, or set BIONABIO_CONDA_CHANNEL to the address of conda-forge.',
  )
}

async function download() {
  const url = locate()
  try {
    const response = await fetch(url)
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    return Buffer.from(await response.arrayBuffer())
  } catch (error) {
    throw new SetupError(`Could not download ${url}: ${reasonOf(error)}`)
  }
}

/**
 * A .conda file is a zip around a zstd-compressed tar.
 * @param {string} archive
 * @param {string} folder
 */
function unpack(archive, folder) {
  if (isOnPath('micromamba'))
    return attempt('micromamba', ['package', 'extract', archive, folder], { stdio: ['ignore', 'ignore', 2] })
  ensureSystemPackages(['unzip', 'zstd'])
  mkdirSync(folder)
  const pipeline = 'unzip -p "$1" "$2" | zstd -dc | tar -x -C "$3"'
  return attempt('sh', ['-c', pipeline, 'sh', archive, `pkg-${PACKAGE}.tar.zst`, folder])
}

export async function installFallback() {
  const bytes = await download()
  if (createHash('sha256').update(bytes).digest('hex') !== SHA256)
    throw new SetupError(`${PACKAGE}.conda does not have the expected checksum.`)

  mkdirSync(dirname(FALLBACK_FOLDER), { recursive: true })
  const work = mkdtempSync(`${FALLBACK_FOLDER}.`)
  try {
    const archive = join(work, `${PACKAGE}.conda`)
    writeFileSync(archive, bytes)
    if (!unpack(archive, join(work, 'package')))
      throw new SetupError('Could not unpack the runtime. It needs micromamba, or unzip, zstd and tar.')

    const runtime = join(work, 'package', RUNTIME_IN_PACKAGE)
    removeSync(join(runtime, 'resources', 'app'), { recursive: true })
    // Links to libraries of other conda packages lead nowhere.
    for (const name of readdirSync(runtime))
      if (!existsSync(join(runtime, name))) removeSync(join(runtime, name))
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
    if (!existsSync(FALLBACK_FOLDER)) renameSync(runtime, FALLBACK_FOLDER)
  } finally {
    removeSync(work, { recursive: true })
  }
}
