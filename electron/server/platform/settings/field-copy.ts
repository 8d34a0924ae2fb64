import type { Kysely } from 'kysely'
import { z } from 'zod'
import { ONLY_AT_THE_LAB } from '../../../domain/sync/field-work.ts'
import { credentialSchema, grantSchema, LAB_ONLY } from '../../../domain/sync/schemas.ts'
import type { Tables } from '../db/tables.ts'
import { type ApiError, forbidden } from '../http/errors.ts'
import { readSetting, writeSetting } from './settings.ts'

export const FIELD_COPY = 'field_copy'

/** How far a copy has followed its lab. All but `trip` and `scope` name the lab's change sets, or a row id of its own. */
export const positionSchema = z.object({
  /** Taken anew when the lab turns out to have been restored, so that no answer from before is believed. */
  trip: z.string(),
  /** The newest that the copy has heard of. A lab that does not know it was restored. */
  head: z.string().nullable(),
  /** The newest that outlived the last restore. */
  floor: z.string().nullable(),
  /** The copy has all that was changed up to here. Null asks for everything. */
  since: z.string().nullable(),
  /** While an answer comes in pages: what `since` will be after the last, and the last host so far. */
  until: z.string().nullable(),
  after: z.int(),
  /** A digest of whose records the copy holds. */
  scope: z.string().nullable(),
})
export type Position = z.infer<typeof positionSchema>

/** A file that one side lacks, from the byte that it has reached. */
export const wantSchema = z.object({
  attachment_uuid: z.string(),
  sha256: z.hash('sha256'),
  size: z.int().positive(),
  from: z.int().nonnegative(),
})
export type Want = z.infer<typeof wantSchema>

const copyStateSchema = grantSchema.omit({ person: true }).extend({
  credential: credentialSchema,
  position: positionSchema,
  round: z.int(),
  last_sync_at: z.string().nullable(),
  revoked: z.boolean(),
  taxa: z.string().nullable(),
  /** What the lab last asked for, of the files that the copy has. */
  wanted: z.array(wantSchema),
})
export type CopyState = z.infer<typeof copyStateSchema>

/** Undefined on a lab. */
export function readCopyState(db: Kysely<Tables>): Promise<CopyState | undefined> {
  return readSetting(db, FIELD_COPY, copyStateSchema)
}

export function writeCopyState(db: Kysely<Tables>, state: CopyState): Promise<void> {
  return writeSetting(db, FIELD_COPY, state)
}

export function onlyAtTheLab(): ApiError {
  return forbidden(ONLY_AT_THE_LAB, LAB_ONLY)
}
