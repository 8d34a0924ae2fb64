/* What follows from a change to a tube, whichever form, grid or action made it. */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { INITIAL_FIELDS, isEmpty, MEASURES, overdrawnBy, remainingOf } from '../../../domain/tubes/amounts.ts'
import { followAmount } from '../../../domain/tubes/events.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { parsedRowsWhere, rowsWhere } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import { type Change, type Edit, valueOf } from './edit.ts'
import { disposalReversals } from './implied-events.ts'
import type { Writer } from './writer.ts'

const AMOUNT_FIELDS = Object.values(INITIAL_FIELDS).flat()

function changesAmount({ stored, values }: Edit): boolean {
  const used = stored?.change_ul || stored?.change_mg
  return Boolean(used) && AMOUNT_FIELDS.some((name) => name in values)
}

/** An initial amount that is corrected to just what was taken empties the tube. */
export function freeEmptied(tubes: readonly Edit[]): void {
  for (const { stored, values } of tubes.filter(changesAmount)) {
    const following = followAmount({ ...stored, ...values })
    if (following.tube_status === 'esgotado') Object.assign(values, following)
  }
}

export const NOTHING_LEFT =
  'Não resta nada neste tubo. Se ainda há material, use Corrigir quantidade, nas ações do tubo.'

type TubeEdit = Pick<Edit, 'stored' | 'values'>

function storesEmptied({ stored, values }: TubeEdit): boolean {
  if (stored?.tube_status !== 'esgotado' || !(stored.change_ul || stored.change_mg)) return false
  const tube = { ...stored, ...values }
  return (tube.tube_status ?? 'armazenado') === 'armazenado' && isEmpty(remainingOf(tube))
}

/** The edits after which a tube would hold a position and nothing else. One that takes back a disposal brings its amount back. */
export async function storingNothing<E extends TubeEdit>(
  db: Kysely<Tables>,
  edits: readonly E[],
): Promise<E[]> {
  const emptied = edits.filter(storesEmptied)
  const discarded = await disposalReversals(
    db,
    emptied.map(({ stored }) => Number(stored?.id)),
  )
  return emptied.filter(({ stored }) => !discarded.has(stored?.id))
}

/** The edits that would leave a tube with less than nothing. An import's plan has checked each tube's events as a whole. */
export async function findOverdrafts({ db, changeSet }: Writer, entity: Kind, edits: readonly Edit[]) {
  const refused = new Map<Edit, FieldErrors>()
  if (entity === 'aliquot' && changeSet.kind !== 'import' && changeSet.kind !== 'undo')
    for (const edit of await storingNothing(db, edits)) refused.set(edit, { tube_status: [NOTHING_LEFT] })
  if (entity === 'aliquot')
    for (const edit of edits.filter(changesAmount)) {
      const overdrawn = overdrawnBy({ ...edit.stored, ...edit.values })
      if (overdrawn) refused.set(edit, { [overdrawn.field]: [overdrawn.message] })
    }
  if (entity !== 'tube_event' || changeSet.kind === 'import') return refused
  const taking = edits.filter(({ values }) => values.change_ul || values.change_mg)
  const byTube = Map.groupBy(taking, ({ values }) => Number(values.aliquot_id))
  for (const tube of await parsedRowsWhere(db, 'aliquot', 'id', byTube.keys())) {
    const events = byTube.get(Number(tube.id)) ?? []
    for (const name of MEASURES.map((measure) => `change_${measure}`))
      tube[name] = events.reduce((sum, { values }) => sum + Number(values[name] ?? 0), Number(tube[name]))
    if (overdrawnBy(tube))
      for (const event of events) refused.set(event, { amount: [`Não resta tanto no tubo ${tube.tube_id}.`] })
  }
  return refused
}

type Source = Pick<LooseValues, 'sample_id' | 'tube_id'>

async function derivedFrom(db: Kysely<Tables>, tubes: readonly Source[]) {
  const codes = new Set<unknown>(tubes.map(({ tube_id }) => tube_id))
  const samples = tubes.map(({ sample_id }) => Number(sample_id))
  const siblings = await rowsWhere(db, 'aliquots', 'sample_id', samples, ['uuid', 'derived_from'])
  return siblings.filter(({ derived_from }) => derived_from && codes.has(derived_from))
}

/** The codes of those of these tubes that another tube was made from. */
export async function sourcesAmong(db: Kysely<Tables>, tubes: readonly Source[]): Promise<Set<unknown>> {
  return new Set((await derivedFrom(db, tubes)).map(({ derived_from }) => derived_from))
}

/** A tube that is given another number has another code, and what was made from it names that one. */
export async function followNewCodes(db: Kysely<Tables>, tubes: readonly Edit[]): Promise<Change[]> {
  const renamed = tubes.filter(({ stored, values }) => stored && values.tube_id)
  const codes = new Map<unknown, LooseValues[string]>(
    renamed.map(({ stored, values }) => [stored?.tube_id, values.tube_id]),
  )
  const sources = renamed.map(({ stored }) => ({ sample_id: stored?.sample_id, tube_id: stored?.tube_id }))
  return (await derivedFrom(db, sources)).map(({ uuid, derived_from }) => ({
    entity: 'aliquot',
    uuid: String(uuid),
    values: { derived_from: codes.get(derived_from) },
  }))
}

/** A tube that is removed takes its events along to the tombstones, and one undo brings back all. */
export async function removalOfEvents(db: Kysely<Tables>, tubes: readonly Edit[]): Promise<Change[]> {
  const ids = tubes.map((tube) => Number(valueOf(tube, 'id')))
  const events = await rowsWhere(db, 'tube_events', 'aliquot_id', ids, ['uuid'])
  return events.map(({ uuid }) => ({ entity: 'tube_event', uuid: String(uuid), values: null }))
}
