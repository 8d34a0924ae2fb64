import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseField } from '../../../electron/domain/catalogue/parse-field.ts'
import { cleanText } from '../../../electron/domain/parse/clean.ts'

function stored(type, raw) {
  const result = parseField({ type, label: 'Campo' }, raw, { vocabularies: {} })
  return result.ok ? result.value : null
}

test.each(['\n', '\r\n', '\r', '\v', '\f', '\u2028', '\u2029'])(
  'a long text loses the spaces around the line break %j',
  (lineBreak) => expect(stored('longtext', `um ${lineBreak} dois`)).toBe('um\ndois'),
)

test('a list splits at a Greek question mark, which is stored as a semicolon', () => {
  expect(stored('list', 'um\u037e dois')).toEqual(['um', 'dois'])
})

const AWKWARD = [
  ...'ae;= \t\n\r\v\f\0\x85\xa0\xad\u037e\u2000\u200b\u2028\u2029\u3000\ufeff',
  ...['\u200d', '\u0301', '\u0338', '\u2194', '😀'],
]
const text = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 8 })

/** An export writes the stored value, and its import cleans and parses that once more. */
test.each([
  ['text', text, (value) => cleanText(value)],
  ['longtext', text, (value) => cleanText(value)],
  ['list', fc.array(text, { maxLength: 3 }), (items) => cleanText(items.join('; '))],
  ['extras', fc.dictionary(text, text, { maxKeys: 2 }), (pairs) => pairs],
])('a stored %s is the same when it is read again', (type, typed, asCell) => {
  const property = fc.property(typed, (raw) => {
    const value = stored(type, raw)
    if (value !== null) expect(stored(type, asCell(value))).toEqual(value)
  })
  fc.assert(property, { seed: 1, numRuns: 20_000 })
})
