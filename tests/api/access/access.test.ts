import { Ajv2020 } from 'ajv/dist/2020.js'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ENDPOINTS } from '../../../electron/domain/api/table.ts'
import { openApiDocument } from '../../../electron/server/platform/openapi/document.ts'
import { HIDDEN_NAME, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'
import { EVERYONE, OWNERS } from './roles.ts'

/**
 * A row of a `*.rows.ts` file is `{ route, allow, request?, refusal?, seesNames? }`.
 * - The roles in `allow` must get a 2xx, or the status `success`. A visitor must get 401, a flagged user 403, the rest `refusal` (403).
 * - `request({ server, people, role, record })` gives `{ params, query, body, headers, as }`. One that does not take
 *   `role` is sent again by the next role, until a write succeeds with it.
 *   `record(parts)` stores a new record of the owner's. `as` is a client to use in the role's place, for a call that
 *   would spoil the role's own account.
 * - No reply may name the owner or a person in their records, but to owners and the roles in `seesNames`.
 * - Each success must be what the OpenAPI document says that it is.
 */
const tables = Object.entries(import.meta.glob('./*.rows.ts', { eager: true, import: 'default' }))

const { paths } = openApiDocument()
const ajv = new Ajv2020({ strict: false, validateFormats: false })

function expectDescribed(method, pattern, reply) {
  const { responses } = paths[pattern.replace(/:(\w+)/g, '{$1}')][method.toLowerCase()]
  const described = responses[reply.status] ?? responses['2XX']
  expect(described, `the status ${reply.status} is described`).toBeDefined()
  const schema = described.content?.['application/json']?.schema
  if (schema) expect(ajv.validate(schema, reply.body) || ajv.errorsText()).toBe(true)
  else if (!described.content) expect(reply.body, 'a body that is not described').toHaveLength(0)
}

test('every route has a row, and every row a route', () => {
  const routes = Object.values(ENDPOINTS).map(({ route }) => route)
  const covered = new Set(tables.flatMap(([, rows]) => rows.map((row) => row.route)))
  expect([...covered].sort()).toEqual(routes.sort())
})

const REMARKS = { notes: `Equipe: ${HIDDEN_NAME}`, extras: { Auxiliar: HIDDEN_NAME } }

/** A record with a name in the notes and extra values of each part. */
function seedWithRemarks(server, owner, parts = {}) {
  const withRemarks = ['host', 'sample', 'aliquot', 'diagnosis'].map((part) => [
    part,
    parts[part] === null ? null : { ...REMARKS, ...parts[part] },
  ])
  return seedRecord(server, owner, Object.fromEntries(withRemarks))
}

describe.each(tables)('%s', (_file, rows) => {
  let server, people

  beforeAll(async () => {
    server = await startTestServer()
    people = {
      visitor: server.visitor,
      flagged: await server.signIn({ must_change_password: true, is_staff: true, is_researcher: true }),
      other: await server.signIn(),
      mate: await server.signIn(),
      owner: await server.signIn({ name: `Dono ${HIDDEN_NAME}`, email: `${HIDDEN_NAME}@exemplo.test` }),
      researcher: await server.signIn({ is_researcher: true }),
      admin: await server.signIn({ is_staff: true }),
    }
    await server.formGroup(people.owner, people.mate)
    await seedWithRemarks(server, people.owner)
  })
  afterAll(() => server.close())

  test.each(rows.map((row) => [row.route, row]))(
    '%s',
    async (route, { allow, request, refusal = 403, seesNames = [], success = 'success' }) => {
      const [method, pattern] = route.split(' ')
      const record = (parts) => seedWithRemarks(server, people.owner, parts)
      let prepared, isPersonal
      for (const role of EVERYONE) {
        prepared ??= await request?.({
          server,
          people,
          record,
          get role() {
            isPersonal = true
            return role
          },
        })
        const { params, query, body, headers, as } = prepared ?? {}
        const path =
          pattern.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params[name])) +
          (query ? `?${new URLSearchParams(query)}` : '')
        const reply = await (as ?? people[role]).send(method, path, body, headers)
        if (isPersonal || (method !== 'GET' && reply.status < 300)) prepared = undefined
        const text = Buffer.isBuffer(reply.body) ? reply.body.toString() : JSON.stringify(reply.body)

        const expected = allow.includes(role) ? success : ({ visitor: 401, flagged: 403 }[role] ?? refusal)
        expect(reply.status < 300 ? 'success' : reply.status, `as ${role}: ${text.slice(0, 300)}`).toBe(
          expected,
        )
        if (reply.status < 300) expectDescribed(method, pattern, reply)
        if (![...OWNERS, ...seesNames].includes(role))
          expect(text.toLowerCase(), `as ${role}`).not.toContain(HIDDEN_NAME.toLowerCase())
      }
    },
  )
})
