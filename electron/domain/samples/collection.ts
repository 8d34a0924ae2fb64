import type { Values } from '../catalogue/entities.ts'

type Numbers = Partial<Pick<Values<'sample'>, 'colecao_voucher' | 'colecao_numero'>>

/** The voucher code and accession number that a deposit left blank. They are unique because the sample's id is. */
export function automaticCollectionNumbers(sample: Partial<Values<'sample'>>): Numbers {
  if (!sample.depositado_colecao || !sample.material_sample_id) return {}
  const stem = sample.material_sample_id
    .replace(/^BIONABIO-/, '')
    .replace('-Sample-', '-')
    .slice(-90)
  return {
    colecao_voucher: sample.colecao_voucher ?? `VOUCHER-${stem}`,
    colecao_numero: sample.colecao_numero ?? `TOMB-${stem}`,
  }
}

/** What `mesmo_captura` copies from the host. */
export const CAPTURE_FIELDS = ['event_date', 'sis_bio', 'ceua'] as const
