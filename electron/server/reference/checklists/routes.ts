import type { FastifyRequest } from 'fastify'
import { checklistChoiceSchema, type ChecklistChoice } from '../../../domain/checklists/schemas.ts'
import { MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import { cleanText } from '../../../domain/parse/clean.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { SheetFileError } from '../../../sheets/read/file-error.ts'
import { badRequest, invalid } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import type { ChecklistInput } from './task.ts'

function parseChoice(value: unknown): ChecklistChoice {
  try {
    return checklistChoiceSchema.parse(typeof value === 'string' ? JSON.parse(value) : value)
  } catch {
    throw invalid({ choice: ['A escolha de aba e colunas está malformada.'] })
  }
}

async function readUpload(request: FastifyRequest): Promise<ChecklistInput> {
  let file: ChecklistInput['file'] | undefined
  let choice: unknown = {}
  const options = { throwFileSizeLimit: false, limits: { fileSize: MAX_FILE_BYTES, files: 1, fields: 5 } }
  for await (const part of request.isMultipart() ? request.parts(options) : []) {
    if (part.type === 'field') {
      if (part.fieldname === 'choice') choice = part.value
      continue
    }
    file = { name: cleanText(part.filename).slice(0, 200), data: await part.toBuffer() }
    if (part.file.truncated) throw badRequest(new SheetFileError('FILE_TOO_LARGE').message, 'FILE_TOO_LARGE')
  }
  if (!file) throw invalid({ file: ['Nenhum arquivo foi enviado.'] })
  return { file, choice: parseChoice(choice) }
}

export const checklistRoutes = {
  async 'checklists.sources'({ ctx }) {
    const lists = (['taxa', 'pathogens'] as const).map(async (kind) => {
      const rows = await ctx.db.read
        .selectFrom(kind)
        .select(({ fn }) => ['source', fn.countAll().as('names')])
        .groupBy('source')
        .execute()
      return rows
        .map(({ source, names }) => ({ kind, source, names: Number(names) }))
        .sort((a, b) => b.names - a.names)
    })
    return (await Promise.all(lists)).flat()
  },

  'checklists.preview': async ({ ctx, request }) => runTask(ctx, 'checklists', await readUpload(request)),

  'checklists.load': async ({ ctx, request, actor, workstation }) =>
    runTask(ctx, 'checklists', { ...(await readUpload(request)), author: { userId: actor.id, workstation } }),
} satisfies Routes
