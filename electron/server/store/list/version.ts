import type { Kysely } from 'kysely'
import { z } from 'zod'
import { activeFilters, type RecordFilter } from '../../../domain/records/filter.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { readSetting } from '../../platform/settings/settings.ts'

/** Raise it when the list's rows, or the tallies, would come out differently from the same records. */
export const LIST_VERSION = 4

export async function isListCurrent(db: Kysely<Tables>): Promise<boolean> {
  return (await readSetting(db, 'list_version', z.number())) === LIST_VERSION
}

/** Whether the tallies can answer. They tell one's own records from all, and hold only a part during a rebuild. */
export async function isTallied(db: Kysely<Tables>, filter: RecordFilter = {}): Promise<boolean> {
  return activeFilters(filter).every((name) => name === 'filtro_responsavel') && isListCurrent(db)
}
