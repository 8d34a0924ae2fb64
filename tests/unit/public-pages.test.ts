import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { councilSeats } from '../../electron/domain/content/council.ts'
import { parseMarkdown } from '../../electron/domain/content/markdown.ts'
import { abbreviateCount } from '../../electron/domain/counts.ts'

const ROOT = join(import.meta.dirname, '../..')

function texts(folder, pattern) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(join(ROOT, folder, name), 'utf8'))
}

const guides = texts('docs/manual', /^\d.*\.md$/)

test('large totals are shortened to one decimal', () => {
  const counts = [0, 999, 1000, 12_345, 999_949, 999_950, 2_500_000]
  expect(counts.map(abbreviateCount)).toEqual(['0', '999', '1,0K', '12,3K', '999,9K', '1,0M', '2,5M'])
})

test('the council has nine seats, and more for a role with more members', () => {
  expect(councilSeats([]).map(({ role }) => role)).toEqual([
    'coordinator',
    ...Array(7).fill('advisor'),
    'consultant',
  ])
  const seats = councilSeats(['A', 'B'].map((name) => ({ name, role: 'consultant' })))
  expect(seats.slice(7).map(({ member }) => member?.name)).toEqual([undefined, 'A', 'B'])
})

test('a text keeps its own numbering and its HTML as words', () => {
  expect(parseMarkdown('## Título\r\n<b>um\ndois\n\n3. a\n   b\n4. c\n7. d\n- e')).toEqual([
    { type: 'heading', level: 2, text: 'Título' },
    { type: 'paragraph', text: '<b>um dois' },
    { type: 'list', start: 3, items: ['a b', 'c'] },
    { type: 'list', start: 7, items: ['d'] },
    { type: 'list', start: null, items: ['e'] },
  ])
})

test('every guide is illustrated, and every illustration is in use', () => {
  const used = guides.map((guide) => parseMarkdown(guide).flatMap(({ source }) => source ?? []))
  expect(used.map((images) => images.length > 0)).toEqual(Array(Math.max(5, guides.length)).fill(true))
  const stored = readdirSync(join(ROOT, 'docs/manual/images')).map((name) => `images/${name}`)
  expect(used.flat().sort()).toEqual(stored.sort())
})

test('each term that a guide sets in bold is a text of the interface', () => {
  const code = [...texts('renderer', /\.tsx?$/), ...texts('electron/domain', /\.ts$/)]
    .join(' ')
    .replace(/\s+/g, ' ')
  const terms = guides.flatMap((guide) => [...guide.matchAll(/\*\*(.+?)\*\*/g)].map((match) => match[1]))
  expect(terms.length).toBeGreaterThan(50)
  const isLabel = (term) => new RegExp(`(['"\`]|> ?)${RegExp.escape(term)}( ?[<({$]|['"\`…:])`).test(code)
  expect(terms.filter((term) => !isLabel(term))).toEqual([])
})
