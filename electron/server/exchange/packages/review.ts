/*
 * A partner's results at the sender. Each waits under its test's UUID, and is no diagnosis until someone accepts it. A
 * later file corrects or withdraws it, and that waits for a person too.
 */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { checkWarnings } from '../../../domain/catalogue/warnings.ts'
import { receiptLinesSchema } from '../../../domain/packages/files.ts'
import { describeCorrections, describeResult } from '../../../domain/packages/results.ts'
import type { PartnerResult, Review, ShipmentReply } from '../../../domain/packages/schemas.ts'
import { conflict } from '../../platform/http/errors.ts'
import { deleteDiagnosis } from '../../specimens/diagnoses/links.ts'
import { itemRows, type ShipmentRow } from '../../specimens/shipments/read.ts'
import { applyChanges } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { findEntity } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { tubesByUuid } from './make.ts'
import { replyTo, resultsToReview } from './results.ts'
import { storedByUuid, storeTests } from './tests.ts'

export async function readReply(db: Db, shipment: ShipmentRow): Promise<ShipmentReply> {
  const reply = await replyTo(db, shipment)
  if (!reply) return { lab: null, receipt: [], results: [] }
  const items = await itemRows(db)
    .select(['aliquots.tube_id as code', 'aliquots.sample_id', 'samples.event_date as collected'])
    .where('shipment_uuid', '=', shipment.uuid)
    .execute()
  const byTube = new Map(items.map((item) => [item.aliquot_uuid, item]))
  const rows = await resultsToReview(db, shipment)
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
      test &&
        [
          corrections.length > 0
            ? 'Corrige o teste que já consta'
            : 'Já consta na amostra, e não será repetido',
          ...corrections,
        ].join('. '),
      words && `Substitui o teste de ${words.pathogen}, ${words.result}`,
      ...checkWarnings('diagnosis', sent.values, byTube.get(aliquot_uuid)?.collected).map(({ message }) =>
        message.replace(/\.$/, ''),
      ),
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
      // A withdrawal shows the test that it would delete, which a correction that was never accepted did not change.
      const shown = describeResult((withdrawn && stored.get(sent.uuid)) || sent.values, vocabularies)
      return code ? [{ uuid, version, decision, withdrawn, effect, code, ...shown }] : []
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
  const rows = new Map((await resultsToReview(db, shipment)).map((row) => [row.uuid, row]))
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
      values: accept ? { decision: 'accepted', test_uuid: row.test_uuid } : { decision: 'refused' },
    })),
  )

  const accepted = decided.flatMap(({ row, accept }) => (accept ? row : []))
  const withdrawn = accepted.flatMap((row) => (row.withdrawn ? row.test_uuid : []))
  for (const { id } of (await storedByUuid(db, 'diagnosis', withdrawn)).values()) {
    const test = await findEntity(db, 'diagnosis', Number(id))
    if (test) await deleteDiagnosis(writer, test)
  }
  const tests = accepted.filter((row) => !row.withdrawn).map(({ sent }) => sent)
  // A retest may have been accepted before the test that it replaces.
  const added = new Set<unknown>(tests.map(({ uuid }) => uuid))
  const earlier = [...rows.values()]
    .filter((row) => row.decision === 'accepted' && !row.withdrawn)
    .map(({ sent }) => sent)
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
