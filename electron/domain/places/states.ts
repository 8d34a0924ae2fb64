import { didYouMean, nearest } from '../nearest.ts'
import { parsed, refused, type Parsed } from '../parse/result.ts'
import { squash } from '../text.ts'

/** The 27 federative units by name, each with its two-digit IBGE code. */
export const STATES = [
  { uf: 'AC', name: 'Acre', code: '12' },
  { uf: 'AL', name: 'Alagoas', code: '27' },
  { uf: 'AP', name: 'Amapá', code: '16' },
  { uf: 'AM', name: 'Amazonas', code: '13' },
  { uf: 'BA', name: 'Bahia', code: '29' },
  { uf: 'CE', name: 'Ceará', code: '23' },
  { uf: 'DF', name: 'Distrito Federal', code: '53' },
  { uf: 'ES', name: 'Espírito Santo', code: '32' },
  { uf: 'GO', name: 'Goiás', code: '52' },
  { uf: 'MA', name: 'Maranhão', code: '21' },
  { uf: 'MT', name: 'Mato Grosso', code: '51' },
  { uf: 'MS', name: 'Mato Grosso do Sul', code: '50' },
  { uf: 'MG', name: 'Minas Gerais', code: '31' },
  { uf: 'PA', name: 'Pará', code: '15' },
  { uf: 'PB', name: 'Paraíba', code: '25' },
  { uf: 'PR', name: 'Paraná', code: '41' },
  { uf: 'PE', name: 'Pernambuco', code: '26' },
  { uf: 'PI', name: 'Piauí', code: '22' },
  { uf: 'RJ', name: 'Rio de Janeiro', code: '33' },
  { uf: 'RN', name: 'Rio Grande do Norte', code: '24' },
  { uf: 'RS', name: 'Rio Grande do Sul', code: '43' },
  { uf: 'RO', name: 'Rondônia', code: '11' },
  { uf: 'RR', name: 'Roraima', code: '14' },
  { uf: 'SC', name: 'Santa Catarina', code: '42' },
  { uf: 'SP', name: 'São Paulo', code: '35' },
  { uf: 'SE', name: 'Sergipe', code: '28' },
  { uf: 'TO', name: 'Tocantins', code: '17' },
] as const

export type State = (typeof STATES)[number]
export type Uf = State['uf']

const BY_UF = new Map<string, State>(STATES.map((state) => [state.uf, state]))
const BY_SPELLING = new Map(
  STATES.flatMap((state) =>
    [state.uf, state.name, state.code, state.name + state.uf, state.uf + state.name, `BR${state.uf}`].map(
      (spelling) => [squash(spelling), state] as const,
    ),
  ),
)

/** The state with this abbreviation, name or IBGE code, whatever the case and accents. */
export function findState(text: string): State | undefined {
  return BY_UF.get(text) ?? BY_SPELLING.get(squash(text).replace(/^estadod[aeo]/, ''))
}

export function parseUf(text: string): Parsed<Uf> {
  const state = findState(text)
  if (state) return parsed(state.uf)
  const suggestion = didYouMean(
    nearest(
      text,
      STATES.map(({ name }) => name),
    ),
  )
  return refused(
    'unknown_uf',
    `"${text.trim()}" não é uma UF.${suggestion || ' Use a sigla (SP) ou o nome do estado (São Paulo).'}`,
  )
}
