const UTC_STAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)? ?(?:Z|UTC|GMT|[+-]00(?::?00)?)$/i
const MIDNIGHT = /^00:00(?::00)?$/

export const BRASILIA = 'America/Sao_Paulo'

const formats = new Map<string, Intl.DateTimeFormat>()

/** Null for a text that is not a time in UTC, such as `2024-03-06T01:30:00Z`. */
export function utcStamp(text: string): { day: string; time: string; atMidnight: boolean } | null {
  const [, day, time] = UTC_STAMP.exec(text) ?? []
  return day && time ? { day, time, atMidnight: MIDNIGHT.test(time) } : null
}

/** The day that it was in `timeZone` at a stamp's time. A day that does not exist is left for the caller to refuse. */
export function localDay({ day, time }: { day: string; time: string }, timeZone: string): string {
  const instant = new Date(`${day}T${time}Z`)
  if (instant.getUTCDate() !== Number(day.slice(8))) return day
  let format = formats.get(timeZone)
  if (!format) formats.set(timeZone, (format = new Intl.DateTimeFormat('pt-BR', { timeZone })))
  return format.format(instant).split('/').reverse().join('-')
}
