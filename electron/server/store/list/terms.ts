import { detectionOf } from '../../../domain/diagnoses/detection.ts'
import type { Tx } from '../../platform/db/store.ts'
import { loadVocabularies } from '../rows/vocabularies.ts'
import { refreshRecords } from './refresh.ts'

/** Makes a change to the added terms, and the list follows: it holds a sample type's label, and what a technique finds. */
export async function changeTerms(tx: Tx, change: () => Promise<unknown>): Promise<void> {
  const { db } = tx
  const before = await loadVocabularies(db)
  await change()
  const after = await loadVocabularies(db)
  const materials = after.sample_type
    .filter(({ code, label }) => before.sample_type.some((it) => it.code === code && it.label !== label))
    .map(({ code }) => code)
  const techniques = after.technique
    .map(({ code }) => code)
    .filter((code) => detectionOf(before.technique, code) !== detectionOf(after.technique, code))

  const hosts = db.selectFrom('records').select('host_id').distinct()
  const tested = db.selectFrom('record_tests').select('seq').where('technique', 'in', techniques)
  const outdated = [
    ...(materials.length > 0 ? await hosts.where('material_sample', 'in', materials).execute() : []),
    ...(techniques.length > 0 ? await hosts.where('seq', 'in', tested).execute() : []),
  ]
  // Even with no record to change, what is remembered of a pool tested by that technique is outdated.
  if (materials.length + techniques.length > 0)
    await refreshRecords(
      tx,
      outdated.map(({ host_id }) => host_id),
    )
}
