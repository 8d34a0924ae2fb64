/*
 * Finds ids in a file's path. In `fotos/mz_012 dorsal (2).jpg`, each run of whole words is a possible id, and `mz_012`
 * has the same key as the lab id `MZ-012`. Of two known ids that overlap, the longer counts: a sample's code is not also
 * its host's.
 */
import { fold } from '../text.ts'
import { extensionOf } from './file-types.ts'

const MAX_WORDS = 12
const WORD = /[\p{L}\p{N}]+/gu

/** Equal for ids that differ only in case, accents and separators, since a file's name cannot hold `12/2024`. */
export function idKey(id: string): string {
  return (fold(id).match(/\p{L}+|\p{N}+/gu) ?? []).join(' ')
}

export interface PossibleId {
  key: string
  /** Which folder or file of the path it is in, and its first and last word there. */
  part: number
  first: number
  last: number
}

function* idsInPart(text: string, part: number): Generator<PossibleId> {
  const words = [...text.matchAll(WORD)]
  for (const [first, { index: from }] of words.entries()) {
    for (const [more, word] of words.slice(first, first + MAX_WORDS).entries()) {
      const to = word.index + word[0].length
      const id = text.slice(from, to)
      const isDistinctive = /\p{L}/u.test(id) && /\p{N}/u.test(id)
      // The 12 of `IMG_12` or of `12-03-2024` is no animal. A bare number or word must open the name, and end there.
      if (isDistinctive || (first === 0 && !/^[-.]\d|^_\d+_\d/.test(text.slice(to))))
        yield { key: idKey(id), part, first, last: first + more }
    }
  }
}

export function possibleIds(path: string): PossibleId[] {
  const extension = extensionOf(path)
  const parts = fold(extension ? path.slice(0, -extension.length - 1) : path).split('/')
  return parts.flatMap((text, part) => [...idsInPart(text, part)])
}

/** The keys of the known ids that lie within no other. */
export function longestIds(possible: readonly PossibleId[], isKnown: (key: string) => boolean): string[] {
  const known = possible.filter(({ key }) => isKnown(key))
  const liesWithin = (id: PossibleId, other: PossibleId): boolean =>
    other !== id && other.part === id.part && other.first <= id.first && other.last >= id.last
  return [
    ...new Set(known.filter((id) => !known.some((other) => liesWithin(id, other))).map(({ key }) => key)),
  ]
}
