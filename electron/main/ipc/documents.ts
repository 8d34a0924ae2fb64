import type { documentsChannels, DocumentSource } from '../../../preload/channels/documents.ts'
import type { Api } from '../../client/api.ts'
import { documentHtml } from '../../domain/documents/html.ts'
import { A4 } from '../../domain/labels/layout.ts'
import { chooseItemFile, readItemFile } from '../content/item-files.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

/** Read again, since another person may have replaced the report that is on screen. */
function readDocument(api: Api, source: DocumentSource) {
  const { uuid } = source
  if (source.kind === 'permit') return api.call('permits.sheet', { uuid, from: source.from, to: source.to })
  return source.kind === 'report'
    ? api.call('resultReports.read', { uuid })
    : api.call('findings.read', { uuid })
}

export const documentsHandlers: Handlers<typeof documentsChannels> = {
  async 'documents.print'({ source, output }, { api, files }) {
    const { document } = await readDocument(api, source)
    const name = document.title.replace(/[^\p{L}\p{N}-]+/gu, '_')
    return printOrSave(
      { title: 'Salvar em PDF', name, page: A4, html: documentHtml(document) },
      output,
      files,
    )
  },
  async 'documents.chooseLogo'(_, { files }) {
    const chosen = await chooseItemFile(files, 'logo')
    if (!chosen) return null
    const { content_type, content } = await readItemFile(files.pathOf(chosen.id), 'logo')
    return `data:${content_type};base64,${content.toString('base64')}`
  },
}
