import { z } from 'zod'

/** The app was pointed at another server. `previous` is an address or a computer, or null for this computer's own database. */
export const serverChangeSchema = z.object({ previous: z.string().nullable(), at: z.string() })

export type ServerChange = z.infer<typeof serverChangeSchema>

const RECENT_MS = 30 * 24 * 3_600_000

export function isRecent({ at }: ServerChange, now = Date.now()): boolean {
  return now - Date.parse(at) < RECENT_MS
}

/** Goes with a typed password: the address or pairing code that the person has just confirmed. */
export const confirmationShape = { confirmedServer: z.string().max(2000).optional() }

export const SERVER_UNCONFIRMED = 'SERVER_UNCONFIRMED'

export const knownServerSchema = z.object({
  /** Null is this computer's own database. A paired lab is known by its pairing code, wherever it is. */
  address: z.string().nullable(),
  /** A paired lab's computer. */
  computer: z.string().optional(),
  change: serverChangeSchema.nullable(),
  /** Who has confirmed the address since the change, by a digest of their e-mail, with their check digit. */
  confirmed: z.record(z.string(), z.number()),
})

export type KnownServer = z.infer<typeof knownServerSchema>
