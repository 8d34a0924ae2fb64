import type { Settings } from '../settings.ts'

type Store = Pick<Settings, 'get' | 'set'>

export const DATABASE_KEY = 'database:'

/** Remembers which database a server holds. With no id, it only remembers that the server was used. */
export function noteDatabase(settings: Store, server: string, databaseId: string | null): void {
  const known = settings.get('databases')
  settings.set('databases', { ...known, [server]: databaseId ?? known[server] ?? null })
}

/**
 * What a server's drafts may be filed under: its database, if it has told which, and the addresses that may have led to
 * that database. A wrong one finds nothing, since the person's UUID is part of a file's name too.
 */
export function filingOf(settings: Store, server: string): { database: string; addresses: string[] } {
  const known = settings.get('databases')
  const id = server.startsWith(DATABASE_KEY) ? server.slice(DATABASE_KEY.length) : known[server]
  if (!id) return { database: server, addresses: [] }
  const addresses = Object.keys(known).filter((other) => (known[other] ?? id) === id)
  return { database: DATABASE_KEY + id, addresses }
}
