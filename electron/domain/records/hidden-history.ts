import { ENTITY_NAMES, fieldsOf } from '../catalogue/entities.ts'
import { type Fields, isHidden } from '../catalogue/field.ts'
import type { HistoryEvent } from './schemas.ts'

/**
 * An event as an administrator who does not own the record gets it: what changed and when, but not by whom. A
 * workstation is often named after its user, and a reason may name anyone. Whatever is not a field, such as the owners in
 * a transfer, is hidden too.
 */
export function withoutPeopleInEvent(event: HistoryEvent): HistoryEvent {
  const entity = ENTITY_NAMES.find((name) => name === event.entity)
  const fields: Fields = entity ? fieldsOf(entity) : {}
  const hide = (values: HistoryEvent['before']) =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => {
        const field = fields[name]
        return [name, field && !isHidden(field) ? value : null]
      }),
    )
  return {
    ...event,
    user: null,
    workstation: null,
    reason: null,
    before: hide(event.before),
    after: hide(event.after),
  }
}
