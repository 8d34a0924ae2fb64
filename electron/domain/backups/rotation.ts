import type { Backup } from './schemas.ts'

const MONTHS_KEPT = 12
const MIGRATIONS_KEPT = 3

/**
 * The backups to delete, of a list that is newest first. Each kind has its own count, so that an afternoon of manual
 * copies evicts no daily one. The last of each of twelve months stays too, since a mistake may go unseen for longer.
 */
export function expiredBackups(backups: readonly Backup[], keep: number): Backup[] {
  const routine = backups.filter(({ reason }) => reason !== 'migracao')
  const monthly = [...Map.groupBy(routine, ({ made_at }) => made_at.slice(0, 7)).values()].map(
    ([last]) => last,
  )
  const newest = (kind: Backup['reason'], count: number) =>
    backups.filter(({ reason }) => reason === kind).slice(0, count)
  const kept = new Set([
    ...newest('diaria', keep),
    ...newest('manual', keep),
    ...monthly.slice(0, MONTHS_KEPT),
    ...newest('migracao', MIGRATIONS_KEPT),
  ])
  return backups.filter((backup) => !kept.has(backup))
}
