import { formatDate } from '../parse/date.ts'
import { checkPointInUf } from '../places/outlines.ts'
import { checkPointNearSeat } from '../places/reach.ts'
import { type Entity, ENTITY_NAMES, fieldEntries, type LooseValues } from './entities.ts'
import { otherCoordinate } from './field.ts'

export interface Warning {
  field: string
  code:
    | 'point-outside-uf'
    | 'point-far-from-seat'
    | 'zero-measure'
    | 'ct-too-high'
    | 'date-before-parent'
    | 'ct-contradicts-result'
  message: string
}

const EARLIER: Partial<Record<Entity, string>> = {
  sample: 'A data da coleta é anterior à da captura',
  aliquot: 'A data da alíquota é anterior à da coleta',
  diagnosis: 'A data do diagnóstico é anterior à da coleta',
}

/** The names of the fields that make each point. */
const POINTS = new Map(
  ENTITY_NAMES.map((entity) => [
    entity,
    fieldEntries(entity)
      .filter(([, field]) => field.type === 'latitude')
      .map(([name, { ufField = '' }]) => ({
        uf: ufField,
        municipality:
          fieldEntries(entity).find(
            ([, other]) => other.type === 'municipality' && other.ufField === ufField,
          )?.[0] ?? '',
        latitude: name,
        longitude: otherCoordinate(name),
      })),
  ]),
)

/** A weight or a length of 0 is how people write that they took none. A height above the ground may be 0. */
const MEASURES = new Map(
  ENTITY_NAMES.map((entity) => [
    entity,
    fieldEntries(entity).filter(([name]) => /^(?:measurement|sample_size)_value_/.test(name)),
  ]),
)
/** No qPCR runs for more cycles. */
const HIGHEST_CT = 60

function doubtfulNumbers(entity: Entity, values: LooseValues): Warning[] {
  const warnings: Warning[] = []
  for (const [field, { label }] of MEASURES.get(entity) ?? []) {
    if (values[field] !== 0) continue
    warnings.push({
      field,
      code: 'zero-measure',
      message: `${label} é 0. Se não houve medida, deixe em branco.`,
    })
  }
  if (entity === 'diagnosis' && typeof values.ct === 'number' && values.ct > HIGHEST_CT) {
    const message = `Ct ${String(values.ct).replace('.', ',')} passa de ${HIGHEST_CT}. Confira se falta a vírgula.`
    warnings.push({ field: 'ct', code: 'ct-too-high', message })
  }
  return warnings
}

/** Compares at the coarser of the two precisions: "2009" is not before "2009-04-05". */
export function isBefore(date: string, other: string): boolean {
  return date < other && !other.startsWith(date)
}

/** Laboratories put their cut-off between these two, so only a Ct outside them speaks against a result. */
const [LOWEST_CUT_OFF, HIGHEST_CUT_OFF] = [35, 40]

/** Why a Ct speaks against the result, or null. A Ct of 0 is how some instruments write "none". */
export function ctContradiction(result: unknown, ct: unknown): string | null {
  if (typeof ct !== 'number' || ct <= 0) return null
  const shown = String(ct).replace('.', ',')
  if (result === 'negativo' && ct < LOWEST_CUT_OFF)
    return `O resultado é negativo, mas Ct ${shown} indica amplificação. Confira os dois.`
  if (result === 'positivo' && ct > HIGHEST_CUT_OFF)
    return `O resultado é positivo, mas Ct ${shown} passa de ${HIGHEST_CUT_OFF}. Confira os dois.`
  return null
}

/** What is probably a slip but may be true, and so never stops a save. `parentDate` is the capture's or the sampling's. */
export function checkWarnings(entity: Entity, values: LooseValues, parentDate?: string | null): Warning[] {
  const warnings = doubtfulNumbers(entity, values)
  for (const point of POINTS.get(entity) ?? []) {
    const { [point.uf]: uf, [point.latitude]: latitude, [point.longitude]: longitude } = values
    if (typeof uf !== 'string' || typeof latitude !== 'number' || typeof longitude !== 'number') continue
    const message = checkPointInUf(uf, latitude, longitude)
    if (message) warnings.push({ field: point.latitude, code: 'point-outside-uf', message })
    const municipality = values[point.municipality]
    const far =
      !message &&
      typeof municipality === 'string' &&
      checkPointNearSeat(uf, municipality, latitude, longitude)
    if (far) warnings.push({ field: point.latitude, code: 'point-far-from-seat', message: far })
  }
  const date = values.event_date
  if (EARLIER[entity] && parentDate && typeof date === 'string' && isBefore(date, parentDate)) {
    warnings.push({
      field: 'event_date',
      code: 'date-before-parent',
      message: `${EARLIER[entity]} (${formatDate(parentDate)}).`,
    })
  }
  const contradiction = entity === 'diagnosis' && ctContradiction(values.sample_attribute, values.ct)
  if (contradiction) warnings.push({ field: 'ct', code: 'ct-contradicts-result', message: contradiction })
  return warnings
}
