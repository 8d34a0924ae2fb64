import { on } from 'node:events'
import type { Entity } from '../../../domain/catalogue/entities.ts'
import { municipalityPoint } from '../../../domain/places/points.ts'
import type { Cell } from '../../db/store.ts'
import { createFlattener } from '../../records/flatten.ts'
import { prepareRecords } from '../../records/prepared.ts'
import { SOURCE_COLUMNS, type Sources } from '../../records/sources.ts'
import type { TaskEnv } from '../../threads/protocol.ts'
import { type Cells, slices } from '../look-up.ts'
import { type PackedStep, type PlanHeader, type Step, unpackStep } from '../plan/steps.ts'
import { readStored } from '../staging.ts'
import type { FlattenOrder, Part } from './new-records.ts'
import { createNumbering } from './numbering.ts'

const HOSTS_PER_PART = 1000
/** Bounds the memory of the parts that wait to be inserted. */
const PARTS_AHEAD = 12

const COLUMNS: Partial<Record<Entity, readonly string[]>> = {
  ...SOURCE_COLUMNS,
  diagnosis: [...SOURCE_COLUMNS.diagnosis, 'id', 'supersedes_id', 'superseded_by'],
}

/** A step's new rows, as the database will hold them. */
function rowsOf({ entity, columns, inserts }: Step, tracking: Cells): Cells[] {
  const names = COLUMNS[entity]
  if (!names) return []
  const given = ['id', ...columns]
  const picks = names.map((name) => ({ name, at: given.indexOf(name) })).filter(({ at }) => at >= 0)
  const blank = Object.fromEntries(names.map((name): [string, Cell] => [name, tracking[name] ?? null]))
  return inserts.map((cells) => {
    const row = { ...blank }
    for (const { name, at } of picks) row[name] = cells[at] ?? null
    return row
  })
}

/** What `readSources` would find for the plan's new hosts. Nothing stored can be under one. */
async function plannedSources(
  { db }: TaskEnv,
  { jobId, userId, reservation }: FlattenOrder,
): Promise<Sources> {
  const plan = await readStored<PlanHeader>(db.live.read, 'import_steps', jobId, 0)
  const numbering = createNumbering(plan, reservation)
  const tracking = { owner_id: userId, created_by_id: userId, modified: reservation.instant }
  const parts: [Entity, Cells[]][] = []
  for (let number = 1; number <= plan.steps; number++) {
    const step = unpackStep(await readStored<PackedStep>(db.live.read, 'import_steps', jobId, number))
    numbering.number(step)
    parts.push([step.entity, rowsOf(step, tracking)])
  }
  const all = (entity: Entity): Cells[] => parts.flatMap(([its, rows]) => (its === entity ? rows : []))
  const diagnoses = all('diagnosis')
  const retests = new Map(diagnoses.map(({ supersedes_id, id }) => [supersedes_id, id]))
  for (const diagnosis of diagnoses) diagnosis.superseded_by = retests.get(diagnosis.id) ?? null
  const sources: Record<keyof Sources, unknown> = {
    hosts: all('host'),
    samplesOf: Map.groupBy(all('sample'), ({ host_id }) => host_id),
    aliquotsOf: Map.groupBy(all('aliquot'), ({ sample_id }) => sample_id),
    diagnosesOf: Map.groupBy(diagnoses, ({ sample_id }) => sample_id),
  }
  return sources as Sources
}

/** Makes the list's rows for a plan's new hosts, and writes nothing. Ends when its port is closed. */
export default async function flattenPlan(env: TaskEnv, order: FlattenOrder): Promise<void> {
  const taken = on(order.port, 'message', { close: ['close'] })
  const sources = await plannedSources(env, order)
  const flatten = createFlattener(municipalityPoint)
  let sent = 0
  for (const hosts of slices(sources.hosts, HOSTS_PER_PART)) {
    if (++sent > PARTS_AHEAD && (await taken.next()).done) return
    const part: Part = { hosts: hosts.length, records: prepareRecords(flatten({ ...sources, hosts })) }
    order.port.postMessage(part, [
      part.records.rows.buffer,
      part.records.tests.buffer,
      part.records.words.buffer,
    ])
  }
  while (!(await taken.next()).done);
}
