import { copyFileSync, cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { restoreBackup } from '../../../electron/server/exchange/backups/restore.ts'
import { recoverWithCode } from '../../../electron/server/people/users/recovery-codes.ts'
import { listBackups } from '../../../electron/server/platform/db/backup-folder.ts'
import { makeBackup } from '../../../electron/server/platform/db/backup.ts'
import { mainFile } from '../../../electron/server/platform/db/connect.ts'
import { inspect } from '../../../electron/server/platform/db/inspect.ts'
import { restorableReplaced } from '../../../electron/server/platform/db/replaced.ts'
import { damageHosts } from '../../support/damage.ts'
import { bionabio } from '../../support/cli.ts'
import { seedRecord } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { PASSWORD, startTestServer } from '../../support/server.ts'

const NEW_PASSWORD = 'Outra-senha2!'
const USERS = '/api/ext/admin/users/'

async function start(dataDir) {
  const server = await startTestServer({ database: { dataDir } })
  onTestFinished(() => server.close())
  return server
}

const rows = (dataDir, query) => inspect(mainFile(dataDir), (file) => file.prepare(query).all())
const accountsIn = (dataDir) => ({
  users: rows(dataDir, 'select * from users order by id'),
  members: rows(dataDir, 'select * from work_group_members order by user_id'),
})

/** Between the two backups one administrator leaves, one is demoted and takes the other's address, and more. */
async function labWithTwoBackups() {
  const dataDir = scratchFolder()
  const server = await start(dataDir)
  const [chief, leaver, demoted] = [
    await server.signIn({ is_staff: true }),
    await server.signIn({ is_staff: true }),
    await server.signIn({ is_staff: true }),
  ]
  await server.formGroup(chief, demoted)
  const { code } = (await chief.post('/api/ext/recovery-code/', { password: PASSWORD })).body
  const monday = makeBackup(dataDir, 'diaria')
  const oldFolder = scratchFolder()
  copyFileSync(monday, mainFile(oldFolder))

  await seedRecord(server, chief)
  await chief.patch(`${USERS}${leaver.user.id}/`, { is_active: false, email: 'saiu@exemplo.test' })
  await chief.patch(`${USERS}${demoted.user.id}/`, { is_staff: false, email: leaver.user.email })
  await server.ctx.db.write(({ db }) =>
    db.deleteFrom('work_group_members').where('user_id', '=', demoted.user.id).execute(),
  )
  await server.signIn({ email: 'nova@exemplo.test' })
  const recovery = { email: chief.user.email, code, new_password: NEW_PASSWORD }
  await recoverWithCode(server.ctx.db, recovery)
  const tuesday = makeBackup(dataDir, 'diaria')
  await server.close()
  return { dataDir, oldFolder, monday, tuesday, recovery, newest: accountsIn(dataDir) }
}

test('the command brings back the records, and no password, role, group or code that was replaced', async () => {
  const { dataDir, monday, recovery, newest } = await labWithTwoBackups()
  const { stdout } = await bionabio(['restore', monday, '--data', dataDir])
  expect(stdout).toContain('Cópia restaurada. As contas e as senhas continuam as atuais.')
  expect(rows(dataDir, 'select id from hosts')).toEqual([])
  expect(accountsIn(dataDir)).toEqual(newest)

  const server = await start(dataDir)
  const status = async (email, password) =>
    (await server.visitor.post('/api/token/', { email, password })).status
  expect(await status(recovery.email, PASSWORD)).toBe(401)
  expect(await status(recovery.email, NEW_PASSWORD)).toBe(200)
  expect(await status('saiu@exemplo.test', PASSWORD)).toBe(401)
  expect(await status('nova@exemplo.test', PASSWORD)).toBe(200)
  await expect(recoverWithCode(server.ctx.db, recovery)).rejects.toThrow('não vale')
})

test('the replaced database is listed, and restoring it brings its records back', async () => {
  const { dataDir, monday, newest } = await labWithTwoBackups()
  const { replaced } = restoreBackup(dataDir, monday)
  expect((await bionabio(['backup', '--list', '--data', dataDir])).stdout).toContain(
    `Banco substituído\t${replaced.path}`,
  )
  restoreBackup(dataDir, replaced.path)
  expect(rows(dataDir, 'select id from hosts')).toHaveLength(1)
  expect(accountsIn(dataDir)).toEqual(newest)
})

test('with the database lost, the accounts come from the newest backup that can be read', async () => {
  const { dataDir, monday, tuesday, newest } = await labWithTwoBackups()
  writeFileSync(makeBackup(dataDir, 'manual'), 'lixo'.repeat(2000))
  writeFileSync(mainFile(dataDir), 'lixo'.repeat(2000))
  expect(restoreBackup(dataDir, monday)).toMatchObject({
    accounts: { as_of: listBackups(dataDir).find(({ path }) => path === tuesday).made_at },
    replaced: { sound: false },
  })
  expect(accountsIn(dataDir)).toEqual(newest)
  expect(restorableReplaced(dataDir)).toEqual([])
})

test('a database that is damaged elsewhere still gives its accounts', async () => {
  const { dataDir, monday, tuesday, newest } = await labWithTwoBackups()
  copyFileSync(monday, tuesday)
  damageHosts(dataDir)
  expect(restoreBackup(dataDir, monday)).toMatchObject({
    accounts: { as_of: null },
    replaced: { sound: false },
  })
  expect(accountsIn(dataDir)).toEqual(newest)
})

test('on another computer, the newer backups beside the chosen one count, and its own database does not', async () => {
  const { dataDir, monday, newest } = await labWithTwoBackups()
  const [other, disk] = [scratchFolder(), scratchFolder()]
  const server = await start(other)
  await server.signIn({ is_staff: true, email: 'outro@exemplo.test' })
  await server.close()
  cpSync(join(dataDir, 'backups'), disk, { recursive: true })
  restoreBackup(other, monday.replace(join(dataDir, 'backups'), disk))
  expect(accountsIn(other)).toEqual(newest)
})

test('a backup that is newer than the database it replaces keeps its own accounts', async () => {
  const { oldFolder, tuesday, newest } = await labWithTwoBackups()
  const renamed = join(scratchFolder(), 'copia.sqlite')
  copyFileSync(tuesday, renamed)
  expect(restoreBackup(oldFolder, renamed).accounts).toBeNull()
  expect(accountsIn(oldFolder)).toEqual(newest)
})
