import { on } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import type { MessagePort } from 'node:worker_threads'
import { blankValues, type Entity } from '../../../domain/catalogue/entities.ts'
import { municipalityPoint } from '../../../domain/places/points.ts'
import type { Columns } from '../../db/columns.ts'
import { createFlattener } from '../../records/flatten.ts'
import { ScratchList } from '../../records/prepared.ts'
import type { Sources } from '../../records/sources.ts'
import type { TaskEnv } from '../../threads/protocol.ts'
import { type Cells, slices } from '../look-up.ts'
import { type PackedStep, unpackStep } from '../plan/steps.ts'
import type { FlattenOrder, Part } from './new-records.ts'

const HOSTS_PER_PART = 500

function objectsOf({ rows, cells }: Columns): Cells[] {
  const columns = Object.entries(cells)
  const first = blankValues(Object.keys(cells)) as Cells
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

/** A plan's new rows come step by step, and then the order. Null if the port is closed first. */
async function receive(port: MessagePort): Promise<[FlattenOrder, Sources] | null> {
  const parts: [Entity, Cells[]][] = []
  for await (const [message] of on(port, 'message', { close: ['close'] })) {
    const next = message as PackedStep | FlattenOrder
    if ('file' in next) return [next, sourcesOf(parts)]
    parts.push([next.entity, objectsOf(unpackStep(next).inserts)])
  }
  return null
}

/** Makes the list's rows for one plan's new hosts. It stops when its port is closed. */
export default async function flattenPlan(_env: TaskEnv, port: MessagePort): Promise<void> {
  let wanted = true
  port.once('close', () => (wanted = false))
  const [order, sources] = (await receive(port)) ?? []
  if (!order || !sources) return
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
