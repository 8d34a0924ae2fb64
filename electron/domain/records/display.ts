import { splitSampleId } from '../catalogue/codes.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import { fold } from '../text.ts'
import type { RecordReply } from './schemas.ts'

const PLACEHOLDERS = ['', 'nome nao informado', 'n/a', 'null']

type Named = Pick<RecordReply, 'vernacular_name' | 'scientific_name'>

export function commonName({ vernacular_name }: Named): string | null {
  return PLACEHOLDERS.includes(fold(vernacular_name ?? '')) ? null : vernacular_name
}

export function speciesName(record: Named): string {
  return commonName(record) ?? (record.scientific_name?.trim() || 'Espécie não identificada')
}

/** The part of the catalogue number after its last dash. */
export function shortId(record: Pick<RecordReply, 'id' | 'catalog_number'>): string {
  return record.catalog_number?.split('-').at(-1) || String(record.id)
}

/** The id that tells a record from the other samples of its host. */
export function fullId(record: Pick<RecordReply, 'id' | 'catalog_number' | 'material_sample_id'>): string {
  return record.material_sample_id ?? record.catalog_number ?? String(record.id)
}

/** "Amostra 2" for a host's second sample; a lab's own sample id as it is. */
export function sampleName({
  material_sample_id: id,
}: Pick<RecordReply, 'material_sample_id'>): string | null {
  const serial = splitSampleId(id ?? '')?.serial
  return serial === null ? id : `Amostra ${serial}`
}

/** With the body part, which is all that tells one organ of an animal from the next. */
export function materialName(
  { material_sample: type, body_part }: Pick<RecordReply, 'material_sample' | 'body_part'>,
  vocabularies: Vocabularies,
): string {
  return [type && termLabel(vocabularies.sample_type, type), body_part].filter(Boolean).join(': ')
}

export function placeName(record: Pick<RecordReply, 'municipality' | 'state_province'>): string {
  return [record.municipality, record.state_province].filter(Boolean).join(', ')
}

export function requestMessage(user: { name: string; email: string }, recordId: string): string {
  return [
    'Olá,',
    `Meu nome é ${user.name} (${user.email}) e gostaria de solicitar mais informações sobre a amostra ${recordId}, registrada no BIONABIO.`,
    'Poderia me enviar mais detalhes sobre ela?',
    `Atenciosamente,\n${user.name}`,
  ].join('\n\n')
}
