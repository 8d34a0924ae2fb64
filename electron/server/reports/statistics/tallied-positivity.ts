import type { Kysely } from 'kysely'
import type { Proportion, Unit } from '../../../domain/statistics/surveillance.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type Circumstances, type Result, resultIn } from '../../store/tallies/profile.ts'
import { spellingsOf, talliesOf } from '../../store/tallies/read.ts'
import { GROUPINGS, type TallyKind } from '../../store/tallies/tables.ts'
import type { Found } from './positivity.ts'

type Concern = (circumstances: Circumstances) => boolean

function sumOf(parts: readonly (Proportion | undefined)[]): Proportion {
  const sum = (name: 'positivos' | 'testados' | 'inconclusivos') =>
    parts.reduce((total, part) => total + (part?.[name] ?? 0), 0)
  return { positivos: sum('positivos'), testados: sum('testados'), inconclusivos: sum('inconclusivos') }
}

/** By kind and key. It is one query, so that a write cannot fall between two of a panel's tables. */
async function readProportions(db: Kysely<Tables>, kinds: TallyKind[], concern: Concern) {
  const rows = await db
    .selectFrom('tallies')
    .select(['kind', 'key', 'detail', 'n'])
    .where('kind', 'in', kinds)
    .execute()
  const results = new Map<string, Result | undefined>()
  const proportions = new Map(kinds.map((kind) => [kind, new Map<string, Proportion>()]))
  for (const { kind, key, detail: profile, n } of rows) {
    if (!results.has(profile)) results.set(profile, resultIn(profile, concern))
    const result = results.get(profile)
    if (!result) continue
    const proportion = proportions.get(kind)?.get(key) ?? { positivos: 0, testados: 0, inconclusivos: 0 }
    proportions.get(kind)?.set(key, proportion)
    proportion[result === 'inconclusives' ? 'inconclusivos' : 'testados'] += n
    if (result === 'positives') proportion.positivos += n
  }
  return (kind: TallyKind) => proportions.get(kind) ?? new Map<string, Proportion>()
}

/** Each pathogen that was tested, with the targets at it and below it. */
async function pathogenRows(
  db: Kysely<Tables>,
  targets: ReadonlyMap<string, Proportion>,
  animals: ReadonlyMap<string, Proportion> | null,
): Promise<Found[]> {
  const named = await db.selectFrom('pathogen_groups').selectAll().where('name', 'is not', null).execute()
  const spellings = await spellingsOf(talliesOf(db, 'pathogen'))
  const tested = named.filter((row) => targets.has(row.pathogen_key))
  return [...Map.groupBy(tested, (row) => row.name_key)].flatMap(([key, members]): Found[] => {
    if (!members.some((row) => row.is_nearest)) return []
    const [nome = null] = members.map((row) => row.name).sort()
    const parts = animals ? [animals.get(key)] : members.map((row) => targets.get(row.pathogen_key))
    const names = members.map((row) => spellings.get(row.pathogen_key) ?? null)
    return [
      { kind: 'pathogen', key, ...sumOf(parts), nome },
      ...names.map((name) => ({ kind: 'target' as const, key, ...sumOf([]), nome: name })),
    ]
  })
}

/** What the scan would find among the tests whose circumstances `concern` the reader. */
export async function talliedPositivity(db: Kysely<Tables>, unit: Unit, concern: Concern): Promise<Found[]> {
  const kinds = GROUPINGS.map((grouping) => `${unit} by ${grouping}` as const)
  const of = await readProportions(db, [...kinds, 'testes by pathogen'], concern)
  const animals = unit === 'animais' ? of('animais by pathogen') : null
  const found = await pathogenRows(db, of('testes by pathogen'), animals)
  for (const kind of GROUPINGS) {
    if (kind === 'pathogen') continue
    const spellings = kind === 'species' || kind === 'project' ? await spellingsOf(talliesOf(db, kind)) : null
    for (const [key, proportion] of of(`${unit} by ${kind}`))
      found.push({ kind, key, ...proportion, nome: spellings?.get(key) ?? key })
  }
  return found
}
