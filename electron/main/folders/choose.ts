import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { codeOf } from '../../disk/retry.mjs'
import { AppError } from '../../domain/app-error.ts'
import { accountName, computerFolder, makeCommonFolder } from './system.ts'

export interface Folders {
  /** This system account's settings, drafts and log, and the lock of its one instance of the app. */
  account: string
  /** This account's too, but one that never roams. Outside Windows it is the same. */
  local: string
  /** Where the database of all the computer's accounts lies, if there is such a place. */
  common: string | null
  /** The policy chose `common`, so no other database counts. */
  managed: boolean
}

interface Sources {
  product: string
  /** Electron's folder for this account, which roams on Windows. */
  userData: string
  policyFolder?: string
  env?: NodeJS.ProcessEnv
}

function create(folder: string, make: (folder: string) => unknown): string {
  try {
    make(folder)
    return folder
  } catch {
    throw new AppError('DATA_FOLDER', `Não foi possível criar a pasta de dados ${folder}.`)
  }
}

const createOwn = (folder: string) => create(folder, () => mkdirSync(folder, { recursive: true }))

/**
 * Two accounts cannot share one profile: the second app would quit at the first one's lock. So the policy's folder
 * holds the settings and drafts of one account, the first that can write those already there.
 */
function claim(folder: string): boolean {
  const [owner, settings] = [join(folder, 'account'), join(folder, 'settings.json')]
  try {
    // It is empty when the disk was full.
    const claimed = existsSync(owner) && readFileSync(owner, 'utf8')
    if (claimed) return claimed === accountName()
    if (existsSync(settings)) closeSync(openSync(settings, 'r+'))
    writeFileSync(owner, accountName())
    return true
  } catch (error) {
    // A full disk must not hide an account's drafts.
    return codeOf(error) === 'ENOSPC'
  }
}

/** Another account starts from the settings in the policy's folder, but for who was signed in. */
function inheritSettings(common: string, account: string): string {
  try {
    const settings = JSON.parse(readFileSync(join(common, 'settings.json'), 'utf8')) as object
    writeFileSync(join(account, 'settings.json'), JSON.stringify({ ...settings, session: null }), {
      flag: 'wx',
    })
  } catch {
    // It has its own, or those are not its to read.
  }
  return account
}

export function chooseFolders({ product, userData, policyFolder, env = process.env }: Sources): Folders {
  const moved = env.BIONABIO_USER_DATA
  const account = resolve(moved || userData)
  const local = !moved && env.LOCALAPPDATA ? join(env.LOCALAPPDATA, `${product}-dados`) : account
  if (policyFolder) {
    const common = create(resolve(policyFolder), makeCommonFolder)
    return {
      account: claim(common) ? common : inheritSettings(common, createOwn(account)),
      local,
      common,
      managed: true,
    }
  }
  const common = env.BIONABIO_COMPUTER_FOLDER || (moved ? null : computerFolder(product))
  return { account: createOwn(account), local, common: common && resolve(common), managed: false }
}
