import { z } from 'zod'
import { CONDITIONS, SHIPMENT_KINDS } from '../catalogue/shipment.ts'
import { MAX_SHIPPED_TUBES, oneOf, optionalText, requiredText, uuidSchema } from '../shipments/schemas.ts'
import { tubeSchema } from '../tubes/schemas.ts'

export const ARRIVALS = { ...CONDITIONS, missing: 'Não chegou' } as const
export const VERDICTS = { pending: 'A revisar', accepted: 'Aceito', refused: 'Recusado' } as const

export type Arrival = keyof typeof ARRIVALS
export type Verdict = keyof typeof VERDICTS

export const MAX_PACKAGE_TESTS = 50_000

const text = z.string().nullable()

export const labSchema = requiredText('Informe o nome do laboratório.', 100)

export const packageChoiceSchema = z.object({
  /** How the partner's pages and exports credit the records. */
  lab: labSchema,
  results: z.boolean().default(false),
  names: z.boolean().default(false),
})

export const replyChoiceSchema = packageChoiceSchema.omit({ names: true })

export const receiptSchema = z.object({
  received_date: optionalText(),
  tubes: z
    .array(
      z.object({ uuid: uuidSchema, condition: oneOf(ARRIVALS).default('intact'), notes: optionalText() }),
    )
    .min(1, 'Inclua ao menos um tubo.')
    .max(MAX_SHIPPED_TUBES, 'O limite é de 2.000 de cada vez.'),
})

export const reviewSchema = z.object({
  /** `version` is the one that was read: a file opened since may have corrected the result. */
  results: z
    .array(z.object({ uuid: uuidSchema, version: z.int(), accept: z.boolean() }))
    .min(1, 'Escolha ao menos um resultado.')
    .max(MAX_PACKAGE_TESTS),
})

export const packageSchema = z.object({
  uuid: z.string(),
  code: z.string(),
  lab: z.string(),
  kind: oneOf(SHIPMENT_KINDS),
  recipient: z.string(),
  sender: text,
  sent_date: text,
  return_due_date: text,
  own_lab: text,
  tube_count: z.number(),
  received_count: z.number(),
  missing_count: z.number(),
})

const arrivalShape = { received_date: text, condition: oneOf(ARRIVALS).nullable(), notes: text }

export const packageTubeSchema = z.object({
  uuid: z.string(),
  /** On the label that it came with. */
  code: z.string(),
  /** Its earlier labels, its sample's, and the sender's own codes for both. */
  other_codes: z.array(z.string()),
  scientific_name: text,
  material: z.string(),
  amount: text,
  ...arrivalShape,
  /** The tube as it is here, once it has arrived. */
  stored: tubeSchema.nullable(),
})

/** A test in words. */
export const shownResultSchema = z.object({
  code: z.string(),
  pathogen: z.string(),
  result: z.string(),
  details: z.string(),
})

export const packageDetailSchema = packageSchema.extend({
  tubes: z.array(packageTubeSchema),
  /** What a file of results would hold now. */
  results: z.array(shownResultSchema),
  /** The package's tests of samples that we had sent out, which only a reply can bring. */
  held_results: z.number(),
})

/** `same` where the file was opened before. */
export const openedSchema = z.object({ uuid: z.string(), news: z.enum(['new', 'updated', 'same']) })

export const partnerResultSchema = shownResultSchema.extend({
  uuid: z.string(),
  version: z.number(),
  decision: oneOf(VERDICTS),
  withdrawn: z.boolean(),
  /** What accepting it would do to a test that counts now. */
  effect: text,
})

export const shipmentReplySchema = z.object({
  /** Null until a reply is opened. */
  lab: text,
  /** By the UUID of the shipment's item. */
  receipt: z.array(z.object({ item: z.string(), code: z.string(), ...arrivalShape })),
  results: z.array(partnerResultSchema),
})

export type PackageChoice = z.infer<typeof packageChoiceSchema>
export type Receipt = z.infer<typeof receiptSchema>
export type Review = z.infer<typeof reviewSchema>
export type Package = z.infer<typeof packageSchema>
export type PackageDetail = z.infer<typeof packageDetailSchema>
export type PackageTube = z.infer<typeof packageTubeSchema>
export type ShownResult = z.infer<typeof shownResultSchema>
export type Opened = z.infer<typeof openedSchema>
export type PartnerResult = z.infer<typeof partnerResultSchema>
export type ShipmentReply = z.infer<typeof shipmentReplySchema>
