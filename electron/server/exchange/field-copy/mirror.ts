/* What a copy takes from its lab as it is: people, groups, terms, species and history. */
import type { Person } from '../../../domain/sync/schemas.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { addSyncSet, changeSetId, type Writer } from '../../store/changes/writer.ts'
import { changeTerms } from '../../store/list/terms.ts'
import { anyTable, type Cells, rowsWhere, slices } from '../../store/rows/look-up.ts'
import { type Kind, TABLE_OF } from '../../store/rows/rows.ts'
import type { Page, SentEvent } from '../sync/messages.ts'

/** Somebody who has not enrolled here has no password, and cannot sign in. */
export async function mirrorPeople({ db }: Tx, people: readonly Person[]): Promise<void> {
  for (const { uuid, name, account } of people) {
    const nobody = { email: `${uuid}@campo.invalid`, is_active: 0 }
    const row = account && {
      ...account,
      is_staff: Number(account.is_staff),
      is_researcher: Number(account.is_researcher),
      is_active: Number(account.is_active),
    }
    // An address may have passed from one account to another.
    if (row)
      await db
        .updateTable('users')
        .set((eb) => ({ email: eb('uuid', '||', '@campo.invalid') }))
        .where('email', '=', row.email)
        .where('uuid', '<>', uuid)
        .execute()
    await db
      .insertInto('users')
      .values({ uuid, name, password_hash: '', created_at: new Date().toISOString(), ...(row ?? nobody) })
      .onConflict((conflict) => conflict.column('uuid').doUpdateSet({ name, ...row }))
      .execute()
  }
}

async function replaceAll(tx: Tx, table: keyof Tables, rows: readonly Cells[]): Promise<void> {
  await anyTable(tx.db)
    .deleteFrom(table as string)
    .execute()
  if (rows.length > 0) await tx.insertColumns(table, columnsOfObjects(rows))
}

async function idsOf(
  { db }: Tx,
  table: keyof Tables,
  uuids: Iterable<string | null>,
): Promise<Map<unknown, number>> {
  return new Map(
    (await rowsWhere(db, table, 'uuid', uuids, ['id', 'uuid'])).map(({ id, uuid }) => [uuid, Number(id)]),
  )
}

export async function mirrorLists(
  writer: Writer,
  { people, groups, terms, taxa, aliases }: Page,
): Promise<void> {
  await mirrorPeople(writer, people)
  const ids = await idsOf(
    writer,
    'users',
    people.map(({ uuid }) => uuid),
  )
  await replaceAll(
    writer,
    'work_groups',
    groups.map(({ name }, at) => ({ id: at + 1, name, created_at: writer.now })),
  )
  await replaceAll(
    writer,
    'work_group_members',
    groups.flatMap(({ members }, at) =>
      members.map((uuid) => ({ group_id: at + 1, user_id: ids.get(uuid) ?? null })),
    ),
  )
  await changeTerms(writer, () => replaceAll(writer, 'vocabulary_terms', terms))
  await replaceAll(writer, 'row_aliases', aliases)
  if (taxa) await replaceAll(writer, 'taxa', taxa.rows)
}

/** A grid's draft names its kit by id, so a kit keeps the one that it has here. */
export async function mirrorKits(tx: Tx, kits: Page['kits']): Promise<void> {
  const owners = await idsOf(
    tx,
    'users',
    kits.map(({ owner }) => owner),
  )
  const stored = await tx.db.selectFrom('kits').selectAll().execute()
  const rows = kits.map(({ owner, ...kit }) => {
    const owner_id = owners.get(owner) ?? 0
    return {
      kit: { ...kit, owner_id },
      own: stored.find((each) => each.owner_id === owner_id && each.name === kit.name),
    }
  })
  const taken = new Set(rows.map(({ own }) => own?.id))
  let last = Math.max(0, ...[...kits, ...stored].map(({ id }) => id))
  await replaceAll(
    tx,
    'kits',
    rows.map(({ kit, own }) => ({
      ...kit,
      id: own?.id ?? (taken.has(kit.id) ? ++last : kit.id),
      version: own ? own.version + Number(own.content !== kit.content) : kit.version,
    })),
  )
}

export async function mirrorCodes({ db }: Tx, codes: Page['codes']): Promise<void> {
  for (const slice of slices(codes))
    await db
      .insertInto('codes')
      .values(slice)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
}

/** The lab's events are in change sets of nobody's, so that none is undone here. Each reason needs one of its own. */
async function changeSetsFor(
  writer: Writer,
  reasons: Iterable<string | null>,
): Promise<Map<unknown, number>> {
  const sets = new Map<unknown, number>([[null, await changeSetId(writer)]])
  for (const reason of new Set(reasons))
    if (reason !== null) sets.set(reason, await addSyncSet(writer, reason))
  return sets
}

/** Adds the events that the copy lacks. Its own come back from the lab too, and are known by their author and instant. */
export async function mirrorHistory(writer: Writer, events: readonly SentEvent[]): Promise<void> {
  const ids = new Map<Kind, Map<unknown, number>>()
  for (const [entity, own] of Map.groupBy(events, (event) => event.entity))
    ids.set(
      entity,
      await idsOf(
        writer,
        TABLE_OF[entity],
        own.map(({ uuid }) => uuid),
      ),
    )
  const hosts = await idsOf(
    writer,
    'hosts',
    events.map(({ host }) => host),
  )
  const samples = await idsOf(
    writer,
    'samples',
    events.map(({ sample }) => sample),
  )
  const users = await idsOf(
    writer,
    'users',
    events.map(({ user }) => user),
  )

  const keyOf = (row: Cells): string => [row.host_id, row.sample_id, row.entity, row.user_id, row.at].join()
  const columns = ['host_id', 'sample_id', 'entity', 'user_id', 'at']
  const had = new Set((await rowsWhere(writer.db, 'history', 'host_id', hosts.values(), columns)).map(keyOf))
  const fresh = events.flatMap(({ uuid, host, sample, user, reason, ...event }) => {
    // A row that the lab removed has no id here, so it keeps the lab's, where no row of ours can have it.
    const entity_id = uuid ? ids.get(event.entity)?.get(uuid) : -event.entity_id
    const [host_id, sample_id] = [hosts.get(host), sample ? samples.get(sample) : null]
    if (!entity_id || !host_id || sample_id === undefined) return []
    const row = { ...event, entity_id, host_id, sample_id, user_id: users.get(user) ?? null }
    return had.has(keyOf(row)) ? [] : { row, reason }
  })
  if (fresh.length === 0) return
  const sets = await changeSetsFor(
    writer,
    fresh.map(({ reason }) => reason),
  )
  const rows = fresh.map(({ row, reason }) => ({ ...row, change_set_id: sets.get(reason) ?? null }))
  await writer.insertColumns('history', columnsOfObjects(rows))
}
