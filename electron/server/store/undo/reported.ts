/* What has been told to someone outside: an undo keeps it, and says why. To change it, a person corrects the record itself. */
import type { Kysely } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { unfoundedPositives } from '../changes/split-pools.ts'
import type { Writer } from '../changes/writer.ts'
import { listOf, rowsWhere, slices } from '../rows/look-up.ts'
import type { Kind } from '../rows/rows.ts'
import type { Undoing } from './undoing.ts'

type Db = Kysely<Tables>

/** By entity, the columns on which a report or a notification rests. */
export const TOLD: Partial<Record<Kind, readonly string[]>> = {
  host: ['scientific_name', 'deleted_at'],
  sample: ['host_id', 'material_sample', 'body_part', 'deleted_at'],
  diagnosis: [
    ...['sample_id', 'aliquot_id', 'supersedes_id', 'patogeno_scientific_name', 'diagnostic_technique'],
    ...['event_date', 'sample_attribute', 'inconclusive_reason', 'ct', 'gene', 'agent_found', 'pool_code'],
  ],
}

/** The tests of the reports that no other has replaced. */
export function reportsInForce(db: Db) {
  return db
    .selectFrom('reported_tests')
    .innerJoin('result_reports as report', 'report.uuid', 'report_uuid')
    .select(['test_uuid', 'sample_uuid', 'number', 'report.created_at as at'])
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('result_reports as newer')
            .select('newer.id')
            .whereRef('newer.replaces_uuid', '=', 'report.uuid'),
        ),
      ),
    )
}

/** Why each of these tests or samples must stay, by its UUID: it was told of at `since` or later. */
async function reasons(db: Db, column: 'test_uuid' | 'sample_uuid', uuids: readonly unknown[], since = '') {
  const list = listOf(db, ['', ...uuids.map(String)])
  const reported = await reportsInForce(db)
    .where(column, 'in', list)
    .where('report.created_at', '>=', since)
    .execute()
  const notified = await db
    .selectFrom('findings')
    .select(['test_uuid', 'sample_uuid'])
    .where(column, 'in', list)
    .where('state', '=', 'notified')
    .where('settled_at', '>=', since)
    .execute()
  return new Map<unknown, string>([
    ...notified.map(
      (row) =>
        [row[column], 'Tem um positivo que já foi notificado. Se está errado, corrija o registro.'] as const,
    ),
    ...reported.map(
      (row) =>
        [
          row[column],
          `Consta do laudo ${row.number}. Se está errado, corrija o registro e o laudo.`,
        ] as const,
    ),
  ])
}

/** Why rows that the change set made must stay, by their UUIDs. A test that stays keeps its sample and host. */
export async function keptAsReported(
  { writer: { db } }: Undoing,
  entity: Kind,
  rows: readonly LooseValues[],
) {
  if (entity !== 'diagnosis' && entity !== 'pool_result') return new Map<unknown, string>()
  return reasons(
    db,
    'test_uuid',
    rows.map(({ uuid }) => uuid),
  )
}

/**
 * Why rows must not get these old values back, by their UUIDs. An edit from after a report may be undone: that only
 * returns to what the report says. The two hosts of a merge are one animal, whose results stay the same.
 */
export async function keptFromOldValues(
  { writer: { db }, set }: Undoing,
  entity: Kind,
  olds: ReadonlyMap<LooseValues, LooseValues | null>,
): Promise<Map<unknown, string>> {
  const rows = [...olds].flatMap(([row, old]) =>
    old && TOLD[entity]?.some((name) => name in old) ? [row] : [],
  )
  if (rows.length === 0 || set.kind === 'merge') return new Map()
  const uuidsOf = (some: readonly { uuid?: unknown }[]) => some.map(({ uuid }) => uuid)
  if (entity !== 'host')
    return reasons(db, entity === 'sample' ? 'sample_uuid' : 'test_uuid', uuidsOf(rows), set.at)
  const hosts = new Map(rows.map(({ id, uuid }) => [Number(id), uuid]))
  const kept = new Map<unknown, string>()
  for (const samples of slices(
    await rowsWhere(db, 'samples', 'host_id', hosts.keys(), ['uuid', 'host_id']),
  )) {
    const told = await reasons(db, 'sample_uuid', uuidsOf(samples), set.at)
    for (const { uuid, host_id } of samples) {
      const reason = told.get(uuid)
      if (reason) kept.set(hosts.get(Number(host_id)), reason)
    }
  }
  return kept
}

/** Why an undo may not stand: it parts the one animal of a pool, whose positive was told of and would go. */
export async function partsReportedPool({ db, regroupedHosts }: Writer): Promise<string | undefined> {
  const going = await unfoundedPositives(db, regroupedHosts)
  if (going.length === 0) return undefined
  const [reason] = (
    await reasons(
      db,
      'test_uuid',
      going.map(({ uuid }) => uuid),
    )
  ).values()
  return (
    reason && `Isto separaria o único animal de um pool positivo, e ele perderia esse resultado. ${reason}`
  )
}

/** A deleted retest does not come back over a result that was told of since. */
export async function unlessOverReported(
  undoing: Undoing,
  entity: Kind,
  rows: LooseValues[],
): Promise<LooseValues[]> {
  if (entity !== 'diagnosis') return rows
  const {
    writer: { db },
    set,
  } = undoing
  const earlier = await rowsWhere(
    db,
    'diagnoses',
    'id',
    rows.map((row) => Number(row.supersedes_id) || null),
    ['id', 'uuid'],
  )
  const uuids = new Map<unknown, unknown>(earlier.map(({ id, uuid }) => [id, uuid]))
  const told = await reasons(db, 'test_uuid', [...uuids.values()], set.at)
  return rows.filter((row) => {
    const reason = told.get(uuids.get(row.supersedes_id))
    if (reason) undoing.keep(entity, row, `Substituiria outro teste. ${reason}`)
    return !reason
  })
}
