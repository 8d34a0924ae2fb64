/*
 * An undo removes no event: it adds the opposite one. Undoing a withdrawal of 140 μL adds 140 μL, unless the tube was
 * measured, thrown away or sent off since. Undoing that undo records the withdrawal again, if there is still enough.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { today } from '../../../domain/parse/date.ts'
import { isEmpty, MEASURES, overdrawnBy, remainingOf, rounded } from '../../../domain/tubes/amounts.ts'
import { followAmount, reversalOf, standing, TUBE_EVENT_KINDS } from '../../../domain/tubes/events.ts'
import { applyChanges } from '../changes/apply.ts'
import type { Change } from '../changes/edit.ts'
import { parsedRowsWhere, rowsWhere, valuesInUse } from '../rows/look-up.ts'
import { valuesOf } from '../rows/rows.ts'
import { eventsOfTubes, type TubeEvent } from '../rows/tube-events.ts'
import { FOREIGN, OVERDRAWN, type Undoing } from './undoing.ts'

/** These change no amount, so nothing that came later rests on them. */
const WITHOUT_AMOUNT = ['move', 'thaw', 'failure']
/** These say where the tube is, and stand for as long as the tube cannot go back. */
const OF_PLACE = ['move', 'disposal', 'loan', 'return']
/** These were worked out from what the tube held at the time. */
const OF_THE_REST = ['correction', 'disposal', 'return']

/** One event to take back, or to record again. */
interface Step {
  event: TubeEvent
  again: boolean
}

interface Plan {
  tube: LooseValues
  steps: Step[]
}

function sumOf(events: readonly LooseValues[], name: string): number {
  return rounded(events.reduce((sum, event) => sum + Number(event[name] ?? 0), 0))
}

function newEvent({ event, again }: Step): LooseValues {
  const values = again
    ? { ...valuesOf('tube_event', event), uuid: undefined }
    : { ...reversalOf(event), event_date: today() }
  return { ...values, sample_id: event.sample_id, aliquot_id: event.aliquot_id }
}

function has(steps: readonly Step[], kinds: readonly string[]): boolean {
  return steps.some(({ event }) => kinds.includes(event.kind ?? ''))
}

function reasonToHold({ tube, steps }: Plan, later: readonly TubeEvent[]): string | null {
  if (steps.length === 0) return 'Já foi desfeito por outra ação.'
  if (steps.every((step) => has([step], WITHOUT_AMOUNT))) return null
  const since = new Set(standing(later).map(({ kind }) => kind))
  if (since.has('correction')) return 'A quantidade foi corrigida depois.'
  const written = tube.tube_status === 'esgotado' && !isEmpty(remainingOf({ ...tube, tube_status: null }))
  if (
    since.has('disposal') ||
    (written && !has(steps, ['disposal']) && (tube.remaining_ul ?? tube.remaining_mg) !== null)
  )
    return 'Foi marcado como esgotado depois.'
  if (since.has('loan') && tube.tube_status === 'enviado') return 'Foi enviado depois.'
  if (since.has('return') && has(steps, ['loan'])) return 'Foi devolvido depois.'
  const names = MEASURES.map((measure) => `change_${measure}`)
  if (has(steps, OF_THE_REST) && names.some((name) => sumOf(later, name) !== 0)) return 'Foi usado depois.'
  const after = { ...tube }
  for (const name of names) after[name] = sumOf([tube, ...steps.map(newEvent)], name)
  return overdrawnBy(after) ? OVERDRAWN : null
}

/** The events' part in one undo. It holds back the tubes whose events must stay before any row is touched. */
export class EventUndo {
  readonly #undoing: Undoing
  readonly #plans: Plan[] = []

  private constructor(undoing: Undoing) {
    this.#undoing = undoing
  }

  static async open(undoing: Undoing): Promise<EventUndo> {
    const { writer, set } = undoing
    const undo = new EventUndo(undoing)
    const recorded = await writer.db
      .selectFrom('history')
      .innerJoin('tube_events', 'tube_events.id', 'history.entity_id')
      .select(['tube_events.id', 'aliquot_id'])
      .where((eb) => eb.and({ change_set_id: set.id, entity: 'tube_event' }))
      .where('action', 'in', TUBE_EVENT_KINDS)
      .execute()
    const own = new Set(recorded.map(({ id }) => id))
    const byTube = await eventsOfTubes(
      writer.db,
      recorded.map(({ aliquot_id }) => aliquot_id),
    )
    for (const tube of await parsedRowsWhere(writer.db, 'aliquot', 'id', byTube.keys())) {
      const events = byTube.get(Number(tube.id)) ?? []
      const stands = new Set(standing(events))
      const steps = events
        .filter(({ id }) => own.has(id))
        .flatMap((event): Step[] => {
          const reversed = events.find(({ uuid }) => uuid === event.reverses)
          if (reversed) return [{ event: reversed, again: true }]
          return stands.has(event) ? [{ event, again: false }] : []
        })
      const plan = { tube, steps: steps.reverse() }
      undo.#plans.push(plan)
      const reason = reasonToHold(plan, events.slice(events.findLastIndex(({ id }) => own.has(id)) + 1))
      if (reason) await undo.#hold(plan, reason)
    }
    return undo
  }

  /** What was made from a tube stays, or stays away, with the amount that it took. */
  async #hold({ tube, steps }: Plan, reason: string): Promise<void> {
    const { writer, heldTubes } = this.#undoing
    heldTubes.set(Number(tube.id), reason)
    const codes = steps.map(({ event }) => event.derived_tube)
    const uuids = (await rowsWhere(writer.db, 'codes', 'code', codes)).map(({ uuid }) => uuid ?? null)
    const present = await rowsWhere(writer.db, 'aliquots', 'uuid', uuids, ['id'])
    for (const row of [
      ...present,
      ...(await rowsWhere(writer.db, 'tombstones', 'uuid', uuids, ['entity_id'])),
    ])
      heldTubes.set(Number(row.id ?? row.entity_id), `Depende do tubo ${tube.tube_id}, que fica como está.`)
  }

  /** The codes, among those of the derived tubes, that name a tube now. */
  async #presentCodes(): Promise<Set<unknown>> {
    const { db } = this.#undoing.writer
    const named = this.#plans.flatMap(({ steps }) => steps.map(({ event }) => event.derived_tube))
    const codes = await rowsWhere(db, 'codes', 'code', named)
    const present = await valuesInUse(
      db,
      'aliquots',
      'uuid',
      codes.map(({ uuid }) => uuid ?? null),
    )
    return new Set(codes.filter(({ uuid }) => present.has(uuid)).map(({ code }) => code))
  }

  /** Call it once the new tubes are removed: a source gets nothing back from one that had to stay. */
  async holdSources(): Promise<void> {
    const { heldTubes } = this.#undoing
    const present = await this.#presentCodes()
    for (const { tube, steps } of this.#plans)
      if (
        !heldTubes.has(Number(tube.id)) &&
        steps.some(({ event, again }) => !again && present.has(event.derived_tube))
      )
        heldTubes.set(Number(tube.id), 'O tubo derivado dele permanece.')
  }

  /** Call it once the tubes are as they will be. */
  async reverse(): Promise<void> {
    const undoing = this.#undoing
    const { writer } = undoing
    const present = await this.#presentCodes()
    const kept = new Map(undoing.kept.map((entry) => [entry.record, entry]))
    // A freezer's failure marks everybody's tubes, and its undo unmarks them.
    const isFailure = ({ steps }: Plan) => steps.every((step) => has([step], ['failure']))
    const unlisted = this.#plans.filter((plan) => !isFailure(plan) && !kept.has(String(plan.tube.tube_id)))
    const owned = new Set(
      await undoing.owned(
        'aliquot',
        unlisted.map(({ tube }) => tube),
      ),
    )
    const events: Change[] = []
    const changed: number[] = []
    const ids = this.#plans.map(({ tube }) => Number(tube.id))
    const staying = await valuesInUse(writer.db, 'aliquots', 'id', ids)
    // A tube that arrived with the change set has gone, and its receipt with it.
    for (const plan of this.#plans.filter(({ tube }) => staying.has(Number(tube.id)))) {
      const { tube } = plan
      const listed = kept.get(String(tube.tube_id))
      const held = undoing.heldTubes.get(Number(tube.id))
      if (!listed && !owned.has(tube) && !isFailure(plan)) continue
      if (held && !listed) undoing.keep('aliquot', tube, held)
      if (held || (listed && (listed.reason === FOREIGN || has(plan.steps, OF_PLACE)))) continue
      const steps = plan.steps.filter(
        ({ event, again }) => !again || !event.derived_tube || present.has(event.derived_tube),
      )
      if (listed && steps.length > 0) listed.reason += ' Só a quantidade voltou ao que era.'
      for (const step of steps) events.push({ entity: 'tube_event', values: newEvent(step) })
      if (plan.steps.some(({ event }) => event.change_ul || event.change_mg)) changed.push(Number(tube.id))
    }
    await applyChanges(writer, events)
    const tubes = await parsedRowsWhere(writer.db, 'aliquot', 'id', changed)
    await applyChanges(
      writer,
      tubes.map((tube) => ({ entity: 'aliquot', uuid: String(tube.uuid), values: followAmount(tube) })),
    )
  }
}
