import { describe, expect, it } from 'vitest'
import { municipalitiesOf, parseMunicipality } from '../../electron/domain/places/municipalities.ts'
import { checkPointInUf, UF_OUTLINES } from '../../electron/domain/places/outlines.ts'
import { municipalityPoint } from '../../electron/domain/places/points.ts'
import { parseUf, STATES } from '../../electron/domain/places/states.ts'

const everywhere = STATES.flatMap(({ uf }) => municipalitiesOf(uf))

describe('states', () => {
  it.each([
    ['pr', 'PR'],
    ['Paraná', 'PR'],
    [' PARA ', 'PA'],
    ['35', 'SP'],
    ['São Paulo (SP)', 'SP'],
    ['Estado do Rio de Janeiro', 'RJ'],
    ['BR-MG', 'MG'],
  ])('reads %j as %s', (text, uf) => {
    expect(parseUf(text)).toEqual({ ok: true, value: uf })
  })

  it('suggests the nearest name and never picks it', () => {
    expect(parseUf('Pernanbuco')).toMatchObject({
      ok: false,
      message: expect.stringContaining('"Pernambuco"'),
    })
    expect(parseUf('XX')).toMatchObject({ ok: false, code: 'unknown_uf' })
  })
})

describe('municipalities', () => {
  it('has 5,571 in 27 UFs, each under the IBGE code of its UF', () => {
    expect(STATES).toHaveLength(27)
    expect(everywhere).toHaveLength(5571)
    for (const { uf, code } of STATES) {
      expect(municipalitiesOf(uf).filter((place) => !place.code.startsWith(code))).toEqual([])
    }
  })

  it('finds every one by its name in capitals without accents, and by both forms of its code', () => {
    const lost = everywhere.filter(({ uf, name, code }) =>
      [name.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase(), code, code.slice(0, 6)].some(
        (text) => parseMunicipality(uf, text).value !== name,
      ),
    )
    expect(lost).toEqual([])
  })

  it.each([
    ['MAIRIPORA', 'Mairiporã'],
    ['Santa Barbara D´Oeste', "Santa Bárbara d'Oeste"],
    ['Mogi-Mirim', 'Mogi Mirim'],
    ['Campinas - SP', 'Campinas'],
    ['Campinas/SP', 'Campinas'],
  ])('reads %j as %s', (text, name) => {
    expect(parseMunicipality('SP', text)).toEqual({ ok: true, value: name })
  })

  it.each([
    ['Mairipoam', '"Mairiporã"'],
    ['Embu', '"Embu das Artes"'],
    ['Curitiba', 'esse nome em PR'],
    ['4106902', 'é de Curitiba (PR)'],
    ['1234567', 'não é o código IBGE'],
    ['Campinas - RJ', 'não é um município de SP'],
  ])('refuses %j in SP and says why', (text, hint) => {
    expect(parseMunicipality('SP', text)).toMatchObject({ ok: false, message: expect.stringContaining(hint) })
  })

  it('blames the UF when that is what is wrong', () => {
    expect(parseMunicipality('ZZ', 'Campinas')).toMatchObject({ ok: false, code: 'unknown_uf' })
    expect(municipalitiesOf('ZZ')).toEqual([])
  })
})

describe('points and outlines', () => {
  it('places every municipality, inside its own UF', () => {
    const astray = everywhere.filter(({ uf, name }) => {
      const point = municipalityPoint(uf, name)
      return !point || checkPointInUf(uf, point.latitude, point.longitude) !== null
    })
    expect(astray).toEqual([])
    expect(UF_OUTLINES.features).toHaveLength(27)
  })

  it('puts São Paulo at its centre, and an unknown place nowhere', () => {
    const point = municipalityPoint('SP', 'sao paulo')
    expect(point.latitude).toBeCloseTo(-23.55, 1)
    expect(point.longitude).toBeCloseTo(-46.63, 1)
    expect(municipalityPoint('SP', 'Atlântida')).toBeNull()
  })

  it.each([
    ['PE', -3.85, -32.42],
    ['PE', 0.917, -29.346],
    ['RN', -3.86, -33.82],
    ['ES', -20.5, -29.33],
    ['BA', -17.965, -38.695],
    ['SP', -24.485, -46.675],
  ])('finds no fault with an island of %s at %d, %d', (uf, latitude, longitude) => {
    expect(checkPointInUf(uf, latitude, longitude)).toBeNull()
  })

  it.each([
    ['SP', -46.63, -23.55, 'trocadas: o ponto seria latitude -23,55, longitude -46,63'],
    ['SP', 23.55, -46.63, 'faltar o sinal negativo na latitude'],
    ['SP', -23.55, 46.63, 'faltar o sinal negativo na longitude'],
    ['SP', 23.55, 46.63, 'sinais da latitude e da longitude'],
    ['SP', 46.63, 23.55, 'trocadas e com sinal errado'],
    ['RR', -2.82, -60.67, 'sobrar o sinal negativo na latitude'],
    ['SP', -25.43, -49.27, 'ficar em PR'],
    ['SP', -3.85, -32.42, 'Confira a UF'],
    ['SP', 0, 0, 'em branco'],
  ])('names the likely cause for %s at %d, %d', (uf, latitude, longitude, cause) => {
    expect(checkPointInUf(uf, latitude, longitude)).toContain(cause)
  })

  it('tolerates 10 km', () => {
    const northernmost = UF_OUTLINES.features
      .find(({ properties }) => properties.uf === 'RR')
      .geometry.coordinates.flat(2)
      .reduce((best, position) => (position[1] > best[1] ? position : best))
    const kmNorth = (km) => checkPointInUf('RR', northernmost[1] + km / 111.2, northernmost[0])
    expect(kmNorth(9)).toBeNull()
    expect(kmNorth(11)).toContain('cerca de 11 km fora de RR')
  })
})
