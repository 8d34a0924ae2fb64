import type { z } from 'zod'
import {
  checklistPreviewSchema,
  checklistResultSchema,
  checklistSourceSchema,
  type ChecklistChoice,
} from '../domain/checklists/schemas.ts'
import { transferTimeoutMs, type Api } from './api.ts'

const PATH = '/api/ext/checklists/'

function upload<S extends z.ZodType>(api: Api, path: string, file: File, choice: ChecklistChoice, reply: S) {
  const form = new FormData()
  form.append('choice', JSON.stringify(choice))
  form.append('file', file)
  return api.post(path, form, reply, { timeoutMs: transferTimeoutMs(file.size) })
}

export function listChecklistSources(api: Api) {
  return api.list(PATH, checklistSourceSchema)
}

export function previewChecklist(api: Api, file: File, choice: ChecklistChoice) {
  return upload(api, `${PATH}preview/`, file, choice, checklistPreviewSchema)
}

export function loadChecklist(api: Api, file: File, choice: ChecklistChoice) {
  return upload(api, PATH, file, choice, checklistResultSchema)
}
