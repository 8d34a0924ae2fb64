import { gunzipSync } from 'node:zlib'
import ExcelJS from 'exceljs'
import { describe, expect, test } from 'vitest'
import { editByHand, imported, previewed, tableOf } from '../../support/imports.ts'
import { openPackage, openReply, packed, SHIPMENTS, unpacked } from '../../support/packages.ts'
import { testPool } from '../../support/pools.ts'
import { ALIQUOT, DIAGNOSIS, HIDDEN_NAME } from '../../support/records.ts'
import {
  act,
  away,
  checked,
  decide,
  deliver,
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
} from '../../support/two-labs.ts'

useTwoLabs()

describe("a partner's results", () => {
  test('count only once accepted, are credited, and a repeated or corrected file doubles nothing', async () => {
    const { aliquot, sample } = await record({ diagnosis: null })
    const { shipment, pack } = await deliver([aliquot], {
      noted: { [aliquot.tube_id]: { condition: 'thawed', notes: 'Sem gelo' } },
    })
    const tests = () => tableOf(home, 'diagnoses', { sample_id: sample.id })
    const receipt = await replyOf(pack, { results: false })
    const { derived } = ok(
      await act(partner, [pack.tubes[0].stored], { action: 'derive', amount: '50 μL', derivative: 'rna' }),
    )
    const first = await testAtPartner(aliquot, {
      aliquot_id: derived[0].id,
      notes: HIDDEN_NAME,
      storage_location: 'Gélido',
    })
    const other = await testAtPartner(aliquot, {
      patogeno_scientific_name: 'Leptospira',
      target_pathogen: 'Bactéria',
      event_date: '2024-03-04',
    })
    const file = await replyOf(pack)
    expect(gunzipSync(file).toString()).not.toMatch(new RegExp(`Gélido|${HIDDEN_NAME}`))

    for (const [bytes, news] of [
      [receipt, 'new'],
      [file, 'updated'],
      [file, 'same'],
    ])
      expect(ok(await openReply(sender, shipment, bytes)).news).toBe(news)
    expect(ok(await sender.get(`${SHIPMENTS}${shipment.uuid}/reply/`))).toMatchObject({
      lab: 'Lab B',
      receipt: [{ code: aliquot.tube_id, condition: 'thawed', notes: 'Sem gelo' }],
      results: [
        { decision: 'pending', effect: null },
        { decision: 'pending', effect: 'A data do diagnóstico é anterior à da coleta (05/03/2024)' },
      ],
    })
    expect(await tests()).toEqual([])
    const toReview = async () =>
      ok(await sender.get(`${SHIPMENTS}?state=to_review&search=${shipment.code}`)).results
    expect(await toReview()).toMatchObject([{ results_wait: true }])
    const waiting = await resultsOf(shipment)
    ok(await decide(shipment, [waiting[0]]))
    expect(await undo(sender)).toMatchObject({ kept: [] })
    expect(await tests()).toEqual([])
    expect((await decide(shipment, [waiting[0]])).body.code).toBe('stale_results')
    ok(await decide(shipment, [(await resultsOf(shipment))[0]]))
    ok(await decide(shipment, [waiting[1]], false))
    expect(await toReview()).toEqual([])
    expect(await tests()).toMatchObject([
      { uuid: first.uuid, aliquot_id: aliquot.id, institution_name_input: 'Lab B', origin_lab: null },
    ])

    await editByHand(away, partner, 'diagnosis', first.id, { sample_attribute: 'positivo' })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const corrected = await resultsOf(shipment)
    expect(corrected).toMatchObject([
      { decision: 'pending', effect: expect.stringContaining('Resultado: Negativo → Positivo') },
      { decision: 'refused' },
    ])
    expect(await tests()).toMatchObject([{ sample_attribute: 'negativo' }])
    ok(await decide(shipment, [corrected[0]]))
    expect(await tests()).toMatchObject([{ sample_attribute: 'positivo' }])
    expect((await openReply(sender, shipment, file)).body.code).toBe('older_file')

    await editByHand(away, partner, 'diagnosis', first.id, { sample_attribute: 'negativo' })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await partner.delete(`/api/diagnostics/diagnosticos/${first.id}/`))
    const retest = await testAtPartner(aliquot, {
      patogeno_scientific_name: 'Leptospira',
      supersedes_id: other.id,
    })
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const [withdrawn, refused, again] = await resultsOf(shipment)
    expect(withdrawn).toMatchObject({ decision: 'pending', withdrawn: true, result: 'positivo' })
    ok(await decide(shipment, [withdrawn, again]))
    ok(await decide(shipment, [refused]))
    const [newer, older] = await tests()
    expect(await tests()).toMatchObject([
      { uuid: retest.uuid, supersedes_id: older.id },
      { uuid: other.uuid },
    ])
    expect(newer.origin_lab).toBeNull()
  })

  test('of a tube that went twice are as the newest reply to either shipment says', async () => {
    const { aliquot } = await record({ diagnosis: null })
    const part = () => deliver([{ ...aliquot, amount: '50 μL' }])
    const [first, second] = [await part(), await part()]
    const answer = async ({ shipment, pack }) => ok(await openReply(sender, shipment, await replyOf(pack)))
    const { id } = await testAtPartner(aliquot, { sample_attribute: 'negativo' })
    await answer(first)
    const late = await replyOf(first.pack)
    await editByHand(away, partner, 'diagnosis', id, { sample_attribute: 'positivo' })
    await answer(second)
    ok(await openReply(sender, first.shipment, late))
    expect(await resultsOf(first.shipment)).toEqual([])
    ok(await decide(second.shipment, await resultsOf(second.shipment)))

    ok(await partner.delete(`/api/diagnostics/diagnosticos/${id}/`))
    await answer(first)
    expect(await resultsOf(second.shipment)).toMatchObject([
      { decision: 'pending', withdrawn: true, result: 'positivo' },
    ])
  })

  test('of another shipment, another lab or the wrong kind are refused by name', async () => {
    const { shipment, pack } = await deliver([(await record()).aliquot])
    const other = await ship([(await record()).aliquot])
    const file = await replyOf(pack)
    ok(await openReply(sender, shipment, file))
    const before = await latest(sender)
    for (const [to, bytes, code, words] of [
      [other, file, 'other_shipment', shipment.code],
      [
        shipment,
        packed({ ...unpacked(file), shipment: { uuid: crypto.randomUUID(), code: 'REM-X' } }),
        'other_lab',
        'REM-X',
      ],
      [shipment, await replyOf(pack, { lab: 'Lab C' }), 'other_lab', 'Lab C'],
      [shipment, await packageOf(shipment), 'wrong_file', 'é o pacote'],
      [other, packed({ ...unpacked(file), shipment: other }), 'not_in_shipment', other.code],
    ])
      expect((await openReply(sender, to, bytes)).body).toEqual({
        code,
        detail: expect.stringContaining(words),
      })
    expect(await latest(sender)).toBe(before)
    await undo(sender)
    expect(ok(await openReply(sender, shipment, await replyOf(pack, { lab: 'Lab C' }))).news).toBe('new')
  })

  test('of a positive pool come as inconclusive, with the reason, until the retest', async () => {
    const [a, b] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([a.aliquot, b.aliquot])
    const made = ok(
      await partner.post('/api/ext/pools/', { pools: [pack.tubes.map(({ stored }) => stored.id)] }),
    )
    await testPool(away, partner, made.results[0], 'positivo')
    const exchange = async () => {
      ok(await openReply(sender, shipment, await replyOf(pack)))
      const waiting = (await resultsOf(shipment)).filter(({ decision }) => decision === 'pending')
      ok(await decide(shipment, waiting))
    }
    const testsOf = ({ sample }) => tableOf(home, 'diagnoses', { sample_id: sample.id })
    const waits = {
      sample_attribute: 'inconclusivo',
      inconclusive_reason: expect.stringContaining('pool positivo'),
    }
    await exchange()
    expect(await testsOf(a)).toMatchObject([waits])
    await testAtPartner(a.aliquot, { sample_attribute: 'positivo' })
    await exchange()
    expect([await testsOf(a), await testsOf(b)]).toMatchObject([[{ sample_attribute: 'positivo' }], [waits]])
    const lentOn = await ship([await rowAt(away, 'aliquots', b.aliquot)], partner)
    expect(unpacked(await packageOf(lentOn, { results: true }, partner)).tests).toMatchObject([
      { values: waits },
    ])
  })
})

describe('the workbook of a partner with no app', () => {
  const RABIES = ['Lyssavirus rabies', 'Positivo', 'PCR', '10/04/2024', '27,5']
  const SAME = {
    patogeno_scientific_name: 'Lyssavirus rabies',
    sample_attribute: 'positivo',
    diagnostic_technique: 'Molecular (PCR)',
    event_date: '2024-04-10',
    ct: 27.5,
  }
  const testsOf = ({ sample }) => tableOf(home, 'diagnoses', { sample_id: sample.id })

  /** Its first row has these cells after the label, and the laboratory's cell cleared. */
  async function filled({ uuid }, cells, label?) {
    const workbook = new ExcelJS.Workbook()
    await workbook.xlsx.load(ok(await sender.post(`${SHIPMENTS}${uuid}/workbook/`, { lab: 'Lab sem app' })))
    expect(JSON.stringify(workbook.worksheets.map((sheet) => sheet.getSheetValues()))).not.toMatch(
      new RegExp(`${ALIQUOT.storage_location}|${HIDDEN_NAME}`),
    )
    const row = workbook.getWorksheet('Diagnósticos').getRow(2)
    for (const [index, value] of cells.entries()) row.getCell(2 + index).value = value
    row.getCell(11).value = null
    if (label) row.getCell(1).value = label
    if (cells === RABIES)
      workbook.getWorksheet('Diagnósticos').getColumn(13).values = ['Outros dados: Variante', 'AgV3']
    return Buffer.from(await workbook.xlsx.writeBuffer())
  }

  test('waits for the review, is credited, and is the same test when a reply repeats it', async () => {
    const [tested, other] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([tested.aliquot, other.aliquot])
    for (const [to, bytes, words] of [
      [shipment, await filled(shipment, ['Raiva', 'talvez']), 'Diagnósticos!C2'],
      [shipment, await filled(shipment, RABIES, other.aliquot.tube_id), 'não é da amostra'],
      [
        await ship([(await record()).aliquot]),
        await filled(shipment, RABIES),
        `é da remessa ${shipment.code}`,
      ],
    ])
      expect((await openReply(sender, to, bytes)).body.detail).toContain(words)

    ok(await openReply(sender, shipment, await filled(shipment, [RABIES[0], 'Negativo'])))
    expect(await testsOf(tested)).toEqual([])
    ok(await decide(shipment, await resultsOf(shipment)))
    const corrected = await filled(shipment, RABIES)
    ok(await openReply(sender, shipment, corrected))
    expect(await testsOf(tested)).toMatchObject([{ sample_attribute: 'negativo' }])
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(await testsOf(tested)).toMatchObject([
      { ...SAME, institution_name_input: 'Lab sem app', extras: expect.stringContaining('AgV3') },
    ])

    const theirs = await testAtPartner(tested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(ok(await openReply(sender, shipment, corrected)).news).toBe('same')
    expect(await testsOf(tested)).toMatchObject([{ ...SAME, institution_name_input: 'Lab B' }])
    ok(await openPackage(partner, await packageOf(shipment, { results: true })))
    expect(await tableOf(away, 'diagnoses', { sample_id: theirs.sample_id })).toHaveLength(1)
  })

  test('imports too, credited and passing over untested tubes, and a reply then doubles nothing', async () => {
    const [tested, untested] = [await record({ diagnosis: null }), await record({ diagnosis: null })]
    const { shipment, pack } = await deliver([tested.aliquot, untested.aliquot])
    const theirs = await testAtPartner(tested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    const batches = await checked(await filled(shipment, RABIES))
    expect((await imported(sender, batches)).counts).toEqual({ created: 1 })
    expect((await previewed(sender, batches)).counts).toEqual({ unchanged: 1 })
    const [first] = await testsOf(tested)
    expect(first).toMatchObject({ ...SAME, institution_name_input: 'Lab sem app' })
    const own = { ...DIAGNOSIS, ...SAME, sample_id: untested.sample.id, aliquot_id: untested.aliquot.id }
    await insert(home, sender, 'diagnosis', own)

    ok(await decide(shipment, await resultsOf(shipment)))
    await editByHand(away, partner, 'diagnosis', theirs.id, { event_date: '2024-04-11' })
    await testAtPartner(untested.aliquot, SAME)
    ok(await openReply(sender, shipment, await replyOf(pack)))
    ok(await decide(shipment, await resultsOf(shipment)))
    expect(await testsOf(tested)).toMatchObject([{ uuid: first.uuid, event_date: '2024-04-11' }])
    expect(await testsOf(untested)).toHaveLength(2)
  })
})
