import { readFileSync } from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { testData } from './test-data.ts'

// Two fields share an $id, which Ajv refuses. Without ids, each file is found by its path.
export const wddsSchema = (path) =>
  JSON.parse(readFileSync(testData('schemas', 'wdds', path), 'utf8'), (key, value) =>
    key === '$id' || key === '$schema' || key === 'id' ? undefined : value,
  )

export function wddsValidator() {
  const ajv = addFormats(new Ajv2020({ strict: false, allErrors: true, formats: { datetime: true } }))
  for (const path of [
    'schemas/disease_data.json',
    'schemas/project_metadata.json',
    'schemas/datacite/datacite-v4.5.json',
  ])
    ajv.addSchema({ ...wddsSchema(path), $id: `file:///${path}` })
  return ajv.compile({ ...wddsSchema('wdds_schema.json'), $id: 'file:///wdds_schema.json' })
}
