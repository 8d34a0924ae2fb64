import { setImmediate as letOthersRun } from 'node:timers/promises'
import { attachmentName } from '../../../domain/attachments/file-types.ts'
import { idKey, longestIds, possibleIds } from '../../../domain/attachments/ids-in-name.ts'
import type { Candidate, FileMatch } from '../../../domain/attachments/schemas.ts'
import { anyTable, rowsWhere, slices } from '../../store/rows/look-up.ts'
import { formerIdsIn } from '../../store/rows/rows.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { type Db, liveHosts, liveSamples } from '../../store/visibility/find.ts'

const PAGE = 2000

/** Each table, its column of ids, and a unique column to page by. `codes` has the printed ones, former ones included. */
const IDS = [
  ['codes', 'code', 'code'],
  ['hosts', 'other_catalog_numbers', 'id'],
  ['samples', 'other_sample_id', 'id'],
  ['aliquots', 'other_material_entity', 'id'],
  ['diagnoses', 'diagnostico_id', 'id'],
] as const

/** The UUIDs of the rows that each key names. No index knows keys, so every id is read, a page at a time. */
async function rowsNamed(db: Db, wanted: ReadonlySet<string>): Promise<Map<string, Set<string>>> {
  const named = new Map<string, Set<string>>()
  function note(id: unknown, uuid: unknown): void {
    const key = idKey(String(id))
    if (wanted.has(key)) named.set(key, (named.get(key) ?? new Set<string>()).add(String(uuid)))
  }
  const merged = db.selectFrom('hosts').select(['uuid', 'former_ids']).where('former_ids', 'is not', null)
  for (const { uuid, former_ids } of await merged.execute())
    for (const id of formerIdsIn(former_ids)) note(id, uuid)
  for (const [table, column, order] of IDS) {
    const query = anyTable(db)
      .selectFrom(table as string)
      .select([...new Set<string>([column, order, 'uuid'])])
      .where(column, 'is not', null)
      .orderBy(order)
      .limit(PAGE)
    for (let page = await query.execute(); page.length > 0;) {
      for (const row of page) note(row[column], row.uuid)
      await letOthersRun()
      page = await query.where(order, '>', page.at(-1)?.[order] ?? null).execute()
    }
  }
  return named
}

interface Target extends Omit<Candidate, 'attached'> {
  id: number
  host_id: number
}

const OF_HOST = [
  'hosts.id as host_id',
  'hosts.owner_id',
  'hosts.other_catalog_numbers',
  'hosts.scientific_name',
  'hosts.project',
] as const

/** By the UUID that was named, the row to attach to, if it is this person's. A tube stands for its sample. */
async function targetsOf(db: Db, actor: Actor, uuids: string[]): Promise<Map<string, Target>> {
  const hosts = liveHosts(db).select([...OF_HOST, 'id', 'uuid', 'catalog_number as code'])
  const samples = liveSamples(db).select([
    ...OF_HOST,
    'samples.id',
    'samples.uuid',
    'material_sample_id as code',
  ])
  const tubes = samples.innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
  const tests = liveSamples(db)
    .innerJoin('diagnoses', 'diagnoses.sample_id', 'samples.id')
    .select([...OF_HOST, 'diagnoses.id', 'diagnoses.uuid', 'diagnostico_id as code'])
  const targets = new Map<string, Target>()
  for (const slice of slices(uuids)) {
    const found = [
      ['host', await hosts.select('uuid as named').where('uuid', 'in', slice).execute()],
      ['sample', await samples.select('samples.uuid as named').where('samples.uuid', 'in', slice).execute()],
      ['sample', await tubes.select('aliquots.uuid as named').where('aliquots.uuid', 'in', slice).execute()],
      [
        'diagnosis',
        await tests.select('diagnoses.uuid as named').where('diagnoses.uuid', 'in', slice).execute(),
      ],
    ] as const
    for (const [entity, rows] of found) {
      for (const { named, id, uuid, host_id, owner_id, code, ...host } of rows) {
        const description = [host.other_catalog_numbers, host.scientific_name, host.project]
          .filter(Boolean)
          .join(' · ')
        if (owns(actor, owner_id))
          targets.set(named, { entity, id, uuid, host_id, code: code ?? '', description })
      }
    }
  }
  return targets
}

function fileKey(holder: string, id: unknown, name: unknown, size: unknown): string {
  return JSON.stringify([holder, id, name, size])
}

async function attachedTo(db: Db, targets: Iterable<Target>): Promise<Set<string>> {
  const attached = new Set<string>()
  for (const [entity, rows] of Map.groupBy(targets, (target) => target.entity)) {
    const ids = rows.map(({ id }) => id)
    for (const row of await rowsWhere(db, 'attachments', `${entity}_id`, ids))
      attached.add(fileKey(entity, row[`${entity}_id`], row.name, row.size))
  }
  return attached
}

/** Labs often give a sample its animal's id. That id then means the animal. */
function withoutOwnSamples(targets: Target[]): Target[] {
  const hosts = new Set(targets.filter(({ entity }) => entity === 'host').map(({ id }) => id))
  return targets.filter(({ entity, host_id }) => entity === 'host' || !hosts.has(host_id))
}

export async function matchFiles(
  db: Db,
  actor: Actor,
  files: readonly { path: string; size: number }[],
): Promise<FileMatch[]> {
  const read = []
  for (const page of slices(files, 100)) {
    read.push(...page.map((file) => ({ ...file, ids: possibleIds(file.path) })))
    await letOthersRun()
  }
  const named = await rowsNamed(db, new Set(read.flatMap(({ ids }) => ids.map(({ key }) => key))))
  const targets = await targetsOf(
    db,
    actor,
    [...named.values()].flatMap((uuids) => [...uuids]),
  )
  const attached = await attachedTo(db, targets.values())
  return read.map(({ path, size, ids }) => {
    const meant = longestIds(ids, (key) => named.has(key)).flatMap((key) =>
      withoutOwnSamples([...(named.get(key) ?? [])].flatMap((uuid) => targets.get(uuid) ?? [])),
    )
    const distinct = new Map(meant.map((target) => [target.uuid, target]))
    const candidates = Array.from(distinct.values(), ({ entity, id, uuid, code, description }) => ({
      entity,
      uuid,
      code,
      description,
      attached: attached.has(fileKey(entity, id, attachmentName(path), size)),
    }))
    return { path, candidates }
  })
}
