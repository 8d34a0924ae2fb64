import { z } from 'zod'
import type { Entity } from '../../domain/catalogue/entities.ts'
import { REMARKS, type FieldValue } from '../../domain/catalogue/field.ts'
import { parseField } from '../../domain/catalogue/parse-field.ts'
import { RECORD_CHAIN } from '../../domain/imports/mapping.ts'
import { quoted } from '../../domain/parse/clean.ts'
import { shownText } from '../mapping/table.ts'
import { cellText, type Cell, type Row } from '../read/workbook.ts'
import { errorIssue, Issue, type Knowledge } from './cell-value.ts'
import type { Part, SheetPlan } from './plan.ts'
import type { Finding } from './problem-log.ts'
import type { Layout } from './records.ts'
import type { Remark } from './remarks.ts'

/** What one row says of one record, before it is compared with the other rows. */
export interface Draft {
  part: Part
  layout: Layout
  values: FieldValue[]
  findings: Finding[]
  present: boolean
  /** One of the record's own columns has something in it. */
  touched: boolean
}

const NO_RESULT_GIVEN = new Issue(
  'no_result',
  'Sem resultado, os outros dados deste teste não são importados. Em branco nunca é negativo.',
)
const extrasSchema = z.record(z.string(), z.union([z.string(), z.number().transform(String)]))

export function report(draft: Draft, name: string | null, issue: Issue, severity: Finding['severity']): void {
  const { entity, columns } = draft.part
  draft.findings.push({
    severity,
    entity,
    name,
    column: (name === null ? undefined : columns.get(name)) ?? null,
    issue,
  })
}

export function hasError(draft: Draft, name: string): boolean {
  return draft.findings.some((finding) => finding.name === name && finding.severity === 'error')
}

/** What the workbook of a shipment fills in beforehand. */
const PREFILLED = ['material_sample_id', 'tube_id', 'institution_name_input']

/** A row that names a tube by its label, and says nothing of any test. */
function isUntested({ layout, values, findings }: Draft): boolean {
  return (
    layout.get(values, 'tube_id') !== null &&
    findings.length === 0 &&
    layout.names.every((name, slot) => values[slot] === null || PREFILLED.includes(name))
  )
}

function doubtPositive(draft: Draft, ct: Cell): void {
  if (draft.layout.get(draft.values, 'sample_attribute') !== 'positivo') return
  const message = `O resultado é positivo, mas o Ct ${quoted(cellText(ct))} indica que não houve amplificação. Confira os dois.`
  report(draft, 'ct', new Issue('ct-contradicts-result', message), 'warning')
}

function namedValues(remark: Remark, text: string): Record<string, string> {
  if (remark.as === 'extras' && text.startsWith('{')) {
    try {
      return extrasSchema.parse(JSON.parse(text))
    } catch {
      // It is no set of named values, so it is kept whole, under the column's header.
    }
  }
  return { [remark.name]: text }
}

/** Extra values of both, with those that share a name and differ joined. */
export function joinExtras(a: FieldValue, b: Record<string, string>): Record<string, string> {
  if (a === null || typeof a !== 'object' || Array.isArray(a)) return b
  const joined = { ...a }
  for (const [name, text] of Object.entries(b)) {
    const known = Object.hasOwn(joined, name) ? joined[name] : undefined
    joined[name] =
      known === undefined || known === text
        ? text
        : known.split('; ').includes(text)
          ? known
          : `${known}; ${text}`
  }
  return joined
}

export function joinNotes(a: FieldValue, b: string): string {
  if (typeof a !== 'string') return b
  return `\n${a}\n`.includes(`\n${b}\n`) ? a : `${a}\n${b}`
}

/** Reads the rows of one sheet into drafts. The drafts are reused from row to row; their values are not. */
export class RowReader {
  readonly drafts: Draft[]
  private readonly plan: SheetPlan
  private readonly knowledge: Knowledge
  private readonly isFlat: boolean
  private readonly blanks: FieldValue[][]

  constructor(plan: SheetPlan, layouts: Record<Entity, Layout>, knowledge: Knowledge) {
    this.plan = plan
    this.knowledge = knowledge
    this.isFlat = plan.parts.length > 1 || plan.mapping.columns.some((use) => use.as === 'test')
    this.drafts = plan.parts.map((part) => ({
      part,
      layout: layouts[part.entity],
      values: [],
      findings: [],
      present: false,
      touched: false,
    }))
    this.blanks = this.drafts.map(({ layout }) => layout.names.map(() => null))
  }

  read(row: Row): void {
    this.drafts.forEach((draft, index) => this.readFields(draft, this.blanks[index] ?? [], row))
    if (this.isFlat) this.findPresent()
    if (this.plan.remarks.length > 0) this.readRemarks(row)
    const [first] = this.drafts
    if (first?.part.entity === 'diagnosis' && !this.isFlat && isUntested(first)) first.present = false
  }

  private readFields(draft: Draft, blank: FieldValue[], row: Row): void {
    const values = (draft.values = blank.slice())
    if (draft.findings.length > 0) draft.findings = []
    draft.present = true
    draft.touched = false
    draft.part.bindings.forEach(({ column, fixed, own, slot, target }) => {
      let outcome = column ? column.read(row, values) : null
      if (outcome !== null) draft.touched ||= own
      else if (fixed) outcome = fixed(row, values)
      if (outcome instanceof Issue) {
        report(draft, target.name, outcome, outcome.value === null ? 'error' : 'warning')
        values[slot] = outcome.value
      } else values[slot] = outcome
    })
  }

  /** In a flat sheet an animal may have no sample, and a sample no test. */
  private findPresent(): void {
    let below = false
    for (const draft of this.drafts.toReversed()) {
      const { entity, bindings } = draft.part
      if (entity === 'diagnosis') {
        draft.present =
          draft.layout.get(draft.values, 'sample_attribute') !== null || hasError(draft, 'sample_attribute')
      } else {
        const isTop =
          draft === this.drafts.find(({ part }) => RECORD_CHAIN.some((link) => link === part.entity))
        draft.present =
          isTop || draft.touched || (below && entity === 'sample') || !bindings.some(({ own }) => own)
      }
      below ||= draft.present
      if (draft.present) continue
      draft.findings = []
      if (draft.touched) report(draft, 'sample_attribute', NO_RESULT_GIVEN, 'warning')
    }
  }

  private readRemarks(row: Row): void {
    for (const remark of this.plan.remarks) {
      const cell = remark.cell(row)
      if (cell === undefined || cell === '') continue
      let holders = this.drafts.filter(
        ({ present, part }) =>
          present && (remark.ctOf ? part === remark.ctOf : part.entity === remark.entity),
      )
      if (remark.ctOf) for (const draft of holders) doubtPositive(draft, cell)
      // The text is not lost with a record that the row lacks: it goes to the nearest one above.
      if (holders.length === 0)
        holders = this.drafts.filter(({ present, part }) => present && part.entity !== 'diagnosis').slice(-1)
      for (const draft of holders) this.addRemark(draft, remark, cell)
    }
  }

  private addRemark(draft: Draft, remark: Remark, cell: Cell): void {
    const name = remark.as === 'notes' ? 'notes' : 'extras'
    const refuse = (issue: Issue): void => {
      draft.findings.push({
        severity: 'error',
        entity: draft.part.entity,
        name,
        column: remark.column,
        issue,
      })
    }
    if (typeof cell === 'object' && cell.kind === 'error') return refuse(errorIssue(cell))
    const text = typeof cell === 'object' ? shownText(cell) : cellText(cell)
    const slot = draft.layout.slot(name)
    const known = draft.values[slot] ?? null
    const joined =
      name === 'notes'
        ? joinNotes(known, remark.name ? `${remark.name}: ${text}` : text)
        : joinExtras(known, namedValues(remark, text))
    const isShort =
      remark.as !== 'extras' &&
      !text.includes('\n') &&
      remark.name.length <= 200 &&
      (typeof joined === 'string' ? joined : text).length <= 1000
    const result = isShort ? null : parseField(REMARKS[name], joined, this.knowledge)
    if (!result || result.ok) draft.values[slot] = result ? result.value : joined
    else refuse(new Issue(result.code, result.message))
  }
}
