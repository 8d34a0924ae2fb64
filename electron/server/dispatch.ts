import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { selectionTwin } from '../domain/api/selection.ts'
import { ENDPOINTS, type EndpointName } from '../domain/api/table.ts'
import { type Access, type Endpoint, paramsOf, splitRoute, isLocal, isLong } from '../domain/endpoint.ts'
import { addError, type FieldErrors } from '../domain/catalogue/parse-values.ts'
import { runsInTheField } from '../domain/sync/field-work.ts'
import { admit } from './people/session/admit.ts'
import { appVersionOf, onlyLocal, requireKnownVersion } from './people/sharing/gate.ts'
import type { Presence } from './people/sharing/presence.ts'
import type { Readers } from './store/calls/readers.ts'
import { hasManyRecords } from './store/list/remembered.ts'
import type { Actor } from './store/visibility/actor.ts'
import type { Context } from './platform/context.ts'
import { invalid, notFound } from './platform/http/errors.ts'
import { onlyAtTheLab, readCopyState } from './platform/settings/field-copy.ts'
import type { Call } from './store/calls/routes.ts'
import { callerOf, writeFor } from './store/calls/caller.ts'
import { ROUTES } from './routes.ts'

const { localeError } = z.locales.ptBR()

/** A field of a list's row is named with its place, as in `changes.3.uuid`. */
function fieldAt([name = 'non_field_errors', index, field]: readonly PropertyKey[]): string {
  return typeof index === 'number' && typeof field === 'string'
    ? `${String(name)}.${index}.${field}`
    : String(name)
}

function parseInput(schema: z.ZodType | undefined, input: unknown): unknown {
  if (!schema) return undefined
  const result = schema.safeParse(input ?? {}, {
    error: (issue) => (issue.input === undefined ? 'Este campo é obrigatório.' : localeError(issue)),
  })
  if (result.success) return result.data
  const errors: FieldErrors = {}
  for (const issue of result.error.issues) addError(errors, fieldAt(issue.path), issue.message)
  throw invalid(errors)
}

/** `?status=` means no filter, as it does in Django. */
function withoutBlanks(query: unknown): object {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => value !== ''))
}

function workstationOf(request: FastifyRequest): string {
  const header = request.headers['x-workstation']
  const name = typeof header === 'string' ? new URLSearchParams(`name=${header}`).get('name') : null
  return name?.replace(/\p{Cc}/gu, '').slice(0, 100) || request.ip
}

async function dispatch(
  ctx: Context,
  readers: Readers,
  name: EndpointName,
  actor: Actor | null,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<unknown> {
  const endpoint: Endpoint = ENDPOINTS[name]
  // `Routes` has already tied each handler to its endpoint's schemas.
  const handler = ROUTES[name] as (call: Call<Access>) => Promise<unknown>
  const params = paramsOf(endpoint)?.safeParse(request.params)
  if (params && !params.success) throw notFound()
  const query = parseInput(endpoint.query, withoutBlanks(request.query))
  if (isLong(endpoint, query) && (await hasManyRecords(ctx.db.read))) {
    const { url, protocol, host, headers } = request
    const order = { name, actor, params: params?.data, query, request: { url, protocol, host, headers } }
    reply.type('application/json; charset=utf-8')
    // Behind a proxy, everyone who opens the panel has one address.
    const person =
      endpoint.sendsToken && headers.authorization ? await admit(ctx, 'signed-in', request) : actor
    return readers.read(String(person?.id ?? request.ip), order, () => reply.raw.destroyed)
  }

  const workstation = workstationOf(request)
  if (endpoint.status) reply.code(endpoint.status)

  const result = await handler({
    ctx,
    actor,
    params: params?.data,
    query,
    body: parseInput(endpoint.body, request.body),
    workstation,
    request,
    reply,
    expectLongRead: () => readers.keepSpare(),
    write: (work) => writeFor(ctx, callerOf({ actor, workstation, request }), work),
  })
  return result === undefined && !reply.sent ? reply.code(endpoint.status ?? 204).send() : result
}

function notePresence(
  presence: Presence,
  name: EndpointName,
  actor: Actor | null,
  request: FastifyRequest,
): void {
  // A port scanner or a health check is nobody's workstation.
  if (!actor && !request.headers['x-workstation']) return
  const caller = { computer: workstationOf(request), address: request.ip, version: appVersionOf(request) }
  presence.note(caller, actor)
  if (name === 'session.signOut') presence.noteSignOut(caller)
}

/** `network` is given for the listener of a shared database, which refuses local endpoints and notes who calls. */
export function addRoutes(app: FastifyInstance, ctx: Context, readers: Readers, network?: Presence): void {
  const actors = new WeakMap<FastifyRequest, Actor | null>()
  function add(name: EndpointName, endpoint: Endpoint, isTwin = false): void {
    const { method, path } = splitRoute(endpoint)
    app.route({
      method,
      url: path,
      exposeHeadRoute: false,
      ...(endpoint.bodyLimit && { bodyLimit: endpoint.bodyLimit }),
      async onRequest(request) {
        if (!endpoint.anyVersion) requireKnownVersion(request)
        const actor = await admit(ctx, endpoint.access, request)
        if (!runsInTheField(name, ENDPOINTS[name]) && (await readCopyState(ctx.db.read))) throw onlyAtTheLab()
        actors.set(request, actor)
        if (network) notePresence(network, name, actor, request)
      },
      async handler(request, reply) {
        if (network && isLocal(endpoint, request.body ?? {})) throw onlyLocal()
        if (isTwin) request.query = Object.assign({}, request.query, parseInput(endpoint.body, request.body))
        return dispatch(ctx, readers, name, actors.get(request) ?? null, request, reply)
      },
    })
  }
  for (const [name, endpoint] of Object.entries(ENDPOINTS) as [EndpointName, Endpoint][]) {
    add(name, endpoint)
    const twin = selectionTwin(endpoint)
    if (twin) add(name, twin, true)
  }
}
