import { z } from 'zod'
import { fieldValueSchema } from '../catalogue/schemas.ts'
import { rowUuid } from '../changes/schemas.ts'

export const SYNC_FILE_EXTENSION = 'bionabio-sync'

/** On the lab's answer: `exchangeSummarySchema`, as JSON that is encoded like an address. */
export const SUMMARY_HEADER = 'x-sync-summary'

/** Holds the key that a server makes at its start, which only the program that started it knows. */
export const LAUNCH_KEY_HEADER = 'x-launch-key'

export const COPY_REVOKED = 'copy_revoked'
export const COPY_UNKNOWN = 'copy_unknown'
export const LAB_ONLY = 'lab_only'

export const REVOKED_MESSAGE =
  'Esta cópia de campo foi revogada pelo laboratório. Ela não recebe mais nada, e o que envia espera lá como divergência.'

/** Null is all the work of the copy's people and of their groups. */
const projectsSchema = z
  .array(z.string().trim().min(1).max(200))
  .min(1, 'Escolha pelo menos um projeto.')
  .max(200)
  .nullable()

export const enrolmentSchema = z.object({
  /** Of a copy that exists, to add the caller to its people. Its name and projects then stay as they are. */
  copy: rowUuid.nullish(),
  name: z.string().trim().min(1, 'Dê um nome à cópia de campo.').max(100),
  projects: projectsSchema.default(null),
})

export const personSchema = z.object({
  uuid: z.string(),
  name: z.string(),
  /** Only for the copy's own people. The others are there as the owners and authors of its records. */
  account: z
    .object({
      email: z.string(),
      institution: z.string().nullable(),
      is_staff: z.boolean(),
      is_researcher: z.boolean(),
      is_active: z.boolean(),
    })
    .optional(),
})
export type Person = z.infer<typeof personSchema>

/** `key` encrypts the pair's messages. Of `proof` the lab keeps only a digest, so its backups cannot speak for a copy. */
export const credentialSchema = z.object({ key: z.string(), proof: z.string() })

/** What a lab gives a laptop when a person enrols. It holds a secret, and must not reach the window. */
export const grantSchema = z.object({
  lab_id: z.string(),
  uuid: z.string(),
  name: z.string(),
  projects: projectsSchema,
  /** Given once, when the lab first hears of the copy. */
  credential: credentialSchema.nullable(),
  person: personSchema,
})
export type Grant = z.infer<typeof grantSchema>

export const fieldCopySchema = z.object({
  uuid: z.string(),
  name: z.string(),
  projects: projectsSchema,
  people: z.array(z.string()),
  created_at: z.string(),
  last_sync_at: z.string().nullable(),
  revoked_at: z.string().nullable(),
})
export type FieldCopy = z.infer<typeof fieldCopySchema>

export const copyStatusSchema = z.object({
  uuid: z.string(),
  name: z.string(),
  /** The lab's `database_id`. */
  lab_id: z.string(),
  projects: projectsSchema,
  people: z.array(z.string()),
  last_sync_at: z.string().nullable(),
  revoked: z.boolean(),
  /** Change sets and decisions that the lab has not acknowledged. */
  waiting: z.number(),
  files_to_send: z.number(),
  files_to_receive: z.number(),
  /** Drafts stay on the laptop until they are finished. */
  drafts: z.number(),
  /** The open disputes of all its people. */
  conflicts: z.number(),
})
export type CopyStatus = z.infer<typeof copyStatusSchema>

export const syncStatusSchema = z.object({
  /** Null on a lab. */
  copy: copyStatusSchema.nullable(),
  /** The open disputes that the caller sees. */
  conflicts: z.number(),
})

export const carrierSchema = z.enum(['network', 'file'])
export type Carrier = z.infer<typeof carrierSchema>

/** What the lab did with a copy's message. */
export const exchangeSummarySchema = z.object({
  copy: z.string(),
  /** Change sets that it had not seen before. */
  received: z.number(),
  conflicts: z.number(),
  revoked: z.boolean(),
  /** The lab was restored, and its answer asks the copy for what was lost. */
  restored: z.boolean(),
})
export type ExchangeSummary = z.infer<typeof exchangeSummarySchema>

/** What a copy did with the lab's answer. */
export const syncOutcomeSchema = z.object({
  sent: z.number(),
  /** Rows that were added, changed or removed here. */
  received: z.number(),
  /** The answer was read before, or a newer one was. Nothing changed. */
  outdated: z.boolean(),
  /** Another exchange has something to carry. */
  more: z.boolean(),
  revoked: z.boolean(),
})
export type SyncOutcome = z.infer<typeof syncOutcomeSchema>

export const CONFLICT_KINDS = {
  value: 'Alterado dos dois lados',
  deleted: 'Alterado de um lado e removido do outro',
  position: 'Dois tubos na mesma posição',
  lab_id: 'Um ID para dois animais',
  code: 'Uma etiqueta para dois registros',
  overdrawn: 'Retirada maior que o conteúdo do tubo',
  refused: 'Recusado pelo laboratório',
  revoked: 'Enviado por uma cópia revogada',
} as const
export type ConflictKind = keyof typeof CONFLICT_KINDS

const authorSchema = z.object({
  user: z.string().nullable(),
  at: z.string(),
  workstation: z.string().nullable(),
})

export const conflictSchema = z.object({
  uuid: z.string(),
  kind: z.enum(Object.keys(CONFLICT_KINDS) as ConflictKind[]),
  /** What happened, as a sentence. */
  message: z.string(),
  entity: z.string(),
  row_uuid: z.string(),
  host_uuid: z.string().nullable(),
  /** The row as people call it. */
  record: z.string(),
  /** The name of the copy that it came from. */
  copy: z.string(),
  values: z.array(
    z.object({
      /** A dispute may hold several rows, such as a new sample with its tubes. */
      record: z.string(),
      name: z.string(),
      label: z.string(),
      lab: fieldValueSchema,
      field: fieldValueSchema,
      lab_text: z.string(),
      field_text: z.string(),
    }),
  ),
  /** Null where nobody at the lab had a part, or the caller may not know who. */
  lab_author: authorSchema.nullable(),
  field_author: authorSchema,
  /** False for an author who no longer owns the record: they can only give their change up. */
  may_keep_field: z.boolean(),
  /** Changes with the values shown. */
  version: z.string(),
})
export type Conflict = z.infer<typeof conflictSchema>

export const decisionSchema = z.object({
  keep: z.enum(['lab', 'field'], 'Escolha lab ou field.'),
  /** The `version` that the person saw. A dispute that has moved on is not settled. */
  version: z.string().nullish(),
  /** With `field`: other values for the row in dispute, such as a free position or another lab id. */
  values: z.record(z.string(), fieldValueSchema).nullish(),
})
export type Decision = z.infer<typeof decisionSchema>
