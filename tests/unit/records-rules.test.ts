import { expect, test } from 'vitest'
import { shortId, speciesName } from '../../electron/domain/records/display.ts'
import { nextOrdering } from '../../electron/domain/records/filter.ts'
import { asSeenBy, isMine, isOwner } from '../../electron/domain/records/ownership.ts'
import { firstDayOf, lastDayOf } from '../../electron/domain/records/period.ts'
import { recordSchema } from '../../electron/domain/records/schemas.ts'
import { progressColor, statusOf, stepsOf, timelineOf } from '../../electron/domain/records/status.ts'
import { everyMonth } from '../../electron/domain/statistics/surveillance.ts'

const record = (fields) => recordSchema.parse({ id: 7, ...fields })

test.each([
  [{}, 'aguardando_amostra', ['unavailable', 'unavailable'], [true, false, false]],
  [{ tem_colecao: true }, 'aguardando_diagnostico', ['unavailable', 'unavailable'], [true, true, false]],
  [{ total_aliquotas: 2 }, 'aguardando_diagnostico', ['complete', 'waiting'], [true, true, false]],
  [{ total_diagnosticos: '1' }, 'concluido', ['unavailable', 'complete'], [true, false, true]],
])('the counts %j mean %s', (counts, status, lastSteps, timeline) => {
  expect(statusOf(record(counts))).toBe(status)
  expect(stepsOf(record(counts)).map(({ state }) => state)).toEqual(['complete', 'complete', ...lastSteps])
  expect(timelineOf(record(counts)).map(({ done }) => done)).toEqual(timeline)
})

test('progress is coloured by quarters', () => {
  expect([100, 75, 66, 33, 24].map(progressColor)).toEqual(['green', 'blue', 'yellow', 'orange', 'red'])
})

test('a species is shown by its common name, unless that is a placeholder', () => {
  const shown = (vernacular_name, scientific_name = 'Ara ararauna') =>
    speciesName({ vernacular_name, scientific_name })
  expect(shown('Arara')).toBe('Arara')
  for (const blank of [null, ' ', 'Nome não informado', 'N/A', 'null'])
    expect(shown(blank)).toBe('Ara ararauna')
  expect(shown(null, null)).toBe('Espécie não identificada')
})

test('the short id is the end of the catalogue number', () => {
  expect([shortId(record({ catalog_number: 'BIONABIO-AB12-000034' })), shortId(record({}))]).toEqual([
    '000034',
    '7',
  ])
})

test('a column sorts ascending first, then turns round', () => {
  const clicks = ['-modified', 'status', '-status'].map((current) => nextOrdering(current, 'status'))
  expect(clicks).toEqual(['status', '-status', 'status'])
})

test('ownership is what the server says, or else a match with the collector', () => {
  const ana = { name: 'Ana Lima', first_name: 'Ana', username: 'alima', email: 'ana@exemplo.test' }
  expect(isOwner(record({ is_owner: false, recorded_by: 'Ana Lima' }), ana)).toBe(false)
  expect(isOwner(record({ recorded_by: 'Dra. ANA LIMA' }), ana)).toBe(true)
  expect(isOwner(record({ recorded_by: 'Ana@exemplo.test' }), ana)).toBe(true)
  expect(isOwner(record({ recorded_by: ' ' }), ana)).toBe(false)
  expect(isOwner(record({ recorded_by: 'Bia' }), { name: '', first_name: '', username: '', email: '' })).toBe(
    false,
  )
  expect(isMine(record({ recorded_by: 'Bia', created_by_email: ana.email }), ana)).toBe(true)
  expect(
    JSON.stringify(
      asSeenBy(record({ recorded_by: 'Bia', created_by: 'Bia', created_by_email: 'Bia@x' }), ana),
    ),
  ).not.toContain('Bia')
})

test('a year or a month runs from its first day to its last', () => {
  expect(['2024', '2024-02', '2024-02-10'].map((date) => [firstDayOf(date), lastDayOf(date)])).toEqual([
    ['2024-01-01', '2024-12-31'],
    ['2024-02-01', '2024-02-29'],
    ['2024-02-10', '2024-02-10'],
  ])
})

test('months without samples are filled in', () => {
  const months = everyMonth([
    { mes: '2023-11', total: 2 },
    { mes: '2024-01', total: 1 },
  ])
  expect(months).toEqual([
    { mes: '2023-11', total: 2 },
    { mes: '2023-12', total: 0 },
    { mes: '2024-01', total: 1 },
  ])
  expect(everyMonth([])).toEqual([])
})
