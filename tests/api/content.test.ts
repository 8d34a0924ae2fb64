import { afterAll, beforeAll, expect, test } from 'vitest'
import { NO_CONTENT } from '../../electron/domain/content/schemas.ts'
import { PIXEL_PNG, SMALL_PDF } from '../support/content.ts'
import { startTestServer } from '../support/server.ts'

const PATH = '/api/ext/content/'
const ITEMS = `${PATH}items/`
const LOGO = { kind: 'logo', name: 'Instituto Fictício', role: 'funder' }
const VIDEO = { kind: 'video', name: 'Oficina', url: 'https://exemplo.test/v' }
const REPORT = { kind: 'document', name: 'Informe', language: 'es' }
const file = (name, content) => ({ name, base64: Buffer.from(content).toString('base64') })
const png = { name: '../logo.exe', base64: PIXEL_PNG }
let server, admin

const content = async () => (await server.visitor.get(PATH)).body
const storedFiles = async () => (await server.ctx.db.read.selectFrom('files').select('id').execute()).length

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

test('a new server has no content', async () => {
  expect(await content()).toEqual(NO_CONTENT)
})

test('a text is checked, and never saved over one that its editor has not seen', async () => {
  const put = (name, body) => admin.put(`${PATH}texts/${name}/`, body)
  expect((await put('contact_email', { text: 'a@b.test?bcc=c' })).body).toEqual({
    text: ['Por favor, digite um e-mail válido.'],
  })
  await put('terms', { text: 'Primeiro', replaces: '' })
  expect(await put('terms', { text: 'Segundo', replaces: '' })).toMatchObject({
    status: 409,
    body: { current: 'Primeiro' },
  })
  expect((await content()).texts).toEqual({ contact_email: '', terms: 'Primeiro', privacy: '' })
})

test.each([
  ['url', 'https://', { ...VIDEO, url: 'http://exemplo.test' }],
  ['url', 'https://', { ...LOGO, file: png, url: 'file:///tmp/x' }],
  ['date', 'não existe', { ...VIDEO, date: '31/02/2024' }],
  ['duration', '12:30', { ...VIDEO, duration: '1h' }],
  ['file', 'Escolha um arquivo', LOGO],
  ['file', 'PNG, JPEG ou WebP', { ...LOGO, file: file('logo.png', '<svg/>') }],
  ['file', '1MB', { ...LOGO, file: file('logo.png', Buffer.alloc(2 ** 20 + 1)) }],
  ['file', 'arquivos PDF', { ...REPORT, file: png }],
])('a bad %s is refused with "%s"', async (field, words, body) => {
  expect(await admin.post(ITEMS, body)).toMatchObject({
    status: 400,
    body: { [field]: [expect.stringContaining(words)] },
  })
})

test('a file is named for its content, kept through an edit, and goes with its item', async () => {
  const { body: logo } = await admin.post(ITEMS, { ...LOGO, file: png })
  const path = `${ITEMS}${logo.id}/`
  expect(logo.file.name).toBe('.._logo.png')
  await admin.put(path, { ...LOGO, name: 'Novo nome', version: 1 })
  expect((await server.visitor.get(`${path}file/`)).body.toString('base64')).toBe(PIXEL_PNG)
  expect(await admin.put(path, { ...LOGO, version: 1 })).toMatchObject({
    status: 409,
    body: { current: { name: 'Novo nome' } },
  })
  await admin.put(path, { ...LOGO, file: png })
  expect(await storedFiles()).toBe(1)
  await admin.delete(path)
  expect(await storedFiles()).toBe(0)
})

test('items move among their own kind, and a 10 MB PDF is taken', async () => {
  await admin.post(ITEMS, { ...VIDEO, name: 'A', date: '05/03/2024' })
  await admin.post(ITEMS, { ...REPORT, file: file('informe.pdf', Buffer.concat([SMALL_PDF], 10 * 2 ** 20)) })
  const { body: second } = await admin.post(ITEMS, { ...VIDEO, name: 'B' })
  for (let times = 0; times < 2; times++) await admin.post(`${ITEMS}${second.id}/move/`, { direction: 'up' })
  expect((await content()).items).toMatchObject([
    { name: 'B' },
    { name: 'Informe' },
    { name: 'A', date: '2024-03-05' },
  ])
})
