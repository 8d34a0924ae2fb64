import type { Selectable } from 'kysely'
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { LINKS, STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { perEntity } from '../../../domain/imports/outcomes.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { applyChanges } from '../changes/apply.ts'
import type { PastChange } from '../changes/history.ts'
import type { Writer } from '../changes/writer.ts'
import { rowsWhere } from '../rows/look-up.ts'
import { isEntity, type Kind, OTHER_KINDS } from '../rows/rows.ts'

export const FOREIGN = 'Agora pertence a outra pessoa.'
export const OVERDRAWN = 'Já saiu do tubo mais do que ficaria nele.'
const REFUSED: Record<string, string> = {
  box_position: 'A posição anterior agora tem outro tubo.',
  amount: OVERDRAWN,
  sample_size_value_volume: OVERDRAWN,
  sample_size_value_weight: OVERDRAWN,
  link: 'O registro a que pertencia foi removido.',
}

export interface UndoOptions {
  /** Whose records the person may change. */
  ownerIds: readonly number[]
  /** Told of each page of rows. It may throw, to stop the undo. */
  advance?(rows: number): Promise<void>
  /** Why a row must stay as it is, where the caller knows of a reason. */
  spare?(entity: Kind, id: number): string | null
  /** Leaves out, unlisted, the rows for which it is false. */
  only?(entity: Kind, id: number): boolean
}

type Outcome = 'removed' | 'restored'

/** An undo under way: what it has removed, restored and kept so far. */
export class Undoing {
  readonly writer: Writer
  readonly set: Selectable<Tables['change_sets']>
  readonly options: UndoOptions
  readonly counts = { removed: perEntity(() => 0), restored: perEntity(() => 0), kept: perEntity(() => 0) }
  readonly kept: { entity: Kind; record: string; reason: string }[] = []
  /** By id, the tubes whose events stay, and so must stay as they are, each with the reason. */
  readonly heldTubes = new Map<number, string>()

  constructor(writer: Writer, set: Undoing['set'], options: UndoOptions) {
    this.writer = writer
    this.set = set
    this.options = options
  }

  /** An import made before there were change sets is known in the history by its own id. */
  isOwn({ changeSetId, importId }: PastChange): boolean {
    return changeSetId === null
      ? this.set.kind === 'import' && importId === this.set.import_id
      : changeSetId === this.set.id
  }

  /** A row that an undo brought back has a past of its own, which is no edit of what that undo did. */
  isLater(change: PastChange): boolean {
    return change.changeSetId === null
      ? this.set.kind === 'import' && !this.isOwn(change)
      : change.changeSetId > this.set.id
  }

  get edited(): string {
    return this.set.kind === 'import' ? 'Foi alterado depois da importação.' : 'Foi alterado depois.'
  }

  /** Why a row must stay as it is, where a reason is known beforehand. */
  spared(entity: Kind, id: number): string | null {
    return (entity === 'aliquot' ? this.heldTubes.get(id) : null) ?? this.options.spare?.(entity, id) ?? null
  }

  covers(entity: Kind, id: number): boolean {
    return this.options.only?.(entity, id) ?? true
  }

  keep(entity: Kind, row: LooseValues, reason: string): void {
    const name = isEntity(entity)
      ? (STRUCTURE[entity].permanentId ?? STRUCTURE[entity].name)
      : OTHER_KINDS[entity].name
    this.kept.push({ entity, record: String(row[name]), reason })
    if (isEntity(entity)) this.counts.kept[entity] += 1
  }

  /** A tube's place in a pool or a shipment, or a sample's in a request, has only a UUID. A person knows it by the code. */
  async nameKept(): Promise<void> {
    for (const [kinds, table, code] of [
      [['pool_member', 'shipment_item'], 'aliquots', 'tube_id'],
      [['requested_sample'], 'samples', 'material_sample_id'],
    ] as const) {
      const unnamed = this.kept.filter(({ entity }) => kinds.some((kind) => kind === entity))
      const rows = await rowsWhere(
        this.writer.db,
        table,
        'uuid',
        unnamed.map(({ record }) => record),
        ['uuid', code],
      )
      const codes = new Map(rows.map((row) => [row.uuid, row[code]]))
      for (const entry of unnamed) entry.record = String(codes.get(entry.record) ?? entry.record)
    }
  }

  /** The rows that the person may still change. The others are kept. */
  async owned(entity: Kind, rows: readonly LooseValues[]): Promise<LooseValues[]> {
    const column = async (table: keyof Tables, name: string, ids: unknown[]) => {
      const found = await rowsWhere(
        this.writer.db,
        table,
        'id',
        ids.flatMap((id) => (id ? Number(id) : [])),
        ['id', name],
      )
      return new Map<unknown, unknown>(found.map((row) => [row.id, row[name]]))
    }
    const sampleOfTest = await column(
      'diagnoses',
      'sample_id',
      rows.map((row) => row.diagnosis_id),
    )
    const sampleIds = rows.map((row) => row.sample_id ?? sampleOfTest.get(row.diagnosis_id))
    const hostOfSample = await column('samples', 'host_id', sampleIds)
    const hostIds = rows.map((row, index) => row.host_id ?? hostOfSample.get(sampleIds[index]))
    const owners = await column('hosts', 'owner_id', hostIds)
    return rows.filter((row, index) => {
      const owner = (entity === 'permit' ? row.created_by_id : row.owner_id) ?? owners.get(hostIds[index])
      const isOwn = !owner || this.options.ownerIds.includes(Number(owner))
      if (!isOwn) this.keep(entity, row, FOREIGN)
      return isOwn
    })
  }

  /** Gives each row its values, or removes it. One that the tables refuse is kept. */
  async apply(
    entity: Kind,
    outcome: Outcome,
    rows: ReadonlyMap<LooseValues, LooseValues | null>,
  ): Promise<void> {
    const byUuid = new Map(Array.from(rows.keys(), (row) => [row.uuid, row]))
    const event = this.set.kind === 'undo' ? { action: 'redo' } : undefined
    const changes = Array.from(rows, ([row, values]) => ({ entity, uuid: String(row.uuid), values, event }))
    const before = this.kept.length
    await applyChanges(this.writer, changes, ({ uuid }, errors) => {
      const [field = ''] = Object.keys(errors)
      const reason =
        REFUSED[field in LINKS || entity === 'attachment' ? 'link' : field] ??
        'O ID ou nome anterior agora é de outro registro.'
      this.keep(entity, byUuid.get(uuid) ?? {}, reason)
    })
    if (isEntity(entity)) this.counts[outcome][entity] += changes.length - (this.kept.length - before)
  }
}
