import { z } from 'zod'
import { tubeFilterSchema } from '../../electron/domain/tube-list/filter.ts'
import { boxAddressSchema } from '../../electron/domain/tubes/schemas.ts'
import { type FileHandle, userAction } from '../channel.ts'
import { output, type Printed, type TubeProgress } from './tubes.ts'

export const storageChannels = {
  'storage.printMap': userAction(z.object({ box: boxAddressSchema, output })).returns<Printed>(),
  'tubes.printList': userAction(z.object({ chosen: tubeFilterSchema, output })).returns<Printed>(),
  'tubes.export': userAction(tubeFilterSchema).returns<FileHandle | null, TubeProgress>(),
}
