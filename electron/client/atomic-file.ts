import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { remove, rename } from '../disk/retry.mjs'
import { AppError, generalError } from '../domain/app-error.ts'

export type FileContent = Uint8Array | string | AsyncIterable<Uint8Array | string>

export interface WriteOptions {
  signal?: AbortSignal
  onProgress?: (bytesWritten: number) => void
  mode?: number
}

function inUseError(name: string): AppError {
  return new AppError(
    'FILE_IN_USE',
    `O arquivo "${name}" está aberto em outro programa, como o Excel. Feche-o e tente novamente, ou escolha outro nome.`,
  )
}

/** Only Windows refuses to replace an open file. Elsewhere, the sign is the lock that Excel or LibreOffice keeps beside it. */
export function refuseIfOpen(path: string): void {
  const name = basename(path)
  const locks = [`~$${name}`, `.~lock.${name}#`]
  if (existsSync(path) && locks.some((lock) => existsSync(join(dirname(path), lock)))) throw inUseError(name)
}

function explain(error: unknown, path: string): unknown {
  if (error instanceof AppError || !(error instanceof Error) || !('syscall' in error && 'code' in error))
    return error
  const name = basename(path)
  const inUse = error.syscall === 'rename' && process.platform === 'win32'
  switch (inUse && (error.code === 'EPERM' || error.code === 'EACCES') ? 'EBUSY' : error.code) {
    case 'ENOSPC':
    case 'EDQUOT':
      return new AppError(
        'DISK_FULL',
        `Não há espaço em disco para salvar "${name}". Libere espaço ou escolha outra pasta.`,
      )
    case 'EROFS':
    case 'EACCES':
    case 'EPERM':
      return new AppError(
        'FOLDER_READ_ONLY',
        `Não foi possível salvar "${name}": a pasta é somente leitura ou você não tem permissão para gravar nela. Escolha outra pasta.`,
      )
    case 'EBUSY':
      return inUseError(name)
    case 'ENOENT':
    case 'ENOTDIR':
      return new AppError('FOLDER_NOT_FOUND', `Não foi possível salvar "${name}": a pasta não existe.`)
    case 'EISDIR':
      return new AppError('NOT_A_FILE', `Já existe uma pasta chamada "${name}". Escolha outro nome.`)
    default:
      return new AppError('WRITE_FAILED', `Não foi possível salvar "${name}" (${String(error.code)}).`)
  }
}

/**
 * Writes beside `path` and renames, so that a failure leaves the previous file, or none, and never half of one.
 * Resolves to the number of bytes written.
 */
export async function writeFileAtomically(
  path: string,
  content: FileContent,
  { signal, onProgress, mode }: WriteOptions = {},
): Promise<number> {
  const temporary = join(dirname(path), `.bionabio-${randomBytes(6).toString('hex')}.tmp`)
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content
  let written = 0
  try {
    const file = await open(temporary, 'wx', mode)
    try {
      for await (const chunk of chunks) {
        if (signal?.aborted) throw generalError('CANCELLED')
        await file.writeFile(chunk)
        written += Buffer.byteLength(chunk)
        onProgress?.(written)
      }
      await file.sync()
    } finally {
      await file.close()
    }
    refuseIfOpen(path)
    await rename(temporary, path)
    return written
  } catch (error) {
    await remove(temporary).catch(() => undefined)
    throw explain(error, path)
  }
}
