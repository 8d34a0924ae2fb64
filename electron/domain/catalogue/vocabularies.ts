import { fold, squash } from '../text.ts'
import { CONDITIONS, SHIPMENT_KINDS, SHIPMENT_STATES } from './shipment.ts'

export interface Term {
  /** What is stored and sent. */
  code: string
  label: string
  /** Other spellings that mean this term. */
  aliases?: readonly string[]
  /** Of an added technique, where an administrator said what it finds. */
  detection?: 'direct' | 'serology' | null
}

interface Vocabulary {
  label: string
  /** An administrator may add terms. Lists that rules depend on are closed. */
  extensible: boolean
  terms: readonly Term[]
}

type Entry = string | readonly [code: string, label: string, ...aliases: string[]]

function toTerm(entry: Entry): Term {
  if (typeof entry === 'string') return { code: entry, label: entry }
  const [code, label, ...aliases] = entry
  return { code, label, aliases }
}

function open(label: string, ...entries: Entry[]): Vocabulary {
  return { label, extensible: true, terms: entries.map(toTerm) }
}

function closed(label: string, ...entries: Entry[]): Vocabulary {
  return { ...open(label, ...entries), extensible: false }
}

export const VOCABULARIES = {
  sex: closed(
    'Sexo',
    ['M', 'Macho', '♂', 'masculino', 'male'],
    ['F', 'Fêmea', '♀', 'feminino', 'female'],
    [
      'D',
      'Desconhecido',
      'indeterminado',
      'indeterminada',
      'indefinido',
      'desconhecida',
      'ind',
      'indet',
      'unknown',
      'undetermined',
    ],
  ),
  life_stage: open(
    'Faixa etária',
    ['filhote', 'Filhote'],
    ['jovem', 'Jovem', 'juvenil', 'juvenile'],
    ['adulto', 'Adulto', 'adulta', 'adult'],
    ['idoso', 'Idoso', 'idosa'],
  ),
  reproductive_state: open(
    'Estado reprodutivo',
    ['inativo', 'Não reprodutivo', 'não reprodutiva', 'inativa', 'non-reproductive'],
    ['ativo', 'Reprodutivo', 'reprodutiva', 'ativa', 'reproductive'],
    ['prenhe', 'Prenhe', 'prenha', 'grávida', 'gestante', 'pregnant'],
    ['lactante', 'Lactante', 'lactating'],
    ['prenhe_lactante', 'Prenhe e lactante', 'grávida e lactante', 'pregnant and lactating'],
    ['pos_lactante', 'Pós-lactante', 'post-lactating'],
    ['escrotado', 'Escrotado', 'testículos escrotados', 'scrotal'],
    ['nao_escrotado', 'Não escrotado', 'testículos abdominais', 'non-scrotal'],
    ['com_ovos', 'Com ovos', 'ovígera', 'ovada', 'gravid'],
    ['placa_incubacao', 'Placa de incubação', 'brood patch'],
  ),
  vitality: closed(
    'Condição do animal',
    ['vivo', 'Vivo', 'viva', 'alive'],
    ['morto', 'Morto', 'morta', 'dead'],
    ['eutanasiado', 'Eutanasiado', 'eutanasiada', 'eutanásia'],
  ),
  locality: closed('Localização', 'Conhecido', 'Desconhecido - Doação', 'Desconhecido - Apreensão'),
  in_situ: open(
    'In situ',
    'Pesquisa',
    'Manejo de fauna',
    'Resgate',
    'Atropelamento',
    'Amostra ambiental',
    'Vigilância epidemiológica',
  ),
  ex_situ: open(
    'Ex situ',
    'Zoológico',
    'Mantenedor de fauna',
    'Criadouro conservacionista',
    'Criadouro comercial',
    'Clínica ou hospital veterinário',
  ),
  host_pathway: closed(
    'Destino do hospedeiro',
    ['solto', 'Solto / deixado no local', 'solta', 'soltura', 'destinoSolto'],
    ['colecao', 'Enviado para coleção', 'destinoColecao'],
    ['deixado_local', 'Deixado no local', 'destinoDeixadoLocal'],
  ),
  euthanasia: open(
    'Método de eutanásia',
    ['anestesia_geral', 'Anestesia geral'],
    ['pentobarbital', 'Pentobarbital'],
    ['co2', 'CO₂'],
    ['deslocamento_cervical', 'Deslocamento cervical'],
    ['concussao', 'Concussão'],
    ['outro', 'Outro'],
  ),
  decomposition: closed(
    'Estado de decomposição',
    ['fresco', 'Fresco'],
    ['inchaco', 'Inchaço'],
    ['decomposicao_ativa', 'Decomposição ativa'],
    ['decomposicao_avancada', 'Decomposição avançada'],
    ['restos_secos', 'Restos secos'],
  ),
  animal_state: closed(
    'Estado do animal',
    ['vivo_solto', 'Vivo e solto'],
    ['vivo_eutanasiado', 'Vivo e eutanasiado'],
    ['morto', 'Morto'],
  ),
  sample_type: open(
    'Tipo de amostra',
    ['conteudo_estomacal', 'Conteúdo estomacal'],
    ['ectoparasito', 'Ectoparasito', 'ectoparasita'],
    ['endoparasito', 'Endoparasito', 'endoparasita'],
    ['fezes', 'Fezes', 'feces', 'faeces'],
    ['sangue', 'Sangue', 'blood'],
    ['soro', 'Soro', 'serum'],
    ['urina', 'Urina', 'urine'],
    ['saliva', 'Saliva'],
    ['inteiro', 'Inteiro', 'animal inteiro'],
    ['pelos', 'Pelos', 'pelo'],
    ['penas', 'Penas', 'pena'],
    ['orgao', 'Órgão'],
    ['pele', 'Pele', 'skin'],
    ['swab_oral', 'Swab oral', 'suabe oral', 'oral swab'],
    ['swab_retal', 'Swab retal', 'suabe retal', 'rectal swab'],
    ['swab_cloacal', 'Swab cloacal', 'suabe cloacal', 'cloacal swab'],
    ['swab_nasal', 'Swab nasal', 'suabe nasal', 'nasal swab'],
    ['swab_orofaringeo', 'Swab orofaríngeo', 'suabe orofaríngeo'],
    ['swab_cutaneo', 'Swab cutâneo', 'swab de pele', 'skin swab'],
  ),
  preparation: open(
    'Preparação e transporte',
    ['buffer_lise', 'Buffer de lise', 'tampão de lise'],
    ['cartao_fta_whatman', 'Cartão FTA (Whatman)', 'cartão FTA'],
    ['congelamento_20c', 'Congelamento -20°C', 'congelado -20°C'],
    ['congelamento_80c', 'Congelamento -80°C', 'congelado -80°C'],
    ['dna_rna_shield', 'DNA/RNA Shield'],
    ['esfregaco', 'Esfregaço'],
    ['etanol', 'Etanol', 'ethanol'],
    ['extracao_fase_solida', 'Extração em fase sólida'],
    ['filtro_nobuto', 'Filtro Nobuto'],
    ['formalina', 'Formalina', 'formol'],
    ['gelo_seco', 'Gelo seco'],
    ['glicerina', 'Glicerina'],
    ['meio_transporte', 'Meio de transporte'],
    ['nitrogenio_liquido', 'Nitrogênio líquido'],
    ['nitrogenio_vapor', 'Nitrogênio (vapor)', 'vapor de nitrogênio'],
    ['rna_later', 'RNAlater'],
    ['temperatura_ambiente', 'Temperatura ambiente'],
  ),
  volume_unit: closed('Unidade de volume', ['μL', 'μL', 'uL', 'microlitro', 'microlitros'], 'mL', 'L'),
  weight_unit: closed('Unidade de peso', ['μg', 'μg', 'ug', 'mcg'], 'mg', 'g', 'kg'),
  aliquot_pathway: closed(
    'Destino da alíquota',
    ['mesma_instituicao', 'Mesma instituição'],
    ['outra_instituicao', 'Outra instituição'],
  ),
  tube_status: closed(
    'Situação do tubo',
    ['armazenado', 'Armazenado'],
    ['esgotado', 'Esgotado'],
    ['enviado', 'Enviado'],
  ),
  derivative: closed(
    'Tipo de derivado',
    ['rna', 'RNA'],
    ['dna', 'DNA'],
    ['dna_rna', 'DNA e RNA'],
    ['cdna', 'cDNA'],
    ['homogeneizado', 'Homogeneizado'],
    ['subaliquota', 'Subalíquota'],
  ),
  tube_event: closed(
    'Evento do tubo',
    ['withdrawal', 'Retirada'],
    ['derivation', 'Derivação'],
    ['thaw', 'Descongelamento'],
    ['move', 'Mudança de lugar'],
    ['loan', 'Envio'],
    ['return', 'Devolução'],
    ['receipt', 'Recebimento'],
    ['correction', 'Correção'],
    ['disposal', 'Descarte'],
    ['failure', 'Falha do freezer'],
    ['undo', 'Estorno'],
  ),
  shipment_kind: closed('Tipo da remessa', ...Object.entries(SHIPMENT_KINDS)),
  shipment_state: closed('Situação da remessa', ...Object.entries(SHIPMENT_STATES)),
  return_condition: closed('Condição na devolução', ...Object.entries(CONDITIONS)),
  collection_material: open(
    'Material da coleção',
    ['pele', 'Pele'],
    ['cranio', 'Crânio'],
    ['esqueleto', 'Esqueleto'],
    ['tecido', 'Tecido'],
    ['ninho', 'Ninho'],
    ['outro', 'Outro'],
  ),
  collection_preservation: open(
    'Preservação na coleção',
    ['via_seca', 'Via seca'],
    ['via_umida', 'Via úmida'],
    ['congelado', 'Congelado'],
    ['taxidermizado', 'Taxidermizado'],
    ['outro', 'Outro'],
  ),
  collection_status: closed(
    'Status do tombamento',
    ['disponivel', 'Disponível'],
    ['emprestado', 'Emprestado'],
    ['em_analise', 'Em análise'],
    ['descartado', 'Descartado'],
  ),
  pathogen_category: closed(
    'Categoria do patógeno',
    'Vírus',
    ['Bactéria', 'Bactéria', 'bactérias'],
    ['Fungo', 'Fungo', 'fungos', 'fungi'],
    ['Parasita', 'Parasita', 'parasito', 'protozoário', 'helminto', 'parasite'],
    'Príon',
  ),
  conservation: open(
    'Conservação para diagnóstico',
    'Álcool',
    ['Congelado -80°C', 'Congelado -80°C', 'congelamento -80°C'],
    ['Congelado -20°C', 'Congelado -20°C', 'congelamento -20°C'],
    'Congelado',
    'Temperatura ambiente',
    'Formalina',
    'RNA Later',
  ),
  technique: open(
    'Tipo de diagnóstico',
    ['Molecular (PCR)', 'Molecular (PCR)', 'molecular', 'PCR'],
    ['Sorológico', 'Sorológico', 'sorologia'],
    ['Histopatológico', 'Histopatológico', 'histopatologia'],
    ['Microbiológico', 'Microbiológico', 'microbiologia'],
    ['Parasitológico', 'Parasitológico', 'parasitologia'],
  ),
  result: closed(
    'Resultado',
    [
      'positivo',
      'Positivo',
      'positiva',
      'pos',
      '+',
      'detectado',
      'detectável',
      'reagente',
      '1',
      'positive',
      'true',
      'verdadeiro',
    ],
    [
      'negativo',
      'Negativo',
      'negativa',
      'neg',
      'não detectado',
      'não detectável',
      'não reagente',
      '0',
      'negative',
      'false',
      'falso',
    ],
    ['inconclusivo', 'Inconclusivo', 'inconclusiva', 'indeterminado', 'inconclusive'],
  ),
} as const satisfies Record<string, Vocabulary>

export type VocabularyName = keyof typeof VOCABULARIES

export const VOCABULARY_NAMES = Object.keys(VOCABULARIES) as VocabularyName[]

/** The terms in force on one server. */
export type Vocabularies = Record<VocabularyName, readonly Term[]>

export interface AddedTerm extends Omit<Term, 'aliases'> {
  vocabulary: string
}

/** The built-in terms followed by those that an administrator added. */
export function buildVocabularies(added: readonly AddedTerm[]): Vocabularies {
  const entries = VOCABULARY_NAMES.map((name) => [
    name,
    [
      ...VOCABULARIES[name].terms,
      ...added
        .filter((term) => term.vocabulary === name)
        .map(({ code, label, detection }) => ({ code, label, ...(detection && { detection }) })),
    ],
  ])
  return Object.fromEntries(entries) as Vocabularies
}

export const BUILT_IN_VOCABULARIES = buildVocabularies([])

const indexes = new WeakMap<readonly Term[], Map<string, Term>>()

/** Punctuation is ignored only where it carries no meaning: "pos?", "-1" and "0/1" must not match a term. */
function matchKey(text: string): string {
  const folded = fold(text.replaceAll('º', '°'))
  return /\p{L}/u.test(folded) && !/[?+<>]/.test(folded) ? squash(folded) : folded
}

/** Finds a term by code, label or alias, whatever the case, accents and spacing. */
export function findTerm(terms: readonly Term[], text: string): Term | undefined {
  let index = indexes.get(terms)
  if (!index) {
    index = new Map()
    for (const term of terms) for (const alias of term.aliases ?? []) index.set(matchKey(alias), term)
    for (const term of terms) {
      for (const name of [term.code, term.label]) index.set(name, term).set(matchKey(name), term)
    }
    indexes.set(terms, index)
  }
  return index.get(text) ?? index.get(matchKey(text))
}

/** A code that the list does not know (another server's, say) is shown as it came. */
export function termLabel(terms: readonly Term[], code: string): string {
  return findTerm(terms, code)?.label ?? code
}
