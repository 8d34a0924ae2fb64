import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boxKey, hostKey } from '../../electron/domain/catalogue/identifiers.ts'
import { fold } from '../../electron/domain/text.ts'
import { insertEntity } from '../../electron/server/store/changes/apply.ts'
import { writeAs } from '../../electron/server/store/changes/writer.ts'
import { readPathogens, readTaxa } from '../../electron/server/store/rows/stored-names.ts'
import { checkWorkbook } from '../../electron/sheets/check/check.ts'
import { guessMapping } from '../../electron/sheets/mapping/guess.ts'
import { openWorkbook } from '../../electron/sheets/read/open.ts'
import { exported } from '../support/exports.ts'
import { imported } from '../support/imports.ts'
import { startTestServer } from '../support/server.ts'
import { validValues } from '../support/valid-data.ts'

const some = (item, maxLength) => fc.array(item, { maxLength, size: 'max' })

const sampleTree = fc.record({
  values: validValues('sample'),
  aliquots: fc.uniqueArray(validValues('aliquot'), {
    maxLength: 2,
    selector: (aliquot) => aliquot.material_entity,
  }),
  diagnoses: some(
    fc.record({ values: validValues('diagnosis'), onAliquot: fc.boolean(), retest: fc.boolean() }),
    3,
  ),
})

/** A case is a whole database, as each one costs two servers and an import. */
const database = fc.record({
  institution: some(validValues('institution'), 4),
  pathogen: some(validValues('pathogen'), 4),
  laboratory: some(validValues('laboratory'), 4),
  hosts: fc.array(fc.record({ values: validValues('host'), samples: some(sampleTree, 2) }), {
    minLength: 25,
    maxLength: 40,
  }),
})

const NAME_OF = { institution: 'institution_code', pathogen: 'scientific_name', laboratory: 'laboratorio' }

/** Leaves out what the database would refuse as a duplicate. */
function store(server, { user }, data) {
  const taken = new Set()
  const isNew = (kind, key) => key === null || (!taken.has(kind + key) && taken.add(kind + key))
  return writeAs(server.ctx, { userId: user.id, workstation: null }, async (writer) => {
    for (const [entity, name] of Object.entries(NAME_OF))
      for (const values of data[entity])
        if (isNew(entity, fold(values[name]))) await insertEntity(writer, entity, values)
    for (const { values, samples } of data.hosts.filter((tree) => isNew('host', hostKey(tree.values)))) {
      const host = await insertEntity(writer, 'host', values)
      for (const { values, aliquots, diagnoses } of samples) {
        const { id: sample_id } = await insertEntity(writer, 'sample', { ...values, host_id: host.id })
        let tube, previous
        for (const aliquot of aliquots)
          if (isNew('position', aliquot.box_position && boxKey(aliquot) + aliquot.box_position))
            tube = await insertEntity(writer, 'aliquot', { ...aliquot, sample_id })
        for (const { values, onAliquot, retest } of diagnoses) {
          const links = {
            sample_id,
            aliquot_id: (onAliquot && tube?.id) || null,
            supersedes_id: (retest && previous?.id) || null,
          }
          previous = await insertEntity(writer, 'diagnosis', { ...values, ...links })
        }
      }
    }
  })
}

async function importFile({ ctx }, client, data) {
  const names = { taxa: await readTaxa(ctx.db.read), pathogens: await readPathogens(ctx.db.read) }
  const workbook = await openWorkbook({ name: 'exportado', data })
  const { mapping, template } = guessMapping(workbook, names)
  const checked = await checkWorkbook(workbook, mapping, names)
  const faults = [...checked.messages()].filter(({ group }) => group.severity === 'error')
  expect({
    template,
    questions: checked.report.questions,
    faults: faults.map(({ place, message }) => `${place} ${message}`),
  }).toEqual({ template: true, questions: [], faults: [] })
  const job = await imported(client, [...checked.batches()])
  expect((await job.rows('errors')).flatMap(({ errors }) => errors)).toEqual([])
  return job.counts
}

test.each(['excel', 'csv'])(
  'any valid data survives export to %s and import into an empty database unchanged',
  { timeout: 600_000 },
  async (format) => {
    const property = fc.asyncProperty(database, async (data) => {
      const [source, target] = [await startTestServer(), await startTestServer()]
      try {
        const [author, reader] = [
          await source.signIn({ is_staff: true }),
          await target.signIn({ is_staff: true }),
        ]
        await store(source, author, data)
        const file = await exported(author, { format })
        await importFile(target, reader, file)
        const [before, after] = await Promise.all(
          [author, reader].map((person) => exported(person, { format: 'json' })),
        )
        for (const [key, rows] of Object.entries(before)) {
          const byUuid = new Map(after[key].map((row) => [row.uuid, row]))
          expect(byUuid.size, key).toBe(rows.length)
          for (const row of rows) expect(byUuid.get(row.uuid), key).toEqual(row)
        }
        expect(Object.keys(await importFile(source, author, file))).toEqual(['unchanged'])
      } finally {
        await Promise.all([source.close(), target.close()])
      }
    })
    // Shrinking would start hundreds of servers; the failed expectation names the cell.
    await fc.assert(property, {
      seed: Number(process.env.BIONABIO_PROPERTY_SEED ?? 1),
      numRuns: Number(process.env.BIONABIO_PROPERTY_RUNS ?? 2),
      endOnFailure: true,
      reporter,
    })
  },
)

function reporter({ failed, seed, errorInstance }) {
  if (failed) throw Object.assign(errorInstance, { message: `With seed ${seed}: ${errorInstance.message}` })
}
