import { afterAll, beforeAll, expect, test } from 'vitest'
import { documentTable, plainText } from '../../electron/domain/documents/document.ts'
import { remindersOf, reportYear } from '../../electron/domain/duties/permits.ts'
import { addDays, today } from '../../electron/domain/parse/date.ts'
import { watchPermits } from '../../electron/server/specimens/duties/reminders.ts'
import { attachFile, attachmentsOf } from '../support/attachments.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const PERMITS = '/api/ext/permits/'
let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const register = (number, rest = {}, by = owner) =>
  by.post(PERMITS, { kind: 'sis_bio', number, issued_date: '01/03/2023', ...rest })
const lastChange = async () => (await owner.get('/api/ext/changes/')).body.results[0]
const undo = async ({ id }) => (await owner.post(`/api/ext/changes/${id}/undo/`)).body

function capture(event_date, ofHost, ofSample = {}, by = owner) {
  return seedRecord(server, by, {
    host: { event_date, ...ofHost },
    sample: ofSample && { event_date, ...ofSample },
  })
}

test('a permit is found from the numbers typed, and its sheet counts its own captures in the period', async () => {
  await capture('2024-03-01', { sis_bio: '12345-1' })
  await capture('2025-02-28', { sis_bio: '12345-1' }, null)
  await capture('2024-07', { sis_bio: '12.345-1' }, { sis_bio: '12345-1' })
  await capture('2024-05-05', {}, { sis_bio: '12345-1' })
  await capture('2024', { sis_bio: '12345-1' })
  await capture('2025-03-01', { sis_bio: '12345-1' })
  await capture('2024-05-05', { ceua: '12345-1' })
  await capture('2024-05-05', { sis_bio: '12345-1' }, {}, await server.signIn())
  const ceua = { kind: 'ceua', number: '12345-1', captures: 1 }
  expect((await owner.get(PERMITS)).body.unregistered).toEqual([
    { kind: 'sis_bio', number: '12345-1', captures: 6 },
    ceua,
  ])

  const { uuid } = (await register('12345 1')).body
  expect((await owner.get(PERMITS)).body).toMatchObject({ results: [{ captures: 6 }], unregistered: [ceua] })
  const { title, sections } = (await owner.get(`${PERMITS}${uuid}/sheet/?from=01/03/2024&to=28/02/2025`)).body
    .document
  expect(sections[0].facts.slice(-2).map(([, text]) => text)).toEqual([
    '4 capturas e 3 amostras',
    '1 captura e 1 amostra',
  ])
  expect(documentTable({ title, sections }).rows.map((row) => row.at(-1))).toEqual([
    4,
    undefined,
    'Amostras',
    3,
  ])
  const ends = ({ table }) => table.rows.map((row) => row.slice(-2).flat().map(plainText))
  expect(sections.slice(1).map(ends)).toEqual([
    [['01/03/2024 a 28/02/2025', '4']],
    [['01/03/2024 a 07/2024', '3']],
  ])
  expect((await owner.get(`${PERMITS}${uuid}/sheet/?from=02/03/2024&to=01/03/2024`)).body.to).toBeDefined()
})

test("a sample's destination is where its tubes are now", async () => {
  const sent = { sent_to: 'Parceiro', sent_date: '2024-04-01' }
  const tubes = [
    { storage_location: null, freezer: 'F2' },
    { tube_status: 'esgotado' },
    { ...sent, tube_status: 'enviado' },
    { ...sent, returned_date: '2024-05-01' },
  ]
  for (const aliquot of tubes) await seedRecord(server, owner, { host: { sis_bio: '55' }, aliquot })
  const { uuid } = (await register('55')).body
  const { sections } = (await owner.get(`${PERMITS}${uuid}/sheet/?from=01/01/2024&to=31/12/2024`)).body
    .document
  expect(sections[2].table.rows.flatMap((row) => row[3].map(plainText))).toEqual([
    'Enviada a Parceiro',
    'F2',
    'Freezer 1',
    'Tubo esgotado',
  ])
})

test('bad dates, a second record of one number and a save over a newer one are refused', async () => {
  const permit = (await register('900')).body
  expect((await register('9.00')).body.number).toEqual(['A licença SISBio 900 já está cadastrada.'])
  expect((await register('901', { issued_date: '03/2023' })).body.issued_date).toEqual([
    'Informe dia, mês e ano.',
  ])
  // With a mistyped year, no reminder would ever come.
  for (const issued_date of ['01/03/2203', `01/03/${(new Date().getFullYear() + 2) % 100}`])
    expect((await register('901', { issued_date })).body.issued_date[0]).toContain('no futuro')
  expect((await register('901', { expiry_date: '01/01/2023' })).body.expiry_date).toBeDefined()
  const save = (title) => owner.put(`${PERMITS}${permit.uuid}/`, { ...permit, title })
  expect([(await save('Um')).status, (await save('Outro')).status]).toEqual([200, 409])
})

test('a deleted permit comes back with its PDF, and one that has a PDF outlives an undo', async () => {
  const permit = (await register('700')).body
  const made = await lastChange()
  await attachFile(owner, 'permit', permit)
  expect((await undo(made)).kept).toMatchObject([{ reason: 'Tem anexos.' }])
  await owner.delete(`${PERMITS}${permit.uuid}/`)
  expect((await undo(await lastChange())).kept).toEqual([])
  expect(await attachmentsOf(owner, 'permit', permit)).toHaveLength(1)
})

test('the year that is due, and its reminders, follow the anniversary and end with the permit', () => {
  const permit = { issued_date: '2020-02-29', expiry_date: '2023-09-01' }
  expect(reportYear(permit, '2021-03-31')).toEqual({
    from: '2020-02-29',
    to: '2021-02-28',
    anniversary: '2021-03-01',
  })
  expect(reportYear(permit, '2021-04-01').from).toBe('2021-03-01')
  expect(reportYear(permit, '2030-01-01').from).toBe('2023-03-01')
  const days = [
    '2020-03-01',
    '2022-01-29',
    '2022-01-30',
    '2022-03-31',
    '2023-07-02',
    '2023-07-03',
    '2025-02-20',
  ]
  expect(
    days.map((day) =>
      remindersOf(permit, day)
        .map(({ kind }) => kind)
        .join(),
    ),
  ).toEqual(['', '', 'anniversary', 'anniversary', '', 'expiry', ''])
})

test('its owner is reminded once of each date', async () => {
  const person = await server.signIn()
  const subjects = async () =>
    (await person.get('/api/ext/inbox/')).body.results.map(({ subject }) => subject)
  const { uuid } = (await register('800', { issued_date: addDays(today(), -350) }, person)).body
  expect(await subjects()).toEqual([expect.stringContaining('SISBio 800: relatório anual')])
  // As if the days had passed.
  await server.ctx.db.write(({ db }) =>
    db
      .updateTable('permits')
      .set({ expiry_date: addDays(today(), 50) })
      .where('uuid', '=', uuid)
      .execute(),
  )
  for (let sweeps = 0; sweeps < 2; sweeps++)
    await watchPermits({ ...server.ctx, closing: AbortSignal.abort() })
  expect(await subjects()).toEqual([expect.stringContaining('validade até'), expect.any(String)])
})
