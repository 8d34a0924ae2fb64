import type { recordsChannels } from '../../../preload/channels/records.ts'
import { sheetWorkbook, withResolution } from '../../client/figure-files.ts'
import { deleteRecord, fetchDetail, requestInformation } from '../../client/record-detail.ts'
import { fetchFilterOptions, listRecords, summariseRecords } from '../../client/records.ts'
import { namedHost } from '../../domain/animals/schemas.ts'
import { animalSheetHtml } from '../../domain/animals/sheet.ts'
import { buildVocabularies } from '../../domain/catalogue/vocabularies.ts'
import { A4 } from '../../domain/labels/layout.ts'
import { today } from '../../domain/parse/date.ts'
import { FIGURE_DPI } from '../../domain/statistics/language.ts'
import { sheetCsv } from '../../domain/statistics/sheet.ts'
import type { SaveOptions } from '../files.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

function dated(title: string, name: string, format: string): SaveOptions {
  return {
    title,
    fileName: `${name}_${today()}.${format}`,
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
  }
}

export const recordsHandlers: Handlers<typeof recordsChannels> = {
  'records.list': (request, caller) => listRecords(caller, request),
  'records.summary': (filter, caller) => summariseRecords(caller, filter),
  'records.filterOptions': (_, caller) => fetchFilterOptions(caller),
  'records.detail': (subject, caller) => fetchDetail(caller, subject),
  'records.history': ({ kind, id }, { api }) =>
    api.call(kind === 'host' ? 'records.hostHistory' : 'records.history', { id }),
  'records.delete': (subject, { api }) => deleteRecord(api, subject),
  'records.restore': ({ kind, id }, { api }) =>
    api.call(kind === 'host' ? 'records.restoreHost' : 'records.restore', { id }),
  'records.requestInfo': (request, { api }) => requestInformation(api, request),
  async 'records.printAnimal'({ uuid, output }, { api, files }) {
    const animal = await api.call('records.animal', { uuid })
    const html = animalSheetHtml(animal, buildVocabularies(await api.call('vocabularies.added')))
    const name = `animal_${namedHost(animal).catalog_number?.replace(/[^\w-]+/g, '_')}`
    return printOrSave({ title: 'Salvar a ficha do animal', name, page: A4, html }, output, files)
  },
  'records.saveChart': ({ name, format, content }, { files }) =>
    files.save(dated(format === 'txt' ? 'Salvar a legenda' : 'Salvar a figura', name, format), () =>
      format === 'png' ? withResolution(content, FIGURE_DPI) : content,
    ),
  'records.saveTable': ({ name, format, sheet }, { files }) =>
    files.save(dated('Salvar a tabela', name, format), () =>
      format === 'csv' ? sheetCsv(sheet) : sheetWorkbook(sheet),
    ),
}
