/* The grid as typed, kept on this workstation for one person. Rows go in blocks, and an edit writes only its own. */
import { z } from 'zod'
import { typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { today } from '../../../electron/domain/parse/date.ts'
import { userKey } from '../../../electron/domain/session/user.ts'
import { appState } from '../../ui/app-state.ts'
import { call, untilUnlocked } from '../../ui/call.ts'
import { type GridRow, isBlankRow, type TypedCell, typedCellSchema } from '../../ui/grid/model.ts'
import { notifyError } from '../../ui/notify.tsx'

const BLOCK_ROWS = 100
const SETTINGS = 'entry.settings'
const TYPED_CELL = 'entry.cell'
const blockKey = (block: number) => `entry.rows.${block}`

const settingsSchema = z.object({
  header: typedFormSchema,
  kitId: z.number().nullable(),
  /** Null while the kit's own are in use. */
  columns: z.array(z.string()).nullable(),
})
const storedSchema = settingsSchema.extend({ day: z.string() })
const blockSchema = z.array(z.object({ cells: z.record(z.string(), z.string()) }))

export type Settings = z.infer<typeof settingsSchema>

export interface EntryDraft {
  /** As they were found. */
  settings: Settings | null
  rows: readonly GridRow[]
  keepSettings(settings: Settings): void
  keepRows(rows: readonly GridRow[]): void
  keepCell(cell: TypedCell | null): void
}

const rowOf = (cells: GridRow['cells'] = {}): GridRow => ({ key: crypto.randomUUID(), cells })

function withCell(rows: readonly GridRow[], { row, column, text }: TypedCell): GridRow[] {
  const all = Array.from({ length: Math.max(rows.length, row + 1) }, (_, at) => rows[at] ?? rowOf())
  return all.with(row, rowOf({ ...all[row]?.cells, [column]: text }))
}

async function readRows(): Promise<GridRow[]> {
  const rows: GridRow[] = []
  for (let block = 0; ; block++) {
    const found = blockSchema.safeParse(await call('workstationDrafts.read', { key: blockKey(block) })).data
    if (!found) return rows
    rows.push(...found.map(({ cells }) => rowOf(cells)))
  }
}

export async function openDraft(person: string): Promise<EntryDraft> {
  const stored = storedSchema.safeParse(await call('workstationDrafts.read', { key: SETTINGS })).data
  let kept: readonly GridRow[] = await readRows()
  let cell = typedCellSchema.safeParse(await call('workstationDrafts.read', { key: TYPED_CELL })).data ?? null
  const rows = cell ? withCell(kept, cell) : kept
  // The place and the permits last from night to night, but yesterday's date would be wrong unnoticed.
  if (stored && rows.length === 0 && stored.day !== today()) stored.header.event_date = ''

  async function write(key: string, value: unknown): Promise<void> {
    if (appState().session.locked) await untilUnlocked()
    const { user } = appState().session
    if (user && userKey(user) === person) await call('workstationDrafts.write', { key, value })
  }
  const keep = (key: string, value: unknown) => void write(key, value).catch(notifyError)

  function keepCell(next: TypedCell | null): void {
    if (next ?? cell) keep(TYPED_CELL, next)
    cell = next
  }

  return {
    settings: stored ?? null,
    rows,
    keepSettings: (settings) => keep(SETTINGS, { ...settings, day: today() }),
    keepRows(all) {
      const next = all.slice(0, all.findLastIndex((row) => !isBlankRow(row)) + 1)
      for (let start = 0; start < Math.max(next.length, kept.length); start += BLOCK_ROWS) {
        const block = next.slice(start, start + BLOCK_ROWS)
        const before = kept.slice(start, start + BLOCK_ROWS)
        if (block.length !== before.length || block.some((row, at) => row !== before[at]))
          keep(blockKey(start / BLOCK_ROWS), block.length > 0 ? block.map(({ cells }) => ({ cells })) : null)
      }
      kept = next
      keepCell(null)
    },
    keepCell,
  }
}
