import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import type { z } from 'zod'
import { AppError } from '../domain/app-error.ts'
import {
  checklistPreviewSchema,
  checklistResultSchema,
  checklistSourceSchema,
  type ChecklistChoice,
} from '../domain/checklists/schemas.ts'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../domain/imports/file-choice.ts'
import { transferTimeoutMs, type Api } from './api.ts'

const PATH = '/api/ext/checklists/'

function unreadable(): never {
  throw new AppError(
    'FILE_UNREADABLE',
    'Não foi possível ler o arquivo. Confira se ele foi movido, ou se está aberto em outro programa.',
  )
}

async function readUpload(path: string): Promise<File> {
  const { size } = await stat(path).catch(unreadable)
  if (size > MAX_FILE_BYTES) throw new AppError('FILE_TOO_LARGE', FILE_TOO_LARGE)
  return new File([await readFile(path).catch(unreadable)], basename(path))
}

async function upload<S extends z.ZodType>(
  api: Api,
  route: string,
  path: string,
  choice: ChecklistChoice,
  reply: S,
) {
  const file = await readUpload(path)
  const form = new FormData()
  form.append('choice', JSON.stringify(choice))
  form.append('file', file)
  return api.post(route, form, reply, { timeoutMs: transferTimeoutMs(file.size) })
}

export function listChecklistSources(api: Api) {
  return api.list(PATH, checklistSourceSchema)
}

export function previewChecklist(api: Api, path: string, choice: ChecklistChoice) {
  return upload(api, `${PATH}preview/`, path, choice, checklistPreviewSchema)
}

export function loadChecklist(api: Api, path: string, choice: ChecklistChoice) {
  return upload(api, PATH, path, choice, checklistResultSchema)
}
