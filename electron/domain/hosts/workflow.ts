export const WORKFLOW_STEPS = ['hospedeiro', 'amostragem', 'aliquotas', 'diagnostico'] as const

export type WorkflowStep = (typeof WORKFLOW_STEPS)[number]

export interface HostProgress {
  isDraft: boolean
  samples: number
  aliquots: number
  diagnoses: number
}

const STATUSES = {
  rascunho: { code: 'rascunho', label: 'Rascunho', color: 'gray' },
  parcial: { code: 'parcial', label: 'Parcial', color: 'yellow' },
  completo: { code: 'completo', label: 'Completo', color: 'green' },
}

/** Where a host stands, and what can be done with it next. */
export function hostWorkflow({ isDraft, samples, diagnoses }: HostProgress) {
  const sampled = samples > 0
  return {
    status: STATUSES[isDraft ? 'rascunho' : diagnoses > 0 ? 'completo' : 'parcial'],
    available_steps: {
      hospedeiro: true,
      amostragem: !isDraft,
      aliquotas: sampled,
      diagnostico: sampled,
      colecao: sampled,
    },
    workflow_actions: {
      pode_criar_amostra: !isDraft,
      pode_criar_diagnostico: sampled,
      pode_criar_colecao: sampled,
    },
  }
}

/** The later of the step that was asked for and the one that the data has reached. */
export function currentStep({ samples, aliquots, diagnoses }: HostProgress, asked?: string): WorkflowStep {
  const reached = diagnoses > 0 ? 3 : aliquots > 0 ? 2 : samples > 0 ? 1 : 0
  const index = WORKFLOW_STEPS.findIndex((step) => step === asked)
  return WORKFLOW_STEPS[Math.max(reached, index)] ?? 'hospedeiro'
}
