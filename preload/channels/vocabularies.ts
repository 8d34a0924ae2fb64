import { z } from 'zod'
import {
  newTermSchema,
  type StoredTerm,
  termLabelSchema,
} from '../../electron/domain/vocabularies/schemas.ts'
import { noArgs, userAction } from '../channel.ts'

const id = z.int().positive()

export const vocabulariesChannels = {
  'vocabularies.added': userAction(noArgs).returns<StoredTerm[]>(),
  'vocabularies.add': userAction(newTermSchema).returns<StoredTerm>(),
  'vocabularies.rename': userAction(termLabelSchema.extend({ id })).returns<StoredTerm>(),
  'vocabularies.remove': userAction(z.object({ id })).returns(),
}
