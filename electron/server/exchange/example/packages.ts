import { v7 as newUuid } from 'uuid'
import { catalogNumber, sampleId, tubeId } from '../../../domain/catalogue/codes.ts'
import type { PackageFile } from '../../../domain/packages/files.ts'
import { shipmentCode } from '../../../domain/shipments/rules.ts'
import { newShipmentSchema } from '../../../domain/shipments/schemas.ts'
import { createShipment } from '../../specimens/shipments/actions.ts'
import { itemsOf, requireShipment } from '../../specimens/shipments/read.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { openPackage } from '../packages/open.ts'
import { openReply } from '../packages/open-reply.ts'
import { daysAgo, lendable } from './shipments.ts'
import { EXAMPLE_INSTITUTION } from './studies.ts'

const REFERENCE_LAB = 'Laboratório Fictício de Referência'

async function seedReply(writer: Writer, actor: Actor): Promise<void> {
  const tubes = await lendable(writer, actor.id).offset(12).limit(3).execute()
  const service = newShipmentSchema.parse({
    kind: 'service',
    recipient: REFERENCE_LAB,
    sent_date: daysAgo(30),
    tubes: tubes.map(({ id }) => ({ id, checked: true, amount: '20 μL' })),
    send: true,
  })
  const { uuid, code } = await createShipment(writer, actor, service)
  const sent = (await itemsOf(writer.db, { uuid })).map(({ aliquot_uuid }) => aliquot_uuid)
  const test = {
    target_pathogen: 'Vírus',
    patogeno_scientific_name: 'Betacoronavirus',
    diagnostic_technique: 'Molecular (PCR)',
    event_date: daysAgo(12),
  }
  await openReply(writer, actor, await requireShipment(writer.db, actor, uuid), {
    lab: REFERENCE_LAB,
    made_at: writer.now,
    shipment: { uuid, code },
    receipt: sent.map((tube, index) => ({
      uuid: tube,
      received_date: daysAgo(28),
      ...(index < 2
        ? { condition: 'intact', notes: null }
        : { condition: 'damaged', notes: 'Tampa rachada' }),
    })),
    results: sent.slice(0, 2).map((tube, index) => ({
      uuid: newUuid(),
      tube,
      on_tube: true,
      supersedes: null,
      values: { ...test, sample_attribute: index ? 'negativo' : 'positivo', ct: index ? null : 27.4 },
    })),
  })
}

function incoming(made_at: string): PackageFile {
  const animals = [1, 2, 3].map((serial) => {
    const catalog_number = catalogNumber('FICT', serial)
    return { serial, catalog_number, code: sampleId(catalog_number, 1), host: newUuid(), sample: newUuid() }
  })
  const [uuid, sent_date, event_date] = [newUuid(), daysAgo(2), daysAgo(60)]
  const capture = {
    institution_code: 'MUSEU-FICT',
    scientific_name: 'Artibeus lituratus',
    sex: 'F',
    state_province: 'PA',
    municipality: 'Belém',
    event_date,
  }
  const contents = { material_entity: 1, sample_size_value_volume: 200, sample_size_unit_volume: 'μL' }
  return {
    lab: 'Museu Fictício do Norte',
    made_at,
    shipment: {
      uuid,
      code: shipmentCode(sent_date, uuid),
      kind: 'loan',
      recipient: EXAMPLE_INSTITUTION,
      sender: null,
      sent_date,
      return_due_date: daysAgo(-180),
    },
    hosts: animals.map(({ host, serial, catalog_number }) => ({
      uuid: host,
      origin: null,
      values: { ...capture, catalog_number, other_catalog_numbers: `MFN-${serial}` },
    })),
    samples: animals.map(({ host, sample, code }) => ({
      uuid: sample,
      origin: null,
      host,
      values: { material_sample_id: code, material_sample: 'sangue', event_date },
    })),
    tubes: animals.map(({ sample, code }) => ({
      uuid: newUuid(),
      origin: null,
      sample,
      former_codes: [],
      came_in: [],
      values: { ...contents, tube_id: tubeId(code, 1), preparations: 'congelamento_80c' },
    })),
    tests: null,
  }
}

/** A partner's results that wait for a review, and a package whose tubes wait to be scanned. All fictitious. */
export async function seedPackages(writer: Writer, actor: Actor): Promise<void> {
  await seedReply(writer, actor)
  await openPackage(writer, actor, incoming(writer.now))
}
