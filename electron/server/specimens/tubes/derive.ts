/* A derived tube is another aliquot of its source's sample, so a test on it counts for the same animal. */
import { today } from '../../../domain/parse/date.ts'
import { INITIAL_FIELDS, UNIT_OF } from '../../../domain/tubes/amounts.ts'
import type { ActionOf } from '../../../domain/tubes/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { checkValues, wireContext } from '../../store/changes/input.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { addTubeEvents, type Aliquot } from './events.ts'
import { placesFor } from './placing.ts'
import { requireAmount, takings } from './taking.ts'

function initialAmount(text: string | null | undefined) {
  if (!text?.trim()) return {}
  const { value, measure } = requireAmount(text, 'derived_amount')
  if (value === 0) throw invalid({ derived_amount: ['A quantidade deve ser maior que zero.'] })
  const [amount, unit] = INITIAL_FIELDS[measure]
  return { [amount]: value, [unit]: UNIT_OF[measure] }
}

/** By sample, the highest number that a tube has. */
async function lastNumbers({ db }: Writer, sources: readonly Aliquot[]): Promise<Map<unknown, number>> {
  const samples = sources.map(({ sample_id }) => sample_id)
  const last = new Map<unknown, number>()
  for (const tube of await rowsWhere(db, 'aliquots', 'sample_id', samples, ['sample_id', 'material_entity']))
    last.set(tube.sample_id, Math.max(last.get(tube.sample_id) ?? 0, Number(tube.material_entity)))
  return last
}

/** Makes one tube from each source, and returns their ids in the same order. */
export async function deriveTubes(
  writer: Writer,
  sources: readonly Aliquot[],
  action: ActionOf<'derive'>,
): Promise<number[]> {
  const { concentrations, derivative, extraction_kit, place } = action
  if (concentrations && concentrations.length !== sources.length)
    throw invalid({ concentrations: ['Informe uma concentração, ou um valor em branco, para cada tubo.'] })
  const events = await takings(writer.db, sources, action)
  const common = { ...initialAmount(action.derived_amount), derivative, extraction_kit }
  const places = place ? await placesFor(writer, place, sources.length) : []
  const context = await wireContext(writer.db)
  const numbers = await lastNumbers(writer, sources)

  const tubes = sources.map(({ sample_id, tube_id, pathway, locality }, index): Change => {
    const material_entity = (numbers.get(sample_id) ?? 0) + 1
    numbers.set(sample_id, material_entity)
    const given = { ...common, material_entity, concentration: concentrations?.[index] }
    const { values, errors } = checkValues('aliquot', given, context)
    if (errors.concentration) throw invalid({ concentrations: [`${tube_id}: ${errors.concentration[0]}`] })
    if (Object.keys(errors).length > 0) throw invalid(errors)
    const event_date = events[index]?.event_date ?? today()
    const stored = { ...places[index], storage_location: places[index]?.freezer }
    return {
      entity: 'aliquot',
      values: { ...values, ...stored, sample_id, derived_from: tube_id, event_date, pathway, locality },
    }
  })
  const ids = await applyChanges(writer, tubes)
  const made = await rowsWhere(writer.db, 'aliquots', 'id', ids, ['id', 'tube_id'])
  const codes = new Map(made.map(({ id, tube_id }) => [id, String(tube_id)]))
  await addTubeEvents(
    writer,
    events.map((event, index) => ({ ...event, derived_tube: codes.get(ids[index]) })),
  )
  return ids
}
