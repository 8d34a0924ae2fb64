import { type Printed, tubesChannels } from '../../../preload/channels/tubes.ts'
import {
  actOnTube,
  deleteBox,
  findTubes,
  listBoxes,
  listTubes,
  readBox,
  saveBox,
} from '../../client/tubes.ts'
import { AppError } from '../../domain/app-error.ts'
import { A4, paginate, sheetOf, type Size } from '../../domain/labels/layout.ts'
import { formatDate, today } from '../../domain/parse/date.ts'
import { pickListHtml } from '../../domain/tubes/pick-list.ts'
import type { Tube } from '../../domain/tubes/schemas.ts'
import type { Files } from '../files.ts'
import { printHtml, renderPdf } from '../printing.ts'
import type { Handlers } from './handler.ts'

interface Printable {
  title: string
  name: string
  page: Size
  html: string
}

async function print(
  { title, name, page, html }: Printable,
  output: 'printer' | 'pdf',
  files: Files,
): Promise<Printed> {
  if (output === 'printer') return (await printHtml(html, page)) ? 'printed' : null
  const filters = [{ name: 'Documento PDF', extensions: ['pdf'] }]
  return files.save({ title, fileName: `${name}_${today()}.pdf`, filters }, () => renderPdf(html, page))
}

function requireSome(tubes: Tube[]): Tube[] {
  if (tubes.length === 0) throw new AppError('NO_TUBES', 'Não há tubos para imprimir.')
  return tubes
}

export const channels = tubesChannels

export const handlers: Handlers<typeof channels> = {
  'storage.boxes': (_args, { api }) => listBoxes(api),
  'storage.box': (address, { api }) => readBox(api, address),
  'storage.saveBox': ({ from, ...layout }, { api }) => saveBox(api, layout, from),
  'storage.deleteBox': (address, { api }) => deleteBox(api, address),
  'storage.tubes': (query, { api }) => listTubes(api, query),
  'storage.find': (code, { api }) => findTubes(api, code),
  'storage.act': (action, { api }) => actOnTube(api, action.id, action, action.version),

  async 'storage.printPickList'({ filter, output }, { api, files }) {
    const tubes = requireSome(await listTubes(api, { ...filter, which: 'stored' }))
    const html = pickListHtml(
      tubes,
      `Tubos: ${tubes.length.toLocaleString('pt-BR')}. Posições em ${formatDate(today())}.`,
    )
    return print(
      {
        title: 'Salvar a lista de retirada',
        name: 'lista_de_retirada',
        page: { width: A4.height, height: A4.width },
        html,
      },
      output,
      files,
    )
  },

  async 'labels.preview'({ tubes: query, layout }, { api }) {
    const [tubes, { drawPage }] = await Promise.all([listTubes(api, query), import('../labels/draw.ts')])
    const pages = paginate(tubes, layout)
    return {
      image: drawPage(pages[0] ?? [], layout, true),
      labels: tubes.length * layout.copies,
      pages: pages.length,
    }
  },

  async 'labels.print'({ tubes: query, layout, output }, { api, files }) {
    const [tubes, { labelsHtml }] = await Promise.all([listTubes(api, query), import('../labels/draw.ts')])
    const html = await labelsHtml(requireSome(tubes), layout)
    return print(
      { title: 'Salvar as etiquetas', name: 'etiquetas', page: sheetOf(layout), html },
      output,
      files,
    )
  },
}
