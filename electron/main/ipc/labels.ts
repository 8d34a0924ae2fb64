import type { BatchLabels, BoxLabel, labelsChannels, PoolLabels } from '../../../preload/channels/labels.ts'
import type { TubeSource } from '../../../preload/channels/tubes.ts'
import type { Api } from '../../client/api.ts'
import { generalError } from '../../domain/app-error.ts'
import { catalogNumber } from '../../domain/catalogue/codes.ts'
import { type LabelLayout, paginate, sheetOf } from '../../domain/labels/layout.ts'
import { boxLabel, type Label, poolLabel, preprintedLabel, tubeLabel } from '../../domain/labels/lines.ts'
import { withSetup } from '../../domain/labels/printers.ts'
import { freeSerials, printedFor } from '../../domain/preprinted/batch.ts'
import { drawPage, drawTestPage, labelsHtml, testLabelHtml } from '../labels/draw.ts'
import { listPrinters, printLabels } from '../labels/printer.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'
import { listTubes, requireSome } from './tubes.ts'

/** The window hears of the progress at most this often, in labels. */
const PROGRESS_STEP = 25

async function labelsOfBatch(api: Api, { batch: uuid, from, to }: BatchLabels): Promise<Label[]> {
  const batch = (await api.call('preprinted.list')).find((it) => it.uuid === uuid)
  if (!batch) return []
  return freeSerials(batch)
    .filter((serial) => serial >= from && serial <= to)
    .flatMap((serial) =>
      printedFor(catalogNumber(batch.site, serial), batch.samples).flatMap(({ code, tubes }, at) =>
        (tubes.length > 0 ? tubes : [code]).map((each) => preprintedLabel(each, batch.materials[at] ?? '')),
      ),
    )
}

async function labelsOf(
  api: Api,
  source: BoxLabel | BatchLabels | PoolLabels | TubeSource,
  { lines }: LabelLayout,
): Promise<Label[]> {
  if ('batch' in source) return labelsOfBatch(api, source)
  if ('address' in source) return [boxLabel(source.code, source.address)]
  if ('pools' in source) return source.pools.map(poolLabel)
  // Tubes that were named one by one, as by scans, are labelled in that order: it is the order in the rack.
  const named = 'chosen' in source ? (source.chosen.tubes?.split(',') ?? []) : []
  const turns = new Map(named.map((id, turn) => [id, turn]))
  const turnOf = ({ id }: { id: number | null }): number => turns.get(String(id)) ?? 0
  const tubes = (await listTubes(api, source)).sort((a, b) => turnOf(a) - turnOf(b))
  return tubes.map((tube) => tubeLabel(tube, lines))
}

export const labelsHandlers: Handlers<typeof labelsChannels> = {
  'labels.printers': (_, { desktop }) => listPrinters(desktop.window.webContents),
  'labels.setups': (_, { desktop }) => desktop.settings.get('labelPrinters'),
  'labels.rememberSetup': (setup, { desktop: { settings } }) =>
    settings.set('labelPrinters', withSetup(settings.get('labelPrinters'), setup)),

  async 'labels.preview'({ tubes: query, layout }, { api }) {
    if (query === 'test')
      return { image: drawTestPage(layout, true), labels: sheetOf(layout).slots.length, pages: 1 }
    const labels = await labelsOf(api, query, layout)
    const pages = paginate(labels, layout)
    return {
      image: drawPage(pages[0] ?? [], layout, true),
      labels: labels.length * layout.copies,
      pages: pages.length,
    }
  },

  async 'labels.print'({ tubes: query, layout, output, printer }, { api, files, desktop, signal, progress }) {
    function draw(all: Label[]): Promise<string> {
      const total = all.length * layout.copies
      let told = 0
      return labelsHtml(all, layout, (done) => {
        if (signal.aborted) throw generalError('CANCELLED')
        if (done === total || done - told >= PROGRESS_STEP) progress({ done: (told = done), total })
      })
    }
    const html =
      query === 'test' ? testLabelHtml(layout) : await draw(requireSome(await labelsOf(api, query, layout)))
    const labels = { title: 'Salvar as etiquetas', name: 'etiquetas', page: sheetOf(layout), html, signal }
    if (output === 'pdf') return printOrSave(labels, output, files)
    await printLabels(labels, printer, await listPrinters(desktop.window.webContents))
    return 'printed'
  },
}
