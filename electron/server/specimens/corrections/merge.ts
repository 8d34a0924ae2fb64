import { followCapture } from '../../../domain/catalogue/derive.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { changedFields, checkRules } from '../../../domain/catalogue/rules.ts'
import { withCompanions } from '../../../domain/catalogue/structure.ts'
import { formerIds, mergeChoices } from '../../../domain/corrections/merge.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { attachmentsOf } from '../../store/changes/attachments.ts'
import type { Change } from '../../store/changes/edit.ts'
import { readValuesJson } from '../../store/changes/history.ts'
import { liftLabIds } from '../../store/changes/statements.ts'
import { changeSetId, type Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import { pick, type Stored } from '../../store/rows/rows.ts'

function mergedValues(kept: Stored<'host'>, merged: Stored<'host'>, take: readonly string[]): LooseValues {
  const choosable = mergeChoices(kept, merged).flat()
  const unknown = take.find((name) => !choosable.includes(name))
  if (unknown) throw invalid({ take: [`Os dois registros não diferem em "${unknown}".`] })
  const values = pick(merged, [...withCompanions('host', take)])
  const whole: LooseValues = { ...kept, ...values }
  const [broken] = checkRules('host', whole, 'import', changedFields(kept, values))
  if (broken) throw badRequest(`Os valores escolhidos não combinam. ${broken.message}.`)
  return {
    ...values,
    extras: merged.extras ? { ...merged.extras, ...kept.extras } : undefined,
    animal_link: kept.animal_link ?? merged.animal_link,
    former_ids: formerIds(kept, merged, whole.other_catalog_numbers),
  }
}

/** The merged host leaves a tombstone. Its samples go to the kept one with their codes, drafts and those in the bin too. */
export async function mergeHosts(
  writer: Writer,
  kept: Stored<'host'>,
  merged: Stored<'host'>,
  take: readonly string[],
) {
  const values = mergedValues(kept, merged, take)
  const samples = await parsedRowsWhere(writer.db, 'sample', 'host_id', [merged.id])
  const files = await attachmentsOf(writer.db, 'host', [merged.id])
  const ofSamples = (valuesOf: (sample: LooseValues) => LooseValues, action?: string) =>
    samples.map((sample): Change => ({
      entity: 'sample',
      uuid: String(sample.uuid),
      values: valuesOf(sample),
      event: action ? { action } : undefined,
    }))
  // The merged host goes before the kept one changes, since that one may take its lab id.
  await applyChanges(writer, [
    ...ofSamples(() => ({ host_id: kept.uuid }), 'move'),
    ...files.map(({ uuid }): Change => ({
      entity: 'attachment',
      uuid: String(uuid),
      values: { host_id: kept.uuid },
    })),
    { entity: 'host', uuid: merged.uuid, values: null },
    { entity: 'host', uuid: kept.uuid, values, event: { action: 'merge' } },
    ...ofSamples((sample) => (sample.is_draft ? {} : followCapture(sample, merged, { ...kept, ...values }))),
  ])
}

/** The first step of a merge's undo: the merged host must be there for its samples to go back to. */
export async function bringBackMerged(writer: Writer, setId: number): Promise<void> {
  Object.assign(writer.changeSet, { kind: 'undo', undoes_id: setId })
  await changeSetId(writer)
  // The kept host may hold the other's lab id. It gets its own key again with its old values.
  const kept = await writer.db
    .selectFrom('history')
    .select('entity_id')
    .where((eb) => eb.and({ change_set_id: setId, action: 'merge' }))
    .execute()
  await liftLabIds(
    writer,
    kept.map(({ entity_id }) => entity_id),
  )
  const tombstones = await writer.db
    .selectFrom('tombstones')
    .select(['uuid', 'content'])
    .where((eb) => eb.and({ change_set_id: setId, entity: 'host' }))
    .execute()
  for (const { uuid, content } of tombstones) {
    const row = readValuesJson(content)
    await applyChanges(writer, [
      { entity: 'host', uuid, values: { ...row, uuid: undefined, version: Number(row.version) + 1 } },
    ])
  }
}
