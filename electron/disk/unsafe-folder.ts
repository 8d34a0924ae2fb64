/* SQLite needs a disk's own locks, and its files must not be copied one by one behind its back. */
import { existsSync, realpathSync, statfsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { AppError } from '../domain/app-error.ts'

const HAZARDS = {
  network: 'fica na rede',
  roaming: 'faz parte do perfil móvel do Windows',
  synced: 'é sincronizada com a nuvem',
}

type Hazard = keyof typeof HAZARDS

/** What Linux reports for NFS, SMB, CIFS, SMB2 and AFS. */
const NETWORK_DISKS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f]

/** By the names that each service gives its folder. A renamed OneDrive is known by its variables. */
const SYNCED =
  /\/(onedrive( - [^/]+)?|dropbox( \([^/]+\))?|google drive|meu drive|my drive|drives compartilhados|shared drives|icloud ?drive|library\/(cloudstorage|mobile documents))\//
const ONEDRIVE = ['OneDrive', 'OneDriveCommercial', 'OneDriveConsumer']

const comparable = (path: string) => `${path}/`.replaceAll('\\', '/').replace(/\/+$/, '/').toLowerCase()

/** What the path alone tells. */
export function hazardOf(path: string, env = process.env): Hazard | null {
  const folder = comparable(path).replace(/^\/\/[?.]\/(?!unc\/)/, '')
  if (folder.startsWith('//')) return 'network'
  if (folder.includes('/appdata/roaming/')) return 'roaming'
  const roots = ONEDRIVE.flatMap((name) => env[name] || [])
  return SYNCED.test(folder) || roots.some((root) => folder.startsWith(comparable(root))) ? 'synced' : null
}

/** Follows links, and turns a mapped drive into its share. The folder itself may not exist yet. */
function hazardOnDisk(path: string, rest = ''): Hazard | null {
  if (!existsSync(path))
    return dirname(path) === path ? null : hazardOnDisk(dirname(path), join(basename(path), rest))
  try {
    if (process.platform === 'linux' && NETWORK_DISKS.includes(statfsSync(path).type >>> 0)) return 'network'
    return hazardOf(join(realpathSync.native(path), rest))
  } catch {
    // Some virtual disks answer neither question.
    return null
  }
}

/** A database that was lost counts too: its folder is where the app offers the backups. */
export function holdsDatabase(dataDir: string): boolean {
  return ['bionabio.sqlite', 'live.sqlite', 'backups'].some((name) => existsSync(join(dataDir, name)))
}

/** Refuses only to make a database. One that is already there still opens. */
export function refuseUnsafeFolder(dataDir: string): void {
  const folder = resolve(dataDir)
  const hazard = holdsDatabase(folder) ? null : (hazardOf(folder) ?? hazardOnDisk(folder))
  if (hazard)
    throw new AppError(
      'UNSAFE_FOLDER',
      `A pasta ${folder} ${HAZARDS[hazard]}, e um banco de dados ali acabaria danificado. Ele precisa de uma pasta em um disco deste computador; as cópias de segurança podem ir para qualquer outra.`,
    )
}
