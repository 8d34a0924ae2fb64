import { z } from 'zod'

/** Announced by multicast DNS, as `_bionabio._tcp`. */
export const SERVICE_TYPE = 'bionabio'

export const DEFAULT_SHARING_PORT = 8742

/**
 * The TXT record. Anyone on the network can announce anything, so it only says where to try: trust comes from the key.
 * It holds no part of the pairing code, which a person must get from the sharing computer itself.
 */
export const announcementSchema = z.object({
  /** The database's id. */
  id: z.string().min(1).max(64),
  computer: z.string().min(1).max(100),
  version: z.string().max(40),
})

export type Announcement = z.output<typeof announcementSchema>
