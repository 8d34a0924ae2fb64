import { catalogNumber } from '../../../domain/catalogue/codes.ts'
import { formatCount } from '../../../domain/counts.ts'
import { type Kit, kitSampleLabel } from '../../../domain/entry/kits.ts'
import { type Batch, batchSchema, labelsPerAnimal, serialsOf } from '../../../domain/preprinted/batch.ts'
import { MAX_LISTED_TUBES } from '../../../domain/tubes/schemas.ts'
import { invalid } from '../../platform/http/errors.ts'
import { insertEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { holdersOf, takeSerials } from '../../store/identity/codes.ts'
import { parseBatch, type StoredBatch } from '../../store/identity/preprinted.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Db } from '../../store/visibility/find.ts'

export async function presentBatches(db: Db, batches: readonly StoredBatch[]): Promise<Batch[]> {
  const vocabularies = await loadVocabularies(db)
  const holders = await holdersOf(
    db,
    batches.flatMap((batch) => serialsOf(batch).map((serial) => catalogNumber(batch.site, serial))),
  )
  return batches.map((batch) =>
    batchSchema.parse({
      ...batch,
      materials: batch.samples.map((sample) => kitSampleLabel(sample, vocabularies)),
      used: serialsOf(batch).filter((serial) => holders.get(catalogNumber(batch.site, serial))),
    }),
  )
}

export async function reserveBatch(writer: Writer, kit: Kit, animals: number): Promise<StoredBatch> {
  const each = labelsPerAnimal(kit.samples)
  if (each === 0) throw invalid({ kit: ['Este kit não tem amostras para etiquetar.'] })
  if (each * animals > MAX_LISTED_TUBES) {
    const most = Math.floor(MAX_LISTED_TUBES / each)
    throw invalid({
      animals: [
        `Um lote tem até ${formatCount(MAX_LISTED_TUBES)} etiquetas: com este kit, ${formatCount(most)} animais. Faça mais de um lote.`,
      ],
    })
  }
  const row = await insertEntity(writer, 'label_batch', {
    kit_name: kit.name,
    site: writer.site,
    first_serial: await takeSerials(writer.db, animals),
    animals,
    samples: JSON.stringify(kit.samples),
  })
  return parseBatch(row)
}
