import { CAPTURE_FIELDS } from '../catalogue/derive.ts'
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

/**
 * A sample that is 'the same as the capture' changes when its host is corrected, perhaps in the next tab. That is nobody
 * else's save: this gives my form with the host's new values, or null if there is more to choose.
 */
export function withFollowedCapture(
  original: TypedForm,
  mine: TypedForm,
  theirs: TypedForm,
): TypedForm | null {
  const changed = typedChanges(original, theirs)
  const myChanges = typedChanges(original, mine)
  const followed = changed.every(
    (name) => CAPTURE_FIELDS.some((field) => field === name) && !myChanges.includes(name),
  )
  return followed && changed.length > 0 && mine.mesmo_captura === true ? merge(mine, theirs, myChanges) : null
}

/** The saved version, with the named fields taken from mine. */
export function merge(mine: TypedForm, theirs: TypedForm, keepMine: readonly string[]): TypedForm {
  return { ...theirs, ...pickTyped(mine, keepMine) }
}
