import { setTimeout as sleep } from 'node:timers/promises'
import { AppError, isConnectionError } from '../domain/app-error.ts'
import { type ImportTask, importTaskSchema } from '../domain/imports/base-api.ts'
import { unmeasured, type Watch } from '../domain/imports/progress.ts'
import { resultOfTask, type ImportResult } from '../domain/imports/result.ts'
import type { Api } from './api.ts'

export const POLL_MS = 2000
const MISSED_POLLS = 5

/** Imports a file on a base server. Such a server cannot be stopped: a cancel only ends the waiting. */
export async function importByUpload(
  client: Api,
  file: File,
  { signal, onProgress }: Watch,
): Promise<ImportResult> {
  const api = client.with({ signal })
  onProgress?.(unmeasured('Enviando o arquivo'))
  const { id } = await api.call('imports.upload', { file })
  onProgress?.(unmeasured('O servidor está importando o arquivo'))
  try {
    let task: ImportTask | undefined
    for (let missed = 0; !task || task.status === 'processing';) {
      await sleep(POLL_MS, undefined, { signal })
      try {
        task = {
          ...(await api.read(importTaskSchema.omit({ id: true }), 'imports.task', { id: String(id) })),
          id,
        }
        missed = 0
      } catch (error) {
        if (!isConnectionError(error) || ++missed === MISSED_POLLS) throw error
      }
    }
    return resultOfTask(task)
  } catch (error) {
    if (!signal?.aborted && !isConnectionError(error)) throw error
    throw new AppError(
      'STILL_RUNNING',
      'O arquivo já foi entregue ao servidor, e a importação pode continuar lá. Confira os registros antes de enviá-lo de novo.',
    )
  }
}
