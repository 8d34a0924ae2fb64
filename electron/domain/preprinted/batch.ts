/*
 * Labels printed before their animals are caught. A batch takes a run of its site's catalogue numbers, and keeps the
 * kit's samples as they were that day. Every code follows from those: with a swab and two tubes of blood, the animal
 * `…-000041` has `…-000041-Sample-001`, `…-000041-Sample-002-A1` and `…-000041-Sample-002-A2`.
 */
import { z } from 'zod'
import { catalogNumber, sampleId, spellings, tubeId } from '../catalogue/codes.ts'
import { type KitSample, kitSampleSchema } from '../entry/kits.ts'

export const MAX_BATCH_ANIMALS = 1000

export const printedSamplesSchema = z.array(kitSampleSchema)

export const batchSchema = z.object({
  uuid: z.string(),
  created_at: z.string(),
  kit_name: z.string(),
  site: z.string(),
  first_serial: z.number(),
  animals: z.number(),
  samples: printedSamplesSchema,
  /** What each sample's labels say. */
  materials: z.array(z.string()),
  /** The serials that an animal has, or had. */
  used: z.array(z.number()),
})

export type Batch = z.infer<typeof batchSchema>

type Numbers = Pick<Batch, 'site' | 'first_serial' | 'animals'>

export function serialsOf({ first_serial, animals }: Numbers): number[] {
  return Array.from({ length: animals }, (_, at) => first_serial + at)
}

export function freeSerials(batch: Batch): number[] {
  const used = new Set(batch.used)
  return serialsOf(batch).filter((serial) => !used.has(serial))
}

export function labelsPerAnimal(samples: readonly KitSample[]): number {
  return samples.reduce((sum, { tubes }) => sum + Math.max(tubes, 1), 0)
}

export interface PrintedSample {
  sample: KitSample
  code: string
  /** Of the tubes 1, 2 and so on. A sample with none has a label of its own. */
  tubes: string[]
}

export function printedFor(catalog: string, samples: readonly KitSample[]): PrintedSample[] {
  return samples.map((sample, at) => {
    const code = sampleId(catalog, at + 1)
    return { sample, code, tubes: Array.from({ length: sample.tubes }, (_, tube) => tubeId(code, tube + 1)) }
  })
}

const CODE = /^BIONABIO-([A-Z0-9]+)-(\d{6,12})(?:-Sample-(\d{3})(?:-A([1-9]\d?))?)?$/

export interface Printed<B> {
  batch: B
  serial: number
  catalog: string
}

/** The animal that a code was printed for: its catalogue number, or the code of one of its samples or tubes. */
export function findPrinted<B extends Numbers & Pick<Batch, 'samples'>>(
  batches: readonly B[],
  text: string,
): Printed<B> | null {
  const [, site = '', digits, sample, tube = 0] =
    (batches.length > 0 && CODE.exec(spellings(text.trim())[1] ?? '')) || []
  const serial = Number(digits)
  const batch = batches.find(
    (it) => it.site === site && serial >= it.first_serial && serial < it.first_serial + it.animals,
  )
  if (!batch || (sample && Number(tube) > (batch.samples[Number(sample) - 1]?.tubes ?? -1))) return null
  return { batch, serial, catalog: catalogNumber(site, serial) }
}

export const NOT_PRINTED =
  'Esta não é uma etiqueta de campo do seu grupo de trabalho. Se ela foi impressa em outro computador, sincronize antes de usá-la.'

export function alreadyUsed(catalog: string): string {
  return `As etiquetas ${catalog} já foram dadas a um animal, e não valem para outro. Se aquele salvamento foi desfeito, traga-o de volta em Atividade e corrija o animal.`
}
