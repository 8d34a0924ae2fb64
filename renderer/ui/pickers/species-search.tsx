import { TAXON_SEARCH, type Classification, type Taxon } from '../../../electron/domain/taxonomy/schemas.ts'
import { call } from '../call.ts'
import { useCall } from '../use-call.ts'
import type { PickerProps } from './picker.tsx'
import { NameSearch } from './name-search.tsx'
import { useNameSearch } from './use-name-search.ts'

/** The host fields that follow from the species, as a form holds them. */
export type ClassificationValues = Record<keyof Classification, string>

function asValues(known: Classification | null): ClassificationValues {
  return {
    vernacular_name: known?.vernacular_name ?? '',
    classe: known?.classe ?? '',
    order: known?.order ?? '',
    family: known?.family ?? '',
    genus: known?.genus ?? '',
  }
}

function describe({ vernacular_name, family, classe, matched_name }: Taxon): string {
  return [vernacular_name, family ?? classe, matched_name && `também: ${matched_name}`]
    .filter(Boolean)
    .join(' · ')
}

interface SpeciesSearchProps extends PickerProps {
  /** Gets blanks whenever the name is edited or cleared, so that one species never keeps another's ranks. */
  onClassify?: (values: ClassificationValues) => void
}

export function SpeciesSearch({ onChange, onClassify, ...input }: SpeciesSearchProps) {
  function change(name: string, classification: Classification | null) {
    onChange(name)
    onClassify?.(asValues(classification))
  }

  const name = useNameSearch({
    value: input.value,
    limits: TAXON_SEARCH,
    check: (name) => call('taxonomy.match', { name }),
    onChecked(match) {
      if (match.classification) change(match.name, match.classification)
    },
  })
  const search = useCall('taxonomy.search', { query: name.query }, { enabled: name.ready })
  const answered = name.ready && !search.isPending

  return (
    <NameSearch
      label="Espécie"
      placeholder="Nome científico ou comum"
      {...input}
      found={(answered && search.data) || []}
      searching={name.active && !answered}
      hint={answered ? `Nenhum hospedeiro encontrado para "${name.text}"` : null}
      describe={describe}
      match={name.match}
      onSettle={name.onSettle}
      onChange={(text) => {
        name.onType(text)
        change(text, null)
      }}
      onPick={(taxon) => {
        name.onPick()
        change(taxon.scientific_name, taxon)
      }}
      onSuggestion={(suggestion) => {
        change(suggestion, null)
        void name.checkName(suggestion)
      }}
    />
  )
}
