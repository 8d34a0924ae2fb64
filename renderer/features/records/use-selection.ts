import { useEffect, useState } from 'react'
import { MAX_SELECTION } from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { isAnimalPage } from '../../ui/animal-link.ts'
import { formatCount } from '../../ui/format.ts'
import { notifyWarning } from '../../ui/notify.tsx'
import { leftList } from './left-list.ts'

export interface Selection {
  ids: number[]
  has: (record: ListedRecord) => boolean
  set: (records: ListedRecord[], selected: boolean) => void
  clear: () => void
}

/**
 * It lasts through pages, searches, filters and a look at an animal, so a batch can be gathered bit by bit. Only one's
 * own records join.
 */
export function useSelection(kind: 'sample' | 'host'): Selection {
  const [ids, setIds] = useState(leftList.selected[kind])
  useEffect(
    () => () => {
      leftList.selected[kind] = isAnimalPage() ? ids : new Set()
    },
    [kind, ids],
  )
  return {
    ids: [...ids],
    has: ({ id }) => ids.has(id),
    set(records, selected) {
      const next = new Set(ids)
      for (const { id, is_owner } of records) {
        if (selected && is_owner) next.add(id)
        else next.delete(id)
      }
      if (next.size <= MAX_SELECTION) setIds(next)
      else notifyWarning(`Selecione até ${formatCount(MAX_SELECTION)} registros por vez.`)
    },
    clear: () => setIds(new Set()),
  }
}
