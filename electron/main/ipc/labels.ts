import type { labelsChannels } from '../../../preload/channels/labels.ts'
import { paginate, sheetOf } from '../../domain/labels/layout.ts'
import { withSetup } from '../../domain/labels/printers.ts'
import { drawPage, drawTestPage, labelsHtml, testLabelHtml } from '../labels/draw.ts'
import { listPrinters, printLabels } from '../labels/printer.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'
import { listTubes, requireSome } from './tubes.ts'

export const labelsHandlers: Handlers<typeof labelsChannels> = {
  'labels.printers': (_, { desktop }) => listPrinters(desktop.window.webContents),
  'labels.setups': (_, { desktop }) => desktop.settings.get('labelPrinters'),
  'labels.rememberSetup': (setup, { desktop: { settings } }) =>
    settings.set('labelPrinters', withSetup(settings.get('labelPrinters'), setup)),

  async 'labels.preview'({ tubes: query, layout }, { api }) {
    if (query === 'test')
      return { image: drawTestPage(layout, true), labels: sheetOf(layout).slots.length, pages: 1 }
    const tubes = await listTubes(api, query)
    const pages = paginate(tubes, layout)
    return {
      image: drawPage(pages[0] ?? [], layout, true),
      labels: tubes.length * layout.copies,
      pages: pages.length,
    }
  },

  async 'labels.print'({ tubes: query, layout, output, printer }, { api, files, desktop }) {
    const html =
      query === 'test'
        ? testLabelHtml(layout)
        : await labelsHtml(requireSome(await listTubes(api, query)), layout)
    const labels = { title: 'Salvar as etiquetas', name: 'etiquetas', page: sheetOf(layout), html }
    if (output === 'pdf') return printOrSave(labels, output, files)
    await printLabels(labels, printer, await listPrinters(desktop.window.webContents))
    return 'printed'
  },
}
