/*
 * Sex, age class, higher taxa, permits and techniques repeat through thousands of records. Each combination is stored
 * once, in `record_traits`, and a record names its own. So one column and one index serve all of their filters, where
 * a column and an index for each would slow every import.
 */
import { createHash } from 'node:crypto'
import { type Kysely, sql } from 'kysely'
import { detectionOf } from '../../../domain/diagnoses/detection.ts'
import type { FilterOptions } from '../../../domain/records/schemas.ts'
import { fold, squash } from '../../../domain/text.ts'
import { columnsOfObjects } from '../../platform/db/columns.ts'
import type { Tx } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { rowsWhere } from '../rows/look-up.ts'
import type { HostSource, SampleSource } from './sources.ts'
import type { RecordRow, TraitsRow } from './tables.ts'

export const RANKS = ['class', 'order', 'family', 'genus'] as const

/** No stored text holds it. */
const SEPARATOR = '\0'

/** The host's share of `traitsOf`, made once for all its samples. */
export function hostTraits(host: HostSource, captive: number): string {
  const { sex, life_stage, classe, order, family, genus, sis_bio, ceua } = host
  return [captive, sex, life_stage, classe, order, family, genus, sis_bio, ceua].join(SEPARATOR)
}

/** A record's traits as one text, which `traitsRow` takes apart. */
export function traitsOf(
  ofHost: string,
  sample: SampleSource | null,
  tests: { technique: string }[],
): string {
  const techniques = tests.map(({ technique }) => technique)
  const distinct = techniques.length > 1 ? [...new Set(techniques)].sort() : techniques
  return [ofHost, sample?.sis_bio, sample?.ceua, ...distinct].join(SEPARATOR)
}

/** '|a|b|', in which `like '%|a|%'` finds a whole item. */
function barred(items: readonly string[]): string {
  return items.length > 0 ? `|${items.join('|')}|` : ''
}

function traitsRow(traits: string): Omit<TraitsRow, 'id' | 'digest'> {
  const [captive, sex = '', life_stage = '', ...rest] = traits.split(SEPARATOR)
  const [class_name = '', order_name = '', family_name = '', genus_name = ''] = rest
  const permits = [...new Set(rest.slice(4, 8))].filter(squash)
  const techniques = rest.slice(8)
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
    permit_keys: barred(permits.map(squash)),
    permits: JSON.stringify(permits),
    techniques: barred(techniques),
    has_serology: Number(techniques.some((technique) => detectionOf(technique) === 'serology')),
  }
}

/** Gives each row its `traits_id`, and stores the combinations that are new. */
export async function nameTraits(
  tx: Tx,
  records: readonly { row: RecordRow; traits: string }[],
): Promise<void> {
  const groups = Array.from(
    Map.groupBy(records, ({ traits }) => traits),
    ([traits, alike]) => ({ traits, alike, digest: createHash('sha256').update(traits).digest('base64url') }),
  )
  const digests = groups.map(({ digest }) => digest)
  const stored = await rowsWhere(tx.db, 'record_traits', 'digest', digests, ['id', 'digest'])
  const ids = new Map(stored.map(({ id, digest }) => [digest, Number(id)]))
  const missing = groups.filter(({ digest }) => !ids.has(digest))
  if (missing.length > 0) {
    const { last } = await tx.db
      .selectFrom('record_traits')
      .select(sql<number>`coalesce(max(id), 0)`.as('last'))
      .executeTakeFirstOrThrow()
    const rows = missing.map(({ traits, digest }, at) => ({
      id: last + 1 + at,
      digest,
      ...traitsRow(traits),
    }))
    await tx.insertColumns('record_traits', columnsOfObjects(rows))
    for (const { id, digest } of rows) ids.set(digest, id)
  }
  for (const { digest, alike } of groups) for (const { row } of alike) row.traits_id = ids.get(digest) ?? 0
}

function oneSpellingEach(names: string[], keyOf: (name: string) => string): string[] {
  const spellings = new Map(names.filter(Boolean).map((name) => [keyOf(name), name]))
  return [...spellings.values()].sort((a, b) => a.localeCompare(b, 'pt-BR'))
}

/** The higher taxa and the permits that some listed record has. */
export async function readTraitOptions(
  db: Kysely<Tables>,
): Promise<Pick<FilterOptions, 'taxons' | 'licencas'>> {
  const rows = await db
    .selectFrom('record_traits as x')
    .select([...RANKS.map((rank) => `${rank}_name` as const), 'permits'])
    .distinct()
    .where(sql<boolean>`(select 1 from records r where r.traits_id = x.id limit 1) = 1`)
    .execute()
  return {
    taxons: oneSpellingEach(
      rows.flatMap((row) => RANKS.map((rank) => row[`${rank}_name`])),
      fold,
    ),
    licencas: oneSpellingEach(
      rows.flatMap(({ permits }) => JSON.parse(permits) as string[]),
      squash,
    ),
  }
}
