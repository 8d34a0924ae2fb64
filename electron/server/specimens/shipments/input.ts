import { isBefore } from '../../../domain/catalogue/warnings.ts'
import { parseDate, today } from '../../../domain/parse/date.ts'
import { parseMeasure } from '../../../domain/parse/number.ts'
import type { Details } from '../../../domain/shipments/schemas.ts'
import { type Amount, parseAmount } from '../../../domain/tubes/amounts.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { wireContext } from '../../store/changes/input.ts'
import type { Db } from '../../store/visibility/find.ts'

const FAR_AHEAD = '2999-12-31'

function readDate(field: string, typed: string | null, last: string): string | null {
  if (!typed) return null
  const date = parseDate(typed, { today: last })
  if (!date.ok) throw invalid({ [field]: [date.message] })
  return date.value
}

/** The day on which something happened: today, unless another is typed. */
export async function readDay(db: Db, field: string, typed: string | null): Promise<string> {
  return readDate(field, typed, (await wireContext(db)).today ?? today()) ?? today()
}

export function requireAfterDispatch(field: string, date: string | null, sent: string | null): void {
  if (date && sent && isBefore(date, sent))
    throw invalid({ [field]: ['A devolução não pode ser anterior ao envio.'] })
}

/** The columns of a shipment that a person types. */
export async function readDetails(db: Db, details: Details) {
  const { kind, recipient, contact, address, country, carrier, tracking_code, notes } = details
  const sent_date = details.sent_date && (await readDay(db, 'sent_date', details.sent_date))
  const return_due_date = readDate('return_due_date', details.return_due_date, FAR_AHEAD)
  if (kind === 'transfer' && return_due_date)
    throw invalid({ return_due_date: ['Uma transferência não tem devolução prevista.'] })
  requireAfterDispatch('return_due_date', return_due_date, sent_date)
  const ice = details.dry_ice_kg === null ? null : parseMeasure(details.dry_ice_kg, 'kg')
  if (ice && (!ice.ok || ice.value < 0)) throw invalid({ dry_ice_kg: ['Informe o peso em kg, como 2,5.'] })
  return {
    ...{
      kind,
      recipient,
      contact,
      address,
      country,
      carrier,
      tracking_code,
      notes,
      sent_date,
      return_due_date,
    },
    sender_phone: details.sender_phone,
    sisgen_number: details.sisgen_number,
    dry_ice_kg: ice?.value ?? null,
    un3373: details.un3373,
  }
}

export function readAmount(typed: string, tube: string | null): Amount {
  const amount = parseAmount(typed)
  if (amount) return amount
  throw badRequest(
    `"${typed}" não é uma quantidade (tubo ${tube}). Escreva como 200 μL ou 25 mg.`,
    'bad_amount',
  )
}
