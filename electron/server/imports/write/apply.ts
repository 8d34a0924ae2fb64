import { sql } from 'kysely'
import { type Entity, ENTITY_NAMES } from '../../../domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId } from '../../../domain/catalogue/identifiers.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import type { Cell } from '../../db/store.ts'
import { reserveSerials } from '../../entities/create.ts'
import { TABLE_OF } from '../../entities/rows.ts'
import type { Writer } from '../../entities/writer.ts'
import { textOf } from '../look-up.ts'
import { liftTubes } from '../places.ts'
import { LINKS, type PackedStep, type PlanHeader, type Ref, type Step, unpackStep } from '../plan/steps.ts'
import { partOf, type Run, type Span } from '../run.ts'
import { readStored } from '../staging.ts'
import { applyChanges } from './changes.ts'
import { ascendingUuids, reserveIds } from './ids.ts'
import { refreshHosts } from './refresh-hosts.ts'

/** From this many rows on, PostgreSQL's statistics of before the import would lead it to scan where it should seek. */
const ANALYSE_FROM_ROWS = 2000

type Column = (name: string) => number

/** Gives each new row the ids that the plan left open. */
async function openNumbering(w: Writer, plan: PlanHeader) {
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

  const namers: Partial<Record<Entity, (at: Column) => (row: Cell[]) => void>> = {
    host(at) {
      const number = at('catalog_number')
      return (row) => catalogNumbers.set(row[0], textOf((row[number] ??= catalogNumber(w.site, serial++))))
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

export async function applyPlan(
  run: Run,
  w: Writer,
  plan: PlanHeader,
  importId: number,
  span: Span,
): Promise<void> {
  const { jobId, importer } = run.order
  const numbering = await openNumbering(w, plan)
  const total = plan.counts.total.created + plan.counts.total.updated
  const writing = partOf(span, [0, 0.4])
  await liftTubes(w.db, plan.movedTubes)

  let done = 0
  for (let number = 1; number <= plan.steps; number++) {
    await run.report('writing', done, total, writing)
    const step = unpackStep(await readStored<PackedStep>(run.env.db.live.read, 'import_steps', jobId, number))
    const { entity, columns, inserts, updates } = step
    numbering.number(step)
    const tracking = {
      created_at: w.now,
      modified: w.now,
      created_by_id: importer.userId,
      import_id: importId,
      ...(entity === 'host' && { owner_id: importer.userId }),
    }
    const tracked = Object.values(tracking)
    for (const row of inserts) row.push(...tracked)
    await w.insertMany(TABLE_OF[entity], ['id', ...columns, ...Object.keys(tracking)], inserts)
    await applyChanges(w, entity, updates, { action: 'update', importId })
    done += inserts.length + updates.length
  }

  if (w.dialect === 'postgres' && total >= ANALYSE_FROM_ROWS)
    await sql`analyze hosts (id), samples (id, host_id), aliquots (id, sample_id), diagnoses (id, sample_id)`.execute(
      w.db,
    )
  const hostIds = plan.touchedHosts.map((ref) => numbering.idOf('host', ref))
  await refreshHosts(run, w, hostIds, partOf(span, [0.4, 0.97]))
}
