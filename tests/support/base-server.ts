import { BASE_CALLS, baseRouteOf, knownParameters, type Shape } from './base-api.ts'

/** What the base API leaves to each server. */
export interface Habits {
  /** Lists are bare arrays, not `{results}`. */
  bareArrays?: boolean
  /** Records have no `is_owner`. */
  noOwner?: boolean
  /** Hosts and records have no status, steps or actions. */
  noStatus?: boolean
  /** A result is true, false or null. */
  booleanResults?: boolean
  /** Decimals are strings, as Django REST framework writes them. */
  decimalStrings?: boolean
  /** The calls of `FALLBACKS` that answer 404. */
  without?: (keyof typeof FALLBACKS)[]
}

/** The calls that a server may lack, each with another way for the client to go. */
export const FALLBACKS = {
  sampleFields: /^\/api\/amostras\/\?.*fields=/,
  diagnosesBySample: /\/by_amostra\//,
  pathogenSearch: /\/patogenos\/search\//,
  pathogenList: /\/patogenos\/(\?|$)/,
  filterOptions: /\/filter-options\//,
  recordDetails: /^\/api\/registros\/\d+\/detalhes\//,
}

/** A server that takes every liberty at once. */
export const SPARSE: Habits = {
  bareArrays: true,
  noOwner: true,
  noStatus: true,
  booleanResults: true,
  decimalStrings: true,
  without: Object.keys(FALLBACKS),
}

const OUR_HEADERS = ['idempotency-key', 'x-workstation']
const STATUS_FIELDS = ['status', 'available_steps', 'workflow_actions']
const DECIMAL = /^(measurement_value|sample_size_value|decimal|maximum)_/

export interface Message {
  headers: Record<string, string>
  body: Buffer
}

const isObject = (value) => typeof value === 'object' && value !== null
const isJson = ({ headers, body }: Message) => body.length > 0 && headers['content-type']?.includes('json')
const withJson = (message: Message, value) => ({ ...message, body: Buffer.from(JSON.stringify(value)) })

const without = (object, names: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)))

function pick(value, shape: Shape | true, vary = (_name, kept) => kept) {
  if (shape === true || !isObject(value)) return value
  if (Array.isArray(value)) return value.map((item) => pick(item, shape, vary))
  const known = Object.keys(value).filter((name) => name in shape)
  return Object.fromEntries(known.map((name) => [name, vary(name, pick(value[name], shape[name], vary))]))
}

function varied(habits: Habits, route: string) {
  const hasWorkflow = /hospedeiros|registros/.test(route)
  return (name: string, value) => {
    if (habits.noOwner && name === 'is_owner') return undefined
    if (habits.noStatus && hasWorkflow && STATUS_FIELDS.includes(name)) return undefined
    if (habits.decimalStrings && DECIMAL.test(name) && typeof value === 'number') return value.toFixed(6)
    if (habits.booleanResults && ['sample_attribute', 'resultado'].includes(name))
      return { positivo: true, negativo: false }[value] ?? null
    return value
  }
}

async function narrowBody(request: Message, shape: Shape): Promise<Message> {
  if (isJson(request)) return withJson(request, pick(JSON.parse(String(request.body)), shape))
  if (!request.headers['content-type']?.startsWith('multipart/')) return request
  const form = await new Response(request.body, { headers: request.headers }).formData()
  for (const name of [...form.keys()]) if (!(name in shape)) form.delete(name)
  const encoded = new Response(form)
  return {
    headers: { ...request.headers, 'content-type': encoded.headers.get('content-type') },
    body: Buffer.from(await encoded.arrayBuffer()),
  }
}

/** Turns one exchange with our server into one with a base server. Null where such a server answers 404. */
export async function asBaseServer(habits: Habits, method: string, path: string, request: Message) {
  const url = new URL(path, 'http://127.0.0.1')
  const route = baseRouteOf(method, url.pathname)
  if (!route || habits.without?.some((name) => FALLBACKS[name].test(path))) return null
  const call = BASE_CALLS[route]
  const unknown = [...url.searchParams.keys()].filter((name) => !knownParameters(call).includes(name))
  for (const name of unknown) url.searchParams.delete(name)
  const bare = call.list === 'either' && habits.bareArrays
  if (bare) url.searchParams.set('page_size', '1000')

  function present(body) {
    const chosen = url.searchParams.get('fields')?.split(',')
    const shape = chosen ? Object.fromEntries(chosen.map((name) => [name, true])) : call.reply
    const shaped = (value) => pick(value, shape, varied(habits, route))
    if (!call.list) return shaped(body)
    const results = shaped(body.results ?? body)
    const { count = results.length, page, page_size, total_pages, next = null, previous = null } = body
    return bare ? results : { results, count, page, page_size, total_pages, next, previous }
  }

  return {
    route,
    /** The query parameters that the client sent and such a server would ignore. */
    unknown,
    path: url.pathname + url.search,
    request: await narrowBody(
      { ...request, headers: without(request.headers, OUR_HEADERS) },
      call.body ?? {},
    ),
    narrowReply(status: number, reply: Message): Message {
      const headers = pick(reply.headers, { 'content-type': true, 'content-disposition': true })
      const plain = { ...reply, headers }
      if (!isJson(plain) || (status < 300 && !call.reply)) return plain
      const body = JSON.parse(String(plain.body))
      return withJson(plain, status < 300 ? present(body) : without(body, ['code', 'current']))
    },
  }
}
