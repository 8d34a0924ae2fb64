/*
 * Compares what was scanned in a box with what is recorded. If A1 and A2 changed places and A3 is gone, there are two
 * misplaced tubes and one missing. The window shows the findings, and the server works them out again before it saves.
 */
import { boxKey } from '../catalogue/identifiers.ts'
import type { BoxContents, Tube } from '../tubes/schemas.ts'

export const FINDING_LABELS = {
  right: 'No lugar',
  misplaced: 'Fora do lugar',
  missing: 'Faltando',
  unknown: 'Desconhecido',
} as const

export type FindingKind = keyof typeof FINDING_LABELS

export const SETTLEMENT_LABELS = {
  'record-here': 'Registrar onde foi lido',
  'put-back': 'Devolvi ao lugar registrado',
  'take-out': 'Registrar que saiu da caixa',
  'use-up': 'Registrar como esgotado',
  removed: 'Tirei o tubo da caixa',
  pending: 'Deixar pendente',
} as const

export type Settlement = keyof typeof SETTLEMENT_LABELS

export interface Scan {
  position: string
  code: string
  /** The tubes that the code stands for. */
  found: Tube[]
}

export interface Finding {
  kind: FindingKind
  /** Where it was scanned; for a missing tube, where it is recorded. */
  position: string | null
  code: string
  tube: Tube | null
}

/** A code that several tubes share, such as a sample's, means the one recorded at that position, or else in that box. */
function tubeOf({ position, found }: Scan, key: string | null): Tube | null {
  const tubes = found.filter(({ id }) => id !== null)
  const inBox = tubes.filter((tube) => boxKey(tube) === key)
  const here = inBox.filter((tube) => tube.box_position === position)
  return [here, inBox, tubes].find((some) => some.length === 1)?.[0] ?? null
}

export function findingsOf({ box, tubes }: BoxContents, scans: readonly Scan[]): Finding[] {
  const key = boxKey(box)
  const seen = new Set<number | null>()
  const isRight = (tube: Tube | null, position: string): boolean =>
    tube !== null && isAtHand(tube) && boxKey(tube) === key && tube.box_position === position
  const read = scans.map((scan) => ({ ...scan, tube: tubeOf(scan, key) }))
  for (const { tube, position } of read) if (tube && isRight(tube, position)) seen.add(tube.id)
  const scanned = read.map(({ position, code, tube }): Finding => {
    if (tube && isRight(tube, position)) return { kind: 'right', position, code: tube.code, tube }
    // A second tube with the same label is not that tube.
    if (!tube || seen.has(tube.id)) return { kind: 'unknown', position, code, tube: null }
    seen.add(tube.id)
    return { kind: 'misplaced', position, code: tube.code, tube }
  })
  const missing = tubes
    .filter((tube) => !seen.has(tube.id) && isAtHand(tube))
    .map((tube): Finding => ({ kind: 'missing', position: tube.box_position, code: tube.code, tube }))
  return [...scanned, ...missing]
}

export function isAtHand({ tube_status }: Pick<Tube, 'tube_status'>): boolean {
  return (tube_status ?? 'armazenado') === 'armazenado'
}

/** It changes with the tube's recorded place, so that a settlement never applies to what the person did not see. */
export function findingKey({ kind, position, code, tube }: Finding): string {
  return JSON.stringify([kind, position, code, tube && [boxKey(tube), tube.box_position, tube.tube_status]])
}

/** Only a tube's owners change its record, and one that is used up or away must first be taken back. */
export function settlementsFor({ kind, tube }: Finding): Settlement[] {
  if (kind === 'right') return []
  if (!tube) return ['removed', 'pending']
  const mayChange = tube.is_owner && isAtHand(tube)
  if (kind === 'missing')
    return mayChange ? ['take-out', 'use-up', 'put-back', 'pending'] : ['put-back', 'pending']
  return [
    ...(mayChange ? (['record-here'] as const) : []),
    tube.box_position && isAtHand(tube) ? 'put-back' : 'removed',
    'pending',
  ]
}

export function countFindings(findings: readonly { kind: FindingKind }[]): Record<FindingKind, number> {
  const counts = { right: 0, misplaced: 0, missing: 0, unknown: 0 }
  for (const { kind } of findings) counts[kind] += 1
  return counts
}
