import { depositChannels } from '../../../preload/channels/deposit.ts'
import { deleteAliquot, listAliquots, upsertAliquot } from '../../client/aliquots.ts'
import { discardServerDraft, listServerDrafts, readRecordHead } from '../../client/deposit.ts'
import {
  deleteDiagnosis,
  findTestTargets,
  listAvailableAliquots,
  listDiagnoses,
  readDiagnosis,
  recordTestRun,
  saveDiagnosis,
} from '../../client/diagnoses.ts'
import {
  correctSpecies,
  deleteHost,
  listHosts,
  readHost,
  readHostStatus,
  saveHost,
  saveHostDraft,
} from '../../client/hosts.ts'
import {
  listSamplesOf,
  listSampleSummaries,
  readSample,
  saveSample,
  saveSampleDraft,
} from '../../client/samples.ts'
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

export const channels = depositChannels

export const handlers: Handlers<typeof channels> = {
  'hosts.read': ({ id }, { api }) => readHost(api, id),
  'hosts.status': ({ id }, { api }) => readHostStatus(api, id),
  'hosts.search': async ({ search }, { api, can }) =>
    can(DEPOSIT_EXTRAS) ? listHosts(api, { ...FOUND, search }) : matching(await listHosts(api, {}), search),
  'hosts.captures': ({ mark }, { api }) => listHosts(api, { individual_mark: mark }),
  'hosts.save': (save, { api }) => saveHost(api, save),
  'hosts.saveDraft': ({ values, form }, { api }) => saveHostDraft(api, values, form),
  'hosts.delete': ({ id }, { api }) => deleteHost(api, id),
  'hosts.correctSpecies': (correction, { api }) => correctSpecies(api, correction),

  'samples.read': ({ id }, { api }) => readSample(api, id),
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
  'diagnoses.delete': ({ id }, { api }) => deleteDiagnosis(api, id),
  'diagnoses.findTargets': (query, { api }) => findTestTargets(api, query),
  'diagnoses.recordRun': (run, { api }) => recordTestRun(api, run),

  'deposit.record': ({ id }, { api }) => readRecordHead(api, id),
  'deposit.drafts': (_args, { api }) => listServerDrafts(api),
  'deposit.discardDraft': (draft, { api }) => discardServerDraft(api, draft),
}
