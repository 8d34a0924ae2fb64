export const DEPOSIT_TABS = ['hospedeiro', 'amostragem', 'aliquotas', 'diagnostico'] as const

export type DepositTab = (typeof DEPOSIT_TABS)[number]

export interface DepositPlace {
  hostId?: number | null
  sampleId?: number | null
  tab?: DepositTab
}

export function depositLink({ hostId, sampleId, tab }: DepositPlace): string {
  const query = new URLSearchParams()
  if (hostId) query.set('hospedeiro', String(hostId))
  if (sampleId) query.set('amostra', String(sampleId))
  if (tab) query.set('aba', tab)
  return `/hospedeiro?${query}`
}

/** The deposit page at a new sample of a saved host. */
export function addSampleLink(hostId: number): string {
  return depositLink({ hostId, tab: 'amostragem' })
}

/** A test run that starts with the tubes of these records. */
export function testRunLink(recordIds: readonly number[] = []): string {
  return recordIds.length > 0 ? `/corrida?registros=${recordIds.join(',')}` : '/corrida'
}

/** The state of a navigation to the list that follows a save. */
export const AFTER_SAVING = 'after-saving'
