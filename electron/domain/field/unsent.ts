import { z } from 'zod'
import { counted } from '../counts.ts'

/** What a field copy holds and its lab does not. A draft never syncs: it must be finished first. */
export const unsentSchema = z.object({ changes: z.int(), files: z.int(), drafts: z.int() })

export type Unsent = z.infer<typeof unsentSchema>

export const NOTHING_UNSENT: Unsent = { changes: 0, files: 0, drafts: 0 }

/** Null is a copy that could not be asked, and so may hold anything. */
export function hasUnsent(unsent: Unsent | null): boolean {
  return !unsent || unsent.changes + unsent.files + unsent.drafts > 0
}

export function exceeds(unsent: Unsent, known: Unsent): boolean {
  return unsent.changes > known.changes || unsent.files > known.files || unsent.drafts > known.drafts
}

/** "3 alterações e 1 anexo". */
export function describeUnsent({ changes, files, drafts }: Unsent): string {
  return new Intl.ListFormat('pt-BR').format([
    ...(changes > 0 ? [counted(changes, 'alteração', 'alterações')] : []),
    ...(files > 0 ? [counted(files, 'anexo')] : []),
    ...(drafts > 0 ? [counted(drafts, 'rascunho')] : []),
  ])
}

const formsSchema = z.object({ drafts: z.array(z.unknown()) })
const inventorySchema = z.object({ scans: z.array(z.unknown()).min(1) })

/** Of what one person keeps on a workstation, the forms, grids and inventories. The rest is preferences. */
export function countUnsaved(kept: ReadonlyMap<string, unknown>): number {
  const started = [...kept].filter(([key, value]) => {
    if (key.startsWith('inventory.')) return inventorySchema.safeParse(value).success
    return /^correction:\w+$/.test(key) && Object.keys(value ?? {}).length > 0
  })
  const grid = kept.has('entry.rows.0') || kept.has('entry.cell')
  const forms = formsSchema.safeParse(kept.get('deposit.forms')).data?.drafts.length ?? 0
  return started.length + Number(grid) + forms
}
