import { sql } from 'kysely'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import { comparePlaces } from '../../../domain/tubes/grid.ts'
import { MAX_LISTED_TUBES, type Tube, type TubeList, type TubeQuery } from '../../../domain/tubes/schemas.ts'
import type { Scan } from '../../../domain/scan.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Database } from '../../platform/db/store.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { countOf } from '../deposit/requests.ts'
import { filterConditions, filteredRecords } from '../../store/list/filter.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { findLabel, findUnused } from '../../store/identity/codes.ts'
import { spellings } from '../../../domain/catalogue/codes.ts'

export type TubeRows = ReturnType<typeof allTubes>

/** A label of ours names one tube or sample, or says that it was removed. Any other code is tried as the laboratory's own. */
export async function findByCode<T>(
  db: Db,
  tubes: TubeRows,
  code: string,
  read: (query: TubeRows) => Promise<T[]>,
): Promise<Scan<T>> {
  const label = await findLabel(db, code)
  if (label?.removed_at) return { results: [], removed: { code: label.code, at: label.removed_at } }
  if (label)
    return {
      results: await read(
        tubes.where(label.entity === 'sample' ? 'samples.uuid' : 'aliquots.uuid', '=', label.uuid),
      ),
    }
  for (const column of ['other_material_entity', 'other_sample_id'] as const) {
    const results = await read(tubes.where(column, 'in', spellings(code)))
    if (results.length > 0) return { results }
  }
  return { results: [], unused: await findUnused(db, code) }
}

export async function presentTubes(db: Db, actor: Actor, query: TubeRows): Promise<Tube[]> {
  const { sample_type, derivative: derivatives } = await loadVocabularies(db)
  const rows = await query
    .select([
      'aliquots.id',
      'aliquots.version',
      'freezer',
      'rack',
      'box',
      'box_position',
      'storage_location',
      'tube_status',
    ])
    .select([
      'sent_to',
      'sent_date',
      'sent_amount',
      'return_due_date',
      'returned_date',
      'tube_id',
      'other_material_entity',
    ])
    .select([
      'samples.id as record_id',
      'material_sample_id',
      'other_sample_id',
      'material_sample',
      'body_part',
      'samples.event_date',
    ])
    .select(['remaining_ul', 'remaining_mg', 'thaw_count', 'derived_from', 'derivative'])
    .select(['owner_id', 'other_catalog_numbers as host_code', 'scientific_name'])
    .select((eb) => eb.fn.coalesce('samples.deleted_at', 'hosts.deleted_at').as('deleted_at'))
    .orderBy('samples.id')
    .orderBy('material_entity')
    .limit(MAX_LISTED_TUBES)
    .execute()
  return rows.map(
    ({
      tube_id,
      other_material_entity,
      material_sample_id,
      other_sample_id,
      material_sample,
      body_part,
      owner_id,
      deleted_at,
      derivative,
      ...tube
    }) => ({
      ...tube,
      code: tube_id ?? material_sample_id ?? '',
      lab_code: other_material_entity ?? other_sample_id,
      thaw_count: tube.thaw_count ?? 0,
      material:
        (derivative ? `${termLabel(derivatives, derivative)} de ` : '') +
        termLabel(sample_type, material_sample ?? '') +
        (body_part ? ` (${body_part})` : ''),
      is_owner: owns(actor, owner_id),
      in_bin: deleted_at !== null,
      sent_to: owns(actor, owner_id) ? tube.sent_to : null,
    }),
  )
}

function narrow(
  { read, dialect }: Database,
  actor: Actor,
  { which, aliquot, ...filter }: TubeQuery,
): TubeRows {
  const viewer = { dialect, ownerIds: actor.ownerIds }
  const records = filteredRecords(read, filter, viewer)
  if (which === 'sent') {
    const out = sql<boolean>`sent_date is not null and returned_date is null`
    // Named by `seq`, or SQLite may go through all of a collector's records for each tube.
    const record = read
      .selectFrom('records as r')
      .select('r.seq')
      .where(
        sql<boolean>`r.seq = (select seq from records where host_id = hosts.id and sample_id = samples.id)`,
      )
      .where((eb) => eb.and(filterConditions(filter, viewer, 'samples', true)))
    return allTubes(read)
      .where('samples.id', 'in', read.selectFrom('aliquots').select('sample_id').where(out))
      .where(out)
      .where((eb) => eb.exists(record))
  }
  if (aliquot) return allTubes(read).where('aliquots.id', '=', aliquot)
  if (which === 'samples') {
    const samples = read
      .selectFrom('samples')
      .innerJoin('hosts', 'hosts.id', 'samples.host_id')
      // No aliquot has this id. Joined on `is null`, SQLite would scan them all for each sample.
      .leftJoin('aliquots', (join) => join.on('aliquots.id', '=', 0))
    return samples.where('samples.id', 'in', records.select('r.sample_id').$castTo<{ sample_id: number }>())
  }
  const tubes = allTubes(read).where(
    'samples.id',
    'in',
    records.select('r.sample_id').$castTo<{ sample_id: number }>(),
  )
  return which === 'aliquots'
    ? tubes.where('aliquots.id', 'is not', null)
    : tubes.where((eb) => eb(eb.fn.coalesce('tube_status', eb.val('armazenado')), '=', 'armazenado'))
}

/** `count` stops one past the limit, and a longer list comes back empty: a part of it would pass for the whole. */
export async function listTubes(db: Database, actor: Actor, query: TubeQuery): Promise<TubeList> {
  const rows = narrow(db, actor, query)
  const count = await countOf(
    db.read.selectFrom(
      rows
        .select('samples.id')
        .limit(MAX_LISTED_TUBES + 1)
        .as('listed'),
    ),
  )
  if (count > MAX_LISTED_TUBES) return { results: [], count }
  const results = await presentTubes(db.read, actor, rows)
  if (query.which === 'stored')
    results.sort(
      (a, b) =>
        comparePlaces(a, b) ||
        (a.storage_location ?? '').localeCompare(b.storage_location ?? '', 'pt-BR', { numeric: true }),
    )
  return { results, count }
}
