import { hostname } from 'node:os'
import type { labsChannels } from '../../../preload/channels/labs.ts'
import { AppError } from '../../domain/app-error.ts'
import { announcedLabs } from '../connection/discovery.ts'
import { pairWith } from '../connection/lab-link.ts'
import { exportLocalRecords } from '../connection/local-records.ts'
import type { Desktop } from '../desktop.ts'
import { privateFolder } from '../opened-copies.ts'
import { requireFreeChoice, switchTo } from './choice.ts'
import type { Handlers } from './handler.ts'

/** Joining it would stop the very server that was joined. */
function isThisApp({ connection }: Desktop, computer: string, databaseId: string): boolean {
  return databaseId === connection.embeddedId && computer.toLowerCase() === hostname().toLowerCase()
}

export const labsHandlers: Handlers<typeof labsChannels> = {
  async 'labs.find'(_args, { desktop }) {
    requireFreeChoice(desktop)
    return (await announcedLabs()).filter(({ computer, id }) => !isThisApp(desktop, computer, id))
  },

  async 'labs.pair'({ address, code }, { desktop, signal }) {
    requireFreeChoice(desktop)
    const lab = await pairWith(address, code, signal)
    if (isThisApp(desktop, lab.computer, lab.databaseId))
      throw new AppError(
        'OWN_LAB',
        'Este é o próprio computador que guarda os dados. Faça o pareamento nos outros.',
      )
    const sameKey = await desktop.connection.followTo(lab)
    if (!sameKey) await switchTo(desktop, lab)
    return { sameKey }
  },

  async 'localRecords.export'(account, { desktop, files, signal }) {
    const { connection, session, busy } = desktop
    if (!connection.hasLocalRecords)
      throw new AppError('NO_RECORDS', 'Este computador não tem registros próprios a trazer.')
    const folder = await privateFolder(session.current?.signal)
    const paths = await busy.during('exportação em andamento', () =>
      exportLocalRecords(desktop.database.folder, account, folder, { signal }),
    )
    return Promise.all(paths.map((path) => files.register(path)))
  },
}
