import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { apiClient, PASSWORD, startTestServer } from '../support/server.ts'

const NEW_PASSWORD = 'Outra-senha2!'
const CHANGE = '/api/accounts/change-password/'
let server

beforeAll(async () => {
  server = await startTestServer({ accessTokenSeconds: undefined })
})
afterEach(() => vi.useRealTimers())
afterAll(() => server.close())

const signIn = (email, password = PASSWORD) =>
  server.visitor.post('/api/token/', { email, username: email, password })
const refresh = (token) => server.visitor.post('/api/accounts/token/refresh/', { refresh: token })
const statusWith = async (access) => (await apiClient(server.url, access).get('/api/ext/me/')).status

function passMinutes(minutes) {
  const later = Date.now() + minutes * 60_000
  vi.useFakeTimers({ toFake: ['Date'], now: later })
}

test('an address signs in whatever its case, and gets the user without the password hash', async () => {
  const { user } = await server.signIn({ is_researcher: true })
  const { status, body } = await signIn(` ${user.email.toUpperCase()} `)
  expect(status).toBe(200)
  expect(body.user).toMatchObject({
    email: user.email,
    must_change_password: false,
    profile: { is_researcher: true },
  })
  expect(JSON.stringify(body)).not.toContain('scrypt')
  expect(await statusWith(body.access)).toBe(200)
})

test('a wrong password, an unknown address and a deactivated account get the same refusal', async () => {
  const [admin, active, inactive] = [
    await server.signIn({ is_staff: true }),
    await server.signIn(),
    await server.signIn(),
  ]
  await admin.patch(`/api/ext/admin/users/${inactive.user.id}/`, { is_active: false })
  const replies = [
    await signIn(active.user.email, 'errada'),
    await signIn('ninguem@exemplo.test'),
    await signIn(inactive.user.email),
  ]
  for (const { status, body } of replies) {
    expect([status, body]).toEqual([
      401,
      { detail: 'Credenciais inválidas. Verifique seu usuário e senha.', code: 'no_active_account' },
    ])
  }
})

test('five failures bring 429 for that address alone, even with the right password, until the wait is over', async () => {
  const [{ user }, colleague] = [await server.signIn(), await server.signIn()]
  const guesses = await Promise.all(Array.from({ length: 8 }, () => signIn(user.email, 'errada')))
  expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429])

  const refused = await signIn(user.email)
  expect([refused.status, refused.body.detail]).toEqual([
    429,
    'Muitas tentativas de login. Tente novamente mais tarde.',
  ])
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await signIn(colleague.user.email)).status).toBe(200)
  passMinutes(5.1)
  expect((await signIn(user.email)).status).toBe(200)
})

test('a temporary password lets in someone whose failures had brought 429', async () => {
  const [admin, { user }] = [await server.signIn({ is_staff: true }), await server.signIn()]
  await Promise.all(Array.from({ length: 5 }, () => signIn(user.email, 'errada')))
  expect((await signIn(user.email)).status).toBe(429)
  const issued = await admin.post(`/api/ext/admin/users/${user.id}/temporary-password/`)
  expect((await signIn(user.email, issued.body.temporary_password)).status).toBe(200)
})

test('an access token lasts ten minutes, and a sign-in fourteen days without use', async () => {
  const person = await server.signIn()
  passMinutes(9)
  expect(await statusWith(person.access)).toBe(200)
  passMinutes(1.1)
  expect(await statusWith(person.access)).toBe(401)
  expect(await statusWith((await refresh(person.refresh)).body.access)).toBe(200)
  passMinutes(14 * 24 * 60 + 1)
  expect((await refresh(person.refresh)).status).toBe(401)
})

test('signing out revokes both tokens of that sign-in and no other', async () => {
  const here = await server.signIn()
  const elsewhere = (await signIn(here.user.email)).body
  await server.visitor.post('/api/ext/logout/', { refresh: here.refresh })
  expect([await statusWith(here.access), (await refresh(here.refresh)).status]).toEqual([401, 401])
  expect(await statusWith(elsewhere.access)).toBe(200)
})

test('a password change ends the other sign-ins and keeps its own, until the next change', async () => {
  const here = await server.signIn()
  const elsewhere = (await signIn(here.user.email)).body
  expect((await here.post(CHANGE, { old_password: PASSWORD, new_password: NEW_PASSWORD })).status).toBe(200)

  expect([await statusWith(elsewhere.access), (await refresh(elsewhere.refresh)).status]).toEqual([401, 401])
  expect([await statusWith(here.access), (await refresh(here.refresh)).status]).toEqual([200, 200])
  expect((await signIn(here.user.email)).status).toBe(401)

  const later = apiClient(server.url, (await signIn(here.user.email, NEW_PASSWORD)).body.access)
  await later.post(CHANGE, { old_password: NEW_PASSWORD, new_password: PASSWORD })
  expect(await statusWith(here.access)).toBe(401)
})

test('a change whose reply was lost succeeds when repeated, but only from the sign-in that made it', async () => {
  const person = await server.signIn({ must_change_password: true })
  const change = { old_password: PASSWORD, new_password: NEW_PASSWORD }
  await person.post(CHANGE, change)
  expect((await person.post(CHANGE, change)).status).toBe(200)
  expect((await person.post(CHANGE, { ...change, new_password: 'Terceira#3' })).status).toBe(400)
  const elsewhere = apiClient(server.url, (await signIn(person.user.email, NEW_PASSWORD)).body.access)
  expect((await elsewhere.post(CHANGE, change)).status).toBe(400)
})

test.each([
  ['errada', NEW_PASSWORD, { old_password: ['Senha atual incorreta'] }],
  [PASSWORD, PASSWORD, { new_password: ['A nova senha deve ser diferente da atual'] }],
  ['', '', { old_password: ['Digite a senha atual'], new_password: ['Digite a nova senha'] }],
  [
    PASSWORD,
    'curta',
    {
      new_password: [
        'A senha deve ter pelo menos 8 caracteres',
        'A senha deve conter pelo menos um número',
        'A senha deve conter pelo menos uma letra maiúscula',
        'A senha deve conter pelo menos um caractere especial, entre estes: !@#$%^&*(),.?":{}|<>',
      ],
    },
  ],
])('a change from "%s" to "%s" is refused', async (old_password, new_password, errors) => {
  const { status, body } = await (await server.signIn()).post(CHANGE, { old_password, new_password })
  expect([status, body]).toEqual([400, errors])
})

test('guessing the current password at an open workstation is throttled', async () => {
  const person = await server.signIn()
  const guess = () => person.post(CHANGE, { old_password: 'errada', new_password: NEW_PASSWORD })
  await Promise.all(Array.from({ length: 5 }, guess))
  expect((await guess()).status).toBe(429)
})
