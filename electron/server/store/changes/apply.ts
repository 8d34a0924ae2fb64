/*
 * The one way to write a record. A form's save is one change and an import is many, and each goes through the same
 * stages: find the row, complete it (`complete.ts`), check its keys (`uniqueness.ts`), then write it with its history.
 *
 *   await applyChanges(writer, [
 *     { entity: 'host', uuid, version: 3, values: { event_date: '2024-03-06' } },
 *     { entity: 'sample', values: { host_id: uuid, material_sample: 'sangue' } },
 *   ])
 *
 * Who may make a change, and whether its values make sense, is for the caller to check first.
 */
import { randomBytes, randomInt } from 'node:crypto'
import { v7 } from 'uuid'
import { CAPTURE_FIELDS, followCapture } from '../../../domain/catalogue/derive.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { invalid, notFound, staleVersion } from '../../platform/http/errors.ts'
import { groupPathogens } from '../list/pathogen-groups.ts'
import { type Cells, findEntity, parsedRowsWhere, rowsWhere } from '../rows/look-up.ts'
import {
  type Changes,
  filledFields,
  isEntity,
  keyColumns,
  type Kind,
  pick,
  type Stored,
} from '../rows/rows.ts'
import { removalOfAttachments } from './attachments.ts'
import { completeRows, findParents } from './complete.ts'
import { type Change, type Edit, type OnRefused, valueOf } from './edit.ts'
import { noteForFindings } from './findings.ts'
import { type Event, recordEvents } from './history.ts'
import { impliedEvents, noteEvents, takeImplied } from './implied-events.ts'
import { noteRows } from './journal.ts'
import { findOriginEdits, refuseOriginRemoval } from './origin.ts'
import { refusePlated } from './plated-tubes.ts'
import { refusePooled } from './pooled-tubes.ts'
import { refuseShipped } from './shipped-tubes.ts'
import { changesAnimal } from './split-pools.ts'
import { insertRows, removeRows, updateRows } from './statements.ts'
import { findOverdrafts, followNewCodes, freeEmptied, removalOfEvents } from './tube-life.ts'
import { sumEvents } from './tube-sums.ts'
import { findClashes } from './uniqueness.ts'
import type { Writer } from './writer.ts'

/** Neighbouring changes of one entity and one sort share their queries, unless two are of one row. */
function* batchesOf(changes: readonly Change[]): Generator<[Kind, Change[]]> {
  let batch: Change[] = []
  let named = new Set<unknown>()
  for (const [index, change] of changes.entries()) {
    batch.push(change)
    if (change.uuid) named.add(change.uuid)
    const next = changes[index + 1]
    if (next?.entity === change.entity && !next.values === !change.values && !named.has(next.uuid)) continue
    yield [change.entity, batch]
    batch = []
    named = new Set()
  }
}

/** Ascending UUIDs go at the end of their index. One call for all the random bytes costs a fifth of a call for each. */
function ascendingUuids(count: number): (index: number) => string {
  const [random, first, msecs] = [randomBytes(16 * count), randomInt(2 ** 30), Date.now()]
  return (index) => v7({ msecs, seq: first + index, random: random.subarray(16 * index, 16 * index + 16) })
}

async function findRows(writer: Writer, entity: Kind, changes: readonly Change[]): Promise<Edit[]> {
  const rows = await parsedRowsWhere(
    writer.db,
    entity,
    'uuid',
    changes.map(({ uuid }) => uuid ?? null),
  )
  const byUuid = new Map<unknown, LooseValues>(rows.map((row) => [row.uuid, row]))
  const permanentId = isEntity(entity) ? STRUCTURE[entity].permanentId : null
  const newUuid = ascendingUuids(changes.length)
  return changes.map((change, index) => {
    const stored = byUuid.get(change.uuid)
    const values = { ...change.values }
    if (!stored && (!change.values || typeof change.version === 'number'))
      throw notFound('Registro não encontrado.')
    if (typeof change.version === 'number' && change.version !== stored?.version) throw staleVersion(null)
    const isDraft = Boolean(values.is_draft ?? stored?.is_draft)
    const isNew = !stored || (Boolean(stored.is_draft) && !isDraft)
    const arrived = Boolean(writer.from ?? (!stored && change.uuid && permanentId && values[permanentId]))
    return {
      change,
      uuid: change.uuid ?? newUuid(index),
      named: Boolean(change.uuid),
      stored,
      values,
      parent: undefined,
      isNew,
      arrived,
      isDraft,
    }
  })
}

function placeInHistory(
  entity: Kind,
  edit: Edit,
): Pick<Event, 'entity' | 'entity_id' | 'host_id' | 'sample_id'> {
  const entity_id = Number(valueOf(edit, 'id'))
  const { parent } = edit
  if (entity === 'host') return { entity, entity_id, host_id: entity_id }
  if (entity === 'sample') return { entity, entity_id, host_id: Number(parent?.id), sample_id: entity_id }
  return parent
    ? { entity, entity_id, host_id: Number(parent.host_id), sample_id: Number(parent.id) || null }
    : { entity, entity_id }
}

function eventOf(writer: Writer, entity: Kind, { change, stored = {}, values, isNew, uuid }: Edit) {
  if (change.values && !isNew) {
    const names = Object.keys(values).filter((name) => name !== 'site')
    const action = writer.changeSet.kind === 'undo' ? 'undo' : 'update'
    return { action, before: pick(stored, names), after: pick(values, names), ...change.event }
  }
  // An import or a checklist is one event: what it makes carries its id, and what its undo removes leaves a tombstone.
  if (writer.changeSet.import_id || writer.changeSet.kind === 'checklist') return null
  const filled = filledFields(entity, { ...stored, ...values, uuid })
  // An event that comes back with its tube has its id already, and is no news.
  const action = entity === 'tube_event' && !change.values?.id ? String(values.kind) : 'create'
  return change.values ? { action, after: filled } : { action: 'delete', before: filled }
}

async function track(writer: Writer, entity: Kind, edits: readonly Edit[]): Promise<void> {
  if (entity === 'pathogen') writer.touchedPathogens = true
  noteForFindings(writer, entity, edits)
  const events: Event[] = []
  const finished = edits.filter(({ isDraft }) => !isDraft)
  for (const edit of finished) {
    const place = placeInHistory(entity, edit)
    if (place.host_id && entity !== 'attachment' && entity !== 'tube_event')
      writer.touchedHosts.add(place.host_id)
    // A sample that moves leaves a host behind.
    if (edit.stored?.host_id) writer.touchedHosts.add(Number(edit.stored.host_id))
    if (place.host_id && changesAnimal(entity, edit)) writer.regroupedHosts.add(place.host_id)
    const event = eventOf(writer, entity, edit)
    if (event) events.push({ ...place, ...event })
  }
  if (finished.length === 0) return
  // The lab sends its own history, with the real authors.
  await recordEvents(writer, writer.from === 'lab' ? [] : events)
  await noteRows(writer, entity, finished, (edit) => placeInHistory(entity, edit))
}

async function followCaptures(writer: Writer, hosts: readonly Edit[]): Promise<void> {
  const corrected = hosts.filter(
    ({ isNew, values }) => !isNew && CAPTURE_FIELDS.some((name) => name in values),
  )
  const byId = new Map(corrected.map((edit) => [edit.stored?.id, edit]))
  const samples = await parsedRowsWhere(writer.db, 'sample', 'host_id', [...byId.keys()].map(Number))
  const changes = samples.flatMap((sample): Change[] => {
    const { stored = {}, values = {} } = byId.get(sample.host_id) ?? {}
    return sample.is_draft
      ? []
      : [{ entity: 'sample', uuid: String(sample.uuid), values: followCapture(sample, stored, values) }]
  })
  await applyChanges(writer, changes)
}

async function followTubes(writer: Writer, tubes: readonly Edit[]): Promise<void> {
  for (const event of await impliedEvents(writer, tubes)) writer.tubeEvents.implied.push(event)
  // A file's own events come after its tubes, so an import adds the implied ones last.
  const events = writer.changeSet.kind === 'import' ? [] : takeImplied(writer)
  await applyChanges(writer, [...events, ...(await followNewCodes(writer.db, tubes))])
}

function keysOf(entity: Kind, edits: readonly Edit[]): Cells[] {
  return edits.map(({ stored, values }) => keyColumns(entity, stored ? { ...stored, ...values } : values))
}

async function saveRows(
  writer: Writer,
  entity: Kind,
  all: readonly Edit[],
  onRefused: OnRefused,
): Promise<void> {
  function without(edits: readonly Edit[], refused: Map<Edit, FieldErrors>): Edit[] {
    for (const [{ change }, errors] of refused) onRefused(change, errors)
    return edits.filter((edit) => !refused.has(edit))
  }
  let edits = without(all, await findParents(writer.db, entity, all))
  await applyChanges(writer, await completeRows(writer, entity, edits))
  if (entity === 'aliquot' && !writer.from) freeEmptied(edits)
  for (const edit of edits)
    if (edit.stored) edit.values = pick(edit.values, changedFields(edit.stored, edit.values))
  edits = without(edits, findOriginEdits(writer.changeSet, entity, edits))
  edits = edits.filter(({ stored, values }) => !stored || Object.keys(values).length > 0)
  if (writer.from !== 'lab') edits = without(edits, await findOverdrafts(writer, entity, edits))
  let keys = keysOf(entity, edits)
  const clashes = await findClashes(writer, entity, edits, keys)
  if (clashes.size > 0) keys = keysOf(entity, (edits = without(edits, clashes)))
  if (edits.length === 0) return
  await updateRows(writer, entity, edits, keys)
  await insertRows(writer, entity, edits, keys)
  await track(writer, entity, edits)
  if (entity === 'host' && writer.from !== 'lab') await followCaptures(writer, edits)
  if (entity === 'tube_event') {
    noteEvents(writer, edits)
    await sumEvents(writer, edits)
  }
  if (entity === 'aliquot' && !writer.from) await followTubes(writer, edits)
  // A positive pool may be a pathogen's only test, and a filter by its group must find it.
  if (entity === 'pool_result')
    await groupPathogens(
      writer,
      new Set(edits.map((edit) => String(valueOf(edit, 'patogeno_scientific_name')))),
    )
}

function refuseAll(_change: Change, errors: FieldErrors): never {
  throw invalid(errors)
}

/** Applies changes in order, as part of the writer's change set, and gives each row's id. One that changes nothing writes nothing. */
export async function applyChanges(
  writer: Writer,
  changes: readonly Change[],
  onRefused: OnRefused = refuseAll,
): Promise<number[]> {
  const ids: number[] = []
  for (const [entity, batch] of batchesOf(changes)) {
    const edits = await findRows(writer, entity, batch)
    if (batch[0]?.values) await saveRows(writer, entity, edits, onRefused)
    else {
      refuseOriginRemoval(writer.changeSet, entity, edits)
      if (entity === 'aliquot' && (writer.changeSet.kind !== 'undo' || writer.from))
        await refuseShipped(writer.db, edits)
      if (entity === 'aliquot') await refusePooled(writer.db, edits)
      // An undo has kept such a tube already, and a field copy's removal has waited for a person.
      if (entity === 'aliquot' && writer.changeSet.kind !== 'undo' && !writer.from)
        await refusePlated(writer.db, edits)
      await applyChanges(writer, await removalOfAttachments(writer.db, entity, edits))
      if (entity === 'aliquot') await applyChanges(writer, await removalOfEvents(writer.db, edits))
      await findParents(writer.db, entity, edits)
      await track(writer, entity, edits)
      await removeRows(writer, entity, edits, (edit) => placeInHistory(entity, edit))
      if (entity === 'tube_event') await sumEvents(writer, edits)
    }
    for (const edit of edits) ids.push(Number(valueOf(edit, 'id')))
  }
  return ids
}

async function applyOne<E extends Kind>(writer: Writer, change: Change & { entity: E }): Promise<Stored<E>> {
  const [id = 0] = await applyChanges(writer, [change])
  return (await findEntity(writer.db, change.entity, id)) as Stored<E>
}

export const UUID_REMOVED = 'Este registro foi removido, e o seu UUID não pode ser usado de novo.'

/** `applyChanges` for one new row. A UUID that some row has, or had, is a 400: that row's labels would name the new one. */
export async function insertEntity<E extends Kind>(
  writer: Writer,
  entity: E,
  given: Changes<E>,
): Promise<Stored<E>> {
  const { uuid = null, ...values } = given as LooseValues & { uuid?: string | null }
  if ((await parsedRowsWhere(writer.db, entity, 'uuid', [uuid])).length > 0)
    throw invalid({ uuid: ['Este UUID já existe.'] })
  if ((await rowsWhere(writer.db, 'tombstones', 'uuid', [uuid], ['uuid'])).length > 0)
    throw invalid({ uuid: [UUID_REMOVED] })
  return applyOne(writer, { entity, uuid, values })
}

export function updateEntity<E extends Kind>(
  writer: Writer,
  entity: E,
  { uuid }: { uuid: string },
  changes: Changes<E>,
  action?: string,
): Promise<Stored<E>> {
  const values = { ...(changes as LooseValues), uuid: undefined }
  return applyOne(writer, { entity, uuid, values, event: action ? { action } : undefined })
}

/** Leaves a tombstone. Hosts and samples that a person deletes go to the bin instead. */
export async function deleteEntity(writer: Writer, entity: Kind, { uuid }: { uuid: string }): Promise<void> {
  await applyChanges(writer, [{ entity, uuid, values: null }])
}
