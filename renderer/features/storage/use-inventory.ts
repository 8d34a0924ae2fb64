import { useQueries, useQueryClient } from '@tanstack/react-query'
import { useRef, useState } from 'react'
import { z } from 'zod'
import { hasCode } from '../../../electron/domain/app-error.ts'
import { findingsOf, type Settlement } from '../../../electron/domain/storage/inventory.ts'
import { scansSchema, settlementsSchema } from '../../../electron/domain/storage/schemas.ts'
import { positionsOf } from '../../../electron/domain/tubes/grid.ts'
import type { BoxContents, Tube } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'

export const inventoryDraftSchema = z.object({
  scans: scansSchema,
  /** The positions that the person said are empty. */
  empty: z.array(z.string()),
  settlements: settlementsSchema,
})

export type InventoryDraft = z.infer<typeof inventoryDraftSchema>

export const NOTHING_READ: InventoryDraft = { scans: [], empty: [], settlements: {} }

const LONGEST_CODE = 200

/** The label of a removed tube, or of none yet, is an unknown one. */
function findTubes(code: string): Promise<Tube[]> {
  return call('tubes.find', { code }).catch((error: unknown) => {
    if (hasCode(error, 'REMOVED', 'UNUSED_LABEL')) return []
    throw error
  })
}

/** The next unread position that should hold a tube and, once there is none, the next that should not. */
function nextPosition({ box, tubes }: BoxContents, { scans, empty }: InventoryDraft, after: string | null) {
  const positions = positionsOf(box)
  const read = new Set([...scans.map(({ position }) => position), ...empty])
  const held = new Set(tubes.map((tube) => tube.box_position))
  const start = positions.indexOf(after ?? '') + 1
  const unread = [...positions.slice(start), ...positions.slice(0, start)].filter((at) => !read.has(at))
  return unread.find((at) => held.has(at)) ?? unread[0] ?? null
}

/** Each scan takes its position at once, and is looked up afterwards, so a slow server never shifts or drops one. */
export function useInventory(
  contents: BoxContents,
  initial: InventoryDraft,
  keep: (draft: InventoryDraft) => void,
) {
  const client = useQueryClient()
  const [state, setState] = useState(() => ({
    draft: initial,
    cursor: nextPosition(contents, initial, null),
  }))
  const latest = useRef(state)
  const { draft, cursor } = state
  const codes = [...new Set(draft.scans.map(({ code }) => code))]
  const lookUps = useQueries({
    queries: codes.map((code) => ({
      queryKey: ['tubes.find', { code }],
      queryFn: () => findTubes(code),
      gcTime: 0,
    })),
  })
  const found = new Map(codes.map((code, index) => [code, lookUps[index]?.data]))
  const scans = draft.scans.flatMap((scan) => {
    const tubes = found.get(scan.code)
    return tubes ? [{ ...scan, found: tubes }] : []
  })

  function change(next: Partial<typeof state>): void {
    latest.current = { ...latest.current, ...next }
    setState(latest.current)
    if (next.draft) keep(next.draft)
  }

  /** Null says that the position is empty. Returns why nothing was taken, if so. */
  function read(code: string | null): string | null {
    const { draft: earlier, cursor: position } = latest.current
    if (!position) return 'Todas as posições já foram lidas. Clique em uma para lê-la de novo.'
    if (code && code.length > LONGEST_CODE) return 'O código lido é longo demais.'
    const last = earlier.scans.at(-1)
    const isRead = earlier.scans.some((scan) => scan.position === position)
    // A scanner that is held still reads one of our labels twice. A lab's own code may be on several tubes.
    if (last?.code === code && /^BIONABIO-.+-A\d/i.test(code) && !isRead && last.position !== position)
      return `Este tubo acabou de ser lido em ${last.position}. Leia o de ${position}.`
    const others = earlier.scans.filter((scan) => scan.position !== position)
    const empty = earlier.empty.filter((at) => at !== position)
    const next = code
      ? { ...earlier, scans: [...others, { position, code }], empty }
      : { ...earlier, scans: others, empty: [...empty, position] }
    change({ draft: next, cursor: nextPosition(contents, next, position) })
    return null
  }

  return {
    draft,
    cursor,
    findings: findingsOf(contents, scans),
    looking: scans.length < draft.scans.length,
    error: lookUps.find(({ error }) => error)?.error,
    read,
    select: (position: string) => change({ cursor: position }),
    settle(choices: Record<string, Settlement>): void {
      const { draft: earlier } = latest.current
      change({ draft: { ...earlier, settlements: { ...earlier.settlements, ...choices } } })
    },
    restart: () => change({ draft: NOTHING_READ, cursor: nextPosition(contents, NOTHING_READ, null) }),
    lookAgain: () =>
      client.invalidateQueries({
        predicate: ({ queryKey: [name] }) => name === 'tubes.find' || name === 'tubes.box',
      }),
  }
}
