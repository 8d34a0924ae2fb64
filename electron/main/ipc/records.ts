import type { recordsChannels } from '../../../preload/channels/records.ts'
import { deleteRecord, fetchDetail, requestInformation } from '../../client/record-detail.ts'
import { fetchFilterOptions, listRecords, summariseRecords } from '../../client/records.ts'
import { today } from '../../domain/parse/date.ts'
import type { Handlers } from './handler.ts'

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
  'records.saveChart': ({ name, format, content }, { files }) =>
    files.save(
      {
        title: 'Salvar gráfico',
        fileName: `${name}_${today()}.${format}`,
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
      },
      () => content,
    ),
}
