/*
 * How the entities hang together, and how a row is recognised. For example, a sample belongs to a host through
 * `host_id`, keeps its `material_sample_id` for ever, and without that id is known by its type, body part and date.
 */
import { AMOUNT_UNITS } from './aliquot.ts'
import { type Entity, ENTITY_NAMES, fieldEntries, type FieldName } from './entities.ts'
import { otherCoordinate } from './field.ts'
import { RANKS } from './host.ts'

/** The columns that hold another row's id, and that row's entity. */
export const LINKS = {
  host_id: 'host',
  sample_id: 'sample',
  aliquot_id: 'aliquot',
  supersedes_id: 'diagnosis',
} as const satisfies Record<string, Entity>

export type Link = keyof typeof LINKS

interface Structure<Name extends string = string> {
  /** The row that this one belongs to: the column that holds it, and the sheet's column that names it. */
  parent: { entity: Entity; column: Link; reference: string } | null
  /** Every link of the row, its parent's first. */
  links: readonly Link[]
  /** The fields that hold a name from a shared list, and that list. */
  cites: Partial<Record<Name, Entity>>
  /** What people call the row by. */
  name: Name
  /** Never changes, like the UUID: it is on labels and in other installations' files. */
  permanentId: Name | null
  /** What tells a row from the others of its parent, when it comes with no UUID or permanent id. */
  key: readonly (Name | Link)[]
  /** A file that changes one of these may well be about another animal or another test. */
  protectedFields: readonly Name[]
  /** Fields that say one thing together. Points and municipalities are left out: `withCompanions` finds them by type. */
  companions: readonly (readonly Name[])[]
}

function sharedList<Name extends string>(name: Name): Structure<Name> {
  return {
    parent: null,
    links: [],
    cites: {},
    name,
    permanentId: null,
    key: [name],
    protectedFields: [],
    companions: [],
  }
}

export const STRUCTURE: Record<Entity, Structure> = {
  institution: sharedList('institution_code'),
  pathogen: sharedList('scientific_name'),
  laboratory: sharedList('laboratorio'),
  host: {
    parent: null,
    links: [],
    cites: { institution_code: 'institution' },
    name: 'catalog_number',
    permanentId: 'catalog_number',
    key: ['other_catalog_numbers', 'institution_code', 'project'],
    protectedFields: ['scientific_name', 'original_scientific_name', 'event_date'],
    companions: [['scientific_name', ...RANKS]],
  },
  sample: {
    parent: { entity: 'host', column: 'host_id', reference: 'hospedeiro' },
    links: ['host_id'],
    cites: {},
    name: 'material_sample_id',
    permanentId: 'material_sample_id',
    key: ['material_sample', 'body_part', 'event_date'],
    protectedFields: [],
    companions: [],
  },
  aliquot: {
    parent: { entity: 'sample', column: 'sample_id', reference: 'material_sample_id' },
    links: ['sample_id'],
    cites: {},
    name: 'material_entity',
    permanentId: 'tube_id',
    key: ['material_entity'],
    protectedFields: [],
    companions: [
      ...(Object.entries(AMOUNT_UNITS) as FieldName<'aliquot'>[][]),
      ['freezer', 'rack', 'box', 'box_position'],
    ],
  },
  diagnosis: {
    parent: { entity: 'sample', column: 'sample_id', reference: 'material_sample_id' },
    links: ['sample_id', 'aliquot_id', 'supersedes_id'],
    cites: { patogeno_scientific_name: 'pathogen' },
    name: 'diagnostico_id',
    permanentId: 'diagnostico_id',
    key: ['aliquot_id', 'patogeno_scientific_name', 'diagnostic_technique', 'event_date', 'run'],
    protectedFields: ['sample_attribute'],
    companions: [],
  },
  tube_event: {
    parent: { entity: 'sample', column: 'sample_id', reference: 'tube_id' },
    links: ['sample_id', 'aliquot_id'],
    cites: {},
    name: 'uuid',
    permanentId: null,
    key: [],
    protectedFields: [],
    companions: [],
  },
  // These name each other, and their tubes, by UUID, which is all that tells one from another.
  shipment: { ...sharedList('code'), key: [] },
  shipment_item: { ...sharedList('aliquot_uuid'), key: [] },
  pool: { ...sharedList('code'), permanentId: 'code', key: [] },
  pool_member: { ...sharedList('aliquot_uuid'), key: [] },
  pool_result: {
    ...sharedList('patogeno_scientific_name'),
    cites: { patogeno_scientific_name: 'pathogen' },
    key: [],
  },
} satisfies { [E in Entity]: Structure<FieldName<E>> }

/** The columns that point at a row of `target`, by its id or, for a shared list, by its name. */
export function referencesTo(target: Entity): { entity: Entity; column: string; by: 'id' | 'name' }[] {
  return ENTITY_NAMES.flatMap((entity) => {
    const { links, cites } = STRUCTURE[entity]
    return [
      ...links
        .filter((column) => LINKS[column] === target)
        .map((column) => ({ entity, column, by: 'id' as const })),
      ...Object.keys(cites)
        .filter((column) => cites[column] === target)
        .map((column) => ({ entity, column, by: 'name' as const })),
    ]
  })
}

const COMPANIONS = new Map(
  ENTITY_NAMES.map((entity) => [
    entity,
    fieldEntries(entity)
      .flatMap(([name, { type, ufField }]): (readonly string[])[] => {
        if (type === 'latitude') return [[name, otherCoordinate(name)]]
        return type === 'municipality' && ufField ? [[name, ufField]] : []
      })
      .concat(STRUCTURE[entity].companions),
  ]),
)

/** The fields, with those that go together with any of them: a stored latitude beside a file's longitude is nobody's point. */
export function withCompanions(entity: Entity, names: readonly string[]): Set<string> {
  const groups = COMPANIONS.get(entity)?.filter((group) => group.some((name) => names.includes(name))) ?? []
  return new Set([...names, ...groups.flat()])
}
