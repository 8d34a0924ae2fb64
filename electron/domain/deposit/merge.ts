import type { TypedForm } from './drafts.ts'
import { pickTyped, sameTyped, typedChanges } from './typed-form.ts'

export interface Difference {
  name: string
  /** Who changed it since the form was opened. */
  by: 'mine' | 'theirs' | 'both'
}

/** Where a form differs from what someone else saved meanwhile. `original` is what both started from. */
export function differences(original: TypedForm, mine: TypedForm, theirs: TypedForm): Difference[] {
  return typedChanges(theirs, mine).map((name) => {
    const [iChanged, theyChanged] = [mine, theirs].map((form) => !sameTyped(original[name], form[name]))
    return { name, by: iChanged && theyChanged ? 'both' : iChanged ? 'mine' : 'theirs' }
  })
}

/** The saved version, with the named fields taken from mine. */
export function merge(mine: TypedForm, theirs: TypedForm, keepMine: readonly string[]): TypedForm {
  return { ...theirs, ...pickTyped(mine, keepMine) }
}
