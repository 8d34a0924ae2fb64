/* A row that came in another laboratory's package stays as that laboratory says, however a change arrives. */
import { isLocked, noNewSampleMessage, readOnlyMessage, travels } from '../../../domain/catalogue/origin.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { LINKS } from '../../../domain/catalogue/structure.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { Kind } from '../rows/rows.ts'
import type { Edit } from './edit.ts'
import type { ChangeSet } from './writer.ts'

/** A package brings the origin's word. An undo takes back, and a lab's own rows in a sync repeat, only what was allowed. */
const MAY_CHANGE: ChangeSet['kind'][] = ['package', 'undo', 'sync']

function isGuarded({ kind }: ChangeSet, entity: Kind): boolean {
  return travels(entity) && !MAY_CHANGE.includes(kind)
}

/** The edits, reduced to what they change, that the origin's data forbids. */
export function findOriginEdits(set: ChangeSet, entity: Kind, edits: readonly Edit[]) {
  const refused = new Map<Edit, FieldErrors>()
  if (!isGuarded(set, entity)) return refused
  for (const edit of edits) {
    const { stored, values, parent } = edit
    // Only a whole exported row brings its credit. A copy of it with no UUID is a new record of ours.
    if (values.origin_lab !== undefined && !edit.arrived) delete values.origin_lab
    // A form says "no" where the row said nothing.
    const changes = (name: string) => values[name] !== false || name !== 'arctos'
    const locked =
      stored?.origin_lab &&
      Object.keys(values).find((name) => changes(name) && isLocked(entity, stored, name))
    if (locked)
      refused.set(edit, { [locked in LINKS ? 'non_field_errors' : locked]: [readOnlyMessage(stored)] })
    else if (entity === 'sample' && parent?.origin_lab && values.host_id && !values.origin_lab)
      refused.set(edit, { non_field_errors: [noNewSampleMessage(parent.origin_lab)] })
  }
  return refused
}

export function refuseOriginRemoval(set: ChangeSet, entity: Kind, removed: readonly Edit[]): void {
  const row = isGuarded(set, entity) && removed.find(({ stored }) => stored?.origin_lab)?.stored
  if (row) throw badRequest(readOnlyMessage(row), 'read_only')
}
