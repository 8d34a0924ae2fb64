/* What a row of the list, and an animal, count for in each tally. A `sign` of -1 takes the same away. */
import { animalOf, BETWEEN_ITEMS, type Counted } from './counted.ts'
import { findingOf, profileOf, RESULTS } from './profile.ts'
import type { Sums } from './sums.ts'

/** By a tested pathogen's key, those of the groups that include it, its own among them. */
export type Groups = ReadonlyMap<string, readonly string[]>

type Row = Counted['row']

/** A record has one key in each of these groupings. */
const OF_RECORD = [
  ['testes by total', 'animais by total', () => ''],
  ['testes by species', 'animais by species', (row: Row) => row.species_key],
  ['testes by uf', 'animais by uf', (row: Row) => row.state_province],
  ['testes by project', 'animais by project', (row: Row) => row.project_key],
  ['testes by year', 'animais by year', (row: Row) => row.event_month.slice(0, 4)],
] as const

const itemsOf = (joined: string): string[] => (joined ? joined.split(BETWEEN_ITEMS) : [])

export function countRecord(sums: Sums, { row, tests }: Counted, sign: number): void {
  sums.add('stage', row.species_key, sign, String(row.progress), row.owner_id)
  if (row.scientific_name) sums.add('species', row.scientific_name, sign)
  if (row.project) sums.add('project', row.project, sign)
  for (const use of itemsOf(row.permit_uses)) {
    const gap = use.indexOf(' ')
    sums.add('permit use', use.slice(0, gap), sign, use.slice(gap + 1))
  }
  if (row.progress === 0) return

  sums.add('month', row.event_month, sign, String(row.captive), row.owner_id)
  sums.add('material', row.material_sample, sign)
  if (row.recorded_by) sums.add('collector', row.recorded_by, sign, '', row.owner_id)
  if (row.tem_colecao) sums.add('total', 'deposited', sign)
  sums.add('total', 'diagnoses', sign * row.total_diagnosticos)
  for (const category of itemsOf(row.categories)) sums.add('category', category, sign)
  for (const test of tests) {
    sums.add('pathogen', test.pathogen, sign)
    for (const result of RESULTS) {
      if (test[result] === 0) continue
      const [finding, n] = [findingOf(row, test.serology, result), sign * test[result]]
      sums.add('testes by pathogen', test.pathogen_key, n, finding)
      for (const [kind, , keyOf] of OF_RECORD) sums.add(kind, keyOf(row), n, finding)
    }
  }
}

function countAnimal(sums: Sums, records: readonly Counted[], groups: Groups, sign: number): void {
  sums.add('total', 'animals', sign)
  const found: { row: Row; finding: string; groups: readonly string[] }[] = []
  for (const { row, tests } of records) {
    for (const test of tests) {
      const result = test.positives > 0 ? 'positives' : test.negatives > 0 ? 'negatives' : 'inconclusives'
      const finding = findingOf(row, test.serology, result)
      found.push({ row, finding, groups: groups.get(test.pathogen_key) ?? [] })
    }
  }
  const profileAmong = (some: typeof found) => profileOf(some.map(({ finding }) => finding))
  const [first] = found
  if (!first) return

  const whole = profileAmong(found)
  for (const [, kind, keyOf] of OF_RECORD) {
    const usual = keyOf(first.row)
    if (found.every(({ row }) => keyOf(row) === usual)) sums.add(kind, usual, sign, whole)
    else
      for (const [key, alike] of Map.groupBy(found, ({ row }) => keyOf(row)))
        sums.add(kind, key, sign, profileAmong(alike))
  }
  const byGroup = new Map<string, string[]>()
  for (const { finding, groups: keys } of found) {
    for (const key of keys) {
      const findings = byGroup.get(key)
      if (findings) findings.push(finding)
      else byGroup.set(key, [finding])
    }
  }
  for (const [key, findings] of byGroup) sums.add('animais by pathogen', key, sign, profileOf(findings))
}

/** `records` must hold all the rows of each animal that is in them. */
export function countAnimals(sums: Sums, records: readonly Counted[], groups: Groups, sign: number): void {
  for (const ofAnimal of Map.groupBy(records, animalOf).values()) countAnimal(sums, ofAnimal, groups, sign)
}
