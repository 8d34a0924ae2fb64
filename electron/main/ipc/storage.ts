import type { storageChannels } from '../../../preload/channels/storage.ts'
import {
  chosenIds,
  chosenTubes,
  MAX_EXPORTED_TUBES,
  tubesWithIds,
  tubesWorkbook,
} from '../../client/tube-list.ts'
import { formatCount } from '../../domain/counts.ts'
import { A4_LANDSCAPE } from '../../domain/labels/layout.ts'
import { formatDate, today } from '../../domain/parse/date.ts'
import { boxMapHtml } from '../../domain/storage/box-map.ts'
import { tubeListHtml } from '../../domain/tube-list/columns.ts'
import { MAX_LISTED_TUBES } from '../../domain/tubes/schemas.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'
import { requireSome } from './tubes.ts'

export const storageHandlers: Handlers<typeof storageChannels> = {
  async 'storage.printMap'({ box, output }, { api, files }) {
    const html = boxMapHtml(await api.call('tubes.box', box), today())
    const map = { title: 'Salvar o mapa da caixa', name: `mapa_${box.box}`, page: A4_LANDSCAPE, html }
    return printOrSave(map, output, files)
  },

  async 'tubes.printList'({ chosen, output }, { api, files, signal }) {
    const tubes = requireSome(await chosenTubes(api, chosen, MAX_LISTED_TUBES))
    const html = tubeListHtml(
      tubes,
      `Tubos: ${formatCount(tubes.length)}. Situação em ${formatDate(today())}.`,
    )
    const list = { title: 'Salvar a lista de tubos', name: 'tubos', page: A4_LANDSCAPE, html, signal }
    return printOrSave(list, output, files)
  },

  async 'tubes.export'(chosen, { api, files, signal, progress }) {
    const ids = await chosenIds(api, chosen, MAX_EXPORTED_TUBES)
    const filters = [{ name: 'Planilha do Excel', extensions: ['xlsx'] }]
    return files.save(
      { title: 'Exportar os tubos', fileName: `tubos_${today()}.xlsx`, filters, signal },
      () => tubesWorkbook(tubesWithIds(api, ids), (done) => progress({ done, total: ids.length })),
    )
  },
}
