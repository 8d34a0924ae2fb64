import { blankValues, type Entity, type LooseValues } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import { rulesFor } from '../../domain/catalogue/rules.ts'
import { checkWarnings } from '../../domain/catalogue/warnings.ts'
import { TARGETS } from '../../domain/imports/mapping.ts'
import { HOST_IDS, isHostId } from '../../domain/imports/missing.ts'
import { Issue } from './cell-value.ts'
import type { Part } from './plan.ts'
import { type Draft, hasError, report } from './row-reader.ts'
import { readLabel } from '../../domain/catalogue/codes.ts'

const NO_NUMBER = 'Toda alíquota precisa do seu número na amostra (1, 2, 3…), além do código do tubo'

function labelOf(entity: Entity, name: string): string {
  return TARGETS.get(`${entity}.${name}`)?.field.label ?? name
}

/** Applies the catalogue's rules to the records of one part of a sheet. */
export class RecordRules {
  /** The fields that the forms would ask for and that the sheet never fills: one note, not a warning on each row. */
  readonly neverFilled = new Set<string>()
  private readonly part: Part
  private readonly view: LooseValues
  private readonly bound: Set<string>
  private readonly blanks = new Map<string, Issue>()
  private readonly checkNew: ReturnType<typeof rulesFor>
  private readonly checkKnown: ReturnType<typeof rulesFor>

  constructor(part: Part, names: readonly string[]) {
    this.part = part
    this.view = blankValues(names)
    this.checkNew = rulesFor(part.entity, 'form', names)
    this.checkKnown = rulesFor(part.entity, 'import', names)
    this.bound = new Set(part.bindings.map(({ target }) => target.name))
  }

  /** `values` are the record's, with what earlier rows said of it. Warnings are for the row that first gives it. */
  check(draft: Draft, values: readonly FieldValue[], isNew: boolean, parentDate: string | null): void {
    const { view } = this
    const { entity, refers } = this.part
    draft.layout.names.forEach((name, slot) => (view[name] = values[slot]))

    if (entity === 'host' && HOST_IDS.every((name) => !view[name] && !hasError(draft, name))) {
      const name = HOST_IDS.find((id) => this.part.columns.has(id)) ?? 'other_catalog_numbers'
      report(draft, name, this.blank(name, 'ID Hospedeiro é obrigatório', true), 'error')
    }
    if (refers) {
      const name = entity === 'sample' ? 'hospedeiro' : 'material_sample_id'
      const message =
        entity === 'sample'
          ? 'Toda amostra precisa do seu hospedeiro'
          : `${entity === 'aliquot' ? 'Toda alíquota' : 'Todo diagnóstico'} precisa da sua amostra`
      if (!view[name] && !hasError(draft, name)) report(draft, name, this.blank(name, message, true), 'error')
    }

    for (const { field, message, code, level } of (isNew ? this.checkNew : this.checkKnown)(view)) {
      if (hasError(draft, field)) continue
      // A tube's label says its number.
      if (field === 'material_entity' && readLabel(String(view.tube_id ?? view.material_sample_id)).tube)
        continue
      if (level === 'import')
        report(
          draft,
          field,
          code === 'missing' || (view[field] ?? null) === null
            ? this.blank(field, field === 'material_entity' ? NO_NUMBER : message, true)
            : new Issue(code, message),
          'error',
        )
      else if (this.bound.has(field)) report(draft, field, this.blank(field, message, false), 'warning')
      else this.neverFilled.add(field)
    }
    if (!isNew) return
    for (const { field, code, message } of checkWarnings(entity, view, parentDate))
      report(draft, field, new Issue(code, message), 'warning')
  }

  labelsNeverFilled(): string[] {
    return Array.from(this.neverFilled, (name) => labelOf(this.part.entity, name))
  }

  private blank(name: string, rule: string, needed: boolean): Issue {
    let issue = this.blanks.get(name)
    if (!issue) {
      const label = labelOf(this.part.entity, name)
      const otherwise = isHostId(`${this.part.entity}.${name}`)
        ? 'numere as linhas, no assistente de mapeamento'
        : 'informe um valor fixo'
      const advice = this.part.columns.has(name)
        ? `Preencha "${label}".`
        : `Falta a coluna "${label}": acrescente-a ou ${otherwise}.`
      const kept =
        name === 'sex'
          ? 'Um hospedeiro novo fica com o sexo "Desconhecido" (D).'
          : 'Pode ser preenchido depois.'
      issue = new Issue('missing', needed ? `${rule}. ${advice}` : `"${label}" está em branco. ${kept}`)
      this.blanks.set(name, issue)
    }
    return issue
  }
}
