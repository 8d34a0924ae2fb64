import { apiClient } from './api-client.ts'

// Fictitious values, in the base API's fields alone.

export const HOST = {
  institution_code: 'INST',
  other_catalog_numbers: 'B-1',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  measurement_value_weight: 32.5,
  state_province: 'SP',
  municipality: 'Campinas',
  locality: 'Conhecido',
  event_date: '2024-03-05',
  vitality: 'vivo',
  pathway: 'solto',
}

export const SAMPLE = { material_sample: 'sangue', event_date: '2024-03-05', transport: 'gelo_seco' }

export const ALIQUOT = {
  material_entity: 1,
  sample_size_value_volume: 1.5,
  preparations: 'congelamento_80c',
  storage_location: 'Freezer 1',
  pathway: 'mesma_instituicao',
}

export const DIAGNOSIS = {
  target_pathogen: 'Vírus',
  patogeno_scientific_name: 'Lyssavirus rabies',
  diagnostic_technique: 'Molecular (PCR)',
  event_date: '2024-03-20',
  sample_attribute: 'positivo',
  preparations: 'Congelado -80°C',
  institution_name_input: 'Laboratório Fictício',
  storage_location: 'Freezer 2',
  state_province: 'SP',
  municipality: 'Campinas',
}

/** A plain HTTP client of `url`, signed in. */
export async function clientOf(url: string, { email, password }) {
  const { body } = await apiClient(url).post('/api/token/', { email, password, username: email })
  return { ...apiClient(url, body.access), ...body }
}

/** Deposits a host with one sample, two aliquots and a diagnosis of the second, through the base API. */
export async function depositRecord(client, collector: string, hostValues = {}) {
  async function create(path, values) {
    const { status, body } = await client.post(path, values)
    if (status !== 201) throw new Error(`${path} answered ${status}: ${JSON.stringify(body)}`)
    return body
  }
  const host = await create('/api/hospedeiros/', { ...HOST, ...hostValues })
  const sample = await create('/api/amostras/', { ...SAMPLE, hospedeiro: host.id, recorded_by: collector })
  const tube = { ...ALIQUOT, material_sample_id_input: sample.material_sample_id }
  const untested = await create('/api/aliquotas/', tube)
  const aliquot = await create('/api/aliquotas/', { ...tube, material_entity: 2 })
  const diagnosis = await create('/api/diagnostics/diagnosticos/', {
    ...DIAGNOSIS,
    aliquota_id_input: aliquot.id,
  })
  return { host, sample, untested, aliquot, diagnosis }
}
