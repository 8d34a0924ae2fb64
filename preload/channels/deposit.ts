import { z } from 'zod'
import type { Aliquot } from '../../electron/domain/aliquots/schemas.ts'
import { draftEntitySchema, type ServerDraft, typedFormSchema } from '../../electron/domain/deposit/drafts.ts'
import type { RecordHead } from '../../electron/domain/deposit/row.ts'
import { rowSaveSchema, valuesSchema } from '../../electron/domain/deposit/save.ts'
import type { Diagnosis, TestTarget } from '../../electron/domain/diagnoses/schemas.ts'
import type { Host, HostStatus, SpeciesCorrection } from '../../electron/domain/hosts/schemas.ts'
import type { Sample, SampleSummary } from '../../electron/domain/samples/schemas.ts'
import { noArgs, userAction } from '../channel.ts'

const id = z.number().int().positive()
const ids = z.array(id)
const text = z.string().max(200)
const one = z.object({ id })
const ofSample = z.object({ materialSampleId: text })
const draft = z.object({ values: valuesSchema, form: typedFormSchema })

export const depositChannels = {
  'hosts.read': userAction(one).returns<Host>(),
  'hosts.status': userAction(one).returns<HostStatus>(),
  /** Among the caller's own. */
  'hosts.search': userAction(z.object({ search: text })).returns<Host[]>(),
  /** Every capture of the animal that carries this band or microchip. */
  'hosts.captures': userAction(z.object({ mark: text })).returns<Host[]>(),
  'hosts.save': userAction(rowSaveSchema).returns<Host>(),
  'hosts.saveDraft': userAction(draft).returns(),
  'hosts.delete': userAction(one).returns(),
  'hosts.correctSpecies': userAction(
    z.object({ host_ids: ids, record_ids: ids, values: valuesSchema }),
  ).returns<SpeciesCorrection>(),

  'samples.read': userAction(one).returns<Sample>(),
  'samples.ofHost': userAction(one).returns<Sample[]>(),
  'samples.search': userAction(z.object({ search: text })).returns<SampleSummary[]>(),
  'samples.save': userAction(rowSaveSchema).returns<Sample>(),
  'samples.saveDraft': userAction(draft).returns(),

  'aliquots.list': userAction(ofSample).returns<Aliquot[]>(),
  'aliquots.save': userAction(rowSaveSchema.extend(ofSample.shape)).returns<Aliquot>(),
  'aliquots.delete': userAction(one).returns(),

  'diagnoses.list': userAction(ofSample).returns<Diagnosis[]>(),
  'diagnoses.availableAliquots': userAction(ofSample).returns<Aliquot[]>(),
  'diagnoses.read': userAction(one).returns<Diagnosis>(),
  'diagnoses.save': userAction(rowSaveSchema).returns<Diagnosis>(),
  'diagnoses.delete': userAction(one).returns(),
  'diagnoses.findTargets': userAction(
    z.object({ code: text.optional(), record_ids: ids.optional() }),
  ).returns<TestTarget[]>(),
  'diagnoses.recordRun': userAction(
    z.object({ shared: valuesSchema, tests: z.array(valuesSchema) }),
  ).returns<{ created: number }>(),

  'deposit.record': userAction(one).returns<RecordHead>(),
  'deposit.drafts': userAction(noArgs).returns<ServerDraft[]>(),
  'deposit.discardDraft': userAction(one.extend({ entity: draftEntitySchema })).returns(),
}
