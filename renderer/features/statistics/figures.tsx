import type { Vocabularies } from '../../../electron/domain/catalogue/vocabularies.ts'
import { today } from '../../../electron/domain/parse/date.ts'
import {
  describeCombined,
  describeCounted,
  describeMarks,
  describeScope,
  METHODS,
} from '../../../electron/domain/statistics/captions.ts'
import { type Cell, SMALL_CELL } from '../../../electron/domain/statistics/cell.ts'
import { formatNumber, type Language, type Words } from '../../../electron/domain/statistics/language.ts'
import { describeBy, DIMENSION_LABELS, nameOf, wordsOf } from '../../../electron/domain/statistics/names.ts'
import {
  type Counted,
  type Dimension,
  filterOf,
  type PrevalenceQuery,
  type PrevalenceRow,
} from '../../../electron/domain/statistics/prevalence.ts'
import { prevalenceSheet } from '../../../electron/domain/statistics/sheet.ts'
import { everyMonth } from '../../../electron/domain/statistics/surveillance.ts'
import { fold } from '../../../electron/domain/text.ts'
import type { Figure, FigureTable } from '../../ui/figures/figure.ts'
import { MAP_CREDIT } from '../../ui/figures/map-figure.tsx'
import { IntervalChart, SeriesChart } from './charts.tsx'
import { type MapMeasure, StateMap } from './state-map.tsx'

/** A table of proportions, with all that its figures need to explain themselves. */
export interface Proportions {
  by: Dimension[]
  rows: PrevalenceRow[]
  counted: Counted
  query: PrevalenceQuery
  vocabularies: Vocabularies
}

/** `notes` go under the figure on screen: what it leaves out, and what its marks mean. */
export type View = Figure & { label: string; notes: (string | undefined)[] }

const POINTS: Words = {
  pt: `Os pontos são as proporções (vazados, com menos de ${SMALL_CELL} testados), e as barras, os intervalos de confiança de 95% de Wilson.`,
  en: `Points are proportions (hollow with fewer than ${SMALL_CELL} tested), and bars are 95% Wilson confidence intervals.`,
}

function subjectOf({ by, counted }: Proportions, language: Language): string {
  const subject = {
    pt: counted.unit === 'animal' ? 'Proporção de animais positivos' : 'Proporção de testes positivos',
    en: counted.unit === 'animal' ? 'Proportion of positive animals' : 'Proportion of positive tests',
  }
  return `${subject[language]} ${describeBy(by, language)}.`
}

function captionOf(
  table: Proportions,
  language: Language,
  start: (string | undefined)[],
  marked: readonly Cell[],
  rows = table.rows,
): string {
  const { counted, query, vocabularies } = table
  const filter = { ...filterOf(query), detection: undefined, captive: undefined }
  return [
    ...start,
    `${describeCounted(counted, language)}.`,
    METHODS[counted.unit][language],
    ...describeCombined(rows, counted, language, 100),
    ...describeMarks(marked, language),
    describeScope(filter, vocabularies, language, today()),
  ]
    .filter(Boolean)
    .join(' ')
}

/** "positivos-por-uf-e-ano-sorologia". */
function fileNameOf({ by, counted }: Proportions, start = 'positivos'): string {
  const parts = [
    start,
    describeBy(by, 'pt'),
    counted.detection === 'serology' && 'sorologia',
    counted.captive === true && 'cativeiro',
  ]
  return fold(parts.filter(Boolean).join(' ')).replaceAll(' ', '-')
}

export function tableOf(table: Proportions): FigureTable {
  const interval = { pt: 'Intervalos de confiança de 95% de Wilson.', en: '95% Wilson confidence intervals.' }
  return {
    fileName: fileNameOf(table),
    sheet: (language) => ({
      ...prevalenceSheet(table.by, table.rows, table.counted, table.vocabularies, language),
      caption: captionOf(table, language, [subjectOf(table, language), interval[language]], table.rows),
    }),
  }
}

/** The `most` rows with the most tested, in the table's order. */
export function intervalView(table: Proportions, most: number): View {
  const { by, rows, vocabularies } = table
  const chosen = new Set(rows.toSorted((a, b) => b.tested - a.tested).slice(0, most))
  const shown = rows.filter((row) => chosen.has(row))
  const left: Partial<Words> =
    rows.length > most
      ? {
          pt: `Mostra os ${most} mais testados de ${formatNumber(rows.length, 'pt')}.`,
          en: `The ${most} most tested of ${formatNumber(rows.length, 'en')} are shown.`,
        }
      : {}
  const figures = {
    pt: 'n/N: positivos/testados.',
    en: 'n/N: positive/tested.',
  }
  const nameIn = (row: PrevalenceRow, language: Language) =>
    by.flatMap((dimension, at) => [
      ...(at > 0 ? [{ text: '·', italic: false }] : []),
      ...wordsOf(row, dimension, vocabularies, language),
    ])
  return {
    label: 'Gráfico',
    notes: [left.pt && `${left.pt} A tabela traz todos.`, ...describeMarks(shown, 'pt')],
    fileName: fileNameOf(table),
    draw: (language, width) => (
      <IntervalChart
        rows={shown.map((row) => ({ name: nameIn(row, language), cell: row }))}
        language={language}
        width={width}
      />
    ),
    caption: (language) =>
      captionOf(
        table,
        language,
        [subjectOf(table, language), left[language], POINTS[language], figures[language]],
        shown,
        shown,
      ),
  }
}

function everyPeriod(rows: PrevalenceRow[], dimension: 'year' | 'month'): (string | number)[] {
  if (dimension === 'month')
    return everyMonth(rows.map(({ month }) => ({ mes: month ?? '', total: 0 }))).map(({ mes }) => mes)
  const years = rows.map(({ year }) => year ?? 0)
  const first = Math.min(...years)
  return Array.from({ length: Math.max(...years) - first + 1 }, (_, step) => first + step)
}

/** Null where no row has a date. */
export function seriesView(table: Proportions, dimension: 'year' | 'month'): View | null {
  const dated = table.rows.filter((row) => row[dimension])
  if (dated.length === 0) return null
  const cells = new Map(dated.map((row) => [row[dimension], row]))
  const undated = table.rows.find((row) => !row[dimension])?.tested
  const left: Partial<Words> = undated
    ? {
        pt: `Testados fora do gráfico, por falta de data: ${formatNumber(undated, 'pt')}.`,
        en: `Tested but not shown, for want of a date: ${formatNumber(undated, 'en')}.`,
      }
    : {}
  const gaps = {
    pt: 'Um período sem ponto não teve estimativa, o que não é zero.',
    en: 'A period with no point has no estimate, which is not zero.',
  }
  // Over an interval, an asterisk would read as significance.
  const marked = dated.map((row) => ({ ...row, small: false }))
  const hollow = dated.some(({ small }) => small)
    ? `Pontos vazados: menos de ${SMALL_CELL} testados.`
    : undefined
  const axis = (language: Language) =>
    `${DIMENSION_LABELS[dimension][language]} ${language === 'pt' ? 'da coleta' : 'of collection'}`
  return {
    label: 'Gráfico',
    notes: [left.pt, hollow, ...describeMarks(marked, 'pt')],
    fileName: fileNameOf(table),
    draw(language, width) {
      const periods = everyPeriod(dated, dimension).map((period) => ({
        name: nameOf({ [dimension]: period }, dimension, table.vocabularies, language),
        cell: cells.get(period),
      }))
      return <SeriesChart periods={periods} axis={axis(language)} language={language} width={width} />
    },
    caption: (language) =>
      captionOf(
        table,
        language,
        [subjectOf(table, language), POINTS[language], gaps[language], left[language]],
        marked,
      ),
  }
}

export function mapView(table: Proportions, measure: MapMeasure): View {
  const isEffort = measure === 'effort'
  const effort = { pt: 'Esforço amostral por UF.', en: 'Sampling effort by state.' }
  const hatched = {
    pt: 'As UFs hachuradas não têm teste com resultado.',
    en: 'Hatched states have no test with a result.',
  }
  return {
    label: isEffort ? 'Esforço' : 'Mapa',
    notes: isEffort ? [] : describeMarks(table.rows, 'pt'),
    fileName: fileNameOf(table, isEffort ? 'mapa de esforço' : 'mapa de positivos'),
    draw: (language, width) => (
      <StateMap rows={table.rows} unit={table.counted.unit} {...{ measure, language, width }} />
    ),
    caption: (language) =>
      captionOf(
        table,
        language,
        [isEffort ? effort[language] : subjectOf(table, language), hatched[language], MAP_CREDIT[language]],
        isEffort ? [] : table.rows,
      ),
  }
}
