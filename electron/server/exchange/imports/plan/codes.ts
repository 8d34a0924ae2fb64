/*
 * Checks the code that a new row brings. "…-Sample-002" may once have named a faeces sample that was since removed: its
 * own export brings it back, and so does a row of faeces with that id. A row of blood would take over its label.
 */
import { splitCatalogNumber } from '../../../../domain/catalogue/codes.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { readValuesJson } from '../../../store/changes/history.ts'
import { CODE_FIELD, type Coded, holdersOf, takenCode } from '../../../store/identity/codes.ts'
import { rowsWhere, textOf } from '../../../store/rows/look-up.ts'
import type { Planning } from './planning.ts'
import { type Failure, refuse } from './row-result.ts'
import { keyOf } from './siblings.ts'
import type { StagedRow } from './staged-row.ts'

export interface BroughtCodes {
  /** The UUID that a code names. */
  holderOf(code: unknown): string | null
  refuseTaken(row: StagedRow): Failure | null
}

export async function loadCodes(
  planning: Planning,
  entity: Coded,
  codes: readonly unknown[],
): Promise<BroughtCodes> {
  const field = CODE_FIELD[entity]
  const holders = await holdersOf(planning.db, codes.map(textOf))
  const tombstones = await rowsWhere(planning.db, 'tombstones', 'uuid', holders.values(), ['uuid', 'content'])
  const removed = new Map(tombstones.map(({ uuid, content }) => [uuid, readValuesJson(String(content))]))
  const holderOf = (code: unknown): string | null => textOf(holders.get(textOf(code)))

  function refuseTaken({ values }: StagedRow): Failure | null {
    const code = textOf(values[field])
    if (!code) return null
    const holder = holderOf(code)
    // A catalogue number of the lab's own names whichever animal the lab says.
    const labsOwn = entity === 'host' && !splitCatalogNumber(code)
    if (!holder) {
      const mayBeGivenHere = code.includes(planning.site) || (entity === 'sample' && !values.uuid)
      if ((entity === 'host' || entity === 'sample') && mayBeGivenHere) planning.ownCodes[entity].push(code)
      return null
    }
    const former = removed.get(holder)
    const key = STRUCTURE[entity].key.slice(0, 1)
    const same = values.uuid
      ? values.uuid === holder
      : former && (labsOwn || keyOf(former, key) === keyOf(values, key))
    return same ? null : refuse(field, 'code-taken', takenCode(code))
  }
  return { holderOf, refuseTaken }
}
