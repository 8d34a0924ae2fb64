import type { Entity } from '../../domain/catalogue/entities.ts'
import { TARGETS } from '../../domain/imports/mapping.ts'
import { HOST_IDS } from '../../domain/imports/missing.ts'
import type { ProblemGroup, Severity } from '../../domain/imports/review.ts'
import type { Issue } from './cell-value.ts'
import type { SheetPlan } from './plan.ts'

const CAUSES: Record<string, string> = {
  missing: 'em branco',
  inconsistent: 'contradiz outro campo',
  'unknown-term': 'valor fora da lista',
  'too-long': 'texto longo demais',
  'not-integer': 'não é um número inteiro',
  negative: 'número negativo',
  'point-outside-uf': 'ponto fora da UF',
  'point-far-from-seat': 'ponto longe do município',
  'zero-measure': 'medida igual a 0',
  'ct-too-high': 'acima de 60',
  'ct-contradicts-result': 'contradiz o resultado',
  'date-before-parent': 'data anterior à da etapa anterior',
  unknown_uf: 'UF desconhecida',
  unknown_municipality: 'não pertence à UF',
  date_format: 'não é uma data',
  date_impossible: 'data que não existe',
  date_range: 'intervalo de datas',
  date_month_or_range: 'mês ou intervalo?',
  date_future: 'data no futuro',
  date_too_old: 'data antiga demais',
  date_mixed_orders: 'dia ou mês primeiro?',
  date_from_serial: 'número lido como data',
  date_from_year: 'data de 1900 ou 1905',
  date_before_epoch: 'data antiga demais para o Excel',
  number_format: 'não é um número',
  number_ambiguous: 'decimais ou milhares?',
  unit_unknown: 'unidade desconhecida',
  unit_mismatch: 'unidade de outra grandeza',
  coordinate_utm: 'coordenada em UTM',
  coordinate_separator: 'coordenada sem a vírgula decimal',
  coordinate_range: 'fora dos limites',
  coordinate_sign: 'sinal contrário ao hemisfério',
  coordinate_axis: 'latitude e longitude trocadas',
  boolean: 'nem sim nem não',
  became_date: 'virou data no Excel',
  id_rounded: 'código arredondado pelo Excel',
  id_became_number: 'código que o Excel transformou',
  id_decimal: 'código guardado como número',
  id_scientific: 'código abreviado pelo Excel',
  formula_error: 'fórmula com erro',
  formula_no_result: 'fórmula sem resultado',
  ditto_alone: 'repete uma célula em branco',
  position_number: 'qual é o tamanho da caixa?',
  position_outside: 'fora da caixa',
  dash_result: 'o que significa "-"?',
  unlisted_taxon: 'fora da lista de espécies',
  unlisted_pathogen: 'parecido com um nome da lista',
  two_headers: 'duas colunas para o mesmo campo',
  disputed: 'valores diferentes para o mesmo registro',
  ambiguous_parent: 'serve para mais de um registro',
  no_result: 'teste sem resultado',
  parent_failed: 'Depende de uma linha recusada',
  repeated_row: 'Linha repetida',
  header_changed: 'O cabeçalho muda no meio da aba',
  overflow: 'Mais valores do que colunas',
}

const SEVERITIES: readonly Severity[] = ['error', 'skipped', 'warning']

export interface Finding {
  severity: Severity
  entity: Entity
  /** The field's name; null for a whole row. */
  name: string | null
  column: number | null
  issue: Issue
}

/** A group with its problems, kept as two flat lists because there may be millions. */
export interface LoggedGroup {
  group: ProblemGroup
  plan: SheetPlan
  rows: number[]
  issues: Issue[]
}

export class ProblemLog {
  readonly groups: LoggedGroup[] = []
  private readonly byCause = new Map<string, LoggedGroup>()

  add(plan: SheetPlan, row: number, finding: Finding): void {
    const { severity, entity, name, column, issue } = finding
    const cause = `${plan.name}\t${severity}\t${issue.code}\t${entity}\t${name}\t${column}`
    let logged = this.byCause.get(cause)
    if (!logged) this.byCause.set(cause, (logged = this.open(plan, finding)))
    // A column that feeds several tests of a row has its fault once.
    if (logged.rows.at(-1) === row) return
    const last = logged.issues.at(-1)
    logged.rows.push(row)
    logged.issues.push(last?.message === issue.message ? last : issue)
    logged.group.count++
  }

  /** Errors first, and the larger groups first. */
  sorted(): LoggedGroup[] {
    const rank = ({ group }: LoggedGroup): number => SEVERITIES.indexOf(group.severity)
    return this.groups.toSorted((a, b) => rank(a) - rank(b) || b.group.count - a.group.count)
  }

  private open(plan: SheetPlan, { severity, entity, name, column, issue }: Finding): LoggedGroup {
    const target = name === null ? undefined : TARGETS.get(`${entity}.${name}`)
    const cause = CAUSES[issue.code] ?? 'valor inválido'
    const needed = target?.field.required === 'import' || (entity === 'host' && HOST_IDS[0] === name)
    const group: ProblemGroup = {
      id: this.groups.length,
      severity,
      code: issue.code,
      title: target ? `${target.field.label}: ${cause}` : cause,
      sheet: plan.name,
      entity,
      field: target?.id ?? null,
      column,
      count: 0,
      example: issue.message,
      optional:
        target !== undefined &&
        column !== null &&
        !needed &&
        !['missing', 'two_headers'].includes(issue.code) &&
        name !== 'notes' &&
        name !== 'extras',
    }
    const logged = { group, plan, rows: [], issues: [] }
    this.groups.push(logged)
    return logged
  }
}
