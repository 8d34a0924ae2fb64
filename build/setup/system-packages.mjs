import { spawnSync } from 'node:child_process'
import { attempt, IS_ROOT_USER, isOnPath, say, SetupError } from './process.mjs'

/** Electron links against these even when it runs as Node. */
export const RUNTIME_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libsecret-1-0']

export const DESKTOP_TEST_PACKAGES = ['xvfb', 'xauth', 'dbus', 'dbus-x11', 'gnome-keyring', 'libsecret-tools']

export const TEST_PACKAGES = [
  ...DESKTOP_TEST_PACKAGES,
  'openbox',
  'xdotool',
  'iproute2',
  'postgresql',
  'libreoffice-calc',
  'poppler-utils',
  'cups-daemon',
  'cups-client',
  'libxml2-utils',
  'openssl',
  'fonts-dejavu-core',
]

/** Newer releases rename some libraries with a `t64` suffix, and provide the old name. */
function installedNames() {
  const format = '${db:Status-Status} ${Package} ${Provides}\\n'
  const { stdout } = spawnSync('dpkg-query', ['-W', '-f', format], { encoding: 'utf8', maxBuffer: 2 ** 26 })
  const lines = stdout.split('\n').filter((line) => line.startsWith('installed '))
  return new Set(lines.flatMap((line) => line.split(/[\s,]+/)))
}

/** @param {string} name */
function currentName(name) {
  const renamed = `${name}t64`
  return name.startsWith('lib') && attempt('apt-cache', ['show', renamed], { stdio: 'ignore' })
    ? renamed
    : name
}

/**
 * On Debian and its derivatives, installs what is missing when root, and otherwise gives the command.
 * @param {string[]} packages
 */
export function ensureSystemPackages(packages) {
  if (process.platform !== 'linux' || !isOnPath('dpkg-query') || !isOnPath('apt-get')) return
  const installed = installedNames()
  const missing = packages.filter((name) => !installed.has(name))
  if (missing.length === 0) return

  const install = () => ['install', '-y', '--no-install-recommends', ...missing.map(currentName)]
  const advice = () => `sudo apt-get update && sudo apt-get ${install().join(' ')}`
  if (!IS_ROOT_USER)
    throw new SetupError(`System packages are missing. Run this, then try again:\n\n  ${advice()}\n`)

  say(`Installing system packages: ${missing.join(' ')}`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  attempt('apt-get', ['update', '-qq'], { env })
  if (!attempt('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...install()], { env }))
    throw new SetupError(`Could not install the system packages:\n\n  ${advice()}\n`)
}
