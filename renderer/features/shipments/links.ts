import { z } from 'zod'
import { CORRECTED } from '../../ui/corrections/outdated.ts'

/** The cached reads that a change to a shipment outdates. */
export const SHIPMENT_READS = ['shipments.', 'tubes.', 'storage.', 'records.', 'aliquots.']

/** And those that a package or a partner's results do. */
export const PACKAGE_READS = [...CORRECTED, ...SHIPMENT_READS, 'packages.', 'vocabularies.']

/** A link may bring tubes in its state, as `{ tubes: Picked[] }`, and the laboratory that they go back to, as `returnTo`. */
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

/** Tubes that go home are not awaited back. */
export function detailsIn(state: unknown) {
  const recipient = z.object({ returnTo: z.string() }).safeParse(state).data?.returnTo
  return recipient ? ({ recipient, kind: 'transfer' } as const) : undefined
}

export function withChosen(chosen: ReadonlySet<number>, ids: readonly number[], on: boolean): Set<number> {
  return new Set(on ? [...chosen, ...ids] : [...chosen].filter((id) => !ids.includes(id)))
}
