import { findTerm, type Vocabularies } from '../catalogue/vocabularies.ts'
import { defaultWord } from '../exports/term-maps.ts'
import { formatDate } from '../parse/date.ts'
import { STARTER_PATHOGENS } from '../pathogens/starter-pathogens.ts'
import type { Language, Words } from './language.ts'
import type { Dimension, RowNames } from './prevalence.ts'

export const DIMENSION_LABELS: Record<Dimension, Words> = {
  pathogen: { pt: 'Patógeno', en: 'Pathogen' },
  species: { pt: 'Espécie hospedeira', en: 'Host species' },
  genus: { pt: 'Gênero', en: 'Host genus' },
  family: { pt: 'Família', en: 'Host family' },
  order: { pt: 'Ordem', en: 'Host order' },
  uf: { pt: 'UF', en: 'State' },
  municipality: { pt: 'Município', en: 'Municipality' },
  project: { pt: 'Projeto', en: 'Project' },
  year: { pt: 'Ano', en: 'Year' },
  month: { pt: 'Mês', en: 'Month' },
  sex: { pt: 'Sexo', en: 'Sex' },
  age_class: { pt: 'Faixa etária', en: 'Age class' },
  material: { pt: 'Material', en: 'Material' },
  technique: { pt: 'Técnica', en: 'Technique' },
}

/** "por UF e ano". */
export function describeBy(by: readonly Dimension[], language: Language): string {
  const labels = by.map((it) =>
    DIMENSION_LABELS[it][language].replace(/^\p{Lu}\p{Ll}/u, (start) => start.toLowerCase()),
  )
  return language === 'pt' ? `por ${labels.join(' e ')}` : `by ${labels.join(' and ')}`
}

/** Each dimension's list of terms, and its wording in English. */
const LISTS = {
  sex: ['sex', 'sex'],
  age_class: ['life_stage', 'life_stage'],
  material: ['sample_type', 'material'],
  technique: ['technique', 'technique'],
} as const

export function termName(
  dimension: keyof typeof LISTS,
  code: string,
  vocabularies: Vocabularies,
  language: Language,
): string {
  const [list, map] = LISTS[dimension]
  const term = findTerm(vocabularies[list], code) ?? { code, label: code }
  const name = language === 'pt' ? term.label : defaultWord(map, term)
  return name.charAt(0).toUpperCase() + name.slice(1)
}

export function nameOf(
  row: RowNames,
  dimension: Dimension,
  vocabularies: Vocabularies,
  language: Language,
): string {
  const value = row[dimension]?.toString()
  if (!value)
    return `${language === 'pt' ? 'Não informado' : 'Not recorded'}${dimension === 'municipality' && row.uf ? ` (${row.uf})` : ''}`
  if (dimension === 'municipality' && row.uf) return `${value} (${row.uf})`
  if (dimension === 'month' && language === 'pt') return formatDate(value)
  return dimension === 'sex' ||
    dimension === 'age_class' ||
    dimension === 'material' ||
    dimension === 'technique'
    ? termName(dimension, value, vocabularies, language)
    : value
}

export interface Word {
  text: string
  italic: boolean
}

const ABOVE_GENUS =
  /((?<!vir)i[dn]ae|oidea|iformes|morphi?a|(Chiro|Di)ptera|Rodentia|Primates|Carnivora|Anura|Squamata|Testudines|Aves|Mammalia|Reptilia|Amphibia|sporida)$/
const QUALIFIER = /^(spp?|ssp|cf|aff|gr|indet|nov|virus|complexo?|sorovar|serovar|tipo|type)$/
const GENUS = /^[A-Z][a-z]+$/
const EPITHET = /^[a-z]{3,}\d*$/

/** A pathogen's name may be any text, such as "Febre amarela", so only a listed or a Latin first word is a taxon. */
const PATHOGEN_TAXA = new Set(STARTER_PATHOGENS.map(({ scientific_name }) => scientific_name.split(' ')[0]))

/** The name word by word, with a genus and its epithets in italics, but not "sp.", an author or a family of animals. */
export function wordsOf(
  row: RowNames,
  dimension: Dimension,
  vocabularies: Vocabularies,
  language: Language,
): Word[] {
  const words = nameOf(row, dimension, vocabularies, language).split(' ')
  const [first = ''] = words
  const isTaxon =
    dimension === 'pathogen'
      ? PATHOGEN_TAXA.has(first) || /[a-z]vir(us|inae|idae|ales)$/.test(first)
      : dimension === 'species' || dimension === 'genus'
  let italic = Boolean(row[dimension]) && isTaxon && GENUS.test(first) && !ABOVE_GENUS.test(first)
  return words.map((text, at) => {
    if (at === 0) return { text, italic }
    if (QUALIFIER.test(text.replace(/\.$/, ''))) return { text, italic: false }
    italic &&= EPITHET.test(text)
    return { text, italic }
  })
}
