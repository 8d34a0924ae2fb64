import { ENTITIES, ENTITY_NAMES, type Entity } from '../catalogue/entities.ts'
import type { ImportTask } from './base-api.ts'
import type { LeftOut } from './jobs.ts'
import { addToTally, type Tally } from './outcomes.ts'
import type { CheckReport } from './review.ts'
import { counted } from '../counts.ts'

export const ERRORS_SHOWN = 10

/** The first few errors, each starting with its place, and how many there are in all. */
export interface ErrorDigest {
  errors: string[]
  errorCount: number
  /** The same for sound rows that were left out with their parent. A base server lists them among the errors. */
  skipped: string[]
  skippedCount: number
}

export interface SheetResult extends ErrorDigest {
  title: string
  created: number
  updated: number
}

/** How an import ended, whichever kind of server ran it. */
export interface ImportResult {
  failed: boolean
  created: number
  updated: number
  unchanged: number
  /** Conflicts that nobody decided. */
  held: number
  errorCount: number
  skippedCount: number
  sheets: SheetResult[]
  /** Of a whole sheet, or of the whole import. */
  generalErrors: string[]
}

export function isClean({ failed, held, errorCount, skippedCount }: ImportResult): boolean {
  return !failed && held + errorCount + skippedCount === 0
}

export function resultTitle(result: ImportResult): string {
  if (result.failed) return 'Importação falhou. Verifique os erros abaixo.'
  if (isClean(result)) return 'Importação concluída com sucesso!'
  return result.errorCount > 0 ? 'Importação concluída com erros' : 'Importação parcialmente concluída'
}

export function resultTotals(result: ImportResult): string {
  const { created, updated, unchanged, held, errorCount, skippedCount } = result
  return [
    counted(created, 'criado'),
    counted(updated, 'atualizado'),
    ...(unchanged > 0 ? [counted(unchanged, 'sem alteração', 'sem alteração')] : []),
    ...(held > 0 ? [counted(held, 'retido por conflito', 'retidos por conflito')] : []),
    ...(errorCount > 0 ? [counted(errorCount, 'erro')] : []),
    ...(skippedCount > 0 ? [counted(skippedCount, 'ignorado')] : []),
  ].join(', ')
}

/** The rows that the check left out. A row of a flat sheet counts under the first record that it describes. */
export function leftOutOf({ sheets }: CheckReport): LeftOut {
  const leftOut: LeftOut = {}
  for (const { entities, rows } of sheets) {
    const [entity] = entities
    if (!entity) continue
    const sum = (leftOut[entity] ??= { refused: 0, skipped: 0 })
    sum.refused += rows.refused
    sum.skipped += rows.skipped
  }
  return leftOut
}

/** The server's counts, with the rows that were never sent to it. */
export function withLeftOut({ total, entities }: Tally, report: CheckReport): Tally {
  const tally = structuredClone({ total, entities })
  const leftOut = leftOutOf(report)
  for (const entity of ENTITY_NAMES) {
    addToTally(tally, entity, 'refused', leftOut[entity]?.refused ?? 0)
    addToTally(tally, entity, 'skipped', leftOut[entity]?.skipped ?? 0)
  }
  return tally
}

const hasNews = ({ created, updated, errorCount, skippedCount }: SheetResult): boolean =>
  created + updated + errorCount + skippedCount > 0

export function resultOfTally({ total, entities }: Tally, errors: Record<Entity, ErrorDigest>): ImportResult {
  const sheets = ENTITY_NAMES.map((entity): SheetResult => {
    const { created, updated } = entities[entity]
    return { title: ENTITIES[entity].sheet, created, updated, ...errors[entity] }
  }).filter(hasNews)
  return {
    failed: false,
    created: total.created,
    updated: total.updated,
    unchanged: total.unchanged,
    held: total.conflict,
    errorCount: sheets.reduce((sum, { errorCount }) => sum + errorCount, 0),
    skippedCount: sheets.reduce((sum, { skippedCount }) => sum + skippedCount, 0),
    sheets,
    generalErrors: [],
  }
}

export function resultOfTask({ status, import_summary, summary, results }: ImportTask): ImportResult {
  const sheets = Object.entries(import_summary?.details ?? results ?? {})
    .map(([key, { created, updated, errors, error_count }]): SheetResult => {
      const title = Object.values(ENTITIES).find((entity) => entity.key === key)?.sheet ?? key
      const errorCount = error_count ?? errors.length
      return {
        title,
        created,
        updated,
        errors: errors.slice(0, ERRORS_SHOWN),
        errorCount,
        skipped: [],
        skippedCount: 0,
      }
    })
    .filter(hasNews)
  const generalErrors = (import_summary?.sheet_errors ?? []).map(({ sheet, message }) =>
    sheet ? `${sheet}: ${message}` : message,
  )
  const sum = (name: 'created' | 'updated' | 'errorCount') =>
    sheets.reduce((total, sheet) => total + sheet[name], 0)
  const stats = import_summary?.stats
  return {
    failed: status === 'failed',
    created: stats?.total_created ?? summary?.totals.created ?? sum('created'),
    updated: stats?.total_updated ?? summary?.totals.updated ?? sum('updated'),
    unchanged: 0,
    held: 0,
    skippedCount: 0,
    errorCount: Math.max(
      stats?.total_errors ?? summary?.totals.errors ?? 0,
      sum('errorCount') + generalErrors.length,
    ),
    sheets,
    generalErrors,
  }
}
