import { ENDPOINTS } from '../domain/api/table.ts'
import { AppError, generalError, isConnectionError } from '../domain/app-error.ts'
import type { CommitOutcome, Comparison } from '../domain/imports/comparison.ts'
import {
  STAGE_LABELS,
  type Decisions,
  hasDecisions,
  type ImportJob,
  type ImportPreview,
  isRunning,
} from '../domain/imports/jobs.ts'
import type { Mapping } from '../domain/imports/mapping.ts'
import type { RowList, RowReport } from '../domain/imports/outcomes.ts'
import { fromServer, startStage, unmeasured, type Watch } from '../domain/imports/progress.ts'
import { ERRORS_SHOWN, leftOutOf, resultOfTally, withLeftOut } from '../domain/imports/result.ts'
import type { CheckReport, Fix, ProblemGroup } from '../domain/imports/review.ts'
import type { EncodedBatch } from '../domain/imports/rows.ts'
import type { AskSheet } from '../domain/imports/sheet-calls.ts'
import type { Api } from './api.ts'

const BATCHES_IN_FLIGHT = 2
const REPORT_PAGE = 1000
const LOST_TRACK =
  'A conexão com o servidor caiu durante a gravação. Ele grava tudo ou nada: clique em Importar de novo, sem risco de duplicar, ou confira o histórico.'

/** The error of a job that did not reach the state that was asked of it. */
export function jobFailure({ state, error }: ImportJob): AppError {
  if (state === 'cancelled') return generalError('CANCELLED')
  return error ? new AppError(error.code, error.message) : generalError('UNKNOWN_ERROR')
}

/** Polls until the job stops running, and resolves whichever way it ended: read `state` and `error`. */
async function followImport(api: Api, started: ImportJob, onUpdate: (job: ImportJob) => void) {
  let job = started
  while (isRunning(job.state)) {
    onUpdate(job)
    // The server holds its answer until the run ends, or for a moment.
    job = await api.call('imports.job', { id: job.id, wait: '1' })
  }
  return job
}

/** Sending a number again replaces that batch, and the preview must then be asked for again. */
function stageBatch(api: Api, id: string, number: number, { json }: EncodedBatch) {
  // A PUT is safe to repeat as it is; a key of its own spares hashing the rows for one.
  const headers = { 'Idempotency-Key': `${id}:${number}`, 'Content-Type': 'application/json' }
  return api.forward(ENDPOINTS['imports.stage'], { id, number }, { body: json, headers })
}

/** Follows a job that writes. A cancel is passed on, and the job followed still: it may have just ended. */
export async function followWrite(api: Api, started: ImportJob, { signal, onProgress }: Watch) {
  const cancel = () => void api.call('imports.cancel', { id: started.id }).catch(() => undefined)
  signal?.addEventListener('abort', cancel)
  try {
    return await followImport(api, started, ({ progress }) => {
      // Asked again at each poll: a cancel that was lost on the way would let the import go on.
      if (signal?.aborted) cancel()
      if (progress) onProgress?.(fromServer(progress))
    })
  } finally {
    signal?.removeEventListener('abort', cancel)
  }
}

/** Sends batches until `next` has no more, and says how many there were. */
async function sendBatches(
  api: Api,
  id: string,
  next: (index: number) => Promise<EncodedBatch | null>,
  onSent: (rows: number) => void,
): Promise<number> {
  const sending: Promise<void>[] = []
  let sent = 0
  for (let index = 0; ; index++) {
    const batch = await next(index)
    if (!batch) return Promise.all(sending).then(() => index)
    if (sending.length === BATCHES_IN_FLIGHT) await sending.shift()
    const request = stageBatch(api, id, index, batch).then(() => onSent((sent += batch.rows)))
    // It may fail before its turn to be awaited.
    request.catch(() => undefined)
    sending.push(request)
  }
}

function watchSending({ records }: CheckReport, watch: Watch): (sent: number) => void {
  const total = Object.values(records).reduce((sum, count) => sum + count, 0)
  const report = startStage('Enviando as linhas', watch)
  return (sent) => report(sent, total)
}

/** A preview that began while the file was still being checked. */
interface EarlyPreview {
  /** Resolves once the server has every batch. */
  sent: Promise<ImportJob>
  stop: AbortController
  onSent?: (rows: number) => void
}

interface Job {
  early?: EarlyPreview
  id: Promise<string>
  /** How many batches of the current check the server holds; null before they are sent. */
  batches: number | null
  preview: ImportPreview | null
}

/** Takes the checked rows of a file through the server's stage, preview and commit. One step runs at a time. */
export class StagedImport {
  readonly #api: Api
  readonly #ask: AskSheet
  readonly #fileName: string
  #job: Job | null = null
  #everChecked = false

  /** `api` must not be bound to a signal: a cancelled step still has to tell the server. */
  constructor(api: Api, ask: AskSheet, fileName: string) {
    this.#api = api
    this.#ask = ask
    this.#fileName = fileName
  }

  /**
   * Checks the file, whose rows are then sent again. The first time, each sheet goes up and is compared while the next
   * is checked. Later checks answer fixes, which come too fast to be worth a run on the server each.
   */
  check(mapping: Mapping, fixes: Fix[], watch: Watch): Promise<CheckReport> {
    const early = !this.#everChecked
    this.#everChecked = true
    if (this.#job?.early) void this.discard()
    if (this.#job) this.#job = { id: this.#job.id, batches: null, preview: null }
    const report = this.#ask('check', { mapping, fixes, early }, watch)
    if (early) this.#previewEarly(this.#currentJob())
    return report
  }

  async discard(): Promise<void> {
    const job = this.#job
    this.#job = null
    job?.early?.stop.abort()
    // What cannot be discarded now expires on the server.
    await job?.id.then((id) => this.#api.call('imports.cancel', { id })).catch(() => undefined)
  }

  async compare(report: CheckReport, decisions: Decisions, watch: Watch): Promise<Comparison> {
    const job = this.#currentJob()
    const api = this.#api.with({ signal: watch.signal })
    try {
      const id = await job.id
      job.preview = null
      const follow = (started: ImportJob): Promise<ImportJob> => {
        watch.onProgress?.(unmeasured(STAGE_LABELS.comparing))
        return followImport(
          api,
          started,
          ({ progress }) => progress && watch.onProgress?.(fromServer(progress)),
        )
      }
      let ended = job.early && (await follow(await this.#joinEarly(job.early, report, watch)))
      job.early = undefined
      if (!ended || hasDecisions(decisions)) {
        const next = (index: number) => this.#ask('batch', { index }, { signal: watch.signal })
        job.batches ??= await sendBatches(api, id, next, watchSending(report, watch))
        ended = await follow(
          await api.call('imports.startPreview', { id, batches: job.batches, ...decisions }),
        )
      }
      if (ended.state !== 'previewed' || !ended.preview) throw jobFailure(ended)
      return await this.#adopt(job, ended.preview, report, watch)
    } catch (error) {
      void this.discard()
      throw error
    }
  }

  async commit(report: CheckReport, onlyValid: boolean, watch: Watch): Promise<CommitOutcome> {
    const job = this.#job
    if (!job?.preview) throw new AppError('NOT_COMPARED', 'Confira o arquivo de novo antes de importar.')
    if (!onlyValid && report.groups.some(({ severity }) => severity === 'error'))
      throw new AppError('has_errors', 'Há linhas com erro. Corrija-as, ou importe só as linhas válidas.')
    const errors = await this.#ask('errors', { limit: ERRORS_SHOWN })
    watch.onProgress?.(unmeasured(STAGE_LABELS.writing))
    const request = { digest: job.preview.digest, only_valid: onlyValid, left_out: leftOutOf(report) }
    const ended = await this.#api
      .call('imports.startCommit', { ...request, id: await job.id })
      .then((started) => followWrite(this.#api, started, watch))
      .catch((error: unknown) => {
        if (isConnectionError(error)) throw new AppError('LOST_TRACK', LOST_TRACK)
        throw error
      })

    if (ended.entry) return { kind: 'ended', result: resultOfTally(ended.entry.counts, errors) }
    if (ended.state === 'previewed' && ended.preview && ended.error) {
      const comparison = await this.#adopt(job, ended.preview, report, watch)
      return { kind: 'changed', message: ended.error.message, comparison }
    }
    void this.discard()
    throw jobFailure(ended)
  }

  async rows(list: RowList, page: number, pageSize: number, signal?: AbortSignal) {
    if (!this.#job) throw generalError('CANCELLED')
    return this.#api
      .with({ signal })
      .call('imports.stagedRows', { id: await this.#job.id, list, page, page_size: pageSize })
  }

  async *allRows(list: RowList, signal?: AbortSignal): AsyncGenerator<RowReport[]> {
    for (let page = 1; ; page++) {
      const { results, count } = await this.rows(list, page, REPORT_PAGE, signal)
      yield results
      if (page * REPORT_PAGE >= count) return
    }
  }

  /** The conflicts that nobody has decided. */
  async heldRows(signal?: AbortSignal): Promise<RowReport[]> {
    const held: RowReport[] = []
    if (this.#job?.preview?.total.conflict)
      for await (const page of this.allRows('conflict', signal)) held.push(...page)
    return held
  }

  #currentJob(): Job {
    if (!this.#job) {
      const id = this.#api.call('imports.create', { file_name: this.#fileName }).then((job) => job.id)
      // The step that needs the id reports the failure.
      id.catch(() => undefined)
      this.#job = { id, batches: null, preview: null }
    }
    return this.#job
  }

  #previewEarly(job: Job): void {
    const stop = new AbortController()
    const { signal } = stop
    const api = this.#api.with({ signal })
    const sent = job.id.then(async (id) => {
      await api.call('imports.startPreview', { id, batches: null })
      const next = () => this.#ask('earlyBatch', null, { signal })
      job.batches = await sendBatches(api, id, next, (rows) => job.early?.onSent?.(rows))
      return api.call('imports.startPreview', { id, batches: job.batches })
    })
    job.early = { sent, stop }
    // `compare` reports the failure. Until then the server must not be left waiting.
    sent.catch(async () => this.#api.call('imports.cancel', { id: await job.id })).catch(() => undefined)
  }

  async #joinEarly(early: EarlyPreview, report: CheckReport, watch: Watch): Promise<ImportJob> {
    const stop = () => early.stop.abort()
    if (watch.signal?.aborted) stop()
    watch.signal?.addEventListener('abort', stop)
    watch.onProgress?.(unmeasured('Enviando as linhas'))
    early.onSent = watchSending(report, watch)
    return early.sent.finally(() => watch.signal?.removeEventListener('abort', stop))
  }

  async #adopt(job: Job, preview: ImportPreview, report: CheckReport, watch: Watch): Promise<Comparison> {
    const counts = { errors: preview.total.refused + preview.total.skipped, warnings: preview.warnings }
    let groups: ProblemGroup[] = await this.#ask('addReports', { reports: [], first: true })
    for (const list of ['errors', 'warnings'] as const) {
      if (counts[list] === 0) continue
      watch.onProgress?.(unmeasured('Reunindo os problemas'))
      for await (const page of this.allRows(list, watch.signal)) {
        // A failed row is in both lists when it also has a warning.
        const reports =
          list === 'errors'
            ? page
            : page.filter(({ outcome }) => outcome !== 'refused' && outcome !== 'skipped')
        groups = await this.#ask('addReports', { reports, first: false })
      }
    }
    job.preview = preview
    return { kind: 'preview', tally: withLeftOut(preview, report), groups }
  }
}
