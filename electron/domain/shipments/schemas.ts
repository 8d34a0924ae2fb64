import { z } from 'zod'
import { CONDITIONS, SHIPMENT_KINDS, SHIPMENT_STATES } from '../catalogue/shipment.ts'
import { idSchema } from '../endpoint.ts'
import { pageQuery } from '../page.ts'

export const MAX_SHIPPED_TUBES = 2000

export { CONDITIONS, SHIPMENT_KINDS, SHIPMENT_STATES }

export type ShipmentKind = keyof typeof SHIPMENT_KINDS
export type ShipmentState = keyof typeof SHIPMENT_STATES
export type Condition = keyof typeof CONDITIONS

export function oneOf<K extends string>(labels: Record<K, string>) {
  const codes = Object.keys(labels) as [K, ...K[]]
  return z.enum(codes, `Use um destes valores: ${codes.join(', ')}.`)
}

const text = z.string().nullable()

export function optionalText(max = 200) {
  return z
    .string()
    .trim()
    .max(max, `Use até ${max} caracteres.`)
    .nullish()
    .transform((value) => value || null)
}

export function requiredText(missing: string, max = 200) {
  return z.string(missing).trim().min(1, missing).max(max, `Use até ${max} caracteres.`)
}

function someOf<S extends z.ZodType>(item: S) {
  const none = 'Inclua ao menos um tubo.'
  return z.array(item, none).min(1, none).max(MAX_SHIPPED_TUBES, 'O limite é de 2.000 de cada vez.')
}

export const uuidSchema = z.guid().toLowerCase()

/** A shipment keeps its own copy, so that a later change to the address book rewrites no paperwork. */
export const addressSchema = z.object({
  recipient: requiredText('Informe o destinatário.'),
  contact: optionalText(),
  address: optionalText(500),
  /** Blank means Brazil. */
  country: optionalText(),
})

/** Dates and the weight are as typed. */
export const detailsSchema = addressSchema.extend({
  kind: oneOf(SHIPMENT_KINDS),
  sent_date: optionalText(),
  return_due_date: optionalText(),
  carrier: optionalText(),
  tracking_code: optionalText(),
  sender_phone: optionalText(),
  sisgen_number: optionalText(),
  dry_ice_kg: optionalText(),
  un3373: z.boolean().default(false),
  notes: optionalText(4000),
})

/** With no amount, the whole tube goes. */
export const chosenTubeSchema = z.object({
  id: idSchema,
  amount: optionalText(),
  /** It was scanned into the shipment, which is the check. */
  checked: z.boolean().default(false),
})

export const newShipmentSchema = detailsSchema.extend({
  tubes: someOf(chosenTubeSchema),
  /** Keeps the recipient in the address book. */
  remember: z.boolean().default(false),
  /** Sends it in the same change set. */
  send: z.boolean().default(false),
})

export const shipmentActionSchema = z.discriminatedUnion('action', [
  detailsSchema.extend({ action: z.literal('edit'), version: z.int().nullish() }),
  z.object({ action: z.literal('add'), tubes: someOf(chosenTubeSchema) }),
  z.object({ action: z.literal('remove'), tubes: someOf(idSchema) }),
  z.object({ action: z.literal('check'), tubes: someOf(idSchema) }),
  z.object({
    action: z.literal('send'),
    sent_date: optionalText(),
    /** Sends it although some tubes were not checked. */
    unchecked: z.boolean().default(false),
  }),
  /** Takes back a dispatch that was recorded by mistake. */
  z.object({ action: z.literal('recall') }),
  z.object({ action: z.literal('close') }),
  z.object({ action: z.literal('reviewed') }),
])

export const returnsSchema = z.object({
  returned_date: optionalText(),
  /** With no amount, all that was sent comes back. */
  items: someOf(
    z.object({ uuid: uuidSchema, amount: optionalText(), condition: oneOf(CONDITIONS).default('intact') }),
  ),
})

export const shipmentQuerySchema = pageQuery.extend({
  state: z.enum(['open', 'overdue', 'to_review', ...oneOf(SHIPMENT_STATES).options]).optional(),
  search: z.string().trim().max(200).optional(),
})

export const shipmentSchema = z.object({
  uuid: z.string(),
  version: z.number(),
  code: z.string(),
  kind: oneOf(SHIPMENT_KINDS),
  state: oneOf(SHIPMENT_STATES),
  recipient: z.string(),
  contact: text,
  address: text,
  country: text,
  sender: text,
  sender_phone: text,
  sent_date: text,
  return_due_date: text,
  carrier: text,
  tracking_code: text,
  sisgen_number: text,
  dry_ice_kg: z.number().nullable(),
  un3373: z.boolean(),
  notes: text,
  /** It was rebuilt from an older version's fields and history, and subtracted nothing. */
  needs_review: z.boolean(),
  /** Some of the recipient's results are still to be reviewed. */
  results_wait: z.boolean().default(false),
  overdue: z.boolean(),
  tube_count: z.number(),
  returned_count: z.number(),
})

export const itemSchema = z.object({
  uuid: z.string(),
  shipment: z.string(),
  shipment_code: z.string(),
  recipient: z.string(),
  tube_id: z.number(),
  record_id: z.number(),
  code: z.string(),
  lab_code: text,
  scientific_name: text,
  material: z.string(),
  preservation: text,
  provenance: text,
  location: z.string(),
  whole: z.boolean(),
  /** As typed, or what a whole tube held when it left. */
  amount: text,
  checked: z.boolean(),
  returned_date: text,
  returned_amount: text,
  condition: oneOf(CONDITIONS).nullable(),
})

export const shipmentDetailSchema = shipmentSchema.extend({ items: z.array(itemSchema) })

export const recipientSchema = z.object({
  /** Null for a laboratory of the directory. */
  uuid: text,
  recipient: z.string(),
  contact: text,
  address: text,
  country: text,
})

export type Address = z.infer<typeof addressSchema>
export type Details = z.infer<typeof detailsSchema>
export type ChosenTube = z.infer<typeof chosenTubeSchema>
export type ShipmentAction = z.infer<typeof shipmentActionSchema>
export type Returns = z.infer<typeof returnsSchema>
export type ShipmentQuery = z.infer<typeof shipmentQuerySchema>
export type Shipment = z.infer<typeof shipmentSchema>
export type Item = z.infer<typeof itemSchema>
export type ShipmentDetail = z.infer<typeof shipmentDetailSchema>
export type Recipient = z.infer<typeof recipientSchema>
