import { app } from 'electron'
import { publicChannels } from '../../../preload/channels/public.ts'
import {
  fetchContent,
  fetchItemFile,
  moveItem,
  removeItem,
  saveItem,
  saveText,
} from '../../client/content.ts'
import {
  fetchLaboratory,
  fetchLaboratoryOptions,
  listLaboratories,
  listManagedLaboratories,
  registerContact,
  removeLaboratory,
  saveLaboratory,
  searchLaboratories,
} from '../../client/laboratories.ts'
import { fetchPlatformTotals } from '../../client/platform-totals.ts'
import { DOCUMENT_TYPES } from '../../domain/accounts/documents.ts'
import { errorMessage, hasCode } from '../../domain/app-error.ts'
import { NO_CONTENT } from '../../domain/content/schemas.ts'
import { NO_TOTALS } from '../../domain/statistics/general.ts'
import { openDocument, saveDocument } from '../accounts/documents.ts'
import { chooseItemFile, readItemFile } from '../content/item-files.ts'
import { log } from '../log.ts'
import type { Handlers } from './handler.ts'

const MANUAL_FILE = 'Manual do BIONABIO.pdf'

async function manualPdf(): Promise<Uint8Array<ArrayBuffer>> {
  const { renderManual } = await import('../tutorials/manual-pdf.ts')
  return new Uint8Array(await renderManual(app.getVersion()))
}

export const channels = publicChannels

export const handlers: Handlers<typeof channels> = {
  'home.totals': (_args, { api }) =>
    fetchPlatformTotals(api).catch((error: unknown) => {
      if (hasCode(error, 'CANCELLED')) throw error
      log.warn(`Erro ao carregar estatísticas: ${errorMessage(error)}`)
      return NO_TOTALS
    }),

  'laboratories.find': (filter, { api }) =>
    Object.values(filter).some(Boolean) ? searchLaboratories(api, filter) : listLaboratories(api),
  'laboratories.get': ({ id }, { api }) => fetchLaboratory(api, id),
  'laboratories.options': (_args, { api }) => fetchLaboratoryOptions(api),
  'laboratories.contact': ({ id }, { api }) =>
    registerContact(api, id).catch((error: unknown) => log.warn(errorMessage(error))),
  'laboratories.managed': (_args, { api }) => listManagedLaboratories(api),
  'laboratories.save': (values, { api }) => saveLaboratory(api, values),
  'laboratories.remove': ({ id }, { api }) => removeLaboratory(api, id),

  'tutorials.openManual': async () =>
    openDocument({ name: MANUAL_FILE, content_type: DOCUMENT_TYPES.pdf, content: await manualPdf() }),
  'tutorials.saveManual': (_args, { files }) =>
    files.save(
      { title: 'Salvar o manual', fileName: MANUAL_FILE, filters: [{ name: 'PDF', extensions: ['pdf'] }] },
      manualPdf,
    ),

  'content.get': (_args, { api, can }) => (can('content') ? fetchContent(api) : NO_CONTENT),
  async 'contentFiles.image'({ id, kind }, { api }) {
    const { content_type, content } = await fetchItemFile(api, id, kind)
    return `data:${content_type};base64,${content.toString('base64')}`
  },
  'contentFiles.open': async ({ id }, { api }) => openDocument(await fetchItemFile(api, id, 'document')),
  'contentFiles.save': async ({ id }, { api, files }) =>
    saveDocument(files, await fetchItemFile(api, id, 'document')),
  'contentFiles.choose': ({ kind }, { files }) => chooseItemFile(files, kind),
  'content.saveText': (change, { api }) => saveText(api, change),
  async 'content.saveItem'({ fileId, ...item }, { api, files }) {
    await saveItem(
      api,
      item,
      typeof fileId === 'string' ? await readItemFile(files.pathOf(fileId), item.fields.kind) : fileId,
    )
  },
  'content.moveItem': ({ id, direction }, { api }) => moveItem(api, id, direction),
  'content.removeItem': ({ id }, { api }) => removeItem(api, id),
}
