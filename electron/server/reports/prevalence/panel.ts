import { type Counts, NO_COUNTS } from '../../../domain/statistics/cell.ts'
import { filterOf } from '../../../domain/statistics/prevalence.ts'
import {
  countsOf,
  type Positivity,
  type ProportionGroup,
  type Surveillance,
  type SurveillanceQuery,
} from '../../../domain/statistics/surveillance.ts'
import { pathogenKey } from '../../../domain/pathogens/tree.ts'
import { fold } from '../../../domain/text.ts'
import type { Viewer } from '../../store/list/filter.ts'
import { readCounts } from './counts.ts'
import { cellId, type Db, readPathogenRows, readSpellings, type Scope } from './dimensions.ts'
import { type Pooled, readPooled } from './pools.ts'
import { pathogensOf } from './table.ts'

const AXES = ['pathogen', 'species', 'uf', 'project', 'year'] as const

type PanelAxis = (typeof AXES)[number]

function keyOfName(axis: PanelAxis, name: string): string {
  if (axis === 'pathogen') return pathogenKey(name)
  return axis === 'uf' ? name : fold(name)
}

function groupOf(nome: string | null, { positive, tested, inconclusive }: Counts): ProportionGroup {
  return { nome, positivos: positive, testados: tested, inconclusivos: inconclusive }
}

/** A pathogen that only pools were tested for has no group yet, though those below it may have results. */
async function pathogenGroup(
  db: Db,
  scope: Scope,
  pooled: Pooled,
  key: string,
): Promise<ProportionGroup | undefined> {
  const rows = await readPathogenRows(db)
  const ofPools = pooled.targets().map(({ target }) => target)
  const pathogen = pathogensOf(ofPools, rows).get(key)?.name
  if (!pathogen) return undefined
  const below = await readCounts(db, {
    scope: { ...scope, filter: { ...scope.filter, pathogen } },
    tables: [],
    rows: [],
  })
  const alvos =
    pathogensOf([...ofPools, ...below.targets.map(({ target }) => target)], rows).get(key)?.targets ?? []
  return { ...groupOf(pathogen, below.totals[0] ?? NO_COUNTS), ...(alvos.length > 1 && { alvos }) }
}

async function estimated(db: Db, scope: Scope, pooled: Pooled, axis: PanelAxis, plain: ProportionGroup[]) {
  const groups = new Map(
    plain.map((group) => [cellId([axis], { [axis]: keyOfName(axis, group.nome ?? '') }), group]),
  )
  const cells = pooled.cells([axis])
  const spellings = await readSpellings(
    db,
    [axis],
    Array.from(cells.values(), ({ seq }) => seq),
  )
  for (const [id, { keys, seq, estimate }] of cells) {
    const group =
      groups.get(id) ??
      (axis === 'pathogen'
        ? await pathogenGroup(db, scope, pooled, keys.pathogen ?? '')
        : groupOf(spellings.get(seq)?.[axis] || keys[axis] || null, NO_COUNTS))
    if (group) groups.set(id, { ...group, com_pools: estimate(countsOf(group)) })
  }
  return [...groups.values()]
}

/** Adds `com_pools` to each of the panel's figures in which a positive pool is unresolved. Its counts stay as they are. */
export async function withPools(
  db: Db,
  { query, viewer }: { query: SurveillanceQuery; viewer: Viewer },
  panel: Surveillance,
): Promise<Surveillance> {
  const plain = panel.positividade
  if (!plain) return panel
  const scope = { filter: filterOf({ ...query, unit: 'animal' }), viewer, byAnimal: query.unit === 'animais' }
  const pooled = await readPooled(db, scope, AXES)
  if (!pooled) return panel
  const [whole] = pooled.cells([]).values()
  const by = (axis: PanelAxis, groups: ProportionGroup[]) => estimated(db, scope, pooled, axis, groups)
  const positividade: Positivity = {
    ...plain,
    total: { ...plain.total, ...(whole && { com_pools: whole.estimate(countsOf(plain.total)) }) },
    por_patogeno: await by('pathogen', plain.por_patogeno),
    por_especie: await by('species', plain.por_especie),
    por_uf: await by('uf', plain.por_uf),
    por_projeto: await by('project', plain.por_projeto),
    por_ano: await by('year', plain.por_ano),
  }
  return { ...panel, positividade }
}
