import { randomUUID } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { remove } from '../../../disk/retry.mjs'
import { type BackupStatus, backupStatusSchema } from '../../../domain/backups/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import {
  backupFolder,
  isOnSameDisk,
  readBackupState,
  updateBackupState,
} from '../../platform/db/backup-folder.ts'
import { describeFailure } from '../../platform/db/backup.ts'
import { isDiskFull } from '../../platform/db/disk-space.ts'
import { restorableReplaced } from '../../platform/db/replaced.ts'
import { backUp, isBackingUp, latestFailure, ownBackups, scheduleBackups } from './schedule.ts'
import type { Routes } from '../../store/calls/routes.ts'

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
  const { folder, keep, second_disk_declined } = readBackupState(dataDir)
  return backupStatusSchema.parse({
    supported: true,
    folder: backupFolder(dataDir),
    default_folder: folder === null,
    keep,
    same_disk: isOnSameDisk(dataDir),
    second_disk_declined,
    disk_full: isDiskFull(dataDir),
    failure: latestFailure(ctx, dataDir),
    running: isBackingUp(ctx),
    backups: ownBackups(ctx, dataDir),
    replaced: restorableReplaced(dataDir),
  })
}

export async function requireWritable(folder: string): Promise<void> {
  if (!isAbsolute(folder)) throw invalid({ folder: ['Informe o caminho completo da pasta.'] })
  const probe = join(folder, `.bionabio-${randomUUID()}`)
  try {
    await writeFile(probe, '')
    await remove(probe)
  } catch (error) {
    throw invalid({ folder: [describeFailure(error, folder)] })
  }
}

export function startBackups(ctx: Context): void {
  if (ctx.db.dialect === 'sqlite') scheduleBackups(ctx, dataDirOf(ctx))
}

export const backupRoutes = {
  'backups.status': async ({ ctx }) => statusOf(ctx),

  async 'backups.start'({ ctx }) {
    const backup = backUp(ctx, dataDirOf(ctx), 'manual')
    ctx.background(
      'backup',
      backup.catch((error: unknown) => ctx.log.warn(`backup: ${String(error)}`)),
    )
    return statusOf(ctx)
  },

  async 'backups.configure'({ ctx, body }) {
    const dataDir = dataDirOf(ctx)
    if (body.folder) await requireWritable(body.folder)
    updateBackupState(dataDir, body)
    return statusOf(ctx)
  },
} satisfies Routes
