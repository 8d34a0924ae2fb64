import { fold } from '../text.ts'

export type BiometricsGroup = 'bat' | 'mammal' | 'bird' | 'herp' | 'basic'

const BY_CLASS = new Map<string, BiometricsGroup>([
  ['mammalia', 'mammal'],
  ['mamiferos', 'mammal'],
  ['mamifero', 'mammal'],
  ['aves', 'bird'],
  ['ave', 'bird'],
  ['reptilia', 'herp'],
  ['repteis', 'herp'],
  ['reptil', 'herp'],
  // Checklists that do not accept Reptilia rank these as classes.
  ['squamata', 'herp'],
  ['testudines', 'herp'],
  ['crocodylia', 'herp'],
  ['amphibia', 'herp'],
  ['anfibios', 'herp'],
  ['anfibio', 'herp'],
])

/** Which measurements a host of this class and order is given. */
export function biometricsGroup(taxon: { classe?: string | null; order?: string | null }): BiometricsGroup {
  if (['chiroptera', 'quiropteros'].includes(fold(taxon.order ?? ''))) return 'bat'
  return BY_CLASS.get(fold(taxon.classe ?? '')) ?? 'basic'
}

/** The host fields that each group adds to sex, age class, weight and total length. */
export const GROUP_MEASUREMENTS = {
  bat: ['measurement_value_wingspan', 'measurement_value_antd'],
  bird: [
    'measurement_value_ccab',
    'measurement_value_cb',
    'measurement_value_ctar',
    'measurement_value_wingspan',
  ],
  mammal: ['measurement_value_ccab', 'measurement_value_ccau', 'measurement_value_height'],
  herp: ['measurement_value_ccab', 'measurement_value_ccau', 'measurement_value_crc'],
  basic: [],
} as const satisfies Record<BiometricsGroup, readonly string[]>
