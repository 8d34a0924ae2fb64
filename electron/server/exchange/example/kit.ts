import { type Kit, kitContentSchema } from '../../../domain/entry/kits.ts'
import { createKit } from '../../specimens/entry/kits.ts'
import { declareBox } from '../../specimens/tubes/boxes.ts'
import type { Writer } from '../../store/changes/writer.ts'

const BOX = { freezer: 'Freezer 3', rack: null, box: 'NOITE-1' }

/** A kit for bats, with an empty box that holds a night's catch. */
export async function seedKit(writer: Writer, ownerId: number): Promise<Kit> {
  await declareBox(writer, { ...BOX, rows: 9, columns: 9 })
  const samples = [
    { material_sample: 'swab_oral', preparations: 'meio_transporte', sample_size_value_volume: 500 },
    { material_sample: 'swab_retal', preparations: 'meio_transporte', sample_size_value_volume: 500 },
    { material_sample: 'sangue', preparations: 'congelamento_80c', sample_size_value_volume: 50 },
  ]
  const kit = kitContentSchema.parse({
    name: 'Morcegos (exemplo)',
    columns: ['life_stage', 'measurement_value_weight', 'measurement_value_antd', 'individual_mark'],
    samples: samples.map((sample) => ({
      ...sample,
      transport: 'nitrogenio_liquido',
      tubes: 2,
      sample_size_unit_volume: 'μL',
      pathway: 'mesma_instituicao',
      boxes: [BOX],
    })),
  })
  return createKit(writer, { id: ownerId, ownerIds: [ownerId] }, kit)
}
