/* Another program can only open a file on the disk. Such a copy must not wait there for the next person. */
import { createHash } from 'node:crypto'
// eslint-disable-next-line no-restricted-imports -- `remove` retries by itself, without holding up the window.
import { readdirSync, rmSync } from 'node:fs'
import { mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { app, shell } from 'electron'
import { type FileContent, writeFileAtomically } from '../client/atomic-file.ts'
import { AppError } from '../domain/app-error.ts'
import { log } from './log.ts'

const RETRY_MS = 10_000

/** The temporary folder may be shared with an app that has another data folder. */
function folderPrefix(): string {
  return `bionabio-documento-${createHash('sha256').update(app.getPath('userData')).digest('hex').slice(0, 8)}-`
}

/** Windows keeps a file that a program has open, so this tries again until that program lets go. */
function remove(folder: string, isRetry = false): void {
  try {
    rmSync(folder, { recursive: true, force: true })
  } catch (error) {
    if (!isRetry) log.warn('The copy of a document is still open, and was not removed', error)
    setTimeout(remove, RETRY_MS, folder, true).unref()
  }
}

/** For the app's end, and for its start, in case it had crashed. */
export function removeOpenedCopies(): void {
  const [temp, prefix] = [app.getPath('temp'), folderPrefix()]
  try {
    for (const name of readdirSync(temp)) if (name.startsWith(prefix)) remove(join(temp, name))
  } catch (error) {
    log.warn('The temporary folder could not be read', error)
  }
}

/** A temporary folder that goes when its reader signs out or the app quits. */
export async function privateFolder(reader?: AbortSignal): Promise<string> {
  const folder = await mkdtemp(join(app.getPath('temp'), folderPrefix()))
  reader?.addEventListener('abort', () => remove(folder))
  return folder
}

/** Opens a copy in the system's own program. */
export async function openDocument(
  { name, content }: { name: string; content: FileContent },
  reader?: AbortSignal,
): Promise<void> {
  const folder = await privateFolder(reader)
  try {
    const path = join(folder, name)
    await writeFileAtomically(path, content, { mode: 0o600, signal: reader })
    if (await shell.openPath(path))
      throw new AppError(
        'NO_PROGRAM',
        `Nenhum programa deste computador abriu "${name}". Salve o arquivo para abri-lo em outro.`,
      )
  } catch (error) {
    remove(folder)
    throw error
  }
}
