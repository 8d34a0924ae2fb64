import { type ListedTube, MAX_PAGE_SIZE } from '../../../electron/domain/tube-list/filter.ts'
import { call } from '../../ui/call.ts'
import type { PickedForPools } from '../../ui/pool-links.ts'

function isAtHand({ tube_status }: ListedTube): boolean {
  return tube_status !== 'esgotado' && tube_status !== 'enviado'
}

/** The person's own tubes of a selection, in its order: of each record, the first at hand. `missing` counts the rest. */
export async function readPicked({ tubes, records }: PickedForPools) {
  const ids = tubes ?? records ?? []
  const found: ListedTube[] = []
  for (let page = 1, more = ids.length > 0; more; page++) {
    const chosen = tubes ? { tubes: ids.join() } : { ids: ids.join() }
    const { results, has_next } = await call('tubes.page', { ...chosen, page, page_size: MAX_PAGE_SIZE })
    found.push(...results.filter((tube) => tube.is_owner && isAtHand(tube)))
    more = has_next
  }
  const byId = Map.groupBy(
    found.sort((a, b) => a.id - b.id),
    (tube) => (tubes ? tube.id : tube.record_id),
  )
  const picked = ids.flatMap((id) => byId.get(id)?.[0] ?? [])
  return { picked, missing: ids.length - picked.length }
}
