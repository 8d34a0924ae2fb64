/* `as-account.ts ROOT UID STEPS…`, as root: becomes that system account, uses a policy's folder, and ends as a crash would. */
import { randomBytes } from 'node:crypto'
import { chmodSync, readdirSync, readFileSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { z } from 'zod'
import { chooseFolders } from '../../electron/main/folders/choose.ts'
import { DatabasePlace } from '../../electron/main/folders/database-place.ts'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { attachmentsFolder } from '../../electron/server/platform/db/attachment-files.ts'
import { makeBackup } from '../../electron/server/platform/db/backup.ts'
import { openDatabase } from '../../electron/server/platform/db/open.ts'
import { decryptSecret, encryptSecret } from '../../electron/server/platform/db/secrets.ts'
import { keepContent, withReceived } from '../../electron/server/platform/files/stored-content.ts'
import { readSetting, writeSetting } from '../../electron/server/platform/settings/settings.ts'
import { settleSite } from '../../electron/server/store/identity/site.ts'

const [root, uid, ...steps] = process.argv.slice(2)
const policyFolder = join(root, 'managed')

async function storeAsBefore() {
  const db = await openDatabase({ dataDir: join(policyFolder, 'data') })
  await settleSite(db)
  chmodSync(policyFolder, 0o755)
  writeFileSync(join(policyFolder, 'settings.json'), '{}')
  return {}
}

async function work() {
  const folders = chooseFolders({ product: 'BIONABIO', userData: join(root, uid), policyFolder, env: {} })
  const location = { dataDir: new DatabasePlace(folders).prepare() }
  const db = await openDatabase(location)
  await settleSite(db)
  const stored = await readSetting(db.read, 'test', z.string())
  await db.write((tx) => writeSetting(tx.db, 'test', stored ?? encryptSecret(location, 'senha', 'test')))
  await withReceived(location, [randomBytes(8)], (received) => keepContent(db.read, location, received))
  const files = readdirSync(attachmentsFolder(location.dataDir), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)))
  const backup = makeBackup(location.dataDir, 'manual')
  if (steps.includes('restore')) {
    await db.close()
    restoreBackup(location.dataDir, backup)
  }
  return {
    account: folders.account,
    files: files.length,
    secret: stored && decryptSecret(location, stored, 'test'),
  }
}

// The account may not be able to read this checkout, so the native module is loaded first.
new Sqlite(':memory:').close()
process.setgroups([])
process.setgid(Number(uid))
process.setuid(Number(uid))
process.umask(0o022)
const outcome = await (steps.includes('private') ? storeAsBefore() : work()).catch((error) => ({
  failure: error.message,
}))
writeSync(1, JSON.stringify(outcome))
process.reallyExit(0)
