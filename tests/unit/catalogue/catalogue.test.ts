import { describe, expect, test } from 'vitest'
import {
  ENTITY_NAMES,
  fieldsOf,
  sheetFieldsOf,
  withoutPeople,
} from '../../../electron/domain/catalogue/entities.ts'
import { formatField } from '../../../electron/domain/catalogue/format-field.ts'
import { parseField } from '../../../electron/domain/catalogue/parse-field.ts'
import { parseValues } from '../../../electron/domain/catalogue/parse-values.ts'
import { checkRules } from '../../../electron/domain/catalogue/rules.ts'
import {
  BUILT_IN_VOCABULARIES,
  findTerm,
  VOCABULARY_NAMES,
} from '../../../electron/domain/catalogue/vocabularies.ts'
import { checkWarnings } from '../../../electron/domain/catalogue/warnings.ts'
import { squash } from '../../../electron/domain/text.ts'

const context = { vocabularies: BUILT_IN_VOCABULARIES }
const HOST = {
  institution_code: 'INST',
  scientific_name: 'Desmodus rotundus',
  state_province: 'SP',
  municipality: 'Campinas',
}
const messages = (...args) => checkRules(...args).map(({ message }) => message)

describe('declarations', () => {
  test.each(ENTITY_NAMES)('no two columns of %s share a label', (entity) => {
    const labels = Object.values(sheetFieldsOf(entity)).map(({ label }) => squash(label))
    expect(new Set(labels).size).toBe(labels.length)
  })

  test.each(VOCABULARY_NAMES)('each code, label and alias of %s finds its own term', (name) => {
    const terms = BUILT_IN_VOCABULARIES[name]
    for (const term of terms) {
      for (const text of [term.code, term.label, term.label.toUpperCase(), ...(term.aliases ?? [])])
        expect(findTerm(terms, text), text).toBe(term)
    }
  })

  test.each(['pos?', '-1', '0/1', 'neg/pos', '+/-', '-'])('"%s" is no result', (text) => {
    expect(findTerm(BUILT_IN_VOCABULARIES.result, text)).toBeUndefined()
  })

  test('hiding people clears the collector and the curator, and nothing else', () => {
    expect(
      withoutPeople('sample', { recorded_by: 'A', colecao_responsavel: 'B', body_part: 'fígado' }),
    ).toEqual({ recorded_by: null, colecao_responsavel: null, body_part: 'fígado' })
  })
})

describe('values', () => {
  test('form names, labels, units and Brazilian spellings become stored values', () => {
    const typed = {
      especie: ' Desmodus rotundus ',
      sexo: 'Fêmea',
      uf: 'são paulo',
      municipio: 'MAIRIPORA',
      dataCaptura: '05/03/2018',
      latitude: '23°33\'00"S',
      measurement_value_ct: '19,5',
      measurement_unit_ct: 'cm',
      peso: '1,2 kg',
      unknown: 1,
    }
    expect(parseValues('host', typed, context)).toEqual({
      errors: {},
      values: {
        scientific_name: 'Desmodus rotundus',
        sex: 'F',
        state_province: 'SP',
        municipality: 'Mairiporã',
        event_date: '2018-03-05',
        decimal_latitude: -23.55,
        measurement_value_ct: 195,
        measurement_value_weight: 1200,
      },
    })
  })

  test('every bad field is named at once', () => {
    const { errors } = parseValues(
      'host',
      { sex: '40g', decimal_latitude: 91, measurement_value_weight: -1, project: 'x'.repeat(201), notes: {} },
      context,
    )
    expect(errors).toMatchObject({
      decimal_latitude: ['Latitude deve ser um número entre -90 e 90'],
      measurement_value_weight: ['Peso deve ser um número positivo'],
    })
    expect(Object.keys(errors)).toHaveLength(5)
  })

  test.each([
    ['host', 'measurement_value_weight', 1234.567],
    ['host', 'measurement_value_weight', 0.00000012],
    ['host', 'decimal_longitude', -46.633312],
    ['host', 'event_date', '2009-04'],
    ['host', 'euthanasia_protocol', 'co2'],
    ['sample', 'tags', ['raiva', 'lote 2']],
    ['sample', 'arctos', false],
    ['aliquot', 'return_due_date', '2090-01-02'],
  ])('%s.%s reads back from the text that it shows', (entity, name, value) => {
    const field = fieldsOf(entity)[name]
    expect(
      parseField(field, formatField(field, value, BUILT_IN_VOCABULARIES), { ...context, decimal: ',' }),
    ).toEqual({ ok: true, value })
  })
})

describe('rules', () => {
  test('an import, the server and the forms each ask for more than the one before', () => {
    expect(messages('host', HOST, 'import')).toEqual([])
    expect(messages('host', HOST, 'service')).toEqual(['Sexo é obrigatório'])
    expect(messages('host', HOST, 'form')).toEqual([
      'ID Hospedeiro é obrigatório',
      'Sexo é obrigatório quando espécie está preenchida',
      'Localização é obrigatória',
      'Data de captura é obrigatória',
      'Condição do animal é obrigatória',
    ])
  })

  test('an edit of incomplete old data checks only what it changes, and what depends on that', () => {
    expect(messages('host', { ...HOST, notes: 'revisto' }, 'form', ['notes'])).toEqual([])
    expect(
      checkRules('host', { ...HOST, state_province: 'AM' }, 'service', ['state_province']),
    ).toMatchObject([{ field: 'municipality', code: 'inconsistent' }])
  })

  test('a date warns only when it is surely before its parent', () => {
    const warns = (event_date) => checkWarnings('diagnosis', { event_date }, '2009-04-05').length > 0
    expect(['2009-04-04', '2009-03', '2009-04', '2009', '2009-04-05'].map(warns)).toEqual([
      true,
      true,
      false,
      false,
      false,
    ])
  })
})
