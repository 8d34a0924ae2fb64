import { describe, expect, test } from 'vitest'
import { fieldsOf } from '../../electron/domain/catalogue/entities.ts'
import { BUILT_IN_VOCABULARIES } from '../../electron/domain/catalogue/vocabularies.ts'
import { checkForm, formWarnings } from '../../electron/domain/deposit/check-form.ts'
import { differences, merge, withFollowedCapture } from '../../electron/domain/deposit/merge.ts'
import { tidyDate, toTypedForm } from '../../electron/domain/deposit/typed-form.ts'
import { hostProgress } from '../../electron/domain/hosts/progress.ts'
import { formatDate, today } from '../../electron/domain/parse/date.ts'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE } from '../support/records.ts'

const SOUND = {
  host: { ...HOST, other_catalog_numbers: '1' },
  sample: SAMPLE,
  aliquot: ALIQUOT,
  diagnosis: DIAGNOSIS,
}

const formOf = (entity, typed = {}) => ({ ...toTypedForm(entity, SOUND[entity]), ...typed })
const check = (entity, typed, original?) =>
  checkForm(entity, formOf(entity, typed), BUILT_IN_VOCABULARIES, original)
const messages = (entity, typed) => Object.values(check(entity, typed).errors).flat()

describe('a new form', () => {
  test.each([
    ['host', {}, []],
    ['host', { institution_code: '' }, ['Instituição é obrigatória']],
    ['host', { other_catalog_numbers: '' }, ['ID Hospedeiro é obrigatório']],
    ['host', { scientific_name: '', sex: '' }, ['Espécie é obrigatória']],
    ['host', { sex: '' }, ['Sexo é obrigatório quando espécie está preenchida']],
    ['host', { state_province: '', municipality: '' }, ['UF é obrigatória', 'Município é obrigatório']],
    [
      'host',
      { locality: '', event_date: '' },
      ['Localização é obrigatória', 'Data de captura é obrigatória'],
    ],
    ['host', { vitality: '' }, ['Condição do animal é obrigatória']],
    [
      'host',
      { pathway: '' },
      ['Selecione o destino do hospedeiro', 'Para animais vivos, selecione "Solto/deixado no local"'],
    ],
    ['host', { pathway: 'colecao' }, ['Animais vivos só podem ser "Soltos/deixados no local"']],
    [
      'host',
      { vitality: 'eutanasiado', pathway: 'colecao' },
      ['Protocolo de eutanásia é obrigatório para animais eutanasiados'],
    ],
    [
      'host',
      { coletou_amostras: false, animal_state: 'vivo_eutanasiado' },
      ['Informe o protocolo de eutanásia detalhado', 'Informe o destino da carcaça'],
    ],
    ['host', { coletou_amostras: false, animal_state: 'morto' }, ['Informe o destino da carcaça']],
    ['host', { coletou_amostras: true, animal_state: 'morto' }, []],
    ['host', { decimal_latitude: '95' }, ['Latitude deve ser um número entre -90 e 90']],
    ['host', { measurement_value_weight: '1.250' }, [expect.stringContaining('Escreva 1250 ou 1,25')]],
    [
      'host',
      {
        extras: [
          { name: 'a', value: '1' },
          { name: 'a ', value: '2' },
        ],
      },
      ['O nome "a" aparece duas vezes em outros dados.'],
    ],
    [
      'aliquot',
      { preparations: '', storage_location: '', pathway: '' },
      [
        'Preparação é obrigatória',
        'Local de armazenamento é obrigatório',
        'Destino da alíquota é obrigatório',
      ],
    ],
    ['host', { extras: [{ name: 'a', value: '' }] }, ['Informe o valor de "a", ou remova esse dado.']],
    ['diagnosis', { institution_name_input: '' }, ['Nome do laboratório é obrigatório']],
  ])('of a %s with %j says %j', (entity, typed, expected) => {
    expect(messages(entity, typed)).toEqual(expected)
  })

  test('asks for six fields of a collection deposit, only when there is one', () => {
    expect(Object.keys(check('sample', { depositado_colecao: true }).errors)).toEqual(
      ['local', 'tipo_material', 'preservacao', 'data', 'armazenamento', 'status'].map(
        (name) => `colecao_${name}`,
      ),
    )
    expect(check('sample', { depositado_colecao: false, colecao_data: 'ontem' }).errors).toEqual({})
  })

  test('reads decimal commas, units, and degrees and minutes', () => {
    const typed = {
      measurement_value_weight: '1,250 kg',
      measurement_value_ct: '1,250',
      decimal_latitude: `22°30'S`,
    }
    expect(check('host', typed).values).toMatchObject({
      measurement_value_weight: 1250,
      measurement_value_ct: 1.25,
      decimal_latitude: -22.5,
    })
  })

  test('does not send what another answer has ruled out', () => {
    const { values, errors } = check('host', {
      locality: 'Desconhecido - Doação',
      euthanasia_protocol: 'co2',
    })
    expect(errors).toEqual({})
    for (const name of ['decimal_latitude', 'decimal_longitude', 'euthanasia_protocol'])
      expect(values).not.toHaveProperty(name)
    expect(check('aliquot', { locality: 'Museu' }).values.locality).toBe('Mesma instituição')
  })

  test('warns of a point outside its UF and of a diagnosis before the sampling', () => {
    const codes = (entity, typed, parentDate?) =>
      formWarnings(entity, formOf(entity, typed), BUILT_IN_VOCABULARIES, parentDate).map(({ code }) => code)
    expect(codes('host', {})).toEqual([])
    expect(codes('host', { decimal_latitude: '22,9' })).toEqual(['point-outside-uf'])
    expect(codes('diagnosis', {}, '2024-03-21')).toEqual(['date-before-parent'])
  })
})

describe('an edit', () => {
  const old = { sex: '', other_catalog_numbers: '', event_date: '2009' }

  test('checks and sends only what changed', () => {
    expect(check('host', { ...old, project: 'Novo' }, formOf('host', old))).toEqual({
      values: { project: 'Novo' },
      errors: {},
    })
  })

  test('clears what a changed answer rules out', () => {
    expect(check('host', { locality: 'Desconhecido - Doação' }, formOf('host')).values).toEqual({
      locality: 'Desconhecido - Doação',
      decimal_latitude: null,
      decimal_longitude: null,
    })
  })

  test('is told apart from another person’s, field by field', () => {
    const [original, mine, theirs] = [
      { a: '1', b: '1', c: '1', d: '1' },
      { a: '2', b: '1', c: '2', d: '2' },
      { a: '1', b: '3', c: '3', d: '2' },
    ]
    expect(differences(original, mine, theirs)).toEqual([
      { name: 'a', by: 'mine' },
      { name: 'b', by: 'theirs' },
      { name: 'c', by: 'both' },
    ])
    expect(merge(mine, theirs, ['a'])).toEqual({ a: '2', b: '3', c: '3', d: '2' })
  })

  test('of a sample takes its corrected capture without a question, and nothing else', () => {
    const original = { mesmo_captura: true, event_date: '05/03/2024', notes: '', transport: 'a' }
    const [mine, theirs] = [
      { ...original, notes: 'minha' },
      { ...original, event_date: '04/03/2024' },
    ]
    expect(withFollowedCapture(original, mine, theirs)).toEqual({ ...theirs, notes: 'minha' })
    expect(withFollowedCapture(original, mine, { ...theirs, transport: 'b' })).toBeNull()
    expect(withFollowedCapture(original, mine, { ...theirs, mesmo_captura: false })).toBeNull()
    expect(withFollowedCapture(original, { ...mine, event_date: '06/03/2024' }, theirs)).toBeNull()
  })
})

test('a date is shown as it was understood, and left alone when it was not', () => {
  expect(
    ['5/3/24', '05032024', '050324', '2024-03-05', '31/02/2024', 'h'].map((text) =>
      tidyDate(text, fieldsOf('host').event_date),
    ),
  ).toEqual([...Array(4).fill('05/03/2024'), '31/02/2024', formatDate(today())])
})

test('a due date typed with two digits for next year is next year, not a century ago', () => {
  const year = new Date().getFullYear() + 1
  const short = `15/01/${String(year).slice(2)}`
  for (const text of [short, `1501${year}`])
    expect(tidyDate(text, fieldsOf('aliquot').return_due_date)).toBe(`15/01/${year}`)
  expect(check('aliquot', { return_due_date: short }).values.return_due_date).toBe(`${year}-01-15`)
})

test('a typed date that is partial or very old warns, and one that was already stored does not', () => {
  const warned = (event_date, original?) =>
    formWarnings('host', formOf('host', { event_date }), BUILT_IN_VOCABULARIES, null, original).map(
      ({ message }) => message,
    )
  expect(warned('2003')).toEqual(['Data de captura só com o ano (2003).'])
  expect(warned('03/2024')).toEqual(['Data de captura sem o dia.'])
  expect(warned('05/03/1927')).toEqual(['Data de captura em 1927: confira o ano.'])
  expect(warned('05/03/2024')).toEqual([])
  expect(warned('2003', formOf('host', { event_date: '2003' }))).toEqual([])
})

test('the progress counts key fields and open sections', () => {
  expect(hostProgress(toTypedForm('host'))).toEqual({ percent: 0, sections: 3 })
  expect(hostProgress(toTypedForm('host', { scientific_name: 'A b' }))).toEqual({ percent: 10, sections: 4 })
  expect(hostProgress(formOf('host'))).toEqual({ percent: 100, sections: 6 })
})
