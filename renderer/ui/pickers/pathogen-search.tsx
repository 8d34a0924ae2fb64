import {
  isOfCategory,
  PATHOGEN_SEARCH,
  type ListedPathogen,
} from '../../../electron/domain/pathogens/schemas.ts'
import { call } from '../call.ts'
import { useCall } from '../use-call.ts'
import type { PickerProps } from './picker.tsx'
import { NameSearch } from './name-search.tsx'
import { useNameSearch } from './use-name-search.ts'

function describe({ vernacular_name, type, former_names: [former] }: ListedPathogen): string {
  return [vernacular_name, type, former && `também: ${former}`].filter(Boolean).join(' · ')
}

function hintFor(text: string, answered: boolean): string | null {
  const missing = PATHOGEN_SEARCH.minLength - text.length
  if (text === '') return `Digite pelo menos ${PATHOGEN_SEARCH.minLength} caracteres para buscar`
  if (missing > 0) return `Digite mais ${missing} caractere(s)`
  return answered ? `Nenhum patógeno encontrado para "${text}"` : null
}

interface PathogenSearchProps extends PickerProps {
  /** Without one, every category is searched. The form clears the pathogen when it changes. */
  category: string | null | undefined
  /** Gets the category of a pathogen that was chosen while `category` was blank. */
  onCategory?: (category: string) => void
}

export function PathogenSearch({ category, onCategory, onChange, ...input }: PathogenSearchProps) {
  function choose(name: string, type: string | null) {
    if (type && !category) onCategory?.(type)
    onChange(name)
  }

  const name = useNameSearch({
    value: input.value,
    limits: PATHOGEN_SEARCH,
    async check(name) {
      const match = await call('pathogens.verify', { name })
      if (!category || !match.type || isOfCategory(match, category)) return match
      return { ...match, warning: `"${match.name}" consta da lista como ${match.type}. Confira a categoria.` }
    },
    onChecked: (match) => choose(match.name, match.type),
  })
  const search = useCall('pathogens.search', { query: name.query, category }, { enabled: name.ready })
  const answered = name.ready && !search.isPending

  return (
    <NameSearch
      label="Patógeno alvo"
      placeholder="Nome científico ou doença"
      {...input}
      found={(answered && search.data) || []}
      searching={name.active && !answered}
      hint={hintFor(name.text, answered)}
      describe={describe}
      match={name.match}
      onSettle={name.onSettle}
      onChange={(text) => {
        name.onType(text)
        onChange(text)
      }}
      onPick={(pathogen) => {
        name.onPick()
        choose(pathogen.scientific_name, pathogen.type)
      }}
      onSuggestion={(suggestion) => {
        onChange(suggestion)
        void name.checkName(suggestion)
      }}
    />
  )
}
