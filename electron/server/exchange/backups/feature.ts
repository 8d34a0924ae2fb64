import { randomUUID } from 'node:crypto'
import { rm, writeFile } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import {
  backupSettingsSchema,
  type BackupStatus,
  backupStatusSchema,
} from '../../../domain/backups/schemas.ts'
import type { Context } from '../../platform/context.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { defineRoute } from '../../platform/http/route.ts'
import { backupFolder, readBackupState, updateBackupState } from '../../platform/db/backup-folder.ts'
import { describeFailure } from '../../platform/db/backup.ts'
import { backUp, isBackingUp, ownBackups, scheduleBackups } from './schedule.ts'

function dataDirOf({ db: { location } }: Context): string {
  if ('dataDir' in location) return location.dataDir
  throw badRequest(
    'Este servidor usa PostgreSQL. As cópias de segurança são feitas com as ferramentas dele, como o pg_dump.',
    'unsupported',
  )
}

function statusOf(ctx: Context): BackupStatus {
  if (ctx.db.dialect !== 'sqlite') return { supported: false }
  const dataDir = dataDirOf(ctx)
  const { folder, keep, failure } = readBackupState(dataDir)
  return backupStatusSchema.parse({
    supported: true,
    folder: backupFolder(dataDir),
    default_folder: folder === null,
    keep,
    failure,
    running: isBackingUp(ctx),
    backups: ownBackups(ctx, dataDir),
  })
}

async function requireWritable(folder: string): Promise<void> {
  if (!isAbsolute(folder)) throw invalid({ folder: ['Informe o caminho completo da pasta.'] })
  const probe = join(folder, `.bionabio-${randomUUID()}`)
  try {
    await writeFile(probe, '')
    await rm(probe)
  } catch (error) {
    throw invalid({ folder: [describeFailure(error, folder)] })
  }
}

export const backupsFeature: Feature = {
  capabilities: ['backups'],
  async start(ctx) {
    if (ctx.db.dialect === 'sqlite') scheduleBackups(ctx, dataDirOf(ctx))
  },
  routes: [
    defineRoute({
      method: 'GET',
      path: '/api/ext/backups/',
      summary: 'The backups, their folder and the latest failure',
      access: 'admin',
      returns: backupStatusSchema,
      handler: async ({ ctx }) => statusOf(ctx),
    }),
    defineRoute({
      method: 'POST',
      path: '/api/ext/backups/',
      summary: 'Start a backup; its outcome shows in the list',
      access: 'admin',
      status: 202,
      returns: backupStatusSchema,
      async handler({ ctx }) {
        const backup = backUp(ctx, dataDirOf(ctx), 'manual')
        ctx.background(
          'backup',
          backup.catch((error: unknown) => ctx.log.warn(`backup: ${String(error)}`)),
        )
        return statusOf(ctx)
      },
    }),
    defineRoute({
      method: 'PATCH',
      path: '/api/ext/backups/settings/',
      summary: 'Choose the backup folder, or how many copies to keep',
      access: 'admin',
      body: backupSettingsSchema.partial(),
      returns: backupStatusSchema,
      async handler({ ctx, body }) {
        const dataDir = dataDirOf(ctx)
        if (body.folder) await requireWritable(body.folder)
        updateBackupState(dataDir, body)
        return statusOf(ctx)
      },
    }),
  ],
}
