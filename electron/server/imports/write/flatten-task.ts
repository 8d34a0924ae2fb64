import { on } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import type { MessagePort } from 'node:worker_threads'
import { blankValues, type Entity } from '../../../domain/catalogue/entities.ts'
import { municipalityPoint } from '../../../domain/places/points.ts'
import { createFlattener } from '../../records/flatten.ts'
import { ScratchList } from '../../records/prepared.ts'
import { SOURCE_COLUMNS, type Sources } from '../../records/sources.ts'
import type { TaskEnv } from '../../threads/protocol.ts'
import { type Cells, slices } from '../look-up.ts'
import { type PackedStep, type PlanHeader, type Step, unpackStep } from '../plan/steps.ts'
import { readStored } from '../staging.ts'
import type { FlattenOrder, Part } from './new-records.ts'
import { createNumbering } from './numbering.ts'

const HOSTS_PER_PART = 500

const COLUMNS: Partial<Record<Entity, readonly string[]>> = {
  ...SOURCE_COLUMNS,
  diagnosis: [...SOURCE_COLUMNS.diagnosis, 'id', 'supersedes_id', 'superseded_by'],
}

/** A step's new rows, as the database will hold them. */
function rowsOf({ entity, inserts: { rows, cells } }: Step, tracking: Cells): Cells[] {
  const names = COLUMNS[entity]
  if (!names) return []
  const first = blankValues(names) as Cells
  for (const name of names) first[name] = cells[name]?.[0] ?? tracking[name] ?? null
  const made = Array.from({ length: rows }, () => ({ ...first }))
  for (const name of names) {
    const column = cells[name]
    if (column && column.length > 1) made.forEach((row, index) => (row[name] = column[index] ?? null))
  }
  return made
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

/** Waits for one order, and makes the list's rows for that plan's new hosts. It stops when its port is closed. */
export default async function flattenPlan(env: TaskEnv, port: MessagePort): Promise<void> {
  let wanted = true
  port.once('close', () => (wanted = false))
  const { value } = await on(port, 'message', { close: ['close'] }).next()
  const [order] = (value ?? []) as [FlattenOrder?]
  if (!order) return
  const sources = await plannedSources(env, order)
  const flatten = createFlattener(municipalityPoint)
  const scratch = new ScratchList(order.file)
  try {
    scratch.begin(order.schema)
    for (const hosts of slices(sources.hosts, HOSTS_PER_PART)) {
      await setImmediate()
      if (!wanted) return
      const records = flatten({ ...sources, hosts })
      const part: Part = { hosts: hosts.length, rows: records.length, words: scratch.add(records) }
      port.postMessage(part, [part.words.buffer])
    }
    scratch.commit(order.schema)
  } finally {
    scratch.close()
  }
  port.postMessage(null)
}
