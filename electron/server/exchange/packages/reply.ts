/* What the partner sends back: which tubes arrived, and the tests that it made on them. */
import type { LooseValues } from '../../../domain/catalogue/entities.ts'
import { describeResult } from '../../../domain/packages/results.ts'
import type { PackageFile, ReplyFile, SentResult } from '../../../domain/packages/files.ts'
import type { PackageChoice, PackageDetail, PackageTube } from '../../../domain/packages/schemas.ts'
import { badRequest } from '../../platform/http/errors.ts'
import { updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { parsedRowsWhere } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { requireFewTests, uuidsOf } from './make.ts'
import { testsToSend } from './pools.ts'
import { contentOf, type PackageRow, presentPackages, presentPackageTubes } from './read.ts'
import { heldSamples } from './tests.ts'
import { valuesToSend } from './values.ts'

/** Our tests on the package's tubes, on what was made from them, or on their samples. A tube that came home has none. */
async function resultsOf(db: Db, file: PackageFile, listed: readonly PackageTube[]): Promise<SentResult[]> {
  const own = listed.filter(({ stored }) => stored?.is_owner)
  const shipped = new Set<unknown>(own.map(({ uuid }) => uuid))
  const senders = new Set<unknown>(file.samples.flatMap(({ uuid, origin }) => (origin ? [] : uuid)))
  const samples = await parsedRowsWhere(
    db,
    'sample',
    'id',
    own.map(({ stored }) => stored?.record_id ?? null),
  )
  const ids = samples.flatMap(({ id, uuid, origin_lab }) =>
    origin_lab || senders.has(uuid) ? Number(id) : [],
  )
  const tubes = Map.groupBy(
    await parsedRowsWhere(db, 'aliquot', 'sample_id', ids),
    ({ sample_id }) => sample_id,
  )
  const tests = await testsToSend(db, ids)
  const testOf = uuidsOf(tests)
  const vocabularies = await loadVocabularies(db)

  function shippedTube({ sample_id, aliquot_id }: LooseValues): LooseValues | undefined {
    const siblings = tubes.get(sample_id) ?? []
    let tube = siblings.find(({ id, uuid }) => (aliquot_id ? id === aliquot_id : shipped.has(uuid)))
    for (let steps = 0; tube && !shipped.has(tube.uuid); steps++) {
      const source = steps < siblings.length && tube.derived_from
      tube = siblings.find(({ tube_id }) => tube_id === source)
    }
    return tube
  }
  return tests.flatMap((test) => {
    const tube = !test.origin_lab && shippedTube(test)
    if (!tube) return []
    return {
      uuid: String(test.uuid),
      tube: String(tube.uuid),
      on_tube: test.aliquot_id !== null,
      supersedes: testOf(test.supersedes_id),
      values: valuesToSend('diagnosis', test, vocabularies),
    }
  })
}

export async function readPackage(db: Db, actor: Actor, pack: PackageRow): Promise<PackageDetail> {
  const file = contentOf(pack)
  const tubes = await presentPackageTubes(db, actor, pack, file)
  const codes = new Map(tubes.map(({ uuid, code }) => [uuid, code]))
  const vocabularies = await loadVocabularies(db)
  const [summary] = (await presentPackages(db, [pack])) as [PackageDetail]
  const results = (await resultsOf(db, file, tubes)).map(({ tube, values }) => ({
    code: codes.get(tube) ?? '',
    ...describeResult(values, vocabularies),
  }))
  const held = await heldSamples(db, file)
  const held_results = file.tests?.filter(({ sample, origin }) => !origin && held.has(sample)).length ?? 0
  return { ...summary, tubes, results, held_results }
}

/** The name is kept for the next reply, since the sender takes replies from one laboratory alone. */
export async function makeReply(
  writer: Writer,
  actor: Actor,
  pack: PackageRow,
  { lab, results }: Omit<PackageChoice, 'names'>,
): Promise<ReplyFile> {
  const file = contentOf(pack)
  const tubes = await presentPackageTubes(writer.db, actor, pack, file)
  const receipt = tubes.flatMap(({ uuid, received_date, condition, notes }) =>
    received_date && condition ? { uuid, received_date, condition, notes } : [],
  )
  if (receipt.length === 0) throw badRequest('Registre o recebimento antes de responder.', 'not_received')
  // The sender would take the tests that are left out as withdrawn.
  const foreign = results && tubes.find(({ stored }) => stored && !stored.is_owner)
  if (foreign) throw badRequest(`O tubo ${foreign.code} agora é de outra pessoa.`, 'not_owner')
  const tests = results ? await resultsOf(writer.db, file, tubes) : null
  requireFewTests(tests?.length ?? 0)
  await updateEntity(writer, 'package', pack, { own_lab: lab })
  return {
    lab,
    made_at: writer.now,
    shipment: { uuid: pack.shipment_uuid, code: pack.code },
    receipt,
    results: tests,
  }
}
