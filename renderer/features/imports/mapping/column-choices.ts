import { ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import {
  entitiesOf,
  RECORD_CHAIN,
  TARGETS,
  type ColumnUse,
  type SheetMapping,
  type Target,
} from '../../../../electron/domain/imports/mapping.ts'

const OFFERED_ORDER = [...RECORD_CHAIN, 'institution', 'pathogen', 'laboratory'] as const

export function targetLabel({ entity, field }: Target): string {
  return `${ENTITIES[entity].label}: ${field.label}`
}

export const FIELD_CHOICES = OFFERED_ORDER.map((entity) => ({
  group: ENTITIES[entity].sheet,
  items: [...TARGETS.values()]
    .filter((target) => target.entity === entity && target.name !== 'extras')
    .map((target) => ({ value: target.id, label: targetLabel(target) })),
}))

export const USE_CHOICES = [
  {
    group: 'Sem campo próprio',
    items: [
      { value: 'ignore', label: 'Não importar' },
      { value: 'test', label: 'Teste de um patógeno' },
      { value: 'extra', label: 'Guardar em outros dados' },
      { value: 'notes', label: 'Guardar nas observações' },
    ],
  },
  ...FIELD_CHOICES,
]

export function choiceOf(use: ColumnUse): string {
  return use.as === 'field' ? use.field : use.as
}

/** A column's use after a new choice. The options of the old one do not carry over. */
export function chosenUse(
  { header, column }: Pick<ColumnUse, 'header' | 'column'>,
  choice: string,
  sheet: SheetMapping,
): ColumnUse {
  const source = { header, column }
  if (choice === 'ignore') return { ...source, as: 'ignore' }
  if (choice === 'test') return { ...source, as: 'test', pathogen: header }
  if (choice !== 'extra' && choice !== 'notes') return { ...source, as: 'field', field: choice }
  const entities = entitiesOf(sheet)
  return {
    ...source,
    as: choice,
    entity: RECORD_CHAIN.find((entity) => entities.includes(entity)) ?? entities[0] ?? 'host',
  }
}

export type ReadUse = Extract<ColumnUse, { as: 'field' | 'test' }>

export function targetOf(use: ReadUse): Target | undefined {
  return TARGETS.get(use.as === 'test' ? 'diagnosis.sample_attribute' : use.field)
}

/** The part of a sheet's mapping that decides which rows are read, so that other edits outdate nothing. */
export function rowsPart({ name, headerRow, only }: SheetMapping): SheetMapping {
  return { name, headerRow, only, skip: false, columns: [], fixed: {} }
}
