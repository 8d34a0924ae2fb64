/*
 * Finds the stored tube that a row is, by UUID, its label's code or its number within its sample, and checks its place in the box.
 * Tubes at A1 and A2 may swap, so a row that wants a taken place waits until the last batch shows whether it is freed.
 */
import { AMOUNT_UNITS } from '../../../../domain/catalogue/aliquot.ts'
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { splitTubeId, tubeId } from '../../../../domain/catalogue/codes.ts'
import { declaredGrids, outsideGrid } from '../../../store/changes/declared-grids.ts'
import { type Cells, textOf } from '../../../store/rows/look-up.ts'
import { noteBox } from '../boxes.ts'
import { blockedMoves, holdersIn, type Move, placeKey } from '../places.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { placeOf, type PlannedRow, type StagedRow, warn } from './staged-row.ts'
import { checkLife, refuseStoringNothing } from './tube-events.ts'
import { StoredRows } from './stored-rows.ts'
import {
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseIncomplete,
  type RowResult,
  SeenKeys,
  skipIfParentHeld,
} from './row-result.ts'
import { type BroughtCodes, loadCodes } from './codes.ts'
import { aliquotExists } from '../../../../domain/aliquots/schemas.ts'
import { compareTo, type LookAlike, LookAlikes, planRemoved } from './look-alikes.ts'
import { hasReusedNumber } from './renumbered.ts'
import { type Conflict } from '../../../../domain/imports/outcomes.ts'

const NUMBER = 'material_entity'
const CODE = 'tube_id'
const ALIAS = 'other_material_entity'
/** The kind of key under which `seen` holds a number that two tubes of the file share. */
export const SHARED = 'shared number'
const POSITION = 'box_position'

interface ComparedTube {
  row: StagedRow
  sample: PlannedRow
  result: RowResult
  /** The tube as it would be, when the row puts it somewhere else than it is. */
  moved: LooseValues | Cells | null
}

/** A sample and an aliquot's number, which has at most six digits, as one key. */
export function tubeKey(sample: Pick<PlannedRow, 'ref'>, number: unknown): number {
  return Number(sample.ref) * 1_000_003 + Number(number)
}

export function refuseSharedNumber(number: unknown): Failure {
  const message = `Esta amostra tem duas alíquotas #${String(number)}, feitas em instalações diferentes. Informe o código da etiqueta.`
  return refuse(NUMBER, 'ambiguous', message)
}

/** The code on the label of a tube that came from another installation, in a file that does not say its code. */
function plainCode({ values, planned }: StagedRow, sample: PlannedRow): string | null {
  const cameAlong = values.uuid || (!planned.layout.letters.has('uuid') && Number(sample.ref) < 0)
  return !values[CODE] && cameAlong && sample.code ? tubeId(sample.code, Number(values[NUMBER])) : null
}

/** A blank cannot clear a value, so a tube that the file says is used up or sent away leaves its place by itself. */
function leaveBox({ tube_status, box_position }: LooseValues): LooseValues {
  return tube_status && tube_status !== 'armazenado' && !box_position ? { box_position: null } : {}
}

/** A unit filled down its column, past a blank amount, would turn the stored 500 μL into 500 mL. */
function dropLoneUnits(row: StagedRow, stored: Cells): void {
  const { values } = row
  for (const [amount, unit] of Object.entries(AMOUNT_UNITS)) {
    const isLone = values[unit] && typeof values[amount] !== 'number'
    if (!isLone || stored[amount] === null || !stored[unit] || stored[unit] === values[unit]) continue
    values[unit] = null
    const message =
      'A linha traz a unidade, mas não a quantidade: a quantidade gravada e a sua unidade ficam como estão. Para mudá-las, informe as duas.'
    warn(row, { field: unit, code: 'unit-alone', message })
  }
}

/** `seen` outlives this planner: diagnoses find their aliquots in it, under `NUMBER`. */
export function planAliquots(planning: Planning, samples: Parents, seen: SeenKeys): Planner {
  const others = new SeenKeys()
  const lookAlikes = new LookAlikes(planning, others)
  /** The rows whose places are still to be checked. */
  const unplaced: ComparedTube[] = []
  /** Rows that want a place which a stored tube holds. Whether it leaves is known only after the last batch. */
  const waiting: (ComparedTube & Move)[] = []
  let codes: BroughtCodes

  function planNew(row: StagedRow, sample: PlannedRow, twins: readonly Cells[]): RowResult {
    const { values } = row
    const plain = plainCode(row, sample)
    if (plain && (!values.uuid || [null, values.uuid].includes(codes.holderOf(plain)))) {
      values[CODE] = plain
      seen.take(row, CODE, plain)
    }
    const label = splitTubeId(textOf(values[CODE]) ?? '')
    if (values[CODE] && (label?.sample !== sample.code || label?.number !== values[NUMBER]))
      return refuse(
        CODE,
        'other-parent',
        `"${String(values[CODE])}" não é o código de uma alíquota com este número nesta amostra.`,
      )
    // Only a tube of another installation may share a number.
    if (twins.some((twin) => !values.uuid || splitTubeId(String(twin[CODE]))?.site === label?.site))
      return refuse(
        NUMBER,
        'identity-mismatch',
        `${aliquotExists(Number(values[NUMBER]))}, com outra etiqueta (${String(twins[0]?.[CODE])}).`,
      )
    values.sample_id = sample.ref
    return refuseIncomplete(row) ?? codes.refuseTaken(row) ?? CREATED
  }

  function refuseRepeat(row: StagedRow, sample: PlannedRow, code: string | null): Failure | null {
    const key = row.values[NUMBER] ? tubeKey(sample, row.values[NUMBER]) : null
    if (!code) return seen.refuseRepeat(row, NUMBER, key)
    if (seen.take(row, NUMBER, key)) seen.take(row, SHARED, key)
    return (
      seen.refuseRepeat(row, CODE, code) ??
      others.refuseRepeat(row, `of ${splitTubeId(code)?.site}`, key, NUMBER)
    )
  }

  /** Tubes that had the row's number before, or that carry the same code of the lab's. */
  function similarTubes(row: StagedRow, sample: PlannedRow, storedRows: StoredRows): LookAlike[] {
    const { values } = row
    if (values.uuid || values[CODE]) return []
    return [...storedRows.all('sample_id', sample.ref), ...storedRows.removed(sample.ref)]
      .filter((tube) => lookAlikes.isFree(tube))
      .map((tube) => compareTo(row, tube, storedRows, [NUMBER]))
      .filter(({ stored, distance }) => distance === 0 || (values[ALIAS] && stored[ALIAS] === values[ALIAS]))
  }

  function planRow(row: StagedRow, sample: PlannedRow, storedRows: StoredRows): void {
    const { values } = row
    function done(planned: RowResult): void {
      const result = skipIfParentHeld(checkLife(row, sample, planned), sample)
      unplaced.push({ row, sample, result, moved: movedTube(row, result) })
    }
    const code = textOf(values[CODE])
    row.planned.uuid = textOf(values.uuid)
    const labelled = storedRows.one('uuid', codes.holderOf(code))
    const onLabel = splitTubeId(code ?? '')?.number
    // A label printed before its tube was given another number still names that tube.
    if ((values[NUMBER] ?? onLabel) === onLabel)
      values[NUMBER] = labelled ? Number(labelled[NUMBER]) : onLabel
    const number = values[NUMBER]
    const twins = storedRows.all('sample_id', sample.ref).filter((tube) => tube[NUMBER] === number)
    const named = storedRows.one('uuid', values.uuid) ?? labelled
    if (!named && !code && twins.length > 1) return done(refuseSharedNumber(number))
    const stored = named ?? (code ? undefined : twins[0])
    const repeated = others.refuseRepeat(row, 'uuid', values.uuid) ?? refuseRepeat(row, sample, code)
    if (repeated) return done(repeated)
    if (stored && stored === labelled) values[CODE] = null
    const asNew = () => planNew(row, sample, twins)
    const asStored = (tube: Cells) => planStored(row, sample, tube, storedRows)
    const reused = stored && !named && hasReusedNumber(storedRows, stored)
    if (stored) return done(planStored(row, sample, stored, storedRows, reused ? 'reused' : undefined))
    const removed = storedRows
      .removed(sample.ref)
      .find((tube) => tube.uuid === (values.uuid ?? codes.holderOf(code)))
    if (removed) done(planRemoved(planning, row, removed, asNew))
    else lookAlikes.add({ row, found: similarTubes(row, sample, storedRows), asNew, asStored, done })
  }

  function planStored(
    row: StagedRow,
    sample: PlannedRow,
    stored: Cells,
    storedRows: StoredRows,
    doubt?: Conflict,
  ): RowResult {
    const { values } = row
    const number = values[NUMBER]
    if (stored.sample_id !== sample.ref)
      return refuse(
        'uuid',
        'other-parent',
        'Este UUID é de uma alíquota de outra amostra. Confira o ID da amostra.',
      )
    const record = String(stored[CODE])
    if (
      number &&
      !row.confirmed &&
      !storedRows.versions(stored).some((version) => version[NUMBER] === number)
    )
      return refuse(
        NUMBER,
        'identity-mismatch',
        `Este UUID é o da alíquota ${record}, e o número de uma alíquota não muda.`,
      )
    dropLoneUnits(row, stored)
    const result =
      others.refuseRepeat(row, 'id', stored.id, NUMBER) ??
      reconcile(planning, row, {
        stored,
        storedRows,
        record,
        follow: (after) => (values[POSITION] ? {} : leaveBox(after)),
        doubt,
      })
    const renumbers = result.outcome === 'updated' && result.after[NUMBER]
    return renumbers && storedRows.all('sample_id', sample.ref).some((tube) => tube[NUMBER] === number)
      ? refuse(NUMBER, 'identity-mismatch', `${aliquotExists(Number(number))}.`)
      : result
  }

  function movedTube({ values }: StagedRow, result: RowResult): ComparedTube['moved'] {
    if (result.outcome === 'created') return values[POSITION] ? values : null
    if (result.outcome !== 'updated') return null
    const tube = { ...result.stored, ...result.after } as LooseValues
    return placeKey(tube) === placeKey(result.stored) ? null : tube
  }

  function refusePlace({ row, sample, moved }: ComparedTube, holder: string): void {
    const message = `A posição ${String(moved?.[POSITION])} da caixa ${String(moved?.box)} ${holder}. Escolha outra.`
    planning.addRow(row, refuse(POSITION, 'position-taken', message), sample)
  }

  function accept({ row, sample, result, moved }: ComparedTube): void {
    if (moved && result.outcome === 'updated') planning.movedTubes.add(Number(result.stored.id))
    const message = isFailure(result) ? null : noteBox(planning.boxes, row.values)
    if (message) warn(row, { field: 'box_grid', code: 'box-grid', message })
    planning.addRow(row, result, sample)
  }

  async function checkPlaces(): Promise<void> {
    const refused = await refuseStoringNothing(planning, unplaced)
    const compared = unplaced.splice(0).filter((each) => !refused.has(each))
    const places = compared.map(({ moved }) => moved && placeKey(moved))
    const boxes = places.map((place) => place && place.slice(0, place.indexOf('\n')))
    const holders = await holdersIn(planning.db, boxes)
    const grids = await declaredGrids(planning.db, boxes)
    for (const [index, each] of compared.entries()) {
      const place = places[index]
      const outside = place && each.moved && outsideGrid(grids.get(boxes[index] ?? ''), each.moved)
      if (outside) {
        planning.addRow(each.row, refuse(POSITION, 'position-outside', outside), each.sample)
        continue
      }
      const earlier = others.take(each.row, POSITION, place)
      const holder = place ? holders.get(place) : undefined
      if (earlier) refusePlace(each, `já é a do tubo em ${placeOf(earlier, POSITION)}`)
      else if (holder === undefined) accept(each)
      else
        waiting.push({
          ...each,
          holder,
          id: 'stored' in each.result ? Number(each.result.stored.id) : null,
        })
    }
  }

  return {
    async plan(rows) {
      const parents = await samples.resolve(rows)
      const storedRows = new StoredRows(planning.db, 'aliquot')
      await storedRows.load('sample_id', storedIds(parents))
      await storedRows.loadNamed('uuid', rows)
      await storedRows.loadRemoved(storedIds(parents))
      const brought = Array.from(
        parents,
        ([row, sample]) => row.values[CODE] ?? (isFailure(sample) ? null : plainCode(row, sample)),
      )
      codes = await loadCodes(planning, 'aliquot', brought)
      for (const [row, sample] of parents) {
        if (isFailure(sample)) planning.addRow(row, sample)
        else planRow(row, sample, storedRows)
      }
      await checkPlaces()
    },
    async finish() {
      await lookAlikes.finish()
      await checkPlaces()
      const blocked = blockedMoves(waiting, planning.movedTubes)
      for (const move of waiting) {
        if (blocked.has(move)) refusePlace(move, 'já tem outro tubo')
        else accept(move)
      }
    },
  }
}
