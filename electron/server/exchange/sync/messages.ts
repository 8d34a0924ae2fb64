/* What a copy and its lab say to each other. One request gets one answer, whether by network or by file. */
import { z } from 'zod'
import { fieldValueSchema } from '../../../domain/catalogue/schemas.ts'
import { rowUuid } from '../../../domain/changes/schemas.ts'
import { carrierSchema, conflictSchema, decisionSchema, personSchema } from '../../../domain/sync/schemas.ts'
import { addedTermSchema } from '../../../domain/vocabularies/schemas.ts'
import { positionSchema, wantSchema } from '../../platform/settings/field-copy.ts'
import { TABLE_OF, type Kind } from '../../store/rows/rows.ts'

const entity = z.enum(Object.keys(TABLE_OF) as Kind[])
const values = z.record(z.string(), fieldValueSchema.optional())
const text = z.string().nullable()

const rowChangeSchema = z.object({
  entity,
  uuid: rowUuid,
  before: values.nullable(),
  after: values.nullable(),
  action: z.string().max(30).optional(),
})

const kitSchema = z.object({ name: z.string(), content: z.string() }).nullable()

const entrySchema = z.object({
  uuid: rowUuid,
  site: z.string().max(10),
  user: text,
  workstation: z.string().max(200).nullable(),
  at: z.iso.datetime(),
  kind: z.string(),
  reason: text,
  undoes: text,
  seen: text,
  changes: z.array(rowChangeSchema),
  kit: z.object({ before: kitSchema, after: kitSchema }).optional(),
  settles: decisionSchema.extend({ uuid: z.string() }).optional(),
})
export type Entry = z.infer<typeof entrySchema>

/** Part of a file. The bytes follow the message, in this order. */
const pieceSchema = z.object({
  sha256: z.hash('sha256'),
  from: z.int().nonnegative(),
  length: z.int().positive(),
})
export type Piece = z.infer<typeof pieceSchema>

const files = { wants: z.array(wantSchema), pieces: z.array(pieceSchema) }

export const requestSchema = z.object({
  proof: z.string(),
  by: carrierSchema,
  retire: z.boolean(),
  position: positionSchema,
  /** Earlier heads, newest first, by which a restored lab tells how much it has lost. */
  heads: z.array(z.string()),
  entries: z.array(entrySchema),
  /** Some entries did not fit, so the lab's rows would be stale on arrival. */
  more: z.boolean(),
  taxa: text,
  ...files,
})
export type SyncRequest = z.infer<typeof requestSchema>

const eventSchema = z.object({
  entity,
  /** Null for a row that was removed. */
  uuid: text,
  host: z.string(),
  sample: text,
  /** The row's id at the lab. */
  entity_id: z.int(),
  action: z.string(),
  user: text,
  workstation: text,
  at: z.string(),
  reason: text,
  before: text,
  after: text,
})
export type SentEvent = z.infer<typeof eventSchema>

const cells = z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()])))

const pageSchema = z.object({
  /** The first page of everything: what does not come again is gone. */
  starts_over: z.boolean(),
  next: positionSchema.pick({ since: true, until: true, after: true, scope: true }),
  /** Heads that earlier files gave, and whose changes this page covers too. */
  covers: z.array(z.string()),
  /** Each comes with all that is under it, or else is not the copy's to hold. */
  hosts: z.array(z.string()),
  rows: z.array(z.object({ entity, uuid: z.string(), host: text, values })),
  removed: z.array(z.string()),
  /** What renumbered tubes were called before, and the printed labels that animals have, here or not. */
  codes: z.array(z.object({ code: z.string(), entity: z.enum(['host', 'aliquot']), uuid: z.string() })),
  history: z.array(eventSchema),
  people: z.array(personSchema),
  groups: z.array(z.object({ name: z.string(), members: z.array(z.string()) })),
  kits: z.array(
    z.object({ id: z.int(), owner: z.string(), name: z.string(), content: z.string(), version: z.int() }),
  ),
  terms: z.array(addedTermSchema),
  /** Null where the copy has them already. */
  taxa: z.object({ stamp: z.string(), rows: cells }).nullable(),
  aliases: z.array(z.object({ uuid: z.string(), same_as: z.string() })),
})
export type Page = z.infer<typeof pageSchema>

/** Only the copy that a dispute came from gets what it holds. */
export const heldSchema = z.object({ entry: z.string(), changes: z.array(rowChangeSchema) })

export const answerSchema = z.object({
  /** The position in the request. */
  from: positionSchema,
  head: z.string(),
  acknowledged: z.array(z.string()),
  revoked: z.boolean(),
  /** The lab did nothing: it has lost all that came after this head, or everything. */
  restored: z.object({ known: text }).nullable(),
  page: pageSchema.nullable(),
  disputes: z.array(z.object({ user: z.string(), shown: conflictSchema, held: heldSchema.nullable() })),
  ...files,
})
export type SyncAnswer = z.infer<typeof answerSchema>
