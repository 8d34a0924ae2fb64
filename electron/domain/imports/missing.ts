import { ENTITIES, type Entity } from '../catalogue/entities.ts'
import { entitiesOf, TARGETS, type SheetMapping, type Target } from './mapping.ts'

/** Any of these identifies a host. */
export const HOST_IDS = ['other_catalog_numbers', 'catalog_number', 'uuid']

/** Whether rows of `entity` name their parent in a column, because the same row does not describe it. */
export function needsReference(entity: Entity, entities: readonly Entity[]): boolean {
  if (entity === 'sample') return !entities.includes('host')
  if (entity === 'aliquot') return !entities.includes('sample')
  return entity === 'diagnosis' && !entities.includes('sample') && !entities.includes('aliquot')
}

/** The fields that the sheet's rows need, and that have neither a column nor a fixed value. */
export function missingTargets(sheet: SheetMapping): Target[] {
  const entities = entitiesOf(sheet)
  const given = new Set(Object.keys(sheet.fixed).filter((id) => sheet.fixed[id] !== ''))
  for (const use of sheet.columns) {
    if (use.as === 'field' && (use.part === undefined || use.part === 'year')) given.add(use.field)
    if (use.as === 'test') given.add('diagnosis.patogeno_scientific_name').add('diagnosis.sample_attribute')
  }
  return [...TARGETS.values()].filter(({ id, entity, name, field }) => {
    if (given.has(id) || !entities.includes(entity)) return false
    if (id === 'host.other_catalog_numbers') return !HOST_IDS.some((other) => given.has(`host.${other}`))
    return (
      field.required === 'import' &&
      (!(name in ENTITIES[entity].references) || needsReference(entity, entities))
    )
  })
}
