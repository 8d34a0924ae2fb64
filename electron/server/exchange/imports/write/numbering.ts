import { type Entity, ENTITY_NAMES } from '../../../../domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId } from '../../../../domain/catalogue/identifiers.ts'
import { LINKS } from '../../../../domain/catalogue/structure.ts'
import { perEntity } from '../../../../domain/imports/outcomes.ts'
import { type Column, type Columns, inFull } from '../../../platform/db/columns.ts'
import type { Cell } from '../../../platform/db/store.ts'
import { reserveSerials } from '../../../store/changes/create.ts'
import { TABLE_OF } from '../../../store/rows/rows.ts'
import type { Writer } from '../../../store/changes/writer.ts'
import { textOf } from '../look-up.ts'
import type { PlanHeader, Ref, Step } from '../plan/steps.ts'
import { ascendingUuids, reserveIds, uuidSeed } from './ids.ts'

/** All that a commit adds to a plan's new rows. */
export interface Reservation extends Pick<PlanHeader, 'catalogNumbers' | 'sampleSerials'> {
  site: string
  now: string
  userId: number
  importId: number
  firstIds: Record<Entity, number>
  firstSerial: number
  seed: Uint8Array
}

/** Reserves the ids and catalogue numbers of the plan's new rows. */
export async function reserve(
  w: Writer,
  plan: PlanHeader,
  author: Pick<Reservation, 'userId' | 'importId'>,
): Promise<Reservation> {
  const firstIds = perEntity(() => 0)
  for (const entity of ENTITY_NAMES)
    firstIds[entity] = await reserveIds(w, TABLE_OF[entity], plan.counts.entities[entity].created)
  await w.db
    .updateTable('counters')
    .set({ value: plan.highestSerial })
    .where('name', '=', 'catalog_serial')
    .where('value', '<', plan.highestSerial)
    .execute()
  const firstSerial = await reserveSerials(w.db, plan.unnumberedHosts)
  const { catalogNumbers, sampleSerials } = plan
  const seed = uuidSeed(plan.counts.total.created)
  return { ...author, site: w.site, now: w.now, firstIds, firstSerial, seed, catalogNumbers, sampleSerials }
}

export function idOf({ firstIds }: Reservation, entity: Entity, ref: Ref): number {
  return ref > 0 ? ref : firstIds[entity] - ref - 1
}

/** Gives each new row of a step what the plan left open. Every step must go through it, in order. */
export function startNumbering(reserved: Reservation): (step: Step) => void {
  let serial = reserved.firstSerial
  const catalogNumbers = new Map<unknown, string | null>(reserved.catalogNumbers)
  const sampleSerials = new Map<unknown, number>(reserved.sampleSerials)
  const now = Date.parse(reserved.now)
  const newUuid = ascendingUuids(now, reserved.seed)

  function fillIds(entity: Entity, { rows, cells }: Columns): void {
    const column = (name: string): Column => inFull(cells[name], rows)
    const uuids = (cells.uuid = column('uuid').map((uuid) => uuid ?? newUuid()))
    if (entity === 'host') {
      const refs = column('id')
      cells.catalog_number = column('catalog_number').map((given, row) => {
        const number = textOf(given) ?? catalogNumber(reserved.site, serial++)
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

  return ({ entity, inserts, updates }) => {
    if (inserts.rows > 0) fillIds(entity, inserts)
    Object.assign(inserts.cells, {
      created_at: [reserved.now],
      modified: [reserved.now],
      created_by_id: [reserved.userId],
      import_id: [reserved.importId],
      ...(entity === 'host' && { owner_id: [reserved.userId] }),
    })
    for (const [name, target] of Object.entries({ ...LINKS, id: entity })) {
      const refs = inserts.cells[name]
      if (refs)
        inserts.cells[name] = refs.map((ref) => (ref === null ? null : idOf(reserved, target, Number(ref))))
    }
    for (const { after } of updates) {
      for (const [column, target] of Object.entries(LINKS))
        if (typeof after[column] === 'number') after[column] = idOf(reserved, target, after[column])
    }
  }
}
