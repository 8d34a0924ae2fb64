import { counted } from '../../domain/counts.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { missingTargets, OWN_HOST_ID } from '../../domain/imports/missing.ts'
import type { Note, Question } from '../../domain/imports/review.ts'
import { fullRowsAbove } from '../mapping/table.ts'
import type { SheetPlan } from './plan.ts'

const MAX_NAMED = 20

function listed(places: readonly (string | number)[]): string {
  const more = places.length > MAX_NAMED ? ` e mais ${places.length - MAX_NAMED}` : ''
  return places.slice(0, MAX_NAMED).join(', ') + more
}

function aboveHeader({ source, mapping }: SheetPlan): string {
  const [first, ...others] = fullRowsAbove(source, mapping.headerRow)
  if (!first) return ''
  const which =
    others.length > 0
      ? `A linha ${first.number} e mais ${others.length} ficam`
      : `A linha ${first.number} fica`
  return `${which} de fora, acima do cabeçalho (linha ${mapping.headerRow}). Se há registros ali, passe-os para baixo dele.`
}

function leftOut(rows: readonly number[], one: string, many: string): string {
  if (rows.length === 0) return ''
  return rows.length === 1
    ? `A linha ${listed(rows)} fica de fora: ${one}.`
    : `As linhas ${listed(rows)} ficam de fora: ${many}.`
}

function hidden({ source }: SheetPlan): string {
  const parts = Object.entries({
    aba: Number(source.hidden),
    linha: source.hiddenRows,
    coluna: source.hiddenColumns,
  })
    .filter(([, amount]) => amount > 0)
    .map(([noun, amount]) => counted(amount, `${noun} oculta`, `${noun}s ocultas`))
  return parts.length === 0 ? '' : `Também foi lido o que está oculto: ${parts.join(', ')}.`
}

function struckText({ source }: SheetPlan): string {
  const places = source.struckCells.map(({ row, column }) => `${columnLetter(column)}${row}`)
  return places.length === 0 ? '' : `O texto riscado foi desconsiderado em ${listed(places)}.`
}

function dittos({ table }: SheetPlan): string {
  if (table.dittos === 0) return ''
  return `Em ${counted(table.dittos, 'célula')} com "idem" ou aspas de repetição, vale o valor da célula de cima.`
}

function numbered({ mapping, parts, rows: [first] }: SheetPlan): string {
  const binding = parts.flatMap((part) => part.bindings).find(({ target }) => target.id === OWN_HOST_ID)
  const id = mapping.numberRows && first && !binding?.column && binding?.fixed?.(first, [])
  if (typeof id !== 'string') return ''
  return `Cada linha é um animal, com o nome do arquivo e o número da linha como ID, a partir de "${id}". Se a planilha vai mudar e ser importada de novo, dê-lhe antes uma coluna de ID.`
}

/** What was decided about a sheet's rows as a whole. */
export function sheetNotes(plan: SheetPlan): Note[] {
  const { totals, struck } = plan.table.leftOut
  const messages = {
    above_header: aboveHeader(plan),
    totals: leftOut(totals, 'é de totais ou médias', 'são de totais ou médias'),
    struck_rows: leftOut(struck, 'está riscada', 'estão riscadas'),
    struck_text: struckText(plan),
    ditto: dittos(plan),
    numbered_rows: numbered(plan),
    hidden: hidden(plan),
  }
  return Object.entries(messages).flatMap(([code, message]) =>
    message ? [{ sheet: plan.name, column: null, code, message }] : [],
  )
}

/** One for each needed field that has neither a column nor a fixed value. */
export function missingFieldQuestions({ name: sheet, mapping, rows, parts }: SheetPlan): Question[] {
  if (rows.length === 0) return []
  const bound = new Set(parts.flatMap(({ bindings }) => bindings.map(({ target }) => target.id)))
  return missingTargets(mapping)
    .filter(({ id }) => id !== OWN_HOST_ID || !bound.has(id))
    .map(({ id, field }): Question => {
      const text = `Nenhuma coluna traz "${field.label}".`
      if (id !== OWN_HOST_ID)
        return {
          sheet,
          kind: 'fixed',
          field: id,
          text: `${text} Indique a coluna ou um valor para todas as linhas.`,
        }
      return {
        sheet,
        kind: 'numberRows',
        column: null,
        text: `${text} Indique a coluna ou, se cada linha é um animal, numere as linhas.`,
        options: [{ value: 'yes', label: 'Numerar as linhas' }],
      }
    })
}
