import { describe, expect, it } from 'vitest'
import { createPathogenMatcher } from '../../electron/domain/pathogens/match-pathogen.ts'
import { STARTER_PATHOGENS } from '../../electron/domain/pathogens/starter-pathogens.ts'
import { biometricsGroup } from '../../electron/domain/taxonomy/biometrics-group.ts'
import { createTaxonMatcher } from '../../electron/domain/taxonomy/match-taxon.ts'
import { createNameSearch } from '../../electron/domain/taxonomy/search-names.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'

const match = createTaxonMatcher(STARTER_TAXA)

describe('starter lists', () => {
  it('hold over 300 classified vertebrates in every biometrics group, and over 80 pathogens in five categories', () => {
    expect(STARTER_TAXA.length).toBeGreaterThan(300)
    expect(STARTER_TAXA.filter((taxon) => Object.values(taxon).some((value) => !value))).toEqual([])
    expect(new Set(STARTER_TAXA.map(biometricsGroup))).toEqual(new Set(['bat', 'mammal', 'bird', 'herp']))
    expect(STARTER_PATHOGENS.length).toBeGreaterThan(80)
    expect(new Set(STARTER_PATHOGENS.map(({ type }) => type))).toEqual(
      new Set(['Vírus', 'Bactéria', 'Fungo', 'Parasita', 'Príon']),
    )
  })

  it('use no name twice, as current or as former', () => {
    const names = [...STARTER_TAXA, ...STARTER_PATHOGENS].flatMap((entry) => [
      entry.scientific_name,
      ...entry.former_names,
    ])
    expect(new Set(names).size).toBe(names.length)
  })
})

it.each([
  [{ classe: 'Mammalia', order: 'CHIROPTERA' }, 'bat'],
  [{ classe: 'Mamíferos', order: 'Rodentia' }, 'mammal'],
  [{ classe: 'Aves' }, 'bird'],
  [{ classe: 'Amphibia' }, 'herp'],
  [{ classe: 'Actinopterygii' }, 'basic'],
  [{ classe: null, order: null }, 'basic'],
])('measures %j as %s', (taxon, group) => {
  expect(biometricsGroup(taxon)).toBe(group)
})

describe('a typed species', () => {
  it.each([
    ['Desmodus  rotundus (É. Geoffroy, 1810)', 'Desmodus rotundus'],
    ['DESMODUS ROTUNDUS', 'Desmodus rotundus'],
    ['Desmodus Rotundus (Geoffroy, 1810)', 'Desmodus rotundus'],
    ['Caluromys (Caluromys) philander (Linnaeus, 1758)', 'Caluromys philander'],
    ['Didelphis albiventris Lund, 1840', 'Didelphis albiventris'],
    ['Sturnira tildae de la Torre, 1959', 'Sturnira tildae'],
    ['Sus scrofa L.', 'Sus scrofa'],
    ['Alouatta guariba clamitans Cabrera, 1940', 'Alouatta guariba clamitans'],
  ])('%j is the listed %s', (text, name) => {
    expect(match(text)).toMatchObject({
      status: 'listed',
      name,
      warning: null,
      classification: { classe: 'Mammalia' },
    })
  })

  it.each(['Artibeus sp.', 'Myotis cf. nigricans', 'Myotis sp1', 'Molossidae', 'Artibeus lituratus?'])(
    '%j stays open, yet is a bat',
    (name) => {
      expect(match(name)).toMatchObject({
        status: 'open',
        name,
        warning: null,
        classification: { order: 'Chiroptera', vernacular_name: null },
      })
    },
  )

  it('keeps both parents of a hybrid', () => {
    const name = 'Callithrix jacchus x Callithrix penicillata'
    expect(match(name)).toMatchObject({ status: 'open', name })
  })

  it.each([
    ['Desmodus rotundos', 'unlisted', 'Desmodus rotundus'],
    ['Artibeus lituratus ou planirostris', 'unlisted', 'Artibeus lituratus'],
    ['Artibeus lituratus planirostris', 'unlisted', 'Artibeus lituratus'],
    ['Desmodus rotundus (filhote)', 'unlisted', 'Desmodus rotundus'],
    ['capivara', 'unlisted', 'Hydrochoerus hydrochaeris'],
    ['Bolomys lasiurus', 'former', 'Necromys lasiurus'],
  ])('%j is kept, with a suggestion', (name, status, suggestion) => {
    expect(match(name)).toMatchObject({ status, name, warning: expect.stringContaining(`"${suggestion}"`) })
  })

  it('has no classification when nothing is known of it', () => {
    expect(match('Pteropus vampyrus')).toMatchObject({
      status: 'unlisted',
      classification: null,
      suggestions: [],
    })
  })
})

it('tells a listed pathogen from a former and a misspelt name', () => {
  const matchPathogen = createPathogenMatcher(STARTER_PATHOGENS)
  expect(matchPathogen('trypanosoma  CRUZI')).toMatchObject({
    name: 'Trypanosoma cruzi',
    type: 'Parasita',
    warning: null,
  })
  expect(matchPathogen('Rabies virus')).toMatchObject({
    status: 'former',
    name: 'Rabies virus',
    type: 'Vírus',
  })
  expect(matchPathogen('Tripanosoma cruzi')).toMatchObject({
    status: 'unlisted',
    suggestions: ['Trypanosoma cruzi'],
  })
})

it.each([
  ['desm', 'Desmodus rotundus'],
  ['gamba de orelha branca', 'Didelphis albiventris'],
  ['tupinambis merianae', 'Salvator merianae'],
  ['art lit', 'Artibeus lituratus'],
  ['ema', 'Rhea americana'],
  ['%_', undefined],
])('finds %j first as %s', (query, name) => {
  expect(createNameSearch(STARTER_TAXA)(query)[0]?.scientific_name).toBe(name)
})
