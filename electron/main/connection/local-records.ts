/* The records that a workstation made in its own database, before it joined a lab. Nothing here changes them. */
import { join } from 'node:path'
import type { Api } from '../../client/api.ts'
import { exportThroughJob, type Transfer } from '../../client/exports.ts'
import { openSession } from '../../client/session.ts'
import { AppError } from '../../domain/app-error.ts'
import { exportRequestSchema } from '../../domain/exports/schemas.ts'
import type { Settings } from '../settings.ts'
import { EmbeddedServer, UNWATCHED } from './embedded-server.ts'

const WORKBOOK = 'registros_deste_computador.xlsx'

/** Call it on leaving the embedded database, while its server can still be asked. */
export async function noteLocalRecords(
  settings: Settings,
  api: Api,
  databaseId: string | null,
): Promise<void> {
  if (!databaseId) return
  // A needless offer costs less than records that nobody was told about.
  const hasRecords = await api.call('statistics.totals').then(
    ({ vertebrados }) => vertebrados.total_especimes !== 0,
    () => true,
  )
  settings.set('localRecords', hasRecords ? { databaseId } : null)
}

export interface LocalAccount {
  email: string
  password: string
  /** Everyone's records, as only a researcher may export. */
  everyone: boolean
}

/** Starts the embedded server for as long as an export takes. Its rules decide what this account may take. */
export async function exportLocalRecords(
  dataDir: string,
  { email, password, everyone }: LocalAccount,
  folder: string,
  transfer: Transfer,
) {
  const server = new EmbeddedServer(dataDir, false, UNWATCHED)
  try {
    const { api, user, close } = await openSession({ server: (await server.started()).url, email, password })
    try {
      if (everyone && !user.profile.is_researcher)
        throw new AppError('FORBIDDEN', 'Só uma conta de pesquisador leva os registros das outras pessoas.')
      const { counts } = await api.call('exports.info', { allData: everyone })
      if (counts.hospedeiros === 0)
        throw new AppError('NO_RECORDS', 'Esta conta não tem registros no banco de dados deste computador.')
      const request = exportRequestSchema.parse({ allData: everyone })
      const { paths } = await exportThroughJob(api, request, join(folder, WORKBOOK), transfer)
      return paths
    } finally {
      await close()
    }
  } finally {
    await server.stop()
  }
}
