import { z } from 'zod'
import { VOCABULARIES, VOCABULARY_NAMES } from '../catalogue/vocabularies.ts'
import { DETECTIONS } from '../diagnoses/detection.ts'

export const EXTENSIBLE_VOCABULARIES = VOCABULARY_NAMES.filter((name) => VOCABULARIES[name].extensible)

const detection = z
  .enum(DETECTIONS, 'Use direct ou serology.')
  .describe('What a technique finds. Until it is given, that is taken from its name')

export const addedTermSchema = z.object({
  id: z.number(),
  vocabulary: z.string(),
  code: z.string(),
  label: z.string(),
  detection: detection.nullish(),
})

export type StoredTerm = z.infer<typeof addedTermSchema>

export const termLabelSchema = z.object({
  label: z
    .string()
    .trim()
    .min(1, 'Digite o termo.')
    .max(80, 'O termo deve ter no máximo 80 caracteres.')
    .regex(/\p{L}|^$/u, 'O termo deve conter pelo menos uma letra.')
    .regex(/^\P{Cc}*$/u, 'O termo deve ter uma só linha.'),
  detection: detection.optional(),
})

export type TermChange = z.infer<typeof termLabelSchema>

export const newTermSchema = termLabelSchema.extend({
  vocabulary: z.enum(EXTENSIBLE_VOCABULARIES, 'Esta lista não aceita novos termos.'),
})
