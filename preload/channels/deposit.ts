import { z } from 'zod'
import type { Aliquot } from '../../electron/domain/aliquots/schemas.ts'
import { typedFormSchema } from '../../electron/domain/deposit/drafts.ts'
import type { RecordHead } from '../../electron/domain/deposit/row.ts'
import { rowSaveSchema, valuesSchema } from '../../electron/domain/deposit/save.ts'
import type { Diagnosis } from '../../electron/domain/diagnoses/schemas.ts'
import type { Host } from '../../electron/domain/hosts/schemas.ts'
import type { Sample, SampleSummary } from '../../electron/domain/samples/schemas.ts'
import { userAction } from '../channel.ts'

const id = z.number().int().positive()
const text = z.string().max(200)
const one = z.object({ id })
const ofSample = z.object({ materialSampleId: text })
const draft = z.object({ values: valuesSchema, form: typedFormSchema })

export const depositChannels = {
  /** Among the caller's own. */
  'hosts.search': userAction(z.object({ search: text })).returns<Host[]>(),
  /** Every capture of the animal that carries this band or microchip. */
  'hosts.captures': userAction(z.object({ mark: text })).returns<Host[]>(),
  'hosts.save': userAction(rowSaveSchema).returns<Host>(),
  'hosts.saveDraft': userAction(draft).returns(),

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

  'deposit.record': userAction(one).returns<RecordHead>(),
}
