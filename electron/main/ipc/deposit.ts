import type { depositChannels } from '../../../preload/channels/deposit.ts'
import { deleteAliquot, listAliquots, upsertAliquot } from '../../client/aliquots.ts'
import { readRecordHead } from '../../client/deposit.ts'
import { listAvailableAliquots, listDiagnoses, readDiagnosis, saveDiagnosis } from '../../client/diagnoses.ts'
import { saveHost, saveHostDraft } from '../../client/hosts.ts'
import { listSamplesOf, listSampleSummaries, saveSample, saveSampleDraft } from '../../client/samples.ts'
import { DEPOSIT_EXTRAS } from '../../domain/deposit/row.ts'
import { fold } from '../../domain/text.ts'
import type { Handlers } from './handler.ts'

const FOUND = { mine: true, page_size: 20 }

/** A base server has no search, so its list is narrowed here. */
function matching<T extends object>(rows: T[], search: string): T[] {
  return rows.filter((row) =>
    Object.values(row).some((value) => typeof value === 'string' && fold(value).includes(fold(search))),
  )
}

export const depositHandlers: Handlers<typeof depositChannels> = {
  'hosts.search': async ({ search }, { api, can }) =>
    can(DEPOSIT_EXTRAS)
      ? api.call('hosts.list', { ...FOUND, search })
      : matching(await api.call('hosts.list', {}), search),
  'hosts.captures': ({ mark }, { api }) => api.call('hosts.list', { individual_mark: mark }),
  'hosts.save': (save, { api }) => saveHost(api, save),
  'hosts.saveDraft': ({ values, form }, { api }) => saveHostDraft(api, values, form),

  'samples.ofHost': ({ id }, { api }) => listSamplesOf(api, id),
  'samples.search': async ({ search }, { api, can }) =>
    can(DEPOSIT_EXTRAS)
      ? listSampleSummaries(api, { ...FOUND, search })
      : matching(await listSampleSummaries(api, {}), search),
  'samples.save': (save, { api, can }) => saveSample(api, save, can(DEPOSIT_EXTRAS)),
  'samples.saveDraft': ({ values, form }, { api }) => saveSampleDraft(api, values, form),

  'aliquots.list': ({ materialSampleId }, { api }) => listAliquots(api, materialSampleId),
  'aliquots.save': ({ materialSampleId, ...save }, { api }) => upsertAliquot(api, materialSampleId, save),
  'aliquots.delete': ({ id }, { api }) => deleteAliquot(api, id),

  'diagnoses.list': ({ materialSampleId }, { api }) => listDiagnoses(api, materialSampleId),
  'diagnoses.availableAliquots': ({ materialSampleId }, { api }) =>
    listAvailableAliquots(api, materialSampleId),
  'diagnoses.read': ({ id }, { api }) => readDiagnosis(api, id),
  'diagnoses.save': (save, { api, can }) => saveDiagnosis(api, save, can(DEPOSIT_EXTRAS)),

  'deposit.record': ({ id }, { api }) => readRecordHead(api, id),
}
