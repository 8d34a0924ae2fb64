import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely'
import type { Counts } from '../../../domain/statistics/cell.ts'
import { MAX_CELLS } from '../../../domain/statistics/prevalence.ts'
import { formatCount } from '../../../domain/counts.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { filterConditions, testConditions } from '../../store/list/filter.ts'
import {
  type Axis,
  type Db,
  isOfRecord,
  keyOf,
  type Keys,
  PATHOGEN_ROWS,
  type Scope,
  TRAITS,
} from './dimensions.ts'

/** `seq` is of one of the records counted. */
export type CountedCell = Counts & { keys: Keys; seq: number }

/** The filter on the records alone, as `r`. With `led`, none of its conditions is a list of rows to look up. */
export function recordConditions({ filter, viewer }: Scope, led: boolean): Expression<SqlBool>[] {
  const missing = filter.missing?.replace(/\btechnique\b/g, '')
  const ofRecords = { ...filter, missing, detection: undefined, result: undefined }
  return filterConditions(
    led ? { ...ofRecords, pathogen: undefined, technique: undefined } : ofRecords,
    viewer,
    'samples',
    led,
  )
}

function columnOf(axis: Axis): RawBuilder<unknown> {
  if (isOfRecord(axis)) return keyOf(axis)
  return axis === 'serology' ? sql`cast(t.serology as text)` : sql`t.technique`
}

const ids = (axes: readonly string[]) => axes.map((axis) => sql.id(axis))

/**
 * One grouping of `tests`. An animal is positive if any of its tests is, and inconclusive only if all are. A filter by
 * result is met cell by cell, as it is in the list that the cell opens.
 */
function grouped(axes: readonly Axis[], { filter: { result }, byAnimal }: Scope): RawBuilder<unknown> {
  const keys = ids(['one', ...axes])
  let rows = axes.includes('pathogen')
    ? sql`(select tests.*, p.name_key as pathogen from tests join pathogen_rows p on p.pathogen_key = tests.target) named`
    : sql`tests`
  if (result)
    rows = sql`(select ${sql.join(keys)}, seq, animal, sum(positives) as positives, sum(negatives) as negatives,
      sum(inconclusives) as inconclusives from ${rows} group by seq, animal, ${sql.join(keys)}
      having case when sum(positives) > 0 then 'positivo' when sum(inconclusives) > 0 then 'inconclusivo'
        else 'negativo' end = ${result}) chosen`
  const units = byAnimal
    ? sql`select ${sql.join(keys)}, min(seq) as seq, sign(max(positives)) as positive,
        sign(max(positives + negatives)) as tested, 1 as total from ${rows} group by animal, ${sql.join(keys)}`
    : sql`select ${sql.join(keys)}, seq, positives as positive, positives + negatives as tested,
        positives + negatives + inconclusives as total from ${rows}`
  return sql`select ${sql.join(keys)}, min(seq) as seq, sum(positive) as positive, sum(tested) as tested,
    sum(total - tested) as inconclusive from (${units}) units group by ${sql.join(keys)}`
}

/**
 * The stored results, counted by `tables` and `rows` together, by `tables` alone, and by `tables` and target. The wide
 * table is read once.
 */
export async function readCounts(
  db: Db,
  { scope, tables, rows }: { scope: Scope; tables: Axis[]; rows: Axis[] },
) {
  const axes = [...tables, ...rows]
  const columns = axes.flatMap((axis) =>
    axis === 'pathogen' ? [] : sql`, ${columnOf(axis)} as ${sql.id(axis)}`,
  )
  const keysOf = (own: readonly Axis[]) =>
    sql.join(
      axes.map((axis) => sql`${own.includes(axis) ? sql.id(axis) : sql`''`} as ${sql.id(axis)},`),
      sql` `,
    )
  const counts = (
    kind: string,
    own: Axis[],
  ) => sql`select ${sql.lit(kind)} as kind, ${keysOf(own)} '' as target,
    seq, positive, tested, inconclusive from (${grouped(own, scope)}) counted`
  const conditions = [...recordConditions(scope, false), testConditions(scope.filter)]
  const found = await sql<Keys & Counts & { kind: string; target: string; seq: number }>`
    with tests as materialized (
        select 1 as one, r.seq, r.animal, t.pathogen_key as target, t.positives, t.negatives, t.inconclusives
          ${sql.join(columns, sql``)}
        from records r join record_tests t on t.seq = r.seq ${TRAITS} where ${sql.join(conditions, sql` and `)}),
      pathogen_rows as materialized (${PATHOGEN_ROWS})
    ${counts('total', tables)}
    union all select 'target', ${keysOf(tables)} target, 0, 0, 0, 0 from tests group by ${sql.join(ids([...tables, 'target']))}
    union all select * from (${counts('cell', axes)} limit ${MAX_CELLS + 1}) cells`.execute(db)

  const of = (wanted: string) =>
    found.rows.flatMap(({ kind, target, seq, positive, tested, inconclusive, ...keys }) =>
      kind === wanted ? { keys, target, seq, positive, tested, inconclusive } : [],
    )
  const cells: CountedCell[] = of('cell')
  if (cells.length > MAX_CELLS)
    throw badRequest(
      `A tabela teria mais de ${formatCount(MAX_CELLS)} células. Use um filtro mais restrito ou outro agrupamento.`,
      'too_many',
    )
  const totals: CountedCell[] = of('total')
  return { cells, totals, targets: of('target').map(({ keys, target }) => ({ keys, target })) }
}
