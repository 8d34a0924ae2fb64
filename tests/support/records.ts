import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { DIAGNOSIS as POSITIVE } from './base-record.ts'

/** Every person named in these fixtures has this word in their name, so that a test can look for a leak. */
export const HIDDEN_NAME = 'Sigiloso'

export const HOST = {
  institution_code: 'INST',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  state_province: 'SP',
  municipality: 'Campinas',
  locality: 'Conhecido',
  decimal_latitude: -22.9,
  decimal_longitude: -47.06,
  event_date: '2024-03-05',
  vitality: 'vivo',
  pathway: 'solto',
  identified_by: `Identificador ${HIDDEN_NAME}`,
}

export const SAMPLE = {
  material_sample: 'sangue',
  event_date: '2024-03-05',
  recorded_by: `Coletor ${HIDDEN_NAME}`,
  transport: 'gelo_seco',
}

export const ALIQUOT = {
  material_entity: 1,
  preparations: 'congelamento_80c',
  storage_location: 'Freezer 1',
  pathway: 'mesma_instituicao',
}

export const DIAGNOSIS = { ...POSITIVE, sample_attribute: 'negativo' }

/** By database, which may outlive a server. */
const serials = new Map()

/**
 * Stores a host with one sample, aliquot and diagnosis for `owner`. Each part of `parts` overrides that entity's
 * values; null leaves it out, with what depends on it.
 */
export function seedRecord(server, owner, parts = {}) {
  const serial = (serials.get(server.ctx.databaseId) ?? 0) + 1
  serials.set(server.ctx.databaseId, serial)
  return writeAs(server.ctx, { userId: owner.user.id, workstation: 'teste' }, async (writer) => {
    const host = await insertEntity(writer, 'host', {
      ...HOST,
      other_catalog_numbers: `T-${serial}`,
      ...parts.host,
    })
    if (parts.sample === null) return { host }
    const sample = await insertEntity(writer, 'sample', { host_id: host.id, ...SAMPLE, ...parts.sample })
    if (parts.aliquot === null) return { host, sample }
    const aliquot = await insertEntity(writer, 'aliquot', {
      ...ALIQUOT,
      sample_id: sample.id,
      ...parts.aliquot,
    })
    if (parts.diagnosis === null) return { host, sample, aliquot }
    const diagnosis = await insertEntity(writer, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id: sample.id,
      aliquot_id: aliquot.id,
      ...parts.diagnosis,
    })
    return { host, sample, aliquot, diagnosis }
  })
}
