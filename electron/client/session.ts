import { hostname } from 'node:os'
import { z } from 'zod'
import { ENDPOINTS } from '../domain/api/table.ts'
import { AppError, GENERAL_ERRORS, hasStatus } from '../domain/app-error.ts'
import { sessionUserSchema, type SessionUser } from '../domain/session/user.ts'
import { UPDATE_NEEDED } from '../domain/sharing/versions.ts'
import { createApi, type Api } from './api.ts'
import { reword } from './errors.ts'
import { memoryTokenStore, type Tokens } from './token-store.ts'

export const INVALID_CREDENTIALS = 'Credenciais inválidas. Verifique seu usuário e senha.'
const TOO_MANY_ATTEMPTS = 'Muitas tentativas de login. Tente novamente mais tarde.'

const signedInSchema = z.object({ access: z.string().min(1), refresh: z.string(), user: sessionUserSchema })

const serverInfoSchema = z.object({
  capabilities: z.array(z.string()),
  database_id: z.string().nullable().catch(null),
  version: z.string().nullable().catch(null),
  mail: z.boolean().catch(false),
})
export type ServerInfo = z.infer<typeof serverInfoSchema>

export const BASE_SERVER: ServerInfo = { capabilities: [], database_id: null, version: null, mail: false }

export async function signIn(
  api: Api,
  email: string,
  password: string,
): Promise<{ tokens: Tokens; user: SessionUser }> {
  const { user, ...tokens } = await api
    .read(signedInSchema, 'session.signIn', { email, password, username: email })
    .catch(
      reword(({ status, message }) => {
        if (status === 429) return TOO_MANY_ATTEMPTS
        return status === 401 || message === GENERAL_ERRORS.REQUEST_ERROR ? INVALID_CREDENTIALS : message
      }),
    )
  return { tokens, user: { ...user, email: user.email || email } }
}

export function fetchCurrentUser(api: Api): Promise<SessionUser> {
  return api.read(sessionUserSchema, 'session.me')
}

export async function revokeTokens(api: Api, tokens: Tokens): Promise<void> {
  const headers = { Authorization: `Bearer ${tokens.access}` }
  await api.send('session.signOut', { refresh: tokens.refresh }, { headers })
}

export async function fetchServerInfo(api: Api): Promise<ServerInfo> {
  try {
    return await api.read(serverInfoSchema, 'system.capabilities')
  } catch (error) {
    if (hasStatus(error, 401, 403, 404)) return BASE_SERVER
    throw error
  }
}

/** The connection test. Any web server answers 404, so a base server must also show its sign-in route. */
export async function probeServer(api: Api): Promise<ServerInfo> {
  try {
    const info = await fetchServerInfo(api)
    if (info === BASE_SERVER)
      await api
        .forward({ ...ENDPOINTS['session.signIn'], returns: undefined }, {})
        .catch((error: unknown) => {
          if (!hasStatus(error, 400, 401, 422, 429)) throw error
        })
    return info
  } catch (error) {
    const answered = error instanceof AppError && (error.status ?? 500) < 500 && error.code !== UPDATE_NEEDED
    if (answered || (error instanceof AppError && error.code === 'INVALID_RESPONSE'))
      throw new AppError('NOT_A_SERVER', 'Este endereço respondeu, mas não é um servidor BIONABIO.')
    throw error
  }
}

/** A signed-in client with its tokens in memory, for the command line and for scripts. */
export async function openSession(options: {
  server: string
  email: string
  password: string
  fetch?: typeof fetch
}) {
  const store = memoryTokenStore()
  const api = createApi({
    baseUrl: options.server,
    fetch: options.fetch,
    tokens: store,
    workstation: hostname(),
  })
  const server = await fetchServerInfo(api)
  const { tokens, user } = await signIn(api, options.email, options.password)
  await store.write(tokens)
  async function close(): Promise<void> {
    const current = store.read()
    if (current && server !== BASE_SERVER) await revokeTokens(api, current).catch(() => undefined)
  }
  return { api, user, server, close }
}
