import { stepSeries } from '../series.ts'
import type { TypedForm } from './drafts.ts'
import type { DepositEntity } from './row.ts'
import { pickTyped, textOf } from './typed-form.ts'

/** What stays the same from one row to the next through a day's work, and so can be repeated. */
export const CARRIED = {
  host: [
    'institution_code',
    'project',
    'state_province',
    'municipality',
    'place_name',
    'locality',
    'decimal_latitude',
    'decimal_longitude',
    'in_situ',
    'ex_situ',
    'event_date',
    'sampling_protocol',
    'sampling_effort',
    'sis_bio',
    'ceua',
    'identified_by',
    'identification_method',
  ],
  sample: ['recorded_by', 'transport'],
  diagnosis: [
    'institution_name_input',
    'storage_location',
    'state_province',
    'municipality',
    'decimal_latitude',
    'decimal_longitude',
    'preparations',
  ],
  aliquot: [
    'sample_size_value_volume',
    'sample_size_unit_volume',
    'sample_size_value_weight',
    'sample_size_unit_weight',
    'preparations',
    'storage_location',
    'pathway',
    'locality',
    'event_date',
    'arctos',
  ],
} as const

/** What the next row of its kind starts with. After the host MZ-012 comes MZ-013. A tube's date is its own day's. */
export function carriedOver(entity: DepositEntity, form: TypedForm): TypedForm {
  const kept = pickTyped(form, CARRIED[entity])
  if (entity === 'aliquot') delete kept.event_date
  const id = entity === 'host' ? textOf(form.other_catalog_numbers) : ''
  const next = stepSeries(id, 1)
  return next === id ? kept : { ...kept, other_catalog_numbers: next }
}
