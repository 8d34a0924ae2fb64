/*
 * The tallies are sums over the rows of the list, kept true in each write: the rows that go are subtracted and the rows
 * that come are added, in memory, and the difference is written once. A row names the round of the tallies that holds
 * it. Starting a new round empties them, and they are whole again once the list has been rebuilt.
 */
import { type Kysely, sql } from 'kysely'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere, slices } from '../rows/look-up.ts'
import { countAnimals, countRecord, type Groups } from './count.ts'
import { animalOf, type Counted, countedOfHosts, countedOfRecaptures } from './counted.ts'
import { MapSums } from './map-sums.ts'
import { Sums } from './sums.ts'

const RANK_COLUMNS = ['class_name', 'order_name', 'family_name', 'genus_name']

export async function tallyRound(db: Kysely<Tables>): Promise<number> {
  const { value } = await db
    .selectFrom('counters')
    .select('value')
    .where('name', '=', 'tally_round')
    .executeTakeFirstOrThrow()
  return value
}

export async function startRound({ db }: Tx): Promise<number> {
  await db.deleteFrom('tallies').execute()
  await db.deleteFrom('map_tallies').execute()
  await sql`update counters set value = value + 1 where name = 'tally_round'`.execute(db)
  return tallyRound(db)
}

export async function readTalliedGroups(db: Kysely<Tables>): Promise<Groups> {
  const rows = await db
    .selectFrom('pathogen_groups')
    .select(['pathogen_key', 'name_key'])
    .where('name', 'is not', null)
    .execute()
  const groups = Map.groupBy(rows, (row) => row.pathogen_key)
  return new Map(Array.from(groups, ([key, above]) => [key, above.map((row) => row.name_key).sort()]))
}

export class TallyUpdate {
  readonly #tx: Tx
  readonly #round: number
  readonly #sums = new Sums()
  readonly #map = new MapSums()
  readonly #byTraits = new Map<number, number>()
  readonly #byWork = new Map<number, number>()

  constructor(tx: Tx, round: number) {
    this.#tx = tx
    this.#round = round
  }

  /** Call it while the list still holds these hosts' old rows, and replace those before the next call. */
  async replace(hostIds: readonly number[], records: readonly Counted[]): Promise<void> {
    const { db } = this.#tx
    const old = await countedOfHosts(db, this.#round, hostIds)
    const recaptures = await countedOfRecaptures(db, this.#round, [...old, ...records], hostIds)
    const groups = await readTalliedGroups(db)
    this.#count(old, recaptures, groups, -1)
    this.#count(records, recaptures, groups, 1)
  }

  async write(): Promise<void> {
    await this.#countTraits()
    await this.#sums.write(this.#tx)
    await this.#map.write(this.#tx, this.#round)
  }

  #count(records: readonly Counted[], recaptures: readonly Counted[], groups: Groups, sign: number): void {
    for (const record of records) {
      countRecord(this.#sums, record, sign)
      this.#map.add(record, sign)
      const { traits_id, work_id } = record.row
      this.#byTraits.set(traits_id, (this.#byTraits.get(traits_id) ?? 0) + sign)
      this.#byWork.set(work_id, (this.#byWork.get(work_id) ?? 0) + sign)
    }
    countAnimals(this.#sums, [...records, ...recaptures], groups, sign)
  }

  async #countTraits(): Promise<void> {
    const changed = async (table: keyof Tables, sums: Map<number, number>, columns: string[]) => {
      const ids = [...sums].flatMap(([id, n]) => (n === 0 ? [] : id))
      const rows = await rowsWhere(this.#tx.db, table, 'id', ids, ['id', ...columns])
      return rows.map((row) => [row, sums.get(Number(row.id)) ?? 0] as const)
    }
    for (const [traits, n] of await changed('record_traits', this.#byTraits, RANK_COLUMNS))
      for (const rank of RANK_COLUMNS)
        if (traits[rank]) this.#sums.add('taxon', String(traits[rank]), n, rank)
    for (const [{ permits }, n] of await changed('record_work', this.#byWork, ['permits']))
      for (const permit of JSON.parse(String(permits)) as string[]) this.#sums.add('permit', permit, n)
  }
}

/** Call it once `pathogen_groups` has changed from `before`: the tested animals move to their pathogens' new groups. */
export async function retallyGroups(tx: Tx, before: Groups): Promise<void> {
  const { db } = tx
  const after = await readTalliedGroups(db)
  const changed = [...before].flatMap(([key, was]) => (was.join() === after.get(key)?.join() ? [] : key))
  if (changed.length === 0) return
  const hosts = await db
    .selectFrom('record_tests as t')
    .innerJoin('records as r', 'r.seq', 't.seq')
    .select('r.host_id')
    .distinct()
    .where('t.pathogen_key', 'in', changed)
    .execute()
  const round = await tallyRound(db)
  const sums = new Sums()
  const moved = new Set<string | number>()
  for (const hostIds of slices(hosts.map((host) => host.host_id))) {
    const own = (await countedOfHosts(db, round, hostIds)).filter((record) => !moved.has(animalOf(record)))
    const records = [...own, ...(await countedOfRecaptures(db, round, own, hostIds))]
    countAnimals(sums, records, before, -1)
    countAnimals(sums, records, after, 1)
    for (const record of own) moved.add(animalOf(record))
  }
  await sums.write(tx)
}
