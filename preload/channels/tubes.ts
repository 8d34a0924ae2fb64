import { z } from 'zod'
import { recordFilterSchema } from '../../electron/domain/records/filter.ts'
import {
  boxAddressSchema,
  boxLayoutSchema,
  type Tube,
  tubeQuerySchema,
} from '../../electron/domain/tubes/schemas.ts'
import { type FileHandle, userAction } from '../channel.ts'
import type { TestTarget } from '../../electron/domain/diagnoses/schemas.ts'
import { diagnosesEndpoints } from '../../electron/domain/diagnoses/endpoints.ts'
import { tubesEndpoints } from '../../electron/domain/tubes/endpoints.ts'

export const output = z.enum(['printer', 'pdf'])

/** Null when the person cancelled the system's dialog. */
export type Printed = FileHandle | 'printed' | null

export const tubesChannels = {
  'tubes.saveBox': userAction(boxLayoutSchema.extend({ from: boxAddressSchema.optional() })).returns(),
  'tubes.list': userAction(tubeQuerySchema).returns<Tube[]>(),
  'tubes.find': userAction(tubesEndpoints['tubes.find'].query).returns<Tube[]>(),
  'diagnoses.findTargets': userAction(diagnosesEndpoints['diagnoses.findTargets'].body).returns<
    TestTarget[]
  >(),
  'tubes.printPickList': userAction(z.object({ filter: recordFilterSchema, output })).returns<Printed>(),
}
