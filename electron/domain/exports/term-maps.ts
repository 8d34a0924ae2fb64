import { HOST_FIELDS } from '../catalogue/host.ts'
import type { Term, Vocabularies, VocabularyName } from '../catalogue/vocabularies.ts'
import { fold } from '../text.ts'
import type { Standard } from './formats.ts'

/** How one of our lists is worded in a published file. The defaults are model-compiled, and a person may change any. */
interface TermMap {
  label: string
  standards: readonly Standard[]
  source: VocabularyName | readonly Term[]
  defaults: Record<string, string>
}

/** The host's measurements, by field, with the weight first. */
export const MEASUREMENTS = {
  measurement_value_weight: 'weight',
  measurement_value_ct: 'total length',
  measurement_value_crc: 'snout-vent length',
  measurement_value_antd: 'forearm length',
  measurement_value_ccab: 'head length',
  measurement_value_ccau: 'tail length',
  measurement_value_ctar: 'tarsus length',
  measurement_value_wingspan: 'wingspan',
  measurement_value_height: 'height',
  measurement_value_cb: 'bill length',
  measurement_value_ccau_coccix: 'tail to coccyx length',
  measurement_value_ctar_coccix: 'tarsus to coccyx length',
} as const

export const MEASUREMENT_NAMES = Object.keys(MEASUREMENTS) as (keyof typeof MEASUREMENTS)[]

const MATERIALS = {
  conteudo_estomacal: 'stomach content',
  ectoparasito: 'ectoparasite',
  endoparasito: 'endoparasite',
  fezes: 'feces',
  sangue: 'blood',
  soro: 'serum',
  urina: 'urine',
  saliva: 'saliva',
  inteiro: 'whole organism',
  pelos: 'hair',
  penas: 'feather',
  orgao: 'organ',
  pele: 'skin',
  swab_oral: 'oral swab',
  swab_retal: 'rectal swab',
  swab_cloacal: 'cloacal swab',
  swab_nasal: 'nasal swab',
  swab_orofaringeo: 'oropharyngeal swab',
  swab_cutaneo: 'skin swab',
}

const ARCTOS_WORDS = [
  ['event', 'Evento de um animal coletado', 'collection'],
  ['release', 'Evento de um animal solto ou deixado no local', 'encounter'],
  ['collector', 'Papel de quem coletou', 'collector'],
  ['catalog', 'Tipo do número de catálogo', 'identifier'],
  ['lab_id', 'Tipo do ID Hospedeiro', 'collector number'],
  ['mark', 'Tipo da anilha ou microchip', 'identifier'],
  ['datum', 'Datum das coordenadas', 'World Geodetic System 1984'],
  ['condition', 'Condição das partes', 'unchecked'],
  ['sample', 'Situação de uma parte sem situação registrada', 'in collection'],
  ['sex', 'Atributo do sexo', 'sex'],
  ['life_stage', 'Atributo da faixa etária', 'life stage'],
  ['captive', 'Origem de um animal cativo, apreendido ou doado', 'captive'],
  ['wild', 'Origem de um animal in situ', 'wild'],
] as const

const ALL: Standard[] = ['dwc', 'wdds', 'arctos']

const MAPS = {
  material: {
    label: 'Tipo de amostra',
    standards: ['dwc', 'wdds'],
    source: 'sample_type',
    defaults: MATERIALS,
  },
  part: {
    label: 'Tipo de amostra (nome da parte)',
    standards: ['arctos'],
    source: 'sample_type',
    defaults: { ...MATERIALS, soro: 'blood serum', orgao: 'tissue' },
  },
  sex: { label: 'Sexo', standards: ALL, source: 'sex', defaults: { M: 'male', F: 'female', D: 'unknown' } },
  life_stage: {
    label: 'Faixa etária',
    standards: ['dwc', 'wdds'],
    source: 'life_stage',
    defaults: { filhote: 'young', jovem: 'juvenile', adulto: 'adult', idoso: 'old adult' },
  },
  arctos_life_stage: {
    label: 'Faixa etária',
    standards: ['arctos'],
    source: 'life_stage',
    defaults: { filhote: 'juvenile', jovem: 'juvenile', adulto: 'adult', idoso: 'adult' },
  },
  pathogen_category: {
    label: 'Categoria do patógeno',
    standards: ['arctos'],
    source: 'pathogen_category',
    defaults: {
      Vírus: 'virus',
      Bactéria: 'bacteria',
      Fungo: 'fungus',
      Parasita: 'endoparasite',
      Príon: 'prion',
    },
  },
  reproductive_state: {
    label: 'Estado reprodutivo',
    standards: ['dwc'],
    source: 'reproductive_state',
    defaults: {
      inativo: 'non-reproductive',
      ativo: 'reproductive',
      prenhe: 'pregnant',
      lactante: 'lactating',
      prenhe_lactante: 'pregnant and lactating',
      pos_lactante: 'post-lactating',
      escrotado: 'scrotal',
      nao_escrotado: 'non-scrotal',
      com_ovos: 'gravid',
      placa_incubacao: 'brood patch',
    },
  },
  measurement: {
    label: 'Medidas',
    standards: ALL,
    source: MEASUREMENT_NAMES.map((code) => ({ code, label: HOST_FIELDS[code].label })),
    defaults: MEASUREMENTS,
  },
  technique: {
    label: 'Tipo de diagnóstico',
    standards: ALL,
    source: 'technique',
    defaults: {
      'Molecular (PCR)': 'PCR',
      Sorológico: 'serology',
      Histopatológico: 'histopathology',
      Microbiológico: 'microbiology',
      Parasitológico: 'parasitology',
    },
  },
  preparation: {
    label: 'Preparação',
    standards: ['dwc', 'arctos'],
    source: 'preparation',
    defaults: {
      buffer_lise: 'lysis buffer',
      cartao_fta_whatman: 'FTA card',
      congelamento_20c: 'frozen at -20 °C',
      congelamento_80c: 'frozen at -80 °C',
      dna_rna_shield: 'DNA/RNA Shield',
      esfregaco: 'smear',
      etanol: 'ethanol',
      extracao_fase_solida: 'solid-phase extraction',
      filtro_nobuto: 'Nobuto strip',
      formalina: 'formalin',
      gelo_seco: 'dry ice',
      glicerina: 'glycerin',
      meio_transporte: 'transport medium',
      nitrogenio_liquido: 'liquid nitrogen',
      nitrogenio_vapor: 'nitrogen vapor',
      rna_later: 'RNAlater',
      temperatura_ambiente: 'room temperature',
    },
  },
  tube_status: {
    label: 'Situação do tubo',
    standards: ['arctos'],
    source: 'tube_status',
    defaults: { armazenado: 'in collection', esgotado: 'used up', enviado: 'on loan' },
  },
  collection_status: {
    label: 'Status do tombamento',
    standards: ['dwc', 'arctos'],
    source: 'collection_status',
    defaults: {
      disponivel: 'in collection',
      emprestado: 'on loan',
      em_analise: 'being processed',
      descartado: 'discarded',
    },
  },
  arctos: {
    label: 'Outros termos do Arctos',
    standards: ['arctos'],
    source: ARCTOS_WORDS.map(([code, label]) => ({ code, label })),
    defaults: Object.fromEntries(ARCTOS_WORDS.map(([code, , word]) => [code, word])),
  },
} as const satisfies Record<string, TermMap>

export type TermMapName = keyof typeof MAPS
export const TERM_MAPS: Record<TermMapName, TermMap> = MAPS
export const TERM_MAP_NAMES = Object.keys(MAPS) as [TermMapName, ...TermMapName[]]

export function termsOf(map: TermMapName, vocabularies: Vocabularies): readonly Term[] {
  const { source } = TERM_MAPS[map]
  return typeof source === 'string' ? vocabularies[source] : source
}

/** A term that an administrator added has no translation of ours, so it goes out under its label. */
export function defaultWord(map: TermMapName, { code, label }: Term): string {
  const { defaults } = TERM_MAPS[map]
  return (Object.hasOwn(defaults, code) && defaults[code]) || label
}

/** Where a person's own wording of a term is kept. */
export function wordKey(map: TermMapName | 'pathogen', code: string): string {
  return `${map}:${code}`
}

/** A wording given for every format holds for Arctos too, until the person gives Arctos its own. */
export function ownWord(own: Record<string, string>, map: TermMapName, code: string): string | undefined {
  return (
    own[wordKey(map, code)] ?? (map === 'arctos_life_stage' ? own[wordKey('life_stage', code)] : undefined)
  )
}

export type Translate = (map: TermMapName, code: string | null) => string | null

export function translator(own: Record<string, string>, vocabularies: Vocabularies): Translate {
  const words = new Map<string, string>()
  for (const map of TERM_MAP_NAMES) {
    for (const term of termsOf(map, vocabularies))
      words.set(wordKey(map, term.code), ownWord(own, map, term.code) || defaultWord(map, term))
  }
  return (map, code) => (code === null ? null : (words.get(wordKey(map, code)) ?? code))
}

const ECTOPARASITES =
  /^(?:acari|amblyomma|argas|ctenocephalides|demodex|dermacentor|haemaphysalis|ixod|nycteribiidae|ornithodoros|phthiraptera|rhipicephalus|sarcoptes|siphonaptera|streblidae|tunga)/i

/** A test's target as Arctos's code table words one, "virus: SARS-CoV-2", unless the person gave their own wording. */
export function arctosPathogen(
  own: Record<string, string>,
  translate: Translate,
  name: string,
  category: string | null,
): string {
  const kind = ECTOPARASITES.test(name) ? 'ectoparasite' : translate('pathogen_category', category)
  const taxon = name.replace(/ spp?\.?$/, '')
  return own[wordKey('pathogen', fold(name))] || (kind ? `${kind}: ${taxon}` : taxon)
}
