import type { Positivity, ProportionGroup, Unit } from '../../../domain/statistics/surveillance.ts'
import { fold } from '../../../domain/text.ts'
import type { Grouping } from '../../store/tallies/tables.ts'

/** A `target` row only names a pathogen whose tests are counted under `key`. */
export type Found = ProportionGroup & { kind: Grouping | 'target'; key: string }

function combined(name: string | null, targets: Found[]): Pick<ProportionGroup, 'alvos'> {
  const alvos = [...new Set(targets.flatMap(({ nome }) => nome ?? []))].sort()
  return alvos.every((target) => fold(target) === fold(name ?? '')) ? {} : { alvos }
}

/** The panel's proportions, from the rows that the scan or the tallies found. The most tested come first. */
export function presentPositivity(found: readonly Found[], unit: Unit, pathogen?: string): Positivity {
  const rows = found.toSorted((a, b) => b.testados - a.testados || (a.key < b.key ? -1 : 1))
  const targets = rows.filter(({ kind }) => kind === 'target')
  const targetsOf = Map.groupBy(targets, ({ key }) => key)
  const of = (wanted: Grouping): ProportionGroup[] =>
    rows.flatMap(({ kind, key, ...counts }) => {
      if (kind !== wanted) return []
      const group = { ...counts, nome: key ? counts.nome : null }
      return kind === 'pathogen' ? { ...group, ...combined(group.nome, targetsOf.get(key) ?? []) } : group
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
