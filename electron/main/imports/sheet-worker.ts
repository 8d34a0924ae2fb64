import { utilityProcess, type UtilityProcess } from 'electron'
import { AppError, generalError } from '../../domain/app-error.ts'
import type { Watch } from '../../domain/imports/progress.ts'
import type { AskSheet, FromSheetWorker, ToSheetWorker } from '../../domain/imports/sheet-calls.ts'
import { log } from '../log.ts'
import { workerEntry } from '../paths.ts'

const SPARE_KEPT_MS = 5000

/** A worker that has read nothing yet. */
let spare: SheetWorker | undefined

interface Pending {
  resolve(value: unknown): void
  reject(error: unknown): void
  onProgress: Watch['onProgress']
}

/** The utility process that holds one spreadsheet. Stopping it is what frees the file's contents. */
export class SheetWorker {
  readonly #child: UtilityProcess
  readonly #pending = new Map<number, Pending>()
  #lastId = 0
  #ended: AppError | null = null
  #onDeath: ((error: AppError) => void) | undefined

  private constructor() {
    this.#child = utilityProcess.fork(workerEntry('sheet-process'), [], {
      serviceName: 'BIONABIO sheets',
    })
    this.#child.on('message', (message: FromSheetWorker) => this.#receive(message))
    // A process that is still starting cannot be killed yet.
    this.#child.once('spawn', () => this.#ended && this.#child.kill())
    this.#child.once('exit', (code) => {
      if (this.#ended) return
      log.error(`The sheet worker exited with code ${code}`)
      const error = new AppError(
        'SHEET_WORKER_DIED',
        'O leitor de planilhas foi encerrado de forma inesperada, talvez por falta de memória.',
      )
      this.#end(error)
      this.#onDeath?.(error)
    })
  }

  /** Starts a worker while the person chooses a file, since that takes as long as reading 100,000 rows. */
  static async startDuring<T>(choosing: Promise<T | null>): Promise<T | null> {
    spare?.stop()
    const worker = (spare = new SheetWorker())
    const chosen = await choosing
    // A file that is refused for its name or size is never read.
    setTimeout(() => spare === worker && worker.stop(), chosen ? SPARE_KEPT_MS : 0)
    return chosen
  }

  static take(onDeath: (error: AppError) => void): SheetWorker {
    const worker = spare && !spare.#ended ? spare : new SheetWorker()
    spare = undefined
    worker.#onDeath = onDeath
    return worker
  }

  readonly ask: AskSheet = (name, args, { signal, onProgress } = {}) => {
    if (this.#ended) return Promise.reject(this.#ended)
    if (signal?.aborted) return Promise.reject(generalError('CANCELLED'))
    const id = ++this.#lastId
    const cancel = () => this.#post({ type: 'cancel', id })
    signal?.addEventListener('abort', cancel)
    return new Promise<never>((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, onProgress })
      this.#post({ type: 'call', id, name, args })
    }).finally(() => {
      this.#pending.delete(id)
      signal?.removeEventListener('abort', cancel)
    })
  }

  stop(): void {
    if (this.#ended) return
    this.#end(generalError('CANCELLED'))
    this.#child.kill()
  }

  #post(message: ToSheetWorker): void {
    if (!this.#ended) this.#child.postMessage(message)
  }

  #end(error: AppError): void {
    this.#ended = error
    for (const pending of this.#pending.values()) pending.reject(error)
  }

  #receive(message: FromSheetWorker): void {
    const pending = this.#pending.get(message.id)
    if (message.type === 'progress') pending?.onProgress?.(message.progress)
    else if (message.type === 'value') pending?.resolve(message.value)
    else if (message.type === 'fault') pending?.reject(new Error(`In the sheet worker: ${message.stack}`))
    else pending?.reject(new AppError(message.error.code, message.error.message))
  }
}
