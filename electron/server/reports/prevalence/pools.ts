/*
 * The stored results hold a negative pool's members as negatives, and nothing of a positive pool that is unresolved. A
 * cell with such a pool is estimated from its pools instead, so this reads who is in which, and what each member adds
 * to the plain counts. While no pool is unresolved it costs two queries.
 *
 * A positive pool of one bat's oral and rectal swabs makes the bat positive, but neither swab. It is unresolved only in a
 * cell that has some of its samples and lacks others, as in a table by material.
 */
import { sql } from 'kysely'
import { detectionOf } from '../../../domain/diagnoses/detection.ts'
import { missingFields } from '../../../domain/records/filter.ts'
import { type Cell, type Counts, pooledCell, type PoolInCell } from '../../../domain/statistics/cell.ts'
import { includedIn, termCode, testConditions } from '../../store/list/test-filter.ts'
import {
  decidingResults,
  IN_DOUBT,
  positivesOfOneAnimal,
  unresolvedPoolTests,
} from '../../store/list/pools.ts'
import { rowsWhere, slices } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { recordConditions } from './counts.ts'
import {
  type Axis,
  cellId,
  type Db,
  isOfRecord,
  keyOf,
  type Keys,
  type PathogenRow,
  readPathogenRows,
  type Scope,
  TRAITS,
} from './dimensions.ts'

/** A record's part in a test, with the record's keys. */
type Tested = Keys & { seq: number; animal: string; target: string; technique: string }
type Member = Tested & { test: string; host_id: number; sample_id: number; tubes: number; in_doubt: number }
type OwnTest = Tested & { positives: number; negatives: number; inconclusives: number }

export interface PooledCell {
  keys: Keys
  /** Of one of its records. */
  seq: number
  /** The cell, given the counts of its stored results. */
  estimate: (stored: Counts) => Cell
}

function poolConditions({ filter }: Scope) {
  const technique = sql`coalesce(pr.diagnostic_technique, '')`
  const conditions = [filter.pathogen ? includedIn(filter.pathogen, 'pr') : sql`1 = 1`]
  if (filter.technique) conditions.push(sql`${technique} = ${termCode('technique', filter.technique)}`)
  if (missingFields(filter).includes('technique')) conditions.push(sql`${technique} = ''`)
  return sql<boolean>`${sql.join(conditions, sql` and `)}`
}

/** Those of the kind of detection that the filter asks for, each with that kind as its key. */
async function ofDetection<Row extends { technique: string | null }>(
  db: Db,
  { filter: { detection = 'all' } }: Scope,
  rows: readonly Row[],
) {
  const { technique: techniques } = await loadVocabularies(db)
  return [...Map.groupBy(rows, ({ technique }) => technique ?? '')].flatMap(([technique, alike]) => {
    const own = detectionOf(techniques, technique)
    const serology = own === 'serology' ? '1' : '0'
    return detection === 'all' || detection === own
      ? alike.map((row) => Object.assign(row, { serology }))
      : []
  })
}

function recordKeys(axes: readonly Axis[]) {
  return sql.join(
    axes.filter(isOfRecord).map((axis) => sql`, ${keyOf(axis)} as ${sql.id(axis)}`),
    sql``,
  )
}

/**
 * The tubes that the filter finds in the pools with this outcome. `tubes` counts the pool's, found or not. An animal that
 * is in two pools counts in the first, so their order is fixed.
 */
async function readMembers(db: Db, scope: Scope, axes: readonly Axis[], outcome: string): Promise<Member[]> {
  const tests = decidingResults(db)
    .where('pr.sample_attribute', '=', outcome)
    .where(poolConditions(scope))
    .select(['pr.uuid', 'pr.pool_uuid', 'pr.pathogen_key', 'pr.diagnostic_technique'])
    .select(['pr.patogeno_scientific_name', 'pr.event_date'])
  const inDoubt = outcome === 'positivo' ? sql`case when ${IN_DOUBT} then 1 else 0 end` : sql`0`
  const { rows } = await sql<Member>`select * from (
    select pr.uuid as test, pr.pathogen_key as target, coalesce(pr.diagnostic_technique, '') as technique,
      r.seq, r.animal, r.host_id, r.sample_id, count(*) over (partition by pr.uuid) as tubes, ${inDoubt} as in_doubt,
      case when ${sql.join(recordConditions(scope, true), sql` and `)} then 1 else 0 end as found ${recordKeys(axes)}
    from ${tests} pr cross join pools p cross join pool_members m cross join aliquots a cross join samples s
      cross join records r ${TRAITS}
    where p.uuid = pr.pool_uuid and m.pool_uuid = pr.pool_uuid and a.uuid = m.aliquot_uuid and s.id = a.sample_id
      and r.host_id = s.host_id and r.sample_id = s.id) members where found = 1 order by test`.execute(db)
  return ofDetection(db, scope, rows)
}

/** The members' records, and those of their animals' other captures. An animal's id ends in its band. */
async function recordsOfAnimals(db: Db, members: readonly Member[]): Promise<number[]> {
  const marked = members.flatMap(({ animal, host_id }) => (animal === String(host_id) ? [] : animal))
  const linked = await rowsWhere(db, 'hosts', 'animal_link', marked, ['id'])
  const hostIds = [...members.map(({ host_id }) => host_id), ...linked.map(({ id }) => Number(id))]
  const marks = marked.map((animal) => animal.slice(animal.lastIndexOf(':') + 1))
  const records = [
    ...(await rowsWhere(db, 'records', 'host_id', hostIds, ['seq'])),
    ...(await rowsWhere(db, 'records', 'mark_key', marks, ['seq'])),
  ]
  return [...new Set(records.map(({ seq }) => Number(seq)))]
}

async function readOwnTests(
  db: Db,
  scope: Scope,
  axes: readonly Axis[],
  members: readonly Member[],
): Promise<OwnTest[]> {
  const conditions = [...recordConditions(scope, true), testConditions(scope.filter)]
  const found: OwnTest[][] = []
  for (const seqs of slices(await recordsOfAnimals(db, members))) {
    // Inside a case, no condition can tempt the planner away from the list.
    const { rows } =
      await sql<OwnTest>`select r.seq, r.animal, t.pathogen_key as target, t.technique, t.positives,
        t.negatives, t.inconclusives, cast(t.serology as text) as serology ${recordKeys(axes)}
      from records r cross join record_tests t ${TRAITS} where r.seq in (${sql.join(seqs)}) and t.seq = r.seq
        and case when ${sql.join(conditions, sql` and `)} then 1 else 0 end = 1`.execute(db)
    found.push(rows)
  }
  return found.flat()
}

function questionOf({ seq, target, technique }: Tested): string {
  return JSON.stringify([seq, target, technique])
}

/** Whether these are only some of a pool's tubes, and one of them was not retested. */
function isCut(tubes: readonly Member[]): boolean {
  return tubes.length !== tubes[0]?.tubes && tubes.some(({ in_doubt }) => in_doubt)
}

/** Without the positives that the tubes in doubt have from their pool. */
function withoutPositives(tests: readonly OwnTest[], tubes: readonly Member[]): OwnTest[] {
  const doubtful = new Set(tubes.filter(({ in_doubt }) => in_doubt).map(questionOf))
  return tests.filter((test) => !doubtful.has(questionOf(test)))
}

/** The pools that a filter meets, to be grouped by any of the axes that they were read with. */
export class Pooled {
  readonly #byAnimal: boolean
  readonly #sizes: ReadonlyMap<string, number>
  readonly #ofOneAnimal: ReadonlySet<string>
  readonly #pathogens: ReadonlyMap<string, PathogenRow[]>
  readonly #members: readonly Member[]
  readonly #own: readonly OwnTest[]

  /** `sizes` has the unresolved pools' tests, and `ofOneAnimal` those that a cell may cut. */
  constructor(read: {
    byAnimal: boolean
    sizes: Map<string, number>
    ofOneAnimal: Set<string>
    pathogens: Map<string, PathogenRow[]>
    members: Member[]
    own: OwnTest[]
  }) {
    this.#byAnimal = read.byAnimal
    this.#sizes = read.sizes
    this.#ofOneAnimal = read.ofOneAnimal
    this.#pathogens = read.pathogens
    this.#members = read.members
    this.#own = read.own
  }

  /** The targets of the unresolved pools, each with its keys. */
  targets(): { keys: Keys; target: string }[] {
    const unresolved = this.#members.filter(({ test, in_doubt }) => this.#sizes.has(test) || in_doubt)
    return unresolved.map((member) => ({ keys: member, target: member.target }))
  }

  /** By `cellId`, the cells that hold some of an unresolved pool. */
  cells(axes: readonly Axis[]): Map<string, PooledCell> {
    const cells = new Map<string, PooledCell>()
    const own = this.#group(axes, this.#own)
    for (const [id, { keys, rows }] of this.#group(axes, this.#members)) {
      const tests = [...Map.groupBy(rows, ({ test }) => test)].filter(
        ([test, tubes]) => !this.#ofOneAnimal.has(test) || isCut(tubes),
      )
      const [waiting] = tests.find(([test]) => this.#isUnresolved(test))?.[1] ?? []
      if (!waiting) continue
      const pools = tests.map(([test, tubes]) => this.#pool(test, tubes))
      const stored = own.get(id)?.rows ?? []
      const doubtful = tests.flatMap(([test, tubes]) => (this.#ofOneAnimal.has(test) ? tubes : []))
      const unsure = this.#positives(stored) - this.#positives(withoutPositives(stored, doubtful))
      cells.set(id, {
        keys,
        seq: waiting.seq,
        estimate: (counts) =>
          pooledCell({ ...counts, positive: counts.positive - unsure }, pools, this.#counts(stored)),
      })
    }
    return cells
  }

  #isUnresolved(test: string): boolean {
    return this.#sizes.has(test) || this.#ofOneAnimal.has(test)
  }

  #positives(tests: readonly OwnTest[]): number {
    return [...this.#counts(tests).values()].reduce((sum, { positive }) => sum + positive, 0)
  }

  #group<Row extends Tested>(axes: readonly Axis[], all: readonly Row[]) {
    const groups = new Map<string, { keys: Keys; rows: Row[] }>()
    for (const row of all) {
      const places = axes.includes('pathogen')
        ? (this.#pathogens.get(row.target) ?? []).map(({ name_key }) => ({ ...row, pathogen: name_key }))
        : [row]
      for (const keys of places) {
        const id = cellId(axes, keys)
        const group = groups.get(id) ?? { keys, rows: [] }
        group.rows.push(row)
        groups.set(id, group)
      }
    }
    return groups
  }

  #subject(row: Tested): string {
    return this.#byAnimal ? row.animal : questionOf(row)
  }

  #pool(test: string, tubes: readonly Member[]): PoolInCell {
    return {
      unresolved: this.#isUnresolved(test),
      size: this.#sizes.get(test) ?? new Set(tubes.map(({ animal }) => animal)).size,
      whole: tubes.length === tubes[0]?.tubes,
      members: new Set(tubes.map((tube) => this.#subject(tube))),
      records: tubes.map(({ sample_id }) => sample_id),
    }
  }

  #counts(tests: readonly OwnTest[]): Map<string, Counts> {
    const entries = Array.from(
      Map.groupBy(tests, (test) => this.#subject(test)),
      ([subject, own]) => {
        const sum = (part: 'positives' | 'negatives' | 'inconclusives') =>
          own.reduce((total, test) => total + test[part], 0)
        const [positive, tested] = [sum('positives'), sum('positives') + sum('negatives')]
        const counts = this.#byAnimal
          ? { positive: Math.sign(positive), tested: Math.sign(tested), inconclusive: 1 - Math.sign(tested) }
          : { positive, tested, inconclusive: sum('inconclusives') }
        return [subject, counts] as const
      },
    )
    return new Map(entries)
  }
}

/** Null where the filter meets no unresolved pool. A filter by result asks for stored results, which such a pool is not. */
export async function readPooled(db: Db, scope: Scope, axes: readonly Axis[]): Promise<Pooled | null> {
  if (scope.filter.result) return null
  const unresolved = await ofDetection(
    db,
    scope,
    await unresolvedPoolTests(db).where(poolConditions(scope)).execute(),
  )
  const single = await ofDetection(
    db,
    scope,
    await positivesOfOneAnimal(db).where(poolConditions(scope)).execute(),
  )
  if (unresolved.length + single.length === 0) return null
  const ofOneAnimal = new Set(single.map(({ uuid }) => uuid))
  const sizes = new Map(unresolved.map(({ uuid, size }) => [uuid, size]))
  const positive = await readMembers(db, scope, axes, 'positivo')
  const waiting = positive.filter(({ test }) => sizes.has(test) || ofOneAnimal.has(test))
  if (waiting.length === 0) return null
  // A cell that cuts a pool has no estimate, and so no use for the negative ones.
  const estimates = waiting.some(({ test }) => sizes.has(test))
  const members = [...waiting, ...(estimates ? await readMembers(db, scope, axes, 'negativo') : [])]
  return new Pooled({
    byAnimal: scope.byAnimal,
    sizes,
    ofOneAnimal,
    pathogens: await readPathogenRows(db),
    members,
    own: await readOwnTests(db, scope, axes, members),
  })
}
