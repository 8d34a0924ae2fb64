import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { fingerprintAt, pair } from '../../electron/client/pairing.ts'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { NOT_SHARING } from '../../electron/domain/sharing/status.ts'
import { NEVER_SHARED, writeSharingState } from '../../electron/server/platform/sharing/state.ts'
import { HOST } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { host, startSharingApp } from '../support/sharing.ts'

async function startApp(dataDir = scratchFolder()) {
  const app = await startSharingApp(dataDir)
  onTestFinished(() => app.quit())
  return app
}

test('is off, with no key, until it is turned on, and keeps its code and port through a restart and a pause', async () => {
  const first = await startApp()
  expect(first.status()).toEqual(NOT_SHARING)
  expect(existsSync(join(first.dataDir, 'sharing.pem'))).toBe(false)
  await first.sharing.turn(true)
  const { port, pairingCode } = first.status().shared
  await first.quit()

  const second = await startApp(first.dataDir)
  expect(second.status()).toMatchObject({ enabled: true, shared: { port, pairingCode } })
  await pair({ host, port }, pairingCode)
  await second.sharing.turn(false)
  expect(second.status()).toEqual(NOT_SHARING)
  await expect(fingerprintAt({ host, port })).rejects.toMatchObject({ code: 'PEER_REFUSED' })
  await second.sharing.turn(true)
  expect(second.status().shared).toMatchObject({ port, pairingCode })
})

test('takes another port when it is turned on, but waits for its own at a start, and then takes over', async () => {
  const lab = await startApp()
  await lab.sharing.turn(true)
  const { port, pairingCode } = lab.status().shared
  const otherLab = await startApp()
  writeSharingState(otherLab.dataDir, { ...NEVER_SHARED, port })
  await otherLab.sharing.turn(true)
  expect(otherLab.status().shared.port).not.toBe(port)

  const otherAccount = await startApp(lab.dataDir)
  expect(otherAccount.status()).toMatchObject({
    shared: null,
    failure: expect.stringContaining(`A porta ${port} está em uso`),
  })
  await lab.quit()
  await expect
    .poll(() => otherAccount.status())
    .toMatchObject({ shared: { port, pairingCode }, failure: null })
})

test('a lab that was packed for a move stays off the network and takes no record, until the move is taken back', async () => {
  const first = await startApp()
  await first.sharing.turn(true)
  const { port, pairingCode } = first.status().shared
  await first.sharing.markMoved('2026-03-05T12:00:00.000Z')
  await expect(fingerprintAt({ host, port })).rejects.toMatchObject({ code: 'PEER_REFUSED' })
  await first.quit()

  const second = await startApp(first.dataDir)
  expect(second.status()).toEqual({ ...NOT_SHARING, movedAt: '2026-03-05T12:00:00.000Z' })
  await expect(second.sharing.turn(true)).rejects.toThrow('copiado para outro computador')
  const person = await second.server.signIn()
  const save = () =>
    person.post('/api/ext/changes/', {
      changes: [
        { entity: 'host', uuid: crypto.randomUUID(), values: { ...HOST, other_catalog_numbers: 'M-1' } },
      ],
    })
  const newest = async () => (await person.get('/api/ext/changes/latest/')).body.cursor
  const before = await newest()
  expect(await save()).toMatchObject({ status: 409, body: { code: 'lab_moved' } })
  expect(await newest()).toBe(before)
  await second.sharing.markMoved(null)
  expect((await save()).body.ids).toHaveLength(1)
  expect(second.status()).toMatchObject({ movedAt: null, shared: { port, pairingCode } })
})

test('refuses the example database, also when it is restored where the switch was on', async () => {
  const app = await startApp()
  await app.server.signIn({ email: EXAMPLE_ACCOUNT.email })
  await expect(app.sharing.turn(true)).rejects.toThrow('a senha deles é pública')
  expect(app.status()).toEqual(NOT_SHARING)
  writeSharingState(app.dataDir, { ...NEVER_SHARED, enabled: true })
  await app.sharing.follow()
  expect(app.status()).toMatchObject({
    shared: null,
    failure: expect.stringContaining('a senha deles é pública'),
  })
})
