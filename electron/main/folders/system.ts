/* The folders that belong to the whole computer, and to no one account. */
import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, realpathSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join, win32 } from 'node:path'

/** The kernel's own link to the Windows folder, which no variable moves. */
const SYSTEM_ROOT = String.raw`\\?\GLOBALROOT\SystemRoot`

/** The group Users by its number, since its name is translated. */
const ALL_USERS_MAY_MODIFY = '*S-1-5-32-545:(OI)(CI)M'

function systemDrive(follow: (link: string) => string): string {
  try {
    return /^[a-z]:/i.exec(follow(SYSTEM_ROOT))?.[0] ?? 'C:'
  } catch {
    return 'C:'
  }
}

/** Where ProgramData may be, the surest first. Anyone can set its variable, so that comes last. */
export function programDataFolders(
  env = process.env,
  follow: (link: string) => string = realpathSync.native,
): [string, ...string[]] {
  return [win32.join(systemDrive(follow), '\\ProgramData'), ...(env.ProgramData ? [env.ProgramData] : [])]
}

function programData(): string {
  const folders = programDataFolders()
  return folders.find(existsSync) ?? folders[0]
}

export function accountName(): string {
  try {
    return userInfo().username
  } catch {
    // An account that the system's lists do not name, as in a container.
    return String(process.getuid?.())
  }
}

/**
 * It is not the policy's folder: whoever made that one could delete the policy. On Linux only root can make it, as
 * the `.deb` does.
 */
export function computerFolder(product: string): string | null {
  const name = `${product}-dados`
  if (process.platform === 'win32') return join(programData(), name)
  if (process.platform === 'darwin') return join('/Users/Shared', name)
  const folder = join('/var/lib', name.toLowerCase())
  return existsSync(folder) ? folder : null
}

/** Makes a folder that every account can write in. One that exists keeps the permissions that it was given. */
export function makeCommonFolder(folder: string): void {
  if (!mkdirSync(folder, { recursive: true })) return
  if (process.platform !== 'win32') return chmodSync(folder, 0o1777)
  // There, everyone reads a file and only its maker writes it. Any other folder hands down its own rules.
  if (!folder.toLowerCase().startsWith(`${programData().toLowerCase()}\\`)) return
  const icacls = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'icacls.exe')
  try {
    execFileSync(icacls, [folder, '/grant', ALL_USERS_MAY_MODIFY], { stdio: 'ignore', windowsHide: true })
  } catch {
    // This account can work all the same, and the next one is told that it lacks the permission.
  }
}
