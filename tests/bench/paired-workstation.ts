/*
 * One workstation of the sharing bench, in a process of its own: the app's pairing, link, client and live refresh, with
 * the records page open but no window to draw it. It answers each message of the bench in turn.
 */
import { randomUUID } from 'node:crypto'
import { on } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { QueryClient, QueryObserver } from '@tanstack/react-query'
import { Api } from '../../electron/client/api.ts'
import { listRecords, summariseRecords } from '../../electron/client/records.ts'
import { DEFAULT_TIMEOUT_MS, Requester } from '../../electron/client/requester.ts'
import { signIn } from '../../electron/client/session.ts'
import { memoryTokenStore } from '../../electron/client/token-store.ts'
import { listRequestSchema } from '../../electron/domain/records/schemas.ts'
import { LabLink, pairWith } from '../../electron/main/connection/lab-link.ts'
import { LiveReads, STEP_MS } from '../../renderer/features/live/live-reads.ts'
import { work } from './work-load.ts'

/** As the header's count of messages does. */
const INBOX_POLL_MS = 20_000
const PASSWORD = 'Bancada#2026'
const failures = []
const client = new QueryClient()
let requester

function noteFailure(error) {
  if (error.code !== 'CANCELLED') failures.push(error.message)
  throw error
}

function openRecordsPage(caller) {
  const reads = {
    'records.list': () => listRecords(caller, listRequestSchema.parse({})),
    'records.summary': () => summariseRecords(caller, {}),
  }
  const read = (name) => reads[name]().catch(noteFailure)
  const readCursor = async () => (await caller.api.call('changes.latest').catch(noteFailure)).cursor
  const live = new LiveReads({ client, read, readCursor, isOccupied: () => false })
  live.watch()
  for (const name of Object.keys(reads))
    new QueryObserver(client, { queryKey: [name], queryFn: () => read(name) }).subscribe(() => {})
  setInterval(() => live.step(), STEP_MS)
  setInterval(
    () => caller.api.call('inbox.unread').catch(({ message }) => failures.push(message)),
    INBOX_POLL_MS,
  )
}

const request = async (method, path, body) => {
  const headers = { 'Idempotency-Key': randomUUID() }
  return (
    await requester.send({ method, path, body, headers, auth: 'required', timeoutMs: DEFAULT_TIMEOUT_MS })
  ).body
}

const orders = {
  async join({ address, code, email, temporary }) {
    const link = new LabLink(
      await pairWith(address, code),
      () => link.trouble && failures.push(link.trouble.kind),
    )
    const tokens = memoryTokenStore()
    requester = new Requester({ ...link.route, tokens })
    const api = new Api(requester)
    const { user, ...signedIn } = await signIn(api, email, temporary)
    await tokens.write(signedIn.tokens)
    await api.call('password.change', { old_password: temporary, new_password: PASSWORD })
    openRecordsPage({ api, user, can: (name) => link.info.capabilities.includes(name) })
  },
  request: ({ method, path, body }) => request(method, path, body),
  work: ({ number, sharedHost, deadline }) => work(request, number, sharedHost, deadline),
  /** The moment at which the list's first row is of this host. */
  async see({ id }) {
    while (client.getQueryData(['records.list'])?.results[0]?.other_catalog_numbers !== id) await sleep(20)
    return Date.now()
  },
  failures: () => failures,
}

process.on('disconnect', () => process.exit())
const messages = on(process, 'message')
process.send({})
for await (const [{ order, ...details }] of messages) process.send({ value: await orders[order](details) })
