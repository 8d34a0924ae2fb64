import type { Kysely } from 'kysely'
import { SAMPLE_FIELDS } from '../../../domain/catalogue/sample.ts'
import { OUTCOMES, STATUSES, statusOf } from '../../../domain/records/status.ts'
import { fold } from '../../../domain/text.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { listOf, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { fromCell } from '../../store/rows/rows.ts'
import { testConditions, testedFor, type TestFilter } from '../../store/list/test-filter.ts'
import type { RecordRow } from '../../store/list/tables.ts'
import { poolsOfRecords } from './pooled.ts'

type Creator = Pick<Tables['users'], 'name' | 'email'>

/** Each field is named here, so that no key or search text, which may hold a name, leaves by accident. */
function present(row: RecordRow, isOwner: boolean, creator: Creator | undefined) {
  const { total_aliquotas, total_diagnosticos } = row
  const counts = { total_aliquotas, total_diagnosticos, tem_colecao: row.tem_colecao === 1 }
  const code = statusOf(counts)
  return {
    id: row.sample_id ?? row.host_id,
    host_id: row.host_id,
    catalog_number: row.catalog_number,
    material_sample_id: row.material_sample_id,
    other_catalog_numbers: row.other_catalog_numbers,
    material_sample: row.material_sample || null,
    body_part: row.body_part,
    scientific_name: row.scientific_name,
    vernacular_name: row.vernacular_name,
    event_date: row.event_date || null,
    modified: row.modified,
    municipality: row.municipality,
    state_province: row.state_province,
    project: row.project,
    recorded_by: isOwner ? row.recorded_by : null,
    created_by: isOwner ? (creator?.name ?? null) : null,
    created_by_email: isOwner ? (creator?.email ?? null) : null,
    is_owner: isOwner,
    ...counts,
    colecao_tombada: row.colecao_tombada === 1,
    tags: fromCell(SAMPLE_FIELDS.tags, row.tags) ?? [],
    available_steps: {
      hospedeiro: true,
      amostragem: true,
      aliquotas: row.sample_id !== null,
      diagnostico: total_aliquotas > 0 || total_diagnosticos > 0,
    },
    status: { code, label: STATUSES[code].label, color: STATUSES[code].color },
  }
}

async function testsOf(db: Kysely<Tables>, rows: readonly RecordRow[], filter: TestFilter) {
  const keys = rows.map(({ seq }) => seq)
  const all = db
    .selectFrom('record_tests as t')
    .select(['t.seq', 't.pathogen', 't.result'])
    .where('t.seq', 'in', listOf(db, keys))
  const tests = await all.where(filter.pathogen ? testedFor(filter) : testConditions(filter)).execute()
  tests.sort(
    (a, b) => OUTCOMES.indexOf(a.result) - OUTCOMES.indexOf(b.result) || a.pathogen.localeCompare(b.pathogen),
  )
  // Of a pathogen's techniques, the one with the most telling result.
  const ofPathogens = Map.groupBy(tests, ({ seq, pathogen }) => `${seq} ${fold(pathogen)}`)
  return Map.groupBy(
    [...ofPathogens.values()].flatMap((alike) => alike.slice(0, 1)),
    ({ seq }) => seq,
  )
}

/** In a list of one pathogen or technique, a positive by another must not read as a positive by this one. */
export async function presentRecords(
  db: Kysely<Tables>,
  actor: Actor,
  rows: readonly RecordRow[],
  filter: TestFilter = {},
) {
  if (rows.length === 0) return []
  const creatorIds = new Set(
    rows.flatMap((row) => (owns(actor, row.owner_id) ? (row.created_by_id ?? []) : [])),
  )
  const users =
    creatorIds.size > 0
      ? await db
          .selectFrom('users')
          .select(['id', 'name', 'email'])
          .where('id', 'in', [...creatorIds])
          .execute()
      : []
  const hosts = await rowsWhere(
    db,
    'hosts',
    'id',
    rows.map(({ host_id }) => host_id),
    ['id', 'uuid', 'origin_lab'],
  )
  const byId = new Map(hosts.map((host) => [host.id, host]))
  const testsByRow = await testsOf(db, rows, filter)
  const pools = await poolsOfRecords(db, rows, filter.pathogen)
  return rows.map((row) => {
    const tests = (testsByRow.get(row.seq) ?? []).map(({ seq: _seq, ...test }) =>
      pools?.isPooled(row, test) ? { ...test, pooled: true } : test,
    )
    return {
      ...present(
        row,
        owns(actor, row.owner_id),
        users.find((user) => user.id === row.created_by_id),
      ),
      host_uuid: textOf(byId.get(row.host_id)?.uuid),
      origin_lab: textOf(byId.get(row.host_id)?.origin_lab),
      result: tests[0]?.result ?? 'sem_teste',
      tests,
      waiting: pools?.waitingOf(row),
    }
  })
}
