import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'

const filterText = z.string().max(200).optional()

export const laboratoryFilterSchema = z.object({
  hospedeiro: filterText,
  amostra: filterText,
  patogeno: filterText,
  search: filterText,
})

export type LaboratoryFilter = z.infer<typeof laboratoryFilterSchema>

const display = z.union([z.string(), z.array(z.string()).transform((names) => names.join(', '))]).catch('')
const fields = replyShape('laboratory')

/** What anyone may know of a laboratory. */
export const laboratorySchema = z.object({
  id: z.coerce.number().int(),
  laboratorio: z.string(),
  contato1: fields.contato1,
  contato2: fields.contato2,
  state_province: fields.state_province,
  municipality: fields.municipality,
  hospedeiro_display: display,
  amostra_display: display,
  patogeno_display: display,
})

export type Laboratory = z.infer<typeof laboratorySchema>

export interface FoundLaboratories {
  count: number
  results: Laboratory[]
}

const options = z.array(z.object({ value: z.coerce.string(), label: z.string() })).default([])

export const laboratoryOptionsSchema = z.object({
  hospedeiros: options,
  tipos_amostra: options,
  patogenos: options,
})

export type LaboratoryOptions = z.infer<typeof laboratoryOptionsSchema>

/** A laboratory as its administrators see it. */
export const managedLaboratorySchema = z.object({
  ...fields,
  id: z.number(),
  version: z.number(),
  contacts: z.number(),
})

export type ManagedLaboratory = z.infer<typeof managedLaboratorySchema>

export const laboratoryFormSchema = z.object({
  laboratorio: z.string().trim().min(1, 'Nome do laboratório é obrigatório'),
  contato1: z.string(),
  contato2: z.string(),
  state_province: z.string().nullable(),
  municipality: z.string().nullable(),
  hospedeiro: z.array(z.string()),
  amostra: z.array(z.string()),
  patogeno: z.array(z.string()),
})

export const laboratorySaveSchema = laboratoryFormSchema.extend({
  id: z.number().int().optional(),
  version: z.number().int().optional(),
})

/** The contact may be any text; only a plain address becomes a link. */
export function mailLink(contact: string | null): string | null {
  return z.email().safeParse(contact).success ? `mailto:${contact}` : null
}
