/*
 * Gives a new host that names a printed label all the codes that were printed with it. A sample finds its code by its
 * material and body part, and a tube by its number: never by their order, which changes with what was taken.
 */
import type { RequestedChange } from '../../../domain/changes/schemas.ts'
import { kitSampleKey } from '../../../domain/entry/kits.ts'
import { alreadyUsed, findPrinted, NOT_PRINTED, printedFor } from '../../../domain/preprinted/batch.ts'
import type { Change } from '../../store/changes/edit.ts'
import { holdersOf } from '../../store/identity/codes.ts'
import { readBatches } from '../../store/identity/preprinted.ts'
import { textOf, valuesInUse } from '../../store/rows/look-up.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { addRowErrors, type Checked } from './check.ts'

/** Where a printed code belongs: under which row of the request, and as what. */
function placeOf({ entity, values }: Change): string | undefined {
  if (entity === 'aliquot') return `${values?.sample_id} ${values?.material_entity}`
  if (entity !== 'sample') return undefined
  const kind = { material_sample: String(values?.material_sample), body_part: textOf(values?.body_part) }
  return `${values?.host_id} ${kitSampleKey(kind)}`
}

export async function giveLabels(
  db: Db,
  actor: Actor,
  requested: readonly RequestedChange[],
  { changes, errors }: Checked,
): Promise<void> {
  if (!requested.some(({ label }) => label)) return
  const batches = await readBatches(db, actor.ownerIds)
  const labelled = [...changes].flatMap(([change, index]) => {
    const label = requested[index]?.label
    return label ? [{ change, index, printed: findPrinted(batches, label) }] : []
  })
  const holders = await holdersOf(
    db,
    labelled.map(({ printed }) => printed?.catalog ?? null),
  )
  const stored = await valuesInUse(
    db,
    'hosts',
    'uuid',
    labelled.map(({ change }) => change.uuid ?? null),
  )

  const waiting = new Map<string | undefined, { code: string; tubes?: string[] }>()
  for (const { change, index, printed } of labelled) {
    const refuse = (message: string) => addRowErrors(errors, index, { label: [message] })
    if (change.entity !== 'host' || stored.has(change.uuid ?? null))
      refuse('Só um animal novo recebe etiquetas de campo.')
    else if (!printed) refuse(NOT_PRINTED)
    else if (holders.get(printed.catalog)) refuse(alreadyUsed(printed.catalog))
    else {
      change.code = printed.catalog
      holders.set(printed.catalog, change.uuid ?? null)
      for (const each of printedFor(printed.catalog, printed.batch.samples))
        waiting.set(`${change.uuid} ${kitSampleKey(each.sample)}`, each)
    }
  }
  // Parents come first.
  for (const change of changes.keys()) {
    const place = placeOf(change)
    const printed = waiting.get(place)
    if (!printed) continue
    waiting.delete(place)
    change.code = printed.code
    printed.tubes?.forEach((code, at) => waiting.set(`${change.uuid} ${at + 1}`, { code }))
  }
}
