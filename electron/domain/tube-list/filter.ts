import { z } from 'zod'
import { MAX_FILTER_TEXT, MAX_SELECTION, recordFilterSchema } from '../records/filter.ts'
import { tubeSchema } from '../tubes/schemas.ts'

export const TUBE_STATES = {
  armazenado: 'Disponível',
  sem_posicao: 'Disponível, sem posição',
  enviado: 'Enviado',
  esgotado: 'Esgotado',
} as const

export type TubeState = keyof typeof TUBE_STATES

const name = z.string().trim().max(MAX_FILTER_TEXT)
const amount = z.coerce.number<number>('Informe um número.').min(0, 'Informe zero ou mais.').max(1e12)
const thaws = z.coerce
  .number<number>('Informe um número.')
  .int('Informe um número inteiro.')
  .min(0)
  .max(10_000)

/** The filters that are about the tube itself. Limits are inclusive, and an unknown amount is within none. */
export const ownFilterSchema = z
  .object({
    freezer: name,
    rack: name,
    box: name,
    state: z.enum(Object.keys(TUBE_STATES) as TubeState[]),
    min_ul: amount,
    max_ul: amount,
    min_mg: amount,
    max_mg: amount,
    min_thaws: thaws,
    max_thaws: thaws,
    /** The UUID of a freezer failure that marked it. */
    failure: z.uuid(),
    /** Aliquot ids, joined by commas. */
    tubes: recordFilterSchema.shape.ids.unwrap(),
  })
  .partial()

/** Which tubes a list, a print or an export covers: any filter of the records, and the tube's own. */
export const tubeFilterSchema = recordFilterSchema.extend(ownFilterSchema.shape)

export const listedTubeSchema = tubeSchema.extend({
  id: z.number(),
  /** How many freezer failures marked it. */
  failures: z.number(),
})

export type ListedTube = z.infer<typeof listedTubeSchema>
export type OwnFilter = z.output<typeof ownFilterSchema>
export type TubeFilter = z.output<typeof tubeFilterSchema>

export const MAX_PAGE_SIZE = MAX_SELECTION
