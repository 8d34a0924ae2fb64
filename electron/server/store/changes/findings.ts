/*
 * Notifiable findings follow every change set, however it was made. `applyChanges` notes what may matter as it goes, with
 * no query, and the transaction ends by raising, withdrawing and announcing findings.
 */
import {
  poolsBehind,
  positivesLeftStanding,
  positivesOutOfBin,
  raisedFindings,
  recheckedFindings,
  type FindingChange,
} from '../findings/follow.ts'
import { tellOwners } from '../findings/notices.ts'
import { createMatcher, type Matcher } from '../findings/positives.ts'
import { rowsWhere, slices } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import { applyChanges } from './apply.ts'
import { type Edit, valueOf } from './edit.ts'
import type { Writer } from './writer.ts'

export interface FindingNotes {
  /** The UUIDs of the tests that became positive, by the name of their target and of the agent found. */
  positives: Map<string, string[]>
  /** What a finding may rest on, and has changed: the ids of hosts and of samples, and the UUIDs of samples and tests. */
  hostIds: Set<number>
  sampleIds: Set<number>
  uuids: Set<string>
  /** The ids of the hosts and of the samples that left the bin. */
  restoredHosts: Set<number>
  restoredSamples: Set<number>
  /** The ids of the tests that a retest no longer replaces. */
  standing: Set<number>
  /** The codes of the pools whose one animal lost their positive. The finding is then the pool's. */
  pools: Set<string>
  /** The findings that took a new state, here or on the computer that they come from. */
  news: Set<string>
}

export function noFindingNotes(): FindingNotes {
  return {
    positives: new Map(),
    hostIds: new Set(),
    sampleIds: new Set(),
    uuids: new Set(),
    restoredHosts: new Set(),
    restoredSamples: new Set(),
    standing: new Set(),
    pools: new Set(),
    news: new Set(),
  }
}

const NAMES = ['patogeno_scientific_name', 'agent_found']

/** The columns of a host or a sample that say whether a finding counts, and what it is called. */
const OF_SUBJECT = ['deleted_at', 'other_catalog_numbers', 'material_sample_id', 'host_id']

function notePositive({ positives }: FindingNotes, uuid: string, names: readonly unknown[]): void {
  for (const name of names)
    if (typeof name === 'string' && !positives.get(name)?.push(uuid)) positives.set(name, [uuid])
}

function noteTest(notes: FindingNotes, edit: Edit): void {
  const { stored, values, change, uuid } = edit
  const isPositive = valueOf(edit, 'sample_attribute') === 'positivo'
  const isRetest = Boolean(values.supersedes_id ?? stored?.supersedes_id)
  if (isRetest || (stored && (isPositive || stored.sample_attribute === 'positivo'))) {
    notes.uuids.add(uuid)
    if (valueOf(edit, 'sample_id')) notes.sampleIds.add(Number(valueOf(edit, 'sample_id')))
  }
  if (stored?.supersedes_id && (!change.values || 'supersedes_id' in values))
    notes.standing.add(Number(stored.supersedes_id))
  if (isPositive && !change.values && stored?.pool_code) notes.pools.add(String(stored.pool_code))
  // Another laboratory answers for its own results.
  if (!isPositive || !change.values || valueOf(edit, 'origin_lab')) return
  if (stored && !['sample_attribute', ...NAMES].some((name) => name in values)) return
  const names = NAMES.map((column) => valueOf(edit, column))
  notePositive(notes, uuid, names)
}

export function noteForFindings(
  { findingNotes: notes, changeSet }: Writer,
  entity: Kind,
  edits: readonly Edit[],
): void {
  if (entity === 'diagnosis' || entity === 'pool_result')
    for (const edit of edits) {
      noteTest(notes, edit)
      // It may be a positive that is brought back.
      if (changeSet.kind === 'undo' && edit.values.sample_attribute === 'positivo') notes.uuids.add(edit.uuid)
    }
  else if (entity === 'host' || entity === 'sample')
    for (const { stored, values, change, uuid } of edits) {
      if (!stored || (change.values && !OF_SUBJECT.some((name) => name in values))) continue
      if (entity === 'host') notes.hostIds.add(Number(stored.id))
      else notes.uuids.add(uuid)
      if (stored.deleted_at && values.deleted_at === null)
        notes[entity === 'host' ? 'restoredHosts' : 'restoredSamples'].add(Number(stored.id))
    }
  else if (entity === 'finding') for (const { uuid, values } of edits) if (values.state) notes.news.add(uuid)
}

async function apply(writer: Writer, changes: readonly FindingChange[]): Promise<void> {
  for (const slice of slices(changes))
    await applyChanges(
      writer,
      slice.map((change) => ({ entity: 'finding', ...change })),
    )
}

export async function followFindings(writer: Writer): Promise<void> {
  const { db, changeSet, findingNotes: notes } = writer
  let made: Promise<Matcher> | undefined
  const matcher = () => (made ??= createMatcher(db))
  const samples = [
    ...(await rowsWhere(db, 'samples', 'id', notes.sampleIds, ['uuid'])),
    ...(await rowsWhere(db, 'samples', 'host_id', notes.hostIds, ['uuid'])),
  ]
  const changed = [...notes.uuids, ...samples.map(({ uuid }) => String(uuid))]
  const rechecked = await recheckedFindings(db, changed, matcher)
  await apply(writer, rechecked)
  for (const code of await poolsBehind(db, rechecked)) notes.pools.add(code)
  const pools = await rowsWhere(db, 'pools', 'code', notes.pools, ['uuid'])
  const pooled = await rowsWhere(
    db,
    'pool_results',
    'pool_uuid',
    pools.map(({ uuid }) => String(uuid)),
  )
  const restored = [
    ...(await rowsWhere(db, 'samples', 'id', notes.restoredSamples, ['uuid'])),
    ...(await rowsWhere(db, 'samples', 'host_id', notes.restoredHosts, ['uuid'])),
  ].map(({ uuid }) => String(uuid))
  for (const { test_uuid, pathogen, agent_found } of await positivesOutOfBin(db, restored, matcher))
    notePositive(notes, test_uuid, [pathogen, agent_found])
  for (const test of [...(await positivesLeftStanding(db, notes.standing)), ...pooled])
    notePositive(notes, String(test.uuid), [test.patogeno_scientific_name, test.agent_found])
  if (notes.positives.size > 0)
    await apply(writer, await raisedFindings(db, notes.positives, await matcher(), changeSet.kind === 'undo'))
  await tellOwners(writer, [...notes.news], changeSet.kind === 'import')
  for (const noted of Object.values(notes) as { clear(): void }[]) noted.clear()
}
