/*
 * Keeps the reads on screen up to date with what other people save. When the cursor moves, each is read again beside
 * its query, and only the result is handed over. So a page shows no spinner, and a failed refresh leaves it as it was.
 */
import type { Query, QueryClient } from '@tanstack/react-query'
import { AppError } from '../../../electron/domain/app-error.ts'
import { CURSOR_POLL_MS } from '../../../electron/domain/changes/schemas.ts'
import type { ChannelName } from '../../../preload/contract.ts'

export const STEP_MS = 250

const ROWS = 4
const TALLY = 20

/**
 * The reads that follow the lab, and how many times its own duration each rests before the next: however busy the lab,
 * a panel that takes a second is computed every 20. What fills a form or a grid is never here, because a save would
 * then carry a version that the person did not see, and overwrite it.
 */
const REST = new Map<unknown, number>([
  ['records.list', ROWS],
  ['records.detail', ROWS],
  ['records.history', ROWS],
  ['records.bin', ROWS],
  ['records.animal', ROWS],
  ['attachments.list', ROWS],
  ['changes.list', ROWS],
  ['resultReports.list', TALLY],
  ['resultReports.read', ROWS],
  ['pools.list', ROWS],
  ['pools.read', ROWS],
  ['findings.list', ROWS],
  ['findings.read', ROWS],
  ['findings.pending', TALLY],
  ['packages.list', ROWS],
  ['shipments.list', ROWS],
  ['shipments.requests', ROWS],
  ['tubes.box', ROWS],
  ['tubes.boxes', ROWS],
  ['tubes.list', ROWS],
  ['tubes.life', ROWS],
  ['tubes.page', ROWS],
  ['storage.lastCheck', ROWS],
  ['storage.failures', ROWS],
  ['runs.tests', ROWS],
  ['runs.list', TALLY],
  ['tubes.count', TALLY],
  ['records.summary', TALLY],
  ['records.map', TALLY],
  ['records.surveillance', TALLY],
  ['records.prevalence', TALLY],
  ['records.filterOptions', TALLY],
  ['statistics.totals', TALLY],
] satisfies [ChannelName, number][])

/** In the header of every page. It follows the cursor where another read does, and has a slower poll of its own. */
const IN_HEADER = 'findings.pending'

interface Reading {
  startedAt: number
  /** Absent while it runs, and when the page cancelled it. */
  endedAt?: number
  failed?: boolean
  /** Hands over a result that waits for the person to pause. */
  show?: () => void
}

interface Dependencies {
  client: QueryClient
  readCursor(): Promise<string | null>
  read(name: ChannelName, args: unknown, signal: AbortSignal): Promise<unknown>
  /** True while a change on screen would disturb the person. */
  isOccupied(): boolean
}

export class LiveReads {
  readonly #dependencies: Dependencies
  /** The latest reading of each query, whether the page asked for it or we did. */
  readonly #readings = new WeakMap<object, Reading>()
  readonly #refreshing = new WeakMap<object, AbortController>()
  #cursor: string | null | undefined
  /** A reading that began before this may lack a change. */
  #changedAt = -Infinity
  #nextPollAt = 0

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies
  }

  /** Times the page's own reads, which also replace any refresh under way. Returns the function that stops it. */
  watch(): () => void {
    return this.#dependencies.client.getQueryCache().subscribe((event) => {
      const { query } = event
      if (event.type === 'observerRemoved' && !query.isActive()) this.#refreshing.get(query)?.abort()
      if (event.type !== 'updated') return
      const { type } = event.action
      if (type !== 'fetch' && type !== 'success' && type !== 'error') return
      this.#refreshing.get(query)?.abort()
      const now = performance.now()
      const reading = this.#readings.get(query)
      if (type === 'fetch') this.#readings.set(query, { startedAt: now })
      else if (reading)
        this.#readings.set(query, { startedAt: reading.startedAt, endedAt: reading.endedAt ?? now })
    })
  }

  /** Call it every `STEP_MS`. With no live read on screen, as on a form's page, it asks the server nothing. */
  step(): void {
    const shown = this.#dependencies.client
      .getQueryCache()
      .findAll({ type: 'active', fetchStatus: 'idle', predicate: ({ queryKey }) => REST.has(queryKey[0]) })
    const isLive = shown.some(({ queryKey }) => queryKey[0] !== IN_HEADER)
    if (isLive && performance.now() >= this.#nextPollAt) void this.#poll()
    for (const query of shown) this.#advance(query)
  }

  async #poll(): Promise<void> {
    this.#nextPollAt = Infinity
    const cursor = await this.#dependencies.readCursor().catch(() => this.#cursor)
    this.#nextPollAt = performance.now() + CURSOR_POLL_MS
    if (cursor === this.#cursor) return
    this.#cursor = cursor
    this.#changedAt = performance.now()
    this.step()
  }

  #advance(query: Query): void {
    if (this.#refreshing.has(query)) return
    const { startedAt = 0, endedAt = startedAt, failed, show } = this.#readings.get(query) ?? {}
    if (show) return this.#dependencies.isOccupied() ? undefined : show()
    const outdated = failed || startedAt < this.#changedAt
    const rest = (endedAt - startedAt) * (REST.get(query.queryKey[0]) ?? TALLY)
    const restedAt = endedAt + Math.max(rest, failed ? CURSOR_POLL_MS : 0)
    if (outdated && performance.now() >= restedAt) void this.#refresh(query)
  }

  async #refresh(query: Query): Promise<void> {
    const { client, read } = this.#dependencies
    const { queryKey } = query
    const cancel = new AbortController()
    this.#refreshing.set(query, cancel)
    const startedAt = performance.now()
    const outcome = await read(queryKey[0] as ChannelName, queryKey[1], cancel.signal).then(
      (data) => ({ show: () => void client.setQueryData(queryKey, data) }),
      (error: unknown) =>
        // The page has its own words for a refusal, such as that of an animal that was removed.
        error instanceof AppError && (error.status ?? 500) < 500
          ? { show: () => void client.refetchQueries({ queryKey, exact: true }) }
          : { failed: true },
    )
    this.#refreshing.delete(query)
    if (cancel.signal.aborted) return
    this.#readings.set(query, { startedAt, endedAt: performance.now(), ...outcome })
    this.#advance(query)
  }
}
