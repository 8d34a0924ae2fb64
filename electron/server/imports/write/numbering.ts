import { type Entity, ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId } from '../../../domain/catalogue/identifiers.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import { type Column, type Columns, inFull } from '../../db/columns.ts'
import type { Cell } from '../../db/store.ts'
import { reserveSerials } from '../../entities/create.ts'
import { TABLE_OF } from '../../entities/rows.ts'
import type { Writer } from '../../entities/writer.ts'
import { textOf } from '../look-up.ts'
import { LINKS, type PlanHeader, type Ref, type Step } from '../plan/steps.ts'
import { ascendingUuids, reserveIds } from './ids.ts'

export interface Numbering {
  idOf(entity: Entity, ref: Ref): number
  /** Gives each new row the ids that the plan left open. Every step must go through it, in order. */
  number(step: Step): void
}

/** Reserves the ids and catalogue numbers of the plan's new rows. */
export async function startNumbering(w: Writer, plan: PlanHeader): Promise<Numbering> {
  const firstIds = perEntity(() => 0)
  for (const entity of ENTITY_NAMES)
    firstIds[entity] = await reserveIds(w, TABLE_OF[entity], plan.counts.entities[entity].created)
  await w.db
    .updateTable('counters')
    .set({ value: plan.highestSerial })
    .where('name', '=', 'catalog_serial')
    .where('value', '<', plan.highestSerial)
    .execute()
  let serial = await reserveSerials(w.db, plan.unnumberedHosts)
  const catalogNumbers = new Map<unknown, string | null>(plan.catalogNumbers)
  const sampleSerials = new Map<unknown, number>(plan.sampleSerials)
  const now = Date.parse(w.now)
  const newUuid = ascendingUuids(now)

  const idOf = (entity: Entity, ref: Ref): number => (ref > 0 ? ref : firstIds[entity] - ref - 1)

  function fillIds(entity: Entity, { rows, cells }: Columns): void {
    const column = (name: string): Column => inFull(cells[name], rows)
    const uuids = (cells.uuid = column('uuid').map((uuid) => uuid ?? newUuid()))
    if (entity === 'host') {
      const refs = column('id')
      cells.catalog_number = column('catalog_number').map((given, row) => {
        const number = textOf(given) ?? catalogNumber(w.site, serial++)
        catalogNumbers.set(refs[row], number)
        return number
      })
    } else if (entity === 'sample') {
      const hosts = column('host_id')
      cells.material_sample_id = column('material_sample_id').map((id, row) => id ?? nextSampleId(hosts[row]))
    } else if (entity === 'diagnosis')
      cells.diagnostico_id = column('diagnostico_id').map(
        (id, row) => id ?? diagnosisId(now, String(uuids[row])),
      )
  }

  function nextSampleId(host: Cell | undefined): string {
    const next = (sampleSerials.get(host) ?? 0) + 1
    sampleSerials.set(host, next)
    return sampleId(catalogNumbers.get(host) ?? null, next)
  }

  function number({ entity, inserts, updates }: Step): void {
    if (inserts.rows > 0) fillIds(entity, inserts)
    for (const [name, target] of Object.entries({ ...LINKS, id: entity })) {
      const refs = inserts.cells[name]
      if (refs) inserts.cells[name] = refs.map((ref) => (ref === null ? null : idOf(target, Number(ref))))
    }
    for (const { after } of updates) {
      for (const [column, target] of Object.entries(LINKS))
        if (typeof after[column] === 'number') after[column] = idOf(target, after[column])
    }
  }

  return { idOf, number }
}
