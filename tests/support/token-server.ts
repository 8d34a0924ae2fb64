import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'

export interface SeenRequest {
  method: string
  path: string
  query: URLSearchParams
  headers: IncomingMessage['headers']
  body: string
}

type Answer = [status: number, body?: unknown, headers?: Record<string, string>]
type Route = (
  request: SeenRequest,
  response: ServerResponse,
) => Answer | undefined | Promise<Answer | undefined>

export const BASE_ACCOUNT = { email: 'bia@exemplo.test', password: 'Tamandua#2026' }

/**
 * A stand-in for someone else's server, with only the base API's token calls and a Django habit that ours
 * lacks: a refresh token dies as soon as it is used. A route that returns nothing answers by itself.
 */
export async function startTokenServer(routes: Record<string, Route> = {}) {
  const seen: SeenRequest[] = []
  let serial = 0
  let tokens = { access: '', refresh: '' }
  const issue = () => (tokens = { access: `access-${++serial}`, refresh: `refresh-${serial}` })
  const account = { name: 'Bia Bióloga', email: BASE_ACCOUNT.email, must_change_password: false }

  const all: Record<string, Route> = {
    '/api/token/': ({ body }) => {
      const { email, password } = JSON.parse(body)
      if (!password) return [400, { password: ['This field is required.'] }]
      const known = email === BASE_ACCOUNT.email && password === BASE_ACCOUNT.password
      return known ? [200, { ...issue(), user: account }] : [401, { detail: 'No active account found' }]
    },
    '/api/accounts/token/refresh/': ({ body }) =>
      JSON.parse(body).refresh === tokens.refresh
        ? [200, issue()]
        : [401, { detail: 'Token is blacklisted' }],
    ...routes,
  }

  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams: query } = new URL(incoming.url, 'http://localhost')
    const request = {
      method: incoming.method,
      path,
      query,
      headers: incoming.headers,
      body: await text(incoming),
    }
    seen.push(request)
    const answer: Answer | undefined = all[path]
      ? await all[path](request, response)
      : [404, '<h1>Not Found</h1>']
    if (!answer) return
    const [status, body, headers] = answer
    const html = typeof body === 'string'
    response.writeHead(status, { 'Content-Type': html ? 'text/html' : 'application/json', ...headers })
    response.end(html ? body : JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    routes: all,
    account,
    seen,
    requestsTo: (path: string) => seen.filter((request) => request.path === path),
    isAuthorised: ({ headers }: SeenRequest) => headers.authorization === `Bearer ${tokens.access}`,
    expireAccess: () => void (tokens = { ...tokens, access: 'expired' }),
    revokeAll: () => void (tokens = { access: 'revoked', refresh: 'revoked' }),
    async close() {
      if (!server.listening) return
      server.close()
      server.closeAllConnections()
      await once(server, 'close')
    },
  }
}
