/* A reply, or a filled workbook, becomes results that wait for a review. Either may repeat or correct what the other said. */
import { compareKeys } from '../../../domain/catalogue/compare-keys.ts'
import type { ReplyFile, SentResult } from '../../../domain/packages/files.ts'
import { creditedTo, describeCorrections } from '../../../domain/packages/results.ts'
import { pairTests } from '../../../domain/packages/same-test.ts'
import type { Opened } from '../../../domain/packages/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { badRequest, conflict } from '../../platform/http/errors.ts'
import { type ShipmentRow, shipmentsOf } from '../../specimens/shipments/read.ts'
import type { Aliquot } from '../../specimens/tubes/events.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { listOf } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { requireFewTests, tubesByUuid } from './make.ts'
import { olderFile } from './open.ts'
import { type Held, otherUuids, replyTo, resultsTo } from './results.ts'
import { storedByUuid } from './tests.ts'
import { type FilledWorkbook, resultsInWorkbook } from './workbook-rows.ts'

type Tubes = Map<string, Aliquot>

/** A result, with the row that it repeats or corrects. */
interface Proposal {
  result: SentResult
  row: Held | undefined
  sent_uuid: string | null
}

/** What a corrected row of the workbook clears by leaving it blank. */
const OF_THE_RESULT = { ct: null, agent_found: null, inconclusive_reason: null }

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

/** The rows that these results are, by their values. Only a workbook's own row may have its date corrected. */
function pairRows(results: readonly SentResult[], rows: readonly Held[], tubes: Tubes) {
  const described = ({ tube, on_tube, values }: SentResult) => ({
    sample: tubes.get(tube)?.sample_id,
    tube: on_tube && tube,
    values,
  })
  const pairs = pairTests(
    results.map((result) => ({ result, ...described(result) })),
    rows.map((row) => ({ row, ...described(row.sent) })),
    ({ values }, known) =>
      !known.row.sent_uuid || compareKeys(values, known.values, ['event_date']).different.length === 0,
  )
  return new Map(Array.from(pairs, ([{ result }, { row }]) => [result, row]))
}

async function propose(db: Db, shipment: ShipmentRow, lab: string, all: readonly Proposal[], tubes: Tubes) {
  const named = all.flatMap(({ result }) => [result.uuid, result.supersedes])
  const ours = await otherUuids(db, 'sent_uuid', named)
  for (const { result, row } of all) if (row) ours.set(result.uuid, row.test_uuid)
  const stored = await storedByUuid(db, 'diagnosis', [...named, ...ours.values()])
  const vocabularies = await loadVocabularies(db)
  return all.flatMap(({ result, row, sent_uuid }): Change[] => {
    const test_uuid = ours.get(result.uuid) ?? result.uuid
    const [test, tube] = [stored.get(test_uuid), tubes.get(result.tube)]
    if (test && test.sample_id !== tube?.sample_id)
      throw conflict(
        `O resultado do tubo ${tube?.tube_id} tem o UUID de um teste de outra amostra.`,
        'other_sample',
      )
    // A workbook's notes stay when a reply, which has none, repeats its result.
    const said = { ...row?.sent.values, ...result.values }
    const values = { ...said, institution_name_input: creditedTo(lab, said) }
    const content = JSON.stringify({ ...result, values })
    if (row?.content === content && !row.withdrawn) return []
    const counts =
      test?.aliquot_id === (result.on_tube ? tube?.id : null) &&
      test?.supersedes_id === (stored.get(ours.get(result.supersedes) ?? result.supersedes)?.id ?? null) &&
      describeCorrections(test, values, vocabularies).length === 0
    const links = { shipment_uuid: shipment.uuid, test_uuid, sent_uuid, aliquot_uuid: result.tube }
    const state = { withdrawn: 0, decision: counts ? 'accepted' : 'pending' }
    const pathogen = result.values.patogeno_scientific_name
    return [{ entity: 'partner_result', uuid: row?.uuid, values: { ...links, ...state, pathogen, content } }]
  })
}

/** The results that the same laboratory gave for these tubes in its replies to other shipments. */
async function repliedElsewhere(db: Db, shipment: ShipmentRow, { lab, receipt }: ReplyFile) {
  const arrived = receipt.flatMap(({ uuid, condition }) => (condition === 'missing' ? [] : uuid))
  const rows = await db
    .selectFrom('partner_results as r')
    .innerJoin('shipment_replies as reply', 'reply.shipment_uuid', 'r.shipment_uuid')
    .select(['r.uuid', 'sent_uuid', 'test_uuid', 'decision', 'withdrawn', 'reply.lab', 'results_at'])
    .where('aliquot_uuid', 'in', listOf(db, ['', ...arrived]))
    .where('r.shipment_uuid', '<>', shipment.uuid)
    .where('sent_uuid', 'is not', null)
    .execute()
  return rows.filter((row) => fold(row.lab) === fold(lab))
}

/**
 * A reply holds all the partner's results on its tubes, so it withdraws those of an earlier one that it lacks. A tube
 * may have gone there in several shipments: the newest reply to any of them speaks for its tests.
 */
async function replyChanges(
  db: Db,
  shipment: ShipmentRow,
  file: ReplyFile,
  results: readonly SentResult[],
  tubes: Tubes,
) {
  const rows = await resultsTo(db, shipment)
  const { older = [], newer = [] } = Object.groupBy(await repliedElsewhere(db, shipment, file), (row) =>
    (row.results_at ?? '') > file.made_at ? 'newer' : 'older',
  )
  const [listed, outdated] = [
    new Set<unknown>(results.map(({ uuid }) => uuid)),
    new Set(newer.map(({ sent_uuid }) => sent_uuid)),
  ]
  const current = results.filter(({ uuid }) => !outdated.has(uuid))
  const replied = new Map(rows.flatMap((row) => (row.sent_uuid ? [[row.sent_uuid, row]] : [])))
  const paired = pairRows(
    current.filter(({ uuid }) => !replied.has(uuid)),
    rows.filter(({ sent_uuid }) => !sent_uuid),
    tubes,
  )
  const proposals = current.map((result) => ({
    result,
    row: replied.get(result.uuid) ?? paired.get(result),
    sent_uuid: result.uuid,
  }))
  const dropped = [...replied.values(), ...older].filter(
    ({ sent_uuid, withdrawn }) => !listed.has(sent_uuid) && !withdrawn,
  )
  const repeated = older.filter(({ sent_uuid, decision }) => listed.has(sent_uuid) && decision !== 'accepted')
  const stored = await storedByUuid(
    db,
    'diagnosis',
    dropped.map(({ test_uuid }) => test_uuid),
  )
  return [
    ...(await propose(db, shipment, file.lab, proposals, tubes)),
    ...repeated.map(({ uuid }): Change => ({ entity: 'partner_result', uuid, values: null })),
    ...dropped.map(({ uuid, test_uuid }): Change => ({
      entity: 'partner_result',
      uuid,
      values: stored.has(test_uuid) ? { withdrawn: 1, decision: 'pending' } : null,
    })),
  ]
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
  if (earlier?.receipt_at && fold(earlier.lab) !== fold(lab))
    throw conflict(
      `Esta resposta é de ${lab}, e a remessa já tem uma de ${earlier.lab}. Se a anterior foi engano, desfaça-a em Atividade.`,
      'other_lab',
    )
  // Results may well be opened after a receipt that was saved later than they were.
  const last = (results ? earlier?.results_at : earlier?.receipt_at) ?? ''
  if (made_at < last) throw olderFile(`a resposta de ${lab} que já foi aberta`)
  if (made_at === last) return { uuid: shipment.uuid, news: 'same' }
  const values = {
    ...(!earlier?.receipt_at && { shipment_uuid: shipment.uuid, lab }),
    ...(made_at > (earlier?.receipt_at ?? '') && { receipt: JSON.stringify(receipt), receipt_at: made_at }),
    ...(results && { results_at: made_at }),
  }
  await applyChanges(writer, [
    { entity: 'shipment_reply', uuid: earlier?.uuid, values },
    ...(results ? await replyChanges(db, shipment, file, results, tubes) : []),
  ])
  return { uuid: shipment.uuid, news: earlier ? 'updated' : 'new' }
}

/** A workbook withdraws nothing: the partner may well fill in a blank copy for each batch of tests. */
export async function openWorkbookReply(
  writer: Writer,
  actor: Actor,
  shipment: ShipmentRow,
  file: FilledWorkbook,
): Promise<Opened> {
  const { db } = writer
  if (file.code !== shipment.code)
    throw badRequest(
      `Esta planilha é da remessa ${file.code}, e não da ${shipment.code}. Abra-a na página daquela.`,
      'other_shipment',
    )
  requireFewTests(file.rows.length)
  const tubes = await tubesByUuid(db, actor, shipment)
  const results = await resultsInWorkbook(db, shipment, tubes, file)
  const earlier = await replyTo(db, shipment)
  const paired = pairRows(results, await resultsTo(db, shipment), tubes)
  const vocabularies = await loadVocabularies(db)
  const proposals = results.flatMap((result): Proposal[] => {
    const row = paired.get(result)
    if (!row) return [{ result, row, sent_uuid: null }]
    const { sent, sent_uuid } = row
    const said: SentResult['values'] = {
      ...result.values,
      institution_name_input: sent.values.institution_name_input ?? null,
    }
    const cleared = sent_uuid && said.sample_attribute === sent.values.sample_attribute ? {} : OF_THE_RESULT
    const values = { ...sent.values, ...cleared, ...said }
    const changed = describeCorrections(sent.values, values, vocabularies).length > 0
    return changed ? [{ result: { ...sent, values }, row, sent_uuid }] : []
  })
  const lab = earlier?.lab ?? file.lab
  const changes = await propose(db, shipment, lab, proposals, tubes)
  const values = { shipment_uuid: shipment.uuid, lab, receipt: '[]' }
  await applyChanges(writer, earlier ? changes : [{ entity: 'shipment_reply', values }, ...changes])
  return { uuid: shipment.uuid, news: !earlier ? 'new' : changes.length > 0 ? 'updated' : 'same' }
}
