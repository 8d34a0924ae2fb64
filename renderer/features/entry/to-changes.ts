import { v7 as newUuid } from 'uuid'
import type { RequestedChange } from '../../../electron/domain/changes/schemas.ts'
import { kitSampleKey, sampleValues, tubeValues } from '../../../electron/domain/entry/kits.ts'
import { MAX_SELECTION } from '../../../electron/domain/records/filter.ts'
import { MAX_LISTED_TUBES } from '../../../electron/domain/tubes/schemas.ts'
import type { Plan } from './plan.ts'

/** A change, and where in the grid it came from. A host has no one column. */
export interface Sourced {
  change: RequestedChange
  row: number
  column?: string
  /** Of a sample that has labels to print. */
  tubes?: number
}

/**
 * All hosts, then samples, then tubes, so that the server writes each kind in bulk. The UUIDs are new at each attempt:
 * a grid that was saved just before a crash is then refused for its ids, and never taken for an edit.
 */
export function toChanges(plan: Plan, collector: string | null): Sourced[] {
  const hosts: Sourced[] = []
  const samples: Sourced[] = []
  const tubes: Sourced[] = []
  plan.rows.forEach((planned, row) => {
    if (!planned) return
    const host = newUuid()
    const { labels } = planned.animal
    hosts.push({
      row,
      change: { entity: 'host', uuid: host, values: planned.animal.values, label: labels?.catalog },
    })
    planned.animal.samples.forEach((taken, at) => {
      const sample = newUuid()
      const column = kitSampleKey(taken)
      const values = { ...sampleValues(taken), host, recorded_by: collector, mesmo_captura: true }
      const toPrint = !labels || labels.unprinted.has(taken) ? taken.tubes : undefined
      samples.push({ row, column, tubes: toPrint, change: { entity: 'sample', uuid: sample, values } })
      for (let number = 1; number <= taken.tubes; number++) {
        const slot = planned.slots[at]?.[number - 1]
        const place = slot && {
          ...slot,
          tube_status: 'armazenado',
          storage_location: taken.storage_location ?? slot.freezer,
        }
        const values = { ...tubeValues(taken), ...place, sample, material_entity: number }
        tubes.push({ row, column, change: { entity: 'aliquot', uuid: newUuid(), values } })
      }
    })
  })
  return [...hosts, ...samples, ...tubes]
}

/** The ids of the saved samples that lack labels, in batches that each fit one print of labels. */
export function labelBatches(sent: readonly Sourced[], ids: readonly number[]): number[][] {
  const batches: number[][] = []
  let tubesInBatch = 0
  sent.forEach(({ tubes }, index) => {
    if (tubes === undefined) return
    const last = batches.at(-1)
    const fits = last && last.length < MAX_SELECTION && tubesInBatch + tubes <= MAX_LISTED_TUBES
    tubesInBatch = (fits ? tubesInBatch : 0) + tubes
    if (fits) last.push(ids[index] ?? 0)
    else batches.push([ids[index] ?? 0])
  })
  return batches
}
