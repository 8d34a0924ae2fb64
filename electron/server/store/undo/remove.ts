import type { Entity, LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { referencesTo, STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { fold } from '../../../domain/text.ts'
import { attachmentsOf } from '../changes/attachments.ts'
import { netChange, readChanges } from '../changes/history.ts'
import { onOpenRuns } from '../changes/plated-tubes.ts'
import { anyTable, parsedRowsWhere, slices, valuesInUse } from '../rows/look-up.ts'
import { isEntity, type Kind, TABLE_OF } from '../rows/rows.ts'
import { keptForPools } from './pools.ts'
import { keptAsReported } from './reported.ts'
import { keptForShipments } from './shipments.ts'
import { livedSince } from './tube-events.ts'
import type { Undoing } from './undoing.ts'

/** By the entity and column of what relies on a row. Children are removed first, so any that is left is not the undo's. */
const RELIED_ON: Record<string, string> = {
  'sample.host_id': 'Tem amostras que permanecem.',
  'aliquot.sample_id': 'Tem alíquotas que permanecem.',
  'diagnosis.sample_id': 'Tem diagnósticos que permanecem.',
  'diagnosis.aliquot_id': 'Tem diagnósticos que permanecem.',
  'diagnosis.supersedes_id': 'Foi substituído por um teste que permanece.',
  'host.institution_code': 'É a instituição de hospedeiros que permanecem.',
  'diagnosis.patogeno_scientific_name': 'É o alvo de diagnósticos que permanecem.',
}

async function namesInUse({ writer }: Undoing, entity: Entity, column: string): Promise<Set<unknown>> {
  const rows = await anyTable(writer.db)
    .selectFrom(TABLE_OF[entity] as string)
    .select(column)
    .distinct()
    .execute()
  return new Set(rows.map((row) => fold(String(row[column]))))
}

async function reasonsToKeep(undoing: Undoing, entity: Kind, rows: readonly LooseValues[]) {
  const { db } = undoing.writer
  const reasons = new Map<LooseValues, string>()
  const edited = rows.filter(({ version }) => version !== 1)
  const past = await readChanges(
    db,
    entity,
    edited.map(({ id }) => Number(id)),
  )
  for (const row of edited) {
    // A change that was taken back, such as a later import that was undone, leaves nothing to keep.
    const { before, after } = netChange(
      past.get(Number(row.id))?.filter((change) => undoing.isLater(change)) ?? [],
    )
    if (changedFields(before, after).length > 0) reasons.set(row, undoing.edited)
  }
  for (const row of rows) {
    const reason = reasons.get(row) ?? undoing.spared(entity, Number(row.id))
    if (reason) reasons.set(row, reason)
  }
  const reported = await keptAsReported(undoing, entity, rows)
  for (const row of rows) {
    const reason = reported.get(row.uuid)
    if (reason) reasons.set(row, reason)
  }
  if (entity === 'aliquot')
    for (const [row, reason] of await livedSince(undoing, rows))
      if (!reasons.has(row)) reasons.set(row, reason)
  const shipped = await keptForShipments(undoing, entity, rows)
  const pooled = await keptForPools(undoing, entity, rows)
  const plated = entity === 'aliquot' || entity === 'sample' ? await onOpenRuns(db) : null
  for (const row of rows) {
    const run = plated?.get(row.uuid)
    const reason =
      reasons.get(row) ??
      shipped.get(row.uuid) ??
      pooled.get(row.uuid) ??
      (run && `Está na corrida "${run.name}".`)
    if (reason) reasons.set(row, reason)
  }
  const attachments = await attachmentsOf(
    db,
    entity,
    rows.map(({ id }) => Number(id)),
  )
  const holders = new Set<unknown>(attachments.map((attachment) => attachment[`${entity}_id`]))
  for (const row of rows) if (holders.has(row.id) && !reasons.has(row)) reasons.set(row, 'Tem anexos.')
  if (!isEntity(entity)) return reasons
  for (const { entity: other, column, by } of referencesTo(entity)) {
    if (other === 'tube_event') continue
    const keyOf = (row: LooseValues) =>
      by === 'id' ? Number(row.id) : fold(String(row[STRUCTURE[entity].name]))
    const used = await (by === 'id'
      ? valuesInUse(db, TABLE_OF[other], column, rows.map(keyOf))
      : namesInUse(undoing, other, column))
    for (const row of rows)
      if (!reasons.has(row) && used.has(keyOf(row)))
        reasons.set(row, RELIED_ON[`${other}.${column}`] ?? 'É citado por registros que permanecem.')
  }
  return reasons
}

/** An import's new rows carry its id, and have no event of their own. */
async function createdIds({ writer: { db }, set }: Undoing, entity: Kind): Promise<number[]> {
  const created =
    set.kind === 'import'
      ? anyTable(db)
          .selectFrom(TABLE_OF[entity] as string)
          .select('id')
          .where('import_id', '=', set.import_id)
      : db
          .selectFrom('history')
          .select('entity_id as id')
          .where((eb) => eb.and({ change_set_id: set.id, entity, action: 'create' }))
  return (await created.execute()).map(({ id }) => Number(id)).sort((a, b) => b - a)
}

/** A box that an import stored may have a label by now, so it stays for as long as it holds other tubes. */
async function boxesThatStay({ writer: { db }, set }: Undoing): Promise<Set<number>> {
  if (set.kind !== 'import') return new Set()
  const boxes = await db
    .selectFrom('boxes')
    .select('id')
    .where('import_id', '=', set.import_id)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('aliquots')
          .select('aliquots.id')
          .whereRef('aliquots.box_key', '=', 'boxes.box_key')
          .where((eb) => eb(eb.fn.coalesce('aliquots.import_id', eb.lit(0)), '<>', set.import_id ?? 0)),
      ),
    )
    .execute()
  return new Set(boxes.map(({ id }) => id))
}

/** Removes the rows of one entity that the change set created, newest first, and keeps those edited or built on since. */
export async function removeCreated(undoing: Undoing, entity: Kind): Promise<void> {
  const staying = entity === 'box' ? await boxesThatStay(undoing) : null
  const created = (await createdIds(undoing, entity)).filter((id) => !staying?.has(id))
  for (const page of slices(created.filter((id) => undoing.covers(entity, id)))) {
    let rows = await undoing.owned(entity, await parsedRowsWhere(undoing.writer.db, entity, 'id', page))
    while (rows.length > 0) {
      const reasons = await reasonsToKeep(undoing, entity, rows)
      const removable = rows.filter((row) => !reasons.has(row))
      await undoing.apply(entity, 'removed', new Map(removable.map((row) => [row, null])))
      // Removing a retest frees the test that it superseded, so the others get another turn.
      rows = removable.length > 0 ? [...reasons.keys()] : []
      if (rows.length === 0) for (const [row, reason] of reasons) undoing.keep(entity, row, reason)
    }
    await undoing.options.advance?.(page.length)
  }
}
