import { type Kysely, type RawBuilder, sql } from 'kysely'
import type {
  Positivity,
  ProportionGroup,
  Surveillance,
  SurveillanceQuery,
  Unit,
} from '../../../domain/statistics/surveillance.ts'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import { fold } from '../../../domain/text.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { filteredRecords, testConditions, type Viewer } from '../../store/list/filter.ts'

type Grouping = 'pathogen' | 'species' | 'uf' | 'project' | 'year'

/**
 * Each pathogen that was tested, with its own tests and those of the pathogens below it. So the rows of a family and of
 * its genus overlap, and only the total counts everything once.
 */
const PATHOGEN_ROWS = sql`select g.name_key, g.name, g.pathogen_key from pathogen_groups g
  where g.name is not null and g.name_key in (
    select name_key from pathogen_groups where is_nearest = 1 and pathogen_key in (select target from targets))`

/** One grouping of `tests`. An animal is positive if any test of its is, and inconclusive only if all are. */
function groupedBy(grouping: Grouping | 'total', unit: Unit): RawBuilder<unknown> {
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

/** A `target` row only names a pathogen whose tests are counted under `key`. */
type Found = ProportionGroup & { kind: Grouping | 'total' | 'target'; key: string }

function combined(name: string | null, targets: Found[]): Pick<ProportionGroup, 'alvos'> {
  const alvos = [...new Set(targets.flatMap(({ nome }) => nome ?? []))].sort()
  return alvos.every((target) => fold(target) === fold(name ?? '')) ? {} : { alvos }
}

/** The wide table is read once, into keys and counts. Each group then takes its spelling from one of its records. */
async function readPositivity(
  db: Kysely<Tables>,
  records: ReturnType<typeof filteredRecords>,
  unit: Unit,
  filter: RecordFilter,
): Promise<Positivity> {
  const { pathogen } = filter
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
  const groups = (['total', 'pathogen', 'species', 'uf', 'project', 'year'] as const).map((it) =>
    groupedBy(it, unit),
  )
  const { rows } = await sql<Found>`
    with tests as materialized ${tests},
      targets as materialized (select target, min(seq) as seq from tests group by target),
      pathogen_rows as materialized (${PATHOGEN_ROWS})
    select kind, key, positivos, testados, inconclusivos,
      case kind when 'pathogen' then (select min(name) from pathogen_rows where name_key = g.key)
        when 'species' then r.scientific_name when 'project' then r.project when 'year' then nullif(g.key, '')
        else r.state_province end as nome
    from (${sql.join(groups, sql` union all `)}) g join records r on r.seq = g.seq
    union all
    select 'target', p.name_key, 0, 0, 0, t.pathogen from targets
    join pathogen_rows p on p.pathogen_key = targets.target
    join record_tests t on t.seq = targets.seq and t.pathogen_key = targets.target
    order by testados desc, key`.execute(db)
  const targets = rows.filter(({ kind }) => kind === 'target')
  const of = (wanted: Found['kind']): ProportionGroup[] =>
    rows.flatMap(({ kind, key, ...group }) => {
      if (kind !== wanted) return []
      return kind === 'pathogen'
        ? {
            ...group,
            ...combined(
              group.nome,
              targets.filter((it) => it.key === key),
            ),
          }
        : group
    })
  const { positivos = 0, testados = 0, inconclusivos = 0 } = of('total')[0] ?? {}
  return {
    unidade: unit,
    total: { positivos, testados, inconclusivos },
    ...(pathogen && combined(pathogen, targets)),
    por_patogeno: of('pathogen'),
    por_especie: of('species'),
    por_uf: of('uf'),
    por_projeto: of('project'),
    por_ano: of('year'),
  }
}

/** Test results are for members: a visitor, who owns nothing, gets the sampling effort alone. */
export async function readSurveillance(
  db: Kysely<Tables>,
  { query: { year, unit, ...rest }, viewer }: { query: SurveillanceQuery; viewer: Viewer },
): Promise<Surveillance> {
  const filter = year ? { ...rest, event_date_after: String(year), event_date_before: String(year) } : rest
  // The kind of detection chooses among the tests, and leaves the count of samples whole.
  const records = filteredRecords(db, { ...filter, detection: undefined }, viewer)
  const periods = await records
    .select(['r.event_month as mes', sql<number>`count(*)`.as('total')])
    .groupBy('r.event_month')
    .orderBy('r.event_month')
    .execute()
  const months = periods.filter(({ mes }) => mes.length === 7)
  const sum = (rows: typeof periods): number => rows.reduce((total, row) => total + row.total, 0)
  return {
    total_amostras: sum(periods),
    amostras_por_mes: months,
    amostras_sem_mes: sum(periods) - sum(months),
    positividade: viewer.ownerIds.length > 0 ? await readPositivity(db, records, unit, filter) : null,
  }
}
