/* What is left in a tube: its initial amount plus what its events add and take, in μL and in mg. */
import { amountOf } from '../aliquots/amount.ts'
import type { LooseValues, Values } from '../catalogue/entities.ts'
import { counted } from '../counts.ts'

export const MEASURES = ['ul', 'mg'] as const
export type Measure = (typeof MEASURES)[number]

export interface Amount {
  value: number
  measure: Measure
}

/** Null where the amount is not known. */
export interface Remaining {
  remaining_ul: number | null
  remaining_mg: number | null
}

export const UNIT_OF = { ul: 'μL', mg: 'mg' } as const

const UNITS: Record<string, [Measure, number]> = {
  ul: ['ul', 1],
  ml: ['ul', 1e3],
  l: ['ul', 1e6],
  ug: ['mg', 1e-3],
  mcg: ['mg', 1e-3],
  mg: ['mg', 1],
  g: ['mg', 1e3],
  kg: ['mg', 1e6],
}

export const INITIAL_FIELDS = {
  ul: ['sample_size_value_volume', 'sample_size_unit_volume'],
  mg: ['sample_size_value_weight', 'sample_size_unit_weight'],
} as const

/** To a millionth, so that three withdrawals of 0.1 empty a tube of 0.3. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 || 0
}

function unitOf(text: string): [Measure, number] | undefined {
  const name = text.toLowerCase().replace(/[µμ]/, 'u')
  return Object.hasOwn(UNITS, name) ? UNITS[name] : undefined
}

/** "140 µL", "0,5 mL" or "25mg". Null for any other text, and for "1.500 mL", which may be either of two amounts. */
export function parseAmount(text: string): Amount | null {
  const [, number = '', name = ''] = /^(\d{0,9}[.,]?\d{1,9})\s*(\p{L}+)$/u.exec(text.trim()) ?? []
  const unit = unitOf(name)
  if (!unit) return null
  const [measure, factor] = unit
  const grouped = /^[1-9]\d{0,2}\.\d{3}$/.test(number)
  // Nobody pipettes a thousandth of a microlitre.
  if (grouped && !/^[uµμ]/i.test(name)) return null
  return {
    measure,
    value: rounded(Number(grouped ? number.replace('.', '') : number.replace(',', '.')) * factor),
  }
}

/** As `parseAmount` reads it again. */
export function formatAmount({ value, measure }: Amount): string {
  return `${value.toLocaleString('pt-BR', { useGrouping: false, maximumFractionDigits: 6 })} ${UNIT_OF[measure]}`
}

/** The initial amount and the sum of the events. Below zero, more was taken than there was. */
export function balanceOf(tube: LooseValues, measure: Measure): number | null {
  const value = tube[INITIAL_FIELDS[measure][0]]
  const unit = tube[INITIAL_FIELDS[measure][1]]
  const change = measure === 'ul' ? tube.change_ul : tube.change_mg
  const factor = typeof value === 'number' && typeof unit === 'string' && unitOf(unit)?.[1]
  return factor ? rounded(Number(value) * factor + Number(change ?? 0)) : null
}

/** A tube that a sheet or a form says is used up holds nothing, though no event says where the rest went. */
export function remainingOf(tube: LooseValues): Remaining {
  const left = (measure: Measure) => {
    const balance = balanceOf(tube, measure)
    return balance !== null && tube.tube_status === 'esgotado' ? 0 : balance
  }
  return { remaining_ul: left('ul'), remaining_mg: left('mg') }
}

export function knownAmounts(tube: Remaining): Amount[] {
  return MEASURES.flatMap((measure) => {
    const value = tube[`remaining_${measure}`]
    return value === null ? [] : { value, measure }
  })
}

/** "360 μL", "360 μL e 20 mg", or '' where nothing is known. */
export function describeRemaining(tube: Remaining): string {
  return knownAmounts(tube).map(formatAmount).join(' e ')
}

/** "Restam 360 μL · 1 descongelamento". */
export function describeUse(tube: Remaining & { thaw_count: number }): string {
  const left = describeRemaining(tube)
  const thaws = tube.thaw_count > 0 ? ` · ${counted(tube.thaw_count, 'descongelamento')}` : ''
  return (left ? `Restam ${left}` : 'Quantidade desconhecida') + thaws
}

/** The initial amount as typed or, once some has gone, "360 μL de 500 μL". */
export function describeAmount(tube: Values<'aliquot'> & Remaining): string {
  const left = describeRemaining(tube)
  const whole = describeRemaining(
    remainingOf({ ...tube, tube_status: null, change_ul: null, change_mg: null }),
  )
  return left && left !== whole ? `${left} de ${amountOf(tube)}` : amountOf(tube)
}

/** Tissue in buffer has both amounts, and is empty only when neither is left. */
export function isEmpty(tube: Remaining): boolean {
  const known = knownAmounts(tube)
  return known.length > 0 && known.every(({ value }) => value <= 0)
}

/** Why a tube cannot have this initial amount: its events have taken more. */
export function overdrawnBy(tube: LooseValues): { field: string; message: string } | null {
  if (!tube.change_ul && !tube.change_mg) return null
  const measure = MEASURES.find((each) => tube[`change_${each}`] && (balanceOf(tube, each) ?? 0) < 0)
  if (!measure) return null
  const taken = formatAmount({ value: -Number(tube[`change_${measure}`]), measure })
  return {
    field: INITIAL_FIELDS[measure][0],
    message: `Já saíram ${taken} deste tubo: a quantidade inicial não pode ser menor.`,
  }
}
