import { randomUUID } from 'node:crypto'
import { fieldsOf } from '../../electron/domain/catalogue/entities.ts'
import { catalogNumber, diagnosisId, sampleId } from '../../electron/domain/catalogue/codes.ts'
import { BUILT_IN_VOCABULARIES, findTerm } from '../../electron/domain/catalogue/vocabularies.ts'
import { TABLE_OF } from '../../electron/server/store/rows/rows.ts'
import { refreshRecords } from '../../electron/server/store/list/refresh.ts'
import { labSheets, ROWS_PER_HOST } from './lab-rows.ts'

const number = (host) => catalogNumber('LAB', host + 1)

/** What the server would add to the nth row under a host. */
const LINKS = {
  host: (host, _nth, owner) => ({ owner_id: owner, catalog_number: number(host) }),
  sample: (host, nth) => ({ host_id: host + 1, material_sample_id: sampleId(number(host), nth + 1) }),
  aliquot: (host, nth) => ({ sample_id: host * 2 + (nth >> 1) + 1 }),
  diagnosis: (host, nth) => ({
    sample_id: host * 2 + nth + 1,
    aliquot_id: host * 3 + nth * 2 + 1,
    diagnostico_id: diagnosisId(1_700_000_000_000 + host, randomUUID()),
  }),
}

function toCell(field, cell) {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10)
  if (field.type === 'boolean') return Number(cell === 'Sim')
  return field.vocabulary ? findTerm(BUILT_IN_VOCABULARIES[field.vocabulary], cell).code : cell
}

/** Fills a database that has no hosts with the rows of `labSheets`, eight for each host, straight into its tables. */
export function seedLab(db, ownerId, hosts) {
  const now = new Date().toISOString()
  return db.write(async (tx) => {
    for (const { entity, fields, rows } of labSheets(hosts)) {
      const catalogue = fieldsOf(entity)
      const added = (index) => ({
        ...LINKS[entity](Math.floor(index / ROWS_PER_HOST[entity]), index % ROWS_PER_HOST[entity], ownerId),
        uuid: randomUUID(),
        created_at: now,
        modified: now,
      })
      const own = fields.filter((name) => name in catalogue && !(name in added(0)))
      function* cells() {
        let index = 0
        for (const row of rows)
          yield [
            ...own.map((name) => toCell(catalogue[name], row[fields.indexOf(name)])),
            ...Object.values(added(index++)),
          ]
      }
      await tx.insertMany(TABLE_OF[entity], [...own, ...Object.keys(added(0))], cells())
    }
    await refreshRecords(
      tx,
      Array.from({ length: hosts }, (_, index) => index + 1),
    )
  })
}
