import { z } from 'zod'

export const BACKUP_REASONS = {
  diaria: 'Diária',
  manual: 'Manual',
  migracao: 'Antes de atualizar',
  substituido: 'Banco substituído',
} as const

export const backupSchema = z.object({
  name: z.string(),
  made_at: z.string(),
  reason: z.enum(['diaria', 'manual', 'migracao']),
  size: z.number(),
  /** The first characters of the database's id: several databases may share a folder. */
  database: z.string(),
})

export type Backup = z.infer<typeof backupSchema>

/** Anything that can be restored: a backup, or a database that a restore set aside. */
export const copySchema = backupSchema
  .omit({ database: true })
  .extend({ reason: z.enum([...backupSchema.shape.reason.options, 'substituido']) })

export type Copy = z.infer<typeof copySchema>

export const backupSettingsSchema = z.object({
  /** Null is the `backups` folder beside the database. */
  folder: z.string().trim().min(1).max(1000).nullable(),
  /** Of daily copies, and as many manual ones. */
  keep: z.number().int().min(2).max(365),
  /** An administrator chose to keep the copies on the database's own disk. */
  second_disk_declined: z.boolean(),
})

export type BackupSettings = z.infer<typeof backupSettingsSchema>

export const failedBackupSchema = z.object({ at: z.string(), message: z.string() })

export type FailedBackup = z.infer<typeof failedBackupSchema>

export const backupStatusSchema = z.discriminatedUnion('supported', [
  z.object({ supported: z.literal(false) }),
  z.object({
    supported: z.literal(true),
    folder: z.string(),
    default_folder: z.boolean(),
    keep: z.number(),
    /** The copies would be lost with the database's disk. */
    same_disk: z.boolean().default(false),
    second_disk_declined: z.boolean().default(false),
    /** The database's own disk. */
    disk_full: z.boolean().default(false),
    running: z.boolean(),
    /** Newest first. Each was checked when it was made. */
    backups: z.array(backupSchema),
    /** The databases that restores set aside, newest first. */
    replaced: z.array(copySchema).default([]),
    /** Of the latest attempt, when it failed. */
    failure: failedBackupSchema.nullable(),
  }),
])

export type BackupStatus = z.infer<typeof backupStatusSchema>
