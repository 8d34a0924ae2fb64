/** The cached reads that a change to a shipment outdates. */
export const SHIPMENT_READS = ['shipments.', 'tubes.', 'storage.', 'records.', 'aliquots.']

/** A link may bring tubes in its state, as `{ tubes: Picked[] }`. */
export const NEW_SHIPMENT = '/remessas/nova'
export const RETURNS = '/remessas/devolucao'

export interface Picked {
  id: number
  code: string
  scientific_name?: string | null
  material?: string
  remaining_ul?: number | null
  remaining_mg?: number | null
}

/** The window's history outlives a sign-in, so it gets only what any member may see. */
export function asPicked({
  id,
  code,
  scientific_name,
  material,
  remaining_ul,
  remaining_mg,
}: Picked): Picked {
  return { id, code, scientific_name, material, remaining_ul, remaining_mg }
}

export function pickedIn(state: unknown): Picked[] {
  return (state as { tubes?: Picked[] } | null)?.tubes ?? []
}

export function optionsOf(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => ({ value, label }))
}

export function withChosen(chosen: ReadonlySet<number>, ids: readonly number[], on: boolean): Set<number> {
  return new Set(on ? [...chosen, ...ids] : [...chosen].filter((id) => !ids.includes(id)))
}
