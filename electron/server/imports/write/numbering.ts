import { randomBytes } from 'node:crypto'
import { type Entity, ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId } from '../../../domain/catalogue/identifiers.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import type { Cell } from '../../db/store.ts'
import { reserveSerials } from '../../entities/create.ts'
import { TABLE_OF } from '../../entities/rows.ts'
import type { Writer } from '../../entities/writer.ts'
import { textOf } from '../look-up.ts'
import { LINKS, type PlanHeader, type Ref, type Step } from '../plan/steps.ts'
import { ascendingUuids, reserveIds } from './ids.ts'

type Column = (name: string) => number

/** With the plan, all that decides the new rows' ids: two threads that are given it number them alike. */
export interface Reservation {
  site: string
  instant: string
  firstIds: Record<Entity, number>
  firstSerial: number
  secret: Uint8Array
}

export async function reserveNumbers(w: Writer, plan: PlanHeader): Promise<Reservation> {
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
  return { site: w.site, instant: w.now, firstIds, firstSerial, secret: randomBytes(32) }
}

/** Gives each new row the ids that the plan left open. Every step must go through `number`, in order. */
export function createNumbering(
  plan: PlanHeader,
  { site, instant, firstIds, firstSerial, secret }: Reservation,
) {
  let serial = firstSerial
  const catalogNumbers = new Map<unknown, string | null>(plan.catalogNumbers)
  const sampleSerials = new Map<unknown, number>(plan.sampleSerials)
  const now = Date.parse(instant)
  const newUuid = ascendingUuids(now, secret)

  const namers: Partial<Record<Entity, (at: Column) => (row: Cell[]) => void>> = {
    host(at) {
      const number = at('catalog_number')
      return (row) => catalogNumbers.set(row[0], textOf((row[number] ??= catalogNumber(site, serial++))))
    },
    sample(at) {
      const [id, host] = [at('material_sample_id'), at('host_id')]
      return (row) => {
        if (row[id] !== null) return
        const next = (sampleSerials.get(row[host]) ?? 0) + 1
        sampleSerials.set(row[host], next)
        row[id] = sampleId(catalogNumbers.get(row[host]) ?? null, next)
      }
    },
    diagnosis(at) {
      const [id, uuid] = [at('diagnostico_id'), at('uuid')]
      return (row) => (row[id] ??= diagnosisId(now, String(row[uuid])))
    },
  }

  const idOf = (entity: Entity, ref: Ref): number => (ref > 0 ? ref : firstIds[entity] - ref - 1)

  function number({ entity, columns, inserts, updates }: Step): void {
    const at: Column = (name) => columns.indexOf(name) + 1
    const links = Object.entries(LINKS).flatMap(([name, target]) =>
      at(name) ? [{ index: at(name), target }] : [],
    )
    links.push({ index: 0, target: entity })
    const name = namers[entity]?.(at)
    const uuid = at('uuid')
    for (const row of inserts) {
      row[uuid] ??= newUuid()
      name?.(row)
      for (const { index, target } of links)
        if (row[index] !== null) row[index] = idOf(target, Number(row[index]))
    }
    for (const { after } of updates) {
      for (const [column, target] of Object.entries(LINKS))
        if (typeof after[column] === 'number') after[column] = idOf(target, after[column])
    }
  }

  return { idOf, number }
}
