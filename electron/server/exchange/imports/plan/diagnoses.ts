import { ENTITIES } from '../../../../domain/catalogue/entities.ts'
import { STRUCTURE } from '../../../../domain/catalogue/structure.ts'
import { type Cells, rowsWhere } from '../look-up.ts'
import { tubeKey } from './aliquots.ts'
import type { Directory } from './directory.ts'
import { type Parents, storedIds } from './parents.ts'
import type { Planner, Planning } from './planning.ts'
import { reconcile } from './reconcile.ts'
import { Retests } from './retests.ts'
import { findTwin, keyOf, matchSiblings, warnOfTwin } from './siblings.ts'
import type { Mark, StagedRow } from './staged-row.ts'
import type { Ref } from './steps.ts'
import { StoredRows } from './stored-rows.ts'
import {
  Claims,
  CREATED,
  type Failure,
  isFailure,
  refuse,
  refuseIncomplete,
  skipUnder,
  unlessHeld,
  type Verdict,
  withLink,
} from './verdict.ts'

const ID = 'diagnostico_id'
const PATHOGEN = 'patogeno_scientific_name'
const NUMBER = 'material_entity'
const KEY = STRUCTURE.diagnosis.key

interface Sources {
  samples: Parents
  tubes: Claims
  pathogens: Directory
}

export function planDiagnoses(p: Planning, { samples, tubes, pathogens }: Sources): Planner {
  const claims = new Claims()
  const retests = new Retests(claims, settle)

  function settle(row: StagedRow, verdict: Verdict, sample: Mark): void {
    const { values } = row
    if (verdict.outcome === 'created')
      values[PATHOGEN] = pathogens.ensure(values[PATHOGEN], values.target_pathogen)
    else if (verdict.outcome === 'updated') pathogens.ensure(verdict.after[PATHOGEN], values.target_pathogen)
    p.settle(row, verdict, sample)
  }

  function findAliquot(
    { values }: StagedRow,
    sample: Mark,
    storedTubes: Map<number, Ref>,
  ): Ref | null | Failure {
    const number = values[NUMBER]
    if (!number) return null
    const key = tubeKey(sample, number)
    const inFile = tubes.holder(NUMBER, key)
    if (inFile) return inFile.ref ?? skipUnder(inFile)
    const message = `A alíquota #${String(number)} desta amostra não está no arquivo nem nos registros. Inclua-a na aba Alíquotas, ou deixe o número em branco.`
    return storedTubes.get(key) ?? refuse(NUMBER, 'unknown-parent', message)
  }

  function judgeNew(row: StagedRow, sample: Mark): Verdict {
    const { values } = row
    values.sample_id = sample.ref
    const ownKey = (values.uuid ?? values[ID]) ? null : `${sample.ref}\t${keyOf(values, KEY)}`
    return (
      claims.identify(row, 'uuid', values.uuid) ??
      claims.identify(row, ID, values[ID]) ??
      refuseIncomplete(row) ??
      claims.identify(row, 'key', ownKey, PATHOGEN) ??
      CREATED
    )
  }

  function judgeStored(row: StagedRow, sample: Mark, stored: Cells, among: StoredRows): Verdict {
    const { values } = row
    const field = values.uuid === stored.uuid ? 'uuid' : ID
    if (stored.sample_id !== sample.ref)
      return refuse(
        field,
        'other-parent',
        'Este ID já é de um diagnóstico de outra amostra. Confira a amostra, ou deixe o ID em branco.',
      )
    const record = String(stored[ID])
    const verdict =
      claims.identify(row, 'id', stored.id, field) ?? reconcile(p, row, { stored, among, record })
    if (typeof values.aliquot_id !== 'number' || values.aliquot_id === stored.aliquot_id) return verdict
    if (stored.aliquot_id !== null)
      return refuse(
        NUMBER,
        'other-parent',
        `${record} foi feito em outra alíquota. Para um novo teste, deixe o ID em branco.`,
      )
    const { label } = ENTITIES.diagnosis.references[NUMBER]
    return withLink(verdict, 'aliquot_id', values.aliquot_id, {
      field: NUMBER,
      label,
      after: String(values[NUMBER]),
    })
  }

  function judge(row: StagedRow, sample: Mark, among: StoredRows): Verdict {
    const { values } = row
    values[PATHOGEN] = pathogens.spell(values[PATHOGEN])
    const named = among.one('uuid', values.uuid) ?? among.one(ID, values[ID])
    const found =
      (values.uuid ?? values[ID])
        ? [named]
        : matchSiblings(row, among.all('sample_id', sample.ref), KEY, among, claims)
    if (found.length > 1) {
      const message =
        'Esta amostra tem mais de um teste com o mesmo patógeno, técnica, data e corrida. Informe o ID do diagnóstico.'
      return refuse(ID, 'ambiguous', message)
    }
    if (found[0]) return judgeStored(row, sample, found[0], among)
    const isKnownNew = values.uuid ?? values[ID] ?? values.supersedes
    const twin = !isKnownNew && findTwin(row, among.all('sample_id', sample.ref), KEY)
    if (twin) warnOfTwin(row, ID, twin[ID])
    return judgeNew(row, sample)
  }

  return {
    async plan(rows) {
      const parents = await samples.resolve(rows)
      const sampleIds = storedIds(parents)
      const among = new StoredRows(p.db, 'diagnosis')
      await among.load('sample_id', sampleIds)
      for (const column of ['uuid', ID]) await among.loadNamed(column, rows)
      const aliquots = await rowsWhere(p.db, 'aliquots', 'sample_id', sampleIds, ['id', 'sample_id', NUMBER])
      const storedTubes = new Map(
        aliquots.map((tube) => [tubeKey({ ref: Number(tube.sample_id) }, tube[NUMBER]), Number(tube.id)]),
      )

      for (const [row, sample] of parents) {
        if (isFailure(sample)) {
          // A retest of this row must be skipped, not told that there is no such test.
          claims.take(row, ID, row.values[ID])
          p.settle(row, sample)
          continue
        }
        const aliquot = findAliquot(row, sample, storedTubes)
        if (typeof aliquot !== 'object') row.values.aliquot_id = aliquot
        const verdict = aliquot !== null && typeof aliquot === 'object' ? aliquot : judge(row, sample, among)
        if (row.values.supersedes && !isFailure(verdict) && verdict.outcome !== 'conflict')
          retests.add({ row, sample, verdict, siblings: among.all('sample_id', sample.ref) })
        else settle(row, unlessHeld(verdict, sample), sample)
      }
    },
    finish: () => retests.finish(),
  }
}
