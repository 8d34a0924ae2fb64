/** Where a record stands in the workflow, from the most advanced to the least. */
export const STATUSES = {
  concluido: { label: 'Concluído', color: 'green', progress: 100, nextAction: 'Workflow completo!' },
  aguardando_diagnostico: {
    label: 'Aguardando Diagnóstico',
    color: 'blue',
    progress: 66,
    nextAction: 'Realizar diagnóstico laboratorial',
  },
  aguardando_amostra: {
    label: 'Aguardando Amostra',
    color: 'yellow',
    progress: 33,
    nextAction: 'Criar alíquotas ou depositar em coleção',
  },
} as const

export type StatusCode = keyof typeof STATUSES

export const STATUS_CODES = Object.keys(STATUSES) as [StatusCode, ...StatusCode[]]

export interface WorkflowCounts {
  total_aliquotas: number
  total_diagnosticos: number
  tem_colecao: boolean
}

export function statusOf(record: WorkflowCounts): StatusCode {
  if (record.total_diagnosticos > 0) return 'concluido'
  return record.total_aliquotas > 0 || record.tem_colecao ? 'aguardando_diagnostico' : 'aguardando_amostra'
}

export function progressColor(progress: number): string {
  if (progress >= 100) return 'green'
  if (progress >= 75) return 'blue'
  if (progress >= 50) return 'yellow'
  return progress >= 25 ? 'orange' : 'red'
}

export type StepState = 'complete' | 'waiting' | 'unavailable'

export function stepsOf(record: WorkflowCounts): { label: string; state: StepState }[] {
  const hasAliquots = record.total_aliquotas > 0
  return [
    { label: 'Hospedeiro', state: 'complete' },
    { label: 'Amostragem', state: 'complete' },
    { label: 'Alíquotas', state: hasAliquots ? 'complete' : 'unavailable' },
    {
      label: 'Diagnóstico',
      state: record.total_diagnosticos > 0 ? 'complete' : hasAliquots ? 'waiting' : 'unavailable',
    },
  ]
}

export function timelineOf(record: WorkflowCounts): { label: string; done: boolean }[] {
  return [
    { label: 'Coleta', done: true },
    { label: 'Processamento', done: record.total_aliquotas > 0 || record.tem_colecao },
    { label: 'Diagnóstico', done: record.total_diagnosticos > 0 },
  ]
}

/** What the tests that still stand say of a record, from the most telling to the least. */
export const OUTCOMES = ['positivo', 'inconclusivo', 'negativo', 'sem_teste'] as const

export type Outcome = (typeof OUTCOMES)[number]

export const OUTCOME_LABELS: Record<Outcome, string> = {
  positivo: 'Positivo',
  inconclusivo: 'Inconclusivo',
  negativo: 'Negativo',
  sem_teste: 'Sem teste',
}

export interface Tally {
  positives: number
  negatives: number
  inconclusives: number
}

/** One positive makes a record positive; it is negative only when every test is. */
export function outcomeOf({ positives, negatives, inconclusives }: Tally): Outcome {
  if (positives > 0) return 'positivo'
  if (inconclusives > 0) return 'inconclusivo'
  return negatives > 0 ? 'negativo' : 'sem_teste'
}
