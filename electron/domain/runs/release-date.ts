import { isBefore } from '../catalogue/warnings.ts'
import { formatDate, parseDate } from '../parse/date.ts'
import { listSome } from './layout.ts'
import type { Subject } from './schemas.ts'

/** A test from before its sample was taken is a slip in one of the two dates, so it is pointed out and not refused. */
export function earlyDateWarning(typed: string, subjects: readonly Subject[]): string | null {
  const date = parseDate(typed)
  if (!date.ok) return null
  const later = subjects.flatMap(({ label, collected }) =>
    collected && isBefore(date.value, collected) ? `${label} (${formatDate(collected)})` : [],
  )
  return later.length > 0 ? `A data é anterior à coleta de ${listSome(later, 3)}. Confira as datas.` : null
}
