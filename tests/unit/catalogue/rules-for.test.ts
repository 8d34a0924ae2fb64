import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ENTITY_NAMES, fieldEntries } from '../../../electron/domain/catalogue/entities.ts'
import { checkRules, rulesFor } from '../../../electron/domain/catalogue/rules.ts'
import { BUILT_IN_VOCABULARIES } from '../../../electron/domain/catalogue/vocabularies.ts'

function valuesOf({ type, vocabulary }) {
  if (vocabulary) return BUILT_IN_VOCABULARIES[vocabulary].map(({ code }) => code)
  if (type === 'uf') return ['SP', 'AM']
  if (type === 'municipality') return ['Campinas', 'Manaus']
  return type === 'boolean' ? [true, false] : [1]
}

test.each(ENTITY_NAMES)('the rules kept for a sheet of %s find all that every rule would', (entity) => {
  const cells = fieldEntries(entity).map(([name, field]) => [name, fc.constantFrom(null, ...valuesOf(field))])
  const records = fc.record(Object.fromEntries(cells), { requiredKeys: [] })
  const levels = fc.constantFrom('import', 'service', 'form')
  fc.assert(
    fc.property(records, levels, (values, level) => {
      expect(rulesFor(entity, level, Object.keys(values))(values)).toEqual(checkRules(entity, values, level))
    }),
    { numRuns: 500, seed: 20261226 },
  )
})
