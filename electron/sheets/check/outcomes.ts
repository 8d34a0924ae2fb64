import { ENTITIES } from '../../domain/catalogue/entities.ts'
import type { RowCounts } from '../../domain/imports/review.ts'
import { Issue } from './cell-value.ts'
import type { Part, SheetPlan } from './plan.ts'
import type { ProblemLog } from './problem-log.ts'
import { placeOf } from './record-merge.ts'
import type { SourceRecord } from './records.ts'

/** The record, in this row or above it, that keeps a sound row from being imported. */
function obstacle(
  record: SourceRecord,
  inRow: readonly (SourceRecord | undefined)[],
): SourceRecord | undefined {
  if (record.state === 'disputed') return record
  return unlessSent(record.parent, inRow) ?? unlessSent(record.aliquot, inRow)
}

function unlessSent(
  record: SourceRecord | null,
  inRow: readonly (SourceRecord | undefined)[],
): SourceRecord | undefined {
  return record && record.state !== 'used' && !inRow.includes(record) ? record : undefined
}

function logSkipped(log: ProblemLog, part: Part, row: number, failed: SourceRecord): void {
  const { label } = ENTITIES[failed.part.entity]
  const issue = new Issue(
    'parent_failed',
    `Linha ignorada: depende de ${placeOf(failed, null)} (${label}), que não pôde ser importada. Corrija aquela linha.`,
  )
  const reference =
    failed.part.entity === 'aliquot'
      ? 'material_entity'
      : part.entity === 'sample'
        ? 'hospedeiro'
        : 'material_sample_id'
  log.add(part.sheet, row, {
    severity: 'skipped',
    entity: part.entity,
    name: null,
    column: part.columns.get(reference) ?? null,
    issue,
  })
}

/**
 * Decides each row once all are read, since a later row can dispute an earlier one, and marks the records to send.
 * Call it for parents' sheets first.
 */
export function settleRows(plan: SheetPlan, log: ProblemLog): RowCounts {
  const refused = new Set(
    log.groups.flatMap((logged) =>
      logged.plan === plan && logged.group.severity === 'error' ? logged.rows : [],
    ),
  )
  const total = plan.table.rows.length
  const counts = { total, valid: 0, refused: 0, skipped: 0, filtered: total - plan.rows.length }

  plan.rows.forEach(({ number }, index) => {
    if (plan.faults.length > 0 || refused.has(number)) return void counts.refused++
    const records = plan.parts.map((part) => part.records[index])
    for (const part of plan.parts) {
      const record = part.records[index]
      const failed = record && obstacle(record, records)
      if (!failed) continue
      logSkipped(log, part, number, failed)
      return void counts.skipped++
    }
    for (const record of records) if (record) record.state = 'used'
    counts.valid++
  })
  return counts
}
