import { expect, test } from 'vitest'
import { typedSince } from '../../renderer/features/entry/unanswered.ts'

const rowOf = (id) => ({ key: crypto.randomUUID(), cells: id ? { other_catalog_numbers: id } : {} })
const [first, second, later] = ['MZ-1', 'MZ-2', 'MZ-3'].map(rowOf)
const settings = { header: { event_date: '05/03/2024' }, kitId: null, columns: null }
const sent = { rows: [first, second, rowOf('')], settings }

test('a grid that got no answer is sent again as it was, and the rows typed since are left', () => {
  expect(typedSince(sent, sent)).toEqual([])
  expect(typedSince(sent, { rows: [first, second, later, rowOf('')], settings })).toEqual([later])
})

test.each([
  ['a row was corrected', { rows: [first, { ...second, cells: { ...second.cells, sex: 'F' } }], settings }],
  ['a row was removed', { rows: [first, later], settings }],
  ['the header changed', { ...sent, settings: { ...settings, header: { event_date: '06/03/2024' } } }],
])('it is not sent again once %s', (_, now) => {
  expect(typedSince(sent, now)).toBeNull()
})
