/*
 * A partner's results at the sender. Each waits under its test's UUID, and is no diagnosis until someone accepts it. A
 * later file corrects or withdraws it, and that waits for a person too.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { receiptLinesSchema, type ReplyFile, type SentResult } from '../../../domain/packages/files.ts'
import { creditedTo, describeCorrections, describeResult } from '../../../domain/packages/results.ts'
import type { Opened, PartnerResult, Review, ShipmentReply } from '../../../domain/packages/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest, conflict } from '../../platform/http/errors.ts'
import { deleteDiagnosis } from '../../specimens/diagnoses/links.ts'
import { itemRows, type ShipmentRow, shipmentsOf } from '../../specimens/shipments/read.ts'
import type { Aliquot } from '../../specimens/tubes/events.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { findEntity } from '../../store/rows/look-up.ts'
import type { Row } from '../../store/rows/rows.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { sentTubes } from './make.ts'
import { olderFile } from './open.ts'
import { storedByUuid, storeTests } from './tests.ts'

type ResultRow = Row<'partner_result'>

function replyTo(db: Db, { uuid }: ShipmentRow) {
  return db.selectFrom('shipment_replies').selectAll().where('shipment_uuid', '=', uuid).executeTakeFirst()
}

function resultsTo(db: Db, { uuid }: ShipmentRow) {
  return db
    .selectFrom('partner_results')
    .selectAll()
    .where('shipment_uuid', '=', uuid)
    .orderBy('id')
    .execute()
}

/** It was checked when it was opened. */
function sentIn({ content }: ResultRow): SentResult {
  return JSON.parse(content) as SentResult
}

async function tubesByUuid(db: Db, actor: Actor, shipment: ShipmentRow): Promise<Map<string, Aliquot>> {
  return new Map((await sentTubes(db, actor, shipment)).map(({ tube }) => [tube.uuid, tube]))
}

async function requireAddressed(db: Db, actor: Actor, shipment: ShipmentRow, file: ReplyFile): Promise<void> {
  const { uuid, code } = file.shipment
  if (uuid === shipment.uuid) return
  const other = await shipmentsOf(db, actor).select('id').where('uuid', '=', uuid).executeTakeFirst()
  throw other
    ? badRequest(
        `Esta resposta é da remessa ${code}, e não da ${shipment.code}. Abra-a na página daquela.`,
        'other_shipment',
      )
    : badRequest(
        `Esta resposta é da remessa ${code}, que é de outro laboratório ou de outra pessoa.`,
        'other_lab',
      )
}

async function proposals(
  db: Db,
  shipment: ShipmentRow,
  lab: string,
  results: readonly SentResult[],
  tubes: Map<string, Aliquot>,
) {
  const earlier = new Map((await resultsTo(db, shipment)).map((row) => [row.test_uuid, row]))
  const uuids = [...earlier.keys(), ...results.flatMap(({ uuid, supersedes }) => [uuid, supersedes])]
  const stored = await storedByUuid(db, 'diagnosis', uuids)
  const vocabularies = await loadVocabularies(db)
  const changes = results.flatMap((result): Change[] => {
    const [row, test, tube] = [earlier.get(result.uuid), stored.get(result.uuid), tubes.get(result.tube)]
    earlier.delete(result.uuid)
    if (test && test.sample_id !== tube?.sample_id)
      throw conflict(
        `O resultado do tubo ${tube?.tube_id} tem o UUID de um teste de outra amostra.`,
        'other_sample',
      )
    const values = { ...result.values, institution_name_input: creditedTo(lab, result.values) }
    const content = JSON.stringify({ ...result, values })
    if (row?.content === content && !row.withdrawn) return []
    const counts =
      test?.aliquot_id === (result.on_tube ? tube?.id : null) &&
      test?.supersedes_id === (stored.get(result.supersedes)?.id ?? null) &&
      describeCorrections(test, values, vocabularies).length === 0
    const links = { shipment_uuid: shipment.uuid, test_uuid: result.uuid, aliquot_uuid: result.tube }
    const state = { withdrawn: 0, decision: counts ? 'accepted' : 'pending' }
    const pathogen = result.values.patogeno_scientific_name
    return [{ entity: 'partner_result', uuid: row?.uuid, values: { ...links, ...state, pathogen, content } }]
  })
  for (const { uuid, test_uuid, withdrawn } of earlier.values())
    if (!withdrawn) {
      const values = stored.has(test_uuid) ? { withdrawn: 1, decision: 'pending' } : null
      changes.push({ entity: 'partner_result', uuid, values })
    }
  return changes
}

export async function openReply(
  writer: Writer,
  actor: Actor,
  shipment: ShipmentRow,
  file: ReplyFile,
): Promise<Opened> {
  const { db } = writer
  const { lab, made_at, receipt, results } = file
  await requireAddressed(db, actor, shipment, file)
  const tubes = await tubesByUuid(db, actor, shipment)
  if (
    ![...receipt.map(({ uuid }) => uuid), ...(results ?? []).map(({ tube }) => tube)].every((uuid) =>
      tubes.has(uuid),
    )
  )
    throw badRequest(
      `Esta resposta traz um tubo que não está na remessa ${shipment.code}. Salve o pacote de novo, e peça outra resposta.`,
      'not_in_shipment',
    )
  const earlier = await replyTo(db, shipment)
  if (earlier && fold(earlier.lab) !== fold(lab))
    throw conflict(
      `Esta resposta é de ${lab}, e a remessa já tem uma de ${earlier.lab}. Se a anterior foi engano, desfaça-a em Atividade.`,
      'other_lab',
    )
  // Results may well be opened after a receipt that was saved later than they were.
  const last = (results ? earlier?.results_at : earlier?.receipt_at) ?? ''
  if (made_at < last) throw olderFile(`a resposta de ${lab} que já foi aberta`)
  if (made_at === last) return { uuid: shipment.uuid, news: 'same' }
  const values = {
    ...(!earlier && { shipment_uuid: shipment.uuid, lab }),
    ...(made_at > (earlier?.receipt_at ?? '') && { receipt: JSON.stringify(receipt), receipt_at: made_at }),
    ...(results && { results_at: made_at }),
  }
  await applyChanges(writer, [
    { entity: 'shipment_reply', uuid: earlier?.uuid, values },
    ...(results ? await proposals(db, shipment, lab, results, tubes) : []),
  ])
  return { uuid: shipment.uuid, news: earlier ? 'updated' : 'new' }
}

export async function readReply(db: Db, shipment: ShipmentRow): Promise<ShipmentReply> {
  const reply = await replyTo(db, shipment)
  if (!reply) return { lab: null, receipt: [], results: [] }
  const items = await itemRows(db)
    .select(['aliquots.tube_id as code', 'aliquots.sample_id'])
    .where('shipment_uuid', '=', shipment.uuid)
    .execute()
  const byTube = new Map(items.map((item) => [item.aliquot_uuid, item]))
  const rows = (await resultsTo(db, shipment)).map((row) => ({ ...row, sent: sentIn(row) }))
  const stored = await storedByUuid(
    db,
    'diagnosis',
    rows.flatMap(({ sent }) => [sent.uuid, sent.supersedes]),
  )
  const waiting = new Map<unknown, LooseValues>(rows.map(({ sent }) => [sent.uuid, sent.values]))
  const vocabularies = await loadVocabularies(db)

  function effectOf({ sent, withdrawn, aliquot_uuid }: (typeof rows)[number]): string | null {
    if (withdrawn) return 'O parceiro retirou este resultado. Aceitar exclui o teste.'
    const [test, older] = [stored.get(sent.uuid), stored.get(sent.supersedes)]
    const corrections = test ? describeCorrections(test, sent.values, vocabularies) : []
    const replaced =
      older?.sample_id === byTube.get(aliquot_uuid)?.sample_id ? older : waiting.get(sent.supersedes)
    const words = replaced && describeResult(replaced, vocabularies)
    const effects = [
      test && ['Corrige o que foi aceito', ...corrections].join('. '),
      words && `Substitui o teste de ${words.pathogen}, ${words.result}`,
    ]
    return effects.filter(Boolean).join('. ') || null
  }
  return {
    lab: reply.lab,
    receipt: receiptLinesSchema.parse(JSON.parse(reply.receipt)).flatMap(({ uuid, ...line }) => {
      const item = byTube.get(uuid)
      return item ? { ...line, item: item.uuid, code: item.code ?? '' } : []
    }),
    results: rows.flatMap((row): PartnerResult[] => {
      const { uuid, version, decision, sent } = row
      const code = byTube.get(row.aliquot_uuid)?.code
      const effect = decision === 'accepted' ? null : effectOf(row)
      const withdrawn = Boolean(row.withdrawn)
      return code
        ? [{ uuid, version, decision, withdrawn, effect, code, ...describeResult(sent.values, vocabularies) }]
        : []
    }),
  }
}

/** A refused result may still be accepted. An accepted one is a test like any other, and is changed or undone as one. */
export async function review(
  writer: Writer,
  actor: Actor,
  shipment: ShipmentRow,
  { results }: Review,
): Promise<void> {
  const { db } = writer
  const tubes = await tubesByUuid(db, actor, shipment)
  const rows = new Map((await resultsTo(db, shipment)).map((row) => [row.uuid, row]))
  const decided = results.map(({ uuid, version, accept }) => {
    const row = rows.get(uuid)
    rows.delete(uuid)
    if (row?.version !== version || row.decision === 'accepted' || !tubes.has(row.aliquot_uuid))
      throw conflict(
        'Estes resultados mudaram depois que você os abriu. Confira-os de novo.',
        'stale_results',
      )
    return { row, accept }
  })
  writer.changeSet.reason = `Resultados de ${(await replyTo(db, shipment))?.lab}, da remessa ${shipment.code}`
  await applyChanges(
    writer,
    decided.map(({ row, accept }) => ({
      entity: 'partner_result',
      uuid: row.uuid,
      values: { decision: accept ? 'accepted' : 'refused' },
    })),
  )

  const accepted = decided.flatMap(({ row, accept }) => (accept ? row : []))
  const withdrawn = accepted.flatMap((row) => (row.withdrawn ? row.test_uuid : []))
  for (const { id } of (await storedByUuid(db, 'diagnosis', withdrawn)).values()) {
    const test = await findEntity(db, 'diagnosis', Number(id))
    if (test) await deleteDiagnosis(writer, test)
  }
  const tests = accepted.filter((row) => !row.withdrawn).map(sentIn)
  // A retest may have been accepted before the test that it replaces.
  const added = new Set<unknown>(tests.map(({ uuid }) => uuid))
  const earlier = [...rows.values()]
    .filter((row) => row.decision === 'accepted' && !row.withdrawn)
    .map(sentIn)
  const retests = earlier.filter(({ supersedes }) => added.has(supersedes))
  const present = await storedByUuid(
    db,
    'diagnosis',
    retests.map(({ uuid }) => uuid),
  )
  await storeTests(writer, [
    ...tests.map(({ uuid, supersedes, tube, on_tube, values }) => ({
      uuid,
      supersedes,
      values: { ...values, sample_id: tubes.get(tube)?.sample_id, aliquot_id: on_tube ? tube : null },
    })),
    ...retests.flatMap(({ uuid, supersedes }) => (present.has(uuid) ? { uuid, supersedes, values: {} } : [])),
  ])
}
