import { z } from 'zod'
import { PAPERS } from '../../electron/domain/shipments/documents.ts'
import { oneOf, uuidSchema } from '../../electron/domain/shipments/schemas.ts'
import { userAction } from '../channel.ts'
import { output, type Printed } from './tubes.ts'

export const shipmentsChannels = {
  'shipments.print': userAction(
    z.object({ uuid: uuidSchema, papers: z.array(oneOf(PAPERS)).min(1).max(4), output }),
  ).returns<Printed>(),
}
