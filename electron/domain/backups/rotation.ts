import type { Backup } from './schemas.ts'

const MONTHS_KEPT = 12
const MIGRATIONS_KEPT = 3

/**
 * The backups to delete, of a list that is newest first. Beside the newest `keep`, the last of each of twelve months
 * stays, since a mistake may go unseen for longer than the daily copies last; so do the last three made before a migration.
 */
export function expiredBackups(backups: readonly Backup[], keep: number): Backup[] {
  const routine = backups.filter(({ reason }) => reason !== 'migracao')
  const monthly = [...Map.groupBy(routine, ({ made_at }) => made_at.slice(0, 7)).values()].map(
    ([newest]) => newest,
  )
  const kept = new Set([
    ...routine.slice(0, keep),
    ...monthly.slice(0, MONTHS_KEPT),
    ...backups.filter(({ reason }) => reason === 'migracao').slice(0, MIGRATIONS_KEPT),
  ])
  return backups.filter((backup) => !kept.has(backup))
}
