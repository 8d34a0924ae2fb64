import { z } from 'zod'
import { BLANK_ENTRY, type ChecklistEntry } from '../../../domain/checklists/entries.ts'
import { STARTER_SOURCE } from '../../../domain/checklists/schemas.ts'
import { fold } from '../../../domain/text.ts'
import type { Context } from '../../platform/context.ts'
import { writeAs, type Writer } from '../../store/changes/writer.ts'
import { readSetting, writeSetting } from '../../platform/settings/settings.ts'
import { readPathogens } from '../../store/rows/stored-names.ts'
import { saveEntries } from './save-entries.ts'

const SEEDED = 'starter_lists_seeded'
const GROUPED = 'starter_pathogens_grouped'

/** Adds the starter pathogens that the database lacks, and gives the others the parent that they lack. */
async function seedPathogens(writer: Writer): Promise<void> {
  const { STARTER_PATHOGENS } = await import('../../../domain/pathogens/starter-pathogens.ts')
  const stored = new Set((await readPathogens(writer.db)).map(({ name_key }) => name_key))
  const missing: ChecklistEntry[] = []
  for (const pathogen of STARTER_PATHOGENS) {
    const key = fold(pathogen.scientific_name)
    if (!stored.has(key)) missing.push({ ...BLANK_ENTRY, ...pathogen })
    // Part of an upgrade, like a migration: nobody edited the row, so it keeps its version.
    else
      await writer.db
        .updateTable('pathogens')
        .set({ parent_name: pathogen.parent_name })
        .where('name_key', '=', key)
        .where('parent_name', 'is', null)
        .execute()
  }
  writer.touchedPathogens = true
  await saveEntries(writer, 'pathogens', missing, STARTER_SOURCE)
}

/** Once in a database's life, so that a restart never undoes what an official checklist corrected. */
export async function seedStarterLists(ctx: Context): Promise<void> {
  if (await readSetting(ctx.db.read, GROUPED, z.boolean())) return
  const { STARTER_TAXA } = await import('../../../domain/taxonomy/starter-taxa.ts')
  await writeAs(ctx, { userId: null, workstation: null }, async (writer) => {
    if (await readSetting(writer.db, GROUPED, z.boolean())) return
    if (!(await readSetting(writer.db, SEEDED, z.boolean()))) {
      const taxa = STARTER_TAXA.map((taxon) => ({ ...BLANK_ENTRY, ...taxon }))
      await saveEntries(writer, 'taxa', taxa, STARTER_SOURCE)
    }
    await seedPathogens(writer)
    for (const key of [SEEDED, GROUPED]) await writeSetting(writer.db, key, true)
  })
}
