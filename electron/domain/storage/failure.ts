import { formatDate } from '../parse/date.ts'
import type { FailurePeriod } from './schemas.ts'

/** A period given in whole days begins and ends at these times, which are not shown. */
export const WHOLE_DAY = { start: '00:00', end: '23:59' }

function describeInstant(instant: string, unsaid: string): string {
  const time = instant.slice(11, 16)
  return formatDate(instant.slice(0, 10)) + (time === unsaid ? '' : ` ${time}`)
}

export function describePeriod({ started_at, ended_at }: Omit<FailurePeriod, 'freezer'>): string {
  const [from, to] = [describeInstant(started_at, WHOLE_DAY.start), describeInstant(ended_at, WHOLE_DAY.end)]
  return from === to ? from : `${from} a ${to}`
}

export function describeTemperature(temperature: number): string {
  return `${temperature.toLocaleString('pt-BR')} °C`
}

/** What each marked tube's history says. */
export function describeFailure(failure: FailurePeriod & { temperature: number }): string {
  return `${failure.freezer}, ${describePeriod(failure)}: chegou a ${describeTemperature(failure.temperature)}`
}

/** A date and a time on this computer's clock, with its offset on that day. */
export function localInstant(date: string, time: string, seconds: '00' | '59'): string {
  const local = `${date}T${time}:${seconds}`
  const west = Math.round(new Date(local).getTimezoneOffset())
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0')
  return `${local}${west > 0 ? '-' : '+'}${twoDigits(Math.abs(west) / 60)}:${twoDigits(Math.abs(west) % 60)}`
}
