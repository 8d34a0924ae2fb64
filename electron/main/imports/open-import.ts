import { readFile, stat } from 'node:fs/promises'
import { basename, parse } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Mutex } from 'async-mutex'
import type { OpenedFile } from '../../../preload/channels/imports.ts'
import type { Api } from '../../client/api.ts'
import { fetchCheckLists } from '../../client/import-lists.ts'
import { StagedImport } from '../../client/staged-import.ts'
import { importByUpload } from '../../client/uploaded-import.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import type { CommitOutcome, Comparison } from '../../domain/imports/comparison.ts'
import { EXCEL_EXTENSIONS, fileRefusal, hasExtension } from '../../domain/imports/file-choice.ts'
import { IMPORTS_CAPABILITY, type Decisions } from '../../domain/imports/jobs.ts'
import type { Mapping } from '../../domain/imports/mapping.ts'
import { unmeasured, type Watch } from '../../domain/imports/progress.ts'
import type { CheckReport, Fix } from '../../domain/imports/review.ts'
import { hasHabits, withRules } from '../../domain/imports/rules.ts'
import type { AskSheet, FirstMapping } from '../../domain/imports/sheet-calls.ts'
import type { Desktop } from '../desktop.ts'
import { rememberedMappings, rememberMapping } from './remembered-mappings.ts'
import { SheetWorker } from './sheet-worker.ts'

function unreadable(): never {
  throw new AppError(
    'FILE_UNREADABLE',
    'Não foi possível abrir o arquivo. Confira se ele foi movido ou renomeado.',
  )
}

/** One file on its way in, from the moment it is chosen until the person closes it or leaves. */
export class OpenImport {
  readonly fileId: string
  readonly name: string
  readonly #path: string
  readonly #desktop: Desktop
  readonly #api: Api
  readonly #closed = new AbortController()
  #worker: SheetWorker | null = null
  #staged: StagedImport | null = null
  #first: FirstMapping | null = null
  #report: CheckReport | null = null
  /** Whether a base server can take the person's own file. */
  #untouched = true
  /** The very bytes that a base server validated, whatever has happened to the file since. */
  #validated: File | null = null
  readonly #turns = new Mutex()
  #writing = false
  #withRepairs: Mapping | null = null

  constructor(desktop: Desktop, fileId: string) {
    const person = desktop.session.current
    if (!person) throw generalError('AUTH_ERROR', 401)
    this.fileId = fileId
    this.#path = desktop.files.pathOf(fileId)
    this.name = basename(this.#path)
    this.#desktop = desktop
    this.#api = person.api
    person.signal.addEventListener('abort', () => this.close(), { signal: this.#closed.signal })
  }

  get isWriting(): boolean {
    return this.#writing
  }

  get closed(): AbortSignal {
    return this.#closed.signal
  }

  get staged(): StagedImport {
    if (!this.#staged) throw generalError('CANCELLED')
    return this.#staged
  }

  readonly ask: AskSheet = (name, args, watch) =>
    this.#worker?.ask(name, args, watch) ?? Promise.reject(generalError('CANCELLED'))

  /** Null when the file is not read here: a base server judges it, unless the person asks for the assistant. */
  async open(assistant: boolean, watch: Watch): Promise<OpenedFile | null> {
    const { size, mtimeMs } = await stat(this.#path).catch(unreadable)
    const refusal = fileRefusal({ name: this.name, size }, assistant)
    if (refusal) throw refusal
    const { capabilities } = this.#desktop.connection.state
    const stages = capabilities.includes(IMPORTS_CAPABILITY)
    if (!stages && !assistant) return null
    if (this.closed.aborted) throw generalError('CANCELLED')

    this.#worker = SheetWorker.take((error) => this.#lose(error))
    if (stages) this.#staged = new StagedImport(this.#api, this.ask, this.name)
    const [lists] = await Promise.all([
      fetchCheckLists(this.#api.with({ signal: watch.signal }), capabilities),
      this.ask('read', { path: this.#path }, watch),
    ])
    this.#first = await this.ask('begin', { lists, saved: rememberedMappings(this.#desktop) })
    return { ...this.#first, version: `${size}:${mtimeMs}` }
  }

  check(mapping: Mapping, fixes: Fix[], watch: Watch): Promise<CheckReport> {
    return this.#inTurn(async () => {
      this.#report = this.#validated = null
      const isTemplate = this.#first?.origin === 'template'
      if (!isTemplate) this.#remember(mapping)
      this.#withRepairs = withRules(mapping, fixes)
      const report = await (this.#staged?.check(mapping, fixes, watch) ??
        this.ask('check', { mapping, fixes }, watch))
      this.#untouched =
        isTemplate &&
        fixes.length === 0 &&
        report.rows.valid === report.rows.total &&
        hasExtension(this.name, EXCEL_EXTENSIONS) &&
        isDeepStrictEqual(mapping, this.#first?.mapping)
      return (this.#report = report)
    })
  }

  compare(decisions: Decisions, watch: Watch): Promise<Comparison> {
    return this.#inTurn(async () => {
      if (this.#staged) return this.#staged.compare(this.#checked(), decisions, watch)
      watch.onProgress?.(unmeasured('Validando o arquivo no servidor'))
      const file = this.#untouched
        ? new File([await readFile(this.#path).catch(unreadable)], this.name)
        : new File([await this.ask('templateWorkbook', null)], `${parse(this.name).name}.xlsx`)
      const validation = await this.#api.with({ signal: watch.signal }).call('imports.validate', { file })
      this.#validated = validation.valid ? file : null
      return { kind: 'validation', ...validation }
    })
  }

  commit(onlyValid: boolean, watch: Watch): Promise<CommitOutcome> {
    return this.#inTurn(async () => {
      this.#writing = true
      const release = this.#desktop.busy.hold('importação em andamento')
      try {
        const outcome = await this.#write(onlyValid, watch)
        // The repairs of an import that is discarded go with it. A template is remembered only for its habits.
        if (outcome.kind === 'ended' && this.#withRepairs && hasHabits(this.#withRepairs))
          this.#remember(this.#withRepairs)
        return outcome
      } finally {
        this.#writing = false
        release()
      }
    })
  }

  close(): void {
    this.#closed.abort()
    this.#worker?.stop()
    this.#report = this.#validated = null
    if (!this.#writing) void this.#staged?.discard()
  }

  #remember(mapping: Mapping): void {
    // Whoever signed in since must not get it.
    if (!this.closed.aborted)
      rememberMapping(this.#desktop, { ...mapping, name: mapping.name ?? this.name.slice(0, 200) })
  }

  async #write(onlyValid: boolean, watch: Watch): Promise<CommitOutcome> {
    if (this.#staged) return this.#staged.commit(this.#checked(), onlyValid, watch)
    const hasErrors = this.#report?.groups.some(({ severity }) => severity === 'error')
    if (!this.#validated || (hasErrors && !onlyValid))
      throw new AppError('has_errors', 'O arquivo não passou na validação.')
    return { kind: 'ended', result: await importByUpload(this.#api, this.#validated, watch) }
  }

  /** Rows that are already being written need the worker no more, so that import ends as it would have. */
  #lose(error: AppError): void {
    if (this.#writing) return
    void this.#staged?.discard()
    this.#desktop.emit('imports.lost', { fileId: this.fileId, error: error.toData() })
  }

  #checked(): CheckReport {
    if (!this.#report) throw new AppError('NOT_COMPARED', 'Confira o arquivo de novo antes de importar.')
    return this.#report
  }

  /** A cancelled step winds down before the next one starts, so that no two share the staged rows. */
  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    return this.#turns.runExclusive(step)
  }
}
