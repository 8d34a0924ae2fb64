/*
 * Sex, age class and higher taxa repeat through thousands of records, and so do permits and techniques. Each combination
 * is stored once, in `record_traits` or `record_work`, and a record names its two. So two columns and two indexes serve
 * all of their filters, where one for each would slow every import. A single table would hold every pair of the two.
 */
import { createHash } from 'node:crypto'
import { type Kysely, sql } from 'kysely'
import type { FilterOptions } from '../../../domain/records/schemas.ts'
import { fold, squash } from '../../../domain/text.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { type Cells, rowsWhere } from '../rows/look-up.ts'
import type { HostSource, SampleSource } from './sources.ts'
import type { TraitsRow, WorkRow } from './tables.ts'

export const RANKS = ['class', 'order', 'family', 'genus'] as const

/** No stored text holds it. */
const SEPARATOR = '\0'

/** A host's traits as one text, which `traitsRow` takes apart. */
export function traitsOf(host: HostSource, captive: number): string {
  const { sex, life_stage, classe, order, family, genus } = host
  return [captive, sex, life_stage, classe, order, family, genus].join(SEPARATOR)
}

/** A record's permits and techniques as one text, which `workRow` takes apart. */
export function workOf(
  host: HostSource,
  sample: SampleSource | null,
  tests: { technique: string; serology: number }[],
): string {
  const techniques = tests.map(({ technique }) => technique)
  const distinct = techniques.length > 1 ? [...new Set(techniques)].sort() : techniques
  const serology = Number(tests.some((test) => test.serology))
  return [host.sis_bio, host.ceua, sample?.sis_bio, sample?.ceua, serology, ...distinct].join(SEPARATOR)
}

/** '|a|b|', in which `like '%|a|%'` finds a whole item. */
function barred(items: readonly string[]): string {
  return items.length > 0 ? `|${items.join('|')}|` : ''
}

function traitsRow(parts: string[]): Omit<TraitsRow, 'id' | 'digest'> {
  const [captive, sex = '', life_stage = '', ...ranks] = parts
  const [class_name = '', order_name = '', family_name = '', genus_name = ''] = ranks
  return {
    sex,
    life_stage,
    captive: Number(captive),
    class_key: fold(class_name),
    order_key: fold(order_name),
    family_key: fold(family_name),
    genus_key: fold(genus_name),
    class_name,
    order_name,
    family_name,
    genus_name,
  }
}

function workRow(parts: string[]): Omit<WorkRow, 'id' | 'digest'> {
  const permits = [...new Set(parts.slice(0, 4))].filter(squash)
  const [serology, ...techniques] = parts.slice(4)
  return {
    permit_keys: barred(permits.map(squash)),
    permits: JSON.stringify(permits),
    techniques: barred(techniques),
    has_serology: Number(serology),
  }
}

const ROW_OF = { record_traits: traitsRow, record_work: workRow }

/** The ids of one table's combinations, for as long as the transaction lasts. */
export class Combinations {
  readonly #tx: Tx
  readonly #table: keyof typeof ROW_OF
  readonly #ids = new Map<string, number>()

  constructor(tx: Tx, table: keyof typeof ROW_OF) {
    this.#tx = tx
    this.#table = table
  }

  /** In the order of `texts`. Those that are new are stored. */
  async idsOf(texts: readonly string[]): Promise<number[]> {
    const unknown = [...new Set(texts)].filter((text) => !this.#ids.has(text))
    const missing = new Map(
      unknown.map((text) => [createHash('sha256').update(text).digest('base64url'), text]),
    )
    const { db } = this.#tx
    for (const { id, digest } of await rowsWhere(db, this.#table, 'digest', missing.keys(), [
      'id',
      'digest',
    ])) {
      this.#ids.set(missing.get(String(digest)) ?? '', Number(id))
      missing.delete(String(digest))
    }
    if (missing.size > 0) await this.#store(missing)
    return texts.map((text) => this.#ids.get(text) ?? 0)
  }

  async #store(byDigest: ReadonlyMap<string, string>): Promise<void> {
    let { id } = await this.#tx.db
      .selectFrom(this.#table)
      .select(sql<number>`coalesce(max(id), 0)`.as('id'))
      .executeTakeFirstOrThrow()
    const rows = Array.from(byDigest, ([digest, text]): Cells => {
      this.#ids.set(text, ++id)
      return { id, digest, ...ROW_OF[this.#table](text.split(SEPARATOR)) }
    })
    await this.#tx.insertColumns(this.#table, columnsOfObjects(rows))
  }
}

function oneSpellingEach(names: string[], keyOf: (name: string) => string): string[] {
  const spellings = new Map(names.filter(Boolean).map((name) => [keyOf(name), name]))
  return [...spellings.values()].sort((a, b) => a.localeCompare(b, 'pt-BR'))
}

/** The higher taxa and the permits that some listed record has. */
export async function readTraitOptions(
  db: Kysely<Tables>,
): Promise<Pick<FilterOptions, 'taxons' | 'licencas'>> {
  const isNamedBy = (column: string) =>
    sql<boolean>`(select 1 from records r where ${sql.ref(column)} = x.id limit 1) = 1`
  const traits = await db
    .selectFrom('record_traits as x')
    .selectAll()
    .where(isNamedBy('r.traits_id'))
    .execute()
  const work = await db
    .selectFrom('record_work as x')
    .select('permits')
    .where(isNamedBy('r.work_id'))
    .execute()
  return {
    taxons: oneSpellingEach(
      traits.flatMap((row) => RANKS.map((rank) => row[`${rank}_name`])),
      fold,
    ),
    licencas: oneSpellingEach(
      work.flatMap(({ permits }) => JSON.parse(permits) as string[]),
      squash,
    ),
  }
}
