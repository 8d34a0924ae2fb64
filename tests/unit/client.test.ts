import { buffer } from 'node:stream/consumers'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { createApi } from '../../electron/client/api.ts'
import { responseError } from '../../electron/client/errors.ts'
import { probeServer, signIn } from '../../electron/client/session.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

const REFRESH = '/api/accounts/token/refresh/'
const anything = z.unknown()
const at = (path, more?) => ({ route: `GET ${path}`, access: 'member', returns: anything, ...more })

let server, tokens, api, onSessionExpired

beforeEach(async () => {
  server = await startTokenServer({
    '/data/': (request) => (server.isAuthorised(request) ? [200, [1]] : [401, {}]),
  })
  tokens = memoryTokenStore()
  onSessionExpired = vi.fn()
  api = createApi({ baseUrl: server.url, tokens, onSessionExpired, workstation: 'bancada São João' })
  tokens.write((await signIn(api, BASE_ACCOUNT.email, BASE_ACCOUNT.password)).tokens)
})
afterEach(() => server.close())

describe('token refresh', () => {
  it('twenty calls that meet a 401 together cause one refresh', async () => {
    server.expireAccess()
    const replies = await Promise.all(Array.from({ length: 20 }, () => api.forward(at('/data/'), {})))
    expect(replies).toEqual(Array(20).fill([1]))
    expect(server.requestsTo(REFRESH)).toHaveLength(1)
    expect(server.requestsTo('/data/')).toHaveLength(40)
    expect(tokens.read()).toEqual({ access: 'access-2', refresh: 'refresh-2' })
  })

  it('a 401 that arrives after the refresh is replayed without another', async () => {
    const late = Promise.withResolvers()
    server.routes['/slow/'] = (request) => (server.isAuthorised(request) ? [200, 7] : late.promise)
    server.expireAccess()
    const slow = api.forward(at('/slow/'), {})
    await api.forward(at('/data/'), {})
    late.resolve([401, {}])
    expect(await slow).toBe(7)
    expect(server.requestsTo(REFRESH)).toHaveLength(1)
  })

  it('a request is replayed only once', async () => {
    server.routes['/never/'] = () => [401, {}]
    await expect(api.forward(at('/never/'), {})).rejects.toMatchObject({ code: 'AUTH_ERROR' })
    expect(server.requestsTo('/never/')).toHaveLength(2)
  })

  it('a refused refresh ends the session once, for every waiting call', async () => {
    server.revokeAll()
    const outcomes = await Promise.allSettled([1, 2, 3].map(() => api.forward(at('/data/'), {})))
    expect(outcomes.map(({ reason }) => reason.message)).toEqual(
      Array(3).fill('Sessão expirada. Faça login novamente.'),
    )
    expect(onSessionExpired).toHaveBeenCalledTimes(1)
    expect(tokens.read()).toBeNull()
  })

  it('an outage during the refresh keeps the session', async () => {
    server.expireAccess()
    server.routes[REFRESH] = () => [502, '<h1>Bad Gateway</h1>']
    await expect(api.forward(at('/data/'), {})).rejects.toMatchObject({ code: 'SERVER_UNREACHABLE' })
    expect(tokens.read().refresh).toBe('refresh-1')
  })

  it('a refresh that ends after sign-out does not bring the tokens back', async () => {
    server.expireAccess()
    server.routes[REFRESH] = () => (tokens.write(null), [200, { access: 'late' }])
    await expect(api.forward(at('/data/'), {})).rejects.toMatchObject({ code: 'AUTH_ERROR' })
    expect(tokens.read()).toBeNull()
  })

  it('a wrong password starts no refresh', async () => {
    await expect(signIn(api, BASE_ACCOUNT.email, 'errada')).rejects.toThrow(
      'Credenciais inválidas. Verifique seu usuário e senha.',
    )
    expect(server.requestsTo(REFRESH)).toEqual([])
  })
})

describe('requests', () => {
  it('signs in with the e-mail as the username too, and explains a throttled attempt', async () => {
    expect(JSON.parse(server.seen[0].body)).toEqual({ ...BASE_ACCOUNT, username: BASE_ACCOUNT.email })
    server.routes['/api/token/'] = () => [429, { detail: 'Request was throttled.' }]
    await expect(signIn(api, 'a@b.test', 'x')).rejects.toThrow(
      'Muitas tentativas de login. Tente novamente mais tarde.',
    )
  })

  it.each([
    [403, { detail: 'Conta suspensa.' }, 'Conta suspensa.'],
    [500, '<h1>Server Error</h1>', 'Credenciais inválidas. Verifique seu usuário e senha.'],
  ])('a sign-in answered %i %j says "%s"', async (status, body, message) => {
    server.routes['/api/token/'] = () => [status, body]
    await expect(signIn(api, BASE_ACCOUNT.email, BASE_ACCOUNT.password)).rejects.toMatchObject({ message })
  })

  it('with no token, says that the session has expired and sends nothing', async () => {
    await tokens.write(null)
    await expect(api.forward(at('/data/'), {})).rejects.toMatchObject({
      code: 'AUTH_ERROR',
      message: 'Sessão expirada. Faça login novamente.',
    })
    expect(server.requestsTo('/data/')).toEqual([])
  })

  it('leaves empty filters out, names the workstation, and reads either kind of list', async () => {
    server.routes['/paged/'] = () => [200, { count: 1, results: [2], next: null }]
    expect(await api.forward(at('/paged/', { lists: z.number() }))).toEqual([2])
    expect(
      await api.forward(at('/data/', { lists: z.number() }), { q: 'açu & c', a: '', b: null, c: false }),
    ).toEqual([1])
    const { query, headers } = server.seen.at(-1)
    expect(Object.fromEntries(query)).toEqual({ q: 'açu & c', c: 'false' })
    expect(decodeURIComponent(headers['x-workstation'])).toBe('bancada São João')
    await expect(api.forward(at('/data/', { lists: z.string() }))).rejects.toThrow(
      'Resposta inválida do backend',
    )
  })

  it('repeats a write that waits for an import under the same idempotency key', async () => {
    let busy = 2
    server.routes['/save/'] = () =>
      busy-- > 0 ? [503, { detail: 'Ocupado' }, { 'Retry-After': '0.1' }] : [201, 5]
    const onWaiting = vi.fn()
    expect(
      await api.with({ onWaiting }).forward(at('/save/', { route: 'POST /save/', body: anything }), { a: 1 }),
    ).toBe(5)
    const keys = server.requestsTo('/save/').map(({ headers }) => headers['idempotency-key'])
    expect(keys).toEqual(Array(3).fill(expect.stringMatching(/.{32}/)))
    expect(new Set(keys).size).toBe(1)
    expect(onWaiting.mock.calls).toEqual([[true], [false]])
  })

  it('gives a repeated action the same key, and a different write another', async () => {
    const action = api.with({ idempotencyKey: 'click' })
    for (const body of [{ a: 1 }, { a: 1 }, { a: 2 }])
      await action.forward(at('/data/', { route: 'POST /data/', body: anything }), body)
    const [first, again, other] = server.requestsTo('/data/').map(({ headers }) => headers['idempotency-key'])
    expect(again).toBe(first)
    expect(other).not.toBe(first)
  })

  it('does not follow a redirect with the token', async () => {
    server.routes['/moved/'] = () => [307, '', { Location: `${server.url}/data/` }]
    await expect(api.forward(at('/moved/'), {})).rejects.toMatchObject({ code: 'REDIRECTED' })
    expect(server.requestsTo('/data/')).toEqual([])
  })

  it('tells apart a timeout, a cancellation, no network and no server', async () => {
    server.routes['/silent/'] = () => undefined
    await expect(api.forward(at('/silent/'), {}, { timeoutMs: 30 })).rejects.toMatchObject({
      code: 'TIMEOUT',
    })
    const cancelled = api.with({ signal: AbortSignal.timeout(30) }).forward(at('/silent/'), {})
    await expect(cancelled).rejects.toMatchObject({ code: 'CANCELLED' })
    const offline = createApi({ baseUrl: server.url, tokens, isOnline: () => false })
    await expect(offline.forward(at('/data/'))).rejects.toMatchObject({
      code: 'NETWORK_ERROR',
      message: 'Sem conexão com a internet. Verifique sua conexão e tente novamente.',
    })
    await server.close()
    await expect(api.forward(at('/data/'), {})).rejects.toThrow(
      'Não foi possível conectar ao servidor. Verifique sua conexão ou tente novamente mais tarde.',
    )
  })

  it('downloads a file with its name, and fails one that is cut short', async () => {
    const disposition = "attachment; filename*=UTF-8''exporta%C3%A7%C3%A3o+1.csv"
    server.routes['/api/ext/exports/file/download/'] = () => [
      200,
      'a;b',
      { 'Content-Disposition': disposition },
    ]
    const whole = await api.download('exports.download', { id: 'file' })
    expect([whole.fileName, String(await buffer(whole.stream))]).toEqual(['exportação+1.csv', 'a;b'])

    let open
    server.routes['/api/ext/exports/cut/download/'] = (_request, response) =>
      void (open = response).writeHead(200).write('half')
    const cut = await api.download('exports.download', { id: 'cut' })
    open.destroy()
    await expect(buffer(cut.stream)).rejects.toThrow('A conexão com o servidor caiu durante a transferência.')
  })

  it('accepts a base server in the connection test, and refuses some other web server', async () => {
    expect((await probeServer(api)).capabilities).toEqual([])
    delete server.routes['/api/token/']
    await expect(probeServer(api)).rejects.toThrow('Este endereço respondeu, mas não é um servidor BIONABIO.')
  })
})

it.each([
  [403, { detail: 'Não pode.' }, { code: 'FORBIDDEN', message: 'Não pode.', fields: undefined }],
  [
    400,
    { sex: ['Obrigatório', 'Outro'], uf: 'Ruim' },
    { code: 'VALIDATION_ERROR', message: 'sex: Obrigatório\nuf: Ruim' },
  ],
  [400, { colecao: { status: ['Ruim'] } }, { fields: { 'colecao.status': ['Ruim'] } }],
  [400, { message: ['Em branco'] }, { fields: { message: ['Em branco'] } }],
  [400, ['Primeiro', 'Segundo'], { message: 'Primeiro\nSegundo' }],
  [
    409,
    { detail: 'Mudou', code: 'stale', current: { id: 1 } },
    { code: 'stale', current: { id: 1 }, fields: undefined },
  ],
  [500, undefined, { code: 'SERVER_ERROR', message: 'Ocorreu um erro na solicitação' }],
])('reads a %i refusal with the body %j', (status, body, expected) => {
  expect(responseError(status, body)).toMatchObject({ status, ...expected })
})
