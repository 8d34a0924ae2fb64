import { afterEach, expect, test, vi } from 'vitest'
import { ServerTrust } from '../../electron/main/session/server-trust.ts'

const LAB = { mode: 'remote', url: 'https://lab.exemplo.test' }
const OTHER = { mode: 'remote', url: 'https://outro.exemplo.test' }
const PAIRED = {
  mode: 'lab',
  fingerprint: 'ab'.repeat(32),
  databaseId: 'a',
  computer: 'LAB-1',
  host: '10.0.0.1',
}
const ANA = { email: 'ana@exemplo.test', password: 'Capivara#2026' }
const BIA = { email: 'bia@exemplo.test', password: 'Tamandua#2026' }
const CHANGED_AT = new Date('2026-03-02T12:00:00Z')

afterEach(() => vi.useRealTimers())

function workstation(...choices) {
  vi.useFakeTimers({ toFake: ['Date'], now: CHANGED_AT })
  const settings = new Map([['knownServer', null]])
  const trust = new ServerTrust(settings)
  for (const choice of choices) trust.noteServer(choice)
  const maySend = (typed) =>
    trust.require(typed).then(
      () => true,
      ({ code }) => code !== 'SERVER_UNCONFIRMED' && code,
    )
  return { trust, settings, maySend }
}

test.each([
  ['the first server', [LAB], true],
  ['the first server after the example', [{ mode: 'example' }, LAB], true],
  ['the same server after the example', [LAB, { mode: 'example' }, LAB], true],
  ["this computer's database", [LAB, OTHER, { mode: 'local' }], true],
  ['another server', [LAB, OTHER], false],
  ['another server, opened again', [LAB, OTHER, OTHER], false],
  ['another server by way of the example', [LAB, { mode: 'example' }, OTHER], false],
  ["a server in place of this computer's database", [{ mode: 'local' }, OTHER], false],
  ['a paired lab in place of a server', [LAB, PAIRED], false],
  ['a paired key on another computer', [PAIRED, { ...PAIRED, computer: 'LAB-2', host: '10.0.0.2' }], true],
  ['another key that claims the same database', [PAIRED, { ...PAIRED, fingerprint: 'cd'.repeat(32) }], false],
])('%s', async (_name, choices, sentAtOnce) => {
  expect(await workstation(...choices).maySend(ANA)).toBe(sentAtOnce)
})

test('an address set by IT is not questioned', async () => {
  const { trust, maySend } = workstation(LAB, OTHER)
  trust.noteServer(OTHER, true)
  expect(await maySend(ANA)).toBe(true)
})

test('each person confirms that very address, once', async () => {
  const { trust, settings, maySend } = workstation(LAB, OTHER)
  expect(await maySend({ ...ANA, confirmedServer: LAB.url })).toBe(false)
  expect(await maySend({ ...ANA, confirmedServer: OTHER.url })).toBe(true)
  await trust.remember(ANA)
  expect([await maySend({ ...ANA, email: 'Ana@Exemplo.test ' }), await maySend(BIA)]).toEqual([true, false])
  expect(JSON.stringify([...settings])).not.toMatch(/ana@|Capivara/)
  trust.noteServer(LAB)
  expect(await maySend(ANA)).toBe(false)
})

test("confirming in someone's name, with a password that a false server accepts, does not let theirs out", async () => {
  const { trust, maySend } = workstation(LAB, OTHER)
  await trust.remember({ ...ANA, password: 'qualquer' })
  expect(await maySend(ANA)).toBe(false)
})

test('a month later a mistyped password is no longer questioned, but a newcomer still is', async () => {
  const { trust, maySend } = workstation(LAB, OTHER)
  await trust.remember(ANA)
  vi.setSystemTime(new Date('2026-04-02T12:00:00Z'))
  expect([await maySend({ ...ANA, password: 'errada' }), await maySend(BIA)]).toEqual([true, false])
})
