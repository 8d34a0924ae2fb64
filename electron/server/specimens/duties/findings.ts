import { sql } from 'kysely'
import type { z } from 'zod'
import { epizooticSheet } from '../../../domain/duties/epizootic-sheet.ts'
import {
  FINDING_STATES,
  type findingQuerySchema,
  findingSchema,
  OUTCOMES,
  PENDING_STATES,
  type Settlement,
  UNSETTLED,
} from '../../../domain/duties/findings.ts'
import { today } from '../../../domain/parse/date.ts'
import { conflict, invalid, notFound } from '../../platform/http/errors.ts'
import { offsetOf } from '../../platform/http/paging.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { FINDING_OWNER, findingsWithHosts } from '../../store/findings/notices.ts'
import { readNotifiable } from '../../store/findings/positives.ts'
import { slices } from '../../store/rows/look-up.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { type Db, liveHosts, liveSamples } from '../../store/visibility/find.ts'
import { countOf } from '../deposit/requests.ts'
import { membersOf } from '../pools/members.ts'
import { letterheadFor } from '../result-reports/letterhead.ts'
import { currentResults } from '../result-reports/results.ts'
import { readPastDate } from './permits.ts'

function findingsOf(db: Db, actor: Actor) {
  return findingsWithHosts(db).where(FINDING_OWNER, 'in', actor.ownerIds)
}

function withColumns(findings: ReturnType<typeof findingsOf>) {
  const host = sql<
    string | null
  >`case when findings.pool_uuid is null and hosts.deleted_at is null then hosts.uuid end`
  return findings.selectAll('findings').select(['samples.host_id', host.as('host_uuid')])
}

export function countPending(db: Db, actor: Actor): Promise<number> {
  return countOf(findingsOf(db, actor).where('state', 'in', PENDING_STATES))
}

export async function listFindings(
  db: Db,
  actor: Actor,
  { notice, state, ...page }: z.output<typeof findingQuerySchema>,
) {
  let found = findingsOf(db, actor)
  if (notice) found = found.where('notice_uuid', '=', notice)
  if (state) found = found.where('state', 'in', state === 'pending' ? PENDING_STATES : [state])
  const rows = await withColumns(found)
    .orderBy((eb) => eb('state', 'in', PENDING_STATES), 'desc')
    .orderBy('findings.id', 'desc')
    .limit(page.page_size)
    .offset(offsetOf(page))
    .execute()
  return { results: rows.map((row) => findingSchema.parse(row)), count: await countOf(found) }
}

function findingNotFound(): Error {
  return notFound('Achado não encontrado.')
}

/** The sheet says what the records say now. */
export async function readFinding(db: Db, actor: Actor, uuid: string) {
  const row = await withColumns(findingsOf(db, actor)).where('findings.uuid', '=', uuid).executeTakeFirst()
  if (!row) throw findingNotFound()
  const finding = findingSchema.parse(row)
  const hostIds = (row.pool_uuid ? await membersOf(db, [row.pool_uuid]) : [row]).map(
    ({ host_id }) => host_id ?? 0,
  )
  const hosts = await liveHosts(db)
    .selectAll()
    .where('id', 'in', [0, ...hostIds])
    .orderBy('id')
    .execute()
  const samples = await liveSamples(db)
    .select(['samples.uuid', 'material_sample', 'body_part'])
    .where('host_id', 'in', [0, ...hostIds])
    .orderBy('samples.id')
    .execute()
  const source = {
    finding,
    disease: (await readNotifiable(db)).find(({ pathogen }) => pathogen === row.listed_name)?.disease ?? '',
    unit: (await letterheadFor(db, actor)).name,
    person: actor.name,
    isPool: row.pool_uuid !== null,
    hosts: hosts.map((host) => fromRow('host', host)),
    samples,
    results: await currentResults(
      db,
      samples.map((sample) => sample.uuid),
    ),
  }
  return { ...finding, document: epizooticSheet(source, await loadVocabularies(db)) }
}

async function valuesFor(
  { db, now }: Writer,
  actor: Actor,
  { action, authority, protocol, remark, notified_date }: Settlement,
) {
  const settled = { settled_at: now, settled_by: actor.name, remark }
  if (action === 'dismiss' && !remark)
    throw invalid({ remark: ['Diga por que o achado não será notificado.'] })
  if (action !== 'notify') return settled
  if (!authority) throw invalid({ authority: ['Informe quem foi notificado.'] })
  const day = notified_date ? await readPastDate(db, 'notified_date', notified_date) : today()
  return { ...settled, authority, protocol, notified_date: day }
}

export async function settleFindings(
  writer: Writer,
  actor: Actor,
  settlement: Settlement,
): Promise<{ count: number }> {
  const { action, uuids, notice = '' } = settlement
  const rows = await findingsOf(writer.db, actor)
    .select(['findings.uuid', 'test_uuid', 'state', 'subject'])
    .where((eb) => (uuids ? eb('findings.uuid', 'in', uuids) : eb('notice_uuid', '=', notice)))
    .execute()
  if (rows.length < new Set(uuids ?? [notice]).size) throw findingNotFound()
  const chosen = uuids ? rows : rows.filter(({ state }) => state === 'open')
  const values = await valuesFor(writer, actor, settlement)
  const changes = chosen.map(({ uuid, test_uuid, state: was, subject }) => {
    const state = OUTCOMES[action][was]
    if (!state)
      throw conflict(
        `O achado em ${subject} agora está como "${FINDING_STATES[was]}". Nada foi registrado.`,
        'wrong_state',
      )
    // Its positive may have gone while it was dismissed.
    if (state === 'open') writer.findingNotes.uuids.add(test_uuid)
    return { entity: 'finding' as const, uuid, values: { ...(state === 'open' ? UNSETTLED : values), state } }
  })
  for (const slice of slices(changes)) await applyChanges(writer, slice)
  return { count: changes.length }
}
