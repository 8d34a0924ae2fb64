import { type Kysely, type RawBuilder, sql, type SqlBool } from 'kysely'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import type { FilterOptions, Summary } from '../../../domain/records/schemas.ts'
import { STATUS_CODES, STATUSES, type StatusCode } from '../../../domain/records/status.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { filteredRecords, ownedBy, type RowKind, type Viewer } from '../../store/list/filter.ts'
import { readTraitOptions } from '../../store/list/traits.ts'

export interface Scope {
  filter: RecordFilter
  viewer: Viewer
}

export function countWhere(condition: RawBuilder<unknown>): RawBuilder<number> {
  return sql`count(*) filter (where ${condition})`
}

export async function countRecords(
  db: Kysely<Tables>,
  { filter, viewer, kind }: Scope & { kind: RowKind },
): Promise<number> {
  // Every index holds the key, and the hosts with no sample have their own: neither count reads the table itself.
  const count = async (of: RowKind) =>
    (
      await filteredRecords(db, filter, viewer, of)
        .select(sql<number>`count(*)`.as('n'))
        .executeTakeFirstOrThrow()
    ).n
  return kind === 'samples' ? (await count('all')) - (await count('hosts')) : count(kind)
}

/** The cards and the selector's counts, in one pass over the result. */
export function summarise(db: Kysely<Tables>, { filter, viewer }: Scope): Promise<Summary> {
  const chosen = filter.filtro_responsavel === 'minhas' ? ownedBy(viewer) : sql<SqlBool>`1 = 1`
  const at = (status: StatusCode) => countWhere(sql`r.progress = ${STATUSES[status].progress} and ${chosen}`)
  return filteredRecords(db, { ...filter, filtro_responsavel: 'todas' }, viewer, 'all')
    .select([
      countWhere(sql`r.progress > 0 and ${chosen}`).as('total'),
      at('concluido').as('concluido'),
      at('aguardando_diagnostico').as('aguardando_diagnostico'),
      at('aguardando_amostra').as('aguardando_amostra'),
      sql<number>`count(distinct r.species_key) filter (where r.progress > 0 and ${chosen})`.as('especies'),
      countWhere(sql`r.progress = 0 and ${chosen}`).as('sem_amostra'),
      countWhere(sql`r.progress > 0 and ${ownedBy(viewer)}`).as('minhas'),
      countWhere(sql`r.progress > 0`).as('todas'),
    ])
    .executeTakeFirstOrThrow()
}

/** One spelling of each distinct key, in the keys' order. */
async function namesOf(
  db: Kysely<Tables>,
  table: 'records' | 'record_tests',
  key: string,
  name: string,
  within: RawBuilder<unknown> = sql`1 = 1`,
): Promise<string[]> {
  const from = sql`${sql.table(table)} r where ${within}`
  const { rows } = await sql<{ name: string }>`
    select (select ${sql.ref(name)} from ${from} and ${sql.ref(key)} = known.value limit 1) as name
    from (select distinct ${sql.ref(key)} as value from ${from}) known
    where value <> '' order by value`.execute(db)
  return rows.map((row) => row.name)
}

/** What was tested, and every group above it. */
function pathogenOptions(db: Kysely<Tables>) {
  return db
    .selectFrom('pathogen_groups as g')
    .select([sql<string>`min(name)`.as('name'), sql<string | null>`min(common_names)`.as('common')])
    .where('name', 'is not', null)
    .where(sql<SqlBool>`(select 1 from record_tests t where t.pathogen_key = g.pathogen_key limit 1) = 1`)
    .groupBy('name_key')
    .orderBy('name_key')
    .execute()
}

/** Collectors are listed from the viewer's own records alone. */
export async function readFilterOptions(db: Kysely<Tables>, viewer: Viewer): Promise<FilterOptions> {
  return {
    especies: await namesOf(db, 'records', 'species_key', 'scientific_name'),
    tiposAmostra: await namesOf(db, 'records', 'material_sample', 'material_sample'),
    responsaveis: await namesOf(db, 'records', 'collector_key', 'recorded_by', sql`${ownedBy(viewer)}`),
    statusWorkflow: STATUS_CODES,
    projetos: await namesOf(db, 'records', 'project_key', 'project'),
    patogenos: await namesOf(db, 'record_tests', 'pathogen_key', 'pathogen'),
    gruposPatogenos: await pathogenOptions(db),
    ...(await readTraitOptions(db)),
  }
}
