/* The lab's present state of what has changed since a copy's position, or of all that the copy is to hold. */
import { createHash } from 'node:crypto'
import { catalogNumber } from '../../../domain/catalogue/codes.ts'
import { serialsOf } from '../../../domain/preprinted/batch.ts'
import type { Carrier, Person } from '../../../domain/sync/schemas.ts'
import { fold } from '../../../domain/text.ts'
import type { Position } from '../../platform/settings/field-copy.ts'
import { holdersOf } from '../../store/identity/codes.ts'
import { readBatches } from '../../store/identity/preprinted.ts'
import { anyTable, type Cells, parsedRowsWhere, rowsWhere, slices, textOf } from '../../store/rows/look-up.ts'
import { type Kind, TABLE_OF } from '../../store/rows/rows.ts'
import { POLICY, SYNCED } from '../../store/rows/sync-policy.ts'
import { addedTerms } from '../../store/rows/vocabularies.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { Page, SyncRequest } from '../sync/messages.ts'
import { asPerson, type Copy, listIn, projectsOf } from './copies.ts'
import { portableRows, readFamilies } from './families.ts'
import { changeSetIdOf } from './receive.ts'

const HOSTS_PER_PAGE: Record<Carrier, number> = { network: 500, file: 10_000 }

/** How many hosts are looked at for one page, most of which may be of other projects. */
const HOSTS_PER_LOOK = 50_000

export const SCOPE_COLUMNS = ['id', 'uuid', 'owner_id', 'project', 'site', 'is_draft', 'version'] as const

export function scopeOf(copy: Copy) {
  const active = copy.members.filter(({ is_active }) => is_active)
  const owners = [...new Set(active.flatMap((member) => member.owners.map(({ id }) => id)))].sort(
    (a, b) => a - b,
  )
  const [projects, sites] = [projectsOf(copy)?.map(fold), listIn(copy.sites)]
  return {
    owners,
    digest: createHash('sha256')
      .update(JSON.stringify([owners, projects]))
      .digest('base64url'),
    /** An animal that was caught on this trip stays on the laptop, whatever project it was given. */
    holds: (host: Cells): boolean =>
      !host.is_draft &&
      owners.includes(Number(host.owner_id)) &&
      (!projects || projects.includes(fold(textOf(host.project) ?? '')) || sites.includes(String(host.site))),
  }
}
type Scope = ReturnType<typeof scopeOf>

export function touchedSince(db: Db, since: number, entity: Kind) {
  return db
    .selectFrom('touched_rows')
    .select('entity_id as id')
    .distinct()
    .where('change_set_id', '>', since)
    .where('entity', '=', entity)
}

/** The next hosts after `after`: those to send, those that the copy must let go of, and the last id if more follow. */
async function nextHosts(db: Db, scope: Scope, since: number | undefined, after: number, limit: number) {
  const owned = db
    .selectFrom('hosts')
    .select('id')
    .where('owner_id', 'in', [0, ...scope.owners])
    .where('id', '>', after)
  const query =
    since === undefined
      ? owned.orderBy('id').limit(HOSTS_PER_LOOK)
      : touchedSince(db, since, 'host')
          .where('entity_id', '>', after)
          .orderBy('entity_id')
          .limit(HOSTS_PER_LOOK)
  const ids = (await query.execute()).map(({ id }) => id)
  const [hosts, held]: [Cells[], Cells[]] = [[], []]
  for (const slice of slices(ids)) {
    if (held.length > limit) break
    const found = await rowsWhere(db, 'hosts', 'id', slice, SCOPE_COLUMNS)
    hosts.push(...found.sort((a, b) => Number(a.id) - Number(b.id)))
    held.push(...found.filter(scope.holds))
  }
  const last =
    held.length > limit ? Number(held[limit - 1]?.id) : ids.length === HOSTS_PER_LOOK ? ids.at(-1) : undefined
  const others = hosts.filter((host) => !scope.holds(host) && Number(host.id) <= (last ?? Infinity))
  return { sent: held.slice(0, limit), others, last }
}

async function readLists(db: Db, scope: Scope, since: number | undefined): Promise<Page['rows']> {
  const rows: Page['rows'][] = []
  for (const entity of SYNCED.filter((kind) => POLICY[kind] !== 'record')) {
    const query =
      since === undefined
        ? anyTable(db)
            .selectFrom(TABLE_OF[entity] as string)
            .select('id')
        : touchedSince(db, since, entity)
    const stored = await parsedRowsWhere(
      db,
      entity,
      'id',
      (await query.execute()).map(({ id }) => Number(id)),
    )
    const seen = stored.filter(
      (row) => POLICY[entity] !== 'group' || scope.owners.includes(Number(row.created_by_id)),
    )
    rows.push(
      await portableRows(
        db,
        entity,
        seen.map((row) => ({ stored: row, host: null })),
      ),
    )
  }
  return rows.flat()
}

/** Without these, a copy of one project would offer to print again the labels that are on another project's tubes. */
async function usedLabels(db: Db, scope: Scope): Promise<Page['codes']> {
  const batches = await readBatches(db, [0, ...scope.owners])
  const printed = batches.flatMap((batch) =>
    serialsOf(batch).map((serial) => catalogNumber(batch.site, serial)),
  )
  return [...(await holdersOf(db, printed))].flatMap(([code, uuid]) =>
    uuid ? { code: String(code), entity: 'host' as const, uuid } : [],
  )
}

/** A list is everybody's, but who added to it is not. */
async function readPeople(db: Db, copy: Copy, scope: Scope, page: Pick<Page, 'rows' | 'history'>) {
  const owners = await rowsWhere(db, 'users', 'id', scope.owners, ['id', 'uuid'])
  const mates = new Set<unknown>(owners.map(({ uuid }) => uuid))
  for (const { host, values } of page.rows)
    if (!host && !mates.has(values.created_by_id)) delete values.created_by_id
  const named = [
    ...mates,
    ...page.rows.map(({ values }) => values.created_by_id),
    ...page.history.map(({ user }) => user),
  ]
  const people = new Map<unknown, Person>()
  for (const { uuid, name } of await rowsWhere(db, 'users', 'uuid', named.map(textOf), ['uuid', 'name']))
    people.set(uuid, { uuid: String(uuid), name: String(name) })
  for (const member of copy.members) people.set(member.uuid, asPerson(member, member.is_active))

  const uuidOf = (id: unknown): string => String(owners.find((owner) => owner.id === id)?.uuid)
  const active = copy.members.flatMap(({ id, is_active }) => (is_active ? id : []))
  const joined = await rowsWhere(db, 'work_group_members', 'user_id', active)
  const members = await rowsWhere(
    db,
    'work_group_members',
    'group_id',
    joined.map(({ group_id }) => group_id ?? null),
  )
  const groups = await rowsWhere(
    db,
    'work_groups',
    'id',
    members.map(({ group_id }) => group_id ?? null),
  )
  const kits = await db
    .selectFrom('kits')
    .selectAll()
    .where('owner_id', 'in', [0, ...scope.owners])
    .execute()
  return {
    people: [...people.values()],
    groups: groups.map(({ id, name }) => ({
      name: String(name),
      members: members.flatMap(({ group_id, user_id }) => (group_id === id ? uuidOf(user_id) : [])),
    })),
    kits: kits.map(({ owner_id, ...kit }) => ({ ...kit, owner: uuidOf(owner_id) })),
  }
}

async function readTaxa(db: Db, had: string | null): Promise<Page['taxa']> {
  const counts = db
    .selectFrom('taxa')
    .select(({ fn }) => [
      fn.countAll().as('rows'),
      fn.max('id').as('last'),
      fn.max('modified').as('modified'),
    ])
  const stamp = JSON.stringify(await counts.execute())
  return stamp === had ? null : { stamp, rows: await db.selectFrom('taxa').selectAll().execute() }
}

/** A change of people or groups changes whose records the copy holds, and so starts it over. */
export async function readPage(
  db: Db,
  copy: Copy,
  request: SyncRequest,
  head: string,
): Promise<{ page: Page; since?: number }> {
  const scope = scopeOf(copy)
  const from: Pick<Position, 'since' | 'until' | 'after'> =
    request.position.scope === scope.digest ? request.position : { since: null, until: null, after: 0 }
  const since = await changeSetIdOf(db, from.since)
  const isFirst = from.after === 0
  const { sent, others, last } = await nextHosts(db, scope, since, from.after, HOSTS_PER_PAGE[request.by])
  const families = await readFamilies(
    db,
    sent.map(({ id }) => Number(id)),
  )
  const rows = [...(isFirst ? await readLists(db, scope, since) : []), ...families.rows]

  const tombstones = db
    .selectFrom('tombstones')
    .select(['uuid', 'entity', 'host_id'])
    .where('entity', 'in', SYNCED)
  const foreign = new Set<unknown>(others.map(({ id }) => id))
  const removed = (
    since === undefined ? [] : await tombstones.where('change_set_id', '>', since).execute()
  ).filter(({ host_id }) =>
    host_id === null
      ? isFirst
      : host_id > from.after && host_id <= (last ?? Infinity) && !foreign.has(host_id),
  )
  // A host that was never edited has never been another's, or in another project.
  const left = since === undefined ? [] : others.filter(({ version }) => version !== 1)
  const answered = await rowsWhere(db, 'change_sets', 'uuid', listIn(copy.answered), ['id', 'uuid'])
  const until = from.until ?? head
  const page: Page = {
    ...families,
    starts_over: since === undefined && isFirst,
    next: {
      scope: scope.digest,
      ...(last ? { since: from.since, until, after: last } : { since: until, until: null, after: 0 }),
    },
    covers:
      isFirst && !last
        ? answered.flatMap(({ id, uuid }) => (Number(id) >= (since ?? 0) ? String(uuid) : []))
        : [],
    hosts: [...sent, ...left, ...removed.filter(({ entity }) => entity === 'host')].map(({ uuid }) =>
      String(uuid),
    ),
    rows,
    codes: [...families.codes, ...(last || from.since === head ? [] : await usedLabels(db, scope))],
    removed: removed.map(({ uuid }) => uuid),
    ...(await readPeople(db, copy, scope, { rows, history: families.history })),
    terms: await addedTerms(db),
    taxa: await readTaxa(db, request.taxa),
    aliases: await db.selectFrom('row_aliases').selectAll().execute(),
  }
  return { page, since }
}
