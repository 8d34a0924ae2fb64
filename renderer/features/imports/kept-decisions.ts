import type { Decisions } from '../../../electron/domain/imports/jobs.ts'
import type { RowReport } from '../../../electron/domain/imports/outcomes.ts'
import { call } from '../../ui/call.ts'

const PAGE_SIZE = 200

async function* conflicts(fileId: string, signal?: AbortSignal): AsyncGenerator<RowReport> {
  for (let page = 1; ; page++) {
    const args = { fileId, list: 'conflicts', page, pageSize: PAGE_SIZE } as const
    const { results, count } = await call('imports.rows', args, { signal })
    yield* results
    if (page * PAGE_SIZE >= count) return
  }
}

function signature({ entity, sheet, line, record, changes }: RowReport): string {
  return JSON.stringify([entity, sheet, line, record, changes.filter(({ conflict }) => conflict)])
}

/**
 * Carries decisions on conflicts over a new check, which gives the rows new keys. A decision holds only for the
 * very values that the person saw in conflict.
 */
export class KeptDecisions {
  readonly #bySignature = new Map<string, keyof Decisions>()

  get isEmpty(): boolean {
    return this.#bySignature.size === 0
  }

  async remember(fileId: string, signal?: AbortSignal): Promise<void> {
    for await (const row of conflicts(fileId, signal))
      if (row.decision) this.#bySignature.set(signature(row), row.decision)
  }

  /** The decisions for the latest comparison, or null if it already has every kept one. */
  async restore(fileId: string, signal?: AbortSignal): Promise<Decisions | null> {
    const keys: Record<keyof Decisions, number[]> = { accept: [], keep: [], same: [], new: [] }
    let added = false
    for await (const row of conflicts(fileId, signal)) {
      const decision = row.decision ?? this.#bySignature.get(signature(row))
      if (!decision) continue
      keys[decision].push(row.key)
      added ||= !row.decision
    }
    return added ? keys : null
  }
}
