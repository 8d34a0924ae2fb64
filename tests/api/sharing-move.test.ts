import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { packLab, restoreLab } from '../../electron/server/exchange/backups/move-lab.ts'
import { sealedKeysFile } from '../../electron/server/exchange/backups/sealed-keys.ts'
import { decryptSecret, encryptSecret } from '../../electron/server/platform/db/secrets.ts'
import { hasMoved } from '../../electron/server/platform/sharing/state.ts'
import { attachFile, contentOf } from '../support/attachments.ts'
import { bionabio, serve } from '../support/cli.ts'
import { seedRecord } from '../support/records.ts'
import { scratchFolder } from '../support/scratch.ts'
import { apiClient, PASSWORD } from '../support/server.ts'
import { host, startSharingApp } from '../support/sharing.ts'

const PASSPHRASE = 'três capivaras no açude'

async function sharedLab() {
  const { dataDir, server, sharing, status, quit } = await startSharingApp(scratchFolder())
  const owner = await server.signIn()
  const photo = (await attachFile(owner, 'host', (await seedRecord(server, owner)).host, 'foto.jpg')).body
  const mailPassword = encryptSecret({ dataDir }, 'senha do e-mail', 'smtp')
  await sharing.turn(true)
  const { port, pairingCode } = status().shared
  await sharing.markMoved(new Date().toISOString())
  await quit()
  return {
    dataDir,
    photo,
    mailPassword,
    port,
    pairingCode,
    databaseId: server.databaseId,
    email: owner.user.email,
  }
}

/** What the app finds of `lab` when it opens `dataDir`. */
async function opened(dataDir, lab) {
  const { server, status, quit } = await startSharingApp(dataDir)
  try {
    const { access } = (await server.visitor.post('/api/token/', { email: lab.email, password: PASSWORD }))
      .body
    return {
      databaseId: (await server.visitor.get('/api/ext/lab/')).body.database_id,
      photo: String((await contentOf(apiClient(server.url, access), lab.photo)).body),
      mailPassword: decryptSecret({ dataDir }, lab.mailPassword, 'smtp'),
      shared: status().shared,
    }
  } finally {
    await quit()
  }
}

test('a lab arrives with its identity and attachments and, under the passphrase alone, with its keys', async () => {
  const lab = await sharedLab()
  const backup = packLab(lab.dataDir, scratchFolder(), PASSPHRASE)
  const secrets = [
    readFileSync(join(lab.dataDir, 'sharing.pem'), 'utf8').split('\n')[1],
    readFileSync(join(lab.dataDir, 'secret.key'), 'utf8'),
  ]
  const files = readdirSync(dirname(backup), { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  )
  expect(files).toHaveLength(3)
  for (const { parentPath, name } of files)
    expect(secrets.filter((secret) => readFileSync(join(parentPath, name)).includes(secret))).toEqual([])

  const [withKeys, without] = [scratchFolder(), scratchFolder()]
  expect(() => restoreLab(withKeys, backup, 'três capivaras no acude')).toThrow('A frase secreta não confere')
  expect(readdirSync(withKeys)).toEqual([])
  restoreLab(withKeys, backup, ` ${PASSPHRASE.normalize('NFD')}`)
  restoreLab(without, backup)
  const same = { databaseId: lab.databaseId, photo: 'conteúdo de foto.jpg' }
  expect(await opened(withKeys, lab)).toMatchObject({
    ...same,
    mailPassword: 'senha do e-mail',
    shared: { port: lab.port, pairingCode: lab.pairingCode },
  })
  expect(await opened(without, lab)).toEqual({ ...same, mailPassword: null, shared: null })

  writeFileSync(sealedKeysFile(backup), '{')
  expect(() => restoreLab(without, backup, PASSPHRASE)).toThrow('falta ou está danificado')
})

test('the keys that a move replaces come back with the database that it replaced', async () => {
  const [arriving, resident] = [await sharedLab(), await sharedLab()]
  const key = () => readFileSync(join(resident.dataDir, 'sharing.pem'), 'utf8')
  const own = key()
  const { replaced } = restoreLab(
    resident.dataDir,
    packLab(arriving.dataDir, scratchFolder(), PASSPHRASE),
    PASSPHRASE,
  )
  expect(key()).not.toBe(own)
  restoreLab(resident.dataDir, replaced.path)
  expect(key()).toBe(own)
  expect(await opened(resident.dataDir, resident)).toMatchObject({
    databaseId: resident.databaseId,
    mailPassword: 'senha do e-mail',
  })
})

test('the commands move a lab too, and choose the backup folder of one that has no window', async () => {
  const lab = await sharedLab()
  const [stick, target] = [scratchFolder(), scratchFolder()]
  const env = { BIONABIO_PASSPHRASE: PASSPHRASE }
  const pack = (to, env) => bionabio(['backup', '--data', lab.dataDir, '--to', to, '--with-keys'], env)
  await bionabio(['backup', '--data', lab.dataDir, '--cancel-move'])
  expect((await pack(stick, { BIONABIO_PASSPHRASE: 'curta' })).stderr).toContain('pelo menos 12 caracteres')
  expect((await pack(join(stick, 'solto'), env)).stderr).toContain('não foi encontrada')
  expect([readdirSync(stick), hasMoved({ dataDir: lab.dataDir })]).toEqual([[], false])
  const backup = (await pack(stick, env)).stdout.trim()
  await expect(
    serve({ dataDir: lab.dataDir }, ['--share', '--host', host, '--port', '0']).then((it) => it.stop()),
  ).rejects.toThrow('--cancel-move')
  expect((await bionabio(['restore', backup, '--data', target, '--with-keys'], env)).code).toBe(0)
  expect((await opened(target, lab)).shared.pairingCode).toBe(lab.pairingCode)

  await bionabio(['backup', '--data', target, '--set-folder', stick])
  const made = (await bionabio(['backup', '--data', target])).stdout.trim()
  expect([dirname(made), existsSync(made)]).toEqual([stick, true])
})
