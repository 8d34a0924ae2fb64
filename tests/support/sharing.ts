import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { NEVER_SHARED, writeSharingState } from '../../electron/server/platform/sharing/state.ts'
import { SharingSwitch } from '../../electron/server/sharing-switch.ts'
import { startTestServer } from './server.ts'

export const host = '127.0.0.1'

let nextPort = 20_000 + (process.pid % 1000) * 10

/** The embedded server with its switch, as the app runs it, on loopback. Each lab has a port that no other test takes. */
export async function startSharingApp(dataDir: string) {
  const server = await startTestServer({ database: { dataDir } })
  if (!existsSync(join(dataDir, 'sharing.json')))
    writeSharingState(dataDir, { ...NEVER_SHARED, port: nextPort++ })
  let status
  const sharing = new SharingSwitch(server, { dataDir, host }, (told) => (status = told))
  await sharing.follow()
  return { dataDir, server, sharing, status: () => status, quit: () => sharing.stop().then(server.close) }
}
