import type { ColumnUse, TestUse } from '../../domain/imports/mapping.ts'
import type { ListedPathogen } from '../../domain/pathogens/schemas.ts'
import { pathogenKey, PathogenTree } from '../../domain/pathogens/tree.ts'
import { fold } from '../../domain/text.ts'
import { cellText, type Cell } from '../read/workbook.ts'
import { looksLikeResults, sampleCells, type Table } from './table.ts'

const RESULT = 'diagnosis.sample_attribute'
const PATHOGEN = 'diagnosis.patogeno_scientific_name'
const TOTAL_LENGTH = 'host.measurement_value_ct'
const CT = 'diagnosis.ct'
/** No qPCR runs for more cycles, and few animals are shorter, in mm. */
const HIGHEST_USUAL_CT = 50

/** Also answered with "+" and "neg", but no test for a pathogen. */
const OF_THE_ANIMAL = /prenh|gravid|gesta[nc]|pregnan|lacta|escrota|reprodu|recapt|ectoparas/

/** Words of a header that say that it holds results, and not of what. */
const OF_ANY_TEST =
  /(?<![\p{L}\d])(?:resultados?|results?|res|screening|exame|teste|laudo|diagn[oó]stico|diag|status|final|lab|ifd|prova biol[oó]gica|contraprova|reteste|repeti[cç][aã]o)(?![\p{L}\d])\.?(?: (?:de|para|do|da)\b)?/giu
const TECHNIQUES: [RegExp, string][] = [
  [/\b(?:nested[- ]?)?(?:rt[- ]?)?[qn]?pcr\b/i, 'Molecular (PCR)'],
  [/\b(?:elisa|rifi|prnt|sorologia)\b/i, 'Sorológico'],
  [/\b(?:ihq|histopatologia|histopato)\b/i, 'Histopatológico'],
  [/\b(?:cultura|isolamento)\b/i, 'Microbiológico'],
]
/** All that is left of "PCR 1" or "2º exame": which of several tests it is, and not of what. */
const ORDINAL = /^[\d\s#.ºª°]+$/
const CT_HEADER = /^(?:valor )?c[tq](?:[ _(-]+(.+?)\)?)?$|^(.+?)[ _-]+c[tq]$/i

const inWords = (cells: readonly Cell[]): boolean =>
  cells.some((cell) => typeof cell === 'string' && /^(?:pos|neg|n[aã]o |reag|detec|\+)/i.test(cell))

/** Whether the values alone say that these are results: zeros and ones may count anything. */
export function holdsResults(header: string, cells: readonly Cell[]): boolean {
  return looksLikeResults(cells) && inWords(cells) && !OF_THE_ANIMAL.test(fold(header))
}

function listedPathogen(name: string, pathogens: readonly ListedPathogen[]): string | undefined {
  const key = fold(name)
  const names = pathogens.map((pathogen) => pathogen.scientific_name)
  const starting = names.filter((listed) => fold(listed.split(' ')[0] ?? '').startsWith(key))
  // "tryp" is Trypanosoma, whose species are listed, before it is the family above them.
  const species = starting.filter((listed) => listed.includes(' '))
  const genera = new Set((species.length > 0 ? species : starting).map((listed) => listed.split(' ')[0]))
  return (
    names.find((known) => fold(known) === key) ??
    (key.length >= 4 && genera.size === 1 ? [...genera][0] : undefined)
  )
}

/** "Raiva" and "RABV" name a pathogen as surely as "Lyssavirus rabies" does. */
function isOtherName(name: string, pathogens: readonly ListedPathogen[]): boolean {
  const tree = new PathogenTree(pathogens)
  return tree.pathogens.some((pathogen) => tree.keysOf(pathogen).includes(pathogenKey(name)))
}

/** What a column of results is a test for. The pathogen is '' under a header such as "PCR", which names none. */
export function guessTest(
  header: string,
  cells: readonly Cell[],
  pathogens: readonly ListedPathogen[],
): Pick<TestUse, 'pathogen' | 'fixed'> | null {
  if (!looksLikeResults(cells) || OF_THE_ANIMAL.test(fold(header))) return null
  const spaced = header.replaceAll('_', ' ')
  const [pattern, technique] = TECHNIQUES.find(([each]) => each.test(spaced)) ?? []
  const name = spaced
    .replace(pattern ?? '', '')
    .replace(OF_ANY_TEST, '')
    .replace(/\(\s*\)/g, '')
    .replace(/^[\s:-]+(?:(?:de|para) )?|[\s:-]+$/g, '')
    .replace(/^\((.*)\)$/, '$1')
    .replace(ORDINAL, '')
  const listed = name === '' ? undefined : listedPathogen(name, pathogens)
  const namesTest = listed ?? technique ?? isOtherName(name, pathogens)
  if (!namesTest && (!inWords(cells) || header === '')) return null
  return {
    pathogen: listed ?? name,
    ...(technique && { fixed: { 'diagnosis.diagnostic_technique': technique } }),
  }
}

const isField = (use: ColumnUse | undefined, id: string): boolean => use?.as === 'field' && use.field === id
const isResult = (use: ColumnUse | undefined): boolean => use?.as === 'test' || isField(use, RESULT)
const isOf = (use: ColumnUse | undefined, prefix: string): boolean =>
  use?.as === 'field' && use.field.startsWith(prefix)

/** "CT" is an animal's total length among its measurements, and a qPCR's cycle threshold beside a result. */
function isCycleThreshold(uses: readonly ColumnUse[], index: number, cells: readonly Cell[]): boolean {
  const beside = [uses[index - 1], uses[index + 1]]
  const besideTest = beside.some((use) => isResult(use) || isOf(use, 'diagnosis.'))
  const besideMeasure = beside.some((use) => isOf(use, 'host.measurement_'))
  if (besideMeasure && !besideTest) return false
  if (!besideMeasure && (uses[index]?.header.includes('Ct') || uses.slice(0, index).some(isResult)))
    return true
  const long = cells.filter((cell) => parseFloat(cellText(cell)) > HIGHEST_USUAL_CT)
  return long.length * 2 < cells.length
}

/** The test that a Ct belongs to: the one that its header names, else the nearest on the side where the first Ct has one. */
function testOfCt(
  uses: readonly ColumnUse[],
  index: number,
  name: string,
  ctsComeFirst: boolean,
): TestUse | undefined {
  const tests = uses.filter((use) => use.as === 'test')
  const named = name ? tests.filter(({ header }) => fold(header).includes(fold(name))) : []
  const before = uses.slice(0, index).findLast(isResult)
  const after = uses.slice(index).find(isResult)
  const nearest = ctsComeFirst ? (after ?? before) : (before ?? after)
  return named.length === 1 ? named[0] : tests.find((test) => test === nearest)
}

/** Settles what only the other columns can tell: which are Cts and of what, and whether a result names its pathogen. */
export function settleTests(guessed: readonly ColumnUse[], table: Table): ColumnUse[] {
  const results = guessed.filter(isResult)
  if (results.length === 0) return [...guessed]
  // Beside a column of pathogens, "Situação" is the row's result and no pathogen's name.
  const hasPathogens = guessed.some((use) => isField(use, PATHOGEN))
  const uses = guessed.map((use): ColumnUse => {
    if (use.as !== 'test' || results.length > 1 || use.fixed || (use.pathogen && !hasPathogens)) return use
    return { header: use.header, column: use.column, as: 'field', field: RESULT }
  })

  const isCt = (use: ColumnUse, index: number): boolean =>
    isField(use, CT) ||
    (CT_HEADER.test(use.header) &&
      (use.as === 'ignore' ||
        (isField(use, TOTAL_LENGTH) &&
          !('unit' in use) &&
          isCycleThreshold(uses, index, sampleCells(table, use.column)))))
  const ctsComeFirst = uses.findIndex(isCt) < uses.findIndex(isResult)
  return uses.map((use, index) => {
    if (!isCt(use, index)) return use
    const [, after, before] = CT_HEADER.exec(use.header) ?? []
    const test = testOfCt(uses, index, after ?? before ?? '', ctsComeFirst)
    const isShared = uses.some(
      (other) => other !== test && other.as === 'test' && other.pathogen === test?.pathogen,
    )
    const pathogen = isShared ? test?.header : test?.pathogen
    return { header: use.header, column: use.column, as: 'field', field: CT, ...(pathogen && { pathogen }) }
  })
}
