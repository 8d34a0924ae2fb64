/*
 * Finds the stored test that a row is: by UUID, else its id, else tube, pathogen, technique, date and run within its
 * sample. So "tube 1, Lyssavirus, RT-PCR, 10/03/2018" imported twice is one test.
 */
import { ENTITIES } from '../../../../domain/catalogue/entities.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import type { Cells } from '../../../store/rows/look-up.ts'
import { refuseSharedNumber, SHARED, tubeKey } from './aliquots.ts'
import type { SharedList } from './shared-list.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { Retests } from './retests.ts'
import { keyOf, matchSiblings } from './siblings.ts'
import type { PlannedRow, StagedRow } from './staged-row.ts'
import type { Ref } from './steps.ts'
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
  skipUnder,
  withLink,
} from './row-result.ts'
import { type BroughtCodes, loadCodes } from './codes.ts'
import { splitTubeId } from '../../../../domain/catalogue/codes.ts'
import { compareTo, ifDropped, type LookAlike, LookAlikes, originOf, planRemoved } from './look-alikes.ts'
import { followCt } from './no-ct.ts'
import { formerHolders } from './renumbered.ts'

const ID = 'diagnostico_id'
const PATHOGEN = 'patogeno_scientific_name'
const NUMBER = 'material_entity'
const KEY = STRUCTURE.diagnosis.key
const POSITIVE_POOL =
  'Um pool positivo não torna positivo cada tubo dele. Registre-o em Pools; se este tubo foi testado sozinho, apague o código do pool.'

interface Sources {
  samples: Parents
  tubes: SeenKeys
  pathogens: SharedList
}

interface Around {
  storedRows: StoredRows
  storedTubes: StoredRows
  /** The ids of the tubes that had the row's tube number before. */
  oldTubes: unknown[]
}

/** Any test for the row's pathogen may be the one that it corrects. So may one that differs in the pathogen alone. */
function similarTests(
  row: StagedRow,
  tests: readonly Cells[],
  { storedRows, storedTubes, oldTubes }: Around,
): LookAlike[] {
  const { values } = row
  if (values.uuid || isOurId(values[ID])) return []
  return tests.flatMap((test) => {
    // Two ids of the lab's own are two tests.
    if (values[ID] && !isOurId(test[ID])) return []
    const key = oldTubes.includes(test.aliquot_id) ? KEY.filter((name) => name !== 'aliquot_id') : KEY
    const alike = compareTo(row, test, storedRows, key)
    const { different, sure } = alike
    if (different.includes(PATHOGEN) && different.length > 1) return []
    if (values.supersedes && (different.length > 0 || !test.supersedes_id)) return []
    const before = String(storedTubes.one('id', test.aliquot_id)?.[NUMBER] ?? '')
    const after = String(values[NUMBER] ?? values.tube_id ?? '')
    const { label } = ENTITIES.diagnosis.references[NUMBER]
    const sameTube = (test.aliquot_id ?? null) === (values.aliquot_id ?? null)
    const found = {
      ...alike,
      sure: sure && !values[ID],
      shown: sameTube ? undefined : { field: NUMBER, label, before, after, conflict: null },
    }
    const undated = !values.event_date || !test.event_date
    return different.includes(PATHOGEN) && undated ? ifDropped(found, PATHOGEN) : found
  })
}

function isOurId(id: unknown): boolean {
  return typeof id === 'string' && id.startsWith('DIAG-')
}

export function planDiagnoses(planning: Planning, { samples, tubes, pathogens }: Sources): Planner {
  const seen = new SeenKeys()
  const lookAlikes = new LookAlikes(planning, seen)
  const retests = new Retests(seen, addRow)

  function addRow(row: StagedRow, result: RowResult, sample: PlannedRow): void {
    const { values } = row
    if (result.outcome === 'created')
      values[PATHOGEN] = pathogens.ensure(values[PATHOGEN], values.target_pathogen)
    else if (result.outcome === 'updated') pathogens.ensure(result.after[PATHOGEN], values.target_pathogen)
    planning.addRow(row, result, sample)
  }

  function findAliquot(
    { values }: StagedRow,
    sample: PlannedRow,
    stored: StoredRows,
    codes: BroughtCodes,
  ): Ref | null | Failure {
    const { [NUMBER]: number, tube_id: code } = values
    if (typeof code === 'string') {
      const inFile = tubes.rowWith('tube_id', code)
      if (inFile && inFile.ref === null) return skipUnder(inFile)
      const tube = stored.one('uuid', codes.holderOf(code))
      const numbers = [null, undefined, splitTubeId(code)?.number, tube?.[NUMBER]]
      if ((inFile?.parentRef ?? tube?.sample_id) === sample.ref && numbers.some((each) => each === number))
        return inFile?.ref ?? Number(tube?.id)
      const why =
        tube || inFile
          ? 'é de outra alíquota'
          : codes.holderOf(code)
            ? 'é de um tubo removido, ou de outra amostra'
            : 'não está no arquivo nem nos registros'
      return refuse(
        'tube_id',
        'unknown-parent',
        `A etiqueta ${code} ${why}. Confira o código e o número da alíquota.`,
      )
    }
    if (!number) return null
    const key = tubeKey(sample, number)
    const numbered = stored.all('sample_id', sample.ref).filter((tube) => tube[NUMBER] === number)
    if (numbered.length > 1 || tubes.rowWith(SHARED, key)) return refuseSharedNumber(number)
    const inFile = tubes.rowWith(NUMBER, key)
    if (inFile) return inFile.ref ?? skipUnder(inFile)
    const message = `A alíquota #${String(number)} desta amostra não está no arquivo nem nos registros. Inclua-a na aba Alíquotas, ou deixe o número em branco.`
    const [tube, second] =
      numbered.length > 0
        ? numbered
        : formerHolders(stored, sample.ref, number).filter(({ removed }) => !removed)
    return tube && !second ? Number(tube.id) : refuse(NUMBER, 'unknown-parent', message)
  }

  function planNew(row: StagedRow, sample: PlannedRow): RowResult {
    const { values } = row
    values.sample_id = sample.ref
    const ownKey = (values.uuid ?? values[ID]) ? null : `${sample.ref}\t${keyOf(values, KEY)}`
    return (
      seen.refuseRepeat(row, 'uuid', values.uuid) ??
      seen.refuseRepeat(row, ID, values[ID]) ??
      refuseIncomplete(row) ??
      seen.refuseRepeat(row, 'key', ownKey, PATHOGEN) ??
      CREATED
    )
  }

  function planStored(row: StagedRow, sample: PlannedRow, stored: Cells, storedRows: StoredRows): RowResult {
    const { values } = row
    const field = values.uuid === stored.uuid ? 'uuid' : ID
    if (stored.sample_id !== sample.ref)
      return refuse(
        field,
        'other-parent',
        'Este ID já é de um diagnóstico de outra amostra. Confira a amostra, ou deixe o ID em branco.',
      )
    const record = String(stored[ID])
    lookAlikes.origins.add(originOf(stored, PATHOGEN))
    const result =
      seen.refuseRepeat(row, 'id', stored.id, field) ??
      reconcile(planning, row, {
        stored,
        storedRows,
        record,
        follow: (after) => followCt(row, stored, after),
      })
    if (typeof values.aliquot_id !== 'number' || values.aliquot_id === stored.aliquot_id) return result
    if (stored.aliquot_id !== null && !row.confirmed)
      return refuse(
        NUMBER,
        'other-parent',
        `${record} foi feito em outra alíquota. Para um novo teste, deixe o ID em branco.`,
      )
    const { label } = ENTITIES.diagnosis.references[NUMBER]
    return withLink(result, 'aliquot_id', values.aliquot_id, {
      field: NUMBER,
      label,
      after: String(values[NUMBER] ?? values.tube_id),
    })
  }

  function planRow(
    row: StagedRow,
    sample: PlannedRow,
    storedRows: StoredRows,
    storedTubes: StoredRows,
  ): void {
    const { values } = row
    const siblings = storedRows.all('sample_id', sample.ref)
    function done(result: RowResult): void {
      if (!values.supersedes || isFailure(result) || result.outcome === 'conflict' || 'apart' in result)
        addRow(row, skipIfParentHeld(result, sample), sample)
      else retests.add({ row, sample, result, siblings })
    }
    if (values.pool_code && values.sample_attribute === 'positivo' && !values.uuid)
      return done(refuse('pool_code', 'inconsistent', POSITIVE_POOL))
    values[PATHOGEN] = pathogens.spell(values[PATHOGEN])
    const named = storedRows.one('uuid', values.uuid) ?? storedRows.one(ID, values[ID])
    const found = (values.uuid ?? values[ID]) ? [named] : matchSiblings(row, siblings, KEY, seen)
    if (found.length > 1) {
      const message =
        'Esta amostra tem mais de um teste com o mesmo patógeno, técnica, data e corrida. Informe o ID do diagnóstico.'
      return done(refuse(ID, 'ambiguous', message))
    }
    if (found[0]) return done(planStored(row, sample, found[0], storedRows))

    const asNew = () => planNew(row, sample)
    const deleted = storedRows.removed(sample.ref)
    if (siblings.length + deleted.length === 0) return done(asNew())
    const removed = deleted.find((test) =>
      ['uuid', ID].some((name) => values[name] && test[name] === values[name]),
    )
    if (removed) {
      seen.take(row, 'id', removed.id)
      // A retest of this row waits for it.
      if (planning.decisionOn(row) !== 'accept') seen.take(row, ID, values[ID])
      return done(planRemoved(planning, row, removed, asNew))
    }
    const oldTubes = values.tube_id
      ? []
      : formerHolders(storedTubes, sample.ref, values[NUMBER]).map(({ id }) => id)
    function asStored(stored: Cells): RowResult {
      values[ID] = null
      if (oldTubes.includes(stored.aliquot_id)) values.aliquot_id = null
      return planStored(row, sample, stored, storedRows)
    }
    const free = [...siblings, ...deleted].filter((test) => lookAlikes.isFree(test))
    lookAlikes.add({
      row,
      found: similarTests(row, free, { storedRows, storedTubes, oldTubes }),
      asNew,
      asStored,
      done,
    })
  }

  return {
    async plan(rows) {
      const parents = await samples.resolve(rows)
      const sampleIds = storedIds(parents)
      const storedRows = new StoredRows(planning.db, 'diagnosis')
      await storedRows.load('sample_id', sampleIds)
      for (const column of ['uuid', ID]) await storedRows.loadNamed(column, rows)
      const storedTubes = new StoredRows(planning.db, 'aliquot')
      await storedTubes.load('sample_id', sampleIds)
      for (const stored of [storedRows, storedTubes]) await stored.loadRemoved(sampleIds)
      const codes = await loadCodes(
        planning,
        'aliquot',
        rows.map(({ values }) => values.tube_id),
      )

      for (const [row, sample] of parents) {
        if (isFailure(sample)) {
          // A retest of this row must be skipped, not told that there is no such test.
          seen.take(row, ID, row.values[ID])
          planning.addRow(row, sample)
          continue
        }
        const aliquot = findAliquot(row, sample, storedTubes, codes)
        if (typeof aliquot !== 'object') row.values.aliquot_id = aliquot
        if (aliquot !== null && typeof aliquot === 'object') planning.addRow(row, aliquot, sample)
        else planRow(row, sample, storedRows, storedTubes)
      }
    },
    async finish() {
      await lookAlikes.finish()
      retests.finish()
    },
  }
}
