import { REMARKS } from './field.ts'

const PREFIX = `${REMARKS.extras.label}: `

/** The header under which a named extra value is exported. The prefix keeps it apart from a field of the same name. */
export function extraHeader(name: string): string {
  return PREFIX + name
}

/** The name in such a header; null for any other. */
export function extraNameOf(header: string): string | null {
  return header.startsWith(PREFIX) ? header.slice(PREFIX.length) : null
}
