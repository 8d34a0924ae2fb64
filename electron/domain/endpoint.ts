import { z } from 'zod'

/**
 * Who may call an endpoint. `signed-in` includes someone who must still change a temporary password; `member` and those
 * after it do not. Ownership is the handler's to check.
 */
export type Access = 'public' | 'signed-in' | 'member' | 'researcher' | 'admin'

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

/** One HTTP call. The server's route, the client's call, the window's channel and the OpenAPI entry derive from it. */
export interface Endpoint {
  /** With its trailing slash, and parameters as `:id`. */
  route: `${Method} /api/${string}/`
  /** One line for the OpenAPI document. */
  summary: string
  access: Access
  /** Needed only when the path holds something other than a row's `:id`. */
  params?: z.ZodObject
  query?: z.ZodObject
  body?: z.ZodType
  /** The parts of a multipart body. The handler reads them from `request`. */
  multipart?: Record<string, 'text' | 'file'>
  bodyLimit?: number
  /** The reply. With neither this nor `lists`, a success has no body. */
  returns?: z.ZodType | 'file'
  /** The item of a list, which callers get as an array. The reply is `{ results }`, unless `returns` says otherwise. */
  lists?: z.ZodType
  /** Of a success. The default is 200, or 204 when the handler returns nothing. */
  status?: number
  /**
   * Announces a feature in `GET /api/ext/capabilities/`, by which clients show or hide it. One of its endpoints gives
   * the name, which released clients read and so never changes.
   */
  capability?: string
  /** The window may call it, through a channel of the same name. Never for a reply that holds a token or a file. */
  window?: true
  /** A public endpoint that the app calls only as a signed-in person, because it then tells more. */
  sendsToken?: true
  /**
   * A read whose cost can grow with the number of records: always, or for the queries that the function picks. Its handler
   * runs in a reader thread, where it holds up nobody.
   */
  long?: true | ((query: never) => boolean)
  /**
   * Meant for the app on the database's own computer: always, or for the bodies that the function picks. A shared
   * database refuses it from the network.
   */
  local?: true | ((body: never) => boolean)
  /** Answered to an app of any version, so that one that is too old can learn as much, and sign out. */
  anyVersion?: true
  /** For a call that takes longer than an ordinary one may. */
  timeoutMs?: number
  /** What the client says before the cause of a failure, such as 'Erro ao obter amostra'. */
  failure?: string
}

/** A feature's endpoints by name. Write `as const satisfies Endpoints`, and add them to `api/table.ts`. */
export type Endpoints = Record<`${string}.${string}`, Endpoint>

/** A row's id, from a path, a query or a body. */
export const idSchema = z.coerce.number<number>().int().positive().max(2_147_483_647)

export const idParams = z.object({ id: idSchema })

export type ParamsSchema<E> = E extends { params: infer Params }
  ? Params
  : E extends { route: `${string}/:id/${string}` }
    ? typeof idParams
    : undefined

export function paramsOf({ params, route }: Endpoint): z.ZodObject | undefined {
  return params ?? (route.includes('/:id/') ? idParams : undefined)
}

export function splitRoute({ route }: Endpoint): { method: Method; path: string } {
  const [method, path] = route.split(' ') as [Method, string]
  return { method, path }
}

export function needsToken({ access, sendsToken }: Endpoint): boolean {
  return access !== 'public' || sendsToken === true
}

export function isLocal({ local }: Endpoint, body: unknown): boolean {
  return typeof local === 'function' ? local(body as never) : local === true
}

export function isLong({ long }: Endpoint, query: unknown): boolean {
  return typeof long === 'function' ? long(query as never) : long === true
}
