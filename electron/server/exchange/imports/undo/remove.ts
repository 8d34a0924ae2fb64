import type { Entity, LooseValues } from '../../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../../domain/catalogue/rules.ts'
import { fold } from '../../../../domain/text.ts'
import type { Tables } from '../../../platform/db/tables.ts'
import { TABLE_OF } from '../../../store/rows/rows.ts'
import { anyTable } from '../../../store/changes/store.ts'
import { type Cells, slices, valuesInUse } from '../look-up.ts'
import { type PastChange, readChanges } from '../past-changes.ts'
import { EDITED, FOREIGN, type Ledger, NAME_COLUMN, ROWS_PER_PAGE } from './ledger.ts'

type Dependent = [table: keyof Tables, column: string, reason: string]

/** What may have been built on a row. Children are removed first, so any that is left is not this import's to take. */
const BY_ID: Partial<Record<Entity, Dependent[]>> = {
  host: [['samples', 'host_id', 'Tem amostras que permanecem.']],
  sample: [
    ['aliquots', 'sample_id', 'Tem alíquotas que permanecem.'],
    ['diagnoses', 'sample_id', 'Tem diagnósticos que permanecem.'],
  ],
  aliquot: [['diagnoses', 'aliquot_id', 'Tem diagnósticos que permanecem.']],
  diagnosis: [['diagnoses', 'supersedes_id', 'Foi substituído por um teste que permanece.']],
}

const BY_NAME: Partial<Record<Entity, Dependent>> = {
  institution: ['hosts', 'institution_code', 'É a instituição de hospedeiros que permanecem.'],
  pathogen: ['diagnoses', 'patogeno_scientific_name', 'É o alvo de diagnósticos que permanecem.'],
}

const PARENT_COLUMN: Partial<Record<Entity, string[]>> = {
  sample: ['host_id'],
  aliquot: ['sample_id'],
  diagnosis: ['sample_id'],
}

/** A change that was taken back, such as a later import that was undone, leaves nothing to keep. */
function stillDiffers(changes: readonly PastChange[]): boolean {
  const first = changes.reduceRight<LooseValues>((values, { before }) => ({ ...values, ...before }), {})
  const last = changes.reduce<LooseValues>((values, { after }) => ({ ...values, ...after }), {})
  return changedFields(first, last).length > 0
}

async function reasonsToKeep(
  ledger: Ledger,
  entity: Entity,
  rows: readonly Cells[],
): Promise<Map<Cells, string>> {
  const { db } = ledger.w
  const reasons = new Map<Cells, string>()
  const mark = (reason: string, applies: (row: Cells) => boolean): void => {
    for (const row of rows) if (!reasons.has(row) && applies(row)) reasons.set(row, reason)
  }
  const ids = rows.map(({ id }) => Number(id))
  const changes = await readChanges(
    db,
    entity,
    rows.filter(({ version }) => version !== 1).map(({ id }) => Number(id)),
  )
  mark(EDITED, ({ id }) => stillDiffers(changes.get(Number(id)) ?? []))
  for (const [table, column, reason] of BY_ID[entity] ?? []) {
    const used = await valuesInUse(db, table, column, ids)
    mark(reason, ({ id }) => used.has(id))
  }
  if (BY_NAME[entity]) {
    const [table, column, reason] = BY_NAME[entity]
    const names = await anyTable(db)
      .selectFrom(table as string)
      .select(column)
      .distinct()
      .execute()
    const used = new Set(names.map((row) => fold(String(row[column]))))
    mark(reason, (row) => used.has(fold(String(row[NAME_COLUMN[entity]]))))
  }
  return reasons
}

/** Deletes the rows of one entity that the import created, newest first, and keeps those edited or built on since. */
export async function removeCreated(ledger: Ledger, entity: Entity): Promise<void> {
  const db = anyTable(ledger.w.db)
  const table: string = TABLE_OF[entity]
  const created = db.selectFrom(table).where('import_id', '=', ledger.importId)
  const ids = (await created.select('id').orderBy('id', 'desc').execute()).map(({ id }) => Number(id))

  for (const page of slices(ids, ROWS_PER_PAGE)) {
    let rows = await db
      .selectFrom(table)
      .select(['id', 'version', NAME_COLUMN[entity], ...(PARENT_COLUMN[entity] ?? [])])
      .where('id', 'in', page)
      .execute()
    const { hostOf, foreign } = await ledger.hostsOf(entity, rows)
    for (;;) {
      const reasons = await reasonsToKeep(ledger, entity, rows)
      for (const row of rows) if (foreign.has(hostOf(row))) reasons.set(row, FOREIGN)
      const removable = rows.filter((row) => !reasons.has(row))
      if (removable.length > 0)
        await db
          .deleteFrom(table)
          .where(
            'id',
            'in',
            removable.map(({ id }) => Number(id)),
          )
          .execute()
      for (const host of removable.map(hostOf)) if (host) ledger.touchedHosts.add(host)
      ledger.counts.removed[entity] += removable.length
      rows = [...reasons.keys()]
      // Removing a retest frees the test that it superseded, which the import always stored before it.
      if (entity === 'diagnosis' && removable.length > 0 && rows.length > 0) continue
      await ledger.keep(entity, reasons)
      break
    }
    await ledger.advance(page.length)
  }
}
