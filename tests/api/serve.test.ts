import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { get } from 'node:https'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { selectionTwin } from '../../electron/domain/api/selection.ts'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { bionabio, databaseArgs, serve } from '../support/cli.ts'
import { exported } from '../support/exports.ts'
import { createPostgresDatabase } from '../support/postgres.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

const emptyDatabase = async () =>
  DIALECT === 'postgres' ? { url: await createPostgresDatabase() } : { dataDir: scratchFolder() }

async function started(database, args?, entry?) {
  const server = await serve(database, args, entry)
  onTestFinished(() => server.stop())
  return server
}

test('a user added by command signs in with a final password, and SIGTERM ends the server cleanly', async () => {
  const database = await emptyDatabase()
  const add = (password) =>
    bionabio(
      [
        'user',
        'add',
        ...databaseArgs(database),
        '--email',
        'Chefe@Exemplo.test',
        '--name',
        'Conta Fictícia',
        '--institution',
        'INST',
        '--admin',
      ],
      { BIONABIO_PASSWORD: password },
    )
  expect(await add('fraca')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('pelo menos 8 caracteres'),
  })
  expect((await add(PASSWORD)).code).toBe(0)

  const server = await started(database)
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  const api = apiClient(server.url)
  expect((await api.get('/api/ext/health/')).body).toEqual({ status: 'ok' })
  const signingIn = await api.post('/api/token/', { email: 'chefe@exemplo.test', password: PASSWORD })
  expect(signingIn.body.user).toMatchObject({
    is_staff: true,
    institution: 'INST',
    must_change_password: false,
    profile: { is_researcher: false },
  })
  expect(await server.stop('SIGTERM')).toBe(0)
  expect(server.errors()).toBe('')
})

test('a proxy that is no address is refused in Portuguese', async () => {
  const args = ['serve', '--data', scratchFolder(), '--trust-proxy', '127.0.0.1,proxy']
  expect(await bionabio(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('Use endereços IP') })
})

test('with a certificate and its key the server speaks TLS', async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name))
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-subj',
      '/CN=teste',
      '-addext',
      'subjectAltName=IP:127.0.0.1',
      '-keyout',
      key,
      '-out',
      cert,
    ],
    { stdio: 'ignore' },
  )
  const server = await started(await emptyDatabase(), ['--port', '0', '--tls-cert', cert, '--tls-key', key])
  const status = await new Promise((resolve, reject) =>
    get(`${server.url}/api/ext/health/`, { ca: readFileSync(cert) }, (reply) =>
      resolve(reply.resume().statusCode),
    ).on('error', reject),
  )
  expect(status).toBe(200)
})

test.each([
  ['127.0.0.1', 200],
  [undefined, 429],
])(
  'with %s as the trusted proxy, a second workstation gets %i after the first was throttled',
  async (trustProxy, status) => {
    const server = await startTestServer({ trustProxy })
    onTestFinished(() => server.close())
    const { email } = (await server.signIn()).user
    const signIn = (password, from) =>
      server.visitor.post('/api/token/', { email, password }, { 'x-forwarded-for': from })
    await Promise.all(Array.from({ length: 5 }, () => signIn('errada', '127.0.0.2')))
    expect((await signIn(PASSWORD, '127.0.0.3')).status).toBe(status)
  },
)

test('the OpenAPI document describes every route, from the schemas that check it', async () => {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  const { paths } = (await server.visitor.get('/api/ext/openapi/')).body
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.values(methods).map((operation) => ({ path, ...operation })),
  )
  const routes = Object.values(ENDPOINTS).flatMap((endpoint) =>
    [endpoint, selectionTwin(endpoint) ?? []].flat(),
  )
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(routes.length)
  expect(
    paths['/api/ext/query/registros/'].post.requestBody.content['application/json'].schema.properties,
  ).toHaveProperty('ids')
  for (const { path, parameters } of operations) {
    expect(
      parameters
        .filter((parameter) => parameter.in === 'path')
        .map(({ name }) => `{${name}}`)
        .sort(),
      path,
    ).toEqual(path.match(/\{\w+\}/g)?.sort() ?? [])
  }
  expect(paths['/api/token/'].post.requestBody.content['application/json'].schema.required).toEqual([
    'password',
  ])
})

// `npm run cli` and a global install run the command from source. Every other test takes the bundle.
test.runIf(DIALECT === 'sqlite')('the command and its job thread also run from source', async () => {
  const first = await startTestServer()
  onTestFinished(first.close)
  const owner = await first.signIn()
  const { host } = await seedRecord(first, owner)
  const source = fileURLToPath(new URL('../../electron/cli/main.ts', import.meta.url))
  const { url } = await started(first.database, undefined, source)
  const file = await exported(apiClient(url, owner.access), { format: 'json' })
  expect(JSON.stringify(file)).toContain(host.catalog_number)
})
