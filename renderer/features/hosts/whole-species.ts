import type { SentValues } from '../../../electron/domain/deposit/save.ts'
import { mayBeCutShort } from '../../../electron/domain/taxonomy/scientific-name.ts'
import { call } from '../../ui/call.ts'
import { formErrors } from '../../ui/form/editing.ts'

/** Tab or a click leaves a fragment in the field, where it would be saved as a species of its own. */
export async function requireWholeSpecies({ scientific_name: name }: SentValues): Promise<void> {
  if (typeof name !== 'string' || !mayBeCutShort(name)) return
  // A server that cannot answer will fail the save too, which says why.
  const match = await call('taxonomy.match', { name }).catch(() => undefined)
  if (match?.unfinished) throw formErrors({ scientific_name: [match.unfinished] })
}
