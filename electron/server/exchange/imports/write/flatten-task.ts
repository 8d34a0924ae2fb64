import { on } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import type { MessagePort } from 'node:worker_threads'
import { blankValues, type Entity } from '../../../../domain/catalogue/entities.ts'
import { municipalityPoint } from '../../../../domain/places/points.ts'
import type { Columns } from '../../../platform/db/columns.ts'
import { createFlattener } from '../../../store/list/flatten.ts'
import { ScratchList } from '../../../store/list/prepared.ts'
import { SOURCE_COLUMNS, type Sources } from '../../../store/list/sources.ts'
import type { TaskEnv } from '../../../platform/threads/protocol.ts'
import { type Cells, slices } from '../look-up.ts'
import type { FlattenOrder, Part } from './new-records.ts'
import { readySteps } from './ready-steps.ts'

const HOSTS_PER_PART = 500

const NEEDED: Partial<Record<Entity, readonly string[]>> = {
  ...SOURCE_COLUMNS,
  diagnosis: [...SOURCE_COLUMNS.diagnosis, 'id', 'supersedes_id', 'superseded_by'],
}

function objectsOf({ rows, cells }: Columns, names: readonly string[]): Cells[] {
  const columns = names.map((name) => [name, cells[name] ?? []] as const)
  const first = blankValues(names) as Cells
  for (const [name, [cell = null]] of columns) first[name] = cell
  const objects = Array.from({ length: rows }, () => ({ ...first }))
  for (const [name, column] of columns)
    if (column.length > 1) objects.forEach((object, row) => (object[name] = column[row] ?? null))
  return objects
}

/** What `readSources` would find for the plan's new hosts. Nothing stored can be under one. */
function sourcesOf(parts: readonly [Entity, Cells[]][]): Sources {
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

async function readPlan({ db }: TaskEnv, { source }: FlattenOrder): Promise<Sources> {
  const parts: [Entity, Cells[]][] = []
  for await (const { entity, inserts } of readySteps(db.live.read, source)) {
    const names = NEEDED[entity]
    if (names) parts.push([entity, objectsOf(inserts, names)])
  }
  return sourcesOf(parts)
}

/** Makes the list's rows for one plan's new hosts. It stops when its port is closed. */
export default async function flattenPlan(env: TaskEnv, port: MessagePort): Promise<void> {
  let wanted = true
  port.once('close', () => (wanted = false))
  const first = await on(port, 'message', { close: ['close'] }).next()
  if (first.done) return
  const [order] = first.value as [FlattenOrder]
  const sources = await readPlan(env, order)
  const flatten = createFlattener(municipalityPoint)
  const scratch = new ScratchList(order.file)
  try {
    scratch.begin(order.schema)
    for (const hosts of slices(sources.hosts, HOSTS_PER_PART)) {
      await setImmediate()
      if (!wanted) return
      const records = flatten({ ...sources, hosts })
      const texts = JSON.stringify(records.map(({ row }) => row.search_text))
      port.postMessage({ hosts: hosts.length, rows: records.length, texts } satisfies Part)
      scratch.add(records)
    }
    scratch.commit(order.schema)
  } finally {
    scratch.close()
  }
  port.postMessage(null)
}
