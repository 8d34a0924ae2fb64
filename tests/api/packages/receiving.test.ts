import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { editByHand, imported, sample, tableOf } from '../../support/imports.ts'
import {
  openPackage,
  openReply,
  packed,
  PACKAGES,
  receiveAll,
  SHIPMENTS,
  unpacked,
} from '../../support/packages.ts'
import { ALIQUOT, DIAGNOSIS, HIDDEN_NAME, SAMPLE } from '../../support/records.ts'
import {
  act,
  away,
  deliver,
  FAECES,
  home,
  insert,
  latest,
  ok,
  packageOf,
  partner,
  record,
  replyOf,
  resultsOf,
  rowAt,
  sender,
  ship,
  testAtPartner,
  undo,
  useTwoLabs,
  VOLUME,
} from '../../support/two-labs.ts'

useTwoLabs()

describe('a package', () => {
  test('holds its tubes alone and no freezer, and results or names only by choice', async () => {
    const secret = { notes: `${HIDDEN_NAME}, Gélido`, extras: { Gélido: HIDDEN_NAME } }
    const place = {
      freezer: 'Gélido',
      rack: 'Gélido',
      box: 'Gélido',
      box_position: 'A1',
      storage_location: 'Gélido',
    }
    const { aliquot, sample, diagnosis } = await record({
      host: { ...secret, carcass_destination: 'Gélido', euthanasia_protocol_detail: HIDDEN_NAME },
      sample: {
        ...secret,
        tags: ['Gélido'],
        colecao_armazenamento: 'Gélido',
        colecao_responsavel: HIDDEN_NAME,
      },
      aliquot: { ...secret, ...place, derivative: 'rna', derived_from: 'Gélido-A9' },
      diagnosis: { ...secret, storage_location: 'Gélido' },
    })
    const stays = await insert(home, sender, 'aliquot', {
      ...ALIQUOT,
      sample_id: sample.id,
      material_entity: 2,
    })
    const shipment = await ship([{ ...aliquot, amount: '0,2 mL' }])
    const [plain, full] = [
      await packageOf(shipment),
      await packageOf(shipment, { names: true, results: true }),
    ]

    for (const file of [plain, full])
      expect(gunzipSync(file).toString()).not.toMatch(new RegExp(`Gélido|${stays.tube_id}`))
    expect(gunzipSync(plain).toString()).not.toContain(HIDDEN_NAME)
    expect(unpacked(plain)).toMatchObject({
      tests: null,
      tubes: [{ values: { sample_size_value_volume: 200 } }],
    })
    expect(unpacked(full)).toMatchObject({
      samples: [{ values: { recorded_by: SAMPLE.recorded_by } }],
      tests: [{ uuid: diagnosis.uuid }],
    })
    const prepared = ok(
      await sender.post(SHIPMENTS, { kind: 'loan', recipient: 'X', tubes: [{ id: stays.id }] }),
    )
    expect((await sender.post(`${SHIPMENTS}${prepared.uuid}/package/`, { lab: 'A' })).body.code).toBe(
      'not_sent',
    )
  })

  test('is refused by name, with nothing written, when it is not a sound package for this lab', async () => {
    const shipment = await ship([(await record()).aliquot])
    const file = await packageOf(shipment)
    const content = unpacked(file)
    const flipped = Buffer.from(file)
    flipped[file.length >> 1] ^= 1
    const before = await latest(partner)
    for (const [bytes, code, words] of [
      [file.subarray(0, -20), 'damaged_file', 'danificado'],
      [flipped, 'damaged_file', 'danificado'],
      [packed({ ...content, hosts: [] }), 'damaged_file', 'danificado'],
      [
        packed({ ...content, hosts: [{ ...content.hosts[0], values: { sex: 'X' } }] }),
        'damaged_file',
        'Sexo',
      ],
      [Buffer.from('a;b'), 'wrong_file', 'não é um pacote'],
      [Buffer.alloc(0), 'wrong_file', 'não é um pacote'],
      [packed({ ...content, format: 'bionabio-reply' }), 'wrong_file', `resposta à remessa ${shipment.code}`],
      [packed({ format: 'bionabio-package', version: 2 }), 'newer_file', 'versão mais nova'],
      [gzipSync(Buffer.alloc(51 * 1024 ** 2), { level: 1 }), 'FILE_TOO_LARGE', '50MB'],
    ])
      expect((await openPackage(partner, bytes)).body).toEqual({
        code,
        detail: expect.stringContaining(words),
      })
    expect(await latest(partner)).toBe(before)
    expect((await openPackage(sender, file)).body.code).toBe('other_lab')

    const newer = await packageOf(shipment)
    const { uuid } = ok(await openPackage(partner, newer))
    expect((await openPackage(partner, newer)).body).toEqual({ uuid, news: 'same' })
    expect((await openPackage(partner, file)).body.code).toBe('older_file')
    expect((await openPackage(await away.signIn(), newer)).body.code).toBe('already_open')
  })

  test('becomes records only for the tubes that arrive, once, and an undo takes them back', async () => {
    ok(await sender.post('/api/ext/vocabularies/', { vocabulary: 'sample_type', label: 'Escama dorsal' }))
    const all = [
      await record({ sample: { material_sample: 'escama_dorsal' } }),
      await record(),
      await record(),
    ]
    const [thawed, empty, late] = all.map(({ aliquot }) => aliquot)
    const renumbered = await editByHand(home, sender, 'aliquot', thawed.id, { material_entity: 7 })
    const noted = {
      [renumbered.tube_id]: { condition: 'thawed' },
      [empty.tube_id]: { condition: 'empty' },
      [late.tube_id]: { condition: 'missing', notes: 'Não veio' },
    }
    const { pack } = await deliver([thawed, empty, late], { noted, choice: { results: true } })
    const receipt = await latest(partner)
    expect(pack).toMatchObject({ received_count: 2, missing_count: 1 })
    expect(pack.tubes[0].other_codes).toEqual([thawed.tube_id, all[0].sample.material_sample_id])
    const scanned = ok(await partner.get(`/api/ext/storage/tubes/find/?code=${thawed.tube_id}`)).results
    expect(scanned).toMatchObject([
      {
        code: renumbered.tube_id,
        material: 'Escama dorsal',
        remaining_ul: 500,
        thaw_count: 1,
        storage_location: null,
      },
    ])
    expect(await rowAt(away, 'aliquots', empty)).toMatchObject({
      tube_status: 'esgotado',
      origin_lab: 'Lab A',
    })
    expect(await rowAt(away, 'hosts', all[2].host)).toBeUndefined()

    expect(await undo(partner, receipt)).toMatchObject({ kept: [] })
    expect(await rowAt(away, 'hosts', all[0].host)).toBeUndefined()
    expect(await undo(partner)).toMatchObject({ kept: [] })
    for (let turn = 0; turn < 2; turn++)
      expect(ok(await receiveAll(partner, pack))).toMatchObject({ received_count: 3, missing_count: 0 })
    expect(await rowAt(away, 'aliquots', thawed)).toMatchObject({ remaining_ul: 500, thaw_count: 1 })
    expect(await rowAt(away, 'diagnoses', all[2].diagnosis)).toMatchObject({ origin_lab: 'Lab A' })
  })

  test('a second one adds to the same animal and tube, and an older one corrects nothing', async () => {
    const { host, sample, aliquot, diagnosis } = await record()
    const older = await packageOf(await ship([{ ...aliquot, amount: '10 μL' }]), { results: true })
    const { shipment } = await deliver([{ ...aliquot, amount: '100 μL' }], {
      choice: { results: true, names: true },
    })
    ok(
      await act(partner, [await rowAt(away, 'aliquots', aliquot)], {
        action: 'derive',
        amount: 'tudo',
        derivative: 'rna',
      }),
    )

    await editByHand(home, sender, 'host', host.id, { sex: 'M', vitality: null, pathway: null })
    ok(await sender.delete(`/api/diagnostics/diagnosticos/${diagnosis.id}/`))
    const second = await insert(home, sender, 'aliquot', {
      ...ALIQUOT,
      ...VOLUME,
      sample_id: sample.id,
      material_entity: 2,
    })
    await deliver([second, { ...aliquot, amount: '50 μL' }], {
      choice: { results: true, lab: 'Laboratório A' },
    })
    ok(await receiveAll(partner, ok(await openPackage(partner, older))))

    expect(await rowAt(away, 'hosts', host)).toMatchObject({
      sex: 'M',
      vitality: null,
      identified_by: host.identified_by,
    })
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({
      remaining_ul: 60,
      tube_status: 'armazenado',
    })
    const { id: sample_id } = await rowAt(away, 'samples', sample)
    expect((await tableOf(away, 'aliquots', { sample_id })).map(({ origin_lab }) => origin_lab)).toEqual([
      'Lab A',
      null,
      'Laboratório A',
    ])
    expect(await tableOf(away, 'diagnoses', { sample_id })).toEqual([])

    await editByHand(home, sender, 'host', host.id, { place_name: 'Gruta' })
    expect(ok(await openPackage(partner, await packageOf(shipment))).news).toBe('updated')
    expect(await rowAt(away, 'hosts', host)).toMatchObject({ place_name: 'Gruta' })
  })

  test('after a merge at the origin leaves one animal with all its samples, until it is undone', async () => {
    const [merged, kept] = [await record(), await record()]
    await deliver([merged.aliquot])
    const hosts = { kept: kept.host.uuid, merged: merged.host.uuid, reason: 'Digitado duas vezes' }
    ok(await sender.post('/api/ext/corrections/merge/', hosts))
    await deliver([kept.aliquot])
    const hostOfSample = async () => (await rowAt(away, 'samples', merged.sample)).host_id
    expect(await hostOfSample()).toBe((await rowAt(away, 'hosts', kept.host)).id)
    expect(await rowAt(away, 'hosts', merged.host)).toMatchObject({ deleted_at: expect.any(String) })

    expect(await undo(partner)).toMatchObject({ kept: [] })
    expect(await rowAt(away, 'hosts', merged.host)).toMatchObject({
      id: await hostOfSample(),
      deleted_at: null,
    })
  })

  test("keeps two labs' equal ids apart, and no code names two tubes", async () => {
    const ids = {
      host: { other_catalog_numbers: 'M1', catalog_number: 'MZ-1' },
      diagnosis: { diagnostico_id: 'D1' },
    }
    const [theirs, ours] = [await record(ids), await record(ids, away, partner)]
    expect(theirs.aliquot.tube_id).toBe(ours.aliquot.tube_id)
    const { shipment, pack } = await deliver([theirs.aliquot], { choice: { results: true } })
    expect(pack.tubes[0].stored).toMatchObject({ code: expect.stringMatching(/^BIONABIO-/), host_code: 'M1' })
    const scanned = ok(await partner.get(`/api/ext/storage/tubes/find/?code=${ours.aliquot.tube_id}`)).results
    expect(scanned.map(({ id }) => id)).toEqual([ours.aliquot.id])
    await imported(partner, { sample: [sample('M1', 'S-nova', FAECES)] })
    expect(await tableOf(away, 'samples', { other_sample_id: 'S-nova' })).toMatchObject([
      { host_id: ours.host.id },
    ])

    await testAtPartner(theirs.aliquot)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    expect(await resultsOf(shipment)).toMatchObject([{ code: theirs.aliquot.tube_id }])
  })

  test('of tubes that go home is their return, and they can be lent again', async () => {
    const { host, aliquot } = await record()
    const { shipment } = await deliver([aliquot])
    const there = await rowAt(away, 'aliquots', aliquot)
    const { derived } = ok(
      await act(partner, [there], { action: 'derive', amount: '140 μL', derivative: 'rna' }),
    )
    const unreviewed = await testAtPartner(aliquot)
    const { pack } = await deliver([there, ...derived], {
      from: partner,
      to: sender,
      choice: { results: true },
    })

    expect(pack).toMatchObject({ held_results: 1, results: [] })
    expect(await rowAt(home, 'diagnoses', unreviewed)).toBeUndefined()
    expect(ok(await sender.get(`${SHIPMENTS}${shipment.uuid}/`)).state).toBe('closed')
    expect(await rowAt(home, 'hosts', host)).toMatchObject({ origin_lab: null, version: 1 })
    expect(await tableOf(home, 'aliquots', { sample_id: aliquot.sample_id })).toMatchObject([
      { origin_lab: null, remaining_ul: 360, tube_status: 'armazenado' },
      { origin_lab: 'Lab B', tube_id: derived[0].code },
    ])
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 0, tube_status: 'enviado' })
    ok(await receiveAll(sender, pack))

    await deliver([{ ...aliquot, amount: '60 μL' }])
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({
      remaining_ul: 60,
      tube_status: 'armazenado',
    })
    await deliver([there], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 360 })
  })

  test('can be taken back until a tube is received, and a new tube takes its animal out of the bin', async () => {
    const { host, sample, aliquot, diagnosis } = await record()
    const file = await packageOf(await ship([{ ...aliquot, amount: '10 μL' }]))
    const { uuid } = ok(await openPackage(partner, file))
    await undo(partner)
    expect((await partner.get(`${PACKAGES}${uuid}/`)).status).toBe(404)
    const opened = ok(await openPackage(partner, file))
    const opening = await latest(partner)
    ok(await receiveAll(partner, opened))
    expect(await undo(partner, opening)).toMatchObject({
      undone: 0,
      kept: [{ reason: 'Já tem tubos recebidos.' }],
    })

    ok(await partner.delete(`/api/hospedeiros/${(await rowAt(away, 'hosts', host)).id}/`))
    const retest = await insert(home, sender, 'diagnosis', {
      ...DIAGNOSIS,
      sample_id: sample.id,
      supersedes_id: diagnosis.id,
    })
    await deliver([aliquot], { choice: { results: true } })
    expect(await rowAt(away, 'samples', sample)).toMatchObject({ deleted_at: null })
    const older = await rowAt(away, 'diagnoses', diagnosis)
    expect(await rowAt(away, 'diagnoses', retest)).toMatchObject({ supersedes_id: older.id })
    expect(await undo(partner)).toMatchObject({ kept: [] })
    expect(await rowAt(away, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 10 })
    expect(await rowAt(away, 'diagnoses', retest)).toBeUndefined()
  })

  test("credits each part of a tube that comes home in two, and ends no other lab's loan", async () => {
    const { aliquot } = await record()
    const { shipment } = await deliver([aliquot])
    const there = await rowAt(away, 'aliquots', aliquot)
    const itemOf = async ({ uuid }) => ok(await sender.get(`${SHIPMENTS}${uuid}/`)).items[0]
    await deliver([{ ...there, amount: '200 μL' }], { from: partner, to: sender })
    const third = await ship([{ ...aliquot, amount: '50 μL' }])
    await deliver([there], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 450 })
    expect(await itemOf(shipment)).toMatchObject({ returned_amount: '500 μL' })
    expect(await itemOf(third)).toMatchObject({ returned_date: null })
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 150 })
    expect(await itemOf(shipment)).toMatchObject({ returned_amount: '200 μL' })
  })

  test('adds nothing to a tube whose return was recorded by hand', async () => {
    const { aliquot } = await record()
    const { shipment } = await deliver([{ ...aliquot, amount: '100 μL' }])
    ok(await sender.post(`${SHIPMENTS}returns/`, { items: shipment.items.map(({ uuid }) => ({ uuid })) }))
    await deliver([await rowAt(away, 'aliquots', aliquot)], { from: partner, to: sender })
    expect(await rowAt(home, 'aliquots', aliquot)).toMatchObject({ remaining_ul: 500 })
  })
})
