import { formatDate } from '../parse/date.ts'
import { describePlace } from './grid.ts'
import type { Tube } from './schemas.ts'

export type Whereabouts = Pick<
  Tube,
  | 'freezer'
  | 'rack'
  | 'box'
  | 'box_position'
  | 'storage_location'
  | 'tube_status'
  | 'sent_to'
  | 'sent_date'
  | 'sent_amount'
  | 'return_due_date'
  | 'returned_date'
>

/** The tube, or a part of it, was sent and has not come back. */
export function isOut(tube: Whereabouts): boolean {
  return tube.tube_status === 'enviado' || (tube.sent_date !== null && tube.returned_date === null)
}

/** The box and position, or else the free text that was typed for it. */
export function describeLocation(tube: Whereabouts): string {
  if (tube.tube_status === 'esgotado') return 'Esgotado'
  if (tube.tube_status === 'enviado') return 'Enviado'
  if (tube.freezer || tube.box) return describePlace(tube)
  // Once a tube has left a box, what was typed at its deposit may no longer be where it is.
  if (tube.tube_status)
    return tube.storage_location ? `Fora de caixa (anotado: ${tube.storage_location})` : 'Fora de caixa'
  return tube.storage_location ?? 'Sem local informado'
}

export function describeShipment(tube: Whereabouts): string | null {
  if (!tube.sent_date && !tube.sent_to) return null
  const sent = [
    tube.tube_status === 'enviado' ? 'Saiu' : 'Envio',
    tube.sent_amount && `(${tube.sent_amount})`,
    tube.sent_to && `para ${tube.sent_to}`,
    tube.sent_date && `em ${formatDate(tube.sent_date)}`,
  ]
  const back = tube.returned_date
    ? `devolvido em ${formatDate(tube.returned_date)}`
    : tube.return_due_date && `devolução prevista para ${formatDate(tube.return_due_date)}`
  return [sent.filter(Boolean).join(' '), back].filter(Boolean).join('; ')
}
