import { formatDate } from '../parse/date.ts'
import { checkPointInUf } from '../places/outlines.ts'
import { type Entity, ENTITY_NAMES, fieldEntries, type LooseValues } from './entities.ts'
import { otherCoordinate } from './field.ts'

export interface Warning {
  field: string
  code: 'point-outside-uf' | 'date-before-parent'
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
        latitude: name,
        longitude: otherCoordinate(name),
      })),
  ]),
)

/** Compares at the coarser of the two precisions: "2009" is not before "2009-04-05". */
export function isBefore(date: string, other: string): boolean {
  return date < other && !other.startsWith(date)
}

/** What is probably a slip but may be true, and so never stops a save. `parentDate` is the capture's or the sampling's. */
export function checkWarnings(entity: Entity, values: LooseValues, parentDate?: string | null): Warning[] {
  const warnings: Warning[] = []
  for (const point of POINTS.get(entity) ?? []) {
    const { [point.uf]: uf, [point.latitude]: latitude, [point.longitude]: longitude } = values
    if (typeof uf !== 'string' || typeof latitude !== 'number' || typeof longitude !== 'number') continue
    const message = checkPointInUf(uf, latitude, longitude)
    if (message) warnings.push({ field: point.latitude, code: 'point-outside-uf', message })
  }
  const date = values.event_date
  if (EARLIER[entity] && parentDate && typeof date === 'string' && isBefore(date, parentDate)) {
    warnings.push({
      field: 'event_date',
      code: 'date-before-parent',
      message: `${EARLIER[entity]} (${formatDate(parentDate)}).`,
    })
  }
  return warnings
}
