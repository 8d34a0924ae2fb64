import type { Entity } from '../../../../domain/catalogue/entities.ts'
import { tubeId } from '../../../../domain/catalogue/identifiers.ts'
import { perEntity } from '../../../../domain/imports/outcomes.ts'
import type { Writer } from '../../../store/changes/writer.ts'
import { type Cells, rowsWhere } from '../look-up.ts'
import type { Run, Span } from '../run.ts'

export const ROWS_PER_PAGE = 2000
export const EDITED = 'Foi alterado depois da importação.'

const UNDOING: Span = [0, 0.75]

export const NAME_COLUMN: Record<Entity, string> = {
  institution: 'institution_code',
  host: 'catalog_number',
  sample: 'material_sample_id',
  aliquot: 'material_entity',
  diagnosis: 'diagnostico_id',
  pathogen: 'scientific_name',
  laboratory: 'laboratorio',
}

/** An undo under way: what it has removed, restored and kept so far. */
export class Ledger {
  readonly w: Writer
  readonly importId: number
  readonly counts = { removed: perEntity(() => 0), restored: perEntity(() => 0), kept: perEntity(() => 0) }
  readonly touchedHosts = new Set<number>()
  readonly #run: Run
  readonly #total: number
  #done = 0

  constructor(run: Run, w: Writer, importId: number, total: number) {
    this.#run = run
    this.w = w
    this.importId = importId
    this.#total = total
  }

  advance(rows: number): Promise<void> {
    this.#done += rows
    return this.#run.report('undoing', Math.min(this.#done, this.#total), this.#total, UNDOING)
  }

  /** The host of each row; and, apart, the ids of the hosts that have since passed to someone else. */
  async hostsOf(
    entity: Entity,
    rows: readonly Cells[],
  ): Promise<{ hostOf(row: Cells): number | null; foreign: Set<unknown> }> {
    const samples = await rowsWhere(
      this.w.db,
      'samples',
      'id',
      rows.map((row) => row.sample_id ?? null),
      ['id', 'host_id'],
    )
    const hostOfSample = new Map(samples.map(({ id, host_id }) => [id, host_id]))
    const hostOf = (row: Cells): number | null =>
      Number(entity === 'host' ? row.id : (row.host_id ?? hostOfSample.get(row.sample_id))) || null
    const hosts = await rowsWhere(this.w.db, 'hosts', 'id', rows.map(hostOf), ['id', 'owner_id'])
    const { ownerIds } = this.#run.order.importer
    return {
      hostOf,
      foreign: new Set(
        hosts.filter(({ owner_id }) => !ownerIds.includes(Number(owner_id))).map(({ id }) => id),
      ),
    }
  }

  async keep(entity: Entity, reasons: ReadonlyMap<Cells, string>): Promise<void> {
    const sampleIds = entity === 'aliquot' ? [...reasons.keys()].map((row) => row.sample_id ?? null) : []
    const samples = await rowsWhere(this.w.db, 'samples', 'id', sampleIds, ['id', 'material_sample_id'])
    const codes = new Map(samples.map((sample) => [sample.id, String(sample.material_sample_id)]))
    const rows = Array.from(reasons, ([row, reason]) => {
      const name = row[NAME_COLUMN[entity]]
      const record =
        entity === 'aliquot' ? tubeId(codes.get(row.sample_id) ?? '', Number(name)) : String(name)
      return [this.importId, entity, record, reason]
    })
    await this.w.insertMany('import_kept', ['import_id', 'entity', 'record', 'reason'], rows)
    this.counts.kept[entity] += rows.length
  }
}

export const FOREIGN = 'Agora pertence a outra pessoa.'
