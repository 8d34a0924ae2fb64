import { v7 as newUuid } from 'uuid'
import { fieldEntries } from '../../../domain/catalogue/entities.ts'
import type { SentResult } from '../../../domain/packages/files.ts'
import { listSome } from '../../../domain/runs/layout.ts'
import type { ShipmentRow } from '../../specimens/shipments/read.ts'
import type { Aliquot } from '../../specimens/tubes/events.ts'
import { holdersOf } from '../../store/identity/codes.ts'
import { rowsWhere, textOf } from '../../store/rows/look-up.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { SentValues } from './values.ts'

/** All that a partner may say of a test, in a column that they added too. Whether to publish it is ours to say. */
const KEPT = new Set<string>(
  fieldEntries('diagnosis').flatMap(([name, { generated }]) => (generated || name === 'arctos' ? [] : name)),
)

export interface FilledWorkbook {
  name: string
  /** The shipment's. */
  code: string
  lab: string
  /** Each with its filled cells alone. */
  rows: { place: string; values: SentValues }[]
}

export function unreadable(name: string, problems: readonly string[]): Error {
  const listed = listSome(
    problems.map((problem) => problem.replace(/\.$/, '')),
    3,
  )
  return badRequest(`Corrija a planilha "${name}" e abra-a de novo. ${listed}.`, 'bad_workbook')
}

/** Each row names its tube twice, by label and by sample, so a column that was sorted by itself does not pass. */
export async function resultsInWorkbook(
  db: Db,
  { code }: ShipmentRow,
  tubes: Map<string, Aliquot>,
  { name, rows }: FilledWorkbook,
): Promise<SentResult[]> {
  const holders = await holdersOf(
    db,
    rows.flatMap(({ values }) => [textOf(values.tube_id), textOf(values.material_sample_id)]),
  )
  const ids = Array.from(tubes.values(), ({ sample_id }) => sample_id)
  const samples = new Map(
    (await rowsWhere(db, 'samples', 'id', ids, ['id', 'uuid'])).map(({ id, uuid }) => [Number(id), uuid]),
  )
  const problems: string[] = []
  const results = rows.flatMap(({ place, values: cells }) => {
    const label = textOf(cells.tube_id)
    const tube = tubes.get(holders.get(label) ?? '')
    if (!tube) problems.push(`${place}: a etiqueta ${label ?? 'em branco'} não é da remessa ${code}`)
    else if (holders.get(textOf(cells.material_sample_id)) !== samples.get(tube.sample_id))
      problems.push(`${place}: a etiqueta ${label} não é da amostra ${textOf(cells.material_sample_id)}`)
    const values = Object.fromEntries(Object.entries(cells).filter(([field]) => KEPT.has(field)))
    return tube ? { uuid: newUuid(), tube: tube.uuid, on_tube: true, supersedes: null, values } : []
  })
  if (problems.length > 0) throw unreadable(name, problems)
  return results
}
