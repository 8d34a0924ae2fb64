import { type Entity, fieldsOf } from '../../../electron/domain/catalogue/entities.ts'
import type { Field, FieldType } from '../../../electron/domain/catalogue/field.ts'
import { labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import { municipalitiesOf } from '../../../electron/domain/places/municipalities.ts'
import { findState, STATES } from '../../../electron/domain/places/states.ts'
import { splitNames } from '../../../electron/domain/taxonomy/name-index.ts'
import { fold } from '../../../electron/domain/text.ts'
import { type Lists, starts } from './lists.ts'
import type { Completion, GridColumn } from './model.ts'
import { readCell } from './read-cells.ts'

const MAX_OPTIONS = 20
const NOTHING: Completion = { options: [], certain: false }

function completeAmong(names: readonly string[], text: string): Completion {
  const key = fold(text)
  const starting = names.filter((name) => starts(name, key.split(' ')))
  const holding = key.length < 3 ? [] : names.filter((name) => fold(name).includes(key))
  const options = [...new Set([...starting, ...holding])]
    .slice(0, MAX_OPTIONS)
    .map((name) => ({ text: name }))
  return { options, certain: key !== '' && starting.length === 1 }
}

/** A genus is an identification too, so it takes the start of both words to be certain of a species. */
function completeSpecies(text: string, lists: Lists): Completion {
  const typed = fold(text).split(' ')
  if (text.trim().length < 2 || (typed.length > 1 && lists.matchTaxon(text).status !== 'unlisted'))
    return NOTHING
  const found = lists.searchTaxa(text)
  const starting = found.filter((taxon) => starts(taxon.scientific_name, typed))
  return {
    options: [...new Set([...starting, ...found])]
      .slice(0, MAX_OPTIONS)
      .map((taxon) => ({ text: taxon.scientific_name, detail: splitNames(taxon.vernacular_name)[0] })),
    certain: starting.length === 1 && typed.length > 1 && typed[1] !== 'sp',
  }
}

function choicesOf(field: Field, lists: Lists, uf: string): readonly string[] {
  if (field.vocabulary) return lists.vocabularies[field.vocabulary].map(({ label }) => label)
  if (field.type === 'boolean') return ['Sim', 'Não']
  if (field.type === 'uf') return STATES.map(({ name }) => name)
  return field.type === 'municipality' ? municipalitiesOf(uf).map(({ name }) => name) : []
}

/** What to offer for a cell's text. One that already means something is left alone. */
export function completeField(field: Field, text: string, lists: Lists, uf = ''): Completion {
  if (field.type === 'taxon') return completeSpecies(text, lists)
  const choices = choicesOf(field, lists, uf)
  if (choices.length === 0 || (text.trim() !== '' && readCell(field, text, lists, uf).ok)) return NOTHING
  return completeAmong(choices, text)
}

const WIDTHS: Partial<Record<FieldType, number>> = {
  taxon: 176,
  municipality: 170,
  longtext: 220,
  text: 160,
  enum: 96,
  id: 104,
  uf: 60,
}

/** The columns for the named fields. `uf` is where to look for municipalities when a row does not say. */
export function catalogueColumns(
  entity: Entity,
  names: readonly string[],
  lists: Lists,
  uf?: string,
): GridColumn[] {
  return names.flatMap((key): GridColumn[] => {
    const field = fieldsOf(entity)[key]
    if (!field || field.type === 'extras') return []
    const label = labelWithUnit(field)
    // The heading has two lines.
    const width = Math.max(WIDTHS[field.type] ?? 72, Math.round(label.length * 3.7) + 16)
    return [
      {
        key,
        label,
        field,
        width,
        readOnly: field.generated,
        complete: (text, { cells }) =>
          completeField(field, text, lists, findState(cells[field.ufField ?? ''] ?? '')?.uf ?? uf),
      },
    ]
  })
}
