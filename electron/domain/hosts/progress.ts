import type { TypedForm } from '../deposit/drafts.ts'
import { isFilled } from '../deposit/typed-form.ts'

const KEY_FIELDS = [
  'institution_code',
  'other_catalog_numbers',
  'scientific_name',
  'sex',
  'state_province',
  'municipality',
  'locality',
  'event_date',
  'vitality',
  'pathway',
]

export const HOST_SECTIONS = 6

/** Three sections are always open; a species opens the biometrics, and a condition opens the signs and the destination. */
export function hostProgress(form: TypedForm): { percent: number; sections: number } {
  return {
    percent: Math.round((100 * KEY_FIELDS.filter((name) => isFilled(form[name])).length) / KEY_FIELDS.length),
    sections: 3 + (isFilled(form.scientific_name) ? 1 : 0) + (isFilled(form.vitality) ? 2 : 0),
  }
}
