import { ALIQUOT_DEFAULTS } from '../../../domain/aliquots/schemas.ts'

/** An amount that comes with no unit is in the stored one, or else in the default one. */
export function withDefaultUnits(
  body: Record<string, unknown>,
  stored?: { sample_size_unit_volume?: unknown; sample_size_unit_weight?: unknown },
): Record<string, unknown> {
  const filled = { ...body }
  const { sample_size_unit_volume: volume, sample_size_unit_weight: weight } = ALIQUOT_DEFAULTS
  if ((body.sample_size_value_volume ?? body.volumeAliquota ?? '') !== '')
    filled.sample_size_unit_volume ||= body.unidadeVolume || (stored?.sample_size_unit_volume ?? volume)
  if ((body.sample_size_value_weight ?? body.pesoAliquota ?? '') !== '')
    filled.sample_size_unit_weight ||= body.unidadePeso || (stored?.sample_size_unit_weight ?? weight)
  return filled
}
