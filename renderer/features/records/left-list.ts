import { userKey } from '../../../electron/domain/session/user.ts'
import { onAppState } from '../../ui/app-state.ts'

interface LeftList {
  /** The list's address, after its question mark. */
  query: string
  /** These two are kept only for the way back from an animal's page. */
  rowId: number | null
  selected: Record<'sample' | 'host', ReadonlySet<number>>
}

function untouched(): LeftList {
  return { query: '', rowId: null, selected: { sample: new Set(), host: new Set() } }
}

/** How the signed-in person left the list. It lives in memory alone, and goes with that person. */
export const leftList = untouched()

onAppState(({ session: { user } }, { session: { user: before } }) => {
  if ((user && userKey(user)) !== (before && userKey(before))) Object.assign(leftList, untouched())
})
