import { AppError } from '../domain/app-error.ts'
import type { FromSheetWorker, ToSheetWorker } from '../domain/imports/sheet-calls.ts'
import { createSheetSession } from '../sheets/session/sheet-session.ts'

// Holds one parsed spreadsheet. It has no token and no network: the main process sends what it prepares.

const ask = createSheetSession()
const running = new Map<number, AbortController>()

function post(message: FromSheetWorker): void {
  process.parentPort.postMessage(message)
}

async function answer({ id, name, args }: Extract<ToSheetWorker, { type: 'call' }>): Promise<void> {
  const cancel = new AbortController()
  running.set(id, cancel)
  try {
    const value = await ask(name, args, {
      signal: cancel.signal,
      onProgress: (progress) => post({ type: 'progress', id, progress }),
    })
    post({ type: 'value', id, value })
  } catch (error) {
    if (error instanceof AppError) post({ type: 'refusal', id, error: error.toData() })
    else post({ type: 'fault', id, stack: (error instanceof Error && error.stack) || String(error) })
  } finally {
    running.delete(id)
  }
}

process.parentPort.on('message', ({ data }: { data: ToSheetWorker }) => {
  if (data.type === 'cancel') running.get(data.id)?.abort()
  else void answer(data)
})
