import type { Kysely } from 'kysely'
import type { Entity } from '../../../domain/catalogue/entities.ts'
import type { Cell } from '../../platform/db/store.ts'
import { invalid } from '../../platform/http/errors.ts'
import { TABLE_OF } from '../rows/rows.ts'

type Cells = Record<string, Cell>

interface Unique {
  columns: string[]
  field: string
  message(row: Cells, holder: Cells): string
}

function taken(column: string, field: string, message: string): Unique {
  return { columns: [column], field, message: () => message }
}

const UNIQUE: Record<Entity, Unique[]> = {
  institution: [taken('name_key', 'institution_code', 'Já existe uma instituição com esta sigla.')],
  pathogen: [taken('name_key', 'scientific_name', 'Já existe um patógeno com este nome.')],
  laboratory: [taken('name_key', 'laboratorio', 'Já existe um laboratório com este nome.')],
  host: [
    taken('catalog_number', 'catalog_number', 'Este número de catálogo já existe.'),
    {
      columns: ['lab_key'],
      field: 'other_catalog_numbers',
      message: (host, holder) =>
        `O ID "${host.other_catalog_numbers}" já existe nesta instituição e projeto (${holder.catalog_number}${holder.deleted_at ? ', na lixeira' : ''}). Para uma recaptura, use outro ID e informe a anilha ou o microchip.`,
    },
  ],
  sample: [taken('material_sample_id', 'material_sample_id', 'Este ID de amostra já existe.')],
  aliquot: [
    {
      columns: ['sample_id', 'material_entity'],
      field: 'material_entity',
      message: (tube) => `Alíquota #${tube.material_entity} já existe para esta amostra`,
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

const UUID_TAKEN = taken('uuid', 'uuid', 'Este UUID já existe.')

/** Says in words what a unique index would refuse. With one writer at a time, the answer holds until the commit. */
export async function requireUnique(
  db: Kysely<Record<string, Cells>>,
  entity: Entity,
  row: Cells,
): Promise<void> {
  for (const { columns, field, message } of row.id ? UNIQUE[entity] : [UUID_TAKEN, ...UNIQUE[entity]]) {
    if (columns.some((column) => (row[column] ?? null) === null)) continue
    const holder = await db
      .selectFrom(TABLE_OF[entity] as string)
      .selectAll()
      .where((eb) => eb.and(columns.map((column) => eb(column, '=', row[column] ?? null))))
      .executeTakeFirst()
    if (holder && holder.id !== row.id) throw invalid({ [field]: [message(row, holder)] })
  }
}
