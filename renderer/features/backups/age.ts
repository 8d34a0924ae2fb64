const HOUR_MS = 3_600_000
const relative = new Intl.RelativeTimeFormat('pt-BR')

export function hoursSince(instant: string): number {
  return (Date.now() - Date.parse(instant)) / HOUR_MS
}

export function describeAge(instant: string): string {
  const hours = hoursSince(instant)
  if (hours < 1 / 60) return 'agora há pouco'
  if (hours < 1) return relative.format(-Math.floor(hours * 60), 'minute')
  return hours < 48
    ? relative.format(-Math.floor(hours), 'hour')
    : relative.format(-Math.floor(hours / 24), 'day')
}
