import { z } from 'zod'
import {
  checklistChoiceSchema,
  type ChecklistPreview,
  type ChecklistResult,
} from '../../electron/domain/checklists/schemas.ts'
import {
  type FoundLaboratories,
  type Laboratory,
  laboratoryFilterSchema,
  type LaboratoryOptions,
  laboratorySaveSchema,
  type ManagedLaboratory,
} from '../../electron/domain/laboratories/schemas.ts'
import type { ListedPathogen, PathogenMatch } from '../../electron/domain/pathogens/schemas.ts'
import type { Taxon, TaxonMatch } from '../../electron/domain/taxonomy/schemas.ts'
import type { StoredTerm } from '../../electron/domain/vocabularies/schemas.ts'
import { fileIdSchema, noArgs, publicAction, userAction, type FileHandle } from '../channel.ts'

const name = z.string().max(200)
const byId = z.object({ id: z.int() })
const checklist = z.object({ fileId: fileIdSchema, choice: checklistChoiceSchema })

export const referenceChannels = {
  'places.states': publicAction(noArgs).returns<readonly { uf: string; name: string }[]>(),
  'places.municipalities': publicAction(z.object({ uf: name })).returns<string[]>(),

  'taxonomy.search': userAction(z.object({ query: name })).returns<Taxon[]>(),
  'taxonomy.match': userAction(z.object({ name })).returns<TaxonMatch>(),

  'pathogens.search': userAction(z.object({ query: name, category: name.nullish() })).returns<
    ListedPathogen[]
  >(),
  'pathogens.verify': userAction(z.object({ name })).returns<PathogenMatch>(),

  'laboratories.find': publicAction(laboratoryFilterSchema).returns<FoundLaboratories>(),
  'laboratories.get': publicAction(byId).returns<Laboratory>(),
  'laboratories.options': publicAction(noArgs).returns<LaboratoryOptions>(),
  /** A failure is only logged. */
  'laboratories.contact': publicAction(byId).returns(),
  'laboratories.save': userAction(laboratorySaveSchema).returns<ManagedLaboratory>(),

  'vocabularies.added': userAction(noArgs).returns<StoredTerm[]>(),

  'checklists.chooseFile': userAction(noArgs).returns<FileHandle | null>(),
  'checklists.preview': userAction(checklist).returns<ChecklistPreview>(),
  'checklists.load': userAction(checklist).returns<ChecklistResult>(),
}
