import { type Fields, REMARKS, UUID } from './field.ts'

const EXPORTED_UUID = {
  ...UUID,
  required: 'import',
  missing: 'Uma remessa só é importada com os UUIDs que a exportação lhe deu',
} as const

export const SHIPMENT_FIELDS = {
  uuid: EXPORTED_UUID,
  code: { type: 'id', label: 'Código da remessa', required: 'import' },
  kind: { type: 'enum', vocabulary: 'shipment_kind', label: 'Tipo da remessa', required: 'import' },
  state: { type: 'enum', vocabulary: 'shipment_state', label: 'Situação da remessa', required: 'import' },
  recipient: { type: 'longtext', label: 'Destinatário', max: 200, required: 'import', person: true },
  contact: { type: 'longtext', label: 'Contato', person: true },
  address: { type: 'longtext', label: 'Endereço', person: true },
  country: { type: 'longtext', label: 'País' },
  sender: { type: 'longtext', label: 'Remetente', person: true },
  sender_phone: { type: 'longtext', label: 'Telefone do remetente', person: true },
  sent_date: { type: 'date', label: 'Data do envio' },
  return_due_date: { type: 'date', label: 'Devolução prevista', future: true },
  carrier: { type: 'longtext', label: 'Transportadora' },
  tracking_code: { type: 'id', label: 'Código de rastreio', max: 200 },
  sisgen_number: { type: 'id', label: 'Cadastro no SisGen', max: 200 },
  dry_ice_kg: { type: 'number', label: 'Gelo seco em kg' },
  un3373: { type: 'boolean', label: 'Marca UN3373' },
  needs_review: { type: 'boolean', label: 'A revisar' },
  ...REMARKS,
} as const satisfies Fields

export const SHIPMENT_ITEM_FIELDS = {
  uuid: EXPORTED_UUID,
  shipment_uuid: { type: 'uuid', label: 'UUID da remessa', required: 'import' },
  aliquot_uuid: { type: 'uuid', label: 'UUID do tubo', required: 'import' },
  whole: { type: 'boolean', label: 'Tubo inteiro' },
  amount: { type: 'text', label: 'Quantidade enviada' },
  checked: { type: 'boolean', label: 'Conferido' },
  taken_ul: { type: 'number', label: 'Descontado em μL' },
  taken_mg: { type: 'number', label: 'Descontado em mg' },
  returned_date: { type: 'date', label: 'Data da devolução' },
  returned_amount: { type: 'text', label: 'Quantidade devolvida' },
  condition: { type: 'enum', vocabulary: 'return_condition', label: 'Condição na devolução' },
  ...REMARKS,
} as const satisfies Fields

export const SHIPMENT_KINDS = { loan: 'Empréstimo', transfer: 'Transferência', service: 'Serviço' } as const

/** In the order in which a shipment goes through them. */
export const SHIPMENT_STATES = {
  prepared: 'Preparada',
  checked: 'Conferida',
  sent: 'Enviada',
  partly_returned: 'Devolvida em parte',
  closed: 'Encerrada',
} as const

export const CONDITIONS = {
  intact: 'Íntegro',
  thawed: 'Descongelado',
  damaged: 'Danificado',
  empty: 'Vazio',
} as const
