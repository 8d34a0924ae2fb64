import { type Fields, REMARKS, UUID } from './field.ts'

export const TUBE_EVENT_FIELDS = {
  uuid: {
    ...UUID,
    required: 'import',
    missing: 'Um evento só é importado com o UUID que a exportação lhe deu',
  },
  kind: { type: 'enum', vocabulary: 'tube_event', label: 'Evento', required: 'import' },
  event_date: { type: 'date', label: 'Data do evento' },
  change_ul: { type: 'number', label: 'Variação em μL', signed: true },
  change_mg: { type: 'number', label: 'Variação em mg', signed: true },
  /** 1, or -1 where a thaw is taken back. */
  thaws: { type: 'number', label: 'Descongelamentos', signed: true },
  /** An amount that could not be read, and so changes nothing. */
  amount_text: { type: 'text', label: 'Quantidade anotada' },
  from_place: { type: 'text', label: 'Lugar anterior', max: 400 },
  to_place: { type: 'text', label: 'Novo lugar', max: 400 },
  derived_tube: { type: 'id', label: 'Tubo derivado', max: 150 },
  part_of: { type: 'uuid', label: 'UUID da remessa ou da falha' },
  reverses: { type: 'uuid', label: 'UUID do evento estornado' },
  needs_check: { type: 'boolean', label: 'A conferir' },
  ...REMARKS,
} as const satisfies Fields
