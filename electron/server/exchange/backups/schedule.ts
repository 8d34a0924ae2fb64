import type { Backup, FailedBackup } from '../../../domain/backups/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { isCheckedAtOpen } from '../../platform/db/open.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { hasUsers } from '../../people/users/users.ts'
import { backupFolder, listBackups, readBackupState, shortId } from '../../platform/db/backup-folder.ts'
import { describeFailure } from '../../platform/db/backup.ts'
import { asApiError } from '../../platform/http/errors.ts'
import { keepReserve } from '../../platform/db/disk-space.ts'

const HOUR_MS = 3_600_000
/** A little under a day, so that a workstation switched on each morning backs up each morning. */
const DUE_MS = 20 * HOUR_MS
/** These wait until the window is up: they would compete with it for the disk. */
const FIRST_CHECK_MS = 3000
const FIRST_BACKUP_MS = 60_000

const running = new WeakMap<Context, Promise<void>>()
/** On a full disk, the failure cannot be written down either. */
const failures = new WeakMap<Context, FailedBackup>()

export function latestFailure(ctx: Context, dataDir: string): FailedBackup | null {
  return failures.get(ctx) ?? readBackupState(dataDir).failure
}

export function ownBackups(ctx: Context, dataDir: string): Backup[] {
  return listBackups(dataDir).filter(({ database }) => database === shortId(ctx.databaseId))
}

export function isBackingUp(ctx: Context): boolean {
  return running.has(ctx)
}

async function work(ctx: Context, dataDir: string, reason?: Backup['reason']): Promise<void> {
  if ((await runTask(ctx, 'backups', { dataDir, reason })) === 'damaged') ctx.onDamage()
}

async function attempt(ctx: Context, dataDir: string, reason: Backup['reason']): Promise<void> {
  try {
    await work(ctx, dataDir, reason)
    failures.delete(ctx)
  } catch (error) {
    const message = asApiError(error)?.message ?? describeFailure(error, backupFolder(dataDir))
    failures.set(ctx, { at: new Date().toISOString(), message })
    throw error
  } finally {
    running.delete(ctx)
  }
}

/** Joins the backup that is under way, if there is one. */
export function backUp(ctx: Context, dataDir: string, reason: Backup['reason']): Promise<void> {
  const backup = running.get(ctx) ?? attempt(ctx, dataDir, reason)
  running.set(ctx, backup)
  return backup
}

export async function backUpIfDue(ctx: Context, dataDir: string, now = Date.now()): Promise<void> {
  // The distance either way: a copy dated by a wrong clock must not stop the later ones.
  const recent = ownBackups(ctx, dataDir).some(
    ({ made_at, reason }) => reason === 'diaria' && Math.abs(now - Date.parse(made_at)) < DUE_MS,
  )
  if (!recent && (await hasUsers(ctx.db))) await backUp(ctx, dataDir, 'diaria')
}

export function scheduleBackups(ctx: Context, dataDir: string): void {
  const daily = (): void => ctx.background('daily backup', backUpIfDue(ctx, dataDir))
  const reserve = (): void => ctx.background('disk reserve', keepReserve(dataDir))
  const timers = [
    setTimeout(daily, FIRST_BACKUP_MS),
    setInterval(daily, HOUR_MS),
    setTimeout(reserve, FIRST_CHECK_MS),
    setInterval(reserve, HOUR_MS),
  ]
  if (!isCheckedAtOpen(dataDir))
    timers.push(setTimeout(() => ctx.background('database check', work(ctx, dataDir)), FIRST_CHECK_MS))
  ctx.closing.addEventListener('abort', () => timers.forEach(clearTimeout))
}
