import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { cp, open, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { shareFolder } from '../../disk/access.ts'
import { retiredName } from '../../disk/blank-database.ts'
import { codeOf, isHeld, remove, rename, retried } from '../../disk/retry.mjs'
import { refuseUnsafeFolder } from '../../disk/unsafe-folder.ts'
import { AppError } from '../../domain/app-error.ts'

/** A copy, since a rename cannot cross disks, and on Windows would keep one account's permissions. */
async function copyFolder(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, dereference: true })
  for (const entry of await readdir(to, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    const file = await retried(() => open(join(entry.parentPath, entry.name), 'r+'))
    await file.sync().finally(() => file.close())
  }
  shareFolder(to)
}

function explain(error: unknown): AppError {
  if (error instanceof AppError) return error
  const cause = /^(ENOSPC|EDQUOT)$/.test(codeOf(error))
    ? 'Não há espaço em disco para copiar o banco de dados.'
    : isHeld(error)
      ? 'Outro programa está usando a pasta do banco de dados, ou falta permissão. Feche-o e tente novamente.'
      : `Não foi possível gravar na pasta deste computador (${codeOf(error)}).`
  return new AppError('DATA_FOLDER', `${cause} Nada foi alterado.`)
}

/**
 * Retires the database folder `own` under another name, after copying it to `target` if there is one. The copy is in
 * place first, so that a power cut leaves two databases and never none.
 */
export async function handOver(own: string, target: string | null): Promise<void> {
  const undo: (() => Promise<void>)[] = []
  try {
    if (target) {
      refuseUnsafeFolder(target)
      const partial = `${target}-partial-${randomUUID()}`
      undo.push(() => remove(partial, { recursive: true }))
      await copyFolder(own, partial)
      // A folder with no database may still hold attachments.
      if (existsSync(target)) await rename(target, retiredName(target))
      await rename(partial, target)
      undo.unshift(() => rename(target, partial))
    }
    await rename(own, retiredName(own))
  } catch (error) {
    for (const step of undo) await step()
    throw explain(error)
  }
}
