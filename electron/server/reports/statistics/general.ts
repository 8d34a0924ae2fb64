import { type Kysely, type RawBuilder, sql } from 'kysely'
import { fold, squash } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { countWhere } from '../records/totals.ts'
import { listed } from '../../store/rows/listed.ts'

const LISTED_HOST = listed('h')
const LISTED_SAMPLES = sql`samples s join hosts h on h.id = s.host_id
  where ${listed('s')} and ${LISTED_HOST}`

/** How many different values a query gives, once spellings are levelled. */
async function countDistinct(db: Kysely<Tables>, query: RawBuilder<{ value: string | null }>, level = fold) {
  const { rows } = await query.execute(db)
  return new Set(rows.map(({ value }) => level(value ?? '')).filter(Boolean)).size
}

/** All of the general statistics that follow from the records. `since` is the first day of the last 12 months. */
export async function readGeneralTotals(db: Kysely<Tables>, { since }: { since: string }) {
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
    vertebrados: {
      total_especimes: totals.animals,
      especies_unicas: totals.species,
      familias_unicas: await countDistinct(
        db,
        sql`select distinct family as value from hosts h where ${LISTED_HOST}`,
      ),
    },
    patogenos: {
      total_diagnosticos: totals.diagnoses,
      patogenos_unicos: await countDistinct(
        db,
        sql`select name_key as value from pathogen_groups
        where is_nearest = 1 and pathogen_key in (select pathogen_key from record_tests)`,
      ),
      tipos_patogenos: await countDistinct(db, categories),
    },
    amostras: {
      total_amostras: totals.samples,
      em_colecao: totals.deposited,
      tipos_diferentes: totals.materials,
    },
    activePermits: await countDistinct(db, permits, squash),
  }
}
