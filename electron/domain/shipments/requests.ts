import { z } from 'zod'
import { idSchema } from '../endpoint.ts'
import { MAX_SELECTION } from '../records/filter.ts'
import {
  addressSchema,
  chosenTubeSchema,
  MAX_SHIPPED_TUBES,
  oneOf,
  optionalText,
  requiredText,
  SHIPMENT_KINDS,
} from './schemas.ts'

export const DECISIONS = { pending: 'Aguardando', approved: 'Aprovada', refused: 'Recusada' } as const
export type Decision = keyof typeof DECISIONS

export const REQUESTS_LINK = '/remessas?solicitacoes'

const text = z.string().nullable()

export const newRequestSchema = addressSchema.extend({
  records: z
    .array(idSchema)
    .min(1, 'Escolha ao menos uma amostra.')
    .max(MAX_SELECTION, 'Solicite até 1.000 amostras de cada vez.'),
  kind: oneOf(SHIPMENT_KINDS),
  purpose: requiredText('Diga para que as amostras serão usadas.', 4000),
  /** Wanted of each sample. */
  amount: optionalText(),
})

/** The caller's samples of which no tube is named are refused. */
export const answerSchema = z.object({
  tubes: z.array(chosenTubeSchema).max(MAX_SHIPPED_TUBES),
  answer: optionalText(4000),
})

export const requestSchema = z.object({
  uuid: z.string(),
  created_at: z.string(),
  /** The caller made it, and so sees all its samples. An owner sees only their own. */
  is_mine: z.boolean(),
  requester: z.string(),
  kind: oneOf(SHIPMENT_KINDS),
  recipient: z.string(),
  address: text,
  country: text,
  purpose: z.string(),
  amount: text,
  samples: z.array(
    z.object({
      record_id: z.number(),
      code: z.string(),
      scientific_name: text,
      is_owner: z.boolean(),
      decision: oneOf(DECISIONS),
      /** Null until the owner answers. */
      answered_by: text,
      answer: text,
      /** For its owners alone. */
      shipment: text,
    }),
  ),
})

export type NewRequest = z.infer<typeof newRequestSchema>
export type RequestAnswer = z.infer<typeof answerSchema>
export type SampleRequest = z.infer<typeof requestSchema>
