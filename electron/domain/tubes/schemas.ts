import { z } from 'zod'
import { recordFilterSchema } from '../records/filter.ts'
import { MAX_COLUMNS, MAX_ROWS } from './grid.ts'

/** The most that one pick list or one batch of labels takes. */
export const MAX_LISTED_TUBES = 5000

const text = z.string().nullable()

function name(missing: string) {
  return z.string(missing).trim().min(1, missing).max(100, 'Use até 100 caracteres.')
}

function side(label: string, max: number) {
  const message = `${label}: de 1 a ${max}.`
  return z.int(message).min(1, message).max(max, message)
}

export const boxAddressSchema = z.object({
  freezer: name('Informe o freezer.'),
  rack: z
    .string()
    .trim()
    .max(100, 'Use até 100 caracteres.')
    .nullish()
    .transform((rack) => rack || null),
  box: name('Informe o nome da caixa.'),
})

export const boxLayoutSchema = boxAddressSchema.extend({
  rows: side('Linhas', MAX_ROWS),
  columns: side('Colunas', MAX_COLUMNS),
})

export const boxSchema = boxLayoutSchema.extend({
  used: z.number(),
  /** Someone stated its size. That of any other box is a guess from its tubes. */
  declared: z.boolean().optional(),
})

/** An aliquot, or with a null `id` a sample that is its own tube. */
export const tubeSchema = z.object({
  id: z.number().nullable(),
  record_id: z.number(),
  version: z.number().nullable(),
  /** What its label encodes. */
  code: z.string(),
  lab_code: text,
  host_code: text,
  scientific_name: text,
  material: z.string(),
  /** Of the sampling. */
  event_date: text,
  is_owner: z.boolean(),
  in_bin: z.boolean(),
  freezer: text,
  rack: text,
  box: text,
  box_position: text,
  storage_location: text,
  tube_status: text,
  sent_to: text,
  sent_date: text,
  sent_amount: text,
  return_due_date: text,
  returned_date: text,
  /** Null where the amount is not known. */
  remaining_ul: z.number().nullable(),
  remaining_mg: z.number().nullable(),
  thaw_count: z.number(),
  /** The code of the tube that it was made from. */
  derived_from: text,
})

export const boxContentsSchema = z.object({ box: boxSchema, tubes: z.array(tubeSchema) })

export const tubeQuerySchema = recordFilterSchema.extend({
  /** `stored` leaves out what is used up or away, and lists a sample with no aliquot as a tube. */
  which: z.enum(['aliquots', 'samples', 'stored', 'sent']),
  aliquot: z.coerce.number().int().positive().max(2_147_483_647).optional(),
})

export const tubeListSchema = z.object({ results: z.array(tubeSchema), count: z.number() })

/** Dates and names are as typed: the server reads them as it reads any aliquot's fields. */
export const tubeActionSchema = z.discriminatedUnion('action', [
  boxAddressSchema.extend({ action: z.literal('place'), box_position: z.string().max(10) }),
  z.object({ action: z.literal('take-out') }),
  z.object({ action: z.literal('use-up') }),
  z.object({
    action: z.literal('send'),
    /** False when only a part leaves, and the tube stays where it is. */
    whole: z.boolean(),
    sent_to: z.string().trim().min(1, 'Informe o destinatário.'),
    sent_date: z.string().trim().min(1, 'Informe a data do envio.'),
    sent_amount: z.string(),
    return_due_date: z.string(),
  }),
  z.object({
    action: z.literal('return'),
    returned_date: z.string().trim().min(1, 'Informe a data da devolução.'),
  }),
  z.object({ action: z.literal('reinstate') }),
])

export type BoxAddress = z.infer<typeof boxAddressSchema>
export type BoxLayout = z.infer<typeof boxLayoutSchema>
export type Box = z.infer<typeof boxSchema>
export type BoxContents = z.infer<typeof boxContentsSchema>
export type Tube = z.infer<typeof tubeSchema>
export type TubeQuery = z.infer<typeof tubeQuerySchema>
export type TubeList = z.infer<typeof tubeListSchema>
export type TubeAction = z.infer<typeof tubeActionSchema>
