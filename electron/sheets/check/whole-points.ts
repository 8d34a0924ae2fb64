import { otherCoordinate } from '../../domain/catalogue/field.ts'
import { type SheetMapping, TARGETS } from '../../domain/imports/mapping.ts'
import type { Fix } from '../../domain/imports/review.ts'

function otherHalf(id: string): string | null {
  const type = TARGETS.get(id)?.field.type
  return type === 'latitude' || type === 'longitude' ? otherCoordinate(id) : null
}

/** Half a point is refused, so a fix that moves one coordinate to the notes takes the other along. */
export function withWholePoints(fixes: readonly Fix[], { columns }: SheetMapping): Fix[] {
  return fixes.flatMap((fix) => {
    const field = fix.keepInNotes && fix.value === '' && 'rows' in fix.where && otherHalf(fix.field ?? '')
    const other = columns.find((use) => use.as === 'field' && use.field === field)
    return field && other ? [fix, { ...fix, field, column: other.column }] : [fix]
  })
}
