import { hostname } from 'node:os'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { greetingName } from '../../electron/server/platform/mail/send.ts'
import { startTestServer } from '../support/server.ts'
import { pendingSignUp } from '../support/sign-up.ts'
import { startSmtpServer } from '../support/smtp.ts'

const SMTP = '/api/ext/admin/smtp/'
const PATIENCE = { timeout: 30_000 }
let server, admin, smtp

beforeEach(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
  smtp = await startSmtpServer()
})
afterEach(async () => {
  vi.useRealTimers()
  await server.close()
  await smtp.close()
})

const canMail = async () => (await server.visitor.get('/api/ext/capabilities/')).body.mail
const outbox = () => server.ctx.db.read.selectFrom('inbox_messages').selectAll().execute()

test('a test message goes to the administrator and saves nothing', async () => {
  expect((await admin.post(`${SMTP}test/`, smtp.settings)).body).toEqual({ sent_to: admin.user.email })
  expect(smtp.lettersTo(admin.user.email)).toMatchObject([
    { text: expect.stringContaining('Se você recebeu esta mensagem') },
  ])
  expect(await canMail()).toBe(false)
})

test('the greeting is a domain name, never an address', async () => {
  await admin.post(`${SMTP}test/`, smtp.settings)
  expect(smtp.lettersTo(admin.user.email)[0].greeting).toBe(greetingName(hostname(), smtp.settings.from))
  const computers = ['LAB-1', 'Mac-da-Ana.local', '10.0.0.7', 'lab1.ib.exemplo.test']
  expect(computers.map((name) => greetingName(name, 'bionabio@exemplo.test'))).toEqual([
    ...Array(3).fill('exemplo.test'),
    'lab1.ib.exemplo.test',
  ])
})

test('a failed test names its cause, and never falls back to an open connection', async () => {
  const selfSigned = await startSmtpServer({ disabledCommands: [] })
  const picky = await startSmtpServer({
    onRcptTo: (_address, _session, done) => done(new Error('No such user')),
  })
  const closed = await startSmtpServer({ onConnect: (_session, done) => done(new Error('Relay denied')) })
  const gone = await startSmtpServer()
  onTestFinished(() => Promise.all([selfSigned.close(), picky.close(), closed.close()]))
  await gone.close()

  for (const [settings, cause] of [
    [{ ...smtp.settings, password: 'errada' }, 'recusou o usuário ou a senha'],
    [{ ...smtp.settings, security: 'starttls' }, 'conexão segura'],
    [{ ...smtp.settings, security: 'tls' }, 'conexão segura'],
    [{ ...selfSigned.settings, security: 'starttls' }, 'certificado'],
    [picky.settings, 'recusou a mensagem. Resposta do servidor: 550 No such user'],
    [closed.settings, 'recusou a conexão. Resposta do servidor: 554 Relay denied'],
    [gone.settings, `Não foi possível conectar a 127.0.0.1, porta ${gone.settings.port}`],
  ]) {
    const { status, body } = await admin.post(`${SMTP}test/`, settings)
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)])
  }
  expect(smtp.lettersTo(admin.user.email)).toEqual([])
})

test('the stored password is never shown, and is reused only for the same server', async () => {
  const { password, ...shown } = smtp.settings
  await admin.put(SMTP, { ...shown, password })
  expect((await admin.get(SMTP)).body).toEqual({ smtp: { ...shown, has_password: true } })
  expect(await canMail()).toBe(true)

  await admin.put(SMTP, { ...shown, from: 'outro@exemplo.test' })
  expect((await admin.post(`${SMTP}test/`, shown)).status).toBe(200)
  const other = await startSmtpServer()
  onTestFinished(other.close)
  expect((await admin.post(`${SMTP}test/`, { ...shown, port: other.settings.port })).body).toHaveProperty(
    'password',
  )

  await admin.delete(SMTP)
  expect([await canMail(), (await admin.get(SMTP)).body.smtp]).toEqual([false, null])
})

test('an approval mails the temporary password, and a refusal its reason', async () => {
  const [approved, refused] = [await pendingSignUp(server, admin), await pendingSignUp(server, admin)]
  await admin.put(SMTP, smtp.settings)
  const { body } = await admin.post(`/api/ext/admin/sign-ups/${approved.id}/approve/`)
  await admin.post(`/api/ext/admin/sign-ups/${refused.id}/refuse/`, { reason: 'Falta a cessão.' })

  expect(body.mailed).toBe(true)
  expect(smtp.lettersTo(approved.email)[0].text).toContain(`Senha temporária: ${body.temporary_password}`)
  expect(smtp.lettersTo(refused.email)[0].text).toContain('Motivo: Falta a cessão.')
})

test('an approval stands when its e-mail fails, and says so', async () => {
  const { id, email } = await pendingSignUp(server, admin)
  await admin.put(SMTP, { ...smtp.settings, password: 'errada' })
  const { body } = await admin.post(`/api/ext/admin/sign-ups/${id}/approve/`)
  expect(body).toMatchObject({
    mailed: false,
    mail_error: 'O servidor de e-mail recusou o usuário ou a senha. Resposta do servidor: 535 Invalid login',
  })
  expect(
    (await server.visitor.post('/api/token/', { email, password: body.temporary_password })).status,
  ).toBe(200)
})

test('two server processes mail each inbox message once, and none from before SMTP was set', async () => {
  const second = await startTestServer({ database: server.database })
  await pendingSignUp(server, admin, { name: 'Antes' })
  await admin.put(SMTP, smtp.settings)
  const names = ['Ana', 'Bia', 'Cida', 'Duda']
  for (const name of names) await pendingSignUp(server, admin, { name })

  await expect
    .poll(async () => (await outbox()).every((row) => row.mail_due_at === null), PATIENCE)
    .toBe(true)
  await second.close()
  await expect
    .poll(() => smtp.lettersTo(admin.user.email).length, PATIENCE)
    .toBeGreaterThanOrEqual(names.length)
  expect(
    smtp
      .lettersTo(admin.user.email)
      .map(({ text }) => text.split(' ')[0])
      .sort(),
  ).toEqual(names)
})

test('an inbox message that could not be mailed is tried again later', async () => {
  await admin.put(SMTP, { ...smtp.settings, password: 'errada' })
  await pendingSignUp(server, admin)
  await expect.poll(async () => (await outbox())[0].mail_attempts, PATIENCE).toBe(1)

  await admin.put(SMTP, smtp.settings)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 })
  await expect.poll(() => smtp.lettersTo(admin.user.email).length, PATIENCE).toBe(1)
})
