import { z } from 'zod'

export const IDLE_MINUTES = { default: 10, min: 1, max: 480 } as const

const message = `Informe um número inteiro de ${IDLE_MINUTES.min} a ${IDLE_MINUTES.max} minutos.`
export const idleMinutesSchema = z.int(message).min(IDLE_MINUTES.min, message).max(IDLE_MINUTES.max, message)

/** A clock set back by more than this counts as idleness, or turning it back would get past the limit. */
const CLOCK_TOLERANCE_MS = 60_000

export function idleTooLong(lastActiveAt: number, now: number, idleMinutes: number): boolean {
  const elapsed = now - lastActiveAt
  return elapsed >= idleMinutes * 60_000 || elapsed < -CLOCK_TOLERANCE_MS
}
