import type { Values } from '../catalogue/entities.ts'

const HANDED_OVER: Record<string, string> = {
  'Desconhecido - Doação': 'donated animal of unknown origin',
  'Desconhecido - Apreensão': 'seized animal of unknown origin',
}

/** Why the host is no wild occurrence at its place, in English for a published file; null where it may be one. */
export function captivityOf({
  ex_situ,
  locality,
}: Pick<Values<'host'>, 'ex_situ' | 'locality'>): string | null {
  return ex_situ ? `animal kept ex situ (${ex_situ})` : (HANDED_OVER[locality ?? ''] ?? null)
}
