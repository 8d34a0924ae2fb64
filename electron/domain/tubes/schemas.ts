import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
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

const amount = z.string('Informe a quantidade, como 140 μL.').max(50, 'Use até 50 caracteres.')
const typed = z.union([z.string(), z.number()]).nullish()
const occasion = { event_date: z.string().nullish(), notes: z.string().nullish() }
const taking = {
  ...occasion,
  /** From each tube: "140 µL", "25 mg" or "tudo". */
  amount,
  /** Unless it is said, a frozen tube counts a thaw. */
  thawed: z.boolean().optional(),
}
const positions = {
  /** The first tube's. The others take the free positions after it, unless `positions` gives each its own. */
  box_position: z.string().max(10),
  positions: z.array(z.string().max(10)).max(MAX_LISTED_TUBES).optional(),
}

/** Dates and names are as typed: the server reads them as it reads any aliquot's fields. */
export const tubeActionSchema = z.discriminatedUnion('action', [
  boxAddressSchema.extend({ action: z.literal('place'), ...positions }),
  z.object({ action: z.literal('take-out') }),
  z.object({ action: z.literal('use-up'), ...occasion }),
  z.object({ action: z.literal('withdraw'), ...taking }),
  z.object({ action: z.literal('thaw'), ...occasion }),
  /** `amount` is what the tube holds now. */
  z.object({ action: z.literal('correct'), amount, ...occasion }),
  z.object({
    action: z.literal('derive'),
    ...taking,
    derivative: z.string('Informe o tipo de derivado.').min(1, 'Informe o tipo de derivado.'),
    /** Of each new tube. Blank where it is not known. */
    derived_amount: amount.nullish(),
    extraction_kit: z.string().nullish(),
    /** In ng/μL, in the order of the tubes. */
    concentrations: z.array(typed).max(MAX_LISTED_TUBES).optional(),
    place: boxAddressSchema.extend(positions).nullish(),
  }),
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

export const chosenTubesSchema = z.object({
  tubes: z
    .array(
      z.object({ id: z.int().positive().max(2_147_483_647), version: z.int().nullish() }),
      'Informe os tubos.',
    )
    .min(1, 'Escolha ao menos um tubo.')
    .max(MAX_LISTED_TUBES, 'São tubos demais para uma só ação.')
    .refine(
      (tubes) => new Set(tubes.map(({ id }) => id)).size === tubes.length,
      'Um tubo aparece duas vezes.',
    ),
})

export const actionReplySchema = z.object({
  /** The change set, for an undo. Null if nothing changed. */
  id: text,
  results: z.array(tubeSchema),
  /** The new tubes, in the order of their sources. */
  derived: z.array(tubeSchema),
})

export const tubeLifeSchema = z.object({
  tube: tubeSchema,
  /** The initial amount, as typed. */
  initial: z.string(),
  /** Oldest first. */
  results: z.array(
    z.object({ ...replyShape('tube_event'), at: z.string(), user: text, undone: z.boolean() }),
  ),
})

export type ActionReply = z.infer<typeof actionReplySchema>
export type TubeLife = z.infer<typeof tubeLifeSchema>
export type BoxAddress = z.infer<typeof boxAddressSchema>
export type BoxLayout = z.infer<typeof boxLayoutSchema>
export type Box = z.infer<typeof boxSchema>
export type BoxContents = z.infer<typeof boxContentsSchema>
export type Tube = z.infer<typeof tubeSchema>
export type TubeQuery = z.infer<typeof tubeQuerySchema>
export type TubeList = z.infer<typeof tubeListSchema>
export type TubeAction = z.infer<typeof tubeActionSchema>
export type ActionOf<Name extends TubeAction['action']> = Extract<TubeAction, { action: Name }>
