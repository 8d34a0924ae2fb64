import type { ChecklistChoice } from '../domain/checklists/schemas.ts'
import { readChosenFile } from './chosen-file.ts'

export async function checklistParts(path: string, choice: ChecklistChoice) {
  return { choice: JSON.stringify(choice), file: await readChosenFile(path) }
}
