import { z } from 'zod'
import { tubeFilterSchema } from '../../electron/domain/tube-list/filter.ts'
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

export interface TubeProgress {
  done: number
  total: number
}

/** The tubes of some records, or exactly those that a filter of the list of tubes finds. */
export const tubeSourceSchema = z.union([z.object({ chosen: tubeFilterSchema }), tubeQuerySchema])

export type TubeSource = z.infer<typeof tubeSourceSchema>

export const tubesChannels = {
  'tubes.saveBox': userAction(boxLayoutSchema.extend({ from: boxAddressSchema.optional() })).returns(),
  'tubes.list': userAction(tubeQuerySchema).returns<Tube[]>(),
  'tubes.pickList': userAction(tubeSourceSchema).returns<Tube[]>(),
  'tubes.find': userAction(tubesEndpoints['tubes.find'].query).returns<Tube[]>(),
  'diagnoses.findTargets': userAction(diagnosesEndpoints['diagnoses.findTargets'].body).returns<
    TestTarget[]
  >(),
  'tubes.printPickList': userAction(z.object({ tubes: tubeSourceSchema, output })).returns<Printed>(),
}
