import { describe, expect, test } from 'vitest'
import { checkWarnings } from '../../electron/domain/catalogue/warnings.ts'
import { isSameAnimal, markKey } from '../../electron/domain/hosts/animal.ts'
import { STARTER_PATHOGENS } from '../../electron/domain/pathogens/starter-pathogens.ts'
import { PathogenTree } from '../../electron/domain/pathogens/tree.ts'
import { createTaxonMatcher } from '../../electron/domain/taxonomy/match-taxon.ts'
import { completionsOf, createNameSearch } from '../../electron/domain/taxonomy/search-names.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'

describe('one animal', () => {
  test.each([
    ['AN7781', ['AN-7781', 'AN 7781', 'an7781', ' AN.07781 ', 'AN–7.781', 'AN-7781.']],
    ['963008000456789', ['963 008000456789', '963.008.000.456.789', '96 30 08 00 04 56 78 9']],
    ['12', ['12', '012', '#12']],
    ['1-2', ['1-2', '1/2']],
    [null, ['sem anilha', 'S/N', '-', '0', '000', '', null]],
  ])('the mark %s is known however it is spelt', (key, spellings) => {
    expect(spellings.map(markKey)).toEqual(spellings.map(() => key))
  })

  const bat = { individual_mark: '12', scientific_name: 'Desmodus rotundus', institution_code: 'UFX' }
  test.each([
    [{ scientific_name: 'desmodus  rotundus', institution_code: 'ufx' }, true],
    [{ scientific_name: 'Didelphis albiventris' }, false],
    [{ institution_code: 'UFY' }, false],
    [{ institution_code: 'UFY', mark_institution: 'UFX' }, true],
    [{ individual_mark: '120' }, false],
  ])('a capture that differs by %j is the same animal: %s', (difference, same) => {
    expect(isSameAnimal(bat, { ...bat, ...difference })).toBe(same)
  })

  test('two captures with no real mark are two animals', () => {
    const unmarked = { ...bat, individual_mark: 'sem anilha' }
    expect(isSameAnimal(unmarked, unmarked)).toBe(false)
  })
})

describe('the pathogens above a name', () => {
  const typed = (scientific_name, parent_name = null) => ({ scientific_name, parent_name, former_names: [] })
  const above = (tree, name) =>
    tree
      .lineage(name)
      .slice(1)
      .map((it) => it.scientific_name)

  test.each([
    ['SARS-CoV-2', ['Betacoronavirus', 'Coronaviridae']],
    ['Raiva', ['Lyssavirus rabies', 'Lyssavirus', 'Rhabdoviridae']],
    ['Rabies virus', ['Lyssavirus rabies', 'Lyssavirus', 'Rhabdoviridae']],
    ['Hantavírus', ['Orthohantavirus', 'Hantaviridae']],
    ['Sin Nombre orthohantavirus', ['Orthohantavirus', 'Hantaviridae']],
    ['Bat coronavirus HKU10', ['Coronaviridae']],
    ['Leptospira', ['Leptospira spp.']],
    ['Leptospirose', ['Leptospira spp.']],
    ['Leptospira interrogans sorovar Canicola', ['Leptospira interrogans', 'Leptospira spp.']],
    ['Rickettsia e Ehrlichia', []],
    ['Malária símia', ['Plasmodium spp.', 'Haemosporida']],
  ])('%s is under %j, typed in the list or not', (name, groups) => {
    expect(above(new PathogenTree(STARTER_PATHOGENS), name)).toEqual(groups)
    expect(above(new PathogenTree([typed(name), ...STARTER_PATHOGENS]), name)).toEqual(groups)
  })

  test('every starter parent is a starter pathogen, and none of them is another name of another', () => {
    const tree = new PathogenTree(STARTER_PATHOGENS)
    expect(tree.pathogens).toHaveLength(STARTER_PATHOGENS.length)
    expect(tree.pathogens.filter((pathogen) => tree.synonymOf(pathogen))).toEqual([])
  })

  test('a circle is refused, and one that two merged lists made still ends', () => {
    const tree = new PathogenTree([...STARTER_PATHOGENS, typed('A', 'B'), typed('B', 'A')])
    expect(tree.parentProblem('Coronaviridae', 'sars-cov-2')).toContain('já pertence a "Coronaviridae"')
    expect(tree.parentProblem('Ranavirus', 'ranavirus')).toContain('a si mesmo')
    expect(tree.parentProblem('SARS-CoV-2', 'Coronaviridae')).toBeNull()
    expect(above(tree, 'A')).toEqual(['B'])
  })
})

test.each([
  ['negativo', 21, true],
  ['negativo', 38.5, false],
  ['negativo', 0, false],
  ['positivo', 21, false],
  ['positivo', 43, true],
  ['inconclusivo', 21, false],
])('a result %s with Ct %s is questioned: %s', (sample_attribute, ct, questioned) => {
  const codes = checkWarnings('diagnosis', { sample_attribute, ct }).map(({ code }) => code)
  expect(codes.includes('ct-contradicts-result')).toBe(questioned)
})

describe('a name that was cut short', () => {
  const search = createNameSearch([...STARTER_TAXA, ...STARTER_PATHOGENS])
  test.each([
    ['didelphis alb', ['Didelphis albiventris']],
    ['DESMODUS ROTUNDUS', ['Desmodus rotundus']],
    ['Didelphis', []],
    ['SARS-CoV', []],
  ])('%s may stand for %j', (text, names) => {
    expect(completionsOf(text, search(text)).map((it) => it.scientific_name)).toEqual(names)
  })

  test('is offered its whole name when it is left in the field', () => {
    expect(createTaxonMatcher(STARTER_TAXA)('didelphis alb').suggestions).toEqual(['Didelphis albiventris'])
  })

  test('a fragment is told from a whole name that is not listed', () => {
    const unfinished = (text) => createTaxonMatcher(STARTER_TAXA)(text).unfinished
    expect(unfinished('car p')).toContain('Carollia perspicillata')
    expect(unfinished('Didelphis alb')).toContain('Didelphis albiventris')
    for (const whole of ['didelphis', 'Carollia sp', 'Panthera leo', 'pteropus vampyrus', 'mus musculus'])
      expect(unfinished(whole), whole).toBeUndefined()
  })
})
