import { z } from 'zod'
import {
  checklistChoiceSchema,
  type ChecklistPreview,
  type ChecklistResult,
  type ChecklistSource,
} from '../../electron/domain/checklists/schemas.ts'
import type { ListedPathogen, PathogenMatch } from '../../electron/domain/pathogens/schemas.ts'
import type { Taxon, TaxonMatch } from '../../electron/domain/taxonomy/schemas.ts'
import { fileIdSchema, noArgs, publicAction, userAction, type FileHandle } from '../channel.ts'

const name = z.string().max(200)
const checklist = z.object({ fileId: fileIdSchema, choice: checklistChoiceSchema })

export const referenceChannels = {
  'locations.states': publicAction(noArgs).returns<readonly { uf: string; name: string }[]>(),
  'locations.municipalities': publicAction(z.object({ uf: name })).returns<string[]>(),

  'taxonomy.search': userAction(z.object({ query: name })).returns<Taxon[]>(),
  'taxonomy.match': userAction(z.object({ name })).returns<TaxonMatch>(),

  'pathogens.search': userAction(z.object({ query: name, category: name.nullish() })).returns<
    ListedPathogen[]
  >(),
  'pathogens.verify': userAction(z.object({ name })).returns<PathogenMatch>(),

  'checklists.sources': userAction(noArgs).returns<ChecklistSource[]>(),
  'checklists.chooseFile': userAction(noArgs).returns<FileHandle | null>(),
  'checklists.preview': userAction(checklist).returns<ChecklistPreview>(),
  'checklists.load': userAction(checklist).returns<ChecklistResult>(),
}
