import { z } from 'zod'
import { uuidSchema } from '../../electron/domain/shipments/schemas.ts'
import { noArgs, userAction } from '../channel.ts'
import { output, type Printed } from './tubes.ts'

const source = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['report', 'finding']), uuid: uuidSchema }),
  z.object({ kind: z.literal('permit'), uuid: uuidSchema, from: z.string(), to: z.string() }),
])

export type DocumentSource = z.infer<typeof source>

export const documentsChannels = {
  'documents.print': userAction(z.object({ source, output })).returns<Printed>(),
  /** A `data:` address. */
  'documents.chooseLogo': userAction(noArgs).returns<string | null>(),
}
