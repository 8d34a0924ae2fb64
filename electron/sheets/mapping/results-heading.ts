/* Two lines of a shipment's workbook, in its instructions, say whose results it holds. */
import { cellText, type Workbook } from '../read/workbook.ts'
import { isGuideSheet } from './headers.ts'

export const RESULTS_HEADING = { code: 'Resultados da remessa ', lab: 'Laboratório: ' }

export function resultsHeading({ sheets }: Workbook): { code: string; lab: string } | null {
  const lines = sheets.flatMap(({ name, rows }) => (isGuideSheet(name) ? rows : []))
  const [code, lab] = Object.values(RESULTS_HEADING).map((start) =>
    lines
      .map(({ cells }) => cellText(cells[0]))
      .find((text) => text.startsWith(start))
      ?.slice(start.length),
  )
  return code && lab ? { code, lab } : null
}
