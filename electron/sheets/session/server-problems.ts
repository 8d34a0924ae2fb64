import { ENTITIES } from '../../domain/catalogue/entities.ts'
import { cellPlace, columnLetter } from '../../domain/imports/cell-place.ts'
import { TARGETS } from '../../domain/imports/mapping.ts'
import type { RowMessage, RowReport } from '../../domain/imports/outcomes.ts'
import type { Problem, ProblemGroup, Severity } from '../../domain/imports/review.ts'
import type { CheckedImport, Message } from '../check/checked-import.ts'
import type { Refusal } from '../check/refused-workbook.ts'

const CAUSES: Record<Severity, string> = {
  error: 'recusado pelo banco de dados',
  skipped: 'depende de uma linha recusada ou em conflito',
  warning: 'aviso do banco de dados',
}

interface Listed {
  group: ProblemGroup
  entries: { row: number; message: string }[]
}

function letterOf({ place }: RowMessage): string | null {
  return /!([A-Z]+)\d+$/.exec(place)?.[1] ?? null
}

export function refusalsOf(reports: readonly RowReport[]): Refusal[] {
  return reports.flatMap(({ sheet, line, errors }) =>
    errors.map((error) => ({ sheet, row: line, column: letterOf(error), message: error.message })),
  )
}

/** What the server said of the checked rows, grouped by cause. Its group ids follow those of the check. */
export class ServerProblems {
  readonly #checked: CheckedImport
  readonly #byCause = new Map<string, Listed>()

  constructor(checked: CheckedImport) {
    this.#checked = checked
  }

  get groups(): ProblemGroup[] {
    return Array.from(this.#byCause.values(), ({ group }) => group)
  }

  add(report: RowReport): void {
    const failed = report.outcome === 'refused' || report.outcome === 'skipped'
    const severity = !failed ? 'warning' : report.outcome === 'refused' ? 'error' : 'skipped'
    for (const finding of failed ? report.errors : report.warnings) {
      const cause = [
        report.sheet,
        severity,
        report.entity,
        finding.code,
        finding.field,
        letterOf(finding),
      ].join('\t')
      let listed = this.#byCause.get(cause)
      if (!listed)
        this.#byCause.set(cause, (listed = { group: this.#open(report, finding, severity), entries: [] }))
      listed.entries.push({ row: report.line, message: finding.message })
      listed.group.count++
    }
  }

  /** Undefined for a group that is not one of these. */
  problems(groupId: number, offset: number, limit: number): Problem[] | undefined {
    const listed = [...this.#byCause.values()].find(({ group }) => group.id === groupId)
    return listed?.entries.slice(offset, offset + limit).map(({ row, message }) => {
      const { sheet, column } = listed.group
      const cells = this.#checked.sourceRow(sheet, row)
      const found = (column === null ? '' : cells[column]) ?? ''
      return { row, place: cellPlace(sheet, column, row), found, message, suggestions: [], cells }
    })
  }

  *messages(): Generator<Message> {
    for (const { group, entries } of this.#byCause.values())
      for (const { row, message } of entries)
        yield { group, row, place: cellPlace(group.sheet, group.column, row), message }
  }

  refusals(): Refusal[] {
    return [...this.messages()]
      .filter(({ group }) => group.severity !== 'warning')
      .map(({ group: { sheet, column }, row, message }) => ({
        sheet,
        row,
        column: column === null ? null : columnLetter(column),
        message,
      }))
  }

  #open({ sheet, entity }: RowReport, finding: RowMessage, severity: Severity): ProblemGroup {
    const { report } = this.#checked
    const target = severity === 'skipped' ? undefined : TARGETS.get(`${entity}.${finding.field}`)
    const headers = report.sheets.find(({ name }) => name === sheet)?.headers ?? []
    const column = target ? headers.findIndex((_, index) => columnLetter(index) === letterOf(finding)) : -1
    return {
      id: report.groups.length + this.#byCause.size,
      severity,
      code: finding.code,
      title: `${target?.field.label ?? ENTITIES[entity].label}: ${CAUSES[severity]}`,
      sheet,
      entity,
      field: target?.id ?? null,
      column: column < 0 ? null : column,
      count: 0,
      example: finding.message,
      optional: column >= 0 && target?.field.required !== 'import',
    }
  }
}
