import { ENTITIES, type Entity } from '../catalogue/entities.ts'
import { entitiesOf, TARGETS, type SheetMapping, type Target } from './mapping.ts'

/** Any of these identifies a host. */
export const HOST_IDS = ['other_catalog_numbers', 'catalog_number', 'uuid']

export const OWN_HOST_ID = 'host.other_catalog_numbers'

/** Whether rows of `entity` name their parent in a column, because the same row does not describe it. */
export function needsReference(entity: Entity, entities: readonly Entity[]): boolean {
  if (entity === 'sample') return !entities.includes('host')
  if (entity === 'aliquot') return !entities.includes('sample')
  return entity === 'diagnosis' && !entities.includes('sample') && !entities.includes('aliquot')
}

/** A fixed value for one of these would make one animal of all the rows. */
export function isHostId(targetId: string): boolean {
  return HOST_IDS.some((name) => targetId === `host.${name}`)
}

/** The fields that the sheet's rows need, and that have neither a column nor a fixed value. */
export function missingTargets(sheet: SheetMapping): Target[] {
  const entities = entitiesOf(sheet)
  const given = new Set(Object.keys(sheet.fixed).filter((id) => sheet.fixed[id] !== '' && !isHostId(id)))
  if (sheet.numberRows) given.add(OWN_HOST_ID)
  for (const use of sheet.columns) {
    if (use.as === 'field' && (use.part === undefined || use.part === 'year')) given.add(use.field)
    if (use.as === 'test') given.add('diagnosis.sample_attribute')
    if (use.as === 'test' && use.pathogen) given.add('diagnosis.patogeno_scientific_name')
  }
  return [...TARGETS.values()].filter(({ id, entity, name, field }) => {
    if (given.has(id) || !entities.includes(entity)) return false
    if (id === OWN_HOST_ID) return !HOST_IDS.some((other) => given.has(`host.${other}`))
    return (
      field.required === 'import' &&
      (!(name in ENTITIES[entity].references) || needsReference(entity, entities))
    )
  })
}
