import { type RawBuilder, sql, type SqlBool } from 'kysely'
import { z } from 'zod'
import { fold } from '../../../domain/text.ts'
import type { Dialect } from '../../platform/db/store.ts'

/*
 * A record matches when each term typed starts at a word of its `search_text`. That rule is a LIKE, the same on both
 * databases. Each database's full-text index only narrows the rows that the LIKE has to look at.
 */

const PLAIN = /^[\x20-\x7e]*$/

/**
 * SQLite indexes a word by its first letters, at each of these lengths. So a search for as many letters needs no prefix
 * query, whose cost grows with its matches.
 */
const [SHORT_STEM, LONG_STEM] = [4, 6]

/** In nearly every record, so they would narrow nothing. */
const UNINDEXED = ['bionabio', 'sample', 'diag']

const MARK_TAILS = [3, 4, 5, 6, 7, 8]

const LAST_LETTERS_ON = /(?<= )[a-z]+(?: \d+)+$/
const SIMPLE_CODE = /^([a-z]*)([-_ ./]?)(0*)(0|[1-9]\d*)([-_ ./]?)([a-z]*)$/
const LETTERS = /^[a-z]+$/
const LONG_WORD = new RegExp(` [a-z]{${SHORT_STEM},}[^ ]*`, 'g')
/** A space, or the mark before the UF in "Campinas/SP". */
const BETWEEN_TERMS = /\s+|(?<=\p{L})(?<!bionabio)[-/,](?=[a-z]{2}(?:\s|$))/iu

/** Folded letters and digits, with single spaces in place of all else. */
export function searchWords(text: string): string {
  return PLAIN.test(text)
    ? text
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, ' ')
        .trim()
    : fold(text)
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim()
}

/** `codeWords` for the usual shape of a code, without its several passes. */
function simpleCodeWords(parts: RegExpExecArray): string {
  const { 1: letters, 2: gap, 3: zeros = '', 4: digits = '', 5: secondGap, 6: suffix } = parts
  const before = letters ? `${letters} ` : ''
  const after = suffix ? ` ${suffix}` : ''
  const number = zeros + digits
  const written = `${gap ? before : letters}${number}${secondGap ? after : suffix}`
  const joined = `${letters}${number}${suffix}`
  const spaced = before + number + after
  let words = written
  if (joined !== written) words += ` | ${joined}`
  if (spaced !== written && spaced !== joined) words += ` | ${spaced}`
  if (zeros) words += ` | ${before}${digits}${after}`
  return zeros && (letters || suffix) ? `${words} | ${letters}${digits}${suffix}` : words
}

/**
 * A lab's own code, as written and as people retype it: "UFX MZ-012" is also found by "mz012", "mz12" and "12". The
 * prefix that a whole collection shares is the part that people leave out.
 */
export function codeWords(code: string): string {
  const simple = SIMPLE_CODE.exec(code.toLowerCase())
  if (simple) return simpleCodeWords(simple)
  const written = searchWords(code)
  const parts = written.match(/\d+|[^\d ]+/g) ?? []
  const spaced = parts.join(' ')
  const unpadded = spaced.replace(/\b0+(?=\d)/g, '')
  const spellings = new Set([written, spaced, unpadded])
  for (const words of [spaced, unpadded]) {
    spellings.add(words.replaceAll(' ', ''))
    const ending = LAST_LETTERS_ON.exec(words)?.[0]
    if (ending) spellings.add(ending.replaceAll(' ', ''))
  }
  return [...spellings].join(' | ')
}

/** A band or microchip is also found by its last digits, which is how people read one out. */
export function markWords(mark: string): string {
  const digits = mark.replace(/\D/g, '')
  const tails = MARK_TAILS.filter((length) => length < digits.length).map((length) => digits.slice(-length))
  return [codeWords(mark), ...tails].join(' | ')
}

function stemsOf(word: string): string {
  if (UNINDEXED.includes(word)) return ''
  const stems = `${word.slice(0, SHORT_STEM)} ${word.slice(0, LONG_STEM)}`
  // What tells one code from the next is its end.
  return LETTERS.test(word) ? stems : `${stems} ${word}`
}

/** What SQLite's index holds for a `search_text`. */
export function indexedWords(searchText: string): string {
  return searchText.replace(LONG_WORD, (word) => ` ${stemsOf(word.slice(1))}`)
}

function termsOf(search: string): string[] {
  return search.split(BETWEEN_TERMS).map(searchWords).filter(Boolean)
}

interface Probe {
  word: string
  /** Only a term's last word may be cut short. */
  whole: boolean
}

function probesOf(search: string): Probe[] {
  const probes = termsOf(search)
    .flatMap((term) => term.split(' ').map((word, at, words) => ({ word, whole: at < words.length - 1 })))
    .filter(({ word }) => PLAIN.test(word) && !UNINDEXED.some((common) => common.startsWith(word)))
  const serials = probes.filter(({ word, whole }) => whole && /^\d{5,}$/.test(word))
  if (serials.length > 0) return serials
  // Beside two longer words, the start of a short one costs more to look up than it saves.
  const precise = probes.filter(({ word, whole }) => whole || word.length >= SHORT_STEM)
  return precise.length >= 2 ? probes.filter((it) => precise.includes(it) || !LETTERS.test(it.word)) : probes
}

/** The query for SQLite's index; null when no word of the search is in it. */
export function sqliteMatch(search: string): string | null {
  const parts = probesOf(search).map(({ word, whole }) => {
    if (word.length >= SHORT_STEM && LETTERS.test(word))
      return `"${word.slice(0, word.length >= LONG_STEM ? LONG_STEM : SHORT_STEM)}"`
    return whole ? `"${word}"` : `"${word}"*`
  })
  return parts.length > 0 ? parts.join(' AND ') : null
}

/** Less than a whole site code. With the site SPK4, "SP" would otherwise find every record. */
const PART_OF_SITE = /^[a-z][a-z\d]{0,2}$/

function matchesTerm(term: string): RawBuilder<SqlBool> {
  const pattern = `% ${term}%`
  const anywhere = sql<SqlBool>`r.search_text like ${pattern}`
  if (!PART_OF_SITE.test(term)) return anywhere
  return sql`${anywhere} and (r.catalog_number not like ${`BIONABIO-${term.toUpperCase()}%`}
    or replace(r.search_text, ' bionabio ', ' bionabio') like ${pattern})`
}

/** The rule itself, on the alias `r`. A search with no letter or digit matches nothing. */
export function matchesSearch(search: string): RawBuilder<SqlBool> {
  const tests = termsOf(search).map(matchesTerm)
  return tests.length > 0 ? sql`(${sql.join(tests, sql` and `)})` : sql`1 = 0`
}

/** A condition on `r` that every match meets, and that an index answers. */
export function narrowsSearch(search: string, dialect: Dialect): RawBuilder<SqlBool> | null {
  if (dialect === 'sqlite') {
    const match = sqliteMatch(search)
    return match ? sql`r.seq in (select rowid from record_search where record_search match ${match})` : null
  }
  // PostgreSQL's parser reads "1e5" as a number and splits what follows, so such words are left to the LIKE.
  const words = probesOf(search).filter(({ word }) => !/^\d+e/.test(word))
  const query = words.map(({ word }) => `${word}:*`).join(' & ')
  return query ? sql`to_tsvector('simple', r.search_text) @@ to_tsquery('simple', ${query})` : null
}

/** A UUID is looked up in the tables that own it, and costs the index nothing. */
export function matchesUuid(search: string): RawBuilder<SqlBool> | null {
  const uuid = search.trim().toLowerCase()
  if (!z.regexes.guid.test(uuid)) return null
  const samples = sql`select id from samples where uuid = ${uuid}
    union all select sample_id from aliquots where uuid = ${uuid}
    union all select sample_id from diagnoses where uuid = ${uuid}`
  const host = sql`select id from hosts where uuid = ${uuid}`
  return sql`(r.host_id in (${host} union all select host_id from samples where id in (${samples}))
    and (r.host_id in (${host}) or r.sample_id in (${samples})))`
}
