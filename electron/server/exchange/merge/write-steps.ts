/* Writes at the lab what may land, with what follows from it in rows that the copy did not have. */
import { sql } from 'kysely'
import { boxKey } from '../../../domain/catalogue/identifiers.ts'
import { isEmpty, remainingOf } from '../../../domain/tubes/amounts.ts'
import { followAmount } from '../../../domain/tubes/events.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import { outsideGrid } from '../../store/changes/declared-grids.ts'
import { sourcesAmong } from '../../store/changes/tube-life.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere, rowsWhere, textOf, valuesInUse } from '../../store/rows/look-up.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import { formerIdsIn, TABLE_OF } from '../../store/rows/rows.ts'
import { land, type Refusals, RELIED_ON } from '../sync/land.ts'
import { heirAmong } from './holding.ts'
import type { LabRows } from './lab-rows.ts'

/** Runs `work`, and takes back what it wrote if it throws or its result is not to be kept. */
export async function attempt<R>(
  { db }: Writer,
  work: () => Promise<R>,
  keep: (result: R) => boolean = () => true,
): Promise<R> {
  await sql`savepoint attempt`.execute(db)
  let kept = false
  try {
    const result = await work()
    kept = keep(result)
    return result
  } finally {
    if (!kept) await sql`rollback to savepoint attempt`.execute(db)
    await sql`release savepoint attempt`.execute(db)
  }
}

/** What the lab has added to a host that the field merged into another goes there too. */
async function stragglers({ db }: Writer, steps: readonly RowChange[], rows: LabRows): Promise<RowChange[]> {
  const named = new Set<unknown>(steps.map(({ uuid }) => uuid))
  const heirs = steps.filter(({ after }) => after?.former_ids)
  const moves: RowChange[] = []
  for (const { entity, uuid, before, after } of steps) {
    const heir = entity === 'host' && !after && heirAmong(heirs, before?.catalog_number)
    if (!heir) continue
    for (const child of ['sample', 'attachment'] as const)
      for (const row of await rowsWhere(
        db,
        TABLE_OF[child],
        'host_id',
        [rows.get(uuid)?.id ?? null],
        ['uuid'],
      ))
        if (!named.has(row.uuid))
          moves.push({
            entity: child,
            uuid: String(row.uuid),
            before: {},
            after: { host_id: heir.uuid },
            action: 'move',
          })
  }
  return moves
}

/** A box may hold other people's tubes, which a copy does not have. */
async function refuseBoxes(
  { db }: Writer,
  steps: readonly RowChange[],
  rows: LabRows,
  refused: Refusals,
): Promise<void> {
  const tubesIn = (key: string | null) => rowsWhere(db, 'aliquots', 'box_key', [key], ['box', 'box_position'])
  for (const step of steps.filter(({ entity }) => entity === 'box')) {
    const stored = rows.live(step.uuid)?.values
    const box = step.after && { ...stored, ...step.after }
    const grid = box && { rows: Number(box.row_count), columns: Number(box.column_count) }
    const outside = grid && (await tubesIn(boxKey(box))).map((tube) => outsideGrid(grid, tube)).find(Boolean)
    if (outside) refused.set(step, { row_count: [outside] })
    else if (stored && boxKey(stored) !== boxKey(box ?? {}) && (await tubesIn(boxKey(stored))).length > 0)
      refused.set(step, { box: ['No laboratório, esta caixa tem outros tubos, que ficariam fora dela.'] })
  }
}

/** A tube stays for as long as others that were made from it do. */
async function refuseSources({ db }: Writer, steps: readonly RowChange[], rows: LabRows, refused: Refusals) {
  const removals = steps.filter(({ entity, after }) => entity === 'aliquot' && !after)
  const tubes = removals.map(({ uuid }) => {
    const { sample_id, tube_id } = rows.live(uuid)?.values ?? {}
    return { sample_id: rows.get(sample_id)?.id ?? 0, tube_id }
  })
  const sources = await sourcesAmong(db, tubes)
  for (const [at, removal] of removals.entries())
    if (sources.has(tubes[at]?.tube_id))
      refused.set(removal, { [RELIED_ON]: ['No laboratório, outros tubos foram derivados deste.'] })
}

/** Two withdrawals that each left something may empty a tube between them. */
async function followAmounts(writer: Writer, steps: readonly RowChange[]): Promise<void> {
  const used = steps.flatMap(({ entity, uuid, before, after }) => {
    if (entity === 'tube_event') return after?.change_ul || after?.change_mg ? textOf(after.aliquot_id) : []
    return entity === 'aliquot' &&
      before &&
      Object.keys(after ?? {}).some((name) => name.startsWith('sample_size'))
      ? uuid
      : []
  })
  const tubes = await parsedRowsWhere(writer.db, 'aliquot', 'uuid', used)
  await applyChanges(
    writer,
    tubes
      .filter(
        (tube) => (tube.change_ul || tube.change_mg) && isEmpty(remainingOf({ ...tube, tube_status: null })),
      )
      .map((tube) => ({ entity: 'aliquot', uuid: String(tube.uuid), values: followAmount(tube) })),
  )
}

/** A host in the bin has no sample outside it, which no screen would show. */
async function followBins(writer: Writer, steps: readonly RowChange[]): Promise<void> {
  const named = (kind: string) =>
    steps.flatMap(({ entity, uuid, after }) => (entity === kind && after ? uuid : []))
  const changed = await rowsWhere(writer.db, 'samples', 'uuid', named('sample'), ['host_id'])
  const columns = ['id', 'deleted_at']
  const hosts = [
    ...(await rowsWhere(writer.db, 'hosts', 'uuid', named('host'), columns)),
    ...(await rowsWhere(
      writer.db,
      'hosts',
      'id',
      changed.map(({ host_id }) => Number(host_id)),
      columns,
    )),
  ]
  const binned = new Map(
    hosts.flatMap(({ id, deleted_at }) => (deleted_at ? [[Number(id), String(deleted_at)]] : [])),
  )
  const samples = await rowsWhere(writer.db, 'samples', 'host_id', binned.keys())
  await applyChanges(
    writer,
    samples
      .filter(({ deleted_at }) => !deleted_at)
      .map(({ uuid, host_id }) => ({
        entity: 'sample',
        uuid: String(uuid),
        values: { deleted_at: binned.get(Number(host_id)) },
        event: { action: 'delete' },
      })),
  )
}

/** A host that is there again, or still, is merged into none: its number must not name two. */
async function partLiveHosts(writer: Writer, steps: readonly RowChange[]): Promise<void> {
  if (!steps.some(({ entity, before, after }) => entity === 'host' && after && (!before || after.former_ids)))
    return
  const heirs = await writer.db
    .selectFrom('hosts')
    .select(['uuid', 'former_ids'])
    .where('former_ids', 'is not', null)
    .execute()
  const live = await valuesInUse(
    writer.db,
    'hosts',
    'catalog_number',
    heirs.flatMap((host) => formerIdsIn(host.former_ids)),
  )
  for (const { uuid, former_ids } of heirs.filter((host) =>
    formerIdsIn(host.former_ids).some((id) => live.has(id)),
  )) {
    const left = formerIdsIn(former_ids).filter((id) => !live.has(id))
    await applyChanges(writer, [
      { entity: 'host', uuid, values: { former_ids: left.length > 0 ? left : null } },
    ])
  }
}

/** Writes all of the steps, or else none, and gives those that were refused. */
export function writeSteps(writer: Writer, steps: readonly RowChange[], rows: LabRows): Promise<Refusals> {
  async function write(): Promise<Refusals> {
    const all = [...steps, ...(await stragglers(writer, steps, rows))]
    const refused = await land(writer, all)
    if (refused.size === 0) await refuseBoxes(writer, steps, rows, refused)
    if (refused.size === 0) await refuseSources(writer, steps, rows, refused)
    if (refused.size > 0) return refused
    await followAmounts(writer, steps)
    await followBins(writer, all)
    await partLiveHosts(writer, steps)
    return refused
  }
  return attempt(writer, write, (refused) => refused.size === 0)
}
