import { v7 as newUuid } from 'uuid'
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import { today } from '../../../domain/parse/date.ts'
import type { Grouping, NewPools, PlannedPools, PoolPlan } from '../../../domain/pools/schemas.ts'
import { splitIntoPools } from '../../../domain/pools/split.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf, rowsWhere, valuesInUse } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { poolsOnPlates } from '../../store/undo/pools.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { addTubeEvents, requireAtHand, requireOutsideBin, requireOwnTubes } from '../tubes/events.ts'
import { takings } from '../tubes/taking.ts'
import { requirePools } from './members.ts'

const AWAY: Partial<Record<string, string>> = { esgotado: 'Está esgotado.', enviado: 'Consta como enviado.' }

/** By aliquot id, the list's row of each tube. One in the bin has none. */
async function recordsOf(db: Db, ids: readonly number[]) {
  const rows = await db
    .selectFrom('aliquots as a')
    .innerJoin('samples as s', 's.id', 'a.sample_id')
    .innerJoin('records as r', (join) =>
      join.onRef('r.host_id', '=', 's.host_id').onRef('r.sample_id', '=', 's.id'),
    )
    .select(['a.id', 'a.derivative', 'r.animal', 'r.scientific_name', 'r.municipality', 'r.state_province'])
    .select(['r.material_sample', 'r.body_part'])
    .where('a.id', 'in', listOf(db, [0, ...ids]))
    .execute()
  return new Map(rows.map((row) => [row.id, row]))
}

export async function planPools(
  db: Db,
  actor: Actor,
  { tubes: ids, size, by }: PoolPlan,
): Promise<PlannedPools> {
  const tubes = await requireOwnTubes(db, actor, ids)
  const records = await recordsOf(db, ids)
  const { sample_type, derivative } = await loadVocabularies(db)
  const planned: PlannedPools = { pools: [], left_out: [] }
  const usable = tubes.flatMap(({ id, tube_id, tube_status }) => {
    const [tube, record] = [{ id, code: tube_id ?? '' }, records.get(id)]
    const reason = record ? AWAY[tube_status ?? ''] : 'O registro está na lixeira.'
    if (reason) planned.left_out.push({ ...tube, reason })
    if (reason || !record) return []
    const traits: Record<Grouping, string> = {
      species: record.scientific_name ?? 'Sem espécie',
      place: [record.municipality, record.state_province].filter(Boolean).join(', ') || 'Sem local',
      material:
        (record.derivative ? `${termLabel(derivative, record.derivative)} de ` : '') +
        termLabel(sample_type, record.material_sample) +
        (record.body_part ? ` (${record.body_part})` : ''),
    }
    return { tube, animal: record.animal, group: by.map((trait) => traits[trait]).join(' · ') }
  })
  for (const alike of Map.groupBy(usable, ({ group }) => fold(group)).values())
    for (const [first, ...others] of splitIntoPools(alike, size)) {
      if (!first) continue
      const pool = [first, ...others]
      const animals = new Set(pool.map(({ animal }) => animal)).size
      if (others.length > 0)
        planned.pools.push({ group: first.group, animals, tubes: pool.map(({ tube }) => tube) })
      else planned.left_out.push({ ...first.tube, reason: 'Ficaria sozinho em um pool.' })
    }
  return planned
}

/** `pools` holds the UUIDs of each one's tubes, already checked. Gives the pools' own. */
export async function insertPools(writer: Writer, pools: readonly string[][], notes: string | null) {
  const made = pools.map((tubes) => ({ uuid: newUuid(), tubes }))
  await applyChanges(writer, [
    ...made.map(({ uuid, tubes }): Change => ({
      entity: 'pool',
      uuid,
      values: { notes, tube_count: tubes.length, event_date: today() },
    })),
    ...made.flatMap(({ uuid, tubes }) =>
      tubes.map((aliquot_uuid): Change => ({
        entity: 'pool_member',
        values: { pool_uuid: uuid, aliquot_uuid },
      })),
    ),
  ])
  return made.map(({ uuid }) => uuid)
}

export async function createPools(writer: Writer, actor: Actor, { pools, amount, notes }: NewPools) {
  const { db } = writer
  const ids = pools.flat()
  const tubes = await requireOwnTubes(db, actor, ids)
  await requireOutsideBin(db, tubes)
  const times = Map.groupBy(ids, (id) => id)
  for (const tube of tubes) {
    if (times.get(tube.id)?.length !== 1) throw badRequest(`O tubo ${tube.tube_id} aparece duas vezes.`)
    requireAtHand(tube)
  }
  const { values, errors } = parseValues('pool', { notes }, await wireContext(db))
  if (Object.keys(errors).length > 0) throw invalid(errors)
  const taken = amount ? await takings(db, tubes, { action: 'withdraw', amount }) : []

  const tubeUuids = new Map(tubes.map(({ id, uuid }) => [id, uuid]))
  const uuids = await insertPools(
    writer,
    pools.map((members) => members.flatMap((id) => tubeUuids.get(id) ?? [])),
    values.notes ?? null,
  )
  const codes = new Map((await rowsWhere(db, 'pools', 'uuid', uuids)).map(({ uuid, code }) => [uuid, code]))
  const poolOf = new Map(uuids.flatMap((uuid, at) => (pools[at] ?? []).map((id) => [id, codes.get(uuid)])))
  await addTubeEvents(
    writer,
    taken.map((event) => ({ ...event, notes: `Para o pool ${poolOf.get(event.tube.id)}` })),
  )
  return uuids
}

/** What was withdrawn for it stays withdrawn: it does not go back into the tubes. */
export async function deletePool(writer: Writer, actor: Actor, uuid: string): Promise<void> {
  const { db } = writer
  const code = (await requirePools(db, actor, [uuid])).get(uuid)?.code
  if ((await valuesInUse(db, 'pool_results', 'pool_uuid', [uuid])).size > 0)
    throw badRequest(
      `O pool ${code} já tem resultado. Desfaça a liberação da corrida antes, em Atividade.`,
      'in_use',
    )
  if ((await poolsOnPlates(db, [uuid])).size > 0)
    throw badRequest(`O pool ${code} está em uma corrida. Tire-o da placa antes.`, 'in_use')
  const members = await rowsWhere(db, 'pool_members', 'pool_uuid', [uuid], ['uuid'])
  await applyChanges(writer, [
    ...members.map((member): Change => ({ entity: 'pool_member', uuid: String(member.uuid), values: null })),
    { entity: 'pool', uuid, values: null },
  ])
}
