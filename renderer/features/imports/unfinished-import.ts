import { z } from 'zod'
import { mappingSchema } from '../../../electron/domain/imports/mapping.ts'
import { fixSchema } from '../../../electron/domain/imports/review.ts'
import { call } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'

const KEY = 'imports.unfinished'

const editsSchema = z.object({
  name: z.string(),
  version: z.string(),
  mapping: mappingSchema,
  fixes: z.array(fixSchema),
})

type Edits = z.infer<typeof editsSchema>

/** Keeps the latest import's mapping and fixes among the person's drafts; null drops them. */
export function keepEdits(value: Edits | null): void {
  call('workstationDrafts.write', { key: KEY, value }).catch(notifyError)
}

/** Fixes name rows by number, so they come back only for the very file in which they were made. */
export async function keptEdits(name: string, version: string): Promise<Edits | null> {
  const edits = editsSchema.safeParse(await call('workstationDrafts.read', { key: KEY })).data
  return edits?.name === name && edits.version === version ? edits : null
}
