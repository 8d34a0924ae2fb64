import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { recoverAccount } from '../../electron/server/people/users/recovery.ts'
import { requireUser } from '../../electron/server/people/users/users.ts'
import { HIDDEN_NAME, seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const USERS = '/api/ext/admin/users/'
const GROUPS = '/api/ext/admin/groups/'
const TERMS = '/api/ext/vocabularies/'
let server, admin

beforeEach(async () => {
  server = await startTestServer()
  admin = await server.signIn({ is_staff: true })
})
afterEach(() => server.close())

const change = (person, changes, by = admin) => by.patch(`${USERS}${person.user.id}/`, changes)
const ownership = async (person) =>
  (await person.get('/api/registros/')).body.results.map((row) => row.is_owner)
const historyOf = ({ host }) =>
  server.ctx.db.read.selectFrom('history').selectAll().where('host_id', '=', host.id).orderBy('id').execute()

describe('accounts', () => {
  test('a temporary password expires after a week, and a chosen one does not', async () => {
    const email = 'bia@exemplo.test'
    const signIn = (password) => server.visitor.post('/api/token/', { email, password })
    const { body: first } = await admin.post(USERS, { name: 'Bia Fictícia', email })
    const expiry = async () => (await requireUser(server.ctx.db.read, first.id)).password_expires_at
    const daysLeft = async () => (Date.parse(await expiry()) - Date.now()) / 86_400_000
    expect(await daysLeft()).toBeCloseTo(7, 1)

    await server.ctx.db.write(({ db }) =>
      db.updateTable('users').set({ password_expires_at: '2020-01-01T00:00:00.000Z' }).execute(),
    )
    expect(await signIn(first.temporary_password)).toMatchObject({
      status: 403,
      body: { code: 'password_expired' },
    })
    expect((await signIn('Errada#2026')).status).toBe(401)
    expect((await admin.get(USERS)).body.results.filter((it) => it.password_expired)).toMatchObject([
      { email },
    ])

    const { temporary_password } = (await admin.post(`${USERS}${first.id}/temporary-password/`)).body
    expect(await daysLeft()).toBeCloseTo(7, 1)
    expect((await signIn(temporary_password)).status).toBe(200)
    await recoverAccount(server.ctx.db, { email, password: 'Escolhida#2026' })
    expect(await expiry()).toBeNull()
  })

  test('a new account has a temporary password, and its address cannot be taken again', async () => {
    const { body } = await admin.post(USERS, { name: 'Bia Fictícia', email: 'Bia@Exemplo.test' })
    const signedIn = await server.visitor.post('/api/token/', {
      email: 'bia@exemplo.test',
      password: body.temporary_password,
    })
    expect(signedIn.body.user).toMatchObject({
      name: 'Bia Fictícia',
      must_change_password: true,
      is_staff: false,
    })

    const taken = { email: ['Já existe uma conta com este e-mail.'] }
    expect((await admin.post(USERS, { name: 'Outra', email: 'bia@exemplo.test' })).body).toEqual(taken)
    expect((await change(admin, { email: 'bia@exemplo.test' })).body).toEqual(taken)
  })

  test('a role takes effect on the next request, and leaves the rest of the account alone', async () => {
    const person = await server.signIn({ is_researcher: true })
    await change(person, { is_staff: true })
    expect((await person.get('/api/ext/me/')).body).toMatchObject({
      institution: 'INST',
      profile: { is_researcher: true },
    })
    expect((await person.get(USERS)).status).toBe(200)
    await change(person, { is_staff: false })
    expect((await person.get(USERS)).status).toBe(403)
  })

  test('deactivation ends every sign-in, and reactivation brings none back', async () => {
    const person = await server.signIn()
    await change(person, { is_active: false })
    expect((await person.get('/api/ext/me/')).status).toBe(401)
    expect((await admin.post(`${USERS}${person.user.id}/temporary-password/`)).status).toBe(400)
    await change(person, { is_active: true })
    expect(
      (await server.visitor.post('/api/accounts/token/refresh/', { refresh: person.refresh })).status,
    ).toBe(401)
  })

  test.each([{ is_staff: false }, { is_active: false }])(
    'the last administrator cannot be given %o',
    async (changes) => {
      await change(await server.signIn({ is_staff: true }), { is_active: false })
      const { status, body } = await change(admin, changes)
      expect([status, body.code]).toEqual([409, 'last_administrator'])
      expect((await admin.get(USERS)).status).toBe(200)
    },
  )

  test('of two administrators who step down at once, one stays', async () => {
    const second = await server.signIn({ is_staff: true })
    const replies = await Promise.all(
      [admin, second].map((person) => change(person, { is_staff: false }, person)),
    )
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 409])
  })
})

describe('moving records', () => {
  const transfer = (from, to) => admin.post(`${USERS}${from.user.id}/transfer/`, { to: to.user.id })

  test("a departed person's records and open requests go to the heir, and nobody else's do", async () => {
    const [departed, heir, asker] = [await server.signIn(), await server.signIn(), await server.signIn()]
    const record = await seedRecord(server, departed)
    await seedRecord(server, departed, { sample: null })
    await seedRecord(server, asker)
    for (const message of ['Respondida', 'Em aberto']) {
      await asker.post('/api/accounts/request-info/', { registro_id: record.sample.id, message })
    }
    const [, answered] = (await departed.get('/api/ext/inbox/')).body.results
    await departed.post(`/api/ext/inbox/${answered.id}/answer/`, { body: 'Sim.' })
    await change(departed, { is_active: false })

    expect((await transfer(departed, heir)).body).toEqual({ hosts: 2 })
    expect((await ownership(heir)).sort()).toEqual([false, true])
    const hosts = Object.fromEntries(
      (await admin.get(USERS)).body.results.map((user) => [user.id, user.hosts]),
    )
    expect([departed, heir, asker].map(({ user }) => hosts[user.id])).toEqual([0, 2, 1])
    expect((await heir.get('/api/ext/inbox/')).body.results).toMatchObject([
      { kind: 'notice' },
      { body: 'Em aberto' },
    ])
    const history = await historyOf(record)
    expect(history[0]).toMatchObject({ action: 'create', user_id: departed.user.id })
    expect(history.at(-1)).toMatchObject({
      action: 'transfer',
      user_id: admin.user.id,
      after: JSON.stringify({ owner: heir.user.name }),
    })
  })

  test('drafts move too, however many batches it takes', async () => {
    const [departed, heir] = [await server.signIn(), await server.signIn()]
    const now = new Date().toISOString()
    const drafts = Array.from({ length: 4500 }, (_, index) => [
      `rascunho-${index}`,
      departed.user.id,
      1,
      now,
      now,
    ])
    await server.ctx.db.write((tx) =>
      tx.insertMany('hosts', ['uuid', 'owner_id', 'is_draft', 'created_at', 'modified'], drafts),
    )
    expect((await transfer(departed, heir)).body).toEqual({ hosts: 4500 })
    expect((await transfer(departed, heir)).body).toEqual({ hosts: 0 })
  })

  test('records go neither to their own owner nor to a deactivated account', async () => {
    const [owner, inactive] = [await server.signIn(), await server.signIn()]
    await seedRecord(server, owner)
    await change(inactive, { is_active: false })
    for (const to of [owner, inactive]) expect((await transfer(owner, to)).body).toHaveProperty('to')
    expect(await ownership(owner)).toEqual([true])
  })
})

describe('work groups', () => {
  const group = (name, ...members) => ({ name, member_ids: members.map(({ user }) => user.id) })

  test('a member acts as an owner under their own name, for as long as they are in the group', async () => {
    const [collector, analyst, third] = [await server.signIn(), await server.signIn(), await server.signIn()]
    const [kept, removed] = [await seedRecord(server, collector), await seedRecord(server, collector)]
    const remove = ({ sample }) => analyst.delete(`/api/registros/${sample.id}/`)
    expect((await remove(removed)).status).toBe(403)

    const { id } = (await admin.post(GROUPS, group('Virologia', collector, analyst))).body
    expect((await remove(removed)).status).toBeLessThan(300)
    expect((await historyOf(removed)).at(-1).user_id).toBe(analyst.user.id)
    expect(JSON.stringify((await analyst.get('/api/registros/')).body)).toContain(HIDDEN_NAME)

    await admin.put(`${GROUPS}${id}/`, group('Virologia', collector, third))
    expect([(await remove(kept)).status, await ownership(third)]).toEqual([403, [true]])
    await admin.delete(`${GROUPS}${id}/`)
    expect([await ownership(third), await ownership(collector)]).toEqual([[false], [true]])
  })

  test('two groups that share a member do not merge', async () => {
    const [a, b, c] = [await server.signIn(), await server.signIn(), await server.signIn()]
    await seedRecord(server, a)
    await admin.post(GROUPS, group('Campo', a, b))
    await admin.post(GROUPS, group('Bancada', b, c))
    expect([await ownership(b), await ownership(c)]).toEqual([[true], [false]])
  })

  test('a group needs a name of its own and two people who exist', async () => {
    const person = await server.signIn()
    await admin.post(GROUPS, group('Análises', admin, person))
    expect((await admin.post(GROUPS, group('analises', admin, person))).body).toHaveProperty('name')
    expect((await admin.post(GROUPS, group('Só', person, person))).body).toHaveProperty('member_ids')
    expect((await admin.post(GROUPS, group('Vazio', person, { user: { id: 999 } }))).body).toHaveProperty(
      'member_ids',
    )
  })
})

describe('vocabularies', () => {
  const add = (label, vocabulary = 'sample_type') => admin.post(TERMS, { vocabulary, label })

  test('a term in use can be renamed but not removed; an unused one can be removed', async () => {
    const [used, unused] = [(await add('Líquido sinovial')).body, (await add('Leite')).body]
    await seedRecord(server, admin, { sample: { material_sample: used.code } })

    expect((await admin.delete(`${TERMS}${used.id}/`)).body.code).toBe('term_in_use')
    await admin.patch(`${TERMS}${used.id}/`, { label: 'Líquido articular' })
    await admin.delete(`${TERMS}${unused.id}/`)
    expect((await admin.get(TERMS)).body.results).toEqual([
      {
        id: used.id,
        vocabulary: 'sample_type',
        code: 'liquido_sinovial',
        label: 'Líquido articular',
        detection: null,
      },
    ])
  })

  test('a term that reads like another is refused, and so is any term for a fixed list', async () => {
    const { body: term } = await add('Líquor')
    expect((await add('LIQUOR')).body.label).toEqual(['Este termo já existe nesta lista, como "Líquor".'])
    expect((await add('blood')).body.label).toEqual(['Este termo já existe nesta lista, como "Sangue".'])
    expect((await admin.patch(`${TERMS}${term.id}/`, { label: 'Soro' })).status).toBe(400)
    expect((await add('Talvez', 'result')).body).toEqual({
      vocabulary: ['Esta lista não aceita novos termos.'],
    })
  })
})

test('the search finds an added sample type by its label, after a renaming too', async () => {
  const { body: term } = await admin.post(TERMS, { vocabulary: 'sample_type', label: 'Líquido sinovial' })
  await seedRecord(server, admin, { sample: { material_sample: term.code } })
  await admin.patch(`${TERMS}${term.id}/`, { label: 'Fluido articular' })
  expect((await admin.get('/api/registros/?search=articular')).body.count).toBe(1)
})
