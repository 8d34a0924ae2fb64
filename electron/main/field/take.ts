import { hostname } from 'node:os'
import type { LabChoice } from '../../../preload/channels/app.ts'
import type { Api } from '../../client/api.ts'
import { copyStatus, enrol, syncNow } from '../../client/sync.ts'
import { generalError } from '../../domain/app-error.ts'
import { NOTHING_UNSENT } from '../../domain/field/unsent.ts'
import { EmbeddedServer, UNWATCHED } from '../connection/embedded-server.ts'
import { copyOn } from './field-copy.ts'
import type { TripFolder } from './trip-folder.ts'

interface Order {
  lab: LabChoice
  /** The lab, as the person who takes the copy, and with no sign-in. */
  signedIn: Api
  visitor: Api
  password: string
  projects: string[] | null
  signal: AbortSignal
}

/** Makes the copy whole beside the connection in use, so that a failure leaves the person where they were. */
export async function makeCopy(folder: TripFolder, order: Order): Promise<void> {
  const { lab, signedIn, visitor, password, projects, signal } = order
  await folder.prepare()
  const server = new EmbeddedServer(folder.dataDir, false, UNWATCHED)
  let uuid: string | undefined
  try {
    const copy = await copyOn(server, signal)
    await enrol({ lab: signedIn, copy, password, name: hostname(), projects })
    const status = await copyStatus(copy)
    if (!status) throw generalError('UNKNOWN_ERROR')
    uuid = status.uuid
    await syncNow({ lab: visitor.with({ signal }), copy })
    const { databaseId } = await server.started()
    await server.stop()
    await folder.write({ lab, labId: status.lab_id, databaseId, inUse: false, unsent: NOTHING_UNSENT })
  } catch (error) {
    await server.stop()
    if (uuid) await signedIn.call('sync.revoke', { uuid }).catch(() => undefined)
    await folder.erase()
    throw error
  }
}
