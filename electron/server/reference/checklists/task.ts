import type {
  ChecklistChoice,
  ChecklistPreview,
  ChecklistResult,
} from '../../../domain/checklists/schemas.ts'
import { readChecklist } from '../../../sheets/checklist/read-checklist.ts'
import { SheetFileError } from '../../../sheets/read/file-error.ts'
import { openWorkbook } from '../../../sheets/read/open.ts'
import { recordEvent } from '../../store/changes/history.ts'
import { writeAs, type Author } from '../../store/changes/writer.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { saveEntries } from './save-entries.ts'

export interface ChecklistInput {
  file: { name: string; data: Uint8Array }
  choice: ChecklistChoice
  /** Who loads it. Without one, nothing is written. */
  author?: Author
}

export default async function run(
  env: TaskEnv,
  { file, choice, author }: ChecklistInput,
): Promise<ChecklistPreview | ChecklistResult> {
  const workbook = await openWorkbook(file).catch((error: unknown) => {
    throw error instanceof SheetFileError ? badRequest(error.message, error.code) : error
  })
  const checklist = readChecklist(workbook, choice)
  if (!checklist) throw badRequest(`O arquivo não tem a aba "${choice.sheet}".`)
  const { preview, entries } = checklist
  if (!author) return preview
  if (preview.blocker) throw badRequest(preview.blocker)

  const { kind, sheet } = preview.choice
  const source = workbook.sheets.length > 1 ? `${file.name}, aba ${sheet}` : file.name
  return writeAs(env, author, async (writer) => {
    const saved = await saveEntries(writer, kind, entries, source)
    await recordEvent(writer, {
      entity: 'checklist',
      entity_id: 0,
      action: 'load',
      after: { kind, source, ...saved },
    })
    return { kind, counts: preview.counts, ...saved }
  })
}
