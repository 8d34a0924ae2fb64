import { z } from 'zod'

/** The cached reads that a change to a shipment outdates. */
export const SHIPMENT_READS = ['shipments.', 'tubes.', 'storage.', 'records.', 'aliquots.']

/** A link may bring tubes in its state, as `{ tubes: Picked[] }`. */
export const NEW_SHIPMENT = '/remessas/nova'
export const RETURNS = '/remessas/devolucao'

export const pickedSchema = z.object({
  id: z.number(),
  code: z.string(),
  scientific_name: z.string().nullish(),
  material: z.string().optional(),
  remaining_ul: z.number().nullish(),
  remaining_mg: z.number().nullish(),
})

export type Picked = z.infer<typeof pickedSchema>

/** The window's history outlives a sign-in, so it gets only what any member may see. */
export function asPicked(tube: Picked): Picked {
  return pickedSchema.parse(tube)
}

export function pickedIn(state: unknown): Picked[] {
  return z.object({ tubes: z.array(pickedSchema) }).safeParse(state).data?.tubes ?? []
}

export function optionsOf(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => ({ value, label }))
}

export function withChosen(chosen: ReadonlySet<number>, ids: readonly number[], on: boolean): Set<number> {
  return new Set(on ? [...chosen, ...ids] : [...chosen].filter((id) => !ids.includes(id)))
}
