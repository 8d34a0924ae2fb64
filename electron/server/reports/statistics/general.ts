import { type Kysely, type RawBuilder, sql } from 'kysely'
import { fold, squash } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { isTallied } from '../../store/list/version.ts'
import { listed } from '../../store/rows/listed.ts'
import { byKey, talliesOf } from '../../store/tallies/read.ts'
import { countWhere } from '../records/totals.ts'

const LISTED_HOST = listed('h')
const LISTED_SAMPLES = sql`samples s join hosts h on h.id = s.host_id
  where ${listed('s')} and ${LISTED_HOST}`

/** `since` is the first day of the last 12 months. */
interface Period {
  since: string
}

/** How many different values a query gives, once spellings are levelled. */
async function countDistinct(db: Kysely<Tables>, query: RawBuilder<{ value: string | null }>, level = fold) {
  const { rows } = await query.execute(db)
  return new Set(rows.map(({ value }) => level(value ?? '')).filter(Boolean)).size
}

function countPathogens(db: Kysely<Tables>, tested: RawBuilder<unknown>): Promise<number> {
  return countDistinct(
    db,
    sql`select name_key as value from pathogen_groups where is_nearest = 1 and pathogen_key in (${tested})`,
  )
}

export async function scanGeneralTotals(db: Kysely<Tables>, { since }: Period) {
  const totals = await db
    .selectFrom('records')
    .select([
      sql<number>`count(distinct animal)`.as('animals'),
      sql<number>`count(distinct species_key)`.as('species'),
      sql<number>`coalesce(sum(total_diagnosticos), 0)`.as('diagnoses'),
      countWhere(sql`progress > 0`).as('samples'),
      countWhere(sql`tem_colecao = 1`).as('deposited'),
      sql<number>`count(distinct material_sample) filter (where progress > 0)`.as('materials'),
    ])
    .executeTakeFirstOrThrow()
  const categories = sql<{ value: string | null }>`select distinct d.target_pathogen as value from diagnoses d
    where exists (select 1 from ${LISTED_SAMPLES} and s.id = d.sample_id)`
  const permits = sql<{ value: string | null }>`
    select h.sis_bio as value from hosts h where ${LISTED_HOST} and h.sis_bio is not null and h.event_date >= ${since}
    union select s.sis_bio from ${LISTED_SAMPLES} and s.sis_bio is not null and s.event_date >= ${since}`
  return {
    ...totals,
    families: await countDistinct(db, sql`select distinct family as value from hosts h where ${LISTED_HOST}`),
    pathogens: await countPathogens(db, sql`select pathogen_key from record_tests`),
    categories: await countDistinct(db, categories),
    activePermits: await countDistinct(db, permits, squash),
  }
}

type GeneralTotals = Awaited<ReturnType<typeof scanGeneralTotals>>

async function talliedGeneralTotals(db: Kysely<Tables>, { since }: Period): Promise<GeneralTotals> {
  const totals = new Map((await byKey(talliesOf(db, 'total'))).map(({ key, total }) => [key, total]))
  const materials = await byKey(talliesOf(db, 'material'))
  const permits = sql<{ value: string }>`
    select distinct detail as value from tallies where kind = 'permit use' and key >= ${since}`
  return {
    animals: totals.get('animals') ?? 0,
    species: (await byKey(talliesOf(db, 'stage'))).length,
    diagnoses: totals.get('diagnoses') ?? 0,
    samples: materials.reduce((sum, { total }) => sum + total, 0),
    deposited: totals.get('deposited') ?? 0,
    materials: materials.length,
    families: await countDistinct(
      db,
      sql`select key as value from tallies where kind = 'taxon' and detail = 'family_name'`,
    ),
    pathogens: await countPathogens(db, sql`select key from tallies where kind = 'testes by pathogen'`),
    categories: await countDistinct(db, sql`select key as value from tallies where kind = 'category'`),
    activePermits: await countDistinct(db, permits, squash),
  }
}

/** All of the general statistics that follow from the records. */
export async function readGeneralTotals(db: Kysely<Tables>, period: Period): Promise<GeneralTotals> {
  return (await isTallied(db)) ? talliedGeneralTotals(db, period) : scanGeneralTotals(db, period)
}
