import type { Place } from '../../../electron/domain/tubes/grid.ts'

/** The cached reads that a change to a tube or a box outdates. */
export const TUBE_READS = ['tubes.', 'records.', 'aliquots.']

export function boxLink({ freezer, rack, box, box_position }: Place): string {
  const parts = Object.entries({ freezer, rack, box, posicao: box_position }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  )
  return `/armazenamento?${new URLSearchParams(parts)}`
}
