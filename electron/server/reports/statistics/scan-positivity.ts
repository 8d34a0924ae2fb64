import { type Kysely, type RawBuilder, sql } from 'kysely'
import type { Unit } from '../../../domain/statistics/surveillance.ts'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type filteredRecords, testConditions } from '../../store/list/filter.ts'
import { type Grouping, GROUPINGS } from '../../store/tallies/tables.ts'
import type { Found } from './positivity.ts'

/**
 * Each pathogen that was tested, with its own tests and those of the pathogens below it. So the rows of a family and of
 * its genus overlap, and only the total counts everything once.
 */
const PATHOGEN_ROWS = sql`select g.name_key, g.name, g.pathogen_key from pathogen_groups g
  where g.name is not null and g.name_key in (
    select name_key from pathogen_groups where is_nearest = 1 and pathogen_key in (select target from targets))`

/** One grouping of `tests`. An animal is positive if any test of its is, and inconclusive only if all are. */
function groupedBy(grouping: Grouping, unit: Unit): RawBuilder<unknown> {
  const key = grouping === 'total' ? sql`''` : sql.ref(grouping)
  const alike = sql.join([sql`animal`, ...(grouping === 'total' ? [] : [key])])
  const from =
    grouping === 'pathogen'
      ? sql`(select tests.*, p.name_key as pathogen from tests join pathogen_rows p on p.pathogen_key = tests.target) grouped`
      : sql`tests`
  const units =
    unit === 'testes'
      ? sql`select ${key} as key, seq, positives, conclusive, total from ${from}`
      : sql`select ${key} as key, min(seq) as seq, sign(max(positives)) as positives,
          sign(max(conclusive)) as conclusive, 1 as total from ${from} group by ${alike}`
  return sql`select ${sql.lit(grouping)} as kind, key, min(seq) as seq, sum(positives) as positivos,
    sum(conclusive) as testados, sum(total - conclusive) as inconclusivos from (${units}) units group by key`
}

/** The wide table is read once, into keys and counts. Each group then takes its spelling from one of its records. */
export async function scanPositivity(
  db: Kysely<Tables>,
  records: ReturnType<typeof filteredRecords>,
  unit: Unit,
  filter: RecordFilter,
): Promise<Found[]> {
  const tests = records
    .innerJoin('record_tests as t', 't.seq', 'r.seq')
    .where(testConditions(filter))
    .select([
      'r.seq',
      'r.animal',
      't.pathogen_key as target',
      'r.species_key as species',
      'r.state_province as uf',
      sql`substr(r.event_month, 1, 4)`.as('year'),
    ])
    .select(['r.project_key as project', 't.positives', sql`t.positives + t.negatives`.as('conclusive')])
    .select(sql`t.positives + t.negatives + t.inconclusives`.as('total'))
  const groups = GROUPINGS.map((it) => groupedBy(it, unit))
  const { rows } = await sql<Found>`
    with tests as materialized ${tests},
      targets as materialized (select target, min(seq) as seq from tests group by target),
      pathogen_rows as materialized (${PATHOGEN_ROWS})
    select kind, key, positivos, testados, inconclusivos,
      case kind when 'pathogen' then (select min(name) from pathogen_rows where name_key = g.key)
        when 'species' then r.scientific_name when 'project' then r.project else g.key end as nome
    from (${sql.join(groups, sql` union all `)}) g join records r on r.seq = g.seq
    union all
    select 'target', p.name_key, 0, 0, 0, t.pathogen from targets
    join pathogen_rows p on p.pathogen_key = targets.target
    join record_tests t on t.seq = targets.seq and t.pathogen_key = targets.target`.execute(db)
  return rows
}
