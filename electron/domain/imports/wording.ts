import type { Entity } from '../catalogue/entities.ts'
import { counted, formatCount } from '../counts.ts'
import { CONFLICTS, isQuestion, type Outcome, type RowReport } from './outcomes.ts'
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

const ANSWERS: Partial<Record<Entity, { same: string; new: string }>> = {
  host: { same: 'Mesmo animal', new: 'Novo animal' },
  sample: { same: 'Mesma amostra', new: 'Nova amostra' },
  aliquot: { same: 'Mesmo tubo', new: 'Novo tubo' },
  diagnosis: { same: 'Mesmo teste', new: 'Novo teste' },
}

export function decisionLabels(entity: Entity) {
  return {
    accept: 'Usar a planilha',
    keep: 'Manter o gravado',
    same: 'Mesmo registro',
    new: 'Novo registro',
    ...ANSWERS[entity],
  }
}

/** Why a row is held back: a sentence for each value in conflict, or one for the question. */
export function heldReasons({ entity, record, changes }: Pick<RowReport, 'entity' | 'record' | 'changes'>) {
  const held = 'A linha fica retida até ser confirmada.'
  if (isQuestion({ changes })) {
    const labels = decisionLabels(entity)
    const pairs = changes.map(
      ({ label, before, after }) => `${label}: "${before}" gravado, "${after}" no arquivo`,
    )
    const message = `${labels.same} ou ${labels.new.toLowerCase()}? A linha se parece com ${record} (${pairs.join('; ')}). ${held}`
    return [{ field: changes[0]?.field ?? null, code: 'conflict-similar', message }]
  }
  return changes.flatMap(({ field, label, before, after, conflict }) => {
    if (!conflict) return []
    const why = conflict === 'protected' ? '' : `, ${CONFLICTS[conflict]}`
    const what =
      conflict === 'removed'
        ? 'o registro foi excluído à mão, e o arquivo o traz de volta'
        : `${label} está como "${before}"${why}, e o arquivo traz "${after}"`
    return [
      {
        field: field || null,
        code: `conflict-${conflict}`,
        message: `Conflito em ${record}: ${what}. ${held}`,
      },
    ]
  })
}
