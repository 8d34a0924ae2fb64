import { AMOUNT_UNITS } from '../../../../domain/catalogue/aliquot.ts'
import { type Entity, ENTITY_NAMES, fieldEntries } from '../../../../domain/catalogue/entities.ts'
import { otherCoordinate } from '../../../../domain/catalogue/field.ts'
import { RANKS } from './staged-row.ts'

const DECLARED: Partial<Record<Entity, string[][]>> = {
  host: [['scientific_name', ...RANKS]],
  aliquot: [...Object.entries(AMOUNT_UNITS), ['freezer', 'rack', 'box', 'box_position']],
}

/** Fields that say one thing together: a stored half beside a file's half is what nobody wrote. */
const GROUPS = new Map(
  ENTITY_NAMES.map((entity) => [
    entity,
    fieldEntries(entity)
      .flatMap(([name, { type, ufField }]): string[][] => {
        if (type === 'latitude') return [[name, otherCoordinate(name)]]
        return type === 'municipality' && ufField ? [[name, ufField]] : []
      })
      .concat(DECLARED[entity] ?? []),
  ]),
)

/** The fields, with those that go together with any of them. */
export function withCompanions(entity: Entity, names: readonly string[]): Set<string> {
  const groups = GROUPS.get(entity)?.filter((group) => group.some((name) => names.includes(name))) ?? []
  return new Set([...names, ...groups.flat()])
}
