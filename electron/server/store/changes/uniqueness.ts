/* Says in words what a unique index would refuse. With one writer at a time, the answer holds until the commit. */
import type { Kysely } from 'kysely'
import type { Cell } from '../../platform/db/store.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { type Cells, rowsWhere } from '../rows/look-up.ts'
import { type Kind, TABLE_OF, toCell } from '../rows/rows.ts'
import { declaredGrids, outsideGrid } from './declared-grids.ts'
import { type Edit, valueOf } from './edit.ts'
import type { Writer } from './writer.ts'

type Row = Record<string, unknown>

interface Unique {
  columns: [string] | [string, string]
  field: string
  message(row: Row, holder: Row): string
  /** Whether the two may share the value after all. */
  allows?(edit: Edit, holder: Row): boolean
}

function taken(column: string, field: string, message: string): Unique {
  return { columns: [column], field, message: () => message }
}

const UNIQUE: Record<Kind, Unique[]> = {
  institution: [taken('name_key', 'institution_code', 'Já existe uma instituição com esta sigla.')],
  pathogen: [taken('name_key', 'scientific_name', 'Já existe um patógeno com este nome.')],
  laboratory: [taken('name_key', 'laboratorio', 'Já existe um laboratório com este nome.')],
  box: [taken('box_key', 'box', 'Já existe uma caixa com este nome neste freezer e rack.')],
  assay: [],
  run: [],
  box_check: [],
  freezer_failure: [],
  label_batch: [],
  host: [
    {
      columns: ['lab_key'],
      field: 'other_catalog_numbers',
      message: (host, holder) =>
        `O ID "${host.other_catalog_numbers}" já existe nesta instituição e projeto (${holder.catalog_number}${holder.deleted_at ? ', na lixeira' : ''}). Para uma recaptura, use outro ID e informe a anilha ou o microchip.`,
    },
  ],
  sample: [],
  attachment: [],
  letterhead: [],
  result_report: [],
  reported_test: [],
  permit: [],
  finding: [],
  shipment: [],
  shipment_item: [],
  pool: [],
  pool_member: [],
  pool_result: [],
  package: [taken('shipment_uuid', 'code', 'Este pacote já foi aberto.')],
  package_tube: [],
  shipment_reply: [taken('shipment_uuid', 'lab', 'Esta remessa já tem uma resposta.')],
  partner_result: [],
  recipient: [],
  sample_request: [],
  requested_sample: [],
  tube_event: [],
  aliquot: [
    {
      columns: ['sample_id', 'material_entity'],
      field: 'material_entity',
      message: (tube) => `Alíquota #${tube.material_entity} já existe para esta amostra`,
      // Two installations may each have made an aliquot 3 before they exchanged files.
      allows: (edit, holder) => edit.arrived && valueOf(edit, 'site') !== holder.site,
    },
    {
      columns: ['box_key', 'box_position'],
      field: 'box_position',
      message: (tube) => `A posição ${tube.box_position} da caixa ${tube.box} já tem outro tubo.`,
    },
  ],
  diagnosis: [
    taken('diagnostico_id', 'diagnostico_id', 'Este ID de diagnóstico já existe.'),
    taken('supersedes_id', 'supersedes', 'Esse diagnóstico já foi substituído por outro teste.'),
  ],
}

/**
 * The edits that cannot be made, each with its reason. `keys` holds each edit's key columns. A row that leaves a value
 * frees it for another of the batch: so two tubes swap places, and a queue behind a tube that stays does not move.
 */
export async function findClashes(
  { db, from }: Writer,
  entity: Kind,
  edits: readonly Edit[],
  keys: readonly Cells[],
) {
  const clashes =
    entity === 'aliquot' && from !== 'lab'
      ? await outsideGrids(db, edits, keys)
      : new Map<Edit, FieldErrors>()
  /** By each stored row's id, the edits that count on it leaving. */
  const waiting = new Map<unknown, [Edit, FieldErrors][]>()
  for (const { columns, field, message, allows } of UNIQUE[entity]) {
    const [first, second = first] = columns
    const valueIn = (a: unknown, b: unknown): string => (second === first ? String(a) : `${a}\n${b}`)
    const leaving = new Set<unknown>()
    const moving: { edit: Edit; first: Cell; value: string }[] = []
    edits.forEach((edit, index) => {
      const key = keys[index] ?? {}
      const a = (first in key ? key[first] : toCell(valueOf(edit, first))) ?? null
      const b = second === first ? a : toCell(valueOf(edit, second))
      if (edit.stored && a === edit.stored[first] && b === edit.stored[second]) return
      if (edit.stored) leaving.add(Number(edit.stored.id))
      if (a !== null && b !== null) moving.push({ edit, first: a, value: valueIn(a, b) })
    })
    const rows = await rowsWhere(
      db,
      TABLE_OF[entity],
      first,
      moving.map((each) => each.first),
    )
    const holders = Map.groupBy<string, Row>(rows, (row) => valueIn(row[first], row[second]))
    for (const { edit, value } of moving) {
      const others = holders.get(value)
      if (!others) {
        holders.set(value, [edit.values])
        continue
      }
      for (const holder of others.filter((other) => !allows?.(edit, other))) {
        const errors = { [field]: [message({ ...edit.stored, ...edit.values }, holder)] }
        if (leaving.has(holder.id))
          waiting.set(holder.id, [...(waiting.get(holder.id) ?? []), [edit, errors]])
        else clashes.set(edit, errors)
      }
      others.push(edit.values)
    }
  }
  for (const { stored } of clashes.keys())
    for (const [edit, errors] of waiting.get(stored?.id) ?? []) clashes.set(edit, errors)
  return clashes
}

async function outsideGrids(db: Kysely<Tables>, tubes: readonly Edit[], keys: readonly Cells[]) {
  const grids = await declaredGrids(
    db,
    keys.map(({ box_key }) => box_key ?? null),
  )
  const outside = new Map<Edit, FieldErrors>()
  tubes.forEach((tube, index) => {
    const key = keys[index]?.box_key
    const grid = grids.get(String(key))
    const moved = key !== tube.stored?.box_key || 'box_position' in tube.values
    const problem = grid && moved && outsideGrid(grid, { ...tube.stored, ...tube.values })
    if (problem) outside.set(tube, { box_position: [problem] })
  })
  return outside
}
