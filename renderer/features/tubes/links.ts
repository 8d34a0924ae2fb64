import type { Place } from '../../../electron/domain/tubes/grid.ts'

/** The cached reads that a change to a tube or a box outdates. */
export const TUBE_READS = ['tubes.', 'storage.', 'records.', 'aliquots.', 'shipments.', 'packages.']

function withQuery(path: string, values: Record<string, string | null | undefined>): string {
  const parts = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []))
  return `${path}?${new URLSearchParams(parts)}`
}

export function boxLink({ freezer, rack, box, box_position }: Place): string {
  return withQuery('/armazenamento', { freezer, rack, box, posicao: box_position })
}

export function inventoryLink({ freezer, rack, box }: Place): string {
  return withQuery('/armazenamento/conferencia', { freezer, rack, box })
}

export function freezerLink(freezer: string): string {
  return withQuery('/armazenamento/freezers', { freezer })
}

export function tubeListLink({ freezer, rack, box, failure }: Partial<Place> & { failure?: string }): string {
  return withQuery('/armazenamento/tubos', { freezer, rack, box, failure })
}
