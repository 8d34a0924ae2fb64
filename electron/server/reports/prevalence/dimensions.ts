import { type Kysely, type RawBuilder, sql } from 'kysely'
import type { RecordFilter } from '../../../domain/records/filter.ts'
import type { Dimension } from '../../../domain/statistics/prevalence.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Viewer } from '../../store/list/filter.ts'
import { slices } from '../../store/rows/look-up.ts'

export type Db = Kysely<Tables>

export interface Scope {
  filter: RecordFilter
  viewer: Viewer
  byAnimal: boolean
}

/** Serology and captivity divide the tests as any dimension does, into tables where the others make rows. */
export type Axis = Dimension | 'serology' | 'captive'

/** A test's place on some axes, as keys. A blank is ''. */
export type Keys = Partial<Record<Axis, string>>

/** These follow from the record, as `r`, and its traits, as `x`. */
const OF_RECORD = {
  species: { key: 'r.species_key', name: 'r.scientific_name' },
  genus: { key: 'x.genus_key', name: 'x.genus_name' },
  family: { key: 'x.family_key', name: 'x.family_name' },
  order: { key: 'x.order_key', name: 'x.order_name' },
  uf: { key: 'r.state_province' },
  municipality: { key: 'r.municipality_key', name: 'r.municipality' },
  project: { key: 'r.project_key', name: 'r.project' },
  year: { key: 'substr(r.event_month, 1, 4)' },
  month: { key: 'case when length(r.event_month) = 7 then r.event_month end' },
  sex: { key: 'x.sex' },
  age_class: { key: 'x.life_stage' },
  material: { key: 'r.material_sample' },
  captive: { key: 'cast(r.captive as text)' },
} satisfies Partial<Record<Axis, { key: string; name?: string }>>

type RecordAxis = keyof typeof OF_RECORD

export function isOfRecord(axis: Axis): axis is RecordAxis {
  return axis in OF_RECORD
}

export function keyOf(axis: RecordAxis): RawBuilder<string> {
  return sql`coalesce(${sql.raw(OF_RECORD[axis].key)}, '')`
}

/** SQLite leaves it out of a query that reads nothing of it. */
export const TRAITS = sql`left join record_traits x on x.id = r.traits_id`

/** How the records with these `seq` spell their keys on the axes that fold them. */
export async function readSpellings(db: Db, axes: readonly Axis[], seqs: readonly number[]) {
  const columns = axes.filter(isOfRecord).flatMap((axis) => {
    const sources = OF_RECORD[axis]
    return 'name' in sources ? sql`${sql.ref(sources.name)} as ${sql.id(axis)}` : []
  })
  const spellings = new Map<number, Keys>()
  for (const some of columns.length > 0 ? slices([...new Set(seqs)]) : []) {
    const { rows } = await sql<Keys & { seq: number }>`select r.seq, ${sql.join(columns)}
      from records r ${TRAITS} where r.seq in (${sql.join(some)})`.execute(db)
    for (const { seq, ...names } of rows) spellings.set(seq, names)
  }
  return spellings
}

export function cellId(axes: readonly Axis[], keys: Keys): string {
  return JSON.stringify(axes.map((axis) => keys[axis]))
}

/** Each pathogen that was tested, with those that it includes. A family's row thus overlaps its genus's. */
export const PATHOGEN_ROWS = sql`select g.name_key, g.name, g.pathogen_key, g.is_nearest from pathogen_groups g
  where g.name is not null and g.name_key in (select name_key from pathogen_groups where is_nearest = 1)`

export interface PathogenRow {
  name_key: string
  name: string
  pathogen_key: string
  is_nearest: number
}

/** By a tested pathogen's key, the rows that count its tests. */
export async function readPathogenRows(db: Db): Promise<Map<string, PathogenRow[]>> {
  const { rows } = await sql<PathogenRow>`${PATHOGEN_ROWS}`.execute(db)
  return Map.groupBy(rows, (row) => row.pathogen_key)
}
