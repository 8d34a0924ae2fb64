import { TARGETS, type FieldUse } from '../../domain/imports/mapping.ts'
import { OWN_HOST_ID } from '../../domain/imports/missing.ts'
import { fold, squash } from '../../domain/text.ts'
import { matchHeader, splitHeader, type HeaderMatch } from './headers.ts'

/** The rank of a match that only a person's confirming makes good. */
export const LOOSE = 4

/** Headers too loose for the template, but a fair guess where a person confirms it. */
const LOOSE_HEADERS: [RegExp, string, FieldUse['part']?][] = [
  [
    /^(?:id|cod(?:igo)?|n[or]?|num(?:ero)?|registro)?(?:d[eoa])?(?:animal|individuo|hospedeiro|campo|especime|host|specimen)(?:id)?$/,
    OWN_HOST_ID,
  ],
  [/^(?:id|cod|codigo|no?|numero|identificacao|registro)$/, OWN_HOST_ID],
  [
    /^(?:spp?|taxon|especie|nomecientifico|scientificname|nomedaespecie|hostspecies|especiehospedeira)$/,
    'host.scientific_name',
  ],
  [
    /^(?:data(?:d[aeo])?(?:captura|ocorrencia|encontro|obito|registro)?|(?:collection|collecting|verbatim|began|event)?date)$/,
    'host.event_date',
  ],
  [/^data(?:d[ae])?coleta$/, 'sample.event_date'],
  [/^data(?:d[oe])?(?:resultado|exame|teste|diagnostico)$/, 'diagnosis.event_date'],
  [/^(?:decimal|coord)?latitude(?:decimal|dd|gd|graus|wgs84)?$/, 'host.decimal_latitude'],
  [/^(?:decimal|coord)?longitude(?:decimal|dd|gd|graus|wgs84)?$/, 'host.decimal_longitude'],
  [/^(?:collection)?(?:dia|day)$/, 'host.event_date', 'day'],
  [/^(?:collection)?(?:mes|month)(?:(?:d[ae])?(?:coleta|captura|ocorrencia))?$/, 'host.event_date', 'month'],
  [/^(?:collection)?(?:ano|year)(?:(?:d[ae])?(?:coleta|captura|ocorrencia))?$/, 'host.event_date', 'year'],
  [
    /^(?:local|localizacao|site|(?:local|localidade)(?:d[ae])?(?:coleta|captura|ocorrencia)|speclocality|ponto)$/,
    'host.place_name',
  ],
  [
    /^(?:state(?:prov)?|(?:sigla|sg)?(?:uf|estado)(?:d[ae])?(?:origem|coleta|captura|ocorrencia)?)$/,
    'host.state_province',
  ],
  [/^(?:city|(?:nome)?municipio(?:d[ae])?(?:origem|coleta|captura|ocorrencia)?)$/, 'host.municipality'],
  [/^guid$/, OWN_HOST_ID],
  [/^(?:deadoralive)$/, 'host.vitality'],
  [/^(?:age|estagio)$/, 'host.life_stage'],
  [
    /^(?:tipo|amostra|tipodaamostra|tipoamostra|sampletype|collectionmethod|materialcoletado)$/,
    'sample.material_sample',
  ],
  [/^(?:cod(?:igo)?|n[or]?|numero)?(?:da)?amostra$/, 'sample.material_sample_id'],
  [/^(?:tecido|tissue)$/, 'sample.body_part'],
  [/^(?:collector)$/, 'sample.recorded_by'],
  [/^(?:agente|alvo|pathogen|agentepesquisado)$/, 'diagnosis.patogeno_scientific_name'],
  [/^(?:result|resultado(?:final|lab|(?:do)?(?:exame|teste))?)$/, 'diagnosis.sample_attribute'],
  [/^(?:teste|exame|metodo|method)$/, 'diagnosis.diagnostic_technique'],
  [/^genbank/, 'diagnosis.genbank_accession'],
]

/** How databases and GIS programs shorten the words of a header. */
const ABBREVIATIONS = new Map(
  Object.entries({
    amostra: 'amost amst',
    antebraco: 'anteb',
    captura: 'cap capt',
    cientifico: 'cient',
    coleta: 'col colet',
    comprimento: 'comp compr',
    data: 'dt dat',
    decimal: 'dec',
    diagnostico: 'diag',
    especie: 'esp espec',
    familia: 'fam',
    individuo: 'ind indiv',
    instituicao: 'inst instit',
    latitude: 'lat',
    localidade: 'loc localid',
    longitude: 'lon long lng',
    material: 'mat',
    municipio: 'mun munic',
    nome: 'nm nom',
    ocorrencia: 'oco ocor ocorr',
    projeto: 'proj',
    resultado: 'res result',
    scientific: 'sci',
    sexo: 'sx',
    tipo: 'tp',
    total: 'tot',
  }).flatMap(([word, short]) => short.split(' ').map((each) => [each, word] as const)),
)

/** `DATA_OCOR` as "data ocorrencia", and `decLat` as "decimal latitude". */
function spelledOut(name: string): string[] {
  return fold(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .map((word) => ABBREVIATIONS.get(word) ?? word)
}

/** The fields that a header may name, if it is loosely worded or abbreviated. */
export function looseMatches(header: string): HeaderMatch[] {
  const { name, unit, dateOrder } = splitHeader(header)
  const words = spelledOut(name)
  const keys = [squash(name), words.join('')]
  const loose = LOOSE_HEADERS.flatMap(([pattern, id, part]) => {
    const target = TARGETS.get(id)
    return target && keys.some((key) => pattern.test(key)) ? [{ target, rank: LOOSE, part, dateOrder }] : []
  })
  if (loose.length > 0 || matchHeader(header).length > 0) return loose
  // Abbreviations drop the preposition: COMP_CAUDA is "Comprimento da cauda".
  return ['', 'de', 'da', 'do']
    .flatMap((link) => matchHeader([words[0], link, ...words.slice(1)].join(' ')))
    .filter(({ target }) => !unit || target.field.type === 'number')
    .map((match) => ({ ...match, rank: LOOSE, unit, dateOrder }))
}
