import { type Fields, LATITUDE, LONGITUDE, MUNICIPALITY, ORIGIN, REMARKS, UF, UUID } from './field.ts'

function length(label: string, formName: string, ...headers: string[]) {
  return { type: 'number', unit: 'mm', label, formName, headers } as const
}

function sign(label: string, formName: string) {
  return { type: 'boolean', label, formName } as const
}

/** One row is one capture; `animalId` tells which captures are one animal. */
export const HOST_FIELDS = {
  uuid: UUID,
  catalog_number: { type: 'id', label: 'Número de catálogo', formName: 'hostID', generated: true },
  institution_code: {
    type: 'text',
    label: 'Instituição',
    formName: 'instituicao',
    headers: ['sigla da instituição'],
    required: 'import',
    missing: 'Instituição é obrigatória',
  },
  project: { type: 'text', label: 'Projeto', headers: ['estudo', 'datasetName'] },
  other_catalog_numbers: {
    type: 'id',
    label: 'ID Hospedeiro',
    formName: 'idHospedeiro',
    headers: ['id do hospedeiro', 'id animal', 'id do animal', 'número de campo', 'animalID', 'fieldNumber'],
    required: 'form',
    missing: 'ID Hospedeiro é obrigatório',
  },
  individual_mark: {
    type: 'id',
    label: 'Anilha ou microchip',
    headers: ['anilha', 'microchip', 'brinco', 'organismID'],
  },
  /** Filled where a person confirms that the animal was marked by another institution. */
  mark_institution: { type: 'text', label: 'Instituição que marcou' },
  /** Set where a person links or unlinks a recapture. It then says which animal this is, whatever the band. */
  animal_link: { type: 'text', label: 'Vínculo de recaptura', max: 600, generated: true },
  /** The catalogue numbers and lab ids of the records that were merged into this one. */
  former_ids: { type: 'list', label: 'Números de registros unidos', generated: true },
  scientific_name: {
    type: 'taxon',
    label: 'Espécie',
    formName: 'especie',
    headers: ['nome científico', 'species', 'hostIdentification'],
    required: 'import',
    missing: 'Nome científico é obrigatório',
    missingInForm: 'Espécie é obrigatória',
  },
  original_scientific_name: {
    type: 'text',
    label: 'Identificação original',
    headers: ['verbatimIdentification'],
    generated: true,
  },
  vernacular_name: { type: 'text', label: 'Nome comum', formName: 'nomeComum', headers: ['nome popular'] },
  classe: { type: 'text', label: 'Classe', headers: ['class'] },
  order: { type: 'text', label: 'Ordem', formName: 'ordem' },
  family: { type: 'text', label: 'Família', formName: 'familia' },
  genus: { type: 'text', label: 'Gênero', formName: 'genero' },
  identified_by: {
    type: 'text',
    label: 'Nome do identificador',
    formName: 'nomeIdentificador',
    headers: ['identificador', 'identificado por'],
    person: true,
  },
  identification_method: { type: 'text', label: 'Método de identificação', formName: 'metodoIdentificacao' },

  sex: {
    type: 'enum',
    vocabulary: 'sex',
    label: 'Sexo',
    formName: 'sexo',
    headers: ['organismSex'],
    required: 'service',
    missing: 'Sexo é obrigatório',
    missingInForm: 'Sexo é obrigatório quando espécie está preenchida',
  },
  life_stage: {
    type: 'enum',
    vocabulary: 'life_stage',
    label: 'Faixa etária',
    formName: 'faixaEtaria',
    headers: ['idade', 'classe etária', 'hostLifeStage'],
  },
  reproductive_state: {
    type: 'enum',
    vocabulary: 'reproductive_state',
    label: 'Estado reprodutivo',
    headers: ['condição reprodutiva', 'estágio reprodutivo', 'reproductiveCondition'],
  },
  measurement_value_weight: {
    type: 'number',
    unit: 'g',
    label: 'Peso',
    formName: 'peso',
    headers: ['massa', 'weight', 'mass'],
  },
  measurement_value_ct: length('Comprimento total', 'comprimentoTotal', 'ct'),
  measurement_value_ccab: length('Comprimento da cabeça', 'comprimentoCabeca', 'cabeça'),
  measurement_value_ccau: length('Comprimento da cauda', 'comprimentoCauda', 'cauda'),
  measurement_value_ctar: length('Comprimento do tarso', 'comprimentoTarso', 'tarso'),
  measurement_value_crc: length('Comprimento rostro-cloacal', 'comprimentoRostroCloacal', 'crc', 'svl'),
  measurement_value_antd: length('Comprimento do antebraço', 'comprimentoAntebraco', 'antebraço'),
  measurement_value_wingspan: length('Envergadura', 'envergadura', 'wingspan'),
  measurement_value_height: length('Altura', 'altura'),
  measurement_value_cb: length('Comprimento do bico', 'comprimentoBico', 'bico'),
  measurement_value_ccau_coccix: length('Comprimento cauda-cóccix', 'comprimentoCaudaCoccix'),
  measurement_value_ctar_coccix: length('Comprimento tarso-cóccix', 'comprimentoTarsoCoccix'),

  state_province: { ...UF, required: 'import', missing: 'UF é obrigatória' },
  municipality: { ...MUNICIPALITY, required: 'import', missing: 'Município é obrigatório' },
  place_name: {
    type: 'text',
    label: 'Nome do local',
    headers: ['localidade', 'local de captura', 'verbatimLocality', 'locality'],
  },
  locality: {
    type: 'enum',
    vocabulary: 'locality',
    label: 'Localização',
    formName: 'localizacao',
    required: 'form',
    missing: 'Localização é obrigatória',
  },
  decimal_latitude: { ...LATITUDE, formName: 'latitude' },
  decimal_longitude: { ...LONGITUDE, formName: 'longitude' },
  maximum_distance_above_surface_in_meters: {
    type: 'number',
    unit: 'm',
    label: 'Altura do solo',
    formName: 'alturaSolo',
  },
  maximum_depth_in_meters: { type: 'number', unit: 'm', label: 'Profundidade', formName: 'profundidade' },
  event_date: {
    type: 'date',
    label: 'Data de captura',
    formName: 'dataCaptura',
    headers: ['data da captura'],
    required: 'form',
    missing: 'Data de captura é obrigatória',
  },
  in_situ: { type: 'enum', vocabulary: 'in_situ', label: 'In situ', formName: 'inSitu' },
  ex_situ: { type: 'enum', vocabulary: 'ex_situ', label: 'Ex situ', formName: 'exSitu' },
  sampling_protocol: { type: 'text', label: 'Método de captura', formName: 'metodoCaptura' },
  sampling_effort: { type: 'text', label: 'Esforço de captura', formName: 'esforcoCaptura' },
  sis_bio: { type: 'id', label: 'SISBio', formName: 'sitio', headers: ['licença SISBio'] },
  ceua: { type: 'id', label: 'CEUA' },
  siss_geo_number: { type: 'id', label: 'Número SISS-Geo', headers: ['SISS-Geo', 'registro SISS-Geo'] },
  sinan_number: { type: 'id', label: 'Número SINAN', headers: ['SINAN', 'notificação SINAN'] },
  gal_number: { type: 'id', label: 'Número GAL', headers: ['GAL', 'requisição GAL'] },

  vitality: {
    type: 'enum',
    vocabulary: 'vitality',
    label: 'Condição do animal',
    formName: 'condicao',
    required: 'form',
    missing: 'Condição do animal é obrigatória',
  },
  alopecia: sign('Alopecia', 'alopecia'),
  apathy: sign('Apatia', 'apatia'),
  diarreia: sign('Diarreia', 'diarreia'),
  ectoparasitas: sign('Ectoparasitas', 'ectoparasitas'),
  wound: sign('Perdas de pelo ou feridas', 'perdasPelo'),
  sinaisNeurologicos: sign('Sinais neurológicos', 'sinaisNeurologicos'),
  secrecoes: sign('Secreções', 'secrecoes'),
  clinical_sign_body_score: { type: 'text', max: 40, label: 'Escore corporal', formName: 'escoreCorporal' },
  decomposition_state: {
    type: 'enum',
    vocabulary: 'decomposition',
    label: 'Estado de decomposição',
    formName: 'estadoDecomposicao',
  },

  pathway: { type: 'enum', vocabulary: 'host_pathway', label: 'Destino do hospedeiro', formName: 'destino' },
  euthanasia_protocol: {
    type: 'enum',
    vocabulary: 'euthanasia',
    label: 'Protocolo de eutanásia',
    formName: 'protocoloEutanasia',
  },
  euthanasia_protocol_detail: {
    type: 'longtext',
    label: 'Protocolo de eutanásia detalhado',
    formName: 'protocoloEutanasiaDetalhado',
  },

  coletou_amostras: { type: 'boolean', label: 'Coletou amostras', formName: 'coletouAmostras' },
  animal_state: {
    type: 'enum',
    vocabulary: 'animal_state',
    label: 'Estado do animal',
    formName: 'estadoAnimal',
  },
  carcass_destination: { type: 'text', label: 'Destino da carcaça', formName: 'destinoCarcaca' },
  ...ORIGIN,
  ...REMARKS,
} as const satisfies Fields

export const CLINICAL_SIGNS = [
  'alopecia',
  'apathy',
  'diarreia',
  'ectoparasitas',
  'wound',
  'sinaisNeurologicos',
  'secrecoes',
] as const

/** What follows from a species, and is replaced with it. */
export const RANKS = ['vernacular_name', 'classe', 'order', 'family', 'genus'] as const
