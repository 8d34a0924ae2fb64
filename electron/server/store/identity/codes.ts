/*
 * Gives rows their codes. The `codes` table holds every code ever given, and never forgets one: so when tube
 * `…-A3` is removed and aliquot 3 is made again, the new tube is `…-A3-2`, and the old label never scans as it.
 */
import { type Kysely, sql } from 'kysely'
import {
  catalogNumber,
  poolCode,
  sampleId,
  spellings,
  splitCatalogNumber,
  splitPoolCode,
  splitSampleId,
  splitTubeId,
  tubeId,
} from '../../../domain/catalogue/codes.ts'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { findPrinted } from '../../../domain/preprinted/batch.ts'
import type { Unused } from '../../../domain/scan.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { invalid } from '../../platform/http/errors.ts'
import { rowsWhere, slices, textOf } from '../rows/look-up.ts'
import { TABLE_OF } from '../rows/rows.ts'
import { readBatches } from './preprinted.ts'

export const CODE_FIELD = {
  host: 'catalog_number',
  sample: 'material_sample_id',
  aliquot: 'tube_id',
  pool: 'code',
} as const

export type Coded = keyof typeof CODE_FIELD

type Site = Tx & { site: string; from?: string }

/** A row that is to have a code. Its `values` get the code, unless they bring one, and the site that made it. */
export interface CodedRow {
  uuid: string
  /** Whether its UUID was given. Without one, a row that brings the code of a removed row is that row again. */
  named: boolean
  values: LooseValues
  parent?: LooseValues
  /** Whether it came from elsewhere, with both its UUID and its code. */
  arrived: boolean
}

/** The UUID that each of these codes names. A reserved code names none yet. */
export async function holdersOf(db: Kysely<Tables>, codes: Iterable<string | null>) {
  const rows = await rowsWhere(db, 'codes', 'code', codes, ['code', 'uuid'])
  return new Map(rows.map(({ code, uuid }) => [code, textOf(uuid)]))
}

function moveSerial(db: Kysely<Tables>) {
  return db.updateTable('counters').where('name', '=', 'catalog_serial')
}

/** The first of `count` catalogue serials that are never given again. */
export async function takeSerials(db: Kysely<Tables>, count: number): Promise<number> {
  const { value } = await moveSerial(db)
    .set((eb) => ({ value: eb('value', '+', count) }))
    .returning('value')
    .executeTakeFirstOrThrow()
  return value - count + 1
}

/** Keeps codes for rows that will bring them, so that none is given to another row meanwhile. */
export async function reserveCodes(writer: Site, entity: Coded, codes: readonly string[]): Promise<void> {
  const held = await holdersOf(writer.db, codes)
  const rows = codes.filter((code) => !held.has(code)).map((code) => [code, entity])
  await writer.insertMany('codes', ['code', 'entity'], rows)
  const value = codes.reduce((highest, code) => {
    const parts = splitCatalogNumber(code)
    return parts?.site === writer.site ? Math.max(highest, parts.serial) : highest
  }, 0)
  await moveSerial(writer.db).set({ value }).where('value', '<', value).execute()
}

/** Makes the codes that rows had elsewhere scan here too, where they are free. `uuids` is by code. */
export async function addFormerCodes(
  writer: Tx,
  entity: Coded,
  uuids: ReadonlyMap<string, string>,
): Promise<void> {
  const held = await holdersOf(writer.db, uuids.keys())
  const rows = [...uuids].flatMap(([code, uuid]) => (held.has(code) ? [] : [[code, entity, uuid]]))
  await writer.insertMany('codes', ['code', 'entity', 'uuid'], rows)
}

/** The codes given under each parent, by its id. They all start with its code and `stem`, so each is a range of the index. */
async function codesUnder(
  db: Kysely<Tables>,
  parent: 'host' | 'sample',
  rows: readonly CodedRow[],
  stem: string,
) {
  const start = sql`${sql.ref(`p.${CODE_FIELD[parent]}`)} || ${sql.lit(stem)}`
  const ids = [...new Set(rows.map((row) => Number(row.parent?.id)))]
  const { rows: given } = await sql<{ id: number; code: string; uuid: string | null }>`
    select p.id, c.code, c.uuid from ${sql.table(TABLE_OF[parent])} p
    join codes c on c.code > ${start} and c.code < ${start} || ':' where p.id in (${sql.raw(ids.join())})`.execute(
    db,
  )
  return Map.groupBy(given, ({ id }): unknown => id)
}

/** A site adds its code to a child's only where another site made the parent. */
function suffix(writer: Site, { parent }: CodedRow): string | undefined {
  return parent?.site === writer.site ? undefined : writer.site
}

const NUMBERING: Record<Coded, (writer: Site, rows: readonly CodedRow[]) => Promise<string[]>> = {
  async host(writer, rows) {
    const first = await takeSerials(writer.db, rows.length)
    return rows.map((_, index) => catalogNumber(writer.site, first + index))
  },
  async sample(writer, rows) {
    const serials = new Map<unknown, number>()
    for (const [host, given] of await codesUnder(writer.db, 'host', rows, '-Sample-'))
      serials.set(
        host,
        given.reduce((last, { code }) => Math.max(last, splitSampleId(code)?.serial ?? 0), 0),
      )
    const batches = await readBatches(writer.db)
    return rows.map((row) => {
      // The label of a sample that was not taken is still in the bag, and says what it was printed for.
      const printed = findPrinted(batches, String(row.parent?.catalog_number))?.batch.samples.length ?? 0
      const serial = Math.max(serials.get(row.parent?.id) ?? 0, printed) + 1
      serials.set(row.parent?.id, serial)
      return sampleId(String(row.parent?.catalog_number), serial, suffix(writer, row))
    })
  },
  async pool(writer, rows) {
    const last = await writer.db
      .selectFrom('codes')
      .select('code')
      .where((eb) => eb.between('code', poolCode(writer.site, 0), poolCode(writer.site, 999_999)))
      .where('entity', '=', 'pool')
      .orderBy('code', 'desc')
      .limit(1)
      .executeTakeFirst()
    const serial = splitPoolCode(last?.code ?? '')?.serial ?? 0
    return rows.map((_, index) => poolCode(writer.site, serial + index + 1))
  },
  async aliquot(writer, rows) {
    const given = await codesUnder(writer.db, 'sample', rows, '-A')
    const batches = await readBatches(writer.db)
    return rows.map((row) => {
      const others = given.get(row.parent?.id)?.filter(({ uuid }) => uuid !== row.uuid)
      for (let use = 1; ; use++) {
        const code = tubeId(
          String(row.parent?.material_sample_id),
          Number(row.values.material_entity),
          suffix(writer, row),
          use,
        )
        if (!others?.some((other) => other.code === code) && !findPrinted(batches, code)) return code
      }
    })
  },
}

function siteOf(writer: Site, entity: Coded, code: string, { parent, arrived }: CodedRow): string {
  if (entity === 'pool') return splitPoolCode(code)?.site ?? ''
  // A host under a lab's own catalogue number was made here, unless it came in another installation's file.
  if (entity === 'host') return splitCatalogNumber(code)?.site ?? (arrived ? '' : writer.site)
  const added = (entity === 'sample' ? splitSampleId(code) : splitTubeId(code))?.site
  if (added) return added
  // A sample that was moved still starts with its first host's number, and it is that host's site that made it.
  const [firstHost = ''] = code.split('-Sample-')
  const moved = entity === 'sample' && firstHost !== parent?.catalog_number
  return moved ? (splitCatalogNumber(firstHost)?.site ?? '') : String(parent?.site)
}

async function register(
  writer: Site,
  entity: Coded,
  rows: readonly CodedRow[],
  brought = false,
): Promise<void> {
  const field = CODE_FIELD[entity]
  const holders = await holdersOf(
    writer.db,
    rows.map(({ values }) => String(values[field])),
  )
  const fresh: string[][] = []
  for (const row of rows) {
    const code = String(row.values[field])
    const holder = holders.get(code)
    if (!holder) fresh.push([code, entity, row.uuid])
    else if (brought && !row.named) Object.assign(row, { uuid: holder, named: true })
    else if (holder !== row.uuid) throw invalid({ [field]: [takenCode(code)] })
  }
  const reserved = [...holders].flatMap(([code, uuid]) => (uuid ? [] : String(code)))
  for (const codes of slices(reserved))
    await writer.db.deleteFrom('codes').where('code', 'in', codes).execute()
  await writer.insertMany('codes', ['code', 'entity', 'uuid'], fresh)
}

export function takenCode(code: string): string {
  return `O código ${code} já foi dado a outro registro, e um código nunca é reaproveitado. Deixe-o em branco para receber outro.`
}

/** Sets the code and the site in each row's values. */
export async function giveCodes(writer: Site, entity: Coded, rows: readonly CodedRow[]): Promise<void> {
  const field = CODE_FIELD[entity]
  const { brought = [], blank = [] } = Object.groupBy(rows, ({ values }) =>
    values[field] ? 'brought' : 'blank',
  )
  for (const row of brought)
    if (!writer.from) row.values.site = siteOf(writer, entity, String(row.values[field]), row)
  await register(writer, entity, brought, true)
  for (const slice of slices(blank)) {
    const codes = await NUMBERING[entity](writer, slice)
    slice.forEach(({ values }, index) => {
      values[field] = codes[index]
      values.site = writer.site
    })
    await register(writer, entity, slice)
  }
}

/** The sample, tube or pool that a scanned or typed code names, and when it was removed, by a deletion, an undo or a restore. */
export function findLabel(db: Kysely<Tables>, text: string) {
  return db
    .selectFrom('codes')
    .leftJoin('tombstones', 'tombstones.uuid', 'codes.uuid')
    .select(['code', 'codes.entity', 'codes.uuid', 'removed_at'])
    .where('code', 'in', spellings(text))
    .where('codes.entity', 'not in', ['host', 'result_report'])
    .executeTakeFirst()
}

/** For a code that no row has: whether it was printed ahead, and whether its animal has been saved since. */
export async function findUnused(db: Kysely<Tables>, text: string): Promise<Unused | undefined> {
  const printed = findPrinted(await readBatches(db), text)
  if (!printed) return undefined
  const holder = (await holdersOf(db, [printed.catalog])).get(printed.catalog)
  if (!holder) return { animal: printed.catalog, saved: false }
  // A field copy may know that labels were used, and not have their animal.
  const isHere = (await rowsWhere(db, 'hosts', 'uuid', [holder], ['id'])).length > 0
  return isHere && !spellings(text).includes(printed.catalog)
    ? { animal: printed.catalog, saved: true }
    : undefined
}
