import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { isListening, serve } from '../support/cli.ts'
import { HOST } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

// Ctrl+C and systemd signal the launcher and the server alike, and the launcher passes its own signal on.
test('a save under way is finished though the signal comes twice, and its connection does not hold the server', async () => {
  const other = await serve(server.database)
  onTestFinished(() => other.stop())
  const agent = new Agent({ keepAlive: true })
  onTestFinished(() => agent.destroy())
  const save = request(`${other.url}/api/hospedeiros/`, {
    method: 'POST',
    agent,
    headers: {
      authorization: `Bearer ${owner.access}`,
      'content-type': 'application/json',
      expect: '100-continue',
    },
  })
  const answered = once(save, 'response')
  await once(save, 'continue')

  process.kill(other.pid, 'SIGTERM')
  await expect.poll(() => isListening(other.url), { timeout: 30_000 }).toBe(false)
  const stopped = other.stop('SIGTERM')
  save.end(JSON.stringify(HOST))

  const [reply] = await answered
  expect(reply.resume().statusCode).toBe(201)
  expect(reply.headers.connection).toBe('close')
  expect(await stopped).toBe(0)
  expect(other.errors()).toBe('')
})
