import { sql } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { findTerm } from '../../../domain/catalogue/vocabularies.ts'
import {
  type CorrectionQuery,
  MAX_CORRECTED_ROWS,
  type RowsToCorrect,
} from '../../../domain/corrections/endpoints.ts'
import { formatCount } from '../../../domain/counts.ts'
import { detectionOf } from '../../../domain/diagnoses/detection.ts'
import { hostLabel } from '../../../domain/hosts/schemas.ts'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import { missingFields, type RecordFilter } from '../../../domain/records/filter.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { nameTested, rowLabel } from '../../store/changes/read-set.ts'
import { filteredRecords, type Viewer } from '../../store/list/filter.ts'
import { parsedRowsWhere, rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { filledFields } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Db } from '../../store/visibility/find.ts'
import { countOf } from '../deposit/requests.ts'

function requireFew(count: number): void {
  if (count > MAX_CORRECTED_ROWS)
    throw badRequest(
      `Corrija até ${formatCount(MAX_CORRECTED_ROWS)} linhas de cada vez. Restrinja o filtro.`,
      'too_many',
    )
}

/** A filter on a pathogen, a technique or a result means those tests, and not every other test of their samples. */
async function filteredTests(db: Db, tests: LooseValues[], query: CorrectionQuery) {
  const { pathogen, result, detection = 'all' } = query
  const techniques = (await loadVocabularies(db)).technique
  const technique = missingFields(query).includes('technique')
    ? ''
    : query.technique
      ? (findTerm(techniques, query.technique)?.code ?? query.technique)
      : undefined
  const techniqueOf = (test: LooseValues) => textOf(test.diagnostic_technique) ?? ''
  const groups = await rowsWhere(db, 'pathogen_groups', 'name_key', pathogen ? [pathogenKey(pathogen)] : [])
  const keys = new Set(groups.map(({ pathogen_key }) => pathogen_key))
  return tests.filter(
    (test) =>
      (!pathogen || keys.has(fold(String(test.patogeno_scientific_name)))) &&
      (technique === undefined || techniqueOf(test) === technique) &&
      (detection === 'all' || detectionOf(techniques, techniqueOf(test)) === detection) &&
      (!result || test.sample_attribute === result),
  )
}

export async function readRowsToCorrect(
  db: Db,
  viewer: Viewer,
  query: CorrectionQuery,
): Promise<RowsToCorrect> {
  const { entity, host_ids } = query
  // As a list of rows to look up: beside `r.host_id in (…)`, SQLite would rather go through all of the owner's.
  const ofHosts = db
    .selectFrom('records')
    .select('seq')
    .where('host_id', 'in', host_ids?.split(',').map(Number) ?? [])
  const find = (whose: RecordFilter) =>
    host_ids
      ? filteredRecords(db, whose, viewer, query.rows).where('r.seq', 'in', ofHosts)
      : filteredRecords(db, { ...query, ...whose }, viewer, query.rows)
  const own = find({ filtro_responsavel: 'minhas' })
  const key = entity === 'host' ? 'r.host_id' : 'r.sample_id'
  const records = await own
    .where(key, 'is not', null)
    .$if(entity === 'aliquot', (rows) => rows.where('r.total_aliquotas', '>', 0))
    .$if(entity === 'diagnosis', (rows) => rows.where('r.total_diagnosticos', '>', 0))
    .select([
      sql<number>`${sql.ref(key)}`.as('id'),
      'r.catalog_number',
      'r.other_catalog_numbers',
      'r.scientific_name',
    ])
    .distinct()
    .limit(MAX_CORRECTED_ROWS + 1)
    .execute()
  requireFew(records.length)

  const column = entity === 'host' || entity === 'sample' ? 'id' : 'sample_id'
  const hosts = new Map<unknown, string>(records.map((record) => [record.id, hostLabel(record)]))
  let rows = await parsedRowsWhere(
    db,
    entity,
    column,
    records.map(({ id }) => id),
  )
  if (entity === 'diagnosis') rows = await filteredTests(db, rows, query)
  requireFew(rows.length)
  if (entity === 'diagnosis') await nameTested(db, rows)
  rows.sort((a, b) => Number(a[column]) - Number(b[column]) || Number(a.id) - Number(b.id))
  return {
    results: rows.map((row) => ({
      uuid: String(row.uuid),
      version: Number(row.version),
      label: String(row.tested ?? rowLabel(entity, row)),
      host: hosts.get(row[column]) ?? '',
      values: filledFields(entity, row) as RowsToCorrect['results'][number]['values'],
    })),
    others: (await countOf(find({}))) - (await countOf(own)),
  }
}
