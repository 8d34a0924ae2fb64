import { counted, formatCount } from '../counts.ts'
import type { Outcome } from './outcomes.ts'
import type { ImportProgress } from './progress.ts'

export const OUTCOME_LABELS: Record<Outcome, string> = {
  created: 'Novos',
  updated: 'Atualizados',
  conflict: 'Em conflito',
  unchanged: 'Sem alteração',
  refused: 'Recusados',
  skipped: 'Ignorados',
}

/** "1.200 de 5.000 linhas · tempo restante: cerca de 4 s", or as much of it as is known. */
export function progressDetail({ rows, total, secondsLeft }: ImportProgress): string {
  const parts: string[] = []
  if (rows !== null)
    parts.push(total === null ? counted(rows, 'linha') : `${formatCount(rows)} de ${counted(total, 'linha')}`)
  if (secondsLeft !== null) {
    const left =
      secondsLeft < 90 ? `${Math.max(1, Math.ceil(secondsLeft))} s` : `${Math.round(secondsLeft / 60)} min`
    parts.push(`tempo restante: cerca de ${left}`)
  }
  return parts.join(' · ')
}
