import { z } from 'zod'
import { BLANK_ENTRY } from '../../../domain/checklists/entries.ts'
import { STARTER_SOURCE } from '../../../domain/checklists/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { writeAs } from '../../store/changes/writer.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { saveEntries } from './save-entries.ts'

const SEEDED = 'starter_lists_seeded'

/** Once in a database's life, so that a restart never undoes what an official checklist corrected. */
export async function seedStarterLists(ctx: Context): Promise<void> {
  if (await readSetting(ctx.db.read, SEEDED, z.boolean())) return
  const { STARTER_TAXA } = await import('../../../domain/taxonomy/starter-taxa.ts')
  const { STARTER_PATHOGENS } = await import('../../../domain/pathogens/starter-pathogens.ts')
  await writeAs(ctx, { userId: null, workstation: null }, async (w) => {
    if (await readSetting(w.db, SEEDED, z.boolean())) return
    await saveEntries(
      w,
      'taxa',
      STARTER_TAXA.map((taxon) => ({ ...BLANK_ENTRY, ...taxon })),
      STARTER_SOURCE,
    )
    await saveEntries(
      w,
      'pathogens',
      STARTER_PATHOGENS.map((pathogen) => ({ ...BLANK_ENTRY, ...pathogen })),
      STARTER_SOURCE,
    )
    await writeSetting(w.db, SEEDED, true)
  })
}
