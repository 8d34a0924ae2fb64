import { AMOUNT_UNITS } from '../../../../domain/catalogue/aliquot.ts'
import type { LooseValues } from '../../../../domain/catalogue/entities.ts'
import { boxKey, tubeId } from '../../../../domain/catalogue/identifiers.ts'
import type { Grid } from '../../../../domain/tubes/grid.ts'
import { declaredGrids, outsideGrid } from '../../../store/changes/declared-grids.ts'
import type { Cells } from '../look-up.ts'
import { blockedMoves, holdersIn, type Move, placeKey } from '../places.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { type Mark, placeOf, type StagedRow, warn } from './staged-row.ts'
import { StoredRows } from './stored-rows.ts'
import { Claims, CREATED, isFailure, refuse, refuseIncomplete, unlessHeld, type Verdict } from './verdict.ts'

const NUMBER = 'material_entity'
const POSITION = 'box_position'

interface Judged {
  row: StagedRow
  sample: Mark
  verdict: Verdict
  /** The tube as it would be, when the row puts it somewhere else than it is. */
  moved: LooseValues | Cells | null
}

/** A sample and an aliquot's number, which has at most six digits, as one key. */
export function tubeKey(sample: Pick<Mark, 'ref'>, number: unknown): number {
  return Number(sample.ref) * 1_000_003 + Number(number)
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

/** `claims` outlives this planner: diagnoses find their aliquots in it, under `NUMBER`. */
export function planAliquots(p: Planning, samples: Parents, claims: Claims): Planner {
  const others = new Claims()
  /** Rows that want a place which a stored tube holds. Whether it leaves is known only after the last batch. */
  const waiting: (Judged & Move)[] = []
  let grids: Map<string, Grid> | undefined

  function judge(row: StagedRow, sample: Mark, among: StoredRows): Verdict {
    const { values } = row
    const number = values[NUMBER]
    const numbered = among.all('sample_id', sample.ref).find((tube) => tube[NUMBER] === number)
    const stored = among.one('uuid', values.uuid) ?? numbered
    const repeated =
      others.identify(row, 'uuid', values.uuid) ??
      (number ? claims.identify(row, NUMBER, tubeKey(sample, number)) : null)
    if (repeated) return repeated
    if (!stored) {
      values.sample_id = sample.ref
      values.box_key = boxKey(values)
      return refuseIncomplete(row) ?? CREATED
    }
    if (stored.sample_id !== sample.ref)
      return refuse(
        'uuid',
        'other-parent',
        'Este UUID é de uma alíquota de outra amostra. Confira o ID da amostra.',
      )
    const record = tubeId(sample.code ?? '', Number(stored[NUMBER]))
    if (number && number !== stored[NUMBER])
      return refuse(
        NUMBER,
        'identity-mismatch',
        `Este UUID é o da alíquota ${record}, e o número de uma alíquota não muda.`,
      )
    dropLoneUnits(row, stored)
    return (
      others.identify(row, 'id', stored.id, NUMBER) ??
      reconcile(p, row, {
        stored,
        among,
        record,
        follow: (after) => (values[POSITION] ? {} : leaveBox(after)),
      })
    )
  }

  function movedTube({ values }: StagedRow, verdict: Verdict): Judged['moved'] {
    if (verdict.outcome === 'created') return values[POSITION] ? values : null
    if (verdict.outcome !== 'updated') return null
    const tube = { ...verdict.stored, ...verdict.after } as LooseValues
    return placeKey(tube) === placeKey(verdict.stored) ? null : tube
  }

  function refusePlace({ row, sample, moved }: Judged, holder: string): void {
    const message = `A posição ${String(moved?.[POSITION])} da caixa ${String(moved?.box)} ${holder}. Escolha outra.`
    p.settle(row, refuse(POSITION, 'position-taken', message), sample)
  }

  function accept({ row, sample, verdict, moved }: Judged): void {
    if (moved && verdict.outcome === 'updated') p.movedTubes.add(Number(verdict.stored.id))
    p.settle(row, verdict, sample)
  }

  return {
    async plan(rows) {
      const parents = await samples.resolve(rows)
      const among = new StoredRows(p.db, 'aliquot')
      await among.load('sample_id', storedIds(parents))
      await among.loadNamed('uuid', rows)
      const judged: Judged[] = []
      for (const [row, sample] of parents) {
        if (isFailure(sample)) p.settle(row, sample)
        else {
          const verdict = unlessHeld(judge(row, sample, among), sample)
          judged.push({ row, sample, verdict, moved: movedTube(row, verdict) })
        }
      }

      const places = judged.map(({ moved }) => moved && placeKey(moved))
      const holders = await holdersIn(
        p.db,
        places.map((place) => place && place.slice(0, place.indexOf('\n'))),
      )
      grids ??= await declaredGrids(p.db)
      for (const [index, each] of judged.entries()) {
        const place = places[index]
        const outside =
          place && each.moved && outsideGrid(grids.get(place.slice(0, place.indexOf('\n'))), each.moved)
        if (outside) {
          p.settle(each.row, refuse(POSITION, 'position-outside', outside), each.sample)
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
            id: 'stored' in each.verdict ? Number(each.verdict.stored.id) : null,
          })
      }
    },
    finish() {
      const blocked = blockedMoves(waiting, p.movedTubes)
      for (const move of waiting) {
        if (blocked.has(move)) refusePlace(move, 'já tem outro tubo')
        else accept(move)
      }
    },
  }
}
