import { type exportsChannels, type SavedExport } from '../../../preload/channels/exports.ts'
import { type FileContent, writeFileAtomically } from '../../client/atomic-file.ts'
import { reword } from '../../client/errors.ts'
import {
  exportThroughJob,
  requestBaseExport,
  type SavedPaths,
  saveExportJob,
  type Transfer,
} from '../../client/exports.ts'
import { exportStem, type Extension, extensionOf, TEMPLATE_FILE_NAME } from '../../domain/exports/formats.ts'
import type { ExportProgress, ExportRequest } from '../../domain/exports/schemas.ts'
import { today } from '../../domain/parse/date.ts'
import type { SessionUser } from '../../domain/session/user.ts'
import type { CallContext, Handlers } from './handler.ts'

type Context = CallContext<SessionUser, ExportProgress>

const FILE_TYPES: Record<Extension, string> = {
  xlsx: 'Planilha do Excel',
  zip: 'Arquivo compactado',
  json: 'Arquivo JSON',
  csv: 'Arquivo CSV',
}

const prefixed = (prefix: string) =>
  reword(({ code, message }) => (code === 'CANCELLED' ? message : `${prefix}: ${message}`))

/** Asks where to save, then runs `save`. Null stands for a cancelled dialog, or for nothing saved. */
async function saveAs(
  { files, desktop, signal, progress }: Context,
  stem: string,
  extension: Extension,
  save: (path: string, transfer: Transfer) => Promise<SavedPaths | null>,
): Promise<SavedExport | 'started' | null> {
  const filters = [{ name: FILE_TYPES[extension], extensions: [extension] }]
  const path = await files.chooseSavePath({
    title: 'Salvar exportação',
    fileName: `${stem}.${extension}`,
    filters,
  })
  if (!path) return null
  const saved = await desktop.busy.during('exportação em andamento', () =>
    save(path, { signal, onProgress: progress }),
  )
  if (!saved) return 'started'
  return {
    files: await Promise.all(saved.paths.map((written) => files.register(written))),
    notes: saved.notes,
  }
}

async function runOnBaseServer(request: ExportRequest, context: Context) {
  // Asked to work in the background, such a server may still answer with the file; and the other way round.
  const early: FileContent | null | undefined = request.async
    ? await requestBaseExport(context.api, request)
    : undefined
  if (early === null) return 'started'
  return saveAs(
    context,
    exportStem(request, today()),
    extensionOf(request),
    async (path, { signal, onProgress }) => {
      onProgress?.({ stage: 'writing', fraction: null })
      const content = early ?? (await requestBaseExport(context.api, request))
      if (!content) return null
      await writeFileAtomically(path, content, { signal })
      return { paths: [path], notes: [] }
    },
  )
}

async function run(request: ExportRequest, context: Context) {
  const { api, can } = context
  if (!can('exports')) return runOnBaseServer(request, context)
  if (request.async) return api.call('exports.start', request).then(() => 'started' as const)
  return saveAs(context, exportStem(request, today()), extensionOf(request), (path, transfer) =>
    exportThroughJob(api, request, path, transfer),
  )
}

export const exportsHandlers: Handlers<typeof exportsChannels> = {
  'exports.saveTemplate': (_args, { api, files, signal }) =>
    files
      .save(
        {
          title: 'Salvar template',
          fileName: TEMPLATE_FILE_NAME,
          filters: [{ name: FILE_TYPES.xlsx, extensions: ['xlsx'] }],
          signal,
        },
        async () => (await api.download('exports.template')).stream,
      )
      .catch(prefixed('Erro ao baixar template')),
  'exports.count': async ({ filters, allData }, { api }) =>
    (await api.call('exports.info', { ...filters, allData })).counts,
  'exports.run': (request, context) => run(request, context).catch(prefixed('Erro ao exportar')),
  async 'exports.saveJob'({ id }, context) {
    const job = await context.api.call('exports.job', { id })
    const saved = await saveAs(context, job.stem, extensionOf(job), (path, transfer) =>
      saveExportJob(context.api, job, path, transfer),
    )
    return saved === 'started' ? null : saved
  },
}
