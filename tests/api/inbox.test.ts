import { afterAll, beforeAll, expect, test } from 'vitest'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'
import { startSmtpServer } from '../support/smtp.ts'

const INBOX = '/api/ext/inbox/'
let server, smtp

beforeAll(async () => {
  server = await startTestServer()
  smtp = await startSmtpServer()
  await (await server.signIn({ is_staff: true })).put('/api/ext/admin/smtp/', smtp.settings)
})
afterAll(async () => {
  await server.close()
  await smtp.close()
})

const unread = async (person) => (await person.get(`${INBOX}unread/`)).body.unread

async function ask(asker, owner, message) {
  const { sample } = await seedRecord(server, owner)
  await asker.post('/api/accounts/request-info/', { registro_id: sample.id, message })
  return (await owner.get(INBOX)).body.results[0]
}

test('an owner sees who asks and answers once, and the answer names the owner neither in the app nor by e-mail', async () => {
  const owner = await server.signIn({ name: `Dono ${HIDDEN_NAME}`, email: `${HIDDEN_NAME}@exemplo.test` })
  const asker = await server.signIn()
  const request = await ask(asker, owner, 'Há mais soro?')
  expect(request).toMatchObject({
    read: false,
    body: 'Há mais soro?',
    sender: { email: asker.user.email },
    answers: [],
  })

  const answer = (body) =>
    owner.post(`${INBOX}${request.id}/answer/`, { body }, { 'idempotency-key': 'uma-vez' })
  expect((await answer('  ')).body).toEqual({ body: ['Escreva a resposta.'] })
  await answer('Restam 200 μL.')
  await answer('Restam 200 μL.')
  expect((await owner.get(INBOX)).body.results).toMatchObject([
    { read: true, answers: [{ body: 'Restam 200 μL.' }] },
  ])

  const { results } = (await asker.get(INBOX)).body
  expect(results).toMatchObject([
    { kind: 'info-answer', body: 'Restam 200 μL.', sender: null, link: request.link },
  ])
  await expect.poll(() => smtp.lettersTo(asker.user.email).length, { timeout: 30_000 }).toBe(1)
  const [letter] = smtp.lettersTo(asker.user.email)
  expect(letter.text).toContain('Restam 200 μL.')
  expect(JSON.stringify([results, letter]).toLowerCase()).not.toContain(HIDDEN_NAME.toLowerCase())
  expect((await asker.post(`${INBOX}${results[0].id}/answer/`, { body: 'Quem é você?' })).status).toBe(400)
})

test("messages come newest first in pages, and reading them touches nobody else's", async () => {
  const [owner, asker] = [await server.signIn(), await server.signIn()]
  const first = await ask(asker, owner, 'Primeira')
  for (const message of ['Segunda', 'Terceira']) await ask(asker, owner, message)
  await ask(owner, asker, 'De volta')
  expect((await owner.get(`${INBOX}?page=2&page_size=2`)).body).toMatchObject({
    count: 3,
    results: [{ body: 'Primeira' }],
  })

  await owner.post(`${INBOX}${first.id}/read/`)
  expect(await unread(owner)).toBe(2)
  await owner.post(`${INBOX}read/`)
  expect([await unread(owner), await unread(asker)]).toEqual([0, 1])
})
