import { app } from 'electron'
import type { contentChannels } from '../../../preload/channels/content.ts'
import { fetchItemFile, saveItem } from '../../client/content.ts'
import { errorMessage, hasCode } from '../../domain/app-error.ts'
import { NO_CONTENT } from '../../domain/content/schemas.ts'
import { NO_TOTALS, platformTotalsSchema } from '../../domain/statistics/general.ts'
import { saveDocument } from '../accounts/documents.ts'
import { chooseItemFile, readItemFile } from '../content/item-files.ts'
import { log } from '../log.ts'
import { renderManual } from '../tutorials/manual-pdf.ts'
import { openDocument } from '../opened-copies.ts'
import type { Handlers } from './handler.ts'

const MANUAL_FILE = 'Manual do BIONABIO.pdf'

async function manualPdf(): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await renderManual(app.getVersion()))
}

export const contentHandlers: Handlers<typeof contentChannels> = {
  'statistics.totals': (_args, { api }) =>
    api.read(platformTotalsSchema, 'statistics.totals').catch((error: unknown) => {
      if (hasCode(error, 'CANCELLED')) throw error
      log.warn(`Erro ao carregar estatísticas: ${errorMessage(error)}`)
      return NO_TOTALS
    }),

  'tutorials.openManual': async () => openDocument({ name: MANUAL_FILE, content: await manualPdf() }),
  'tutorials.saveManual': (_args, { files }) =>
    files.save(
      { title: 'Salvar o manual', fileName: MANUAL_FILE, filters: [{ name: 'PDF', extensions: ['pdf'] }] },
      manualPdf,
    ),

  'content.get': (_args, { api, can }) => (can('content') ? api.call('content.get') : NO_CONTENT),
  async 'contentFiles.image'({ id, kind }, { api }) {
    const { content_type, content } = await fetchItemFile(api, id, kind)
    return `data:${content_type};base64,${content.toString('base64')}`
  },
  'contentFiles.open': async ({ id }, { api }) => openDocument(await fetchItemFile(api, id, 'document')),
  'contentFiles.save': async ({ id }, { api, files }) =>
    saveDocument(files, await fetchItemFile(api, id, 'document')),
  'contentFiles.choose': ({ kind }, { files }) => chooseItemFile(files, kind),
  async 'content.saveItem'({ fileId, ...item }, { api, files }) {
    await saveItem(
      api,
      item,
      typeof fileId === 'string' ? await readItemFile(files.pathOf(fileId), item.fields.kind) : fileId,
    )
  },
}
