import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import type { Note } from '../../domain/imports/review.ts'
import { quoted } from '../../domain/parse/clean.ts'
import type { Row } from '../read/workbook.ts'
import { Issue, type Knowledge } from './cell-value.ts'
import type { SheetPlan } from './plan.ts'
import type { ProblemLog } from './problem-log.ts'
import { dispute, merge, placeOf, rowNumber } from './record-merge.ts'
import { RecordRules } from './record-rules.ts'
import type { Identity, Layout, RecordIndex, SourceRecord } from './records.ts'
import { type Draft, report, RowReader } from './row-reader.ts'
import { readLabel } from '../../domain/catalogue/codes.ts'

/** What the sheets of one import share while they are checked. */
export interface CheckState {
  knowledge: Knowledge
  layouts: Record<Entity, Layout>
  indexes: Record<Entity, RecordIndex>
  log: ProblemLog
  /** The file is text, where a stray delimiter pushes the rest of its row to the right. */
  delimited: boolean
  nextKey: number
}

interface Pending {
  draft: Draft
  record: SourceRecord
  identity: Identity
  values: FieldValue[]
  parent: SourceRecord | null
  aliquot: SourceRecord | null
}

const OVERFLOW = new Issue(
  'overflow',
  'A linha tem mais valores do que o cabeçalho tem colunas. Veja se uma vírgula ou um ponto e vírgula sem aspas partiu um valor em dois.',
)

/** Checks the rows of one sheet in order. A row with an error gives nothing: its values may have slipped. */
export class SheetChecker {
  private readonly plan: SheetPlan
  private readonly state: CheckState
  private readonly reader: RowReader
  private readonly rules: RecordRules[]
  private readonly widthLimit: number

  constructor(plan: SheetPlan, state: CheckState) {
    this.plan = plan
    this.state = state
    this.reader = new RowReader(plan, state.layouts, state.knowledge)
    this.rules = plan.parts.map((part) => new RecordRules(part, state.layouts[part.entity].names))
    const { headerWidth } = plan.table
    const unnamedInUse = plan.mapping.columns.some((use) => use.column >= headerWidth && use.as !== 'ignore')
    this.widthLimit = state.delimited && !unnamedInUse ? headerWidth : Infinity
  }

  checkRow(row: Row, index: number): void {
    const otherHeader = this.plan.table.underOtherHeader.get(row)
    const { drafts } = this.reader
    this.reader.read(row)
    if (otherHeader !== undefined) return this.refuseUnder(otherHeader, row, index)
    const overflows =
      row.cells.length > this.widthLimit &&
      !this.plan.fixes.some(({ where }) => 'rows' in where && where.rows.includes(row.number))
    if (overflows && drafts[0]) report(drafts[0], null, OVERFLOW, 'error')

    const pending: Pending[] = []
    drafts.forEach((draft, position) => {
      if (draft.present) pending.push(this.resolve(draft, this.rules[position], index, pending))
    })

    const sound = this.plan.faults.length === 0 && !this.anyError()
    const news = pending.filter((each) => this.commit(each, index, sound))
    const last = pending.at(-1)
    if (sound && last && news.length === 0) {
      const message = `Esta linha repete o registro de ${placeOf(last.record, null)}, que será importado uma só vez. Se são dois, dê a cada um o seu ID.`
      report(last.draft, null, new Issue('repeated_row', message), 'warning')
    }
    for (const draft of drafts)
      for (const finding of draft.findings) this.state.log.add(this.plan, row.number, finding)
  }

  /** One note for each kind of record, on the fields that the forms ask for and the sheet never fills. */
  notes(): Note[] {
    const byEntity = Map.groupBy(this.rules, (_, position) => this.plan.parts[position]?.entity ?? 'host')
    return [...byEntity].flatMap(([entity, rules]) => {
      const labels = [...new Set(rules.flatMap((each) => each.labelsNeverFilled()))]
      if (labels.length === 0) return []
      const sex = labels.includes('Sexo') ? ' O sexo de um hospedeiro novo fica "Desconhecido" (D).' : ''
      const message = `${ENTITIES[entity].sheet} sem ${labels.map((label) => `"${label}"`).join(', ')}: ficam em branco e podem ser preenchidos depois.${sex}`
      return [{ sheet: this.plan.name, column: null, code: 'never_filled', message }]
    })
  }

  /** The row's values count for nothing, but its records are filed, so that the rows which name them are skipped. */
  private refuseUnder(headerRow: number, row: Row, index: number): void {
    const above: Pending[] = []
    for (const draft of this.reader.drafts.filter(({ present }) => present)) {
      const found = this.locate(draft, index, above)
      if (found.record.state === 'refused')
        this.state.indexes[draft.part.entity].add(found.record, found.identity)
      above.push(found)
    }
    const message = `O cabeçalho muda na linha ${headerRow} (outra ordem, unidade ou coluna), e os valores abaixo dele seriam mal lidos. Passe essas linhas, com o seu cabeçalho, para outra aba, ou escolha a linha ${headerRow} como cabeçalho no assistente de mapeamento.`
    this.state.log.add(this.plan, row.number, {
      severity: 'error',
      entity: this.plan.parts[0]?.entity ?? 'host',
      name: null,
      column: null,
      issue: new Issue('header_changed', message),
    })
  }

  private anyError(): boolean {
    return this.reader.drafts.some(({ findings }) => findings.some(({ severity }) => severity === 'error'))
  }

  /** The record that the draft speaks of: one that the file gave before, or a new one that is not yet filed. */
  private locate(draft: Draft, index: number, above: readonly Pending[]): Pending {
    const { state } = this
    const { part } = draft
    const parent = this.parentOf(draft, above)
    const aliquot = part.entity === 'diagnosis' ? this.aliquotOf(draft, parent, above) : null
    const identity = state.indexes[part.entity].identify(draft.values, parent)
    const record: SourceRecord = state.indexes[part.entity].find(identity) ?? {
      part,
      index,
      key: state.nextKey++,
      values: draft.values,
      parent,
      aliquot,
      state: 'refused',
      filledBy: null,
    }
    return { draft, record, identity, values: draft.values, parent, aliquot }
  }

  private resolve(
    draft: Draft,
    rules: RecordRules | undefined,
    index: number,
    above: readonly Pending[],
  ): Pending {
    const { state } = this
    const { part } = draft
    const pending = this.locate(draft, index, above)
    const { record, identity, parent } = pending
    const isNew = record.state === 'refused'
    let { values } = draft
    if (!isNew) {
      const merged = merge(record, draft, parent)
      values = merged.values
      if (merged.disputed.length > 0)
        dispute(record, draft, { part, index }, merged.disputed, state.log, state.knowledge.vocabularies)
    }
    if (isNew || values !== record.values) {
      const parentDate = parent && state.layouts[parent.part.entity].get(parent.values, 'event_date')
      rules?.check(draft, values, isNew, typeof parentDate === 'string' ? parentDate : null)
    }
    // Filed at once, so that two test columns of one row that name the same test meet.
    if (isNew) state.indexes[part.entity].add(record, identity)
    pending.values = values
    return pending
  }

  /** True if the row gave a new record, or added to one. */
  private commit(
    { draft, record, identity, values, parent, aliquot }: Pending,
    index: number,
    sound: boolean,
  ): boolean {
    const { part } = draft
    if (!sound) return false
    if (record.state === 'refused') {
      part.records[index] = record
      record.part = part
      record.index = index
      record.values = values
      record.parent = parent
      record.aliquot = aliquot
      record.state = 'sound'
      return true
    }
    part.records[index] = record
    if (values === record.values) return false
    if (record.index === index && record.part.sheet === part.sheet)
      return this.sameRowTwice(record, draft, index)
    values.forEach((value, slot) => {
      if (value !== null && record.values[slot] === null)
        (record.filledBy ??= new Map()).set(slot, { part, index })
    })
    record.values = values
    this.state.indexes[part.entity].add(record, identity)
    return true
  }

  /** Two columns of one row give one record: two tests that nothing tells apart. */
  private sameRowTwice(record: SourceRecord, draft: Draft, index: number): boolean {
    const { log, knowledge } = this.state
    const { disputed } = merge(record, draft, record.parent)
    if (disputed.length > 0)
      dispute(record, draft, { part: draft.part, index }, disputed, log, knowledge.vocabularies)
    return true
  }

  private parentOf(draft: Draft, above: readonly Pending[]): SourceRecord | null {
    const { entity, refers } = draft.part
    const parentEntity = entity === 'sample' ? 'host' : 'sample'
    if (!refers) {
      if (entity !== 'sample' && entity !== 'aliquot' && entity !== 'diagnosis') return null
      const inRow = above.find((each) => each.draft.part.entity === parentEntity)
      return inRow?.record ?? above.find((each) => each.draft.part.entity === 'aliquot')?.parent ?? null
    }

    const name = entity === 'sample' ? 'hospedeiro' : 'material_sample_id'
    const reference = draft.layout.key(draft.values, name)
    if (!reference) return null
    let found = this.state.indexes[parentEntity].named(reference)
    if (found.length === 0 && entity !== 'sample') {
      const { sample, tube } = readLabel(String(draft.layout.get(draft.values, name)))
      if (tube) found = this.state.indexes.sample.named(sample.toUpperCase())
    }
    if (entity === 'sample') found = found.filter((host) => this.hostFits(host, draft, reference))
    const [first, second] = found
    if (!first || !second) return first ?? null

    const advice =
      entity === 'sample'
        ? 'Use o número de catálogo, ou preencha a instituição e o projeto do hospedeiro.'
        : 'Use o ID da amostra.'
    const typed = quoted(String(draft.layout.get(draft.values, name)))
    const message = `${typed} é o ID de mais de um registro: linhas ${rowNumber(first)} e ${rowNumber(second)} de ${first.part.sheet.name}. ${advice}`
    report(draft, name, new Issue('ambiguous_parent', message), 'error')
    return null
  }

  /** A lab's own id is unique only within institution and project, where the sample's row gives them. */
  private hostFits(host: SourceRecord, draft: Draft, reference: string): boolean {
    const layout = this.state.layouts.host
    return ['institution_code', 'project'].every((name) => {
      const wanted = draft.layout.key(draft.values, name)
      const own = wanted && layout.key(host.values, name)
      return (
        own === wanted ||
        (own === '' && host.state === 'refused') ||
        layout.key(host.values, 'catalog_number') === reference
      )
    })
  }

  private aliquotOf(
    draft: Draft,
    sample: SourceRecord | null,
    above: readonly Pending[],
  ): SourceRecord | null {
    const { layout, values } = draft
    const inRow = above.find((each) => each.draft.part.entity === 'aliquot')
    if (inRow) {
      for (const name of ['material_sample_id', 'material_entity'])
        values[layout.slot(name)] ??= inRow.draft.layout.get(inRow.values, name)
      return inRow.record
    }
    const aliquots = this.state.indexes.aliquot
    const key = aliquots.aliquotKey(
      sample,
      sample ? '' : layout.key(values, 'material_sample_id'),
      layout.key(values, 'material_entity'),
    )
    return aliquots.find(['', '', key]) ?? null
  }
}
