import { z } from 'zod'
import type { Vocabularies } from '../catalogue/vocabularies.ts'
import { DETECTION_WORDS, originWords, REASONS } from './captions.ts'
import { SMALL_CELL } from './cell.ts'
import { formatNumber, type Language } from './language.ts'
import { DIMENSION_LABELS, nameOf } from './names.ts'
import { type Counted, type Dimension, MAX_CELLS, type PrevalenceRow } from './prevalence.ts'

/** A table to be saved. Its caption says what was counted and filtered. */
export const sheetSchema = z.object({
  language: z.enum(['pt', 'en']),
  head: z.array(z.string()).max(50),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()])).max(50)).max(2 * MAX_CELLS),
  caption: z.string().max(30_000),
})

export type Sheet = z.infer<typeof sheetSchema>

const HEADS: Record<Language, string[]> = {
  pt: [
    'Positivos',
    'Testados',
    'Inconclusivos',
    'Proporção (%)',
    'IC 95% inferior (%)',
    'IC 95% superior (%)',
    'Pools positivos não resolvidos',
    'Observação',
    'Unidade',
    'Detecção',
    'Origem',
  ],
  en: [
    'Positive',
    'Tested',
    'Inconclusive',
    'Proportion (%)',
    '95% CI lower (%)',
    '95% CI upper (%)',
    'Unresolved positive pools',
    'Remark',
    'Unit',
    'Detection',
    'Origin',
  ],
}

function percent(proportion: number | null): number | null {
  return proportion === null ? null : Number((100 * proportion).toPrecision(5))
}

/** A row for each cell. Each says what it counted, so that tables can be put together without mixing them. */
export function prevalenceSheet(
  by: readonly Dimension[],
  rows: readonly PrevalenceRow[],
  counted: Counted,
  vocabularies: Vocabularies,
  language: Language,
): Pick<Sheet, 'head' | 'rows'> {
  const small = { pt: `menos de ${SMALL_CELL} testados`, en: `fewer than ${SMALL_CELL} tested` }[language]
  return {
    head: [...by.map((it) => DIMENSION_LABELS[it][language]), ...HEADS[language]],
    rows: rows.map((row) => [
      ...by.map((it) => (it === 'year' && row.year) || nameOf(row, it, vocabularies, language)),
      row.positive,
      row.tested,
      row.inconclusive,
      ...[row.estimate, row.low, row.high].map(percent),
      row.pools?.unresolved ?? 0,
      [row.small && small, row.not_estimable && REASONS[row.not_estimable][language]]
        .filter(Boolean)
        .join('; ') || null,
      counted.unit === 'test' && language === 'pt' ? 'teste' : counted.unit,
      DETECTION_WORDS[counted.detection][language],
      originWords(counted.captive)[language],
    ]),
  }
}

/** As Excel reads it in that language, with the caption under the table. A name that starts like a formula is kept as text. */
export function sheetCsv({ language, head, rows, caption }: Sheet): string {
  function cell(value: string | number | null): string {
    if (typeof value === 'number')
      return formatNumber(value, language, { useGrouping: false, maximumFractionDigits: 12 })
    return value === null ? '' : `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`
  }
  const lines = [head, ...rows, [], [caption]].map((row) => row.map(cell).join(language === 'pt' ? ';' : ','))
  return `\uFEFF${lines.join('\r\n')}\r\n`
}
