import { z } from 'zod'
import manifest from '../../../../package.json' with { type: 'json' }
import { selectionTwin } from '../../../domain/api/selection.ts'
import { ENDPOINTS } from '../../../domain/api/table.ts'
import { type Access, type Endpoint, paramsOf, splitRoute } from '../../../domain/endpoint.ts'

type Json = Record<string, unknown>

const WHO: Record<Access, string> = {
  public: 'Needs no sign-in.',
  'signed-in': 'Any signed-in user, even one who must still change a temporary password.',
  member: 'Any member. Changing a record is for its owner and their work groups.',
  researcher: 'Researchers.',
  admin: 'Administrators.',
}

const BINARY = { type: 'string', format: 'binary' }

const ERROR = {
  description:
    'A refusal in Brazilian Portuguese: `detail` with a stable `code`, or the messages of each bad field.',
  content: {
    'application/json': {
      schema: {
        type: 'object',
        properties: { detail: { type: 'string' }, code: { type: 'string' } },
        additionalProperties: true,
      },
    },
  },
}

/** Requests and replies alike are described by what their schema accepts. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  delete described.$schema
  return described
}

function parameters(schema: z.ZodType | undefined, place: 'path' | 'query'): Json[] {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema) : {}
  return Object.entries(properties).map(([name, property]) => ({
    name,
    in: place,
    required: place === 'path' || required.includes(name),
    schema: property,
  }))
}

function requestBody({ body, multipart }: Endpoint): Json | undefined {
  if (body) return { content: { 'application/json': { schema: jsonSchema(body) } } }
  if (!multipart) return undefined
  const properties = Object.fromEntries(
    Object.entries(multipart).map(([name, kind]) => [name, kind === 'file' ? BINARY : { type: 'string' }]),
  )
  return { content: { 'multipart/form-data': { schema: { type: 'object', properties } } } }
}

function success({ lists, returns = lists && z.object({ results: z.array(lists) }) }: Endpoint): Json {
  if (!returns) return { description: 'Success, with no body.' }
  return returns === 'file'
    ? { description: 'A file.', content: { 'application/octet-stream': { schema: BINARY } } }
    : { description: 'Success.', content: { 'application/json': { schema: jsonSchema(returns) } } }
}

function operation(endpoint: Endpoint): Json {
  const { method, path } = splitRoute(endpoint)
  const [, , first, second] = path.split('/')
  const repeatable = method !== 'GET' && endpoint.access !== 'public' && !path.startsWith('/api/ext/query/')
  return {
    operationId: `${method}${path}`.toLowerCase().replace(/\W+/g, '_').replace(/_$/, ''),
    tags: [first === 'ext' ? `ext/${second}` : first],
    summary: endpoint.summary,
    description: WHO[endpoint.access],
    security: endpoint.access === 'public' ? [] : [{ bearer: [] }],
    parameters: [
      ...parameters(paramsOf(endpoint), 'path'),
      ...parameters(endpoint.query, 'query'),
      ...(repeatable ? [{ $ref: '#/components/parameters/IdempotencyKey' }] : []),
    ],
    requestBody: requestBody(endpoint),
    responses: {
      [endpoint.status ?? '2XX']: success(endpoint),
      default: { $ref: '#/components/responses/Error' },
    },
  }
}

/** The API as OpenAPI 3.1, from the same schemas that check its requests. */
export function openApiDocument(): Json {
  const paths: Record<string, Json> = {}
  const declared = Object.values<Endpoint>(ENDPOINTS)
  for (const endpoint of [...declared, ...declared.flatMap((it) => selectionTwin(it) ?? [])]) {
    const { method, path: pattern } = splitRoute(endpoint)
    const path = pattern.replace(/:(\w+)/g, '{$1}')
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation(endpoint) }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'BIONABIO', version: manifest.version },
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      responses: { Error: ERROR },
      parameters: {
        IdempotencyKey: {
          name: 'Idempotency-Key',
          in: 'header',
          schema: { type: 'string', maxLength: 200 },
          description: 'A repeat of a save with the same key gets the first reply, and changes nothing.',
        },
      },
    },
  }
}
