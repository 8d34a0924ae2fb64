import { type Kysely, type RawBuilder, sql, type SqlBool } from 'kysely'
import type { FilterOptions } from '../../../domain/records/schemas.ts'
import { STATUS_CODES } from '../../../domain/records/status.ts'
import { squash } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { ownedBy, type Viewer } from '../../store/list/filter.ts'
import { readTraitOptions } from '../../store/list/traits.ts'
import { isTallied } from '../../store/list/version.ts'
import { spellingsOf, talliesOf } from '../../store/tallies/read.ts'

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

export async function scanFilterOptions(db: Kysely<Tables>, viewer: Viewer): Promise<FilterOptions> {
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

async function talliedFilterOptions(db: Kysely<Tables>, viewer: Viewer): Promise<FilterOptions> {
  const names = async (...source: Parameters<typeof spellingsOf>) => [
    ...(await spellingsOf(...source)).values(),
  ]
  const inPortuguese = new Intl.Collator('pt-BR').compare
  return {
    especies: await names(talliesOf(db, 'species')),
    tiposAmostra: await names(talliesOf(db, 'material'), (code) => code),
    responsaveis: await names(talliesOf(db, 'collector').where(ownedBy(viewer))),
    statusWorkflow: STATUS_CODES,
    projetos: await names(talliesOf(db, 'project')),
    patogenos: await names(talliesOf(db, 'pathogen')),
    gruposPatogenos: await pathogenOptions(db),
    taxons: (await names(talliesOf(db, 'taxon'))).sort(inPortuguese),
    licencas: (await names(talliesOf(db, 'permit'), squash)).sort(inPortuguese),
  }
}

/** Collectors are listed from the viewer's own records alone. */
export async function readFilterOptions(db: Kysely<Tables>, viewer: Viewer): Promise<FilterOptions> {
  return (await isTallied(db)) ? talliedFilterOptions(db, viewer) : scanFilterOptions(db, viewer)
}
