import type { Values } from '../catalogue/entities.ts'
import { formatDecimal } from '../catalogue/format-field.ts'

/** "200 μL", "0,5 g", both, or ''. */
export function amountOf(aliquot: Values<'aliquot'>): string {
  const amounts = [
    [aliquot.sample_size_value_volume, aliquot.sample_size_unit_volume],
    [aliquot.sample_size_value_weight, aliquot.sample_size_unit_weight],
  ] as const
  return amounts
    .flatMap(([value, unit]) => (value === null ? [] : `${formatDecimal(value)} ${unit ?? ''}`))
    .join(', ')
}
