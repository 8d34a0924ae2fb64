import { z } from 'zod'

export const BACKUP_REASONS = { diaria: 'Diária', manual: 'Manual', migracao: 'Antes de atualizar' } as const

export const backupSchema = z.object({
  name: z.string(),
  made_at: z.string(),
  reason: z.enum(['diaria', 'manual', 'migracao']),
  size: z.number(),
  /** The first characters of the database's id: several databases may share a folder. */
  database: z.string(),
})

export type Backup = z.infer<typeof backupSchema>

export const backupSettingsSchema = z.object({
  /** Null is the `backups` folder beside the database. */
  folder: z.string().trim().min(1).max(1000).nullable(),
  keep: z.number().int().min(2).max(365),
})

export type BackupSettings = z.infer<typeof backupSettingsSchema>

export const backupStatusSchema = z.discriminatedUnion('supported', [
  z.object({ supported: z.literal(false) }),
  z.object({
    supported: z.literal(true),
    folder: z.string(),
    default_folder: z.boolean(),
    keep: z.number(),
    running: z.boolean(),
    /** Newest first. Each was checked when it was made. */
    backups: z.array(backupSchema),
    /** Of the latest attempt, when it failed. */
    failure: z.object({ at: z.string(), message: z.string() }).nullable(),
  }),
])

export type BackupStatus = z.infer<typeof backupStatusSchema>
