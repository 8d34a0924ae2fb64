import { useQueries } from '@tanstack/react-query'
import { useCallback, useEffect, useState } from 'react'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import type { KitSample } from '../../../electron/domain/entry/kits.ts'
import { markKey } from '../../../electron/domain/hosts/animal.ts'
import type { BoxContents } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'
import { type FreeSlots, freeSlots, type Known } from './plan.ts'
import type { Animal } from './read-animal.ts'

const LOOK_UP_DELAY_MS = 300
const NOTHING: Known = { ids: new Map(), captures: new Map() }

async function lookUp(
  animals: readonly (Animal | null)[],
  known: Known,
  signal: AbortSignal,
): Promise<Known> {
  const ids = new Set<string>()
  const marks = new Map<string, string>()
  for (const animal of animals) {
    if (animal?.idKey && !known.ids.has(animal.idKey)) ids.add(animal.idKey)
    if (animal?.markKey && !known.captures.has(animal.markKey))
      marks.set(animal.markKey, String(animal.values.individual_mark))
  }
  if (ids.size + marks.size === 0) return known
  const reply = await call('entry.known', { host_keys: [...ids], marks: [...marks.values()] }, { signal })
  const next = { ids: new Map(known.ids), captures: new Map(known.captures) }
  for (const key of ids) next.ids.set(key, null)
  for (const { key, catalog_number, in_bin } of reply.taken)
    next.ids.set(key, `${catalog_number}${in_bin ? ', na lixeira' : ''}`)
  const found = Map.groupBy(reply.captures, ({ individual_mark }) => markKey(individual_mark))
  for (const key of marks.keys()) next.captures.set(key, found.get(key) ?? [])
  return next
}

/** Asks the server about each id and mark once. It only advises: the save checks the ids again. */
export function useKnown(animals: readonly (Animal | null)[]): { known: Known; forget: () => void } {
  const [known, setKnown] = useState(NOTHING)
  useEffect(() => {
    const asking = new AbortController()
    const timer = setTimeout(() => {
      lookUp(animals, known, asking.signal).then(
        (next) => asking.signal.aborted || setKnown(next),
        () => undefined,
      )
    }, LOOK_UP_DELAY_MS)
    return () => {
      clearTimeout(timer)
      asking.abort()
    }
  }, [animals, known])
  return { known, forget: () => setKnown({ ...NOTHING }) }
}

export function useFreeSlots(samples: readonly KitSample[]): FreeSlots {
  const addresses = useCallback(
    () => [...new Map(samples.flatMap(({ boxes }) => boxes).map((box) => [boxKey(box), box]))],
    [samples],
  )
  const combine = useCallback(
    (replies: { data?: BoxContents; error: unknown }[]): FreeSlots => {
      const free = new Map<string | null, ReturnType<typeof freeSlots> | string>()
      addresses().forEach(([key], at) => {
        const { data, error } = replies[at] ?? {}
        if (error) free.set(key, errorMessage(error))
        else if (data) free.set(key, freeSlots(data))
      })
      return free
    },
    [addresses],
  )
  return useQueries({
    queries: addresses().map(([, address]) => ({
      // Not under 'tubes.box', which follows colleagues' saves: tubes may already lie at the places that the grid showed.
      queryKey: ['tubes.plannedBox', address],
      queryFn: () => call('tubes.box', address),
      staleTime: 0,
    })),
    combine,
  })
}
