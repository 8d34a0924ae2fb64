import { recordsChannels } from '../../../preload/channels/records.ts'
import {
  deleteRecord,
  fetchDetail,
  fetchHistory,
  listBin,
  requestInformation,
  restoreRecord,
} from '../../client/record-detail.ts'
import { fetchFilterOptions, listRecords, summariseRecords } from '../../client/records.ts'
import { fetchClusters, fetchSurveillance } from '../../client/surveillance.ts'
import { today } from '../../domain/parse/date.ts'
import type { Handlers } from './handler.ts'

export const channels = recordsChannels

export const handlers: Handlers<typeof channels> = {
  'records.list': (request, caller) => listRecords(caller, request),
  'records.summary': (filter, caller) => summariseRecords(caller, filter),
  'records.filterOptions': (_, caller) => fetchFilterOptions(caller),
  'records.detail': (subject, caller) => fetchDetail(caller, subject),
  'records.history': (subject, { api }) => fetchHistory(api, subject),
  'records.delete': (subject, { api }) => deleteRecord(api, subject),
  'records.bin': ({ page }, { api }) => listBin(api, page),
  'records.restore': (subject, { api }) => restoreRecord(api, subject),
  'records.requestInfo': (request, { api }) => requestInformation(api, request),
  'records.map': (query, { api }) => fetchClusters(api, query),
  'records.surveillance': (query, { api }) => fetchSurveillance(api, query),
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
