import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE, seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner, record

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
  record = await seedRecord(server, owner)
})
afterAll(() => server.close())

const DEAD = { vitality: 'morto', pathway: 'deixado_local' }
const NO_POINT = { decimal_latitude: null, decimal_longitude: null }

/** Each case is a change to a sound body, the field that must be refused, and its message. */
const CASES = {
  hosts: {
    path: '/api/hospedeiros/',
    sound: () => HOST,
    refused: [
      [{ scientific_name: ' ' }, 'scientific_name', 'Nome científico é obrigatório'],
      [{ institution_code: null }, 'institution_code', 'Instituição é obrigatória'],
      [{ sex: '' }, 'sex', 'Sexo é obrigatório'],
      [{ sex: 'X' }, 'sex', 'não é uma opção de Sexo'],
      [{ state_province: '' }, 'state_province', 'UF é obrigatória'],
      [{ municipality: '' }, 'municipality', 'Município é obrigatório'],
      [{ municipality: 'Manaus' }, 'municipality', 'Manaus'],
      [{ decimal_latitude: 91 }, 'decimal_latitude', 'Latitude deve ser um número entre -90 e 90'],
      [{ decimal_longitude: -181 }, 'decimal_longitude', 'Longitude deve ser um número entre -180 e 180'],
      [{ decimal_longitude: null }, 'decimal_longitude', 'Informe latitude e longitude juntas'],
      ...['ct', 'ccab', 'ccau', 'ctar', 'weight', 'wingspan', 'height'].map((name) => [
        { [`measurement_value_${name}`]: -1 },
        `measurement_value_${name}`,
        'deve ser um número positivo',
      ]),
      [{ event_date: '31/02/2024' }, 'event_date', 'não existe'],
      [{ event_date: '2999-01-01' }, 'event_date', 'está no futuro'],
      [{ pathway: 'colecao' }, 'pathway', 'Animais vivos só podem ser "Soltos/deixados no local"'],
      [{ vitality: 'eutanasiado' }, 'pathway', 'Animais eutanasiados só podem'],
      [{ vitality: 'morto' }, 'pathway', 'Animais mortos só podem'],
      [{ euthanasia_protocol: 'co2' }, 'euthanasia_protocol', 'só se aplica a animais eutanasiados'],
      [{ decomposition_state: 'fresco' }, 'decomposition_state', 'só se aplica a animais encontrados mortos'],
      [{ ...DEAD, apathy: true }, 'apathy', 'registre apenas ectoparasitas'],
      [
        { locality: 'Desconhecido - Doação' },
        'decimal_latitude',
        'só se aplica quando a localização é "Conhecido"',
      ],
      [{ ...NO_POINT, locality: 'Desconhecido - Apreensão', in_situ: 'Pesquisa' }, 'in_situ', 'só se aplica'],
      [{ other_catalog_numbers: 't-1' }, 'other_catalog_numbers', 'já existe nesta instituição e projeto'],
      [{ project: 'x'.repeat(201) }, 'project', 'aceita até 200 caracteres'],
      [{ scientific_name: { a: 1 } }, 'scientific_name', 'não aceita esse tipo de valor'],
    ],
  },
  samples: {
    path: '/api/amostras/',
    sound: () => ({ ...SAMPLE, hospedeiro: record.host.id }),
    refused: [
      [{ hospedeiro: null }, 'catalog_number', 'Catalog Number é obrigatório'],
      [{ hospedeiro: 99999 }, 'hospedeiro', 'ID do hospedeiro não encontrado. Salve o hospedeiro primeiro.'],
      [{ recorded_by: '' }, 'recorded_by', 'Recorded By (Coletor) é obrigatório'],
      [{ event_date: '' }, 'event_date', 'Event Date (Data da Coleta) é obrigatório'],
      [{ material_sample: '' }, 'material_sample', 'Material Sample (Tipo de Amostra) é obrigatório'],
      [{ transport: '' }, 'transport', 'Transport (Condições de Transporte) é obrigatório'],
      [{ hospedeiro: '', transport: '' }, 'transport', 'é obrigatório'],
      [{ material_sample: 'lava' }, 'material_sample', 'não é uma opção'],
      [{ depositado_colecao: true, colecao_status: 'perdido' }, 'colecao_status', 'não é uma opção'],
    ],
  },
  aliquots: {
    path: '/api/aliquotas/',
    sound: () => ({
      ...ALIQUOT,
      material_entity: 2,
      material_sample_id_input: record.sample.material_sample_id,
    }),
    refused: [
      [
        { material_sample_id_input: '' },
        'material_sample_id_input',
        'materialSampleID e numeroAliquota são obrigatórios',
      ],
      [{ material_entity: null }, 'material_entity', 'materialSampleID e numeroAliquota são obrigatórios'],
      [{ material_sample_id_input: 'X' }, 'material_sample_id_input', 'Amostra X não encontrada.'],
      [{ material_entity: 1 }, 'material_entity', 'Alíquota #1 já existe para esta amostra'],
      [{ material_entity: 1.5 }, 'material_entity', 'número inteiro'],
      [{ sample_size_value_volume: -2 }, 'sample_size_value_volume', 'deve ser um número positivo'],
      [{ sample_size_unit_weight: 'arroba' }, 'sample_size_unit_weight', 'não é uma opção'],
      [{ box_position: 'A1' }, 'box_position', 'precisa do freezer e da caixa'],
    ],
  },
  diagnoses: {
    path: '/api/diagnostics/diagnosticos/',
    sound: () => ({ ...DIAGNOSIS, aliquota_id_input: record.aliquot.id }),
    refused: [
      [{ aliquota_id_input: '' }, 'aliquota_id_input', 'Alíquota ou amostra é obrigatória'],
      [{ aliquota_id_input: 99999 }, 'aliquota_id_input', 'Alíquota 99999 não encontrada'],
      [{ material_sample_id_input: 'OUTRA' }, 'aliquota_id_input', 'não é da amostra OUTRA'],
      [{ state_province: '' }, 'state_province', 'UF do laboratório é obrigatória'],
      [{ municipality: '' }, 'municipality', 'Município do laboratório é obrigatório'],
      [{ preparations: '' }, 'preparations', 'Método de conservação é obrigatório'],
      [{ storage_location: '' }, 'storage_location', 'Local de armazenamento é obrigatório'],
      [{ diagnostic_technique: '' }, 'diagnostic_technique', 'Técnica diagnóstica é obrigatória'],
      [{ event_date: '' }, 'event_date', 'Data do diagnóstico é obrigatória'],
      [{ target_pathogen: '' }, 'target_pathogen', 'Categoria do patógeno é obrigatória'],
      [{ patogeno_scientific_name: '' }, 'patogeno_scientific_name', 'Patógeno alvo é obrigatório'],
      [{ sample_attribute: '' }, 'sample_attribute', 'Resultado é obrigatório'],
      [
        { inconclusive_reason: 'Inibição' },
        'inconclusive_reason',
        'só se aplica a um resultado inconclusivo',
      ],
      [{ supersedes: 99999 }, 'supersedes', 'só pode substituir outro da mesma amostra'],
    ],
  },
}

describe.each(Object.entries(CASES))('%s', (table, { path, sound, refused }) => {
  const stored = () => server.ctx.db.read.selectFrom(table).select('id').execute()

  test.each(refused)('%j is refused at %s, and nothing is stored', async (change, field, message) => {
    const before = await stored()
    const reply = await owner.post(path, { ...sound(), ...change })
    expect(reply.status).toBe(400)
    expect(reply.body[field]?.join(' ')).toContain(message)
    expect(await stored()).toEqual(before)
  })

  test('the unchanged body is accepted', async () => {
    expect((await owner.post(path, sound())).status).toBe(201)
  })
})
