import { type Cell, NO_COUNTS, plainCell } from '../../../domain/statistics/cell.ts'
import {
  type Counted,
  type Dimension,
  dimensionsIn,
  filterOf,
  type Prevalence,
  type PrevalenceQuery,
  type PrevalenceRow,
  type PrevalenceTable,
  type RowNames,
} from '../../../domain/statistics/prevalence.ts'
import type { Viewer } from '../../store/list/filter.ts'
import { type CountedCell, readCounts } from './counts.ts'
import {
  type Axis,
  cellId,
  type Db,
  type Keys,
  type PathogenRow,
  readPathogenRows,
  readSpellings,
  type Scope,
} from './dimensions.ts'
import { type Pooled, readPooled } from './pools.ts'

interface Placed {
  keys: Keys
  seq: number
  cell: Cell
}

function estimate(axes: readonly Axis[], counted: readonly CountedCell[], pooled: Pooled | null): Placed[] {
  const stored = new Map(counted.map((cell) => [cellId(axes, cell.keys), cell]))
  const placed = new Map<string, Placed>()
  for (const [id, counts] of stored)
    placed.set(id, { keys: counts.keys, seq: counts.seq, cell: plainCell(counts) })
  for (const [id, cell] of pooled?.cells(axes) ?? [])
    placed.set(id, { keys: cell.keys, seq: cell.seq, cell: cell.estimate(stored.get(id) ?? NO_COUNTS) })
  return [...placed.values()]
}

/** By their keys, with blanks last. */
function inOrder(axes: readonly Axis[], a: Keys, b: Keys): number {
  const axis = axes.find((it) => a[it] !== b[it])
  if (!axis) return 0
  const [one = '', other = ''] = [a[axis], b[axis]]
  return one === '' || (other !== '' && one > other) ? 1 : -1
}

/** By key, the pathogens that were themselves among the targets, each with the names of the targets that it includes. */
export function pathogensOf(targets: Iterable<string>, pathogens: ReadonlyMap<string, PathogenRow[]>) {
  const lineages = Array.from(new Set(targets), (key) => pathogens.get(key) ?? [])
  const nearest = (lineage: PathogenRow[]) => lineage.filter((row) => row.is_nearest === 1)
  const entries = lineages.flatMap(nearest).map(({ name_key, name }) => {
    const below = lineages
      .filter((lineage) => lineage.some((row) => row.name_key === name_key))
      .flatMap(nearest)
    return [name_key, { name, targets: [...new Set(below.map((row) => row.name))].sort() }] as const
  })
  return new Map(entries)
}

function namesOf(by: readonly Dimension[], keys: Keys, spelled: Keys = {}): RowNames {
  const entries = by.map((dimension) => {
    const name = spelled[dimension] || keys[dimension] || null
    return [dimension, dimension === 'year' && name ? Number(name) : name] as const
  })
  return Object.fromEntries(entries)
}

/** The tables that the query may give, the usual one first: direct detection in free-living animals. */
function tablesOf({ detection, captive, unit }: PrevalenceQuery, by: readonly Dimension[]) {
  const byTechnique = by.includes('technique')
  const detections: Counted['detection'][] = detection
    ? [detection]
    : byTechnique
      ? ['by_technique']
      : ['direct', 'serology']
  const origins: Counted['captive'][] = captive === undefined ? [false, true] : [captive]
  const axes: Axis[] = []
  if (detections.length > 1) axes.push('serology')
  if (origins.length > 1) axes.push('captive')
  const tables = origins.flatMap((origin) =>
    detections.map((kind) => ({
      id: cellId(axes, { serology: kind === 'serology' ? '1' : '0', captive: origin ? '1' : '0' }),
      counted: { unit, detection: kind, captive: origin },
    })),
  )
  return { axes, tables }
}

export async function readPrevalence(
  db: Db,
  { query, viewer }: { query: PrevalenceQuery; viewer: Viewer },
): Promise<Prevalence> {
  const asked = dimensionsIn(query.by)
  // Many municipalities share a name.
  const by: Dimension[] = asked.includes('municipality') ? [...new Set([...asked, 'uf' as const])] : asked
  const scope: Scope = { filter: filterOf(query), viewer, byAnimal: query.unit === 'animal' }
  const { axes, tables } = tablesOf(query, by)
  const counts = await readCounts(db, { scope, tables: axes, rows: by })
  const pooled = await readPooled(db, scope, [...axes, ...by])
  const cells = estimate([...axes, ...by], counts.cells, pooled).sort((a, b) => inOrder(by, a.keys, b.keys))
  const totals = estimate(axes, counts.totals, pooled)
  const targets = [...counts.targets, ...(pooled?.targets() ?? [])]
  const pathogenRows = await readPathogenRows(db)
  const spellings = await readSpellings(
    db,
    by,
    cells.map(({ seq }) => seq),
  )

  const all = tables.map(({ id, counted }): PrevalenceTable => {
    const isOwn = ({ keys }: { keys: Keys }) => cellId(axes, keys) === id
    const pathogens = pathogensOf(
      targets.filter(isOwn).map(({ target }) => target),
      pathogenRows,
    )
    const results = cells.filter(isOwn).flatMap(({ keys, seq, cell }): PrevalenceRow[] => {
      const row = { ...namesOf(by, keys, spellings.get(seq)), ...cell }
      if (!by.includes('pathogen')) return [row]
      const pathogen = pathogens.get(keys.pathogen ?? '')
      if (!pathogen) return []
      return [
        {
          ...row,
          pathogen: pathogen.name,
          ...(pathogen.targets.length > 1 && { targets: pathogen.targets }),
        },
      ]
    })
    return {
      results,
      total: counted.detection === 'by_technique' ? null : (totals.find(isOwn)?.cell ?? plainCell(NO_COUNTS)),
      counted: { ...counted, targets: Array.from(pathogens.values(), ({ name }) => name).sort() },
    }
  })
  // Where there is serology alone, that is what was asked for. Captive animals never stand in for the others.
  const usual = all.filter(({ counted }) => counted.captive === all[0]?.counted.captive)
  const main = usual.find(({ results }) => results.length > 0) ?? usual[0]
  if (!main) throw new Error('A query gives at least one table')
  return { ...main, apart: all.filter((table) => table !== main && table.results.length > 0) }
}
