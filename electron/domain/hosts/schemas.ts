import { z } from 'zod'
import { replyShape } from '../catalogue/schemas.ts'
import { RANKS } from '../catalogue/host.ts'
import { MAX_BATCH, replyText, rowId, rowShape } from '../deposit/row.ts'
import { hostWorkflow } from './workflow.ts'

const JUST_SAVED = hostWorkflow({ isDraft: false, samples: 0, aliquots: 0, diagnoses: 0 })
const flag = z.boolean().catch(false)

/** A reply that lacks any of these parts gets that of a host just saved. */
export const hostStatusSchema = z.object({
  status: z
    .object({ code: z.string(), label: z.string(), color: z.string().catch('gray') })
    .catch(JUST_SAVED.status),
  available_steps: z
    .object({ hospedeiro: flag, amostragem: flag, aliquotas: flag, diagnostico: flag, colecao: flag })
    .catch(JUST_SAVED.available_steps),
  workflow_actions: z
    .object({ pode_criar_amostra: flag, pode_criar_diagnostico: flag, pode_criar_colecao: flag })
    .catch(JUST_SAVED.workflow_actions),
  current_step: replyText,
  total_amostras: z.number().nullable().catch(null),
})

export const hostSchema = z.object({
  ...replyShape('host'),
  ...rowShape,
  is_draft: flag,
  ...hostStatusSchema.shape,
})

export type Host = z.infer<typeof hostSchema>

const ids = z
  .array(rowId.max(2_147_483_647))
  .max(MAX_BATCH, `Selecione até ${MAX_BATCH} registros de cada vez.`)

/** The hosts named, and the hosts of the records named. */
export const hostSelectionShape = { host_ids: ids.default([]), record_ids: ids.default([]) }

export const speciesCorrectionSchema = z.object({
  corrected: z.number(),
  unchanged: z.number(),
  /** Captures of the same animals that were not selected, and so keep the former species. */
  other_captures: z.array(hostSchema),
})

/** How a host is named in a list or a heading. */
export function hostLabel(
  host: Pick<Host, 'other_catalog_numbers' | 'catalog_number' | 'scientific_name'>,
): string {
  return [host.other_catalog_numbers ?? host.catalog_number, host.scientific_name].filter(Boolean).join(' · ')
}

/** What a correction of the species may set beside the name. */
export const IDENTIFICATION_FIELDS = [...RANKS, 'identified_by', 'identification_method'] as const
