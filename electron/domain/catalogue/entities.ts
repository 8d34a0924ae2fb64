import { ALIQUOT_FIELDS } from './aliquot.ts'
import { DIAGNOSIS_FIELDS } from './diagnosis.ts'
import { INSTITUTION_FIELDS, LABORATORY_FIELDS, PATHOGEN_FIELDS } from './directory.ts'
import { type Field, type Fields, type FieldValue, type FieldValues, isHidden } from './field.ts'
import { HOST_FIELDS } from './host.ts'
import { POOL_FIELDS, POOL_MEMBER_FIELDS, POOL_RESULT_FIELDS } from './pool.ts'
import { SAMPLE_FIELDS } from './sample.ts'
import { SHIPMENT_FIELDS, SHIPMENT_ITEM_FIELDS } from './shipment.ts'
import { TUBE_EVENT_FIELDS } from './tube-event.ts'

interface EntityDefinition {
  label: string
  /** The sheet's name in a workbook. */
  sheet: string
  /** The key in the JSON export and in import summaries. */
  key: string
  fields: Fields
  /** Columns of a sheet that point at another row. The database holds them as foreign keys. */
  references: Fields
  /** Nobody types it in a sheet: the template leaves it out, and an export has its sheet only when there are rows. */
  exportOnly?: boolean
}

const SAMPLE_REFERENCE = {
  material_sample_id: {
    type: 'id',
    label: 'ID da amostra',
    formName: 'materialSampleID',
    max: 120,
    headers: ['amostra', 'id amostra', 'material_sample_id_input', 'sampleID'],
    required: 'import',
    missing: 'ID da amostra é obrigatório',
  },
} as const satisfies Fields

/** In the order of a workbook's sheets. */
export const ENTITIES = {
  institution: {
    label: 'Instituição',
    sheet: 'Instituições',
    key: 'instituicoes',
    fields: INSTITUTION_FIELDS,
    references: {},
  },
  host: {
    label: 'Hospedeiro',
    sheet: 'Hospedeiros',
    key: 'hospedeiros',
    fields: HOST_FIELDS,
    references: {},
  },
  sample: {
    label: 'Amostra',
    sheet: 'Amostras',
    key: 'amostras',
    fields: SAMPLE_FIELDS,
    references: {
      hospedeiro: {
        type: 'id',
        label: 'Hospedeiro',
        formName: 'catalogNumber',
        headers: [
          'ID Hospedeiro',
          'id do hospedeiro',
          'número de catálogo',
          'hospedeiro_catalog_number',
          'otherCatalogNumbers',
        ],
        required: 'import',
        missing: 'Catalog Number é obrigatório',
      },
      // A lab's own host id is unique only within these two.
      institution_code: { type: 'text', label: 'Instituição do hospedeiro', headers: ['instituição'] },
      project: { type: 'text', label: 'Projeto do hospedeiro', headers: ['projeto'] },
    },
  },
  aliquot: {
    label: 'Alíquota',
    sheet: 'Alíquotas',
    key: 'aliquotas',
    fields: ALIQUOT_FIELDS,
    references: {
      ...SAMPLE_REFERENCE,
      box_grid: { type: 'id', label: 'Grade da caixa' },
      box_uuid: { type: 'uuid', label: 'UUID da caixa', generated: true },
    },
  },
  diagnosis: {
    label: 'Diagnóstico',
    sheet: 'Diagnósticos',
    key: 'diagnosticos',
    fields: DIAGNOSIS_FIELDS,
    references: {
      ...SAMPLE_REFERENCE,
      material_entity: {
        type: 'integer',
        label: 'Número da alíquota',
        formName: 'numeroAliquota',
        headers: ['alíquota'],
      },
      tube_id: { type: 'id', label: 'Código da etiqueta', max: 150 },
      supersedes: { type: 'id', label: 'Substitui o diagnóstico' },
    },
  },
  pathogen: {
    label: 'Patógeno',
    sheet: 'Patógenos',
    key: 'patogenos',
    fields: PATHOGEN_FIELDS,
    references: {},
  },
  laboratory: {
    label: 'Laboratório',
    sheet: 'Laboratórios',
    key: 'laboratorios',
    fields: LABORATORY_FIELDS,
    references: {},
  },
  tube_event: {
    label: 'Evento do tubo',
    sheet: 'Eventos dos tubos',
    key: 'eventos_dos_tubos',
    fields: TUBE_EVENT_FIELDS,
    references: { tube_id: { type: 'id', label: 'Código da etiqueta', max: 150, required: 'import' } },
    exportOnly: true,
  },
  shipment: {
    label: 'Remessa',
    sheet: 'Remessas',
    key: 'remessas',
    fields: SHIPMENT_FIELDS,
    references: {},
    exportOnly: true,
  },
  shipment_item: {
    label: 'Tubo de remessa',
    sheet: 'Tubos das remessas',
    key: 'tubos_das_remessas',
    fields: SHIPMENT_ITEM_FIELDS,
    references: {
      shipment_code: { type: 'id', label: 'Código da remessa' },
      tube_id: { type: 'id', label: 'Código da etiqueta', max: 150, required: 'import' },
    },
    exportOnly: true,
  },
  pool: {
    label: 'Pool',
    sheet: 'Pools',
    key: 'pools',
    fields: POOL_FIELDS,
    references: {},
    exportOnly: true,
  },
  pool_member: {
    label: 'Tubo de pool',
    sheet: 'Tubos dos pools',
    key: 'tubos_dos_pools',
    fields: POOL_MEMBER_FIELDS,
    references: {
      pool_code: { type: 'id', label: 'Código do pool' },
      tube_id: { type: 'id', label: 'Código da etiqueta', max: 150, required: 'import' },
    },
    exportOnly: true,
  },
  pool_result: {
    label: 'Resultado de pool',
    sheet: 'Resultados dos pools',
    key: 'resultados_dos_pools',
    fields: POOL_RESULT_FIELDS,
    references: { pool_code: { type: 'id', label: 'Código do pool' } },
    exportOnly: true,
  },
} as const satisfies Record<string, EntityDefinition>

export type Entity = keyof typeof ENTITIES

export const ENTITY_NAMES = Object.keys(ENTITIES) as [Entity, ...Entity[]]

export function isExportOnly(entity: Entity): boolean {
  return 'exportOnly' in ENTITIES[entity]
}

export const TEMPLATE_ENTITIES = ENTITY_NAMES.filter((entity) => !isExportOnly(entity))

export type FieldsOf<E extends Entity> = (typeof ENTITIES)[E]['fields']
export type FieldName<E extends Entity> = keyof FieldsOf<E> & string

/** An entity's parsed values, under their wire names. */
export type Values<E extends Entity> = {
  -readonly [K in keyof FieldsOf<E>]:
    (FieldsOf<E>[K] extends Field ? FieldValues[FieldsOf<E>[K]['type']] : never) | null
}

/** Values of an entity known only at run time. */
export type LooseValues = Record<string, FieldValue | undefined>

export function fieldsOf(entity: Entity): Fields {
  return ENTITIES[entity].fields
}

const ENTRIES = new Map(ENTITY_NAMES.map((entity) => [entity, Object.entries(fieldsOf(entity))]))

export function fieldEntries(entity: Entity): readonly (readonly [string, Field])[] {
  return ENTRIES.get(entity) ?? []
}

/** On each exported row: the UUID of the last change set that the export saw. It is never stored. */
const STAMP = {
  export_stamp: { type: 'uuid', label: 'Marca da exportação', generated: true },
} as const satisfies Fields

/** Every column that the entity's sheet can have: its references, its fields and an export's stamp. */
export function sheetFieldsOf(entity: Entity): Fields {
  return { ...ENTITIES[entity].references, ...ENTITIES[entity].fields, ...STAMP }
}

/** A copy of `values` without the names of people, notes and extra values, for someone who does not own the record. */
export function withoutPeople<T extends object>(entity: Entity, values: T): T {
  const hidden = fieldEntries(entity).filter(([name, field]) => isHidden(field) && name in values)
  return { ...values, ...Object.fromEntries(hidden.map(([name]) => [name, null])) }
}

/** A null for each name. V8 keeps an object built key by key as a hash table, several times slower than a parsed one. */
export function blankValues(names: readonly string[]): LooseValues {
  return JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, null])))) as LooseValues
}
