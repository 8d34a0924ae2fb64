import { randomUUID } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { digest, inSeconds } from '../../../electron/server/people/session/sessions.ts'
import { deliver } from '../../../electron/server/store/inbox/deliver.ts'
import { PASSWORD } from '../../support/server.ts'
import { multipart, PDF, pendingSignUp, signUpForm } from '../../support/sign-up.ts'
import { startSmtpServer } from '../../support/smtp.ts'
import { ADMINS, EVERYONE, MEMBERS, SIGNED_IN } from './roles.ts'

const NEW_PASSWORD = 'Outra-senha2!'
const TEMPLATE = { kind: 'regulamento' }

const adminOnly = (route, request?) => ({ route, allow: ADMINS, seesNames: ADMINS, request })
const anAddress = () => `${randomUUID()}@exemplo.test`

async function someone({ server }) {
  return { id: (await server.signIn()).user.id }
}

async function aSignUp({ server, people }) {
  // The limit on sign-ups from one computer is not what these rows are about.
  await server.ctx.db.live.write(({ db }) => db.deleteFrom('attempts').execute())
  return { id: (await pendingSignUp(server, people.admin)).id }
}

async function groupOfTwo(context) {
  return { name: randomUUID(), member_ids: [(await someone(context)).id, (await someone(context)).id] }
}

async function aGroup(context) {
  return {
    id: (await context.people.admin.post('/api/ext/admin/groups/', await groupOfTwo(context))).body.id,
  }
}

async function aTerm({ people }) {
  const term = { vocabulary: 'sample_type', label: `Termo ${randomUUID()}` }
  return { id: (await people.admin.post('/api/ext/vocabularies/', term)).body.id }
}

async function smtpSettings() {
  const smtp = await startSmtpServer()
  onTestFinished(smtp.close)
  return { body: smtp.settings }
}

/** A request that the other member sent to the owner. */
async function aRequest({ server, people }) {
  const message = { userId: people.owner.user.id, senderId: people.other.user.id, kind: 'info-request' }
  const id = await server.ctx.db.write(({ db }) =>
    deliver({ db, now: inSeconds(0) }, { ...message, subject: 'Amostra', body: 'Há mais material?' }),
  )
  return { params: { id }, body: { body: 'Sim.' } }
}

export default [
  { route: 'POST /api/accounts/register/', allow: EVERYONE, request: () => ({ body: signUpForm() }) },
  {
    route: 'POST /api/accounts/change-password/',
    allow: SIGNED_IN,
    async request({ server, people, role }) {
      const { user } = people[role]
      return {
        as: user && (await server.signIn({ ...user, name: 'Conta Fictícia', email: anAddress() })),
        body: { old_password: PASSWORD, new_password: NEW_PASSWORD },
      }
    },
  },
  adminOnly('POST /api/ext/recovery-code/', () => ({ body: { password: PASSWORD } })),
  {
    route: 'POST /api/ext/password-reset/',
    allow: EVERYONE,
    request: () => ({ body: { email: anAddress() } }),
  },
  {
    route: 'POST /api/ext/password-reset/confirm/',
    allow: EVERYONE,
    async request({ server, role }) {
      const { user } = await server.signIn()
      const issued = { user_uuid: user.uuid, epoch: 0, code_hash: digest(role), expires_at: inSeconds(600) }
      await server.ctx.db.live.write(({ db }) => db.insertInto('reset_codes').values(issued).execute())
      return { body: { email: user.email, code: role, new_password: NEW_PASSWORD } }
    },
  },

  { route: 'GET /api/ext/sign-up-templates/', allow: EVERYONE },
  adminOnly('PUT /api/ext/sign-up-templates/:kind/', () => ({
    params: TEMPLATE,
    body: multipart({ file: PDF }),
  })),
  {
    route: 'GET /api/ext/sign-up-templates/:kind/',
    allow: EVERYONE,
    async request({ people }) {
      await people.admin.put('/api/ext/sign-up-templates/regulamento/', multipart({ file: PDF }))
      return { params: TEMPLATE }
    },
  },
  adminOnly('DELETE /api/ext/sign-up-templates/:kind/', () => ({ params: TEMPLATE })),

  adminOnly('GET /api/ext/admin/sign-ups/'),
  adminOnly('GET /api/ext/admin/sign-ups/:id/documents/:kind/', async (context) => ({
    params: { ...(await aSignUp(context)), kind: 'termoAdesao' },
  })),
  adminOnly('POST /api/ext/admin/sign-ups/:id/approve/', async (context) => ({
    params: await aSignUp(context),
  })),
  adminOnly('POST /api/ext/admin/sign-ups/:id/refuse/', async (context) => ({
    params: await aSignUp(context),
    body: { reason: 'Falta a assinatura.' },
  })),

  adminOnly('GET /api/ext/admin/users/'),
  adminOnly('POST /api/ext/admin/users/', () => ({ body: { name: 'Conta Fictícia', email: anAddress() } })),
  adminOnly('PATCH /api/ext/admin/users/:id/', async (context) => ({
    params: await someone(context),
    body: { is_researcher: true },
  })),
  adminOnly('POST /api/ext/admin/users/:id/temporary-password/', async (context) => ({
    params: await someone(context),
  })),
  adminOnly('DELETE /api/ext/admin/users/:id/password-request/', async (context) => ({
    params: await someone(context),
  })),
  adminOnly('POST /api/ext/admin/users/:id/transfer/', async (context) => ({
    params: await someone(context),
    body: { to: (await someone(context)).id },
  })),

  adminOnly('GET /api/ext/admin/groups/'),
  adminOnly('POST /api/ext/admin/groups/', async (context) => ({ body: await groupOfTwo(context) })),
  adminOnly('PUT /api/ext/admin/groups/:id/', async (context) => ({
    params: await aGroup(context),
    body: await groupOfTwo(context),
  })),
  adminOnly('DELETE /api/ext/admin/groups/:id/', async (context) => ({ params: await aGroup(context) })),

  adminOnly('POST /api/ext/vocabularies/', () => ({ body: { vocabulary: 'sample_type', label: 'Líquor' } })),
  adminOnly('PATCH /api/ext/vocabularies/:id/', async (context) => ({
    params: await aTerm(context),
    body: { label: 'Medula' },
  })),
  adminOnly('DELETE /api/ext/vocabularies/:id/', async (context) => ({ params: await aTerm(context) })),

  { route: 'GET /api/ext/inbox/unread/', allow: MEMBERS },
  { route: 'POST /api/ext/inbox/read/', allow: MEMBERS },
  { route: 'POST /api/ext/inbox/:id/read/', allow: ['owner'], refusal: 404, request: aRequest },
  { route: 'POST /api/ext/inbox/:id/answer/', allow: ['owner'], refusal: 404, request: aRequest },
  { route: 'GET /api/ext/inbox/', allow: MEMBERS },

  adminOnly('POST /api/ext/admin/smtp/test/', smtpSettings),
  adminOnly('PUT /api/ext/admin/smtp/', smtpSettings),
  adminOnly('GET /api/ext/admin/smtp/'),
  adminOnly('DELETE /api/ext/admin/smtp/'),
]
