import { AppError, errorMessage, hasCode } from '../../../electron/domain/app-error.ts'
import type { Comparison } from '../../../electron/domain/imports/comparison.ts'
import { fileRefusal } from '../../../electron/domain/imports/file-choice.ts'
import { type Decisions, UNDECIDED } from '../../../electron/domain/imports/jobs.ts'
import type { Mapping } from '../../../electron/domain/imports/mapping.ts'
import { unmeasured, type ImportProgress, type Watch } from '../../../electron/domain/imports/progress.ts'
import {
  isClean,
  resultTitle,
  resultTotals,
  type ImportResult,
} from '../../../electron/domain/imports/result.ts'
import type { CheckReport, Fix } from '../../../electron/domain/imports/review.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import type { OpenedFile } from '../../../preload/channels/imports.ts'
import { call } from '../../ui/call.ts'
import { KeptDecisions } from './kept-decisions.ts'
import { keepEdits, keptEdits } from './unfinished-import.ts'

type Task = 'open' | 'check' | 'compare' | 'import'

export interface FlowState {
  /** `upload` is the review of a file that only a base server reads. */
  step: 'choose' | 'mapping' | 'review' | 'upload' | 'done'
  file: FileHandle | null
  opened: OpenedFile | null
  mapping: Mapping | null
  fixes: Fix[]
  decisions: Decisions
  report: CheckReport | null
  comparison: Comparison | null
  /** Changes with each new report or comparison, and so outdates what was read of the last. */
  revision: number
  /** The revision that brought the report. Its problems outlast a comparison. */
  reportRevision: number
  work: { task: Task; progress: ImportProgress; cancelling?: boolean } | null
  error: { code: string; message: string } | null
  notice: string | null
  result: ImportResult | null
}

const START: FlowState = {
  step: 'choose',
  file: null,
  opened: null,
  mapping: null,
  fixes: [],
  decisions: UNDECIDED,
  report: null,
  comparison: null,
  revision: 0,
  reportRevision: 0,
  work: null,
  error: null,
  notice: null,
  result: null,
}

export function hasEdits({ step, fixes, mapping, opened }: FlowState): boolean {
  return step !== 'done' && (fixes.length > 0 || mapping !== (opened?.mapping ?? null))
}

export interface FlowListener {
  /** The file was opened with the edits that the person had left unfinished. */
  onResumed(): void
  onImported(result: ImportResult): void
  /** An import that went on after its dialog was gone did not end cleanly. */
  onUnseenTrouble(message: string): void
}

/** The steps of one import. The mapping and the fixes live here, so they outlast the sheet worker. */
export class ImportFlow {
  #state = START
  #running: AbortController | null = null
  #assistant = false
  #lost = false
  #left = false
  #decided = new KeptDecisions()
  readonly #subscribers = new Set<() => void>()
  readonly #listener: FlowListener

  constructor(listener: FlowListener) {
    this.#listener = listener
  }

  readonly state = (): FlowState => this.#state

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#subscribers.add(subscriber)
    return () => void this.#subscribers.delete(subscriber)
  }

  /** Follows the sheet worker while the dialog is on screen. An import that is being written outlives it. */
  attach(): () => void {
    this.#left = false
    const stop = window.bionabio.on('imports.lost', ({ fileId, error }) => {
      const { file, work, step } = this.#state
      if (fileId !== file?.id || work?.task === 'open' || step === 'done') return
      this.#abandonWork()
      this.#fail(new AppError(error.code, error.message), 'Erro na importação')
    })
    return () => {
      stop()
      this.#left = true
      if (this.#state.work?.task !== 'import') this.reset()
    }
  }

  reset(): void {
    const { file, revision } = this.#state
    this.#abandonWork()
    this.#lost = false
    this.#decided = new KeptDecisions()
    if (file) void call('imports.close', { fileId: file.id }).catch(() => undefined)
    this.#set({ ...START, revision })
  }

  /** With `assistant`, text files are taken too, and the columns are shown even for a template. */
  async start(file: FileHandle, assistant = false): Promise<void> {
    if (file.id !== this.#state.file?.id) this.reset()
    this.#assistant = assistant
    const refusal = fileRefusal(file, assistant)
    this.#set({ step: 'choose', file, comparison: null, error: refusal })
    if (refusal) return
    const ok = await this.#run('open', async (watch) => {
      const opened = await call('imports.open', { fileId: file.id, assistant }, watch)
      const kept = opened && (await keptEdits(file.name, opened.version))
      return { opened, mapping: kept?.mapping ?? opened?.mapping ?? null, fixes: kept?.fixes ?? [] }
    })
    if (!ok) return
    if (hasEdits(this.#state)) this.#listener.onResumed()
    const { opened } = this.#state
    if (!opened) {
      this.#set({ step: 'upload' })
      await this.#compare()
    } else if (opened.origin === 'template') await this.review()
    else this.#set({ step: 'mapping' })
  }

  editMapping(mapping = this.#state.mapping): void {
    // A check that is still running is of the mapping as it was.
    if (this.#state.work?.task !== 'open') this.#abandonWork()
    this.#set({ step: 'mapping', mapping })
  }

  /** Checks the rows with these changes, and then compares them with the stored records. */
  async review(changes: Partial<Pick<FlowState, 'mapping' | 'fixes'>> = {}): Promise<void> {
    const { decisions, comparison, work } = this.#state
    const hasDecided = decisions !== UNDECIDED && comparison !== null && !work
    this.#set({ ...changes, comparison: null, decisions: UNDECIDED, notice: null })
    if (this.#lost && !(await this.#reopen())) return
    const { file, mapping, fixes } = this.#state
    if (!file || !mapping) return
    const ok = await this.#run('check', async (watch) => {
      // Decisions that cannot be read back are asked for again.
      if (hasDecided) await this.#decided.remember(file.id, watch.signal).catch(() => undefined)
      return {
        step: 'review',
        report: await call('imports.check', { fileId: file.id, mapping, fixes }, watch),
      }
    })
    if (ok && this.#state.report?.rows.valid) await this.#compare({ restore: true })
  }

  fix(fix: Fix): void {
    void this.review({ fixes: [...this.#state.fixes, fix] })
  }

  decide(decisions: Decisions): void {
    this.#set({ decisions, notice: null })
    void this.#compare()
  }

  retry(): void {
    const { step, file, opened } = this.#state
    this.#set({ notice: null })
    if (step === 'upload') void this.#compare()
    else if (step === 'mapping' && this.#lost) void this.#reopen()
    else if (opened) void this.review()
    else if (file) void this.start(file, this.#assistant)
  }

  async commit(onlyValid: boolean): Promise<void> {
    const { file, work } = this.#state
    if (!file || work) return
    await this.#run('import', async (watch) => {
      const outcome = await call('imports.commit', { fileId: file.id, onlyValid }, watch)
      if (outcome.kind === 'changed') return { comparison: outcome.comparison, notice: outcome.message }
      this.#listener.onImported(outcome.result)
      return { step: 'done', result: outcome.result }
    })
    if (!this.#left) return
    const { error, notice, result } = this.#state
    const partial = result && !isClean(result) && `${resultTitle(result)}\n${resultTotals(result)}`
    const trouble = partial || error?.message || notice
    if (trouble) this.#listener.onUnseenTrouble(trouble)
    this.reset()
  }

  cancel(): void {
    const { work } = this.#state
    if (work) this.#set({ work: { ...work, cancelling: true } })
    this.#running?.abort()
  }

  #abandonWork(): void {
    this.#running?.abort()
    this.#running = null
    this.#set({ work: null })
  }

  async #compare({ restore = false } = {}): Promise<void> {
    const { file } = this.#state
    if (!file) return
    await this.#run('compare', async (watch) => {
      // A decided row lets in the rows under it, and they may have kept decisions of their own.
      for (let { decisions } = this.#state; ;) {
        const comparison = await call('imports.compare', { fileId: file.id, ...decisions }, watch)
        const restored =
          restore && !this.#decided.isEmpty && (await this.#decided.restore(file.id, watch.signal))
        if (!restored) return { comparison, decisions }
        decisions = restored
      }
    })
  }

  /** Fixes name rows by number, so they hold only for the very file in which they were made. */
  #reopen(): Promise<boolean> {
    const { file, opened: before } = this.#state
    if (!file) return Promise.resolve(false)
    return this.#run('open', async (watch) => {
      const opened = await call('imports.open', { fileId: file.id, assistant: this.#assistant }, watch)
      this.#lost = false
      if (opened?.version === before?.version) return {}
      const notice = 'O arquivo foi alterado desde que foi aberto. Confira de novo as colunas e as correções.'
      return { opened, mapping: opened?.mapping ?? null, fixes: [], notice }
    })
  }

  /** Replaces whatever is running. False if it failed, was cancelled or was itself replaced. */
  async #run(task: Task, work: (watch: Watch) => Promise<Partial<FlowState>>): Promise<boolean> {
    this.#running?.abort()
    const running = (this.#running = new AbortController())
    const isCurrent = () => this.#running === running
    const notice = task === 'import' || task === 'open' ? null : this.#state.notice
    this.#set({ work: { task, progress: unmeasured('Preparando') }, error: null, notice })
    try {
      const changes = await work({
        signal: running.signal,
        onProgress: (progress) => isCurrent() && this.#set({ work: { task, progress } }),
      })
      if (!isCurrent()) return false
      const revision = this.#state.revision + 1
      this.#set({ ...changes, work: null, revision, ...(changes.report && { reportRevision: revision }) })
      return !running.signal.aborted
    } catch (error) {
      if (!isCurrent()) return false
      if (!hasCode(error, 'CANCELLED'))
        this.#fail(error, task === 'import' ? 'Erro na importação' : 'Erro ao validar')
      else if (this.#state.step === 'choose') this.reset()
      else {
        const cancelled =
          task === 'import' ? 'Importação cancelada. Nada foi gravado.' : 'Conferência cancelada.'
        this.#set({ work: null, comparison: null, notice: cancelled })
      }
      return false
    }
  }

  #fail(error: unknown, prefix: string): void {
    const code = error instanceof AppError ? error.code : 'UNKNOWN_ERROR'
    const died = code === 'SHEET_WORKER_DIED'
    if (died) this.#lost = true
    this.#set({
      work: null,
      error: { code, message: `${prefix}: ${errorMessage(error)}${died ? ' Nada foi gravado.' : ''}` },
      // Repeating the same commit is how the person learns whether it went through.
      comparison: code === 'LOST_TRACK' ? this.#state.comparison : null,
    })
  }

  #set(changes: Partial<FlowState>): void {
    const before = this.#state
    const { file, opened, mapping, fixes } = (this.#state = { ...before, ...changes })
    // Closing leaves them kept: the dialog also goes when its person signs out or moves to another page.
    if (file && opened && mapping) {
      if (!hasEdits(this.#state)) {
        if (hasEdits(before)) keepEdits(null)
      } else if (mapping !== before.mapping || fixes !== before.fixes)
        keepEdits({ name: file.name, version: opened.version, mapping, fixes })
    }
    for (const subscriber of this.#subscribers) subscriber()
  }
}

export interface StepProps {
  flow: ImportFlow
  state: FlowState
  file: FileHandle
}
