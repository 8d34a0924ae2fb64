import { QueryClient, QueryObserver } from '@tanstack/react-query'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { AppError } from '../../electron/domain/app-error.ts'
import { LiveReads } from '../../renderer/features/live/live-reads.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000)

/** A window on a lab whose every read answers with the number of saves made when it began. */
function openWindow() {
  const lab = { saves: 0, polls: 0, reads: [], readMs: 10, failure: null, occupied: false }
  const client = new QueryClient({ defaultOptions: { queries: { retry: false } } })
  async function read(name) {
    const { saves, failure } = lab
    lab.reads.push(name)
    await new Promise((resolve) => setTimeout(resolve, lab.readMs))
    if (failure) throw failure
    return saves
  }
  const readCursor = async () => (lab.polls++, `set ${lab.saves}`)
  const live = new LiveReads({ client, read, readCursor, isOccupied: () => lab.occupied })
  live.watch()
  setInterval(() => live.step(), 250)
  function show(name) {
    const observer = new QueryObserver(client, { queryKey: [name, {}], queryFn: () => read(name) })
    const states = []
    const close = observer.subscribe((state) => states.push(state))
    return { now: () => observer.getCurrentResult(), refetch: () => observer.refetch(), states, close }
  }
  return { lab, show }
}

test('a save reaches a list within three seconds with no sign of loading, and never reaches a form', async () => {
  const { lab, show } = openWindow()
  const [list, form, grid] = ['records.list', 'hosts.read', 'corrections.rows'].map(show)
  await pass(5)
  list.states.length = 0
  lab.saves = 1
  await pass(3)
  expect([list, form, grid].map((it) => it.now().data)).toEqual([1, 0, 0])
  expect(list.states.map(({ isFetching }) => isFetching)).toEqual([false])
})

test('a save between the first read and the first look at the cursor is not missed', async () => {
  const { lab, show } = openWindow()
  const list = show('records.list')
  lab.saves = 1
  await pass(1)
  expect(list.now().data).toBe(1)
})

test('an idle lab is asked only for its cursor, and not even that with no list on screen', async () => {
  const { lab, show } = openWindow()
  const list = show('records.list')
  show('hosts.read')
  const findings = show('findings.pending')
  await pass(5)
  lab.saves = 1
  await pass(3)
  expect(findings.now().data).toBe(1)
  Object.assign(lab, { polls: 0, reads: [] })
  await pass(60)
  expect(lab).toMatchObject({ polls: 30, reads: [] })
  list.close()
  await pass(60)
  expect(lab.polls).toBe(30)
})

test('a panel that takes a second is computed every 21 in a busy lab, and ends up current', async () => {
  const { lab, show } = openWindow()
  lab.readMs = 1000
  const panel = show('records.surveillance')
  for (; lab.saves < 100; lab.saves++) await pass(1)
  expect(lab.reads).toHaveLength(5)
  await pass(25)
  expect(panel.now().data).toBe(100)
})

test('nothing changes while the person is at work, which costs one read', async () => {
  const { lab, show } = openWindow()
  const animal = show('records.animal')
  await pass(5)
  Object.assign(lab, { occupied: true, reads: [] })
  for (; lab.saves < 20; lab.saves++) await pass(1)
  expect([animal.now().data, lab.reads.length]).toEqual([0, 1])
  lab.occupied = false
  await pass(3)
  expect(animal.now().data).toBe(20)
})

test.each([
  ['waits for a pause', 10],
  ['is still on its way', 8000],
])("a refresh that %s never replaces what the person's own save then showed", async (_, readMs) => {
  const { lab, show } = openWindow()
  const box = show('tubes.box')
  await pass(5)
  Object.assign(lab, { occupied: true, saves: 1, readMs })
  await pass(3)
  Object.assign(lab, { saves: 2, readMs: 10 })
  void box.refetch()
  await pass(0.1)
  lab.occupied = false
  await pass(20)
  expect(box.states.map(({ data }) => data)).not.toContain(1)
  expect(box.now().data).toBe(2)
})

test('a failed refresh leaves the rows and is tried again; a removed subject is told to its page', async () => {
  const { lab, show } = openWindow()
  const animal = show('records.animal')
  await pass(5)
  Object.assign(lab, { saves: 1, failure: new AppError('TIMEOUT', 'Tempo esgotado') })
  await pass(10)
  expect(animal.now()).toMatchObject({ data: 0, error: null })
  lab.failure = null
  await pass(3)
  expect(animal.now().data).toBe(1)

  Object.assign(lab, { saves: 2, failure: new AppError('NOT_FOUND', 'Não encontrado', { status: 404 }) })
  await pass(5)
  expect(animal.now().error.status).toBe(404)
  lab.reads = []
  await pass(30)
  expect(lab.reads).toEqual([])
})
