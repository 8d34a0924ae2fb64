import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { DOCUMENT_MAX_BYTES } from '../../electron/domain/accounts/documents.ts'
import { builtInTemplate } from '../../electron/main/accounts/built-in-templates.ts'
import { apiClient, startTestServer } from '../support/server.ts'
import { multipart, PDF, pendingSignUp, signUpForm } from '../support/sign-up.ts'

const QUEUE = '/api/ext/admin/sign-ups/'
let server, admin

beforeAll(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
})
afterAll(() => server.close())

const register = (parts) => server.visitor.post('/api/accounts/register/', signUpForm(parts))
const pdfOf = (bytes) => Buffer.concat([PDF], bytes)

test('a request is reviewed and approved, and its temporary password opens nothing until it is changed', async () => {
  const docx = (await builtInTemplate('termoCessao')).content
  const signUp = await pendingSignUp(server, admin, {
    name: ' Joana Fictícia ',
    institution: 'UFX',
    termoCessao: docx,
  })
  expect(signUp).toMatchObject({
    name: 'Joana Fictícia',
    termoCessao: { name: 'termoCessao.docx', size: docx.length },
  })
  expect((await admin.get(`${QUEUE}${signUp.id}/documents/termoAdesao/`)).body).toEqual(PDF)
  expect((await admin.get(`${QUEUE}${signUp.id}/documents/termoCessao/`)).body).toEqual(docx)
  expect((await admin.get('/api/ext/inbox/')).body.results[0]).toMatchObject({
    kind: 'sign-up',
    link: '/administracao/cadastros',
  })

  const approved = await admin.post(
    `${QUEUE}${signUp.id}/approve/`,
    { is_researcher: true },
    { 'idempotency-key': 'k' },
  )
  const password = approved.body.temporary_password
  expect(approved.body).toMatchObject({ mailed: false, mail_error: null })
  for (const table of ['inbox_messages', 'history', 'idempotency_keys', 'sign_ups', 'users']) {
    expect(JSON.stringify(await server.ctx.db.read.selectFrom(table).selectAll().execute())).not.toContain(
      password,
    )
  }

  const { body } = await server.visitor.post('/api/token/', { email: signUp.email, password })
  expect(body.user).toMatchObject({
    must_change_password: true,
    is_staff: false,
    institution: 'UFX',
    profile: { is_researcher: true },
  })
  const newcomer = apiClient(server.url, body.access)
  expect((await newcomer.get('/api/ext/inbox/')).body.code).toBe('password_change_required')
  await newcomer.post('/api/accounts/change-password/', {
    old_password: password,
    new_password: 'Outra-senha2!',
  })
  expect((await newcomer.get('/api/ext/inbox/')).status).toBe(200)
})

test('a refusal needs a reason and is final, and the person may ask again', async () => {
  const { id, email } = await pendingSignUp(server, admin)
  expect((await admin.post(`${QUEUE}${id}/refuse/`, { reason: ' ' })).body).toEqual({
    reason: ['Informe o motivo da recusa.'],
  })
  await admin.post(`${QUEUE}${id}/refuse/`, { reason: 'Falta a assinatura.' })

  expect((await admin.post(`${QUEUE}${id}/approve/`)).body.detail).toBe('Esta solicitação já foi recusada.')
  expect((await admin.get(`${QUEUE}?queue=decided`)).body.results[0]).toMatchObject({
    id,
    status: 'refused',
    reason: 'Falta a assinatura.',
    decided_by: admin.user.name,
  })
  expect((await register({ email })).status).toBe(201)
})

test('two administrators who approve at once create one account', async () => {
  const { id } = await pendingSignUp(server, admin)
  const replies = await Promise.all([1, 2].map(() => admin.post(`${QUEUE}${id}/approve/`)))
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409])
})

test('an address that has an account or a waiting request is refused', async () => {
  for (const email of [admin.user.email.toUpperCase(), (await pendingSignUp(server, admin)).email]) {
    expect((await register({ email })).body).toEqual({ email: ['Email inválido ou já registrado'] })
  }
})

test('a document may have exactly 10 MB, and not a byte more', async () => {
  expect((await register({ termoAdesao: pdfOf(DOCUMENT_MAX_BYTES) })).status).toBe(201)
  const { status, body } = await register({
    termoAdesao: pdfOf(DOCUMENT_MAX_BYTES + 1),
    termoCessao: pdfOf(2 * DOCUMENT_MAX_BYTES),
  })
  expect(status).toBe(400)
  expect(body).toEqual({
    termoAdesao: ['O Termo de Adesão é muito grande. O tamanho máximo permitido é 10MB.'],
    termoCessao: ['O Termo de Cessão é muito grande. O tamanho máximo permitido é 10MB.'],
  })
})

test('every fault of a request is named at once, and a file is judged by its content', async () => {
  const { body } = await register({
    name: undefined,
    email: 'sem-arroba',
    termoAdesao: Buffer.from('texto'),
    termoCessao: undefined,
  })
  expect(body).toEqual({
    name: ['Nome é obrigatório'],
    email: ['Por favor, digite um e-mail válido.'],
    termoAdesao: ['Formato de arquivo inválido para O Termo de Adesão. Apenas PDF, DOC ou DOCX são aceitos.'],
    termoCessao: ['Nenhum arquivo foi enviado.'],
  })
  expect((await server.visitor.post('/api/accounts/register/', { name: 'Joana' })).status).toBe(415)
})

test('requests from one computer are limited to thirty an hour', async () => {
  const own = await startTestServer()
  onTestFinished(own.close)
  const statuses = []
  while (statuses.length < 31)
    statuses.push((await own.visitor.post('/api/accounts/register/', signUpForm())).status)
  expect(statuses).toEqual([...Array(30).fill(201), 429])
})

test('an administrator replaces a template, which visitors then get, and takes it back', async () => {
  const path = '/api/ext/sign-up-templates/termoAdesao/'
  expect((await admin.put(path, multipart({ file: Buffer.from('texto') }))).status).toBe(400)
  expect((await server.visitor.get(path)).status).toBe(404)

  await admin.put(path, multipart({ file: PDF }))
  expect((await server.visitor.get(path)).body).toEqual(PDF)
  expect((await server.visitor.get('/api/ext/sign-up-templates/')).body.results).toMatchObject([
    { kind: 'termoAdesao', size: PDF.length },
  ])

  await admin.delete(path)
  expect((await server.visitor.get(path)).status).toBe(404)
})
