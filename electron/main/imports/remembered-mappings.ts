import { z } from 'zod'
import { mappingSchema, type Mapping } from '../../domain/imports/mapping.ts'
import type { Desktop } from '../desktop.ts'

// Kept with each person's drafts: a mapping holds names and places that the next person should not see.

const KEY = 'imports.mappings'
const MAX_MAPPINGS = 30
const MAX_CHARACTERS = 1_000_000

function headersOf({ sheets }: Mapping): string {
  return JSON.stringify(
    sheets
      .filter(({ skip }) => !skip)
      .map(({ columns }) => [...new Set(columns.map(({ header }) => header))].sort()),
  )
}

/** The latest first. */
export function rememberedMappings({ session, drafts }: Desktop): Mapping[] {
  const stored = session.current && z.array(z.unknown()).safeParse(drafts.read(session.current, KEY)).data
  return (stored ?? []).flatMap((entry) => mappingSchema.safeParse(entry).data ?? [])
}

/** Replaces the one for the same headers. */
export function rememberMapping(desktop: Desktop, mapping: Mapping): void {
  const { session, drafts } = desktop
  if (!session.current) return
  const others = rememberedMappings(desktop).filter((other) => headersOf(other) !== headersOf(mapping))
  const kept = [mapping, ...others].slice(0, MAX_MAPPINGS)
  while (JSON.stringify(kept).length > MAX_CHARACTERS) kept.pop()
  drafts.write(session.current, KEY, kept)
}
