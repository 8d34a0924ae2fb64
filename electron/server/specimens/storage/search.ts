import { placeKey } from '../../../domain/catalogue/identifiers.ts'
import type { FoundPlace } from '../../../domain/storage/schemas.ts'
import { filledBoxKeys, unboxedFreezers } from '../../store/list/places.ts'
import type { Db } from '../../store/visibility/find.ts'

const MOST_FREEZERS = 3
const MOST_BOXES = 6

/** A number matches a whole number, so "caixa 1" is not "Caixa 12"; a word matches the start of one. */
function matcher(search: string): (key: string) => boolean {
  const wordsOf = (key: string): string[] => key.match(/\d+|\p{L}+/gu) ?? []
  const wanted = wordsOf(placeKey(search))
  return (key) => {
    const words = wordsOf(key)
    const has = (word: string) => words.some((it) => (/\d/.test(word) ? it === word : it.startsWith(word)))
    return wanted.length > 0 && wanted.every(has)
  }
}

async function spelled(db: Db, key: string): Promise<FoundPlace> {
  const from = (table: 'boxes' | 'aliquots') =>
    db.selectFrom(table).select(['freezer', 'rack', 'box']).where('box_key', '=', key).limit(1)
  const row = (await from('boxes').executeTakeFirst()) ?? (await from('aliquots').executeTakeFirst())
  return { freezer: row?.freezer ?? '', rack: row?.rack ?? null, box: row?.box ?? null }
}

export async function searchPlaces(db: Db, search: string): Promise<FoundPlace[]> {
  const matches = matcher(search)
  const declared = await db.selectFrom('boxes').select('box_key').execute()
  const keys = new Set([...(await filledBoxKeys(db)), ...declared.map(({ box_key }) => box_key)])
  const freezers = new Map<string, FoundPlace>()
  const boxes: { key: string; byName: boolean }[] = []
  for (const freezer of await unboxedFreezers(db))
    if (matches(placeKey(freezer))) freezers.set(placeKey(freezer), { freezer, rack: null, box: null })
  for (const key of keys) {
    if (!matches(key)) continue
    const [freezer = '', , box = ''] = key.split('\t')
    if (matches(box) || !matches(freezer)) boxes.push({ key, byName: matches(box) })
    if (matches(freezer) && !freezers.has(freezer) && freezers.size < MOST_FREEZERS)
      freezers.set(freezer, { ...(await spelled(db, key)), rack: null, box: null })
  }
  const first = boxes.sort((a, b) => Number(b.byName) - Number(a.byName)).slice(0, MOST_BOXES)
  return [
    ...[...freezers.values()].slice(0, MOST_FREEZERS),
    ...(await Promise.all(first.map(({ key }) => spelled(db, key)))),
  ]
}
