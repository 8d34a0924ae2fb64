import { type Fields, ORIGIN, PUBLISH, REMARKS, UUID } from './field.ts'

export const ALIQUOT_FIELDS = {
  uuid: UUID,
  material_entity: {
    type: 'integer',
    label: 'Número da alíquota',
    formName: 'numeroAliquota',
    headers: ['alíquota', 'nº da alíquota'],
    required: 'import',
    missing: 'materialSampleID e numeroAliquota são obrigatórios',
  },
  tube_id: { type: 'id', label: 'Código da etiqueta', max: 150, generated: true },
  other_material_entity: { type: 'id', label: 'Código do tubo no laboratório', headers: ['tubo'] },
  sample_size_value_volume: { type: 'number', label: 'Volume', formName: 'volumeAliquota' },
  sample_size_unit_volume: {
    type: 'enum',
    vocabulary: 'volume_unit',
    label: 'Unidade de volume',
    formName: 'unidadeVolume',
  },
  sample_size_value_weight: {
    type: 'number',
    label: 'Peso da alíquota',
    formName: 'pesoAliquota',
    headers: ['peso'],
  },
  sample_size_unit_weight: {
    type: 'enum',
    vocabulary: 'weight_unit',
    label: 'Unidade de peso',
    formName: 'unidadePeso',
  },
  preparations: {
    type: 'enum',
    vocabulary: 'preparation',
    label: 'Preparação',
    headers: ['preservação'],
    required: 'form',
    missing: 'Preparação é obrigatória',
  },
  storage_location: {
    type: 'text',
    label: 'Local de armazenamento',
    formName: 'storageLocation',
    required: 'form',
    missing: 'Local de armazenamento é obrigatório',
  },
  pathway: {
    type: 'enum',
    vocabulary: 'aliquot_pathway',
    label: 'Destino da alíquota',
    headers: ['destino'],
    required: 'form',
    missing: 'Destino da alíquota é obrigatório',
  },
  locality: { type: 'text', label: 'Instituição de destino' },
  event_date: { type: 'date', label: 'Data da alíquota', formName: 'eventDate' },
  arctos: { ...PUBLISH, formName: 'publicarArctos' },

  freezer: { type: 'id', label: 'Freezer' },
  rack: { type: 'id', label: 'Rack', headers: ['estante'] },
  box: { type: 'id', label: 'Caixa' },
  box_position: { type: 'position', label: 'Posição', headers: ['posição na caixa'] },
  tube_status: { type: 'enum', vocabulary: 'tube_status', label: 'Situação do tubo' },
  sent_to: { type: 'text', label: 'Enviado para', headers: ['destinatário'], person: true },
  sent_date: { type: 'date', label: 'Data do envio' },
  sent_amount: { type: 'text', label: 'Quantidade enviada' },
  return_due_date: { type: 'date', label: 'Devolução prevista', future: true },
  returned_date: { type: 'date', label: 'Data da devolução' },

  /** The label's code of the tube that this one was made from, which is of the same sample. */
  derived_from: { type: 'id', label: 'Derivado do tubo', max: 150, generated: true },
  derivative: { type: 'enum', vocabulary: 'derivative', label: 'Tipo de derivado' },
  extraction_kit: { type: 'text', label: 'Kit de extração' },
  concentration: { type: 'number', label: 'Concentração em ng/μL' },
  ...ORIGIN,
  ...REMARKS,
} as const satisfies Fields

/** An aliquot keeps its amount as typed, with the unit in a field of its own. */
export const AMOUNT_UNITS: Record<string, string> = {
  sample_size_value_volume: 'sample_size_unit_volume',
  sample_size_value_weight: 'sample_size_unit_weight',
}
