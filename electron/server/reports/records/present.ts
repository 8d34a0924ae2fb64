import type { Kysely } from 'kysely'
import { SAMPLE_FIELDS } from '../../../domain/catalogue/sample.ts'
import { STATUSES, statusOf } from '../../../domain/records/status.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { fromCell } from '../../store/rows/rows.ts'
import { testedFor } from '../../store/list/filter.ts'
import type { RecordRow } from '../../store/list/tables.ts'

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
    result: row.result,
    available_steps: {
      hospedeiro: true,
      amostragem: true,
      aliquotas: row.sample_id !== null,
      diagnostico: total_aliquotas > 0 || total_diagnosticos > 0,
    },
    status: { code, label: STATUSES[code].label, color: STATUSES[code].color },
  }
}

/** In a list of one pathogen, a positive for another must not read as a positive for this one. */
export async function withResultsFor(
  db: Kysely<Tables>,
  pathogen: string,
  rows: RecordRow[],
): Promise<RecordRow[]> {
  if (rows.length === 0) return rows
  const tests = await db
    .selectFrom('record_tests as t')
    .select(['t.seq', 't.result'])
    .where(
      't.seq',
      'in',
      rows.map(({ seq }) => seq),
    )
    .where(testedFor(pathogen))
    .execute()
  const results = new Map(tests.map(({ seq, result }) => [seq, result]))
  return rows.map((row) => ({ ...row, result: results.get(row.seq) ?? 'sem_teste' }))
}

export async function presentRecords(db: Kysely<Tables>, actor: Actor, rows: readonly RecordRow[]) {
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
  return rows.map((row) =>
    present(
      row,
      owns(actor, row.owner_id),
      users.find((user) => user.id === row.created_by_id),
    ),
  )
}
