/* The two files that laboratories exchange. Each is one JSON object in gzip, whose checksum tells a damaged file. */
import { z } from 'zod'
import { fieldValueSchema } from '../catalogue/schemas.ts'
import { SHIPMENT_KINDS } from '../catalogue/shipment.ts'
import { MAX_SHIPPED_TUBES, oneOf, uuidSchema } from '../shipments/schemas.ts'
import { ARRIVALS, labSchema, MAX_PACKAGE_TESTS } from './schemas.ts'

/** Raise it when an older reader would misread a file. A field that a reader does not know is ignored. */
export const FILE_VERSION = 1

export const FILE_KINDS = {
  package: { format: 'bionabio-package', extension: 'bionabio-pacote', label: 'Pacote de remessa' },
  reply: { format: 'bionabio-reply', extension: 'bionabio-resposta', label: 'Resposta a uma remessa' },
} as const

export type FileKind = keyof typeof FILE_KINDS

const line = z.string().regex(/^\P{Cc}{1,200}$/u)
const day = z.string().regex(/^\d{4}(-\d\d){0,2}$/)
const values = z.record(z.string(), fieldValueSchema)

function rows<S extends z.ZodType<{ uuid: string }>>(row: S, max = MAX_SHIPPED_TUBES) {
  return z
    .array(row)
    .max(max)
    .refine((all) => new Set(all.map(({ uuid }) => uuid)).size === all.length)
}

/** `origin` is null for the sender's own record, and else the laboratory that the sender had it from. */
const record = z.object({ uuid: uuidSchema, origin: line.nullable(), values })
const shipment = z.object({ uuid: uuidSchema, code: line })
const head = { lab: labSchema.pipe(line), made_at: z.iso.datetime({ precision: 3 }) }

export const packageFileSchema = z.object({
  ...head,
  shipment: shipment.extend({
    kind: oneOf(SHIPMENT_KINDS),
    recipient: z.string().max(200),
    sender: z.string().max(500).nullable(),
    sent_date: day.nullable(),
    return_due_date: day.nullable(),
  }),
  /** `merged` has the animals that the sender has found to be this one, which earlier packages may have brought. */
  hosts: rows(record.extend({ merged: z.array(uuidSchema).max(1000).optional() })),
  samples: rows(record.extend({ host: uuidSchema })),
  tubes: rows(
    record.extend({
      sample: uuidSchema,
      former_codes: z.array(line).max(1000),
      /** The shipments in which the sender had received it. To their senders, it is a return. */
      came_in: z.array(uuidSchema).max(1000),
    }),
  ).min(1),
  /** Null where the sender kept them back, which is not the same as having none. */
  tests: rows(
    record.extend({ sample: uuidSchema, tube: uuidSchema.nullable(), supersedes: uuidSchema.nullable() }),
    MAX_PACKAGE_TESTS,
  ).nullable(),
})

const resultSchema = z.object({
  uuid: uuidSchema,
  /** The shipped tube that was tested, or that the tested one was made from; or else any of the tested sample's. */
  tube: uuidSchema,
  on_tube: z.boolean(),
  supersedes: uuidSchema.nullable(),
  values,
})

export const receiptLinesSchema = rows(
  z.object({
    uuid: uuidSchema,
    received_date: day,
    condition: oneOf(ARRIVALS),
    notes: z.string().max(200).nullable(),
  }),
)

export const replyFileSchema = z.object({
  ...head,
  shipment,
  receipt: receiptLinesSchema,
  /** Null in a mere receipt. Otherwise all of them, so one that is absent was withdrawn. */
  results: rows(resultSchema, MAX_PACKAGE_TESTS).nullable(),
})

export type PackageFile = z.infer<typeof packageFileSchema>
export type ReplyFile = z.infer<typeof replyFileSchema>
export type SentRecord = z.infer<typeof record>
export type SentTube = PackageFile['tubes'][number]
export type SentResult = z.infer<typeof resultSchema>

export function packageLink(uuid: string): string {
  return `/remessas/recebidas/${uuid}`
}
