import { DEPOSIT_EXTRAS } from '../../../electron/domain/deposit/row.ts'
import { useCapability } from '../app-state.ts'

/** False on a base server, which has no place for the fields and actions that go beyond the base API. */
export function useExtras(): boolean {
  return useCapability(DEPOSIT_EXTRAS)
}

/** The cached reads that any deposit write may outdate. */
export const OUTDATED = [
  'hosts.',
  'samples.',
  'aliquots.',
  'diagnoses.',
  'deposit.',
  'records.',
  'statistics',
  'storage',
  'map',
]
