import { z } from 'zod'
import { DEFAULT_SHARING_PORT, type Announcement } from '../sharing/announcement.ts'

/** A sharing computer, as a workstation remembers it. The key says who it is; the rest only says where to look. */
export const pairedLabSchema = z.object({
  mode: z.literal('lab'),
  fingerprint: z.string().regex(/^[\da-f]{64}$/),
  databaseId: z.string(),
  computer: z.string(),
  /** Where it last answered. */
  host: z.string(),
  port: z.int(),
  /** What was typed or picked at the pairing. A name in the campus's DNS outlasts any address. */
  pairedHost: z.string(),
})
export type PairedLab = z.infer<typeof pairedLabSchema>

export interface Place {
  host: string
  port: number
}

export type AnnouncedLab = Announcement & Place

export function addressOf({ host, port }: Place): string {
  return port === DEFAULT_SHARING_PORT ? host : `${host}:${port}`
}

export function urlOf({ host, port }: Place): string {
  return `https://${host}:${port}`
}

export type LabAddress = ({ ok: true } & Place) | { ok: false; message: string }

const ADDRESS = /^(?:https?:\/\/|\\\\)?([^\s:/\\@?#,]+|\[[\da-f:]+\])(?::(\d+))?\/*$/i

/** A Brazilian keypad types a comma for the dot, and a URL would read `010` as octal. */
function tidyNumbers(text: string): string {
  return text.replace(/(?<=^|\/)\d+([.,]\d+){3}(?=$|[:/])/, (ip) => ip.split(/[.,]/).map(Number).join('.'))
}

/** Reads a computer's name or address, with or without a port. */
export function parseLabAddress(typed: string): LabAddress {
  const text = tidyNumbers(typed.trim())
  if (!text)
    return { ok: false, message: 'Escolha um computador da lista, ou digite o nome ou o endereço dele.' }
  const [, name = '', digits] = ADDRESS.exec(text) ?? []
  const host = URL.parse(`https://${name}`)?.hostname
  const port = Number(digits ?? DEFAULT_SHARING_PORT)
  // A URL would complete 192.168.0 to 192.168.0.0.
  const incomplete = /^[\d.]+$/.test(name) && host !== name
  if (!host || incomplete || port < 1 || port > 65_535)
    return { ok: false, message: 'Nome ou endereço inválido. Exemplos: LAB-01, 192.168.0.15' }
  return { ok: true, host, port }
}
