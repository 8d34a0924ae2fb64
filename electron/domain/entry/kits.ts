import { z } from 'zod'
import { fieldEntries, type LooseValues } from '../catalogue/entities.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { SAME_INSTITUTION } from '../deposit/check-form.ts'
import { fold } from '../text.ts'
import { boxAddressSchema } from '../tubes/schemas.ts'

export const MAX_KIT_SAMPLES = 20
export const MAX_KIT_TUBES = 20

/** The host fields that a person can type in a column. */
export const CHOOSABLE_COLUMNS = fieldEntries('host')
  .filter(([name, { generated, type }]) => !generated && type !== 'extras' && name !== 'coletou_amostras')
  .map(([name]) => name)

export const FIXED_COLUMNS = ['other_catalog_numbers', 'scientific_name', 'sex']

export const USUAL_COLUMNS = ['life_stage', 'measurement_value_weight', 'individual_mark', 'notes']

const LONG = 'Use até 200 caracteres.'
const required = (missing: string) => z.string(missing).trim().min(1, missing).max(200, LONG)
const optional = z
  .string()
  .trim()
  .max(200, LONG)
  .nullish()
  .transform((text) => text || null)
const TUBES = `Use de 0 a ${MAX_KIT_TUBES} tubos.`

/** One sample of a kit, under the catalogue's names for the sample's and its tubes' fields. */
export const kitSampleSchema = z
  .object({
    material_sample: required('Escolha o material.'),
    body_part: optional,
    transport: required('Escolha o transporte.'),
    tubes: z.int(TUBES).min(0, TUBES).max(MAX_KIT_TUBES, TUBES),
    sample_size_value_volume: z
      .number('Informe um número.')
      .positive('O volume deve ser maior que zero.')
      .nullable()
      .default(null),
    sample_size_unit_volume: optional,
    preparations: optional,
    pathway: optional,
    locality: optional,
    storage_location: optional,
    /** Filled one after the other. */
    boxes: z.array(boxAddressSchema).max(200, 'Escolha até 200 caixas.').default([]),
  })
  .superRefine((sample, context) => {
    if (sample.tubes === 0) return
    const need = (name: string, message: string) =>
      context.addIssue({ code: 'custom', path: [name], message })
    if (!sample.preparations) need('preparations', 'Escolha a preservação.')
    if (!sample.pathway) need('pathway', 'Escolha o destino.')
    if (sample.sample_size_value_volume && !sample.sample_size_unit_volume)
      need('sample_size_unit_volume', 'Escolha a unidade.')
    if (!sample.storage_location && sample.boxes.length === 0)
      need('storage_location', 'Informe o local, ou escolha uma caixa.')
  })

export type KitSample = z.infer<typeof kitSampleSchema>

/** Names a sample's column, so that what was unticked stays so when the kit is edited. */
export function kitSampleKey({
  material_sample,
  body_part,
}: Pick<KitSample, 'material_sample' | 'body_part'>): string {
  return `take:${material_sample}:${fold(body_part ?? '')}`
}

export function kitSampleLabel(
  { material_sample, body_part }: KitSample,
  vocabularies: Vocabularies,
): string {
  return termLabel(vocabularies.sample_type, material_sample) + (body_part ? ` (${body_part})` : '')
}

export function sampleValues({ material_sample, body_part, transport }: KitSample): LooseValues {
  return { material_sample, transport, ...(body_part && { body_part }) }
}

/** What all the sample's tubes have in common. */
export function tubeValues(sample: KitSample): LooseValues {
  const { sample_size_value_volume, sample_size_unit_volume, preparations, pathway } = sample
  return {
    ...(sample_size_value_volume && { sample_size_value_volume, sample_size_unit_volume }),
    preparations,
    pathway,
    locality: pathway === 'mesma_instituicao' ? SAME_INSTITUTION : sample.locality,
    storage_location: sample.storage_location,
  }
}

export const kitContentSchema = z.object({
  name: z
    .string('Dê um nome ao kit.')
    .trim()
    .min(1, 'Dê um nome ao kit.')
    .max(100, 'Use até 100 caracteres.'),
  /** The grid's columns after the fixed ones, in order. */
  columns: z
    .array(z.string().refine((name) => CHOOSABLE_COLUMNS.includes(name), 'Esta coluna não existe.'))
    .max(200),
  samples: z.array(kitSampleSchema).max(MAX_KIT_SAMPLES, `Um kit tem até ${MAX_KIT_SAMPLES} amostras.`),
})

export type KitContent = z.infer<typeof kitContentSchema>

/** A newer server may know more columns. */
export const kitSchema = kitContentSchema.extend({
  id: z.number(),
  version: z.number(),
  columns: z.array(z.string()),
})

export type Kit = z.infer<typeof kitSchema>
