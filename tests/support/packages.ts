import { randomUUID } from 'node:crypto'
import { gunzipSync, gzipSync } from 'node:zlib'

export const PACKAGES = '/api/ext/packages/'
export const SHIPMENTS = '/api/ext/shipments/'

export const unpacked = (bytes) => JSON.parse(gunzipSync(bytes).toString())
export const packed = (content) => gzipSync(JSON.stringify(content))

export function upload(bytes) {
  const form = new FormData()
  form.set('file', new File([bytes], 'arquivo.bionabio'))
  return form
}

export const openPackage = (client, bytes) => client.post(PACKAGES, upload(bytes))
export const openReply = (client, { uuid }, bytes) => client.post(`${SHIPMENTS}${uuid}/reply/`, upload(bytes))

/** Receives every tube of a package. `noted` has the condition and notes of some, by their codes. */
export async function receiveAll(client, { uuid }, noted = {}) {
  const { tubes } = (await client.get(`${PACKAGES}${uuid}/`)).body
  return client.post(`${PACKAGES}${uuid}/receipt/`, {
    tubes: tubes.map((tube) => ({ uuid: tube.uuid, ...noted[tube.code] })),
  })
}

/** Another laboratory's package of one tube, for a test that has no second server. */
export function foreignPackage(sender = null) {
  const [shipment, host, sample, tube] = Array.from({ length: 4 }, () => randomUUID())
  const code = `X-${host.slice(0, 8)}`
  const place = { state_province: 'SP', municipality: 'Campinas' }
  const animal = {
    catalog_number: code,
    institution_code: 'FORA',
    scientific_name: 'Desmodus rotundus',
    ...place,
  }
  const dates = { sent_date: '2024-04-01', return_due_date: null }
  return packed({
    format: 'bionabio-package',
    version: 1,
    lab: 'Laboratório de Fora',
    made_at: new Date().toISOString(),
    shipment: { uuid: shipment, code: 'REM-FORA', kind: 'loan', recipient: 'Aqui', sender, ...dates },
    hosts: [{ uuid: host, origin: null, values: animal }],
    samples: [
      {
        uuid: sample,
        origin: null,
        host,
        values: { material_sample_id: `${code}-Sample-001`, material_sample: 'sangue' },
      },
    ],
    tubes: [
      {
        uuid: tube,
        origin: null,
        sample,
        former_codes: [],
        came_in: [],
        values: { tube_id: `${code}-Sample-001-A1`, material_entity: 1 },
      },
    ],
    tests: null,
  })
}

/** A reply to a shipment, with one result for each of its tubes. */
export async function replyFile(server, { uuid, code }) {
  const items = await server.ctx.db.read
    .selectFrom('shipment_items')
    .select('aliquot_uuid')
    .where('shipment_uuid', '=', uuid)
    .execute()
  const tubes = items.map((item) => item.aliquot_uuid)
  const values = { patogeno_scientific_name: 'Lyssavirus rabies', sample_attribute: 'negativo' }
  return packed({
    format: 'bionabio-reply',
    version: 1,
    lab: 'Laboratório de Fora',
    made_at: new Date().toISOString(),
    shipment: { uuid, code },
    receipt: tubes.map((tube) => ({
      uuid: tube,
      received_date: '2024-04-02',
      condition: 'intact',
      notes: null,
    })),
    results: tubes.map((tube) => ({ uuid: randomUUID(), tube, on_tube: true, supersedes: null, values })),
  })
}

export async function replyTo(server, client, shipment) {
  return openReply(client, shipment, await replyFile(server, shipment))
}
