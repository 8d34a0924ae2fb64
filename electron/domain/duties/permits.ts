import { z } from 'zod'
import { addDays, formatDate } from '../parse/date.ts'
import { oneOf, optionalText, requiredText } from '../shipments/schemas.ts'

export const PERMIT_KINDS = { sis_bio: 'SISBio', ceua: 'CEUA' } as const

/** Also the field of a host or a sample that holds such a number. */
export type PermitKind = keyof typeof PERMIT_KINDS

export const PERMITS_PAGE = '/licencas'

export function permitLink(uuid: string): string {
  return `${PERMITS_PAGE}/${uuid}`
}

export function permitName({ kind, number }: { kind: PermitKind; number: string }): string {
  return `${PERMIT_KINDS[kind]} ${number}`
}

/** Dates are as typed. */
export const permitFormSchema = z.object({
  kind: oneOf(PERMIT_KINDS),
  number: requiredText('Informe o número da licença.', 100),
  title: optionalText(300),
  holder: optionalText(),
  issued_date: requiredText('Informe a data de emissão.'),
  expiry_date: optionalText(),
  notes: optionalText(4000),
  version: z.number().int().optional(),
})

export type PermitForm = z.output<typeof permitFormSchema>

const text = z.string().nullable()

export const permitSchema = z.object({
  uuid: z.string(),
  version: z.number(),
  kind: oneOf(PERMIT_KINDS),
  number: z.string(),
  title: text,
  holder: text,
  issued_date: z.string(),
  expiry_date: text,
  notes: text,
})

export type Permit = z.infer<typeof permitSchema>

export const permitListSchema = z.object({
  results: z.array(permitSchema.extend({ captures: z.number() })),
  /** Numbers on the caller's records that no permit has yet. */
  unregistered: z.array(permitSchema.pick({ kind: true, number: true }).extend({ captures: z.number() })),
})

/** As typed. Blank is the period of the report that is next due. */
export const periodSchema = z.object({ from: optionalText(), to: optionalText() })

type Dates = Pick<Permit, 'issued_date' | 'expiry_date'>

const DAYS_BEFORE = { anniversary: 30, expiry: 60 }
/** A yearly report is still due for so long after the anniversary, and a computer may have been off on the day. */
const DAYS_AFTER = 30

/** That of 29 February is 1 March in a common year. */
function anniversary({ issued_date }: Dates, years: number): string {
  const date = new Date(issued_date)
  date.setUTCFullYear(date.getUTCFullYear() + years)
  return date.toISOString().slice(0, 10)
}

/** The permit's year whose report is next due, and the anniversary that ends it. An expired permit's is its last. */
export function reportYear(permit: Dates, day: string): { from: string; to: string; anniversary: string } {
  const hasNext = (years: number): boolean =>
    !permit.expiry_date || anniversary(permit, years) < permit.expiry_date
  let years = 1
  while (addDays(anniversary(permit, years), DAYS_AFTER) < day && hasNext(years)) years += 1
  const end = anniversary(permit, years)
  const to = permit.expiry_date === end ? end : addDays(end, -1)
  return { from: anniversary(permit, years - 1), to, anniversary: end }
}

export interface Reminder {
  kind: keyof typeof DAYS_BEFORE
  due_date: string
}

/** The dates that the permit's owner should be thinking of on this day. */
export function remindersOf(permit: Dates, day: string): Reminder[] {
  const dates = [
    { kind: 'anniversary', due_date: reportYear(permit, day).anniversary },
    { kind: 'expiry', due_date: permit.expiry_date },
  ] as const
  return dates.flatMap(({ kind, due_date }) =>
    due_date && day >= addDays(due_date, -DAYS_BEFORE[kind]) && day <= addDays(due_date, DAYS_AFTER)
      ? { kind, due_date }
      : [],
  )
}

export function describeReminder({ kind, due_date }: Reminder): string {
  return `${kind === 'expiry' ? 'Validade até' : 'Relatório anual, aniversário em'} ${formatDate(due_date)}`
}
